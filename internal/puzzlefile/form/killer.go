package form

import (
	"strconv"
	"strings"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// cagesOf makes a cage of each group of cells. One or more of its cells give the
// sum, and the others 0.
func cagesOf(side int, groups, sums []int) (cages []puzzle.Cage, fault *Fault) {
	index := map[int]int{}
	for c, group := range groups {
		if _, ok := index[group]; !ok {
			index[group], cages = len(cages), append(cages, puzzle.Cage{})
		}
		cage := &cages[index[group]]
		if cage.Sum != 0 && sums[c] != 0 && sums[c] != cage.Sum {
			return nil, Faultf(BadValue, "the cage at r%dc%d has two sums, %d and %d", c/side+1, c%side+1, cage.Sum, sums[c])
		}
		cage.Sum, cage.Cells = max(cage.Sum, sums[c]), append(cage.Cells, puzzle.Cell(c))
	}
	return cages, nil
}

// readKillerCode reads "3x3::k:" and 81 numbers. "3x3:d:k:" has both diagonals too.
func readKillerCode(word, _ string) (Finding, bool) {
	head, body, _ := strings.Cut(cutAny(word, ",;"), ":k:")
	options, ok := strings.CutPrefix(head, "3x3:")
	numbers := strings.Split(strings.TrimRight(body, ":."), ":")
	switch {
	case !ok:
		return Finding{}, false
	case options != "" && options != "d":
		return unknownRules(Excerpt(options) + " of the killer code"), true
	case len(numbers) != grid.Cells:
		return Faulty(Length, "the killer code has %d numbers, and needs 81", len(numbers)), true
	}
	groups, sums := make([]int, grid.Cells), make([]int, grid.Cells)
	for c, text := range numbers {
		n, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return Faulty(BadValue, "%s at %v of the killer code is not a number", Excerpt(text), grid.Cell(c)), true
		}
		groups[c], sums[c] = int(n%256), int(n/256)
		if sums[c] == 0 {
			groups[c] = -1
		}
	}
	cages, fault := cagesOf(9, groups, sums)
	if fault != nil {
		return Finding{Fault: fault}, true
	}
	layout := puzzle.Layout{Side: 9, Diagonal: options == "d", AntiDiagonal: options == "d"}
	for _, cage := range cages {
		if cage.Sum != 0 { // The cells without a sum are in no cage.
			layout.Cages = append(layout.Cages, cage)
		}
	}
	return readUnder(layout, strings.Repeat(".", grid.Cells)), true
}
