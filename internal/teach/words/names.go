package words

import (
	"slices"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// recognize gives a chain the name that players know it by, if it has one, and
// opens the argument with what earns the name. Where two cells share a box and
// a line, it makes their link name the house that the pattern is about.
func (t *teller) recognize(links rating.Branch) {
	cells := logic.CellsOf(candidatesOf(links))
	a, b := links[0], links[len(links)-1]
	switch shape := signature(links); {
	case a.Digit != b.Digit || a.Cell == b.Cell:
	case logic.RemotePair(t.p, links) != 0:
		t.name("remote-pair")
		t.lookAtPairs(a.Cell)
		t.why("%s, and each sees the next.", t.options(cells...))
	case shape == "HhH" && len(cells) == 4:
		t.turbot(links)
	case shape == "ChHhC" && len(cells) == 4 && t.p.Candidates[a.Cell] == t.p.Candidates[b.Cell]:
		t.name("w-wing")
		t.lookAtPairs(a.Cell)
		t.why("%s, and %v links them by its %d.", t.options(a.Cell, b.Cell), links[3].House, links[3].Digit)
	case (shape == "ChHcH" || shape == "HcHhC") && len(cells) == 4:
		t.name("m-wing")
	case len(cells) >= 3 && len(links) == 2*len(cells) && !slices.ContainsFunc(links[1:], func(n rating.Node) bool { return n.True != (n.Link == rating.CellLink) }):
		t.name("xy-chain")
		t.lookAtPairs(a.Cell)
		t.why("%s have two candidates each, and each sees the next.", and(cells))
	}
}

func (t *teller) lookAtPairs(start grid.Cell) {
	t.look("Look at the cells that have just two candidates, starting from %v.", start)
	t.Where = Drawing{}
	t.Where.cells(Pattern, start)
	t.show(func(x rating.Candidate) bool { return t.p.Candidates[x.Cell].Len() == 2 })
}

// signature has a letter for each link: C in a cell and H in a house, in upper
// case if it is strong.
func signature(links rating.Branch) string {
	var letters []byte
	for _, n := range links[1:] {
		letter := byte('h')
		if n.Link == rating.CellLink {
			letter = 'c'
		}
		if n.True {
			letter -= 'a' - 'A'
		}
		letters = append(letters, letter)
	}
	return string(letters)
}

// turbot tells apart the chains of two strong links on one digit.
func (t *teller) turbot(links rating.Branch) {
	first, ok1 := t.strongLine(links[0], links[1])
	second, ok2 := t.strongLine(links[2], links[3])
	if !ok1 || !ok2 {
		return
	}
	d, inner := links[0].Digit, []grid.Cell{links[1].Cell, links[2].Cell}
	for _, joint := range logic.Shared(inner...) {
		switch parallel, box := kind(first) == kind(second), joint < grid.FirstRow; {
		case parallel && !box && kind(joint) != kind(first):
			t.name("skyscraper")
			t.why("%s have two places each for %d. They stand on %v, and their tops are %v and %v.",
				capital(houses([]grid.House{first, second})), d, joint, links[0].Cell, links[3].Cell)
		case !parallel && box:
			t.name("two-string-kite")
			t.why("%s and %v have two places each for %d. They are tied in %v, and their far ends are %v and %v.",
				capital(first.String()), second, d, joint, links[0].Cell, links[3].Cell)
		default:
			continue
		}
		links[1].House, links[2].House, links[3].House = first, joint, second
		t.Argument.houses(Base, first, second)
		return
	}
}

// strongLine returns the row or column in which two nodes are the only places
// of their digit.
func (t *teller) strongLine(a, b rating.Node) (grid.House, bool) {
	h := logic.Shared(a.Cell, b.Cell)[0]
	return h, h >= grid.FirstRow && len(logic.Places(t.p, h, a.Digit.Set())) == 2
}
