// Package sweep describes the vector sweep once, for every instruction set. Its
// steps are those of sweepPortable in package lanes, which says why they are
// sound.
package sweep

// A sweeper emits the sweep of one part: one register's worth of lanes.
type sweeper struct {
	ISA
	part                        int
	state, digit                Address // the start of the part, and the same moved on by the digit
	solved, once, twice, thrice [3]Value
	least                       Value // zero once any digit has no place left
	words                       [3]Value
	matrix                      Value
}

// Emit emits the body of a sweep.
func Emit(set ISA) {
	set.Hold(AllCells, rowGuards, boxStarts, firstRow, rowStarts, inTriad.copies)
	step := stepper(set)
	step("Clear the sums.", (*sweeper).begin)
	set.ForEachDigit(func() {
		step("Drop the cells that other digits have won, and place naked singles.", (*sweeper).narrow)
		step("Fold the words into matrices of row against box.", func(s *sweeper) { s.fold(inTriad) })
		step("Keep the entries that lie on a permutation.", func(s *sweeper) { s.onPermutations(ofBoxes) })
		step("Spread the entries over their cells.", func(s *sweeper) { s.spread(inTriad) })
		step("Fold the words into matrices of band against column.", func(s *sweeper) { s.fold(inColumn) })
		step("Keep the entries that lie on a permutation.", func(s *sweeper) { s.onPermutations(inTriad) })
		step("Spread the entries over their cells.", func(s *sweeper) { s.spread(inColumn) })
		step("A row with one place wins it.", (*sweeper).tally)
	})
	step("Find the naked singles, and the lanes that are dead, stalled or to guess.", (*sweeper).judge)
	set.Finish()
}

// stepper returns a function that emits one step for every part. Each step waits
// for the one before, so the parts take turns, which keeps independent work in
// the CPU's view.
func stepper(set ISA) func(comment string, emit func(*sweeper)) {
	parts := make([]*sweeper, set.Parts())
	for i := range parts {
		parts[i] = sweeperOf(set, i)
	}
	return func(comment string, emit func(*sweeper)) {
		set.Comment(comment)
		for _, part := range parts {
			emit(part)
		}
	}
}

func sweeperOf(set ISA, part int) *sweeper {
	at := 4 * part * set.LanesInPart()
	return &sweeper{ISA: set, part: part, state: Address{Offset: at}, digit: Address{Offset: at, OfDigit: true}}
}

// begin clears the sums.
func (s *sweeper) begin() {
	for band := range s.solved {
		s.solved[band] = s.Accumulator(s.state.band(spareAt, band))
	}
	s.least = s.Load(s.Constant(AllCells))
}

// occupiedRows returns the whole of each row in which word has a bit.
func (s *sweeper) occupiedRows(word Value) Value {
	carries := s.And(s.Add(word, s.Constant(AllCells)), s.Constant(rowGuards))
	return s.Subtract(carries, s.Shift(carries, -9))
}

func (s *sweeper) narrow() {
	for band := range s.words {
		earlier := s.Without(s.digit.band(wonAt, band), s.state.band(SolvedAt, band))
		word := s.Without(s.Or(earlier, s.solved[band]), s.digit.band(WordsAt, band))
		own := s.And(word, s.state.band(SingleAt, band))
		s.words[band] = s.ClearExcept(s.occupiedRows(own), own, word)
	}
}

// fold ORs each three bits along an axis, and packs the three bands' results
// into the three places so freed.
func (s *sweeper) fold(axis axis) {
	var folded [3]Value
	for band, word := range s.words {
		a, b := s.others(word, band, axis)
		folded[band] = s.Or3(a, b, word)
	}
	s.matrix = s.Pack(folded, axis.masks())
}

// others brings the other two of each three bits to the place of band.
func (s *sweeper) others(word Value, band int, axis axis) (a, b Value) {
	return s.Shift(word, (band-(band+1)%3)*axis.stride), s.Shift(word, (band-(band+2)%3)*axis.stride)
}

// turn brings the next of three along an axis into view, by one or two places.
func (s *sweeper) turn(m Value, places int, axis axis) Value {
	stride, first := axis.stride, axis.first
	stay := first
	if places == 1 {
		stay |= first << stride
	}
	return s.Choose(s.Shift(m, -places*stride), s.Shift(m, (3-places)*stride), stay, AllCells&^stay)
}

func (s *sweeper) onPermutations(axis axis) {
	turned, turnedTwice := s.turn(s.matrix, 1, axis), s.turn(s.matrix, 2, axis)
	minors := s.Or(s.AndNextRow(turned, turnedTwice), s.AndNextRow(turnedTwice, turned))
	s.matrix = s.AndNextRow(s.matrix, minors)
}

// spread undoes fold: each entry of the matrix masks the cells
// that it stands for.
func (s *sweeper) spread(axis axis) {
	for band, word := range s.words {
		s.words[band] = s.And(s.cellsOf(s.matrix, band, axis), word)
	}
}

func (s *sweeper) cellsOf(matrix Value, band int, axis axis) Value {
	entries := s.And(s.Shift(matrix, -band*axis.stride), s.Constant(axis.first))
	return s.Multiply(entries, s.Constant(axis.copies))
}

func (s *sweeper) tally() {
	s.KeepLeast(s.least, s.matrix)
	for band, word := range s.words {
		s.Store(word, s.digit.band(WordsAt, band))
		allButFirst := s.And(s.Add(word, s.Constant(AllCells)), word)
		alone := s.Without(s.occupiedRows(allButFirst), word)
		s.Store(alone, s.digit.band(wonAt, band))
		s.Accumulate(s.solved[band], alone)
	}
}

// countCandidates works out once, twice and thrice from the stored words of a band.
// That is cheaper than running counts, for which there are too few registers.
func (s *sweeper) countCandidates(band int) {
	word := func(digit int) Value { return s.Load(s.state.band(WordsAt+digit*DigitSize, band)) }
	var ones, twos [3]Value
	for i := range ones {
		ones[i], twos[i] = s.AddBits(word(3*i), word(3*i+1), word(3*i+2))
	}
	one, two := s.AddBits(ones[0], ones[1], ones[2])
	otherTwo, four := s.AddBits(twos[0], twos[1], twos[2])
	anyTwo := s.Or(two, otherTwo)
	s.twice[band] = s.Or(anyTwo, four)
	s.once[band] = s.Or(s.twice[band], one)
	s.thrice[band] = s.Or3(s.And(anyTwo, one), s.And(two, otherTwo), four)
}

// judge finds the lanes that are dead, that guess, and that are stalled.
func (s *sweeper) judge() {
	faults := s.IfZero(s.least)
	singles, wins, pairs, full := s.zero(), s.zero(), s.zero(), s.Load(s.Constant(AllCells))
	for band := range 3 {
		s.countCandidates(band)
		solved := s.Load(s.solved[band])
		oldSolved, oldSingle := s.state.band(SolvedAt, band), s.state.band(SingleAt, band)
		single := s.Without(s.Or(solved, s.twice[band]), s.once[band])
		pair := s.Without(s.Or(solved, s.thrice[band]), s.twice[band])
		emptyCells, unplaced := s.Without(s.once[band], s.Constant(AllCells)), s.Without(solved, oldSingle)
		faults = s.Or3(faults, emptyCells, unplaced)
		singles, wins, pairs = s.Or(singles, single), s.Or(wins, s.Without(oldSolved, solved)), s.Or(pairs, pair)
		full = s.And(full, solved)
		s.Store(solved, oldSolved)
		s.Store(single, oldSingle)
		s.Store(pair, s.state.band(pairsAt, band))
	}
	manyWins := wins
	for range fewWins {
		manyWins = s.And(s.Add(manyWins, s.Constant(allBits)), manyWins)
	}
	dry := s.IfZero(s.Or(manyWins, singles))
	s.Store(dry, s.state.plus(dryAt))
	s.Collect(Dead, s.part, faults)
	s.Collect(Guessed, s.part, s.And(dry, pairs))
	isFull := s.IfZero(s.Without(full, s.Constant(AllCells)))
	s.Collect(Stalled, s.part, s.Or(s.IfZero(s.Or3(singles, wins, pairs)), isFull))
}

func (s *sweeper) zero() Value { return s.Load(s.Constant(0)) }
