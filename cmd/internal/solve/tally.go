package solve

import (
	"fmt"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
)

// A Tally counts the puzzles of a run by their number of solutions.
type Tally struct {
	puzzles    int
	none, many group
	explained  int   // among none: the cause has been reported
	cut        group // among many: there are more than the limit
}

type group struct {
	count int
	first puzzlefile.Place
}

func (g *group) add(place puzzlefile.Place) {
	g.count++
	if g.count == 1 {
		g.first = place
	}
}

func (g group) describe(what string) string {
	if g.count == 1 {
		return fmt.Sprintf("1 has %s, at %v", what, g.first)
	}
	return fmt.Sprintf("%d have %s, the first at %v", g.count, what, g.first)
}

// Err returns nil if every puzzle had one solution, and else says how many did
// not.
func (t Tally) Err() error {
	var parts []string
	if t.none.count > 0 && t.explained == 0 {
		parts = append(parts, t.none.describe("no solution (no digit is repeated)"))
	} else if t.none.count > 0 {
		parts = append(parts, t.none.describe("no solution"))
	}
	if t.many.count > 0 {
		parts = append(parts, t.many.describe("more than one solution"))
	}
	if parts == nil {
		return nil
	}
	return fmt.Errorf("%d of %d puzzles not unique: %s",
		t.none.count+t.many.count, t.puzzles, strings.Join(parts, "; "))
}
