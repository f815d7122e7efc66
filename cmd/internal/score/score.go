// Package score is the work of "sudoku score": it marks answers to puzzles, and
// prints the counts by band.
package score

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// DefaultColumn holds the answers, unless another is named.
const DefaultColumn = "answer"

// Options say what to mark and how to print.
type Options struct {
	// Column holds the answers. If it is empty that is [DefaultColumn], so long as
	// no other could be meant.
	Column string
	// Each prints a record for each answer, in place of the counts.
	Each    bool
	Format  records.Format
	Workers int // 0 is one for each core
}

// A tally counts the marks of some answers. Cells are those that the puzzles
// leave empty, so that copying the clues earns nothing.
type tally struct {
	puzzles, solved, cells, cellsRight, noGrid int
}

func (t tally) plus(other tally) tally {
	t.puzzles += other.puzzles
	t.solved += other.solved
	t.cells += other.cells
	t.cellsRight += other.cellsRight
	t.noGrid += other.noGrid
	return t
}

type job struct {
	puzzlefile.Record
	band  rating.Band
	marks tally
	grid  string // that the answer gives
	fault error  // of the row
	// likely and possible are other columns that may hold the answers.
	likely, possible string
}

// Run marks the answers of the input. A puzzle that does not have exactly one
// solution is a fault of the input, and is not counted.
func Run(ctx context.Context, in *puzzlefile.Input, stdout io.Writer, options Options) error {
	in.Answers, in.Variants = cmp.Or(options.Column, DefaultColumn), true
	s := scores{Options: options, in: in, stdout: stdout, byBand: map[rating.Band]tally{}}
	s.each = records.NewEncoder(options.Format,
		"puzzle", "line", "band", "solved", "cells", "cells_right", "no_grid", "grid")
	s.each.Header()
	err := ordered.Pool[job]{
		Workers: options.Workers,
		Produce: func(ctx context.Context, submit func(*job) error) error {
			return in.Records(ctx, func(r *puzzlefile.Record) error {
				if r.Fault == nil {
					return submit(&job{Record: *r})
				}
				return nil
			})
		},
		NewWorker: func() func(context.Context, *job) error {
			var m marker
			return func(ctx context.Context, j *job) error {
				if options.Column == "" {
					j.likely, j.possible = rivals(j.Columns[1:], j.Puzzle)
				}
				j.fault = m.mark(ctx, j)
				return ctx.Err()
			}
		},
		Consume: s.add,
	}.Run(ctx)
	if err != nil || s.total.puzzles == 0 {
		return err
	}
	if s.mayBeKey() {
		return s.doubt
	}
	if s.total.noGrid == s.total.puzzles {
		fmt.Fprintf(in.Stderr, "no answer holds a grid: if they are not under %q, name their column with --answer\n",
			in.Answers)
	}
	if options.Each {
		return nil
	}
	return s.write(stdout, options.Format)
}

type scores struct {
	Options
	in     *puzzlefile.Input
	stdout io.Writer
	each   *records.Encoder
	byBand map[rating.Band]tally
	total  tally
	// doubt names the first column that possibly holds the answers.
	doubt error
}

// mayBeKey reports whether every answer is right, as those of a key are, beside such a column.
func (s *scores) mayBeKey() bool { return s.doubt != nil && s.total.solved == s.total.puzzles }

func askForColumn(j *job, rival string) error {
	return fmt.Errorf("%v: the answers may be under %q or %.60q: name their column with --answer",
		j.Place, DefaultColumn, rival)
}

func (s *scores) add(j *job) error {
	if j.likely != "" {
		return askForColumn(j, j.likely)
	}
	if j.possible != "" && s.doubt == nil {
		s.doubt = askForColumn(j, j.possible)
	}
	if j.fault != nil {
		s.in.Report(j.Place, j.fault)
		return nil //nolint:nilerr // A bad row does not end the run.
	}
	s.byBand[j.band], s.total = s.byBand[j.band].plus(j.marks), s.total.plus(j.marks)
	if !s.Each {
		return nil
	}
	s.each.Puzzle(&j.Puzzle).Int(j.Line).String(j.band.String()).Bool(j.marks.solved > 0)
	s.each.Int(j.marks.cells).Int(j.marks.cellsRight).Bool(j.marks.noGrid > 0).String(j.grid).End()
	if s.mayBeKey() {
		return nil
	}
	return s.each.Flush(s.stdout)
}

// A marker has one worker's scratch space.
type marker struct {
	rater rating.Rater
	paths paths.Solver
}

func (m *marker) mark(ctx context.Context, j *job) error {
	p, text := j.Puzzle, j.Columns[0].Value
	solution, err := solver.UniquePuzzle(ctx, p)
	if err == nil {
		err = checkNotFloat(text, p)
	}
	if err == nil {
		j.band, err = m.band(ctx, p, &solution)
	}
	if err != nil {
		return err
	}
	j.marks = tally{puzzles: 1, cells: len(p.Rules.Cells()) - p.Clues(), noGrid: 1}
	answer, found := findGrid(text, p)
	if found {
		j.marks.noGrid, j.grid = 0, p.Rules.Format(&answer)
	}
	if answer == solution {
		j.marks.solved = 1
	}
	for _, c := range p.Rules.Cells() {
		if p.Givens[c] == 0 && answer[c] == solution[c] {
			j.marks.cellsRight++
		}
	}
	return nil
}

func (m *marker) band(ctx context.Context, p puzzle.Puzzle, solution *puzzle.Grid) (rating.Band, error) {
	if !p.IsClassic() {
		tags, err := m.paths.Tags(ctx, p, solution)
		return tags.Band(), err
	}
	// Whatever is above the last band but one is extreme, however far above.
	_, ceiling := rating.Expert.Range()
	r, err := m.rater.Rate(ctx, *p.Givens.Classic(), rating.Options{Solution: *solution.Classic(), Ceiling: ceiling})
	return r.Band(), err
}

// write prints text as a table with its header, since it is for a person.
func (s *scores) write(stdout io.Writer, format records.Format) error {
	if format == records.Text {
		table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
		return cmp.Or(s.write(table, records.TSV), table.Flush())
	}
	out := records.NewEncoder(format,
		strings.Fields("band puzzles solved cells cells_right no_grid solved_rate cell_rate")...)
	out.Header()
	add := func(name string, t tally) {
		out.String(name).Int(t.puzzles).Int(t.solved).Int(t.cells).Int(t.cellsRight).Int(t.noGrid)
		out.Number(ratio(t.solved, t.puzzles)).Number(ratio(t.cellsRight, t.cells)).End()
	}
	for _, band := range rating.Bands() {
		add(band.String(), s.byBand[band])
	}
	add("total", s.total)
	return out.Flush(stdout)
}

// ratio is 0 where there is nothing to count.
func ratio(part, whole int) string {
	return strconv.FormatFloat(float64(part)/float64(max(whole, 1)), 'f', 4, 64)
}
