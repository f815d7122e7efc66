// Package form reads one puzzle from a line of text or from its cells. [Forms]
// lists the forms that have a mark to know them by, each with a strict reader in
// its own file. What is left of a line is read by the rule in words.go.
package form

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// A Form is a way to write a puzzle in one word.
type Form struct {
	Name, Example, Details string
	// marks are what such a word contains, one of them at least.
	marks []string
	// read takes the word and the rest of its line. It reports false if the word
	// is not of this form after all.
	read func(word, rest string) (Finding, bool)
}

// Forms are tried in this order.
var Forms = []Form{{
	Name: "Line with rules", Example: ".Shape~9x9.Cage~3~R1C1~R1C2…", marks: []string{"~", "%7E"}, read: readNotation,
	Details: "The notation of the Interactive Sudoku Solver, alone or in its link. `R1C1_1_2` gives candidates.",
}, {
	Name: "f-puzzles or SudokuPad link", Example: "https://sudokupad.app/fpuzzlesN4Ig…", marks: []string{"N4I"},
	read:    readFPuzzlesLink,
	Details: "Percent-encoded or not. A short link holds no puzzle, and SudokuPad's own `scl` links are refused.",
}, {
	Name: "Sudoku Coach", Example: "SCv7_32_f2ea…", marks: []string{"SCv"}, read: readCoachCode,
	Details: "With regions, cages, diagonals and anti-knight, and the player's digits and marks.",
}, {
	Name: "SudokuWiki", Example: "SudokuX.aspx?bd=…", marks: []string{"bd=", "9B"}, read: readSudokuWiki,
	Details: "The page names the rule: X, windoku, killer, or jigsaw with its `jigmap`. `S9B` and `X9B` are positions.",
}, {
	Name: "Killer code", Example: "3x3::k:3595:3595:…", marks: []string{":k:"}, read: readKillerCode,
	Details: "For each cell, 256 times its cage's sum, plus the cage's number.",
}, {
	Name: "Game id of Solo", Example: "3x3x:3a2_1c4m…", marks: []string{":", "%3", "#"}, read: readSolo,
	Details: "Simon Tatham's Solo: any size up to 16x16, jigsaw, X and killer. A random seed is refused.",
}, {
	Name: "HoDoKu line", Example: ":0000:x:8+6…:614 514:::", marks: []string{":", "+"}, read: readHoDoKu,
	Details: "`+5` is the player's, and `614` removes the 6 from r1c4. The line may also start with the cells.",
}, {
	Name: "Share link", Example: "https://…?s=53007…", marks: []string{"://", "?"}, read: readShareLink,
	Details: "Any part of the link that is a puzzle. Nothing is fetched.",
}}

// findForms returns the findings of the words of a line that are in one of
// [Forms], and the line with spaces in their place.
func findForms(line string) (found []Finding, rest string) {
	const mostWords = 100 // of one form that are tried
	var starts []int
	for _, form := range Forms {
		for _, mark := range form.marks {
			for end, tries := 0, 0; tries < mostWords; tries++ {
				at := strings.Index(line[end:], mark)
				if at < 0 {
					break
				}
				start := strings.LastIndexAny(line[:end+at], endsWord+",") + 1
				end += at + len(cutAny(line[end+at:], endsWord))
				if f, ok := form.read(line[start:end], line[end:]); ok {
					i, _ := slices.BinarySearch(starts, start)
					starts, found = slices.Insert(starts, i, start), slices.Insert(found, i, f)
					line = line[:start] + strings.Repeat(" ", end-start) + line[end:]
				}
			}
		}
	}
	// Markup often gives a link twice, as its target and its text.
	return slices.CompactFunc(found, func(a, b Finding) bool {
		return a.Fault == nil && b.Fault == nil && a.Puzzle.String() == b.Puzzle.String()
	}), line
}

// endsWord are the characters that no form has in it. Some have commas.
const endsWord = " \t\r\n\"'`<>()[]{}|"

// cutAny returns what comes before the first of some characters.
func cutAny(text, characters string) string {
	if i := strings.IndexAny(text, characters); i >= 0 {
		return text[:i]
	}
	return text
}

// unescape undoes the percent-encoding of a link, if it has any.
func unescape(text string) string {
	plain, _ := url.PathUnescape(text)
	return cmp.Or(plain, text)
}
