package puzzle

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
)

// MaxHouses is the most houses that rules may have, so that a set of them fits
// one word. A 16x16 windoku with both diagonals has 59.
const MaxHouses = 64

// A Layout describes rules to [New].
type Layout struct {
	Side int

	// Regions gives each cell a number that names its region, for a jigsaw or for
	// tall boxes. It is nil for the usual boxes.
	Regions []int

	Diagonal     bool // from the top left
	AntiDiagonal bool // from the top right
	Windoku      bool
	AntiKnight   bool

	ExtraRegions [][]Cell // further houses
	Cages        []Cage
}

// A House is cells that hold every digit once. Boxes or regions come first, then
// rows, then columns, each from 0; then any diagonals, windows and extra regions.
type House uint8

// A Shape says what sort of house one is.
type Shape uint8

// The shapes of a house.
const (
	BoxShape    Shape = iota
	RegionShape       // of a jigsaw
	RowShape
	ColumnShape
	DiagonalShape
	WindowShape
	ExtraShape
)

type house struct {
	shape Shape
	name  string
	place int // among those of its name, from 1; 0 if it is the only one
	cells []Cell
	set   CellSet
}

// Rules are the constraints of a puzzle. They never change once built, and are
// safe to share. The slices that their methods return must not be changed.
type Rules struct {
	kind     Kind
	layout   Layout
	cells    []Cell
	houses   []house
	housesOf []uint64 // by cell: bit h for House h
	peers    []CellSet
}

// Classic is the rules of 9x9 Sudoku. All classic puzzles have this very pointer.
var Classic, _ = build(Layout{Side: 9})

// New checks a layout and builds its rules. The error names the place of a fault.
// What can be said more simply is: regions that are the usual boxes are no
// jigsaw, and extra regions that are the windows are windoku.
func New(l Layout) (*Rules, error) {
	if err := checkSide(l.Side); err != nil {
		return nil, err
	}
	var key any
	if l.Regions == nil && l.ExtraRegions == nil && l.Cages == nil {
		key = string(l.appendNotation(nil, &Grid{}, nil))
		if r, ok := shared.Load(key); ok {
			return r.(*Rules), nil
		}
	}
	r, err := build(l)
	if err == nil && r.kind.IsClassic() {
		r = Classic
	}
	if err == nil && key != nil {
		kept, _ := shared.LoadOrStore(key, r)
		r = kept.(*Rules)
	}
	return r, err
}

// shared holds the rules that name no cells, by their text. They are few, and a
// file of such puzzles would otherwise build the same ones for each line.
var shared sync.Map

func build(l Layout) (*Rules, error) {
	size := l.Side * l.Side
	r := &Rules{
		kind: kindOfSide(l.Side), layout: l,
		cells: everyCell[:size:size], houses: make([]house, 0, 3*l.Side+2),
		housesOf: make([]uint64, size), peers: make([]CellSet, size),
	}
	for rule, d := range definitions {
		has, err := d.build(r)
		if err != nil {
			return nil, err
		}
		if has {
			r.kind.rules |= 1 << rule
		}
	}
	return r, nil
}

var everyCell = func() (cells [MaxCells]Cell) {
	for i := range cells {
		cells[i] = Cell(i)
	}
	return cells
}()

func checkSide(side int) error {
	if side < MinSide || side > MaxSide {
		return fmt.Errorf("size %dx%[1]d is not supported: the side must be %d to %d", side, MinSide, MaxSide)
	}
	return nil
}

// addHouse takes cells in reading order.
func (r *Rules) addHouse(shape Shape, name string, cells []Cell) {
	for _, c := range cells {
		r.housesOf[c] |= 1 << len(r.houses)
	}
	r.houses = append(r.houses, house{shape: shape, name: name, cells: cells, set: SetOf(cells...)})
	r.differ(cells...)
}

// addHouses adds houses that are named by a word and a number from 1.
func (r *Rules) addHouses(shape Shape, word string, houses [][]Cell) {
	for i, cells := range houses {
		r.addHouse(shape, word, cells)
		r.houses[len(r.houses)-1].place = i + 1
	}
}

// differ makes the cells peers of each other.
func (r *Rules) differ(cells ...Cell) {
	set := SetOf(cells...)
	for _, c := range cells {
		r.peers[c] = r.peers[c].Or(set).Except(c)
	}
}

// sortedCells returns a sorted copy of some cells of a layout, which must be on
// the grid and all different.
func (r *Rules) sortedCells(cells []Cell) ([]Cell, error) {
	sorted := slices.Clone(cells)
	slices.Sort(sorted)
	for i, c := range sorted {
		switch {
		case int(c) >= len(r.cells):
			return nil, fmt.Errorf("%s is off the grid", r.CellName(c))
		case i > 0 && c == sorted[i-1]:
			return nil, fmt.Errorf("%s is listed twice", r.CellName(c))
		}
	}
	return sorted, nil
}

// Kind returns the size and the rules that apply.
func (r *Rules) Kind() Kind { return r.kind }

// IsPlain reports whether the rules are only rows, columns and the usual boxes.
func (r *Rules) IsPlain() bool { return r.kind.rules == 0 && r.layout.Regions == nil }

// Layout returns the one layout of these rules: regions numbered from 0 as they
// first appear, and cages and extra regions in reading order.
func (r *Rules) Layout() Layout { return r.layout }

// Side returns the number of rows, of columns and of digits.
func (r *Rules) Side() int { return r.layout.Side }

// Digits returns all the digits.
func (r *Rules) Digits() DigitSet { return DigitSet(1<<r.Side() - 1) }

// Cells returns all the cells, in reading order.
func (r *Rules) Cells() []Cell { return r.cells }

// At returns the cell in a row and a column, which count from 0.
func (r *Rules) At(row, column int) Cell { return Cell(row*r.Side() + column) }

// Row returns a cell's row, from 0.
func (r *Rules) Row(c Cell) int { return int(c) / r.Side() }

// Column returns a cell's column, from 0.
func (r *Rules) Column(c Cell) int { return int(c) % r.Side() }

// CellName names a cell as players do, counting from 1: "r12c3".
func (r *Rules) CellName(c Cell) string {
	return "r" + strconv.Itoa(r.Row(c)+1) + "c" + strconv.Itoa(r.Column(c)+1)
}

// Peers returns the other cells that may not hold the digit of c.
func (r *Rules) Peers(c Cell) CellSet { return r.peers[c] }

// Sees reports whether a and b are peers.
func (r *Rules) Sees(a, b Cell) bool { return r.peers[a].Has(b) }

// Houses returns the number of houses.
func (r *Rules) Houses() House { return House(len(r.houses)) }

// HousesOf returns the houses that hold c: bit h stands for House h.
func (r *Rules) HousesOf(c Cell) uint64 { return r.housesOf[c] }

// HouseCells returns a house's cells in reading order.
func (r *Rules) HouseCells(h House) []Cell { return r.houses[h].cells }

// HouseSet returns a house's cells as a set.
func (r *Rules) HouseSet(h House) CellSet { return r.houses[h].set }

// HouseShape returns what sort of house h is.
func (r *Rules) HouseShape(h House) Shape { return r.houses[h].shape }

// HouseName names a house: "box 5", "region 2", "row 1", "the main diagonal".
func (r *Rules) HouseName(h House) string {
	if r.houses[h].place == 0 {
		return r.houses[h].name
	}
	return r.houses[h].name + " " + strconv.Itoa(r.houses[h].place)
}
