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
	build.TEXT(name, attr.NOSPLIT, "func(s *struct{}) (dead, stalled uint32)")
	state, digit, end := build.Load(build.Param("s"), build.GP64()), build.GP64(), build.GP64()
	build.MOVQ(state, digit)
	build.LEAQ(operand.Mem{Base: state, Disp: 9 * digitSize}, end)
	parts := make([]*sweeper, set.parts())
	for i := range parts {
		at := i * vectorSize / len(parts)
		parts[i] = newSweeper(set, operand.Mem{Base: state, Disp: at}, operand.Mem{Base: digit, Disp: at})
	}

	// Each digit waits for the one before, so the parts take turns step by
	// step, and the CPU always has independent work in view.
	build.Label("digit")
	for _, step := range []struct {
		comment string
		emit    func(*sweeper)
	}{
		{"Drop the cells that other digits have won, and place naked singles.", (*sweeper).narrow},
		{"Fold the words into matrices of row against box.", func(s *sweeper) { s.fold(1, boxStarts) }},
		{"Keep the entries that lie on a permutation.", func(s *sweeper) { s.onPermutations(3, 0o007*rowStarts) }},
		{"Spread the entries over their cells.", func(s *sweeper) { s.spread(1, boxStarts, 7) }},
		{"Fold the words into matrices of band against column.", func(s *sweeper) { s.fold(rowStride, firstRow) }},
		{"Keep the entries that lie on a permutation.", func(s *sweeper) { s.onPermutations(1, boxStarts) }},
		{"Spread the entries over their cells.", func(s *sweeper) { s.spread(rowStride, firstRow, rowStarts) }},
		{"A row with one place wins it. Count each cell's candidates.", (*sweeper).tally},
	} {
		build.Comment(step.comment)
		for _, part := range parts {
			step.emit(part)
		}
	}
	build.ADDQ(operand.U32(digitSize), digit)
	build.CMPQ(digit, end)
	build.JNE(operand.LabelRef("digit"))

	build.Comment("Find the naked singles and pairs, and the dead and stalled lanes.")
	alive, stalled := parts[0].finish()
	for i, part := range parts[1:] {
		partAlive, partStalled := part.finish()
		for _, masks := range [][2]reg.GPVirtual{{partAlive, alive}, {partStalled, stalled}} {
			build.SHLL(operand.U8(16/len(parts)*(i+1)), masks[0])
			build.ORL(masks[0], masks[1])
		}
	}
	build.XORL(operand.U32(1<<16-1), alive)
	build.Store(alive, build.Return("dead"))
	build.Store(stalled, build.Return("stalled"))
	build.VZEROUPPER()
	build.RET()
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

// fold ORs each three bits that lie stride apart, and packs the three bands'
// results into the three places so freed.
func (s *sweeper) fold(stride int, first uint32) {
	var folded [3]value
	for band, word := range s.words {
		others := []value{s.shift(word, (band-(band+1)%3)*stride), s.shift(word, (band-(band+2)%3)*stride)}
		folded[band] = s.or3(others[0], others[1], word)
	}
	s.matrix = s.pack(folded, first, first<<stride, first<<(2*stride))
}

// turn brings the next of three groups, stride apart, into view, by one or two
// places.
func (s *sweeper) turn(places, stride int, first uint32) value {
	stay := first
	if places == 1 {
		stay |= first << stride
	}
	return s.choose(s.shift(s.matrix, -places*stride), s.shift(s.matrix, (3-places)*stride), stay, allCells&^stay)
}

func (s *sweeper) onPermutations(stride int, first uint32) {
	turned, turnedTwice := s.turn(1, stride, first), s.turn(2, stride, first)
	diagonal := func(a, b value) value {
		return s.orAnd(s.shift(b, -rowStride), s.shift(b, 2*rowStride), a)
	}
	minors := s.or(diagonal(turned, turnedTwice), diagonal(turnedTwice, turned))
	s.matrix = diagonal(s.matrix, minors)
}

// spread undoes fold: each entry of the matrix, multiplied by copies, masks the
// cells that it stands for.
func (s *sweeper) spread(stride int, first, copies uint32) {
	for band, word := range s.words {
		entries := s.and(s.shift(s.matrix, -band*stride), s.constant(first))
		s.words[band] = s.and(apply(s, build.VPMULLD, entries, s.constant(copies)), word)
	}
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

func (s *sweeper) finish() (alive, stalled reg.GPVirtual) {
	var faults, progress [3]value
	for band := range 3 {
		solved, oldSolved, oldSingle := inRegister(s, s.solved[band]), field(s.state, solvedAt, band), field(s.state, singleAt, band)
		single := s.without(s.or(solved, s.twice[band]), s.once[band])
		faults[band] = s.or(s.without(s.once[band], s.constant(allCells)), s.without(solved, oldSingle))
		progress[band] = s.or(s.without(oldSolved, solved), single)
		s.move(solved, oldSolved)
		s.move(single, oldSingle)
		s.move(s.without(s.thrice[band], s.twice[band]), field(s.state, pairsAt, band))
	}
	alive, stalled = s.zeroLanes(s.or3(faults[0], faults[1], faults[2])), s.zeroLanes(s.or3(progress[0], progress[1], progress[2]))
	emptied := s.zeroLanes(s.least)
	build.NOTL(emptied)
	build.ANDL(emptied, alive)
	return alive, stalled
}
