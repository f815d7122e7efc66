package sweep

// This is busiestPair of package lanes, for all lanes at once. It scores every
// cell with no loop, by keeping each bit of the scores in a word of its own.

// EmitGuess emits the body of what guessPortable does in package lanes.
func EmitGuess(set ISA) {
	set.Hold(AllCells, boxStarts, firstRow, rowStarts, inTriad.copies)
	step := stepper(set)
	step("Count the unsolved peers of each cell in its own band.", (*sweeper).countInBand)
	step("Count those in its column in the other bands.", (*sweeper).countInColumn)
	step("Add the two.", (*sweeper).score)
	step("Guess at the first pair with the highest score.", (*sweeper).pick)
	set.Finish()
}

// A number is a count for each place of a word, lowest bit first.
type number []Value

// add returns a+b in that many bits. It uses up a, which must be at least as
// long as b.
func (s *sweeper) add(a, b number, bits int) (sum number) {
	var carry Value
	for i, bit := range a {
		switch {
		case i < len(b) && carry != nil:
			bit, carry = s.AddBits(bit, carry, b[i])
		case i < len(b):
			bit, carry = s.Xor(bit, b[i]), s.And(bit, b[i])
		default:
			bit, carry = s.Xor(bit, carry), s.And(bit, carry)
		}
		sum = append(sum, bit)
	}
	return append(sum, carry)[:bits]
}

// countUnsolved counts the unsolved cells of each three along an axis, with the
// bands packed as fold packs them.
func (s *sweeper) countUnsolved(axis axis) number {
	var low, high [3]Value
	for band := range 3 {
		unsolved := s.Without(s.state.band(SolvedAt, band), s.Constant(AllCells))
		a, b := s.others(unsolved, band, axis)
		low[band], high[band] = s.AddBits(a, b, unsolved)
	}
	return number{s.Pack(low, axis.masks()), s.Pack(high, axis.masks())}
}

// otherTwo adds up the counts of the other two along an axis.
func (s *sweeper) otherTwo(counts number, axis axis) number {
	turned := func(places int) number {
		return number{s.turn(counts[0], places, axis), s.turn(counts[1], places, axis)}
	}
	return s.add(turned(1), turned(2), 3)
}

func (s *sweeper) keep(n number, at Address, stride int) {
	for i, bit := range n {
		s.Store(bit, at.plus(i*stride))
	}
}

func (s *sweeper) countInBand() {
	own := s.countUnsolved(inTriad)
	inRow := s.add(s.otherTwo(own, ofBoxes), own, 4)
	s.keep(s.add(inRow, s.otherTwo(own, inColumn), 4), s.state.plus(inBandAt), VectorSize)
}

func (s *sweeper) countInColumn() {
	s.keep(s.otherTwo(s.countUnsolved(inColumn), inColumn), s.state.plus(inColumnAt), VectorSize)
}

func (s *sweeper) score() {
	for band := range 3 {
		cellsOf := func(at, bits int, axis axis) (n number) {
			for i := range bits {
				n = append(n, s.cellsOf(s.Load(s.state.plus(at+i*VectorSize)), band, axis))
			}
			return n
		}
		sum := s.add(cellsOf(inBandAt, 4, inTriad), cellsOf(inColumnAt, 3, inColumn), scoreBits)
		s.keep(sum, s.state.band(scoresAt, band), DigitSize)
	}
}

// pick narrows the pairs by each bit of the score from the top, unless that
// would leave none.
func (s *sweeper) pick() {
	var best [3]Value
	for band := range best {
		best[band] = s.And(s.state.plus(dryAt), s.state.band(pairsAt, band))
	}
	s.Collect(Dead, s.part, s.zero())
	s.Collect(Guessed, s.part, s.Or(s.Or(best[0], best[1]), best[2]))
	s.Collect(Stalled, s.part, s.zero())
	for bit := scoreBits - 1; bit >= 0; bit-- {
		scored := func(band int) Value { return s.state.band(scoresAt+bit*DigitSize, band) }
		none := s.IfZero(s.Or3(s.And(best[0], scored(0)), s.And(best[1], scored(1)), s.And(best[2], scored(2))))
		for band := range best {
			best[band] = s.OrAnd(s.Load(scored(band)), none, best[band])
		}
	}
	s.guessFirst(best)
}

// guessFirst adds the first of some cells to the naked singles.
func (s *sweeper) guessFirst(best [3]Value) {
	best[1] = s.And(best[1], s.IfZero(best[0]))
	best[2] = s.And(best[2], s.IfZero(s.Or(best[0], best[1])))
	for band, cells := range best {
		first := s.Without(s.Add(cells, s.Constant(allBits)), cells)
		single := s.state.band(SingleAt, band)
		s.Store(s.Or(first, single), single)
	}
}
