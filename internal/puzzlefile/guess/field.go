package guess

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// shortestPuzzle is the fewest cells that are taken for a puzzle cut short.
const shortestPuzzle = 20

// FindField reads the puzzle, sound or damaged, in a column of a table, an
// attribute or a JSON string. It reports false if there is nothing like one.
func FindField(text string) (notation.Finding, bool) {
	if f, ok := notation.ParsePlain(text); ok {
		return f, true
	}
	if len(text) == 16 || len(text) == 36 || len(text) == 64 {
		if p, err := puzzle.Parse(text); err == nil {
			return notation.Finding{Variant: &p}, true
		}
	}
	if len(text) == grid.Cells && notation.Every(text, notation.IsCell) {
		return notation.ParseWord(text), true
	}
	if strings.HasPrefix(text, "[") { // as pandas writes a column of lists
		text = dropBrackets.Replace(text)
	}
	if found, _ := findPuzzles(text, lineOptions{ignoreNotes: true}); len(found) > 0 {
		return found[0], true
	}
	return notation.Finding{}, false
}

var dropBrackets = strings.NewReplacer("[", "", "]", "")

// ParseField is [FindField] for a field that must hold a puzzle.
func ParseField(text string) notation.Finding {
	if f, ok := FindField(text); ok {
		return f
	}
	text = strings.TrimSpace(text)
	if text == "" || notation.Every(text, notation.IsCell) {
		return notation.ParseWord(text)
	}
	return notation.Faulty(notation.BadValue, "%s is not a puzzle: 81 cells needed", notation.Excerpt(text))
}

// ParseAttribute is [ParseField] for text that no spreadsheet has been at.
func ParseAttribute(text string) notation.Finding {
	f := ParseField(text)
	if f.Fault != nil && f.Fault.Cause == notation.LeadingZeros {
		return notation.WrongLength(notation.Count(text, notation.IsDigit))
	}
	return f
}

// ResemblesPuzzle reports whether a word was meant as a puzzle, sound or not,
// and is not a hash, a number, a name or a drawn line.
func ResemblesPuzzle(word string) bool {
	const (
		fewestDigits    = 4  // in a word of cells of any length
		nearly          = 8  // cells more or fewer than 81
		shortestDamaged = 60 // for a word with other characters in it
		sha256Length    = 64
	)
	if notation.IsScientific(word) {
		return true
	}
	if len(word) < shortestPuzzle {
		return false
	}
	size := utf8.RuneCountInString(word)
	cells, digits := notation.Count(word, notation.IsCell), notation.Count(word, notation.IsDigit)
	switch {
	case cells == size:
		isEmptyGrid := isUniform(word) && !strings.ContainsAny(word[:1], notation.LineBlanks+"?")
		hasNearly81 := grid.Cells-nearly <= size && size <= grid.Cells+nearly
		return digits >= fewestDigits || (digits > 0 || isEmptyGrid) && hasNearly81
	case notation.SideOf(size) > 9:
		return 4*cells >= size && digits > 0
	case size == grid.Cells:
		return digits >= nearly || notation.Every(word, unicode.IsLetter)
	case size == sha256Length && notation.Every(word, notation.OneOf("0123456789abcdefABCDEF")):
		return false
	}
	return size >= shortestDamaged && 5*cells >= 4*size && digits > 0
}

// LeavesTable reports whether a line under a header, with no puzzle in the
// puzzle's column, is something else than a damaged record. A header is
// confirmed once it is known to be no title.
func LeavesTable(line string, confirmed, hasHeadersWidth bool) bool {
	// A record of another width may have its puzzle in another column.
	found, _ := findPuzzles(line, lineOptions{})
	if len(found) > 0 && (!confirmed || !hasHeadersWidth && found[0].IsPuzzle()) {
		return true
	}
	r := parseRow(line)
	if r.kind != notARow && (!confirmed || r.kind != cellRow || r.isWhole() || !r.hasGiven) {
		return true
	}
	return len(found) == 0 && !hasHeadersWidth && isCaption(strings.TrimSpace(line))
}

// LikelySeparator returns the commonest separator of fields on a line, or 0. A
// comma beside about as many semicolons is a decimal comma.
func LikelySeparator(line string) (separator byte) {
	most := 0
	for _, c := range [...]string{"\t", ";", ","} {
		if n := strings.Count(line, c); n > most+most/8 {
			separator, most = c[0], n
		}
	}
	return separator
}

// isUniform reports whether text is one byte, repeated.
func isUniform(text string) bool { return text != "" && strings.Count(text, text[:1]) == len(text) }
