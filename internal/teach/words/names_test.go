package words_test

import (
	"slices"
	"testing"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A shape is a chain as a player would see it on the grid: its cells in order,
// and the digit at its ends.
type shape struct {
	p     *rating.Position
	cells []grid.Cell
	digit grid.Digit
}

const (
	box = iota
	row
	column
)

// conjugate reports whether two cells are a digit's only places in a house of that kind.
func (s *shape) conjugate(i, j, kind int, d grid.Digit) bool {
	places := logic.Places(s.p, s.cells[i].Houses()[kind], d.Set())
	return len(places) == 2 && slices.Contains(places, s.cells[i]) && slices.Contains(places, s.cells[j])
}

func (s *shape) conjugateAnywhere(i, j int, d grid.Digit) bool {
	return s.conjugate(i, j, box, d) || s.conjugate(i, j, row, d) || s.conjugate(i, j, column, d)
}

func (s *shape) share(i, j, kind int) bool {
	return s.cells[i].Houses()[kind] == s.cells[j].Houses()[kind]
}

func (s *shape) strings(first, joint, second int) bool {
	return len(s.cells) == 4 && s.conjugate(0, 1, first, s.digit) && s.share(1, 2, joint) && s.conjugate(2, 3, second, s.digit)
}

// other returns the second candidate of a cell with two, or else 0.
func (s *shape) other(i int, d grid.Digit) grid.Digit {
	if digits := s.p.Candidates[s.cells[i]]; digits.Len() == 2 && digits.Has(d) {
		return logic.Lowest(digits &^ d.Set())
	}
	return 0
}

func (s *shape) xyChain() bool {
	d := s.digit
	for i, c := range s.cells {
		if d = s.other(i, d); d == 0 || i > 0 && !c.Sees(s.cells[i-1]) {
			return false
		}
	}
	return d == s.digit
}

func (s *shape) mWing(a, b, c, d int) bool {
	y := s.other(a, s.digit)
	return y != 0 && s.cells[a].Sees(s.cells[b]) && s.conjugateAnywhere(b, c, y) && s.conjugateAnywhere(c, d, s.digit)
}

// definitions are the patterns as the lessons define them.
var definitions = map[string]func(*shape) bool{
	"skyscraper":      func(s *shape) bool { return s.strings(row, column, row) || s.strings(column, row, column) },
	"two-string-kite": func(s *shape) bool { return s.strings(row, box, column) || s.strings(column, box, row) },
	"xy-chain":        (*shape).xyChain,
	"remote-pair": func(s *shape) bool {
		return len(s.cells) >= 4 && s.xyChain() && !slices.ContainsFunc(s.cells, func(c grid.Cell) bool { return s.p.Candidates[c] != s.p.Candidates[s.cells[0]] })
	},
	"w-wing": func(s *shape) bool {
		y := s.other(0, s.digit)
		return len(s.cells) == 4 && y != 0 && y == s.other(3, s.digit) &&
			s.cells[0].Sees(s.cells[1]) && s.conjugateAnywhere(1, 2, y) && s.cells[2].Sees(s.cells[3])
	},
	"m-wing": func(s *shape) bool { return len(s.cells) == 4 && (s.mWing(0, 1, 2, 3) || s.mWing(3, 2, 1, 0)) },
}

func TestNamesFitTheirPatterns(t *testing.T) {
	t.Parallel()
	named := map[string]int{}
	for i, z := range teachtest.Ladder(t) {
		if z.ER < 66 || i%2 != 0 && !*thorough {
			continue
		}
		for p, step := range z.Steps(t) {
			if step.Chain == nil || step.Chain.Shape != rating.ForcingShape {
				continue
			}
			links := logic.Links(step.Chain)
			s := &shape{p: p, digit: links[0].Digit}
			for _, n := range links {
				s.cells = append(s.cells, n.Cell)
			}
			s.cells = slices.Compact(s.cells)
			id := words.PatternOf(p, step)
			if named[id]++; id != "" && !definitions[id](s) {
				t.Errorf("%v in %v is no %s", s.cells, p.Grid, id)
			}
			for _, missed := range []string{"skyscraper", "two-string-kite", "remote-pair"} {
				if id == "" && step.Technique == rating.TurbotFish && definitions[missed](s) {
					t.Errorf("%v in %v is a %s, and has no name", s.cells, p.Grid, missed)
				}
			}
		}
	}
	for id := range definitions {
		if named[id] < 5 {
			t.Errorf("only %d steps were a %s", named[id], id)
		}
	}
}
