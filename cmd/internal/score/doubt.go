package score

import (
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/solver/puzzle"
)

// These match the folded names of columns.
var (
	keyName    = lazy.Regexp(`solution|truth|target|label|expected|ideal|gold|reference|correct|^key$|^gt$|^steps`)
	outputName = lazy.Regexp(`(output|prediction|pred|response|completion|generation|reply|guess|answer)s?\d*$|` +
		`^(predicted|generated)`)
	ownersName = lazy.Regexp(`model|llm|pred|generated`)
	// factName is that of a fact about a puzzle or a run.
	factName = lazy.Regexp(`^(source|model(name)?|kind|band|level|difficulty|rating|split|symmetry|family|variant|name|` +
		`title|prompt|question|author|notes?|tags?|run|seed|quota|e[rpd]|effort)$|` +
		`((^|[^r])id|date|time|exact|version)$|technique`)
)

// rivals returns the names of two columns that could hold the answers in the place of
// "answer", or "". A likely one shows it by its name, or by a grid or moves. A possible one
// has an unknown name and holds more than a number, as a model's excuse would.
func rivals(columns []puzzlefile.Column, p puzzle.Puzzle) (likely, possible string) {
	const longestNumber = 12
	for _, column := range columns {
		name := form.Fold(column.Name)
		if keyName().MatchString(name) && !ownersName().MatchString(name) {
			continue
		}
		if _, found := findGrid(column.Value, p); found || outputName().MatchString(name) {
			return column.Name, ""
		}
		_, err := strconv.ParseFloat(column.Value, 64)
		isFact := err == nil && len(column.Value) <= longestNumber || slices.Contains([]string{"true", "false"},
			strings.ToLower(column.Value))
		if !isFact && !factName().MatchString(name) {
			possible = column.Name
		}
	}
	return "", possible
}

var errFloat = errors.New("the answer has been turned into a floating-point number, and its digits are lost: " +
	"keep the column as text in the program that saved it")

// checkNotFloat refuses an answer that is one number of the grid's length, with no
// more figures than a float keeps.
func checkNotFloat(answer string, p puzzle.Puzzle) error {
	const figuresKept = 17
	cells := len(p.Rules.Cells())
	answer = strings.Replace(strings.Trim(answer, " '\""), ",", ".", 1)
	n, _ := strconv.ParseFloat(answer, 64) // What is no number gives 0.
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	if len(digits) != cells {
		return nil
	}
	whole := strings.TrimSuffix(answer, ".0")
	exact, isWhole := new(big.Int).SetString(whole, 10)
	switch {
	case strings.ContainsAny(answer, "eE"):
		return errFloat
	case !isWhole || cells <= figuresKept:
		return nil
	case exact.String() == digits, len(strings.TrimRight(whole, "0")) <= figuresKept:
		return errFloat
	}
	return nil
}
