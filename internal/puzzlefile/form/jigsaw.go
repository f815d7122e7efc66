package form

import (
	"slices"
	"strings"
	"unicode"

	"example.com/ninefold/solver/puzzle"
)

// IsRegions reports whether a word is a map of regions: a letter or a digit for
// each cell, which neighbours mostly share, and none much commoner than the rest.
func IsRegions(word string) bool {
	side := root(len(word))
	isName := func(r rune) bool { return r <= 'z' && (IsDigit(r) || unicode.IsLetter(r)) }
	if side < puzzle.MinSide || side > puzzle.MaxSide || !Every(word, isName) {
		return false
	}
	var sizes ['z' + 1]int
	joins, names := 0, 0
	for c := range len(word) {
		if sizes[word[c]] == 0 {
			names++
		}
		sizes[word[c]]++
		if c%side > 0 && word[c] == word[c-1] || c >= side && word[c] == word[c-side] {
			joins++
		}
	}
	return 2*joins > len(word) && abs(names-side) <= 1 && slices.Max(sizes[:]) <= side+side/2-1
}

// findJigsaw reads a word of cells that has a map after it, in the same word or another.
func findJigsaw(words []string) (Finding, bool) {
	for i, word := range words[:min(len(words), 3)] {
		if half := len(word) / 2; IsRegions(word[half:]) && len(word) == 2*half && root(len(word)) == 0 {
			return Jigsaw(word[:half], word[half:]), true
		}
		for _, other := range words[i+1:] {
			if len(other) == len(word) && IsRegions(other) {
				return Jigsaw(word, other), true
			}
		}
	}
	return Finding{}, false
}

// Jigsaw reads a word of cells, and the map of its regions.
func Jigsaw(cells, regions string) Finding {
	return readUnder(puzzle.Layout{Side: root(len(regions)), Regions: regionsOf(regions)}, cells)
}

func regionsOf(names string) (regions []int) {
	for _, name := range names {
		regions = append(regions, int(name))
	}
	return regions
}

// readUnder reads a word of cells under the rules of a layout.
func readUnder(layout puzzle.Layout, word string) Finding {
	rules, err := puzzle.New(layout)
	if err != nil {
		return failed(err)
	}
	values := strings.Split(word, "")
	if len(values) != len(rules.Cells()) {
		return Faulty(Length, "%d cells found, %d needed", len(values), len(rules.Cells()))
	}
	f, _ := readValues(rules, values)
	f.Certain = true
	return f
}

// flood numbers the groups of cells that joined holds together. It is asked about
// each cell and its neighbours to the right and below.
func flood(side int, joined func(a, b int) bool) []int {
	groups := make([]int, side*side)
	for c := range groups {
		groups[c] = c
	}
	for c := range groups {
		for _, next := range [...]int{c + 1, c + side} {
			if next < len(groups) && (next == c+side || next%side > 0) && joined(c, next) {
				low, high := min(groups[c], groups[next]), max(groups[c], groups[next])
				for i := range groups {
					if groups[i] == high {
						groups[i] = low
					}
				}
			}
		}
	}
	return groups
}
