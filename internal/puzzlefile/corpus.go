package puzzlefile

import (
	"context"
	"errors"
	"iter"
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
)

// Readers read the formats that take a database library, Parquet and SQLite.
type Readers map[Format]TableReader

// A TableReader reads the table in the file at path. It calls choose once, with
// the names of the columns. Then it yields the text of the chosen columns for
// each row, in the chosen order, in a slice that it may reuse. An error comes
// last.
type TableReader func(ctx context.Context, path string, choose Chooser) iter.Seq2[[]string, error]

// A Chooser returns the indexes of the columns that it wants.
type Chooser = func(names []string) ([]int, error)

// A rowSource is a [TableReader] that has its file.
type rowSource func(Chooser) iter.Seq2[[]string, error]

// readTable hands the rows of a Parquet or SQLite file to use. Its fault calls
// the file by its name, and not by that of a temporary copy.
func (c *content) readTable(ctx context.Context, readers Readers, name string, use func(rowSource) error) *Fault {
	read := readers[c.format]
	if read == nil {
		return notation.Faultf(notation.Unreadable, "a %v file cannot be read here", c.format)
	}
	err := use(func(choose Chooser) iter.Seq2[[]string, error] { return read(ctx, c.path, choose) })
	if err == nil {
		return nil
	}
	message := strings.TrimPrefix(err.Error(), c.path+": ")
	return unreadable(errors.New(strings.ReplaceAll(message, c.path, name)))
}

// readRows reads the columns that hold the puzzle, and the others if they are kept.
func (s *Scanner) readRows(rows rowSource) error {
	var chosen layout
	choose := func(names []string) ([]int, error) {
		whole := newLayout(names)
		if !whole.hasPuzzle() {
			return nil, noColumn("puzzle", names)
		}
		var indexes []int
		var kept []string
		for i, name := range names {
			if whole.mayHoldPuzzle(i) || s.options.KeepColumns {
				indexes, kept = append(indexes, i), append(kept, name)
			}
		}
		chosen = newLayout(kept)
		return indexes, nil
	}
	for fields, err := range rows(choose) {
		if err != nil || s.stopped {
			return err
		}
		column, f, ok := chosen.puzzleIn(fields)
		if !ok {
			column = chosen.puzzles[0]
			f = guess.ParseField(fields[column])
		}
		f.Line, f.StandsAlone = s.out.Puzzles()+1, true
		if s.options.KeepColumns {
			f.Columns = chosen.otherColumns(fields, column)
		}
		s.out.Add(&f)
	}
	return nil
}
