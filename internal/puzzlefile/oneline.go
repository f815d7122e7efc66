package puzzlefile

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/solver/grid"
)

type lineOptions struct {
	// emptyBlank is the one of ruleBlanks, if any, 81 of which are an empty
	// puzzle and not a drawn line.
	emptyBlank string
	// ignoreNotes takes the first puzzle and looks no further.
	ignoreNotes bool
}

// endsField knows what may stand next to a puzzle, apart from a space.
func endsField(r rune) bool {
	switch r {
	case '\t', ',', ';', ':', '|', '"', '\'', '=', '#', '(', ')', '[', ']', '{', '}', '<', '>', '`':
		return true
	}
	return false
}

// findPuzzles returns the puzzles that a line holds whole, sound or damaged,
// and whether they came from links. Outside links there is at most one, which
// may be followed by a fault about the rest of the line.
func findPuzzles(line string, options lineOptions) (found []finding, linked bool) {
	if len(line) < shortestPuzzle && strings.IndexByte(line, '+') < 0 {
		return nil, false
	}
	if len(line) == grid.Cells && isUniform(line) && line[:1] == options.emptyBlank {
		return []finding{parseWord(line)}, false
	}
	if f, ok := parseCommonLine(line); ok {
		return []finding{f}, false
	}
	if f, ok := parseSpread(line); ok {
		return []finding{f}, false
	}
	line, links := cutLinks(line)
	found = findInFields(line)
	if len(found) == 0 || found[0].fault != nil && len(links) > 0 {
		return links, true
	}
	// One character in the place of a cell can cut a puzzle in two.
	if trimmed := strings.TrimSpace(line); found[0].fault != nil && utf8.RuneCountInString(trimmed) == grid.Cells &&
		count(trimmed, isCell) == grid.Cells-1 && !endsField(rune(trimmed[0])) && !endsField(rune(trimmed[len(trimmed)-1])) {
		return []finding{parseWord(trimmed)}, false
	}
	if options.ignoreNotes {
		return found[:1], false
	}
	return choose(found), false
}

// parseCommonLine is the short cut for the lines of most large collections: a
// plain puzzle, with at most a short id before it and a short note after it.
func parseCommonLine(line string) (finding, bool) {
	const longestID = 16
	isSeparator := func(c byte) bool { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == ':' }
	start := 0
	for i := range min(len(line), longestID+1) {
		if isSeparator(line[i]) {
			start = i + 1
			break
		} else if !isWordByte(rune(line[i])) {
			break
		}
	}
	end := start + grid.Cells
	if end > len(line) || len(line)-end >= grid.Cells || end < len(line) && !isSeparator(line[end]) {
		return finding{}, false
	}
	f, ok := parsePlain(line[start:end])
	return f, ok && f.isPuzzle()
}

// findInFields returns the first few things on a line that resemble a grid. It
// stops at a comment.
func findInFields(line string) (found []finding) {
	const enough = 3
	if comment := strings.Index(line, " # "); comment >= grid.Cells {
		line = line[:comment]
	}
	for field := range strings.FieldsFuncSeq(line, endsField) {
		if f, ok := parseSpaceBlanks(field); ok {
			found = append(found, f)
			field = field[min(len(field), grid.Cells):]
		}
		for word := range strings.FieldsSeq(field) {
			// A long number before a puzzle is its id, not a puzzle cut short.
			if len(found) == 1 && found[0].fault != nil && len(word) == grid.Cells && isID(line) {
				if f := parseWord(word); f.isPuzzle() {
					found = found[:0]
				}
			}
			if len(found) >= enough {
				return found
			}
			if f, ok := parsePlain(word); ok {
				found = append(found, f)
			} else if resemblesPuzzle(word) {
				found = append(found, parseWord(word))
			}
		}
		if len(found) >= enough {
			break
		}
	}
	return found
}

// isID reports whether a line starts with a word of at most 40 characters.
func isID(line string) bool {
	return strings.IndexFunc(strings.TrimLeft(line, ` "`), func(r rune) bool { return r == ' ' || endsField(r) }) <= 40
}

// choose picks the puzzle from the grids of a line, and checks the others
// against it. Its solution may stand on either side.
func choose(found []finding) []finding {
	if len(found) > 1 && found[0].isSolution() && !found[1].isSolution() {
		found[0], found[1] = found[1], found[0]
	}
	puzzle := found[0]
	if puzzle.fault != nil {
		return found[:1]
	}
	for i := range found[1:] {
		switch other := &found[1+i]; {
		case other.isSolution() && !puzzle.standsAlone:
			puzzle.checkSolution(other)
		case other.isPuzzle() && other.grid.Canonical() != puzzle.grid.Canonical():
			return []finding{puzzle, faulty(StrayText, "a second puzzle on the line is not read: give each its own line")}
		}
	}
	found[0] = puzzle
	return found[:1]
}

// parseSpread reads a line that is all one puzzle, with separators between its
// cells, its triples or its rows.
func parseSpread(line string) (finding, bool) {
	const fewest = 50 // more than any row, and than the groups of a line with space blanks
	isSeparator := func(r rune) bool {
		return r == ' ' || r == ',' || r == ';' || r == '\t' || r == '|' || r == '/' || r == '\n' || r == '\r' || r == '"'
	}
	if len(line) < grid.Cells || count(line, isSeparator) < 8 || !strings.ContainsFunc(line, isGiven) {
		return finding{}, false
	}
	values := strings.FieldsFunc(line, isSeparator)
	if size := len(values[0]); (size == 3 || size == 9) && size*len(values) == grid.Cells {
		cells := strings.Join(values, "")
		even := !slices.ContainsFunc(values, func(v string) bool { return len(v) != size })
		return parseWord(cells), even && count(cells, isCell) >= grid.Cells-2 && !isRowOfMarks(strings.Join(values, " "))
	}
	if separator := likelySeparator(line); separator != 0 && len(values) < grid.Cells && strings.Count(line, string(separator)) == grid.Cells-1 {
		values, _ = splitFields(line, separator)
	}
	short := 0
	for i := range values {
		if values[i] = cellText(values[i]); values[i] == "" || len(values[i]) <= 9 && every(values[i], isCell) {
			short++
		}
	}
	switch {
	case short < fewest || short < len(values)-2 || slices.ContainsFunc(values, resemblesPuzzle):
		return finding{}, false
	case sideOf(len(values)) > 9:
		return wrongSize(sideOf(len(values))), true
	case len(values) != grid.Cells:
		return faulty(Length, "%d cells found, 81 needed", len(values)), true
	}
	f, _ := parseValues((*[grid.Cells]string)(values))
	return f, true
}

// cutLinks returns the line without its links, and the puzzle of each link that
// has one. Nothing is fetched.
func cutLinks(line string) (rest string, found []finding) {
	if !strings.Contains(line, "://") && (!strings.Contains(line, "?") || !strings.Contains(line, "=")) {
		return line, nil
	}
	var kept strings.Builder
	for line != "" {
		end := strings.IndexAny(line, " \t\"'<>()[],|")
		if end < 0 {
			end = len(line)
		}
		word := line[:end]
		if query := strings.IndexByte(word, '?'); !strings.Contains(word, "://") && (query < 0 || !strings.Contains(word[query:], "=")) {
			kept.WriteString(word)
		} else if f, ok := parseLink(word); ok && (len(found) == 0 || f.fault != nil || f.grid != found[len(found)-1].grid) {
			found = append(found, f) // once, though markup often gives a link twice
		}
		next := min(end+1, len(line))
		kept.WriteString(line[end:next])
		line = line[next:]
	}
	return kept.String(), found
}

// parseLink takes the parameter that share links keep the puzzle in, or else
// the first part of the link that is a puzzle.
func parseLink(link string) (best finding, ok bool) {
	for part := range strings.FieldsFuncSeq(link, oneOf("?&#/;")) {
		name, value, named := strings.Cut(part, "=")
		if !named {
			name, value = "", part
		}
		if plain, err := url.QueryUnescape(value); err == nil {
			value = plain
		}
		if len(value) > grid.Cells { // the sentence goes on
			value = value[:grid.Cells] + strings.TrimRight(value[grid.Cells:], ".!:")
		}
		if name = strings.ToLower(name); (name == "s" || name == "bd") && len(value) > 30 {
			if f := parseAttribute(value); f.fault == nil {
				return f, true
			} else if !ok {
				best, ok = f, true
			}
		} else if len(value) > 60 && resemblesPuzzle(value) {
			if f := parseWord(value); !ok || f.isPuzzle() && !best.isPuzzle() {
				best, ok = f, true
			}
		}
	}
	return best, ok
}
