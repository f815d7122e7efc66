package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A sweeper emits the sweep of one register's worth of lanes. Its steps are
// those of sweepPortable in package lanes, which says why they are sound.
type sweeper struct {
	isa
	state, digit                operand.Mem // the start of the state, and the same moved on by the digit
	solved, once, twice, thrice [3]value
	least                       value // zero once any digit has no place left
	words                       [3]value
	matrix                      value
}

func sweep(name string, set isa) {
	build.TEXT(name, attr.NOSPLIT, "func(s *struct{}) (ret struct{ dead, guessed, stalled uint32 })")
	state, digit, end := build.Load(build.Param("s"), build.GP64()), build.GP64(), build.GP64()
	build.MOVQ(state, digit)
	build.LEAQ(operand.Mem{Base: state, Disp: 9 * digitSize}, end)
	parts := make([]*sweeper, set.parts())
	for i := range parts {
		at := i * vectorSize / len(parts)
		parts[i] = newSweeper(set, operand.Mem{Base: state, Disp: at}, operand.Mem{Base: digit, Disp: at})
	}

	build.Label("digit")
	inTurn(parts, []step{
		{"Drop the cells that other digits have won, and place naked singles.", (*sweeper).narrow},
		{"Fold the words into matrices of row against box.", func(s *sweeper) { s.fold(inTriad) }},
		{"Keep the entries that lie on a permutation.", func(s *sweeper) { s.onPermutations(ofBoxes) }},
		{"Spread the entries over their cells.", func(s *sweeper) { s.spread(inTriad) }},
		{"Fold the words into matrices of band against column.", func(s *sweeper) { s.fold(inColumn) }},
		{"Keep the entries that lie on a permutation.", func(s *sweeper) { s.onPermutations(inTriad) }},
		{"Spread the entries over their cells.", func(s *sweeper) { s.spread(inColumn) }},
		{"A row with one place wins it. Count each cell's candidates.", (*sweeper).tally},
	})
	build.ADDQ(operand.U32(digitSize), digit)
	build.CMPQ(digit, end)
	build.JNE(operand.LabelRef("digit"))

	build.Comment("Find the naked singles, and the lanes that are dead, stalled or to guess.")
	outcome := parts[0].finish()
	for i, part := range parts[1:] {
		for j, lanes := range part.finish() {
			build.SHLL(operand.U8(16/len(parts)*(i+1)), lanes)
			build.ORL(lanes, outcome[j])
		}
	}
	dead, guessed, stalled := outcome[0], outcome[1], outcome[2]
	build.Store(dead, build.Return("ret").Field("dead"))
	build.Store(guessed, build.Return("ret").Field("guessed"))
	build.Store(stalled, build.Return("ret").Field("stalled"))
	build.TESTL(guessed, guessed)
	build.JZ(operand.LabelRef("done"))
	inTurn(parts, []step{
		{"Count the unsolved peers of each cell in its own band.", (*sweeper).countInBand},
		{"Count those in its column in the other bands.", (*sweeper).countInColumn},
		{"Add the two.", (*sweeper).score},
		{"Guess at the first pair with the highest score.", (*sweeper).pick},
	})
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}

type step struct {
	comment string
	emit    func(*sweeper)
}

// inTurn emits each step for all the parts. Each step waits for the one before,
// so taking turns keeps independent work in the CPU's view.
func inTurn(parts []*sweeper, steps []step) {
	for _, step := range steps {
		build.Comment(step.comment)
		for _, part := range parts {
			step.emit(part)
		}
	}
}

func newSweeper(set isa, state, digit operand.Mem) *sweeper {
	s := &sweeper{isa: set, state: state, digit: digit}
	for _, word := range []uint32{allCells, rowGuards, boxStarts, firstRow, rowStarts, 7} {
		s.constant(word) // ahead of the loop
	}
	spare := state.Offset(spareAt)
	for _, sums := range []*[3]value{&s.solved, &s.once, &s.twice, &s.thrice} {
		for band := range sums {
			sums[band], spare = s.accumulator(spare), spare.Offset(vectorSize)
		}
	}
	s.least = inRegister(set, s.constant(allCells))
	return s
}

func field(base operand.Mem, offset, band int) operand.Mem {
	return base.Offset(offset + band*vectorSize)
}

// shift moves bits up, or down if by is negative.
func (s *sweeper) shift(a value, by int) value {
	switch {
	case by > 0:
		return apply(s, build.VPSLLD, a, operand.U8(by))
	case by < 0:
		return apply(s, build.VPSRLD, a, operand.U8(-by))
	}
	return a
}

// occupiedRows returns the whole of each row in which word has a bit.
func (s *sweeper) occupiedRows(word value) value {
	carries := s.and(apply(s, build.VPADDD, word, s.constant(allCells)), s.constant(rowGuards))
	return apply(s, build.VPSUBD, carries, s.shift(carries, -9))
}

func (s *sweeper) narrow() {
	for band := range s.words {
		earlier := s.without(field(s.digit, wonAt, band), field(s.state, solvedAt, band))
		word := s.without(s.or(earlier, s.solved[band]), field(s.digit, wordsAt, band))
		own := s.and(word, field(s.state, singleAt, band))
		s.words[band] = s.clearExcept(s.occupiedRows(own), own, word)
	}
}

// fold ORs each three bits along an axis, and packs the three bands' results
// into the three places so freed.
func (s *sweeper) fold(axis axis) {
	var folded [3]value
	for band, word := range s.words {
		a, b := s.others(word, band, axis)
		folded[band] = s.or3(a, b, word)
	}
	s.matrix = s.pack(folded, axis.masks())
}

// others brings the other two of each three bits to the place of band.
func (s *sweeper) others(word value, band int, axis axis) (a, b value) {
	return s.shift(word, (band-(band+1)%3)*axis.stride), s.shift(word, (band-(band+2)%3)*axis.stride)
}

// turn brings the next of three along an axis into view, by one or two places.
func (s *sweeper) turn(m value, places int, axis axis) value {
	stride, first := axis.stride, axis.first
	stay := first
	if places == 1 {
		stay |= first << stride
	}
	return s.choose(s.shift(m, -places*stride), s.shift(m, (3-places)*stride), stay, allCells&^stay)
}

func (s *sweeper) onPermutations(axis axis) {
	turned, turnedTwice := s.turn(s.matrix, 1, axis), s.turn(s.matrix, 2, axis)
	diagonal := func(a, b value) value {
		return s.orAnd(s.shift(b, -rowStride), s.shift(b, 2*rowStride), a)
	}
	minors := s.or(diagonal(turned, turnedTwice), diagonal(turnedTwice, turned))
	s.matrix = diagonal(s.matrix, minors)
}

// spread undoes fold: each entry of the matrix masks the cells
// that it stands for.
func (s *sweeper) spread(axis axis) {
	for band, word := range s.words {
		s.words[band] = s.and(s.cellsOf(s.matrix, band, axis), word)
	}
}

func (s *sweeper) cellsOf(matrix value, band int, axis axis) value {
	entries := s.and(s.shift(matrix, -band*axis.stride), s.constant(axis.first))
	return apply(s, build.VPMULLD, entries, s.constant(axis.copies))
}

func (s *sweeper) tally() {
	build.VPMINUD(s.matrix, s.least, s.least)
	for band, word := range s.words {
		s.move(word, field(s.digit, wordsAt, band))
		allButFirst := s.and(apply(s, build.VPADDD, word, s.constant(allCells)), word)
		alone := s.without(s.occupiedRows(allButFirst), word)
		s.move(alone, field(s.digit, wonAt, band))
		s.accumulate(s.solved[band], alone)
		s.accumulateBoth(s.thrice[band], word, s.twice[band])
		s.accumulateBoth(s.twice[band], word, s.once[band])
		s.accumulate(s.once[band], word)
	}
}

// finish returns the lanes that are dead, that guess, and that are stalled.
func (s *sweeper) finish() [3]reg.GPVirtual {
	faults := s.ifZero(s.least)
	singles, wins, pairs := s.zero(), s.zero(), s.zero()
	for band := range 3 {
		solved, oldSolved, oldSingle := inRegister(s, s.solved[band]), field(s.state, solvedAt, band), field(s.state, singleAt, band)
		single := s.without(s.or(solved, s.twice[band]), s.once[band])
		pair := s.without(s.or(solved, s.thrice[band]), s.twice[band])
		faults = s.or3(faults, s.without(s.once[band], s.constant(allCells)), s.without(solved, oldSingle))
		singles, wins, pairs = s.or(singles, single), s.or(wins, s.without(oldSolved, solved)), s.or(pairs, pair)
		s.move(solved, oldSolved)
		s.move(single, oldSingle)
		s.move(pair, field(s.state, pairsAt, band))
	}
	manyWins := wins
	for range fewWins {
		manyWins = s.and(apply(s, build.VPADDD, manyWins, s.constant(allBits)), manyWins)
	}
	dry := s.ifZero(s.or(manyWins, singles))
	s.move(dry, s.state.Offset(dryAt))
	return [3]reg.GPVirtual{s.nonzeroLanes(faults), s.nonzeroLanes(s.and(dry, pairs)), s.nonzeroLanes(s.ifZero(s.or3(singles, wins, pairs)))}
}

func (s *sweeper) zero() value { return inRegister(s, s.constant(0)) }

// ifZero returns all ones where a word, which has no top bit, is zero.
func (s *sweeper) ifZero(word value) value {
	return apply(s, build.VPSRAD, apply(s, build.VPADDD, word, s.constant(allBits)), operand.U8(31))
}
