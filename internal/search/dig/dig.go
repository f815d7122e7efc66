package dig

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
	board  board
	swaps  swaps
}

func (d *dig) start(p *plan, random Stream, out *Candidate) {
	shape := &p.shapes[random.IntN(len(p.shapes))]
	fill(&random, &out.Solution)
	out.Puzzle, out.Symmetry = out.Solution, shape.symmetry
	d.resume(p, &random, out)
	if !p.minimal {
		d.target, d.floor = shape.counts[random.IntN(len(shape.counts))], p.least
	}
}

// resume starts on a puzzle that may have blanks already.
func (d *dig) resume(p *plan, random *Stream, out *Candidate) {
	d.plan, d.out, d.blanks, d.clues, d.target, d.floor = p, out, 0, grid.Cells, 0, 0
	d.board.fill()
	d.swaps.set(&out.Solution)
	d.left = d.order[:0]
	for _, orbit := range Orbits(out.Symmetry) {
		if out.Puzzle[orbit.cells[0]] != 0 {
			d.left = append(d.left, orbit)
			continue
		}
		for _, cell := range orbit.Cells() {
			d.board.toggle(cell, out.Solution[cell])
			d.clues--
		}
	}
	Shuffle(random, d.left)
}

// advance digs on until it has a question about d.asked, or the candidate is
// done, which it reports as false.
func (d *dig) advance() bool {
	for len(d.left) > 0 {
		orbit := &d.left[0]
		if d.blanks == 0 && d.clues <= d.target {
			break
		}
		if d.blanks == int(orbit.size) || d.clues+d.blanks-int(orbit.size) < d.floor {
			d.left, d.blanks = d.left[1:], 0
			continue
		}
		cell := orbit.cells[d.blanks&3]
		digit := d.out.Solution[cell]
		d.toggle(cell)
		d.blanks++
		d.clues--
		switch {
		case d.board.isSingle(cell, digit):
		case d.swaps.exists(&d.board, cell, digit):
			d.keepOrbit()
		default:
			d.asked = cell
			return true
		}
	}
	d.out.Fits = d.plan.least <= d.clues && d.clues <= d.plan.most
	return false
}

// keepOrbit puts the orbit in hand back, because a rival solution exists without it.
func (d *dig) keepOrbit() {
	for _, cell := range d.left[0].Cells()[:d.blanks] {
		d.toggle(cell)
	}
	d.clues += d.blanks
	d.left, d.blanks = d.left[1:], 0
}

// toggle takes a cell's clue out, or puts it back.
func (d *dig) toggle(cell grid.Cell) {
	digit := d.out.Solution[cell]
	d.out.Puzzle[cell] ^= digit
	d.board.toggle(cell, digit)
}
