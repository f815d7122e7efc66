package export

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// A part is one side of a split.
type part uint8

const (
	train part = iota
	validation
	test
	partCount
)

func (p part) String() string { return [partCount]string{"train", "validation", "test"}[p] }

// A Split divides an export into train and test, or train, validation and test.
// A family of puzzles always falls on one side. The zero value is no split.
type Split struct {
	ways int // 2 or 3
	// amounts are in hundredths of a percent, or in puzzles if the split is exact.
	amounts   [partCount]int
	exact     bool
	trainRest bool // in an exact split, train takes what the others leave
}

const wholeSplit = 100 * 100

var (
	errSplit = errors.New("need percentages that add up to 100: for train and test, such as 90,10, " +
		"or for train, validation and test, such as 90,5,5; --sizes takes numbers of puzzles")
	errSizes = errors.New("need numbers of puzzles: for train and test, such as 9000,1000, " +
		"or for train, validation and test, such as rest,500,500; only train can be the rest")
)

func (s Split) isSet() bool { return s.ways != 0 }

func (s Split) parts() []part {
	switch s.ways {
	case 2:
		return []part{train, test}
	case 3:
		return []part{train, validation, test}
	}
	return []part{train}
}

// ParseSplit reads two or three percentages with at most two decimals: "90,5,5".
func ParseSplit(text string) (Split, error) {
	fields := strings.Split(text, ",")
	s, sum := Split{ways: len(fields)}, 0
	if s.ways != 2 && s.ways != 3 {
		return Split{}, errSplit
	}
	for i, p := range s.parts() {
		percent, err := strconv.ParseFloat(strings.TrimSpace(fields[i]), 64)
		if err != nil || !(0 <= percent && percent <= 100) {
			return Split{}, errSplit
		}
		s.amounts[p] = int(math.Round(percent * 100))
		if math.Abs(percent*100-float64(s.amounts[p])) > 1e-6 {
			return Split{}, fmt.Errorf("%s has more than two decimals", fields[i])
		}
		sum += s.amounts[p]
	}
	if sum != wholeSplit {
		return Split{}, errSplit
	}
	return s, nil
}

// ParseSizes reads two or three numbers of puzzles, of which the first may be
// "rest": "rest,500,500".
func ParseSizes(text string) (Split, error) {
	fields := strings.Split(text, ",")
	s := Split{ways: len(fields), exact: true}
	if s.ways != 2 && s.ways != 3 {
		return Split{}, errSizes
	}
	for i, p := range s.parts() {
		field := strings.TrimSpace(fields[i])
		if p == train && strings.EqualFold(field, "rest") {
			s.trainRest = true
			continue
		}
		size, err := strconv.ParseInt(field, 10, 32)
		if err != nil || size < 1 {
			return Split{}, errSizes
		}
		s.amounts[p] = int(size)
	}
	return s, nil
}

// expectedInTrain returns how many of so many exported puzzles train gets. In a
// split by percentages, that holds on average.
func (s Split) expectedInTrain(puzzles int) int {
	if s.exact || !s.isSet() {
		return puzzles - s.amounts[validation] - s.amounts[test]
	}
	return puzzles * s.amounts[train] / wholeSplit
}

// rule states how the sides are chosen, for the manifest.
func (s Split) rule() string {
	if s.exact {
		return "in descending order of family, test takes its size and then validation; train takes its own in " +
			"ascending order; what is left of a family that a part ends in is dropped"
	}
	return "x = 100 * (the first 8 hex digits of family) / 2^32; " +
		"train if x < train, validation if x < train + validation, else test"
}

// partOf returns a family's side in a split by percentages. It depends on the
// id alone, which equivalent puzzles share, and must never change: a puzzle
// that was trained on would turn up in a later night's test file.
func (s Split) partOf(family grid.ID) part {
	point := int(uint64(binary.BigEndian.Uint32(family[:])) * wholeSplit >> 32)
	for p, share := range s.amounts {
		point -= share
		if point < 0 {
			return part(p)
		}
	}
	return train
}

// A member is a pick, by its index, with its family.
type member struct {
	family grid.ID
	index  int
}

// deal gives each part of an exact split its members, and returns how many were
// dropped to keep families on one side. The held-out parts take the highest ids,
// as they do in a split by percentages. More puzzles can only raise their lower
// bound, so a puzzle that was trained on is not held out later.
func (s Split) deal(members []member, assign func(index int, p part)) (dropped int, err error) {
	slices.SortStableFunc(members, func(a, b member) int { return bytes.Compare(a.family[:], b.family[:]) })
	total := len(members)
	for _, p := range slices.Backward(s.parts()) {
		size := s.amounts[p]
		if p == train && s.trainRest {
			size = max(1, len(members))
		}
		if size > len(members) {
			return 0, fmt.Errorf("%w: %s needs %s, and the %d that match leave it %d",
				ErrShort, p, humanize.Plural(size, "puzzle"), total, len(members))
		}
		taken := members[:size]
		if p != train {
			members, taken = members[:len(members)-size], members[len(members)-size:]
			for len(members) > 0 && members[len(members)-1].family == taken[0].family {
				members = members[:len(members)-1]
				dropped++
			}
		}
		for _, m := range taken {
			assign(m.index, p)
		}
	}
	return dropped, nil
}
