package puzzlefile

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/puzzle"
)

// A list is what the puzzles so far say of the next line.
type list struct {
	lastLine int // of the last one-line puzzle
	// letters are the last lines of letters alone, which may be the rows of a map.
	letters []string
	// index is the number before 81 separate cells on the last line that had one.
	index int
	// explained is the puzzle that the text is about, as in that of "sudoku explain".
	explained puzzle.Puzzle
}

// readPuzzles reports whether a line holds whole puzzles, sound or damaged.
func (t *textReader) readPuzzles(l *line) bool {
	found := form.Find(l.text, t.Format == Line)
	switch {
	case found == nil, found[0].Short && len(l.word) == 16 && t.isRowOf16(l):
		return false
	case !found[0].IsOpen() && isSolution(l.word, &t.explained),
		found[0].Fault != nil && !strings.Contains(l.word, " ") && isSolution(l.word, &t.previous):
		return true // A jigsaw's may have a size that no plain puzzle has.
	case found[0].Fault != nil:
		t.dropIndex(l, &found[0])
	}
	if !t.started {
		t.startCountedList()
		t.openedWithProse = t.openedWithProse || startsWithWords(l.word)
	}
	t.continueList()
	t.inList, t.explained.Rules = !strings.Contains(l.text, "?") || !strings.Contains(l.text, "="), nil
	if first := &found[0]; first.Fault == nil {
		if strings.HasPrefix(l.text, "Puzzle ") {
			t.explained, t.openedWithProse, first.Short = first.Puzzle, true, false
		}
		if first.Puzzle.Rules.IsPlain() && len(l.word) > len(first.Puzzle.Rules.Cells()) {
			note := strings.ReplaceAll(l.word[max(0, strings.IndexByte(l.word, '{')):], `""`, `"`)
			first.AddRules(t.appendRules(nil, &value{role: aboutRole, text: note}))
		}
	}
	for _, f := range found {
		t.add(&Record{Place: Place{Line: l.number}, Finding: f, cells: l.word})
	}
	t.lastLine = l.number
	return true
}

// isSolution reports whether a line ends in the solution of a puzzle, if there is one.
func isSolution(line string, p *puzzle.Puzzle) bool {
	if p.Rules == nil {
		return false
	}
	full, err := p.Rules.ParseGrid(line[strings.LastIndexByte(line, ' ')+1:])
	return err == nil && p.SolvedBy(&full)
}

// isRowOf16 reports whether a line that could be a 4x4 puzzle stands among rows that
// can only be of a 16x16 one.
func (t *textReader) isRowOf16(l *line) bool {
	ahead, wider := t.after(l), 0
	for _, next := range bytes.Fields(ahead[:min(len(ahead), 6*len("0123456789ABCDEF\n"))]) {
		if word := string(next); len(word) == 16 && !form.Word(word).Short && !form.IsRegions(word) {
			wider++
		}
	}
	_, width := t.queue.Pending()
	return width == 16 || !t.inList && wider > 2
}

// dropIndex reads a line with a number before 81 separate cells, if the line before
// or the line after counts on from it. Otherwise it has a cell too many.
func (t *textReader) dropIndex(l *line, f *form.Finding) {
	end := strings.IndexAny(l.text, " ,;\t")
	index, err := strconv.Atoi(l.text[:max(end, 0)])
	if err != nil {
		return
	}
	if index == t.index+1 || bytes.HasPrefix(t.after(l), []byte(strconv.Itoa(index+1)+l.text[end:end+1])) {
		if found := form.Find(l.text[end+1:], true); len(found) == 1 && found[0].Fault == nil {
			*f, t.index = found[0], index
		}
	}
}

// readRegions reports whether a line is a map of regions for the puzzle before, or ends
// one that has a row of letters on each line.
func (t *textReader) readRegions(l *line) bool {
	row := ""
	if l.word != "" && unicode.IsLetter(rune(l.word[0])) && len(l.word) <= 4*puzzle.MaxSide && t.explained.Rules == nil {
		row = form.Fold(l.word)
	}
	if len(t.letters) > 0 && (len(t.letters[0]) != len(row) || len(t.letters) >= len(row)) {
		t.letters = t.letters[:0]
	}
	t.letters = append(t.letters, row)
	cells := l.word
	if len(t.letters) == len(row) {
		cells = strings.Join(t.letters, "")
	}
	if !form.IsRegions(cells) {
		return false
	}
	t.queue.Settle()
	return t.addRegions(cells)
}

// addRegions reports whether some cells are the map of regions for the last puzzle.
func (t *textReader) addRegions(cells string) bool {
	last := len(t.held) - 1
	if last < 0 || len(cells) != len(t.held[last].cells) || !form.IsRegions(cells) {
		return false
	}
	record := &t.held[last]
	record.Finding, record.cells = form.Jigsaw(record.cells, cells), ""
	t.previous = record.Puzzle
	return true
}
