package print

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// A square is where a grid of some rules goes. The grid's ink stays inside it.
type square struct {
	x, y, side float64
	rules      *puzzle.Rules
}

// The sizes of type, as shares of a cell's side. A mark is the small type in a
// corner: a cage's sum, or the letter that ties scattered cells together.
const (
	digitShare       = 0.7
	markedDigitShare = 0.56 // in a grid with marks
	usualMarkShare   = 0.28
	largestMarkShare = 0.34
)

func (q square) thinLine() float64  { return max(thinnestLine, q.side/420) }
func (q square) thickLine() float64 { return q.thinLine() * min(3, 1.5+q.side/180) }
func (q square) cellSide() float64  { return (q.side - q.thickLine()) / float64(q.rules.Side()) }
func (q square) digitSize() float64 { return digitShare * q.cellSide() }

// largestMark is the size of the largest marks that keep clear of a digit.
func (q square) largestMark() float64 { return largestMarkShare * q.cellSide() }

// cells returns the area of some cells, by the middle of the lines around them.
func (q square) cells(row, column, rows, columns int) box {
	cell, inset := q.cellSide(), q.thickLine()/2
	return box{
		x: q.x + inset + float64(column)*cell, width: float64(columns) * cell,
		y: q.y + inset + float64(row)*cell, height: float64(rows) * cell,
	}
}

func (q square) cell(c puzzle.Cell) box { return q.cells(q.rules.Row(c), q.rules.Column(c), 1, 1) }

// spot returns a place that is measured in cells from the top left, along a row
// and then down, or if transposed along a column and then across.
func (q square) spot(along, aside float64, transposed bool) point {
	if transposed {
		along, aside = aside, along
	}
	first := q.cells(0, 0, 1, 1)
	return point{x: first.x + along*first.width, y: first.y + aside*first.height}
}

// member returns a test of whether a set has a cell, which is named as in
// [square.spot] and may be off the grid.
func member(r *puzzle.Rules, set puzzle.CellSet, transposed bool) func(along, aside int) bool {
	return func(along, aside int) bool {
		if transposed {
			along, aside = aside, along
		}
		return min(along, aside) >= 0 && max(along, aside) < r.Side() && set.Has(r.At(aside, along))
	}
}

// runs calls draw with the first and the last of each stretch of places that pass a test.
func runs(places int, test func(i int) bool, draw func(first, last int)) {
	for i := 0; i < places; i++ {
		if !test(i) {
			continue
		}
		first := i
		for i+1 < places && test(i+1) {
			i++
		}
		draw(first, i)
	}
}

// frame draws an empty grid, with thick walls around its boxes or regions.
func (s *sheet) frame(q square) {
	r, side := q.rules, q.rules.Side()
	regions := uint64(1)<<side - 1 // They are the first houses.
	for _, transposed := range []bool{false, true} {
		region := func(along, aside int) uint64 {
			if transposed {
				along, aside = aside, along
			}
			return r.HousesOf(r.At(aside, along)) & regions
		}
		for aside := range side + 1 {
			for _, weight := range []float64{q.thinLine(), q.thickLine()} {
				hasWeight := func(along int) bool {
					isWall := aside == 0 || aside == side || region(along, aside-1) != region(along, aside)
					return isWall == (weight == q.thickLine())
				}
				runs(side, hasWeight, func(first, last int) {
					from := q.spot(float64(first), float64(aside), transposed)
					to := q.spot(float64(last+1), float64(aside), transposed)
					s.lines = append(s.lines, line{from: from, to: to, weight: weight})
				})
			}
		}
	}
}

func housesOfShape(r *puzzle.Rules, shapes ...puzzle.Shape) (houses []puzzle.House) {
	for h := range r.Houses() {
		if slices.Contains(shapes, r.HouseShape(h)) {
			houses = append(houses, h)
		}
	}
	return houses
}

func shadedHouses(r *puzzle.Rules) []puzzle.House {
	return housesOfShape(r, puzzle.WindowShape, puzzle.ExtraShape)
}

// letteredHouses returns those that walls or shading alone would not tell apart.
func letteredHouses(r *puzzle.Rules) []puzzle.House {
	houses := slices.DeleteFunc(housesOfShape(r, puzzle.RegionShape), func(h puzzle.House) bool {
		return len(pieces(r, r.HouseSet(h))) == 1
	})
	if shaded := shadedHouses(r); len(shaded) > 1 && r.Kind().Has(puzzle.ExtraRegions) {
		houses = append(houses, shaded...)
	}
	return houses
}

func hasMarks(r *puzzle.Rules) bool { return len(r.Cages()) > 0 || len(letteredHouses(r)) > 0 }

// pieces returns the first cell of each connected part of a set.
func pieces(r *puzzle.Rules, set puzzle.CellSet) (firsts []puzzle.Cell) {
	left := set
	var flood func(column, row int)
	flood = func(column, row int) {
		if !member(r, left, false)(column, row) {
			return
		}
		left.Remove(r.At(row, column))
		flood(column-1, row)
		flood(column+1, row)
		flood(column, row-1)
		flood(column, row+1)
	}
	for c := range set.All() {
		if left.Has(c) {
			firsts = append(firsts, c)
			flood(r.Column(c), r.Row(c))
		}
	}
	return firsts
}

// letters names the i-th of some things, from 0: a to z, then aa to zz.
func letters(i int) string { return strings.Repeat(string(rune('a'+i%26)), 1+i/26) }

// drawHouses draws the frame and the shaded houses.
func (s *sheet) drawHouses(q square) {
	s.frame(q)
	r := q.rules
	for _, h := range shadedHouses(r) {
		has := member(r, r.HouseSet(h), false)
		for row := range r.Side() {
			runs(r.Side(), func(column int) bool { return has(column, row) }, func(first, last int) {
				s.tints = append(s.tints, q.cells(row, first, 1, last-first+1))
			})
		}
	}
}

// drawDiagonals leaves a gap wherever a diagonal would cross one of some boxes.
func (s *sheet) drawDiagonals(q square, avoid []box) {
	const piecesInCell = 20
	side := q.rules.Side()
	for _, h := range housesOfShape(q.rules, puzzle.DiagonalShape) {
		at := func(piece int) point {
			down := float64(piece) / piecesInCell
			if q.rules.HouseCells(h)[0] != 0 {
				return q.spot(float64(side)-down, down, false)
			}
			return q.spot(down, down, false)
		}
		isClear := func(piece int) bool {
			start := box{x: at(piece).x, y: at(piece).y}.grown(q.thickLine())
			return !slices.ContainsFunc(avoid, func(b box) bool { return overlap(b, start) })
		}
		runs(side*piecesInCell, isClear, func(first, last int) {
			s.slants = append(s.slants, line{from: at(first), to: at(last + 1), weight: 0.7 * q.thickLine()})
		})
	}
}

// drawMarks draws each cage as a dashed outline with its sum in the corner, and
// the letters of the houses that need them. It returns the room that their text takes.
func (s *sheet) drawMarks(q square, small style) (written []box) {
	r, height := q.rules, small.face.digitHeight*small.size
	margin := q.thickLine()/2 + 0.04*q.cellSide()
	write := func(c puzzle.Cell, text string) {
		at := box{x: q.cell(c).x + margin, y: q.cell(c).y + margin, width: small.width(text), height: height}
		for _, other := range written {
			if overlap(at, other) {
				at.x = other.right() + small.size/4
			}
		}
		s.text(small, at.x, at.bottom(), left, text)
		written = append(written, at.grown(q.thinLine()))
	}
	scattered := 0
	for _, cage := range r.Cages() {
		text, corners := "", pieces(r, puzzle.SetOf(cage.Cells...))
		if cage.Sum != 0 {
			text = strconv.Itoa(cage.Sum)
		}
		if len(corners) > 1 {
			text += letters(scattered)
			scattered++
		}
		for _, c := range corners {
			if text != "" {
				write(c, text)
			}
		}
	}
	for i, h := range letteredHouses(r) {
		for _, c := range r.HouseCells(h) {
			write(c, letters(scattered+i))
		}
	}

	// Where cages overlap, each later one lies further in.
	var layers []puzzle.CellSet
	for _, cage := range r.Cages() {
		set := puzzle.SetOf(cage.Cells...)
		layer := slices.IndexFunc(layers, func(taken puzzle.CellSet) bool { return taken.And(set).Len() == 0 })
		if layer < 0 {
			layer, layers = len(layers), append(layers, puzzle.CellSet{})
		}
		layers[layer] = layers[layer].Or(set)
		inset := min(0.4, q.thickLine()/2/q.cellSide()+0.07*float64(layer+1))
		for _, edge := range q.outline(set, inset) {
			s.dashes(edge, max(3.6, q.cellSide()/8), written)
		}
	}
	return written
}

// outline returns the edges of a set of cells, drawn in by a share of a cell.
func (q square) outline(set puzzle.CellSet, inset float64) (edges []line) {
	for _, transposed := range []bool{false, true} {
		has := member(q.rules, set, transposed)
		for aside := range q.rules.Side() {
			// An edge ends short of an outer corner, and runs past an inner one.
			beyond := func(next int) float64 {
				if has(next, aside) {
					return inset
				}
				return -inset
			}
			for _, outward := range []int{-1, 1} {
				level := float64(aside) + 0.5 + float64(outward)*(0.5-inset)
				isEdge := func(along int) bool { return has(along, aside) && !has(along, aside+outward) }
				runs(q.rules.Side(), isEdge, func(first, last int) {
					edges = append(edges, line{
						from:   q.spot(float64(first)-beyond(first-1), level, transposed),
						to:     q.spot(float64(last+1)+beyond(last+1), level, transposed),
						weight: thinnestLine,
					})
				})
			}
		}
	}
	return edges
}

// dashes draws a line with a dash about every period, and half of one at each
// end, where it meets the next. It leaves out those that touch a box.
func (s *sheet) dashes(l line, period float64, avoid []box) {
	length := math.Hypot(l.to.x-l.from.x, l.to.y-l.from.y)
	count := max(1, math.Round(length/period))
	at := func(share float64) point {
		share = min(max(share, 0), 1)
		return point{x: l.from.x + share*(l.to.x-l.from.x), y: l.from.y + share*(l.to.y-l.from.y)}
	}
	half := max(0, 0.28/count-l.weight/2/length) // The square ends add to a dash.
	for i := 0.0; i <= count; i++ {
		dash := line{from: at(i/count - half), to: at(i/count + half), weight: l.weight}
		if !slices.ContainsFunc(avoid, func(b box) bool { return overlap(b, dash.ink()) }) {
			s.lines = append(s.lines, dash)
		}
	}
}

// drawGrid draws a puzzle, or with a solution that too. Its marks are at least
// of a size, and are left out if they have no room at that. In a solution the
// givens are bold, or on grey if the font has no bold.
func (p *Press) drawGrid(s *sheet, q square, givens, solution *puzzle.Grid, leastMark float64) {
	s.drawHouses(q)
	size, middle := q.digitSize(), 0.5
	var marks []box
	if hasMarks(q.rules) && q.largestMark() >= leastMark {
		marks = s.drawMarks(q, style{face: p.regular, size: max(leastMark, usualMarkShare*q.cellSide())})
		size, middle = markedDigitShare*q.cellSide(), 0.58
	}
	s.drawDiagonals(q, marks)
	shadesGivens := p.bold == p.regular && len(shadedHouses(q.rules)) == 0
	for _, c := range q.rules.Cells() {
		d, f, cell := givens[c], p.regular, q.cell(c)
		switch {
		case solution != nil && d == 0:
			d = solution[c]
		case solution != nil && shadesGivens:
			s.tints = append(s.tints, cell)
		case solution != nil:
			f = p.bold
		case d == 0:
			continue
		}
		baseline := cell.y + middle*cell.height + f.digitHeight*size/2
		s.text(style{face: f, size: size}, cell.centre(), baseline, centre, string(puzzle.Symbol(d)))
	}
}

// reminders returns what a grid cannot show of its rules.
func (p *Press) reminders(r *puzzle.Rules) (notes []string) {
	if r.Kind().Has(puzzle.AntiKnight) {
		notes = append(notes, p.say(wordAntiKnight))
	}
	if r.Side() > 9 && slices.ContainsFunc(r.Cages(), func(cage puzzle.Cage) bool { return cage.Sum != 0 }) {
		var legend []string
		for d := 10; d <= r.Side(); d++ {
			legend = append(legend, string(puzzle.Symbol(puzzle.Digit(d)))+"="+strconv.Itoa(d))
		}
		notes = append(notes, strings.Join(legend, ", "))
	}
	return notes
}
