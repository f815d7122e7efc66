// Package draw describes what to mark on a board to show a step. Its types go
// to the page as JSON.
package draw

import (
	"reflect"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// A Role is the part that something plays in a drawing.
type Role string

// The roles of houses.
const (
	Base  Role = "base"  // holds the pattern
	Cover Role = "cover" // loses candidates to it
)

// The roles of cells. Pattern and Fin are roles of candidates too.
const (
	Pattern Role = "pattern"
	Fin     Role = "fin"    // a place in the base of a fish that its cover misses
	Target  Role = "target" // the move changes it
	Reason  Role = "reason" // its digit rules something out
	Mistake Role = "mistake"
	Innie   Role = "innie" // in the houses, but not in the cages or regions set against them
	Outie   Role = "outie" // the other way round
)

// The roles of candidates.
const (
	On        Role = "on"     // true along a chain
	Off       Role = "off"    // false along a chain, or ruled out on the way to a digit
	OneOf     Role = "one-of" // at least one of the candidates so marked is true
	Eliminate Role = "eliminate"
	Place     Role = "place"
	Note      Role = "note" // plays no part, but stands in a cell that does

	// Either all of color A are true or all of B, and likewise C or D.
	ColorA Role = "color-a"
	ColorB Role = "color-b"
	ColorC Role = "color-c"
	ColorD Role = "color-d"
)

// A Candidate is a digit in a cell.
type Candidate = board.Candidate

// Numbers converts cells or digits, which JSON would otherwise take for bytes.
func Numbers[T ~uint8](list []T) []int {
	var out []int
	for _, item := range list {
		out = append(out, int(item))
	}
	return out
}

// A Drawing is what to mark on the board. No house, cell or candidate in it has
// two roles, and it needs no pencil marks of the player's.
type Drawing struct {
	Houses     []HouseMark     `json:"houses,omitempty"`
	Cells      []CellMark      `json:"cells,omitempty"`
	Candidates []CandidateMark `json:"candidates,omitempty"`
	Links      []Link          `json:"links,omitempty"`
	Groups     []Group         `json:"groups,omitempty"`
	Sets       []Set           `json:"sets,omitempty"`
	Cages      []CageMark      `json:"cages,omitempty"`
}

// A HouseMark marks a house, by its number in the rules. In a classic puzzle the boxes
// are 0 to 8, the rows 9 to 17, and the columns 18 to 26.
type HouseMark struct {
	House puzzle.House `json:"house"`
	Role  Role         `json:"role"`
}

// A CageMark marks a cage, by its index in the rules. It is a [Pattern] if the step is
// about it, and a [Cover] if it is only added up.
type CageMark struct {
	Cage int  `json:"cage"`
	Role Role `json:"role"`
}

// A CellMark marks a cell.
type CellMark struct {
	Cell puzzle.Cell `json:"cell"`
	Role Role        `json:"role"`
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
	Plain  bool      `json:"plain,omitempty"` // it has no direction

	// An end that is a group lists its cells. From or To is then its first candidate.
	FromCells []int `json:"fromCells,omitempty"`
	ToCells   []int `json:"toCells,omitempty"`
}

// A Group is a digit in several cells that act as one node of a chain. If it is
// [On], one of them holds the digit, and if it is [Off], none does.
type Group struct {
	Cells []int        `json:"cells"`
	Digit puzzle.Digit `json:"digit"`
	Role  Role         `json:"role"`
}

// A Set is an almost locked set or a hidden window, under the letter that the text calls it by.
// Sets may overlap.
type Set struct {
	Label  string `json:"label"`
	Cells  []int  `json:"cells"`
	Digits []int  `json:"digits"`
}

// A Frame is one line of an argument, with what it adds to the drawing.
type Frame struct {
	Text    string  `json:"text"`
	Drawing Drawing `json:"drawing"`
}

// Animated returns the frames if any of them draws something, and else nil.
func Animated(frames []Frame) []Frame {
	if slices.ContainsFunc(frames, func(f Frame) bool { return !reflect.ValueOf(f.Drawing).IsZero() }) {
		return frames
	}
	return nil
}

// Two marks are the same if they are on one thing, whatever their roles.

func (m HouseMark) same(o HouseMark) bool         { return m.House == o.House }
func (m CageMark) same(o CageMark) bool           { return m.Cage == o.Cage }
func (m CellMark) same(o CellMark) bool           { return m.Cell == o.Cell }
func (m CandidateMark) same(o CandidateMark) bool { return m.Candidate == o.Candidate }
func (g Group) same(o Group) bool                 { return g.Digit == o.Digit && slices.Equal(g.Cells, o.Cells) }
func (s Set) same(o Set) bool                     { return s.Label == o.Label }

func (l Link) same(o Link) bool {
	return l.From == o.From && l.To == o.To && l.Strong == o.Strong &&
		slices.Equal(l.FromCells, o.FromCells) && slices.Equal(l.ToCells, o.ToCells)
}

// put adds marks, each in place of any earlier one on the same thing.
func put[M any](marks *[]M, same func(M, M) bool, more ...M) {
	for _, mark := range more {
		if i := slices.IndexFunc(*marks, func(m M) bool { return same(m, mark) }); i >= 0 {
			(*marks)[i] = mark
		} else {
			*marks = append(*marks, mark)
		}
	}
}

// MarkHouses gives houses a role.
func (d *Drawing) MarkHouses(role Role, houses ...puzzle.House) {
	for _, h := range houses {
		put(&d.Houses, HouseMark.same, HouseMark{House: h, Role: role})
	}
}

// MarkCages gives cages a role.
func (d *Drawing) MarkCages(role Role, cages ...int) {
	for _, i := range cages {
		put(&d.Cages, CageMark.same, CageMark{Cage: i, Role: role})
	}
}

// MarkCells gives cells a role.
func (d *Drawing) MarkCells(role Role, cells ...puzzle.Cell) {
	for _, c := range cells {
		put(&d.Cells, CellMark.same, CellMark{Cell: c, Role: role})
	}
}

// Mark gives candidates a role.
func (d *Drawing) Mark(role Role, list ...Candidate) {
	for _, x := range list {
		put(&d.Candidates, CandidateMark.same, CandidateMark{Candidate: x, Role: role})
	}
}

// Join draws an arrow between two candidates.
func (d *Drawing) Join(from, to Candidate, strong bool) {
	d.AddLink(Link{From: from, To: to, Strong: strong})
}

// AddLink draws a link, unless it is there already.
func (d *Drawing) AddLink(link Link) { put(&d.Links, Link.same, link) }

// AddGroup draws a group.
func (d *Drawing) AddGroup(group Group) { put(&d.Groups, Group.same, group) }

// AddSet draws a set.
func (d *Drawing) AddSet(set Set) { put(&d.Sets, Set.same, set) }

// Pencil adds the other candidates of each cell that has a marked one.
func (d *Drawing) Pencil(candidates *puzzle.Candidates) {
	var marked puzzle.Candidates
	for _, m := range d.Candidates {
		marked[m.Cell] |= m.Digit.Set()
	}
	for i := range marked {
		c := puzzle.Cell(i)
		if marked[c] == 0 {
			continue
		}
		for digit := range (candidates[c] &^ marked[c]).All() {
			d.Candidates = append(d.Candidates, CandidateMark{Candidate: Candidate{Cell: c, Digit: digit}, Role: Note})
		}
	}
}

// Add draws other on top of d.
func (d *Drawing) Add(other *Drawing) {
	put(&d.Houses, HouseMark.same, other.Houses...)
	put(&d.Cages, CageMark.same, other.Cages...)
	put(&d.Cells, CellMark.same, other.Cells...)
	put(&d.Candidates, CandidateMark.same, other.Candidates...)
	put(&d.Links, Link.same, other.Links...)
	put(&d.Groups, Group.same, other.Groups...)
	put(&d.Sets, Set.same, other.Sets...)
}

// Overlay returns the drawings as one, each on top of those before it.
func Overlay(drawings ...Drawing) (all Drawing) {
	for i := range drawings {
		all.Add(&drawings[i])
	}
	return all
}

// Beside returns the drawings of separate arguments as one. What any of them removes or
// places is drawn so. A candidate to which they give different roles is only part of
// the pattern, since neither supposition holds for the other argument.
func Beside(drawings ...Drawing) (all Drawing) {
	rank := map[Role]int{Note: -1, Eliminate: 1, Place: 1, Target: 1}
	roles, cells := map[Candidate]Role{}, map[puzzle.Cell]Role{}
	for i := len(drawings) - 1; i >= 0; i-- {
		all.Add(&drawings[i])
		for _, m := range drawings[i].Candidates {
			switch old, ok := roles[m.Candidate]; {
			case !ok || rank[m.Role] > rank[old]:
				roles[m.Candidate] = m.Role
			case rank[m.Role] == 0 && rank[old] == 0 && m.Role != old:
				roles[m.Candidate] = Pattern
			}
		}
		for _, m := range drawings[i].Cells {
			if rank[m.Role] >= rank[cells[m.Cell]] {
				cells[m.Cell] = m.Role
			}
		}
	}
	for i, m := range all.Candidates {
		all.Candidates[i].Role = roles[m.Candidate]
	}
	for i, m := range all.Cells {
		all.Cells[i].Role = cells[m.Cell]
	}
	return all
}
