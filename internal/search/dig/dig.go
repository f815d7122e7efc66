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
	plan    *Plan
	out     *Candidate
	orbitOf *[grid.Cells]Orbit

	order [grid.Cells]grid.Cell // the clues to try, with those of an orbit together
	total int                   // how many there are
	next  int                   // the index of the next
	end   int                   // the cells before this index can go without a look at target and floor
	asked grid.Cell

	clues  int
	target int // stop at this many clues, or fewer
	floor  int // never go below this many
	board  board

	swaps    swaps
	hasSwaps bool // They are found at the first need, which an easy puzzle may never have.
}

// start begins on a random full grid.
func (d *dig) start(p *Plan, random Stream, out *Candidate) {
	shape := &p.Shapes[random.IntN(len(p.Shapes))]
	fill(&random, &out.Solution)
	out.Symmetry = shape.Symmetry
	d.reset(p, out)
	orbits := copy(d.order[:], orbitTables[out.Symmetry].firstCells)
	d.shuffle(&random, orbits)
	if !p.Minimal {
		d.target = shape.Counts[random.IntN(len(shape.Counts))]
		d.floor, d.end = p.Least, 0
	}
}

// resume begins on a puzzle that has blanks already.
func (d *dig) resume(p *Plan, random *Stream, out *Candidate) {
	d.reset(p, out)
	left := d.order[:0]
	for _, first := range orbitTables[out.Symmetry].firstCells {
		if out.Puzzle[first] != 0 {
			left = append(left, first)
			continue
		}
		for _, cell := range d.orbitOf[first].Cells() {
			d.board.toggle(cell)
			d.clues--
		}
	}
	d.shuffle(random, len(left))
}

func (d *dig) reset(p *Plan, out *Candidate) {
	d.plan, d.out, d.orbitOf = p, out, &orbitTables[out.Symmetry].ofCell
	d.next, d.clues, d.target, d.floor = 0, grid.Cells, 0, 0
	d.board.reset(&out.Solution)
	d.hasSwaps = false
}

// shuffle takes an order that starts with one cell of each of n orbits, and makes
// it a random order of those orbits.
func (d *dig) shuffle(random *Stream, n int) {
	Shuffle(random, d.order[:n])
	d.total, d.end = d.clues, d.clues
	if d.out.Symmetry == grid.NoSymmetry {
		return
	}
	firstCells := d.order // a copy
	cells := d.order[:0]
	for _, first := range firstCells[:n] {
		cells = append(cells, d.orbitOf[first].Cells()...)
	}
}

// advance digs on until it has a question about d.asked, or the candidate is
// done, which it reports as false.
func (d *dig) advance() bool {
	for d.next < d.end || d.admitOrbit() {
		cell := d.order[d.next]
		d.next++
		d.clues--
		around := d.board.toggle(cell)
		if around.makeSingle() {
			continue
		}
		d.asked = cell
		if !d.hasSwaps {
			d.swaps.find(&d.board.solution)
			d.hasSwaps = true
		}
		if !d.swaps.exists(&d.board, cell) {
			return true
		}
		d.keepOrbit()
	}
	d.out.Puzzle = d.board.puzzle
	d.out.Fits = d.plan.Least <= d.clues && d.clues <= d.plan.Most
	return false
}

// admitOrbit moves on to the next orbit that the target and the floor let go, and
// reports whether there is one.
func (d *dig) admitOrbit() bool {
	for d.next < d.total && d.clues > d.target {
		size := int(d.orbitOf[d.order[d.next]].size)
		if d.clues-size >= d.floor {
			d.end = d.next + size
			return true
		}
		d.next += size
	}
	return false
}

// keepOrbit puts back the orbit of d.asked, because a rival solution exists
// without it.
func (d *dig) keepOrbit() {
	for _, cell := range d.orbitOf[d.asked].Cells() {
		if d.board.puzzle[cell] == 0 {
			d.board.toggle(cell)
			d.clues++
		} else { // its turn had not come
			d.next++
		}
	}
}
