package lanes

import "math/bits"

// The portable sweep holds the top and middle bands in the two halves of one
// word, "upper", and the bottom band in another.
const (
	bothHalves = 1<<32 | 1
	upperCells = allCells * bothHalves
)

type bands struct{ upper, bottom uint64 }

func bandsOf(v *[3]vector, lane int) bands {
	return bands{uint64(v[0][lane]) | uint64(v[1][lane])<<32, uint64(v[2][lane])}
}

func (b bands) store(v *[3]vector, lane int) {
	v[0][lane], v[1][lane], v[2][lane] = uint32(b.upper), uint32(b.upper>>32), uint32(b.bottom)
}

func (b bands) or(c bands) bands      { return bands{b.upper | c.upper, b.bottom | c.bottom} }
func (b bands) and(c bands) bands     { return bands{b.upper & c.upper, b.bottom & c.bottom} }
func (b bands) without(c bands) bands { return bands{b.upper &^ c.upper, b.bottom &^ c.bottom} }
func (b bands) empty() bool           { return b.upper|b.bottom == 0 }

// A turn is what a digit's last turn left. Most turns change nothing, and the
// portable sweep skips those.
type turn struct {
	words, won bands
	unsettled  uint64 // zero if the rules cannot narrow the words any further
}

// sweepPortable takes each digit of one lane through the rules once. The sets
// of its outcome are 1 or 0.
func sweepPortable(s *state, lane int) outcome {
	lane &= Width - 1
	s.dryPairs = bands{}
	before, singles := bandsOf(&s.solved, lane), bandsOf(&s.single, lane)
	if before.empty() { // as in a lane that was just loaded or resumed
		for digit := range s.turns {
			s.turns[digit].words, s.turns[digit].unsettled = bandsOf(&s.words[digit], lane), 1
		}
	}
	solved, alive := s.takeTurns(lane, before, singles)
	if !alive {
		return outcome{dead: 1}
	}

	var once, twice bands
	for digit := range 9 {
		words := s.turns[digit].words
		once, twice = once.or(words), twice.or(once.and(words))
	}
	emptyCells, unplaced := bands{upper: upperCells, bottom: allCells}.without(once), singles.without(solved)
	if !emptyCells.or(unplaced).empty() {
		return outcome{dead: 1}
	}
	singles = once.without(twice.or(solved))
	solved.store(&s.solved, lane)
	singles.store(&s.single, lane)
	if s.isFull(lane) {
		return outcome{stalled: 1}
	}
	wins := solved.without(before)
	if !singles.empty() || bits.OnesCount32(uint32(wins.upper|wins.upper>>32|wins.bottom)) > fewWins {
		return outcome{}
	}
	s.dryPairs = s.pairs().without(solved)
	if !s.dryPairs.empty() {
		return outcome{guessed: 1}
	}
	if wins.empty() {
		return outcome{stalled: 1}
	}
	return outcome{}
}

// pairs returns the cells that the last sweep left with two candidates.
func (s *state) pairs() bands {
	var once, twice, thrice bands
	for digit := range 9 {
		words := s.turns[digit].words
		once, twice, thrice = once.or(words), twice.or(once.and(words)), thrice.or(twice.and(words))
	}
	return twice.without(thrice)
}

// takeTurns narrows each digit's words, and returns the cells that are won. It
// gives up at a digit that cannot be placed.
func (s *state) takeTurns(lane int, before, singles bands) (solved bands, alive bool) {
	lane &= Width - 1
	for digit := range 9 {
		// Drop the cells that other digits have won, and place naked singles.
		t := &s.turns[digit]
		words := t.words.without(before.without(t.won).or(solved))
		own := words.and(singles)
		words = words.without(occupiedRows(own)).or(own)

		changes := (words.upper ^ t.words.upper) | (words.bottom ^ t.words.bottom)
		if changes|t.unsettled != 0 {
			// Rows against boxes, in each band.
			upper, bottom := boxMatrix(words.upper), boxMatrix(words.bottom)
			top, middle := onBoxPermutations[upper&firstRow], onBoxPermutations[upper>>32&firstRow]
			words.upper &= uint64(top) | uint64(middle)<<32
			words.bottom &= uint64(onBoxPermutations[bottom&firstRow])

			// Bands against columns, with the three stacks side by side.
			upper, bottom = foldRows(words.upper), foldRows(words.bottom)
			touched := uint32(upper | upper>>(32-rowStride) | bottom<<(2*rowStride))
			kept := uint64(onPermutations(touched))
			if kept == 0 {
				return solved, false
			}
			words.upper &= (kept&firstRow | kept<<(32-rowStride)&(firstRow<<32)) * rowStarts
			words.bottom &= kept >> (2 * rowStride) * rowStarts

			// A row with one place left wins it.
			allButFirst := words.and(bands{words.upper + upperCells, words.bottom + allCells})
			t.words, t.won = words, words.without(occupiedRows(allButFirst))
			t.unsettled = kept ^ uint64(touched)
			words.store(&s.words[digit], lane)
		}
		solved = solved.or(t.won)
	}
	return solved, true
}

// A sweep that wins this few cells is seldom followed by one that wins more, so
// guessing at once saves one sweep in fourteen.
const fewWins = 1

// occupiedRows returns the whole of each row in which b has a bit.
func occupiedRows(b bands) bands {
	upper, bottom := (b.upper+upperCells)&(rowGuards*bothHalves), (b.bottom+allCells)&rowGuards
	return bands{upper - upper>>9, bottom - bottom>>9}
}

func foldRows(w uint64) uint64 {
	return (w | w>>rowStride | w>>(2*rowStride)) & (firstRow * bothHalves)
}

// boxMatrix gives, in the low nine bits of each half, a bit for each box and row
// that w touches.
func boxMatrix(w uint64) uint64 {
	w = (w | w>>1 | w>>2) & (boxStarts * bothHalves)
	return w | w>>(rowStride-1) | w>>(2*rowStride-2)
}

// onBoxPermutations gives the cells that survive in a band with each boxMatrix.
var onBoxPermutations = func() (table [1 << 9]uint32) {
	for matrix := range uint32(len(table)) {
		kept := onPermutations(matrix&7 | matrix>>3&7<<rowStride | matrix>>6<<(2*rowStride))
		for box := range 3 {
			for row := range 3 {
				if kept>>(box*rowStride+row)&1 == 1 {
					table[matrix] |= 0b111 << (row*rowStride + box*3)
				}
			}
		}
	}
	return table
}()

// onPermutations takes three 3x3 matrices, laid out like the boxes of a band. A
// digit's true places form a permutation matrix, so an entry survives only if
// one of the two diagonals of its minor is full. This is pointing, claiming and
// hidden singles in one test.
func onPermutations(m uint32) uint32 {
	turned := m>>1&(boxStarts*3) | m<<2&(boxStarts*4)
	turnedTwice := m>>2&boxStarts | m<<1&(boxStarts*6)
	return m & nextRow(turned&nextRow(turnedTwice)|turnedTwice&nextRow(turned))
}

// nextRow brings the next of the three rows into view, round and round. It
// leaves rubbish above the last.
func nextRow(m uint32) uint32 { return m>>rowStride | m<<(2*rowStride) }
