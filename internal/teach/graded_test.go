package teach_test

import (
	"testing"

	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
)

// An easy puzzle takes its tags from its rating.
func TestTagsAreThoseOfTheSimplePath(t *testing.T) {
	var solver paths.Solver
	rater, easy := rating.New(), 0
	for _, z := range teachtest.Read(t, "../../rating/testdata/natural.tsv") {
		if z.ER.Band() > rating.Hard {
			continue
		}
		rated, err := rater.Rate(t.Context(), *z.Givens.Classic(), rating.Options{})
		if err != nil {
			t.Fatal(err)
		}
		g := teach.Graded{Puzzle: z.Puzzle, Solution: z.Solution, Rating: rated}
		if err := g.Tag(t.Context(), &solver); err != nil || !g.Tagged() {
			t.Fatalf("%v is not tagged: %v", z.Puzzle, err)
		}
		if want, err := solver.Tags(t.Context(), z.Puzzle, &z.Solution); err != nil || g.Tags != want {
			t.Fatalf("%v has the tags %v, want %v: %v", z.Puzzle, g.Tags, want, err)
		}
		if g.Band() == rating.Easy {
			easy++
		}
	}
	if easy == 0 {
		t.Error("no puzzle was easy")
	}
}
