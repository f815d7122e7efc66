package words

import (
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Role is the part that something plays in a drawing.
type Role string

// The roles of houses.
const (
	Base  Role = "base"  // holds the pattern
	Cover Role = "cover" // loses candidates to it
)

// The roles of cells. Pattern is a role of candidates too.
const (
	Pattern Role = "pattern"
	Target  Role = "target" // the move changes it
	Reason  Role = "reason" // its digit rules something out
	Mistake Role = "mistake"
)

// The roles of candidates.
const (
	On        Role = "on"  // true along a chain
	Off       Role = "off" // false along a chain, or ruled out on the way to a digit
	Eliminate Role = "eliminate"
	Place     Role = "place"
	Note      Role = "note" // plays no part, but stands in a cell that does
)

// A Candidate is a digit in a cell, as JSON has it.
type Candidate struct {
	Cell  grid.Cell  `json:"cell"`
	Digit grid.Digit `json:"digit"`
}

// Candidates converts a list of the rater's candidates.
func Candidates(list []rating.Candidate) []Candidate {
	var out []Candidate
	for _, x := range list {
		out = append(out, Candidate(x))
	}
	return out
}

// A Drawing is what to mark on the board. Nothing in it has two roles, and it
// needs no pencil marks of the player's.
type Drawing struct {
	Houses     []HouseMark     `json:"houses,omitempty"`
	Cells      []CellMark      `json:"cells,omitempty"`
	Candidates []CandidateMark `json:"candidates,omitempty"`
	Links      []Link          `json:"links,omitempty"`
}

// A HouseMark marks a house: boxes are 0 to 8, rows 9 to 17, columns 18 to 26.
type HouseMark struct {
	House grid.House `json:"house"`
	Role  Role       `json:"role"`
}

// A CellMark marks a cell.
type CellMark struct {
	Cell grid.Cell `json:"cell"`
	Role Role      `json:"role"`
}

// A CandidateMark marks a candidate.
type CandidateMark struct {
	Candidate
	Role Role `json:"role"`
}

// A Link is an arrow of a chain. A strong one leads from a false candidate to a
// true one, and a weak one to a false one.
type Link struct {
	From   Candidate `json:"from"`
	To     Candidate `json:"to"`
	Strong bool      `json:"strong"`
}

// put adds a mark, in place of any earlier mark on the same thing.
func put[M any](marks []M, mark M, same func(M) bool) []M {
	if i := slices.IndexFunc(marks, same); i >= 0 {
		marks[i] = mark
		return marks
	}
	return append(marks, mark)
}

func (d *Drawing) houses(role Role, houses ...grid.House) {
	for _, h := range houses {
		d.Houses = put(d.Houses, HouseMark{h, role}, func(m HouseMark) bool { return m.House == h })
	}
}

func (d *Drawing) cells(role Role, cells ...grid.Cell) {
	for _, c := range cells {
		d.Cells = put(d.Cells, CellMark{c, role}, func(m CellMark) bool { return m.Cell == c })
	}
}

func (d *Drawing) candidates(role Role, list ...rating.Candidate) {
	for _, x := range list {
		mark := CandidateMark{Candidate(x), role}
		d.Candidates = put(d.Candidates, mark, func(m CandidateMark) bool { return m.Candidate == mark.Candidate })
	}
}

func (d *Drawing) link(from, to rating.Candidate, strong bool) {
	if l := (Link{Candidate(from), Candidate(to), strong}); !slices.Contains(d.Links, l) {
		d.Links = append(d.Links, l)
	}
}

// pencil adds the other candidates of each cell that has a marked one.
func (d *Drawing) pencil(p *rating.Position) {
	var marked [grid.Cells]grid.DigitSet
	for _, m := range d.Candidates {
		marked[m.Cell] |= m.Digit.Set()
	}
	for c, digits := range marked {
		if digits == 0 {
			continue
		}
		for digit := range (p.Candidates[c] &^ digits).All() {
			d.Candidates = append(d.Candidates, CandidateMark{Candidate{grid.Cell(c), digit}, Note})
		}
	}
}

func (d *Drawing) clone() Drawing {
	return Drawing{slices.Clone(d.Houses), slices.Clone(d.Cells), slices.Clone(d.Candidates), slices.Clone(d.Links)}
}

// add draws other on top of d.
func (d *Drawing) add(other *Drawing) {
	for _, m := range other.Houses {
		d.houses(m.Role, m.House)
	}
	for _, m := range other.Cells {
		d.cells(m.Role, m.Cell)
	}
	for _, m := range other.Candidates {
		d.candidates(m.Role, rating.Candidate(m.Candidate))
	}
	for _, l := range other.Links {
		d.link(rating.Candidate(l.From), rating.Candidate(l.To), l.Strong)
	}
}

// Overlay returns the drawings as one, each on top of those before it.
func Overlay(drawings ...Drawing) (all Drawing) {
	for i := range drawings {
		all.add(&drawings[i])
	}
	return all
}
