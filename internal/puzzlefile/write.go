package puzzlefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// FPuzzles returns a puzzle as the JSON of f-puzzles. The solution may be nil.
func FPuzzles(p puzzle.Puzzle, solution *puzzle.Grid, title string) []byte {
	return form.WriteFPuzzles(p, nil, solution, title)
}

// heldInMemory is how much of a numbered file waits in memory for its count.
const heldInMemory = 4 << 20

// A Writer writes puzzles in the format [Line], [Grid], [Numbered] or [Links].
type Writer struct {
	out    io.Writer
	format Format
	count  int
	text   []byte // what has yet to be written
	// A numbered file starts with its count, so a long one waits here.
	overflow *os.File
	discard  func()
	// Beside a 9x9 line, a small puzzle needs its .Shape, so the first ones wait as
	// long as a reader would wait.
	small                []puzzle.Puzzle
	hasClassic, hasSmall bool
}

// ParseOutputFormat is [ParseFormat] for the formats that a Writer takes.
func ParseOutputFormat(name string) (Format, error) {
	if strings.EqualFold(name, "link") {
		return Links, nil
	}
	format, err := ParseFormat(name)
	if err != nil || format != Line && format != Grid && format != Numbered {
		return Line, fmt.Errorf("unknown output format %q: use line, grid or numbered, or link", name)
	}
	return format, nil
}

// NewWriter returns a writer to out. The caller must call Close.
func NewWriter(out io.Writer, format Format) *Writer {
	return &Writer{out: out, format: format, discard: func() {}}
}

// AddClassic is the fast path of Add.
func (w *Writer) AddClassic(grids []grid.Grid) {
	for i := range grids {
		if w.format == Line && w.hasClassic {
			w.text = append(gridtext.Append(w.text, &grids[i]), '\n')
		} else {
			_ = w.Add(puzzle.Of(grids[i]), nil) // Every format takes a classic puzzle.
		}
	}
}

// Add takes a puzzle, and its marks if they are to be kept. Its error says that the
// format cannot hold them, and spoils nothing.
func (w *Writer) Add(p puzzle.Puzzle, marks *Marks) error {
	switch {
	case w.format == Links:
		w.text = append(append(w.text, form.Link(form.WriteFPuzzles(p, marks, nil, ""))...), '\n')
	case w.format == Line:
		w.addLine(p, marks)
	case !p.Rules.IsPlain(), w.format == Numbered && !p.IsClassic():
		return fmt.Errorf("the format %v cannot hold a puzzle of the kind %v: use --to line or --to link", w.format, p.Kind())
	case w.format == Numbered && marks != nil:
		return errors.New("its pencil marks are its clues, and the format numbered cannot hold them")
	default:
		w.addRows(p, marks)
	}
	w.count++
	return nil
}

func (w *Writer) addLine(p puzzle.Puzzle, marks *Marks) {
	isSmall := p.Rules.IsPlain() && p.Rules.Side() < 9 && marks == nil
	w.hasClassic = w.hasClassic || p.IsClassic()
	if len(w.small) > 0 && (w.hasClassic || marks != nil || len(w.small) == mostHeld) {
		w.hasClassic = w.hasClassic || len(w.small) < mostHeld
		w.releaseSmall()
	}
	switch {
	case marks == nil && !w.hasClassic && !w.hasSmall && (isSmall || len(w.small) > 0):
		w.small = append(w.small, p)
		return
	case marks != nil && p.IsClassic():
		for c := range grid.Cells {
			for d := range puzzle.Digit(9) {
				slot := byte('.')
				if p.Givens[c] == d+1 || marks.Candidates[c].Has(d+1) {
					slot = puzzle.Symbol(d + 1)
				}
				w.text = append(w.text, slot)
			}
		}
	case marks != nil:
		w.text = append(w.text, p.Notation(&marks.Candidates)...)
	case isSmall && w.hasClassic:
		w.text = append(w.text, p.Notation(nil)...)
	default:
		w.text = append(w.text, p.String()...)
	}
	w.text = append(w.text, '\n')
}

func (w *Writer) releaseSmall() {
	waiting := w.small
	w.small, w.hasSmall = nil, true
	for _, p := range waiting {
		w.addLine(p, nil)
	}
}

// addRows writes a bare grid. With marks, its digits are in brackets.
func (w *Writer) addRows(p puzzle.Puzzle, marks *Marks) {
	cells := p.Rules.Format(&p.Givens)
	if w.format == Numbered {
		w.text = append(strconv.AppendInt(w.text, int64(w.count), 10), '\n')
		cells = strings.ReplaceAll(cells, ".", "0")
	} else if w.count > 0 {
		w.text = append(w.text, '\n')
	}
	side := p.Rules.Side()
	for c := range len(cells) {
		group := cells[c : c+1]
		if marks != nil && p.Givens[c] != 0 {
			group = "[" + group + "]"
		} else if marks != nil {
			group = ""
			for d := range marks.Candidates[c].All() {
				group += string(puzzle.Symbol(d))
			}
		}
		switch {
		case c%side == side-1:
			group += "\n"
		case marks != nil:
			group = fmt.Sprintf("%-*s ", side, group)
		}
		w.text = append(w.text, group...)
	}
}

// Flush writes what has been added, except that a numbered file waits for Finish.
func (w *Writer) Flush() error {
	to := w.out
	if w.format == Numbered {
		if len(w.text) < heldInMemory {
			return nil
		}
		if w.overflow == nil {
			file, discard, err := newScratchFile()
			if err != nil {
				return err
			}
			w.overflow, w.discard = file, discard
		}
		to = w.overflow
	}
	_, err := to.Write(w.text)
	w.text = w.text[:0]
	return err
}

// Finish writes what has been waiting for the last puzzle.
func (w *Writer) Finish() error {
	w.releaseSmall()
	if w.format != Numbered || w.count == 0 {
		return w.Flush()
	}
	parts := []io.Reader{strings.NewReader(strconv.Itoa(w.count) + "\n")}
	if w.overflow != nil {
		parts = append(parts, io.NewSectionReader(w.overflow, 0, 1<<62))
	}
	_, err := io.Copy(w.out, io.MultiReader(append(parts, bytes.NewReader(w.text))...))
	return err
}

// Close removes the writer's temporary file, if it has one.
func (w *Writer) Close() { w.discard() }
