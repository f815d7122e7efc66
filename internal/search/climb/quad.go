package climb

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// farthest is the count of faults where nothing is like a quad.
const farthest = 40

// With fewer rows open than these, the ladder finds a smaller set among the
// other rows before it finds the quad. A jellyfish is like a naked quad.
const (
	openForNaked  = 8
	openForHidden = 9
)

// A matrix pairs nine things with nine others: cells with digits, or a digit's
// rows with its columns. Both are numbered so that the true pairs lie on the
// diagonal. Four rows that have no bit outside their own four columns are a
// quad or a jellyfish.
type matrix [9]uint16

func (p *position) fromJellyfish(solution *grid.Grid) int {
	var rowOf [10][9]int // of each digit in each column
	for cell, digit := range solution {
		rowOf[digit][cell%9] = cell / 9
	}
	var byRows, byColumns [10]matrix
	for cell, digits := range p {
		if digits.Len() == 1 {
			continue
		}
		for digit := range digits.All() {
			row, column := cell/9, rowOf[digit][cell%9]
			byRows[digit][row] |= 1 << column
			byColumns[digit][column] |= 1 << row
		}
	}
	nearest := farthest
	for digit := 1; digit <= 9; digit++ {
		nearest = min(nearest, byRows[digit].fromQuad(openForNaked), byColumns[digit].fromQuad(openForNaked))
	}
	return nearest
}

func (p *position) fromQuad(solution *grid.Grid, hidden bool) int {
	nearest := farthest
	for house := range grid.House(grid.Houses) {
		if p.solvedIn(house) > 2 {
			continue
		}
		var byCells, byDigits matrix
		for _, cell := range house.Cells() {
			byCells[solution[cell]-1] = uint16(p[cell])
			for digit := range p[cell].All() {
				byDigits[digit-1] |= uint16(solution[cell].Set())
			}
		}
		if hidden {
			nearest = min(nearest, byDigits.fromQuad(openForHidden))
		} else {
			nearest = min(nearest, byCells.fromQuad(openForNaked))
		}
	}
	return nearest
}

// quads lists the sets of four of nine.
var quads = func() (sets []uint16) {
	for set := range uint16(1 << 9) {
		if bits.OnesCount16(set) == 4 {
			sets = append(sets, set)
		}
	}
	return sets
}()

// fromQuad counts the faults of the four rows that come nearest to a quad that
// the ladder would take, which needs so many rows to be open.
func (m *matrix) fromQuad(need int) int {
	const (
		mostFaults = 20
		perClosed  = 6 // for each row too few that is open
		useless    = 5 // for a quad that would eliminate nothing
		lone       = 2 // for a row with only its true bit inside
		split      = 2 // for a smaller set inside the quad, or among the other rows
	)
	var open uint16
	for i, row := range m {
		if row&(row-1) != 0 {
			open |= 1 << i
		}
	}
	closed, fewest := max(0, need-bits.OnesCount16(open)), mostFaults
	if closed > 1 {
		return mostFaults + closed*perClosed
	}
	for _, set := range quads {
		if set&^open != 0 {
			continue
		}
		faults := 0
		for rest := set; rest != 0 && faults < fewest; rest &= rest - 1 {
			row := m[bits.TrailingZeros16(rest)]
			faults += bits.OnesCount16(row &^ set)
			if row&set == rest&-rest {
				faults += lone
			}
		}
		if faults >= fewest {
			continue
		}
		if !m.eliminates(set) {
			faults += useless
		}
		fewest = min(fewest, faults+split*(m.splits(set)+m.splits(open&^set)))
	}
	return fewest + closed*perClosed
}

// splits returns 1 if some of the rows of set are a smaller set of their own,
// and else 0.
func (m *matrix) splits(set uint16) int {
	for rest := set; rest != 0; rest &= rest - 1 {
		reached, done := rest&-rest, uint16(0)
		for reached != done {
			row := bits.TrailingZeros16(reached &^ done)
			reached, done = reached|m[row]&set, done|1<<row
		}
		if reached != set {
			return 1
		}
	}
	return 0
}

func (p *position) solvedIn(house grid.House) (n int) {
	for _, cell := range house.Cells() {
		if p[cell].Len() == 1 {
			n++
		}
	}
	return n
}

func (m *matrix) eliminates(set uint16) bool {
	for i, row := range m {
		if set>>i&1 == 0 && row&set != 0 {
			return true
		}
	}
	return false
}
