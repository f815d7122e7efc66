package score

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/solver/puzzle"
)

var (
	// keyName and outputName match the folded names of columns.
	keyName    = lazy.Regexp(`solution|truth|target|label|expected|ideal|gold|reference|correct|^key$|^gt$|^steps`)
	outputName = lazy.Regexp(`(output|prediction|pred|response|completion|generation|reply|guess|answer)s?\d*$|` +
		`^(predicted|generated)`)
	ownersName = lazy.Regexp(`model|llm|pred|generated`)
)

// rivalColumn returns the name of a column that could hold the answers, by its name
// or by its grid or moves, or "". Beside such a one, the column "answer" may be the key.
func rivalColumn(columns []puzzlefile.Column, p puzzle.Puzzle) string {
	for _, column := range columns {
		name := form.Fold(column.Name)
		if keyName().MatchString(name) && !ownersName().MatchString(name) {
			continue
		}
		if outputName().MatchString(name) {
			return column.Name
		}
		if _, found := findGrid(column.Value, p); found {
			return column.Name
		}
	}
	return ""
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
