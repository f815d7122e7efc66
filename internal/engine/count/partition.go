package count

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// A partition puts three digits in each line of a box, be they rows or columns.
// It is the three digit sets side by side, nine bits each.
type partition uint32

const (
	allLines = 1<<27 - 1

	triples = 84 // sets of three digits
)

func (p partition) line(i int) grid.DigitSet { return grid.DigitSet(p>>(9*i)) & grid.AllDigits }

// forward moves each digit to the next line, round and round, and back to the
// line before.
func (p partition) forward() partition { return (p<<9 | p>>18) & allLines }
func (p partition) back() partition    { return (p>>9 | p<<18) & allLines }

// tripleSets lists the sets of three digits, and tripleNumber gives the place of
// each in that list.
var tripleSets, tripleNumber = func() (sets []grid.DigitSet, number [grid.AllDigits + 1]uint8) {
	for set := range grid.AllDigits + 1 {
		if set.Len() == 3 {
			number[set] = uint8(len(sets))
			sets = append(sets, set)
		}
	}
	return sets, number
}()

// key returns a small number that no other partition has.
func (p partition) key() int {
	return int(tripleNumber[p.line(0)])*triples + int(tripleNumber[p.line(1)])
}

// A partitionList numbers some partitions from 0, in the order of their coming.
type partitionList struct {
	all     []partition
	numbers [triples * triples]uint16 // by key: one more than the number, or 0
}

func (l *partitionList) reset() {
	for _, p := range l.all {
		l.numbers[p.key()] = 0
	}
	l.all = l.all[:0]
}

// add returns the number of a partition, which it lists if it is new.
func (l *partitionList) add(p partition) uint16 {
	number := &l.numbers[p.key()]
	if *number == 0 {
		l.all = append(l.all, p)
		*number = uint16(len(l.all))
	}
	return *number - 1
}

func (l *partitionList) find(p partition) (number uint16, ok bool) {
	number = l.numbers[p.key()]
	return number - 1, number != 0
}

// A layout is a partition for each box of a stack or band, by their numbers.
type layout [3]uint16

// appendLayouts appends each way to take one partition from each list, with no
// digit in the same line twice.
//
// From the first box to the second, each digit moves a line forward or back, and
// in the third it goes the other way. Every line keeps three digits just when
// the same number go forward from each, which leaves 56 choices.
func appendLayouts(layouts []layout, first, second, third *partitionList) []layout {
	for i, p := range first.all {
		var subsets [3][8]partition
		for line := range subsets {
			subsets[line] = subsetsOf(p & (partition(grid.AllDigits) << (9 * line)))
		}
		for _, choice := range &evenChoices {
			ahead := subsets[0][choice[0]&7] | subsets[1][choice[1]&7] | subsets[2][choice[2]&7]
			behind := p &^ ahead
			j, inSecond := second.find(ahead.forward() | behind.back())
			if !inSecond {
				continue
			}
			if k, inThird := third.find(ahead.back() | behind.forward()); inThird {
				layouts = append(layouts, layout{uint16(i), j, k})
			}
		}
	}
	return layouts
}

// subsetsOf returns the subsets of three bits. Each has as many as its index.
func subsetsOf(three partition) [8]partition {
	a := three & -three
	b := (three ^ a) & -(three ^ a)
	c := three ^ a ^ b
	return [8]partition{0, a, b, a | b, c, a | c, b | c, three}
}

// evenChoices lists the ways to take subsets of one size from three lines.
var evenChoices = func() (choices [56][3]uint8) {
	n := 0
	for all := range 8 * 8 * 8 {
		a, b, c := uint8(all&7), uint8(all>>3&7), uint8(all>>6)
		if bits.OnesCount8(a) == bits.OnesCount8(b) && bits.OnesCount8(b) == bits.OnesCount8(c) {
			choices[n] = [3]uint8{a, b, c}
			n++
		}
	}
	return choices
}()
