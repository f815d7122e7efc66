// Package humanize writes numbers as people read them.
package humanize

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Count writes a count with commas between the thousands.
func Count[N int | int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Plural writes "1 puzzle" or "1,200 puzzles".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Rate writes a rate as a whole number, or to two figures when it is small.
func Rate(rate float64) string {
	if rate >= 10 {
		return Count(int64(rate + 0.5))
	}
	return strconv.FormatFloat(rate, 'g', 2, 64)
}

// Table lines up the columns of some rows: those that are figures to the right, and the others to the left.
func Table(rows [][]string, isFigure func(column int) bool) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], utf8.RuneCountInString(cell))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		line := ""
		for c, cell := range row {
			if isFigure(c) {
				line += fmt.Sprintf("%*s  ", widths[c], cell)
			} else {
				line += fmt.Sprintf("%-*s  ", widths[c], cell)
			}
		}
		table.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return table.String()
}
