package export

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/ninefold/solver/grid"
)

// A Split gives the shares of train, validation and test, in hundredths of a
// percent. The zero value is no split.
type Split [3]int

const wholeSplit = 10_000

var partNames = [len(Split{})]string{"train", "validation", "test"}

var errSplit = errors.New("need three percentages that add up to 100, for train, validation and test, such as 90,5,5")

// ParseSplit reads three percentages with at most two decimals: "90,5,5".
func ParseSplit(text string) (Split, error) {
	var split Split
	fields := strings.Split(text, ",")
	if len(fields) != len(split) {
		return Split{}, errSplit
	}
	for i, field := range fields {
		percent, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(0 <= percent && percent <= 100) {
			return Split{}, errSplit
		}
		if split[i] = int(math.Round(percent * 100)); math.Abs(percent*100-float64(split[i])) > 1e-6 {
			return Split{}, fmt.Errorf("%s has more than two decimals", field)
		}
	}
	if split == (Split{}) || split.check() != nil {
		return Split{}, errSplit
	}
	return split, nil
}

func (s Split) check() error {
	if s != (Split{}) && (min(s[0], s[1], s[2]) < 0 || s[0]+s[1]+s[2] != wholeSplit) {
		return errSplit
	}
	return nil
}

// splitRule states [Split.part] for the manifest.
const splitRule = "x = 100 * (the first 8 hex digits of id) / 2^32; train if x < train, validation if x < train + validation, else test"

// part returns the index of the file that a puzzle goes in. It depends on the
// ID alone, which equivalent puzzles share, and must never change: a puzzle
// that was trained on would turn up in a later night's test file.
func (s Split) part(id grid.ID) int {
	point := int(uint64(binary.BigEndian.Uint32(id[:])) * wholeSplit >> 32)
	for part, share := range s {
		if point -= share; point < 0 {
			return part
		}
	}
	return 0
}
