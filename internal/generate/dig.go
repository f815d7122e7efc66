package generate

import "example.com/ninefold/solver/grid"

// A dig takes the clues of one candidate out, an orbit at a time in random
// order. One pass leaves a minimal puzzle, since a clue that was needed then is
// needed all the more later.
//
// The puzzle had one solution before a cell was blanked, so any second solution
// differs in that cell. That is the question for the solver, and a cell that is
// still a single needs no asking.
type dig struct {
	plan   *plan
	out    *Candidate
	order  [grid.Cells]Orbit
	left   []Orbit // the orbits still to try; the first is in hand
	blanks int     // how many cells of the orbit in hand are out
	asked  grid.Cell
	clues  int
	target int // stop at this many clues, or fewer
	floor  int // never go below this many

	houses [grid.Houses]grid.DigitSet // the clues in each
}

func (d *dig) start(p *plan, random Stream, out *Candidate) {
	shape := &p.shapes[random.IntN(len(p.shapes))]
	fill(&random, &out.Solution)
	out.Puzzle, out.Symmetry = out.Solution, shape.symmetry
	d.plan, d.out, d.blanks, d.clues, d.target, d.floor = p, out, 0, grid.Cells, 0, 0
	d.left = append(d.order[:0], Orbits(shape.symmetry)...)
	Shuffle(&random, d.left)
	if !p.minimal {
		d.target, d.floor = shape.counts[random.IntN(len(shape.counts))], p.least
	}
	for house := range d.houses {
		d.houses[house] = grid.AllDigits
	}
}

// advance digs on until it has a question about d.asked, or the candidate is
// done, which it reports as false.
func (d *dig) advance() bool {
	for ; len(d.left) > 0; d.left, d.blanks = d.left[1:], 0 {
		cells := d.left[0].Cells()
		if d.blanks == 0 {
			if d.clues <= d.target {
				break
			}
			if d.clues-len(cells) < d.floor {
				continue
			}
		}
		for _, cell := range cells[d.blanks:] {
			d.toggle(cell)
			d.blanks++
			d.clues--
			if !d.isSingle(cell) {
				d.asked = cell
				return true
			}
		}
	}
	d.out.Fits = d.plan.least <= d.clues && d.clues <= d.plan.most
	return false
}

// keepOrbit puts the orbit in hand back, because the solver found a rival.
func (d *dig) keepOrbit() {
	for _, cell := range d.left[0].Cells()[:d.blanks] {
		d.toggle(cell)
	}
	d.clues += d.blanks
	d.left, d.blanks = d.left[1:], 0
}

var housesOf = func() (table [grid.Cells][3]grid.House) {
	for cell := range table {
		table[cell] = grid.Cell(cell).Houses()
	}
	return table
}()

// toggle takes a cell's clue out, or puts it back.
func (d *dig) toggle(cell grid.Cell) {
	digit := d.out.Solution[cell]
	d.out.Puzzle[cell] ^= digit
	for _, house := range &housesOf[cell] {
		d.houses[house] ^= digit.Set()
	}
}

func (d *dig) seen(cell grid.Cell) grid.DigitSet {
	houses := &housesOf[cell]
	return d.houses[houses[0]] | d.houses[houses[1]] | d.houses[houses[2]]
}

// isSingle reports whether the clues force a blank cell's digit at once.
func (d *dig) isSingle(cell grid.Cell) bool {
	digit := d.out.Solution[cell]
	if d.seen(cell)|digit.Set() == grid.AllDigits {
		return true
	}
houses:
	for _, house := range &housesOf[cell] {
		for _, other := range house.Cells() {
			if other != cell && d.out.Puzzle[other] == 0 && !d.seen(other).Has(digit) {
				continue houses
			}
		}
		return true
	}
	return false
}
