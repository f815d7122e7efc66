package hint

import (
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
)

// A way to fill a pattern is a fair reason only if the premises leave nothing out.
// Then none takes in a candidate that the pattern removes.
func TestNoWayToFillAPatternKeepsWhatItRemoves(t *testing.T) {
	t.Parallel()
	for _, technique := range catalog.For(puzzle.Kind{}) {
		e, err := Invent(t.Context(), technique, 1)
		if err != nil {
			t.Fatal(err)
		}
		u, err := e.uses(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range u.steps {
			premises := words.Premises(&u.Position, &s)
			for _, x := range s.Eliminations {
				if way := u.fill([]catalog.Candidate{x}, premises); way != nil {
					t.Errorf("%v in %v allows %s", technique, e.Board, u.spell(way))
				}
			}
		}
	}
}
