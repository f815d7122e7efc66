package form

import (
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// readNotation reads the line that package puzzle writes, alone or in a link.
func readNotation(word, _ string) (Finding, bool) {
	word = unescape(word)
	word = cutAny(word[strings.LastIndexAny(cutAny(word, "~"), "=:;")+1:], ",;:&#")
	if !puzzle.IsNotation(word) || word[1] != '~' && (word[1] < 'A' || word[1] > 'Z') {
		return Finding{}, false
	}
	p, notes, err := puzzle.ParseMarked(word)
	switch {
	case err != nil:
		return failed(err), true
	case notes != nil:
		return pencilled(p.Rules, &p.Givens, notes), true
	}
	return Finding{Puzzle: p, Certain: true}, true
}
