package form

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// The rule for a line of free text: its puzzle is the first word that is made of
// cells. A full grid beside that is its solution, and a map of regions makes it a
// jigsaw. The other words are ids and notes.

// Find returns the puzzles that a line holds whole, sound or damaged. The line
// must be in the form of [Normalize]. A fault about the rest of the line may
// follow a puzzle, unless ignoreNotes is set.
func Find(line string, ignoreNotes bool) []Finding {
	const fewestCells = 16
	if len(line) < fewestCells && !strings.ContainsAny(line, ":+~") {
		return nil
	}
	if f, ok := findCommon(line); ok {
		return []Finding{f}
	}
	coded, rest := findForms(line)
	found := findWords(rest)
	// A link after a puzzle is a note, unless it has more to say about the rules.
	hasRules := slices.ContainsFunc(coded, func(f Finding) bool {
		return f.Fault == nil && !f.Puzzle.IsClassic() || f.Fault != nil && f.Fault.Cause == UnsupportedRule
	})
	switch {
	case coded != nil && (found == nil || !found[0].IsOpen() || hasRules):
		if len(coded) == 1 && found != nil && !ignoreNotes {
			coded[0].CheckSolution(&found[0])
		}
		return coded
	case found == nil && strings.Contains(line, "/") && shortLink().MatchString(strings.TrimSpace(line)):
		return []Finding{Faulty(UnsupportedFormat,
			"a short link holds no puzzle, and nothing is fetched: open it, and export the full link or the JSON")}
	case len(found) < 2 || ignoreNotes:
		return found[:min(len(found), 1)]
	}
	return choose(found)
}

// findCommon is the short cut for the lines of most large collections: a plain
// puzzle, with at most a short id before it and a short note after it.
func findCommon(line string) (Finding, bool) {
	const longestID, separators = 16, " \t,;"
	start := strings.IndexAny(line[:min(len(line), longestID+1)], separators) + 1
	end := start + grid.Cells
	if end > len(line) || len(line)-end >= grid.Cells || end < len(line) && strings.IndexByte(separators, line[end]) < 0 {
		return Finding{}, false
	}
	f, ok := Plain(line[start:end])
	return f, ok && f.IsOpen()
}

// findWords returns the first few things on a line that resemble a grid.
func findWords(line string) (found []Finding) {
	const enough = 3
	if comment := strings.Index(line, " # "); comment >= grid.Cells {
		line = line[:comment]
	}
	if f, ok := readSpread(line); ok {
		return []Finding{f}
	}
	if text := strings.TrimSpace(line); len(text) == grid.Cells && Count(text, IsCell) == grid.Cells-1 &&
		resembles(text) && !endsField(rune(text[0])) && !endsField(rune(text[len(text)-1])) {
		return []Finding{Word(text)} // One character in the place of a cell has cut it in two.
	}
	var words []string
	for field := range strings.FieldsFuncSeq(line, endsField) {
		if f, ok := readSpaceBlanks(field); ok && len(found) < enough {
			found, field = append(found, f), field[min(len(field), grid.Cells):]
		}
		words = append(words, strings.Fields(field)...)
	}
	if f, ok := findJigsaw(words); ok {
		return []Finding{f}
	}
	for i, word := range words {
		const longestID = 40
		isSmall := len(word) == 16 && (i < 2 || found != nil && found[0].Short) && Word(word).Short
		if len(found) == enough || !isSmall && !resembles(word) {
			continue
		}
		f := Word(word)
		if i == 1 && len(found) == 1 && len(words[0]) <= longestID && len(word) >= grid.Cells && f.IsOpen() {
			found = nil // A long number before a puzzle is its id.
		}
		found = append(found, f)
	}
	return found
}

func endsField(r rune) bool { return r != ' ' && strings.ContainsRune(endsWord+",;:=#", r) }

// choose picks the puzzle from the grids of a line, and checks the others
// against it. Its solution may stand on either side.
func choose(found []Finding) []Finding {
	if found[0].IsFull() && !found[1].IsFull() {
		found[0], found[1] = found[1], found[0]
	}
	f := &found[0]
	for _, other := range found[1:] {
		switch {
		case f.Fault != nil, other.Fault != nil:
		case f.Short && !other.Short:
			*f = WrongLength(len(f.Puzzle.Rules.Cells()))
		case other.IsFull() && !f.Certain:
			f.CheckSolution(&other)
		case other.IsOpen() && other.Puzzle.ID() != f.Puzzle.ID():
			return append(found[:1], Faulty(StrayText, "a second puzzle on the line is not read: give each its own line"))
		}
	}
	return found[:1]
}

// resembles reports whether a word was meant as a puzzle, sound or not, and is not
// a hash, a number, a name or a drawn line.
func resembles(word string) bool {
	const (
		shortest        = 20 // cells that are taken for a puzzle cut short
		fewestDigits    = 4  // in a word of cells of any length
		nearly          = 8  // cells more or fewer than 81
		shortestDamaged = 60 // for a word with other characters in it
	)
	if len(word) < shortest || IsScientific(word) {
		return IsScientific(word)
	}
	size, cells, digits := utf8.RuneCountInString(word), Count(word, IsCell), Count(word, IsDigit)
	switch {
	case cells == size:
		isEmptyGrid := IsUniform(word) && !strings.ContainsAny(word[:1], LineBlanks+"?")
		return digits >= fewestDigits || (digits > 0 || isEmptyGrid) && (abs(size-grid.Cells) <= nearly || IsSide(root(size)))
	case size == grid.Cells:
		return digits >= nearly || Every(word, unicode.IsLetter)
	case size >= 144-nearly && abs(size-nearestLarge(size)) <= nearly:
		return cells+Count(word, isLetter) >= size-2 && 4*cells >= size
	case size == 64 && Every(word, OneOf("0123456789abcdefABCDEF")): // SHA-256
		return false
	}
	return size >= shortestDamaged && 5*cells >= 4*size && digits > 0
}

func abs(n int) int { return max(n, -n) }

// nearestLarge returns the cells of the grid above 9x9 that is nearest in size.
func nearestLarge(size int) int {
	return slices.MinFunc([]int{144, 256, 625}, func(a, b int) int { return abs(a-size) - abs(b-size) })
}

// IsUniform reports whether text is one byte, repeated.
func IsUniform(text string) bool { return text != "" && strings.Count(text, text[:1]) == len(text) }

// readSpread reads a line that is all one puzzle, with separators between its
// cells, its triples or its rows.
func readSpread(line string) (Finding, bool) {
	const fewestSeparators, mostDamaged = 8, 2
	const fewestValues = 50 // more than any row, and than the groups of a line with space blanks
	partsCells := OneOf(" ,;\t|/\r\n\"")
	if len(line) < grid.Cells || Count(line, partsCells) < fewestSeparators || !strings.ContainsFunc(line, IsGiven) {
		return Finding{}, false
	}
	values := strings.FieldsFunc(line, partsCells)
	if size := len(values[0]); (size == 3 || size == 9) && size*len(values) == grid.Cells {
		cells := strings.Join(values, "")
		isEven := !slices.ContainsFunc(values, func(v string) bool { return len(v) != size })
		return Word(cells), isEven && Count(cells, IsCell) >= grid.Cells-mostDamaged && !isRowOfMarks(values)
	}
	if fields := strings.Split(line, Separator(line)); len(fields) > len(values) && len(fields) >= grid.Cells &&
		Separator(line) != "" && (len(fields) == grid.Cells+1 || IsSide(root(len(fields)))) && len(values) != grid.Cells {
		values = fields // Its blanks are empty fields.
	}
	odd := 0
	for i, value := range values {
		values[i] = CellText(value)
		if !IsValue(values[i]) && !IsSymbol(values[i]) {
			odd++
		}
	}
	if len(values) < fewestValues || odd > mostDamaged || slices.ContainsFunc(values, resembles) {
		return Finding{}, false
	}
	if len(values) == grid.Cells+1 && len(values[0]) > 1 && values[0] != "-1" { // an id, which cannot be a cell
		if f, _ := Values(values[1:]); f.IsOpen() && f.Marks == nil {
			return f, true
		}
	}
	f, _ := Values(values)
	f.Short = f.Fault == nil && len(values) < grid.Cells
	return f, true
}

// Separator returns the commonest separator of fields on a line, or "". A comma
// beside about as many semicolons is a decimal comma.
func Separator(line string) (separator string) {
	most := 0
	for _, c := range [...]string{"\t", ";", ","} {
		if n := strings.Count(line, c); n > most+most/8 {
			separator, most = c, n
		}
	}
	return separator
}

// readSpaceBlanks reads a field that starts with a 9x9 puzzle whose blanks are
// spaces. A row of a bare pencil-mark grid is made of the same characters.
func readSpaceBlanks(field string) (Finding, bool) {
	const shortest = 40
	head := field[:min(len(field), grid.Cells)]
	givens, spaces := Count(head, IsGiven), strings.Count(head, " ")
	if len(field) == grid.Cells && givens+spaces == grid.Cells-1 && givens >= grid.FewestClues && spaces > grid.Cells/3 &&
		!strings.ContainsAny(field, Blanks) && !isRowOfMarks(strings.Fields(field)) {
		return Word(field), true // One character is damaged.
	}
	if len(head) < shortest || spaces == 0 || givens == 0 || givens+spaces < len(head) {
		return Finding{}, false
	}
	groups, isExact, hasClues := strings.Fields(field), len(field) == grid.Cells, givens >= grid.FewestClues
	switch {
	case isExact || len(field) > grid.Cells && field[grid.Cells] == ' ':
		f := Word(head)
		if isRowOfMarks(groups) { // In such a row every digit has a place, and most have several.
			return f, isExact && hasClues && f.Puzzle.Check() == nil && !Every("123456789", OneOf(head))
		}
		return f, hasClues || isExact
	case !hasClues, isRowOfMarks(groups), len(groups) < 9, len(field) > grid.Cells && !IsGiven(rune(field[grid.Cells])),
		!slices.ContainsFunc(groups, func(group string) bool { return len(group) > 2 }) && len(groups) <= puzzle.MaxSide+1:
		return Finding{}, false
	}
	return Faulty(Length, "%d cells found, 81 needed; with spaces for blanks, a line must not be trimmed",
		len(field)), true
}

// isRowOfMarks allows for a group or two too many or too few.
func isRowOfMarks(groups []string) bool {
	return abs(len(groups)-9) <= 2 && !slices.ContainsFunc(groups, func(group string) bool {
		return marksIn(group, 9) == 0 || len(groups) != 9 && !slices.IsSorted([]byte(group))
	})
}
