package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/solver"
)

// Solutions are written out when this much is waiting, or has waited this long.
const (
	flushSize = 64 << 10
	flushTime = 50 * time.Millisecond
)

// All prints a record for each solution of each puzzle, up to the limit, as they
// are found. It reports a puzzle that has none as a fault of files.
func All(ctx context.Context, files *puzzlefile.Input, stdout io.Writer, options Options) error {
	engine, err := solver.New(options.Engine)
	if err != nil {
		return err
	}
	l := lister{
		engine: engine, limit: options.Limit, files: files, stdout: stdout,
		out: records.NewEncoder(options.Format, "puzzle", "number", "solution"),
	}
	l.out.Header()
	files.KeepMarks, files.Variants = true, true
	err = files.Batches(ctx, batchSize, func(b *puzzlefile.Batch) error {
		for i := range b.Len() {
			if err := l.list(ctx, b, i); err != nil {
				return err
			}
		}
		return l.flush()
	})
	return cmp.Or(err, l.flush())
}

type lister struct {
	engine  *solver.Solver
	limit   int
	files   *puzzlefile.Input
	stdout  io.Writer
	out     *records.Encoder
	flushed time.Time
}

func (l *lister) flush() error {
	l.flushed = time.Now()
	return l.out.Flush(l.stdout)
}

// list prints the solutions of the batch's puzzle i.
func (l *lister) list(ctx context.Context, b *puzzlefile.Batch, i int) error {
	count, p := 0, b.Puzzle(i)
	text := p.String()
	for solution, err := range l.engine.PuzzleSolutions(ctx, p, b.Marks(i).Of(p)) {
		if errors.Is(err, solver.ErrBudget) {
			l.files.Report(b.Place(i), err)
			return nil
		}
		if err != nil {
			return err
		}
		if count == l.limit {
			err := l.flush()
			l.files.Note(b.Place(i), fmt.Sprintf("the list stopped at the limit of %d: there are more solutions", count))
			return err
		}
		count++
		if p.IsClassic() {
			l.out.Grid(p.Givens.Classic()).Int(count).Grid(solution.Classic()).End()
		} else {
			l.out.String(text).Int(count).String(p.Rules.Format(&solution)).End()
		}
		if l.out.Len() >= flushSize || time.Since(l.flushed) >= flushTime {
			if err := l.flush(); err != nil {
				return err
			}
		}
	}
	if count > 0 {
		return nil
	}
	err := l.flush()
	l.files.Report(b.Place(i), cmp.Or(causeOfNone(b, i), new(solver.Outcome).Err(p)))
	return err
}
