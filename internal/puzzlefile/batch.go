package puzzlefile

import (
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Batch is a run of puzzles from one file: classic ones in Grids, or else,
// with [Input.Variants], others in Variants.
type Batch struct {
	File     string
	Grids    []grid.Grid
	Variants []puzzle.Puzzle
	Lines    []int // the line of each puzzle
	// extras is nil for plain puzzles, and ends at the last grid that has any.
	extras []extra
}

// An extra is what came with a grid.
type extra struct {
	marks   *Marks
	columns []Column
}

// Len returns the number of puzzles.
func (b *Batch) Len() int { return len(b.Lines) }

// Puzzle returns the batch's puzzle i, of whatever kind.
func (b *Batch) Puzzle(i int) puzzle.Puzzle {
	if b.Variants != nil {
		return b.Variants[i]
	}
	return puzzle.Of(b.Grids[i])
}

// Marks returns the pencil marks of the batch's grid i, or nil.
func (b *Batch) Marks(i int) *Marks {
	if i >= len(b.extras) {
		return nil
	}
	return b.extras[i].marks
}

// IsPlain reports whether the batch holds nothing but grids.
func (b *Batch) IsPlain() bool { return len(b.extras) == 0 }

// Columns returns the rest of the row that the batch's grid i stood in, or nil.
func (b *Batch) Columns(i int) []Column {
	if i >= len(b.extras) {
		return nil
	}
	return b.extras[i].columns
}

// Slice returns the grids from low up to high, in the same memory.
func (b *Batch) Slice(low, high int) Batch {
	held := len(b.extras)
	return Batch{
		File:   b.File,
		Grids:  b.Grids[low:high],
		Lines:  b.Lines[low:high],
		extras: b.extras[min(low, held):min(high, held)],
	}
}

// Place returns the place of the batch's grid i.
func (b *Batch) Place(i int) Place { return Place{File: b.File, Line: b.Lines[i]} }

// extend takes in n grids that were written past the end, from consecutive lines.
func (b *Batch) extend(n, firstLine int) {
	held := len(b.Grids)
	b.Grids, b.Lines = b.Grids[:held+n], b.Lines[:held+n]
	lines := b.Lines[held:]
	for i := range lines {
		lines[i] = firstLine + i
	}
}

func (b *Batch) add(record *Record) {
	if record.Marks != nil || record.Columns != nil {
		b.extras = append(b.extras, make([]extra, b.Len()-len(b.extras))...)
		b.extras = append(b.extras, extra{marks: record.Marks, columns: record.Columns})
	}
	if record.Puzzle.IsClassic() {
		b.Grids = append(b.Grids, *record.Puzzle.Givens.Classic())
	} else {
		b.Variants = append(b.Variants, record.Puzzle)
	}
	b.Lines = append(b.Lines, record.Line)
}
