package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// Imported counts what became of an import's puzzles.
type Imported struct {
	Added   int
	Inexact int // of those added: the budget ran out
	Known   int // the corpus had an equivalent
	Refused int // faults in the input, each reported
}

// An arrival is some proper puzzles from one source.
type arrival struct {
	source  string
	puzzles []schema.Puzzle
	known   int // taken out of puzzles unrated
}

type importer struct {
	Options
	files  *puzzlefile.Input
	source string
	meter  *progress.Meter
	corpus *corpus // nil until there is a puzzle to store

	// These belong to the pool's consumer.
	run     store.Run // its ID is 0 between runs
	pending []schema.Puzzle
	result  Imported
}

// Import checks, rates and stores the puzzles of files, in their order. Each
// file is a run whose source is the file's name, unless source names them all.
// The counts hold even with an error.
func Import(ctx context.Context, files *puzzlefile.Input, source string, o Options) (Imported, error) {
	if slices.ContainsFunc(files.Files, func(name string) bool { return store.SameFile(name, o.Corpus) }) {
		return Imported{}, fmt.Errorf("%s: a corpus cannot be imported into itself", o.Corpus)
	}
	m := &importer{Options: o, files: files, source: source, meter: progress.Start(o.Log, countPuzzles(ctx, files), "puzzles")}
	defer m.meter.Stop()
	files.Stderr = m.meter

	err := ordered.Pool[arrival]{Workers: o.Workers, Produce: m.read, NewWorker: m.newRater, Consume: m.collect, Tick: m.flush}.Run(ctx)
	outcome := store.Done
	if err != nil {
		if outcome = store.Failed; ctx.Err() != nil {
			outcome = store.Interrupted
		}
	}
	if m.corpus != nil {
		err = cmp.Or(err, errors.Join(m.endRun(outcome), m.corpus.close()))
	}
	m.result.Refused = files.Faults()
	return m.result, err
}

// countPuzzles reads the files once in silence, which takes far less than
// rating them, to give the progress bar a total. It returns 0 for a stream.
func countPuzzles(ctx context.Context, files *puzzlefile.Input) (total int64) {
	for _, name := range files.Files {
		if info, err := os.Stat(name); name == "-" || err == nil && !info.Mode().IsRegular() {
			return 0
		}
	}
	if len(files.Files) > 0 {
		quiet := &puzzlefile.Input{Files: files.Files, Format: files.Format, Readers: files.Readers, Stderr: io.Discard}
		_ = quiet.Batches(ctx, 1024, func(b *puzzlefile.Batch) error { // The second reading meets any error again.
			total += int64(len(b.Grids))
			return nil
		})
	}
	return total
}

// read solves the puzzles as it reads them, so that all faults are reported in
// the order of the input, and submits the proper ones.
func (m *importer) read(ctx context.Context, submit func(*arrival) error) error {
	engine, err := solver.New(solver.Fastest)
	if err != nil {
		return err
	}
	results := make([]solver.Result, 512)
	return m.files.Batches(ctx, len(results), func(b *puzzlefile.Batch) (err error) {
		if err := engine.Solve(ctx, b.Grids, 2, results); err != nil {
			return err
		}
		var proper []schema.Puzzle
		for i, puzzle := range b.Grids {
			if fault := refusal(&puzzle, &results[i]); fault != nil {
				m.files.Report(b.Place(i), fault)
				m.meter.Add(1)
			} else {
				proper = append(proper, schema.Puzzle{Puzzle: puzzle, Solution: results[i].Solution})
			}
		}
		if len(proper) > 0 && m.corpus == nil {
			if m.corpus, err = open(ctx, m.Corpus); err != nil {
				return err
			}
		}
		for puzzles := range slices.Chunk(proper, batchSize) {
			if err := submit(&arrival{source: strings.ToValidUTF8(cmp.Or(m.source, b.File), "\uFFFD"), puzzles: puzzles}); err != nil {
				return err
			}
		}
		return nil
	})
}

func refusal(puzzle *grid.Grid, solved *solver.Result) error {
	if *puzzle == solved.Solution && solved.Count == 1 {
		return errors.New("the grid is already full, so it is no puzzle")
	}
	return solved.Err(*puzzle)
}

// newRater returns a worker, which rates the puzzles that the corpus lacks.
func (m *importer) newRater() func(context.Context, *arrival) error {
	rater := rating.New()
	return func(ctx context.Context, a *arrival) error {
		fresh := a.puzzles[:0]
		for _, p := range a.puzzles {
			p.ID, p.Symmetry = p.Puzzle.ID(), p.Puzzle.Symmetry()
			known, err := m.corpus.reader.Has(context.WithoutCancel(ctx), p.ID)
			if err == nil && !known {
				p.Rating, err = rater.Rate(ctx, p.Puzzle, rating.Options{Solution: p.Solution, Budget: m.Budget})
				fresh = append(fresh, p)
			}
			if err != nil {
				return err
			}
			m.meter.Add(1)
		}
		a.puzzles, a.known = fresh, len(a.puzzles)-len(fresh)
		return nil
	}
}

func (m *importer) collect(a *arrival) (err error) {
	if m.run.ID == 0 || m.run.Source != a.source {
		if err := m.endRun(store.Done); err != nil {
			return err
		}
		run := store.Run{Kind: store.Imported, Source: a.source, RaterVersion: rating.Version, Started: time.Now()}
		if m.run, err = m.corpus.writer.StartRun(context.Background(), run); err != nil {
			return err
		}
	}
	m.result.Known += a.known
	if m.pending = append(m.pending, a.puzzles...); len(m.pending) >= maxPending {
		return m.flush()
	}
	return nil
}

// flush commits the pending puzzles. Some may repeat each other.
func (m *importer) flush() error {
	if len(m.pending) == 0 {
		return nil
	}
	result := m.result
	err := m.corpus.commit(m.run, func(b *store.Batch) error {
		for i := range m.pending {
			switch added, err := b.Add(&m.pending[i]); {
			case err != nil:
				return err
			case !added:
				result.Known++
			case !m.pending[i].Rating.Exact:
				result.Inexact++
				fallthrough
			default:
				result.Added++
			}
		}
		return nil
	})
	if m.pending = m.pending[:0]; err == nil {
		m.result = result
	}
	return err
}

func (m *importer) endRun(outcome store.Outcome) error {
	if m.run.ID == 0 {
		return nil
	}
	err := m.flush()
	if err != nil {
		outcome = store.Failed
	}
	err = cmp.Or(err, m.corpus.writer.EndRun(m.run, outcome, time.Now()))
	m.run = store.Run{}
	return err
}
