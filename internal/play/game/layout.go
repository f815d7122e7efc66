package game

import (
	"slices"

	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
)

// A Layout is a puzzle's rules as a client needs them: all that it takes to draw
// the board and to find clashes, with no knowledge of any kind.
type Layout struct {
	Kind   puzzle.Kind `json:"kind"`
	Side   int         `json:"side"`
	Houses []House     `json:"houses"` // numbered as in a hint's drawing
	Cages  []Cage      `json:"cages,omitempty"`
	// Apart are the pairs of cells that differ, but share no house or cage.
	Apart [][2]int `json:"apart,omitempty"`
	Text  []string `json:"text"` // a sentence for each rule
	// Line is a variant's one line of text, without its givens.
	Line string `json:"line,omitempty"`
}

// A House holds every digit once.
type House struct {
	Type  string `json:"type"`
	Name  string `json:"name"`
	Cells []int  `json:"cells"`
}

// A Cage holds digits that differ, and add up to its sum unless that is 0.
type Cage struct {
	Sum   int   `json:"sum"`
	Cells []int `json:"cells"`
}

var houseTypes = map[puzzle.Shape]string{
	puzzle.BoxShape: "box", puzzle.RegionShape: "region", puzzle.RowShape: "row", puzzle.ColumnShape: "column",
	puzzle.DiagonalShape: "diagonal", puzzle.WindowShape: "window", puzzle.ExtraShape: "extra",
}

// LayoutOf describes some rules.
func LayoutOf(rules *puzzle.Rules) Layout {
	l := Layout{Kind: rules.Kind(), Side: rules.Side(), Text: words.Rules(rules)}
	if !l.Kind.IsClassic() {
		l.Line = puzzle.Puzzle{Rules: rules}.Notation(nil)
	}
	for h := range rules.Houses() {
		l.Houses = append(l.Houses, House{
			Type: houseTypes[rules.HouseShape(h)], Name: rules.HouseName(h), Cells: draw.Numbers(rules.HouseCells(h)),
		})
	}
	for _, cage := range rules.Cages() {
		l.Cages = append(l.Cages, Cage{Sum: cage.Sum, Cells: draw.Numbers(cage.Cells)})
	}
	for _, a := range rules.Cells() {
		for b := range rules.Peers(a).All() {
			holdsBoth := func(cage puzzle.Cage) bool {
				return slices.Contains(cage.Cells, a) && slices.Contains(cage.Cells, b)
			}
			if a < b && rules.HousesOf(a)&rules.HousesOf(b) == 0 && !slices.ContainsFunc(rules.Cages(), holdsBoth) {
				l.Apart = append(l.Apart, [2]int{int(a), int(b)})
			}
		}
	}
	return l
}

// An OpenedGame is a game with its rules, which the replies to moves leave out.
type OpenedGame struct {
	*Game
	Rules Layout `json:"rules"`
}

// Opened returns the game with its rules.
func (g *Game) Opened() OpenedGame { return OpenedGame{Game: g, Rules: LayoutOf(g.Puzzle.Rules)} }
