package puzzlefile

import (
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Batch is a run of puzzles from one file: classic ones in Grids, or else, with
// [Input.Variants], others in Variants.
type Batch struct {
	File     string
	Grids    []grid.Grid
	Variants []puzzle.Puzzle
	Lines    []int // the line of each puzzle
	// extras is nil for plain puzzles, and ends at the last one that has any.
	extras []extra
}

// An extra is what came with a puzzle.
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

// Place returns the place of the batch's puzzle i.
func (b *Batch) Place(i int) Place { return Place{File: b.File, Line: b.Lines[i]} }

// Marks returns the pencil marks of the batch's puzzle i, or nil.
func (b *Batch) Marks(i int) *Marks { return b.extra(i).marks }

// Columns returns the rest of the row that the batch's puzzle i stood in, or nil.
func (b *Batch) Columns(i int) []Column { return b.extra(i).columns }

func (b *Batch) extra(i int) extra {
	if i >= len(b.extras) {
		return extra{}
	}
	return b.extras[i]
}

// IsPlain reports whether the batch holds nothing but classic grids.
func (b *Batch) IsPlain() bool { return len(b.extras) == 0 && b.Variants == nil }

// Take returns the batch's puzzles for the caller to keep.
func (b *Batch) Take() Batch {
	taken := *b
	b.Grids, b.Lines = nil, nil
	return taken
}

// Cut takes the first n puzzles, or all if there are fewer, off a batch that was taken.
func (b *Batch) Cut(n int) Batch {
	return Batch{
		File: b.File, Grids: cut(&b.Grids, n), Variants: cut(&b.Variants, n),
		Lines: cut(&b.Lines, n), extras: cut(&b.extras, n),
	}
}

func cut[T any](items *[]T, n int) (first []T) {
	n = min(n, len(*items))
	first, *items = (*items)[:n:n], (*items)[n:]
	return first
}

// reset leaves the batch empty, with room for size grids.
func (b *Batch) reset(size int) {
	if cap(b.Grids) < size || cap(b.Lines) < size {
		b.Grids, b.Lines = make([]grid.Grid, size), make([]int, size)
	}
	b.Grids, b.Variants, b.Lines, b.extras = b.Grids[:0], nil, b.Lines[:0], nil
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
	b.File, b.Lines = record.File, append(b.Lines, record.Line)
}
