// Package export writes a corpus, or a part of it, as tables, a list, a book,
// images or a data set.
//
// An export first chooses its rows, and then streams them through a sink for
// each file. No file takes its final name until every file is whole.
package export

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"time"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/rating"
)

// A sink writes one file in one format.
type sink interface {
	add(e *entry) error
	// finish completes the file.
	finish(ctx context.Context) error
}

// A preparer is a sink with slow work to do for each entry, which is done on all
// cores before add.
type preparer interface {
	prepare(ctx context.Context, t *tracer, e *entry) error
}

// An entry is a puzzle with all that its record may show.
type entry struct {
	schema.Row
	number  int // in the export, from 1
	quota   int
	date    time.Time // zero outside a dated series
	part    part
	variant int         // 0 for the puzzle as it is stored
	origin  *schema.Row // what a variant is shuffled from

	steps    []step
	cutShort bool // the steps do not reach the solution
	hint     *print.Hint
}

// A File is a file of puzzles that was written. For images, it is their index.
type File struct {
	Path    string
	Puzzles int
	Pages   int // of a book
	Images  int
}

// An outputFile is one file in the making. A sink writes to it.
type outputFile struct {
	io.Writer
	File
	part   part
	staged *atomicfile.File // nil for stdout
	gzip   *gzip.Writer
	sink   sink
	bands  map[rating.Band]int
}

// A move puts one finished file under its final name.
type move struct {
	from   string
	commit func() error
}

// An exporter is one call of Write.
type exporter struct {
	*job
	from *store.Store
	used *usedList // nil without one

	excluded, passedOver map[int64]bool // the rows that Exclude and Used kept out

	columns  []column // of a table
	outputs  []*outputFile
	moves    []move   // in the order that they are made
	cleanups []func() // run last first, however the export ends

	summary  *store.Summary // filled only for the manifest
	cutShort int
}

// Write exports the puzzles that the options select. The path is that of a file,
// which the files of a split are named after; [Stdout]; a folder for a data set,
// with a slash at its end; or a pattern for the names of images.
func Write(ctx context.Context, from *store.Store, path string, o Options) ([]File, error) {
	j, err := newJob(path, o)
	if err != nil {
		return nil, err
	}
	if err := j.checkTargets(from.Path()); err != nil {
		return nil, err
	}
	x := &exporter{
		job: j, from: from, summary: store.NewSummary(),
		excluded: map[int64]bool{}, passedOver: map[int64]bool{},
	}
	defer x.cleanUp()
	if x.Used != "" {
		x.used, err = openUsed(ctx, x.Used, x.notef)
		if err != nil {
			return nil, err
		}
		x.onCleanUp(x.used.close)
	}
	picks, err := x.choose(ctx)
	if err != nil {
		return nil, err
	}
	if err := x.openOutputs(ctx, picks); err != nil {
		return nil, err
	}
	if err := x.copyPuzzles(ctx, picks); err != nil {
		return nil, err
	}
	x.checkParts()
	return x.commit(ctx)
}

func (x *exporter) onCleanUp(cleanup func()) { x.cleanups = append(x.cleanups, cleanup) }

func (x *exporter) cleanUp() {
	for _, cleanup := range slices.Backward(x.cleanups) {
		cleanup()
	}
}

func (x *exporter) openOutputs(ctx context.Context, picks []pick) error {
	if folder := x.ownFolder(); folder != "" {
		if len(picks) == 0 {
			return fmt.Errorf("no puzzle matches, so there is nothing to put in %s", folder)
		}
		for _, missing := range slices.Backward(missingFolders(folder)) {
			x.onCleanUp(func() { _ = os.Remove(missing) }) // It stays if it holds anything.
		}
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	for _, t := range x.targets() {
		if err := x.open(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

func (x *exporter) open(ctx context.Context, t target) (err error) {
	out := &outputFile{Writer: x.Stdout, File: File{Path: t.path}, part: t.part, bands: map[rating.Band]int{}}
	if t.path != Stdout {
		out.staged, err = x.stage(t.path)
		if err != nil {
			return err
		}
		out.Writer = out.staged
	}
	if x.gzips() {
		out.gzip = gzip.NewWriter(out.Writer)
		out.Writer = out.gzip
	}
	x.outputs = append(x.outputs, out)
	out.sink, err = x.format.open(ctx, x, out)
	return err
}

func (x *exporter) stage(path string) (*atomicfile.File, error) {
	file, err := atomicfile.Create(path)
	if err == nil {
		x.onCleanUp(file.Discard)
	}
	return file, err
}

func (x *exporter) outputOf(p part) *outputFile {
	return x.outputs[slices.IndexFunc(x.outputs, func(out *outputFile) bool { return out.part == p })]
}

// copyPuzzles reads the corpus, works on the entries and writes the files, all at once.
func (x *exporter) copyPuzzles(ctx context.Context, picks []pick) error {
	if x.Begin != nil {
		x.Begin(len(picks) + x.Augment*x.Split.expectedInTrain(len(picks)))
	}
	slow, _ := x.outputs[0].sink.(preparer)
	batch, workers := 256, 1
	if x.Steps || slow != nil {
		batch, workers = 16, x.Workers
	}
	return ordered.Pool[[]entry]{
		Workers: workers,
		Produce: ordered.Chunks(batch, func(ctx context.Context) iter.Seq2[entry, error] { return x.entries(ctx, picks) }),
		NewWorker: func() func(context.Context, *[]entry) error {
			t := &tracer{Trace: x.Trace, seed: x.Seed}
			return func(ctx context.Context, entries *[]entry) error { return x.prepare(ctx, t, slow, *entries) }
		},
		Consume: func(entries *[]entry) error { return x.write(*entries) },
	}.Run(ctx)
}

// variantsOf returns the number of shuffled equivalents that a part's puzzles get.
func (x *exporter) variantsOf(p part) int {
	if p != train {
		return 0
	}
	return x.Augment
}

// entries yields each pick, and after it its variants.
func (x *exporter) entries(ctx context.Context, picks []pick) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		number := 0
		for p, err := range x.rows(ctx, picks) {
			if err != nil {
				yield(entry{}, err)
				return
			}
			pick := picks[number]
			number++
			e := entry{Row: p, number: number, quota: int(pick.quota), part: pick.part}
			if x.Split.isSet() && !x.Split.exact {
				e.part = x.Split.partOf(p.FamilyID())
			}
			if !x.Start.IsZero() {
				e.date = x.Start.AddDate(0, 0, int(pick.day))
			}
			if !yield(e, nil) {
				return
			}
			for variant := 1; variant <= x.variantsOf(e.part); variant++ {
				if !yield(e.shuffled(x.Seed, variant), nil) {
					return
				}
			}
		}
	}
}

func (x *exporter) prepare(ctx context.Context, t *tracer, slow preparer, entries []entry) error {
	for i := range entries {
		e := &entries[i]
		if x.Steps {
			if err := t.trace(ctx, e); err != nil {
				return fmt.Errorf("%s: puzzle %v: %w", x.from.Path(), e.ID, err)
			}
		}
		if slow != nil {
			if err := slow.prepare(ctx, t, e); err != nil {
				return err
			}
		}
	}
	return nil
}

// write gives a batch of entries to the sinks.
func (x *exporter) write(entries []entry) error {
	for i := range entries {
		e := &entries[i]
		out := x.outputOf(e.part)
		if err := out.sink.add(e); err != nil {
			return err
		}
		out.Puzzles++
		out.bands[e.Rating.Band()]++
		if x.Manifest {
			x.summary.Add(&e.Row)
		}
		if x.used != nil && e.variant == 0 {
			x.used.add(e.Puzzle.Givens.Classic())
		}
		if e.cutShort {
			x.cutShort++
		}
	}
	if x.Progress != nil {
		x.Progress(len(entries))
	}
	return nil
}

// checkParts warns of each empty part of a split. In a folder it also drops the
// part's file, which Hugging Face would refuse.
func (x *exporter) checkParts() {
	var kept []*outputFile
	for _, out := range x.outputs {
		switch {
		case out.Puzzles > 0 || !x.Split.isSet():
		case isFolder(x.path):
			x.notef("warning: the %s part is empty, so the folder has no file for it", out.part)
			continue
		default:
			x.notef("warning: the %s part is empty: %s has no puzzles", out.part, out.Path)
		}
		kept = append(kept, out)
	}
	x.outputs = kept
}

// commit finishes every file, and only then renames them, the manifest last.
func (x *exporter) commit(ctx context.Context) ([]File, error) {
	var written []File
	for _, out := range x.outputs {
		err := out.sink.finish(ctx)
		if err == nil && out.gzip != nil {
			err = out.gzip.Close()
		}
		if err != nil {
			return nil, err
		}
		written = append(written, out.File)
		if out.staged != nil {
			x.moves = append(x.moves, move{from: out.staged.TempPath(), commit: out.staged.Commit})
		}
	}
	if x.Manifest {
		if err := x.stageManifest(ctx); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil && x.path != Stdout {
		return nil, err
	}
	if x.cutShort > 0 {
		x.notef("warning: the steps of %s stop short, where the budget ran out", humanize.Plural(x.cutShort, "puzzle"))
	}
	if x.used == nil {
		return written, x.publish()
	}
	firstStaged := ""
	if len(x.moves) > 0 {
		firstStaged = x.moves[0].from
	}
	return written, x.used.commitWith(firstStaged, x.publish)
}

// publish renames the files. It is not interrupted.
func (x *exporter) publish() error {
	if err := x.removeOutdated(); err != nil {
		return err
	}
	for _, m := range x.moves {
		if err := m.commit(); err != nil {
			return err
		}
	}
	return nil
}
