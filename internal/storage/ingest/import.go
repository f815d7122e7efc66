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
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// Imported counts what became of an import's puzzles.
type Imported struct {
	Added   int
	Inexact int // of those added: the budget ran out
	Known   int // the corpus had an equivalent
	Refused int // faults in the input, each reported
	Trimmed int // of those added: some of the other columns passed a limit
}

// An arrival is some proper puzzles from one source.
type arrival struct {
	source  string
	puzzles []newcomer
	known   int // taken out of puzzles unrated
}

// A newcomer is a puzzle with the rest of its row.
type newcomer struct {
	schema.Row
	fields  []schema.Field
	trimmed bool
}

type importer struct {
	Options
	files  *puzzlefile.Input
	source string
	meter  *progress.Meter
	corpus *corpus // nil until there is a puzzle to store

	// These belong to the pool's consumer.
	run     store.Run // its ID is 0 between runs
	pending []newcomer
	result  Imported
}

// Import checks, rates and stores the puzzles of files, in their order. Each
// file is a run whose source is the file's name, unless source names them all.
// The counts hold even with an error.
func Import(ctx context.Context, files *puzzlefile.Input, source string, o Options) (Imported, error) {
	if slices.ContainsFunc(files.Files, func(name string) bool { return output.SameFile(name, o.Corpus) }) {
		return Imported{}, fmt.Errorf("%s: a corpus cannot be imported into itself", o.Corpus)
	}
	files.Variants, files.Kinds = true, puzzlefile.AnyKind
	meter := progress.Start(o.Log, countPuzzles(ctx, files), "puzzles")
	m := &importer{Options: o, files: files, source: source, meter: meter}
	defer m.meter.Stop()
	files.Stderr, files.KeepColumns = m.meter, true

	err := ordered.Pool[arrival]{
		Workers:   o.Workers,
		Produce:   m.read,
		NewWorker: m.newWorker,
		Consume:   m.collect,
		Tick:      m.flush,
	}.Run(ctx)
	outcome := store.Done
	if err != nil && ctx.Err() != nil {
		outcome = store.Interrupted
	} else if err != nil {
		outcome = store.Failed
	}
	if m.corpus != nil {
		err = cmp.Or(err, errors.Join(m.endRun(outcome), m.corpus.close()))
	}
	m.result.Refused = files.Faults()
	return m.result, err
}

// readSize is the number of puzzles that are solved together.
const readSize = 512

// countPuzzles reads the files once in silence, which takes far less than
// rating them, to give the progress bar a total. It returns 0 for a stream.
func countPuzzles(ctx context.Context, files *puzzlefile.Input) (total int64) {
	for _, name := range files.Files {
		if info, err := os.Stat(name); name == "-" || err == nil && !info.Mode().IsRegular() {
			return 0
		}
	}
	if len(files.Files) > 0 {
		quiet := &puzzlefile.Input{Files: files.Files, Format: files.Format, Readers: files.Readers}
		quiet.Stderr, quiet.Variants, quiet.Kinds = io.Discard, true, files.Kinds
		// The second reading meets any error again.
		_ = quiet.Batches(ctx, readSize, func(b *puzzlefile.Batch) error {
			total += int64(b.Len())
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
	puzzles, outcomes, names := []puzzle.Puzzle{}, make([]solver.Outcome, readSize), admitted{}
	return m.files.Batches(ctx, readSize, func(b *puzzlefile.Batch) (err error) {
		puzzles = puzzles[:0]
		for i := range b.Len() {
			puzzles = append(puzzles, b.Puzzle(i))
		}
		if err := engine.SolvePuzzles(ctx, puzzles, 2, outcomes); err != nil {
			return err
		}
		var proper []newcomer
		for i := range puzzles {
			if fault := cmp.Or(outcomes[i].Err(puzzles[i]), puzzles[i].CheckNotFull()); fault != nil {
				m.files.Report(b.Place(i), fault)
				m.meter.Add(1)
				continue
			}
			p := schema.Row{Graded: teach.Graded{Puzzle: puzzles[i], Solution: outcomes[i].Solution}}
			fields, whole := names.fields(b.Columns(i))
			proper = append(proper, newcomer{Row: p, fields: fields, trimmed: !whole})
		}
		if len(proper) > 0 && m.corpus == nil {
			m.corpus, err = open(ctx, m.Corpus)
			if err != nil {
				return err
			}
		}
		source := strings.ToValidUTF8(cmp.Or(m.source, b.File), "\uFFFD")
		size := batchSize
		if len(b.Variants) > 0 {
			size = 1 // The hardest take far longer than any classic puzzle, and come together.
		}
		for some := range slices.Chunk(proper, size) {
			if err := submit(&arrival{source: source, puzzles: some}); err != nil {
				return err
			}
		}
		return nil
	})
}

// newWorker returns a worker, which rates and tags the puzzles that the corpus lacks.
func (m *importer) newWorker() func(context.Context, *arrival) error {
	rater, solver := rating.New(), new(paths.Solver)
	complete := func(ctx context.Context, p *schema.Row) (err error) {
		p.Symmetry = p.Puzzle.Symmetry()
		if p.Puzzle.IsClassic() {
			options := rating.Options{Solution: *p.Solution.Classic(), Budget: m.Budget}
			p.Rating, err = rater.Rate(ctx, *p.Puzzle.Givens.Classic(), options)
			if err != nil {
				return err
			}
		}
		return p.Tag(ctx, solver)
	}
	return func(ctx context.Context, a *arrival) error {
		fresh := a.puzzles[:0]
		for _, p := range a.puzzles {
			p.ID = p.Puzzle.ID()
			known, err := m.corpus.reader.Has(context.WithoutCancel(ctx), p.ID)
			if err != nil {
				return err
			}
			if !known {
				if err := complete(ctx, &p.Row); err != nil {
					return err
				}
				whole := keepFields(&p.Row, p.fields)
				fresh = append(fresh, newcomer{Row: p.Row, trimmed: p.trimmed || !whole})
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
		m.run, err = m.corpus.writer.StartRun(context.Background(), run)
		if err != nil {
			return err
		}
	}
	m.result.Known += a.known
	m.pending = append(m.pending, a.puzzles...)
	if len(m.pending) >= maxPending {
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
			added, err := b.Add(&m.pending[i].Row)
			if err != nil {
				return err
			}
			result.count(&m.pending[i], added)
		}
		return nil
	})
	m.pending = m.pending[:0]
	if err == nil {
		m.result = result
	}
	return err
}

func (r *Imported) count(p *newcomer, added bool) {
	if !added {
		r.Known++
		return
	}
	r.Added++
	if p.Puzzle.IsClassic() && !p.Rating.Exact {
		r.Inexact++
	}
	if p.trimmed {
		r.Trimmed++
	}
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
