// Package score is the work of "sudoku score": it marks answers to puzzles, and
// prints the counts by band.
package score

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// Options say what to mark and how to print.
type Options struct {
	Column  string // of the answers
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
	puzzlefile.Answer
	band  rating.Band
	marks tally
	fault error // of the puzzle
}

// Run marks the answers of the input. A puzzle that does not have exactly one
// solution is a fault of the input, and is not counted.
func Run(ctx context.Context, in *puzzlefile.Input, stdout io.Writer, options Options) error {
	byBand := map[rating.Band]tally{}
	var total tally
	err := ordered.Pool[job]{
		Workers: options.Workers,
		Produce: func(ctx context.Context, submit func(*job) error) error {
			return in.Answers(ctx, options.Column, func(a puzzlefile.Answer) error { return submit(&job{Answer: a}) })
		},
		NewWorker: func() func(context.Context, *job) error {
			rater := rating.New()
			return func(ctx context.Context, j *job) error {
				j.fault = j.mark(ctx, rater)
				return ctx.Err()
			}
		},
		Consume: func(j *job) error {
			if j.fault != nil {
				in.Report(j.Place, j.fault)
			} else {
				byBand[j.band] = byBand[j.band].plus(j.marks)
				total = total.plus(j.marks)
			}
			return nil
		},
	}.Run(ctx)
	if err != nil || total.puzzles == 0 {
		return err
	}
	if total.noGrid == total.puzzles {
		fmt.Fprintf(in.Stderr, "no answer holds a grid: if they are not under %q, name their column with --answer\n",
			options.Column)
	}
	return write(stdout, options.Format, byBand, total)
}

func (j *job) mark(ctx context.Context, rater *rating.Rater) error {
	solution, err := solver.Unique(j.Puzzle)
	if err != nil {
		return err
	}
	// Whatever is above the last band but one is extreme, however far above.
	_, ceiling := rating.Expert.Range()
	r, err := rater.Rate(ctx, j.Puzzle, rating.Options{Solution: solution, Ceiling: ceiling})
	if err != nil {
		return err
	}
	j.band = r.Band()
	j.marks = tally{puzzles: 1, cells: grid.Cells - j.Puzzle.Clues()}
	answer, found := findGrid(j.Text, &j.Puzzle)
	if !found {
		j.marks.noGrid = 1
	}
	if answer == solution {
		j.marks.solved = 1
	}
	for c, digit := range answer {
		if j.Puzzle[c] == 0 && digit == solution[c] {
			j.marks.cellsRight++
		}
	}
	return nil
}

var columns = []string{"band", "puzzles", "solved", "cells", "cells_right", "no_grid", "solved_rate", "cell_rate"}

// write prints text as a table with its header, since it is for a person.
func write(stdout io.Writer, format records.Format, byBand map[rating.Band]tally, total tally) error {
	if format == records.Text {
		var tabbed strings.Builder
		if err := write(&tabbed, records.TSV, byBand, total); err != nil {
			return err
		}
		table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
		if _, err := io.WriteString(table, tabbed.String()); err != nil {
			return err
		}
		return table.Flush()
	}
	out := records.NewEncoder(format, columns...)
	out.Header()
	add := func(name string, t tally) {
		out.String(name).Int(t.puzzles).Int(t.solved).Int(t.cells).Int(t.cellsRight).Int(t.noGrid)
		out.Number(ratio(t.solved, t.puzzles)).Number(ratio(t.cellsRight, t.cells)).End()
	}
	for _, band := range rating.Bands() {
		add(band.String(), byBand[band])
	}
	add("total", total)
	return out.Flush(stdout)
}

// ratio is 0 where there is nothing to count.
func ratio(part, whole int) string {
	return strconv.FormatFloat(float64(part)/float64(max(whole, 1)), 'f', 4, 64)
}
