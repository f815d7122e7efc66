package puzzlefile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver/grid"
)

// heldInMemory is how much of a numbered file waits in memory for its count.
const heldInMemory = 4 << 20

// A Writer writes puzzles in the format [Line], [Grid] or [Numbered].
type Writer struct {
	out    io.Writer
	format Format
	count  int
	text   []byte // what has yet to be written
	// A numbered file starts with its count, so a long one waits here.
	overflow *scratchFile
}

// ParseOutputFormat is [ParseFormat] for the formats that a Writer takes.
func ParseOutputFormat(name string) (Format, error) {
	format, err := ParseFormat(name)
	if err != nil || format != Line && format != Grid && format != Numbered {
		return Line, fmt.Errorf("unknown output format %q: use line, grid or numbered", name)
	}
	return format, nil
}

// NewWriter returns a writer to out. The caller must call Close.
func NewWriter(out io.Writer, format Format) *Writer { return &Writer{out: out, format: format} }

// Write writes puzzles at once, except that a numbered file waits for Finish.
func (w *Writer) Write(puzzles []grid.Grid) (err error) {
	for i := range puzzles {
		w.add(&puzzles[i])
	}
	to := w.out
	if w.format == Numbered {
		if len(w.text) < heldInMemory {
			return nil
		}
		if w.overflow == nil {
			w.overflow, err = newScratchFile()
			if err != nil {
				return err
			}
		}
		to = w.overflow
	}
	_, err = to.Write(w.text)
	w.text = w.text[:0]
	return err
}

func (w *Writer) add(g *grid.Grid) {
	switch w.format {
	case Numbered:
		w.text = append(strconv.AppendInt(w.text, int64(w.count), 10), '\n')
		w.addRows(g, "0123456789")
	case Grid:
		if w.count > 0 {
			w.text = append(w.text, '\n')
		}
		w.addRows(g, ".123456789")
	default:
		w.text = append(gridtext.Append(w.text, g), '\n')
	}
	w.count++
}

func (w *Writer) addRows(g *grid.Grid, glyphs string) {
	for c, digit := range g {
		w.text = append(w.text, glyphs[digit])
		if c%9 == 8 {
			w.text = append(w.text, '\n')
		}
	}
}

// Finish writes what has been waiting for the last puzzle.
func (w *Writer) Finish() error {
	if w.format != Numbered || w.count == 0 {
		return nil
	}
	var body io.Reader = bytes.NewReader(w.text)
	if w.overflow != nil {
		if _, err := w.overflow.Seek(0, io.SeekStart); err != nil {
			return err
		}
		body = io.MultiReader(w.overflow, body)
	}
	out := bufio.NewWriter(w.out)
	fmt.Fprintln(out, w.count)
	if _, err := out.ReadFrom(body); err != nil {
		return err
	}
	return out.Flush()
}

// Close removes the writer's temporary file, if it has one.
func (w *Writer) Close() {
	if w.overflow != nil {
		w.overflow.discard()
	}
}
