package puzzlefile

import (
	"context"
	"io"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// An Answer is a row of a table of puzzles and of what was made of them.
type Answer struct {
	Place
	Puzzle grid.Grid
	// Text is the answer as it stands in the file, or "" if the row has none.
	Text string
}

// Answers calls use with each row of tables in CSV, TSV, JSON, JSON Lines or
// Parquet. The answers are in the named column. They may hold any text, grids
// too, so unlike other input a table is held to its grammar, and nothing is
// guessed from what a line looks like. A row without a sound puzzle is a fault.
func (in *Input) Answers(ctx context.Context, column string, use func(Answer) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	err := in.eachStream(ctx, func(r io.Reader, name string) {
		a := answerReader{Input: in, ctx: ctx, name: name, column: column}
		a.use = func(answer Answer) {
			if err := use(answer); err != nil {
				cancel(err)
			}
		}
		if fault := a.read(r); fault != nil && ctx.Err() == nil {
			in.Report(Place{File: name}, fault)
		}
	})
	if err != nil {
		return context.Cause(ctx)
	}
	return nil
}

// An answerReader reads one table of answers.
type answerReader struct {
	*Input
	ctx          context.Context
	name, column string
	use          func(Answer)

	in   *buffer
	rows int
	// noted is set once the file's marks have been said to be dropped.
	noted bool
	// unread are lines that a quote took in, which proved to open no field.
	unread []textLine
}

func (a *answerReader) read(r io.Reader) *Fault {
	inside := newContent(a.ctx, r, func(bool) {})
	defer inside.close()
	if fault := inside.unpack(a.options()); fault != nil {
		return fault
	}
	var fault *Fault
	if inside.path != "" {
		fault = inside.readTable(a.ctx, a.Readers, a.name, a.readRows)
	} else {
		a.in = inside.in
		err := a.readText()
		fault = inside.failure()
		if fault == nil && err != nil {
			fault = unreadable(err)
		}
	}
	if fault == nil && a.rows == 0 {
		return notation.Faultf(notation.NoPuzzles, "the table has no rows")
	}
	return fault
}

// choose returns the columns of the puzzle and of the answer.
func (a *answerReader) choose(names []string) ([]int, error) {
	answer := slices.IndexFunc(names, func(name string) bool { return foldName(name) == foldName(a.column) })
	puzzles := slices.DeleteFunc(newLayout(names).puzzles, func(i int) bool { return i == answer })
	switch {
	case len(puzzles) == 0:
		return nil, noColumn("puzzle", names)
	case answer < 0:
		return puzzles[:1], noColumn(a.column, names)
	}
	return []int{puzzles[0], answer}, nil
}

func (a *answerReader) add(line int, puzzle notation.Finding, answer string) {
	a.rows++
	place := Place{File: a.name, Line: line}
	if puzzle.Variant != nil {
		puzzle.Fault = notClassic(puzzle.Variant.Kind())
	}
	if puzzle.Fault != nil {
		a.Report(place, puzzle.Fault)
		return
	}
	if puzzle.Marks != nil && !a.noted {
		a.noted = true
		a.Note(place, droppedMarks)
	}
	a.use(Answer{Place: place, Puzzle: puzzle.Grid, Text: answer})
}

// parsePuzzle reads a field that holds a puzzle in any form, a grid of
// several lines too.
func (a *answerReader) parsePuzzle(field string) notation.Finding {
	f := guess.ParseField(notation.Normalize([]byte(field)))
	if f.Fault != nil {
		records, err := ReadText(a.ctx, strings.NewReader(field), 2)
		if err == nil && len(records) == 1 && records[0].HasGrid && records[0].Puzzle.IsClassic() {
			return notation.Finding{Grid: *records[0].Puzzle.Givens.Classic(), Marks: records[0].Marks}
		}
	}
	return f
}

func (a *answerReader) readRows(rows rowSource) error {
	for fields, err := range rows(a.choose) {
		if err != nil || a.ctx.Err() != nil {
			return err
		}
		a.add(a.rows+1, a.parsePuzzle(fields[0]), fields[1])
	}
	return nil
}

func (a *answerReader) readText() error {
	for {
		c, ok := a.in.peekByte()
		switch {
		case !ok:
			return nil
		case c == '[' || c == '{':
			return a.readJSON()
		case c != ' ' && c != '\r' && c != '\n':
			return a.readCSV()
		}
		a.in.takeByte()
	}
}

// maxAnswer is the most bytes in a row of answers. A model can be long-winded.
const maxAnswer = 16 << 20

var errLongRow = notation.Faultf(notation.Limit,
	"a row is too long: the limit is %d MiB; the rest of the file is not read", maxAnswer>>20)

// nextLine returns io.EOF at the end of the text.
func (a *answerReader) nextLine() (textLine, error) {
	if len(a.unread) > 0 {
		line := a.unread[0]
		a.unread = a.unread[1:]
		return line, nil
	}
	var text []byte
	for number := a.in.line; len(text) <= maxAnswer; {
		part, ok := a.in.peekLine()
		if !ok && text == nil || a.ctx.Err() != nil {
			return textLine{}, io.EOF
		}
		text = append(text, part...)
		if !ok || a.in.takeLine(part) {
			return textLine{number: number, text: notation.ToUTF8(text)}, nil
		}
	}
	return textLine{}, errLongRow
}
