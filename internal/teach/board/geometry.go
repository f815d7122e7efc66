package board

import (
	"iter"
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// Cells is a set of cells.
type Cells = puzzle.CellSet

// Houses is a set of houses: bit h stands for house h.
type Houses uint64

// Has reports whether h is in the set.
func (s Houses) Has(h puzzle.House) bool { return s>>h&1 != 0 }

// Len returns the number of houses.
func (s Houses) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the first house. The set must have one.
func (s Houses) First() puzzle.House { return puzzle.House(bits.TrailingZeros64(uint64(s))) }

// All yields the boxes, the rows, the columns, and then any other houses.
func (s Houses) All() iter.Seq[puzzle.House] {
	return func(yield func(puzzle.House) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// List returns the houses in the order of [Houses.All].
func (s Houses) List() (houses []puzzle.House) {
	for h := range s.All() {
		houses = append(houses, h)
	}
	return houses
}

// A Geometry is a puzzle's rules, laid out for searching. It never changes.
type Geometry struct {
	*puzzle.Rules

	AllDigits  puzzle.DigitSet
	Everywhere Cells

	// Boxes are a jigsaw's regions too. AllHouses has any further houses as well.
	Boxes, Rows, Columns, Lines, AllHouses Houses

	// The tables have a place for every byte, or for every house, which spares them
	// bounds checks.
	peers       [puzzle.MaxCells]Cells
	housesOf    [puzzle.MaxCells]Houses
	row, column [puzzle.MaxCells]uint8
	inHouse     [puzzle.MaxHouses]Cells
	crossing    [puzzle.MaxHouses]Houses

	// touched has the houses of every eight cells: by word of a set, byte, and its value.
	touched [][8][256]Houses
}

var classic = newGeometry(puzzle.Classic, nil)

// GeometryOf returns the geometry of some rules.
func GeometryOf(r *puzzle.Rules) *Geometry {
	if r == puzzle.Classic {
		return classic
	}
	return newGeometry(r, classic)
}

// newGeometry shares what it can with a model, which may be nil.
func newGeometry(r *puzzle.Rules, model *Geometry) *Geometry {
	side := r.Side()
	g := &Geometry{Rules: r, AllDigits: r.Digits(), Everywhere: puzzle.SetOf(r.Cells()...)}
	g.Boxes = 1<<side - 1
	g.Rows, g.Columns = g.Boxes<<side, g.Boxes<<(2*side)
	g.Lines, g.AllHouses = g.Rows|g.Columns, 1<<r.Houses()-1
	for _, c := range r.Cells() {
		g.peers[c], g.housesOf[c] = r.Peers(c), Houses(r.HousesOf(c))
		g.row[c], g.column[c] = uint8(r.Row(c)), uint8(r.Column(c))
	}
	if g.SameHouses(model) {
		g.inHouse, g.crossing, g.touched = model.inHouse, model.crossing, model.touched
		return g
	}
	for h := range g.AllHouses.All() {
		g.inHouse[h] = r.HouseSet(h)
		var met Houses
		for _, c := range r.HouseCells(h) {
			g.crossing[h] |= met & g.housesOf[c] &^ (1 << h)
			met |= g.housesOf[c]
		}
	}
	g.touched = make([][8][256]Houses, (len(r.Cells())+63)/64)
	for first := 0; first < len(r.Cells()); first += 8 {
		table := &g.touched[first/64][first/8%8]
		for bit, houses := range g.housesOf[first : first+8] {
			for lower := range 1 << bit {
				table[1<<bit|lower] = table[lower] | houses
			}
		}
	}
	return g
}

// SameHouses reports whether another geometry, which may be nil, has the very same houses.
func (g *Geometry) SameHouses(other *Geometry) bool {
	return other != nil && g.housesOf == other.housesOf
}

// Peers returns the cells that c sees.
func (g *Geometry) Peers(c puzzle.Cell) Cells { return g.peers[c] }

// Row returns a cell's row, from 0.
func (g *Geometry) Row(c puzzle.Cell) int { return int(g.row[c]) }

// Column returns a cell's column, from 0.
func (g *Geometry) Column(c puzzle.Cell) int { return int(g.column[c]) }

// HouseSet returns the cells of a house.
func (g *Geometry) HouseSet(h puzzle.House) Cells { return g.inHouse[h%puzzle.MaxHouses] }

// HousesOf returns the houses that hold a cell.
func (g *Geometry) HousesOf(c puzzle.Cell) Houses { return g.housesOf[c] }

// BoxOf returns a cell's box, or its region in a jigsaw.
func (g *Geometry) BoxOf(c puzzle.Cell) puzzle.House { return g.housesOf[c].First() }

// RowOf returns a cell's row, as a house.
func (g *Geometry) RowOf(c puzzle.Cell) puzzle.House { return (g.housesOf[c] & g.Rows).First() }

// ColumnOf returns a cell's column, as a house.
func (g *Geometry) ColumnOf(c puzzle.Cell) puzzle.House { return (g.housesOf[c] & g.Columns).First() }

// Crossing returns the other houses that have two or more cells of h.
func (g *Geometry) Crossing(h puzzle.House) Houses { return g.crossing[h%puzzle.MaxHouses] }

// LineFirst returns a row or column among some houses, or else the first of them.
func (g *Geometry) LineFirst(houses Houses) puzzle.House {
	if houses&g.Lines != 0 {
		return (houses & g.Lines).First()
	}
	return houses.First()
}

// CellsOf returns the cells that are in any of the houses.
func (g *Geometry) CellsOf(houses Houses) (cells Cells) {
	for h := range houses.All() {
		cells = cells.Or(g.HouseSet(h))
	}
	return cells
}

// Shared returns the houses that hold all the cells.
func (g *Geometry) Shared(cells Cells) Houses {
	shared := g.AllHouses
	for c := range cells.All() {
		shared &= g.housesOf[c]
	}
	return shared
}

// Touched returns the houses that hold any of the cells.
func (g *Geometry) Touched(cells Cells) (houses Houses) {
	for i := range g.touched {
		var w uint64
		w, cells = cells.Shift()
		t := &g.touched[i]
		houses |= t[0][byte(w)] | t[1][byte(w>>8)] | t[2][byte(w>>16)] | t[3][byte(w>>24)] |
			t[4][byte(w>>32)] | t[5][byte(w>>40)] | t[6][byte(w>>48)] | t[7][byte(w>>56)]
	}
	return houses
}

// Seen returns the cells that see all of some cells.
func (g *Geometry) Seen(cells Cells) Cells {
	seen := g.Everywhere
	for c := range cells.All() {
		seen = seen.And(g.peers[c])
	}
	return seen
}

// Clash reports whether two different candidates cannot both be true.
func (g *Geometry) Clash(a, b Candidate) bool {
	return a.Cell == b.Cell && a.Digit != b.Digit || a.Digit == b.Digit && g.peers[a.Cell].Has(b.Cell)
}
