package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// This is busiestPair of package lanes, for all lanes at once. It scores every
// cell with no loop, by keeping each bit of the scores in a word of its own.

// A number is a count for each place of a word, lowest bit first.
type number []value

// add returns a+b in that many bits. It uses up a, which must be at least as
// long as b.
func (s *sweeper) add(a, b number, bits int) (sum number) {
	var carry value
	for i, bit := range a {
		switch {
		case i < len(b) && carry != nil:
			bit, carry = s.addBits(bit, carry, b[i])
		case i < len(b):
			bit, carry = s.xor(bit, b[i]), s.and(bit, b[i])
		default:
			bit, carry = s.xor(bit, carry), s.and(bit, carry)
		}
		sum = append(sum, bit)
	}
	return append(sum, carry)[:bits]
}

// countUnsolved counts the unsolved cells of each three along an axis, with the
// bands packed as fold packs them.
func (s *sweeper) countUnsolved(axis axis) number {
	var low, high [3]value
	for band := range 3 {
		unsolved := s.without(field(s.state, solvedAt, band), s.constant(allCells))
		a, b := s.others(unsolved, band, axis)
		low[band], high[band] = s.addBits(a, b, unsolved)
	}
	return number{s.pack(low, axis.masks()), s.pack(high, axis.masks())}
}

// otherTwo adds up the counts of the other two along an axis.
func (s *sweeper) otherTwo(counts number, axis axis) number {
	turned := func(places int) number {
		return number{s.turn(counts[0], places, axis), s.turn(counts[1], places, axis)}
	}
	return s.add(turned(1), turned(2), 3)
}

func (s *sweeper) keep(n number, at operand.Mem, stride int) {
	for i, bit := range n {
		s.move(bit, at.Offset(i*stride))
	}
}

func (s *sweeper) countInBand() {
	own := s.countUnsolved(inTriad)
	inRow := s.add(s.otherTwo(own, ofBoxes), own, 4)
	s.keep(s.add(inRow, s.otherTwo(own, inColumn), 4), s.state.Offset(inBandAt), vectorSize)
}

func (s *sweeper) countInColumn() {
	s.keep(s.otherTwo(s.countUnsolved(inColumn), inColumn), s.state.Offset(inColumnAt), vectorSize)
}

func (s *sweeper) score() {
	for band := range 3 {
		cellsOf := func(at, bits int, axis axis) (n number) {
			for i := range bits {
				n = append(n, s.cellsOf(inRegister(s, s.state.Offset(at+i*vectorSize)), band, axis))
			}
			return n
		}
		sum := s.add(cellsOf(inBandAt, 4, inTriad), cellsOf(inColumnAt, 3, inColumn), 5)
		s.keep(sum, field(s.state, scoresAt, band), digitSize)
	}
}

// pick narrows the pairs by each bit of the score from the top, unless that
// would leave none.
func (s *sweeper) pick() {
	var best [3]value
	for band := range best {
		best[band] = s.and(s.state.Offset(dryAt), field(s.state, pairsAt, band))
	}
	for bit := 4; bit >= 0; bit-- {
		scored := func(band int) value { return field(s.state, scoresAt+bit*digitSize, band) }
		none := s.ifZero(s.or3(s.and(best[0], scored(0)), s.and(best[1], scored(1)), s.and(best[2], scored(2))))
		for band := range best {
			best[band] = s.orAnd(inRegister(s, scored(band)), none, best[band])
		}
	}
	best[1] = s.and(best[1], s.ifZero(best[0]))
	best[2] = s.and(best[2], s.ifZero(s.or(best[0], best[1])))
	for band, cells := range best {
		first, single := s.without(apply(s, build.VPADDD, cells, s.constant(allBits)), cells), field(s.state, singleAt, band)
		s.move(s.or(first, single), single)
	}
}
