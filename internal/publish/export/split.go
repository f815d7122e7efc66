package export

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// A part is one side of a split.
type part uint8

const (
	train part = iota
	validation
	test
	partCount // as a part, none
)

func (p part) String() string { return [partCount]string{"train", "validation", "test"}[p] }

// partsOf returns those of a split of so many ways.
func partsOf(ways int) []part {
	switch ways {
	case 2:
		return []part{train, test}
	case 3:
		return []part{train, validation, test}
	}
	return []part{train}
}

// A Split divides all puzzles into the sides train and test, or train, validation
// and test. The zero value is no split.
type Split struct {
	ways   int            // 2 or 3
	shares [partCount]int // in hundredths of a percent
}

// Sizes are the numbers of puzzles to take from the sides of a split. The zero
// value takes all.
type Sizes struct {
	ways   int
	counts [partCount]int // 0 for train is all of its side
}

const wholeSplit = 100 * 100

var (
	errSplit = errors.New("need percentages that add up to 100: for train and test, such as 90,10, " +
		"or for train, validation and test, such as 90,5,5; --sizes takes numbers of puzzles")
	errSizes = errors.New("need numbers of puzzles: for train and test, such as 9000,1000, " +
		"or for train, validation and test, such as rest,500,500; only train can be the rest")
)

func (s Split) isSet() bool   { return s.ways != 0 }
func (s Split) parts() []part { return partsOf(s.ways) }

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
		s.shares[p] = int(math.Round(percent * 100))
		if math.Abs(percent*100-float64(s.shares[p])) > 1e-6 {
			return Split{}, fmt.Errorf("%s has more than two decimals", fields[i])
		}
		sum += s.shares[p]
	}
	if sum != wholeSplit {
		return Split{}, errSplit
	}
	return s, nil
}

// ParseSizes reads two or three numbers of puzzles, of which the first may be
// "rest": "rest,500,500".
func ParseSizes(text string) (Sizes, error) {
	fields := strings.Split(text, ",")
	s := Sizes{ways: len(fields)}
	if s.ways != 2 && s.ways != 3 {
		return Sizes{}, errSizes
	}
	for i, p := range partsOf(s.ways) {
		field := strings.TrimSpace(fields[i])
		if p == train && strings.EqualFold(field, "rest") {
			continue
		}
		size, err := strconv.ParseInt(field, 10, 32)
		if err != nil || size < 1 {
			return Sizes{}, errSizes
		}
		s.counts[p] = int(size)
	}
	return s, nil
}

// sides returns the split that the sizes draw from: the one given, or else 90,10
// or 80,10,10.
func (s Sizes) sides(given Split) (Split, error) {
	switch {
	case s.ways == 2 && !given.isSet():
		return ParseSplit("90,10")
	case s.ways == 3 && !given.isSet():
		return ParseSplit("80,10,10")
	case s.ways == 0:
		return given, nil
	case s.ways != given.ways:
		return given, fmt.Errorf("--split has %d parts, and --sizes %d", given.ways, s.ways)
	}
	for _, p := range given.parts() {
		if given.shares[p] == 0 {
			return given, fmt.Errorf("--split leaves %s nothing for --sizes to take", p)
		}
	}
	return given, nil
}

// splitRule states how the sides are chosen, for the manifest.
const splitRule = "x = 100 * (the first 8 hex digits of family) / 2^32; " +
	"train if x < train, validation if x < train + validation, else test; " +
	"from 9x9 up, a puzzle is left out if the corpus's first with its solution grid is on another side"

// partOf returns a family's side. It depends on the id alone, which equivalent
// puzzles share, and must never change: a puzzle that was trained on would turn
// up in a later night's test file.
func (s Split) partOf(family grid.ID) part {
	point := int(uint64(binary.BigEndian.Uint32(family[:])) * wholeSplit >> 32)
	for p, share := range s.shares {
		point -= share
		if point < 0 {
			return part(p)
		}
	}
	return train
}

// deal gives each pick its part, and drops those that no part takes.
//
// A solution grid belongs to the side of the first puzzle that has it. That is
// the first of the whole corpus, so that neither a filter nor a later night can
// move it.
func (x *exporter) deal(ctx context.Context, picks []pick) ([]pick, error) {
	waiting := make([]*pick, len(picks))
	for i := range picks {
		picks[i].part, waiting[i] = partCount, &picks[i]
	}
	slices.SortFunc(waiting, func(a, b *pick) int { return cmp.Compare(a.seq, b.seq) })
	var sides [partCount][]*pick
	firstSide, astray := map[exclude.GridKey]part{}, 0
	for row, err := range x.from.Kin(ctx) {
		if err != nil {
			return nil, err
		}
		if len(waiting) == 0 {
			break
		}
		side, key := x.Split.partOf(row.Family), exclude.KeyOf(row.Kind, row.Solution)
		if _, seen := firstSide[key]; !seen || key == 0 {
			firstSide[key] = side
		}
		for ; len(waiting) > 0 && waiting[0].seq <= row.Seq; waiting = waiting[1:] {
			if p := waiting[0]; p.seq == row.Seq && firstSide[key] == side {
				p.key, sides[side] = randomKey(row.ID, x.Seed), append(sides[side], p)
			} else {
				astray++
			}
		}
	}
	if astray > 0 {
		x.notef("left out %s with the solution grid of an earlier one on another side", humanize.Plural(astray, "puzzle"))
	}
	if err := x.takeSizes(&sides); err != nil {
		return nil, err
	}
	for side, members := range sides {
		for _, p := range members {
			p.part = part(side)
		}
	}
	return slices.DeleteFunc(picks, func(p pick) bool { return p.part == partCount }), nil
}

// takeSizes cuts each side down to a random sample of its size. The oldest
// would be no fair one, since a night makes one band after another.
func (x *exporter) takeSizes(sides *[partCount][]*pick) error {
	if x.Sizes.ways == 0 {
		return nil
	}
	var short []string
	spare, more := 0, 0
	for _, p := range x.Split.parts() {
		members, size := sides[p], cmp.Or(x.Sizes.counts[p], len(sides[p]), 1)
		if lack := size - len(members); lack > 0 {
			short = append(short, fmt.Sprintf("%s lacks %s, with %d on its side",
				p, humanize.Plural(lack, "puzzle"), len(members)))
			more = max(more, (lack*wholeSplit+x.Split.shares[p]-1)/x.Split.shares[p])
			continue
		}
		slices.SortFunc(members, func(a, b *pick) int { return cmp.Compare(a.key, b.key) })
		sides[p], spare = members[:size], spare+len(members)-size
	}
	if short != nil {
		return fmt.Errorf("%w: %s; that takes about %d more that match", ErrShort, strings.Join(short, "; "), more)
	}
	if spare > 0 {
		x.notef("left out %s that --sizes does not need", humanize.Plural(spare, "puzzle"))
	}
	return nil
}
