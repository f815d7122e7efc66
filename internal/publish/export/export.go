// Package export writes a corpus, or a part of it, as tables, a list, a book,
// images or a data set.
//
// An export first chooses its rows, and then streams them through a sink for
// each file. No file takes its final name until every file is whole.
package export

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"sync"
	"time"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/support/printable"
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
	shuffle *shuffle    // how, if it is classic

	steps    []step
	cutShort bool // the steps do not reach the solution
	hint     []print.HintStep
}

// A File is one that was written. For a file a puzzle, it is their index.
type File struct {
	Path    string
	Puzzles int

	isManifest bool
	listed     int    // files, in an index
	noun       string // what each of those is
}

// String says what was written.
func (f File) String() string {
	puzzles, path := humanize.Plural(f.Puzzles, "puzzle"), printable.String(f.Path)
	switch {
	case f.isManifest:
		return "wrote the manifest to " + path
	case f.listed > 0:
		return fmt.Sprintf("wrote %s as %s, listed in %s", puzzles, humanize.Plural(f.listed, f.noun), path)
	}
	return fmt.Sprintf("wrote %s to %s", puzzles, path)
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

// An exporter is one call of Write.
type exporter struct {
	Options
	from   *store.Store
	path   string
	format *format
	guard  output.Guard

	used    *usedList // nil without one
	edition *edition  // likewise
	claimed []string  // the files that are the edition's

	excluded, published *barred // by Exclude and by Used
	chapters            []chapter
	dated               bool

	columns     []column // of a table
	outputs     []*outputFile
	cards       []string       // of a folder
	moves       []func() error // each puts a finished file under its final name
	firstStaged string         // the file that the first of them moves
	cleanups    []func()       // run last first, however the export ends

	written, total int            // rows: so far, and in all
	tally          map[origin]int // filled only for the manifest
	cutShort       int            // entries whose steps stop short
	exhausted      int            // puzzles with fewer equivalents than Augment
}

// Write exports the puzzles that the options select. The path is that of a file,
// which the files of a split are named after; [Stdout]; a folder for a data set,
// with a slash at its end; or a pattern for the names of images.
func Write(ctx context.Context, from *store.Store, path string, o Options) ([]File, error) {
	x, err := newExporter(from.Path(), path, o)
	if err != nil {
		return nil, err
	}
	x.from = from
	defer x.cleanUp()
	if x.Used != "" {
		if err := checkUsedPath(x.Used, from.Path()); err != nil {
			return nil, err
		}
		x.used, err = openUsed(ctx, x.Used, x.notef)
		if err != nil {
			return nil, err
		}
		x.onCleanUp(x.used.close)
		x.edition = x.used.findEdition(x.Edition)
	}
	x.guard.Mark = output.AnyEdition // A corpus that has run short is told before a name that is taken.
	if err := cmp.Or(x.checkTargets(), x.choosePath()); err != nil {
		return nil, err
	}
	if len(x.Quotas) == 0 && x.Edition == "" {
		if err := NoteOtherKinds(ctx, from, x.Filter, x.Log); err != nil {
			return nil, err
		}
	}
	if err := x.copyPuzzles(ctx); err != nil {
		return nil, err
	}
	x.checkParts()
	return x.commit(ctx)
}

func (x *exporter) notef(format string, args ...any) {
	fmt.Fprintln(x.Log, printable.String(fmt.Sprintf(format, args...)))
}

func (x *exporter) progress(rows int) {
	x.written += rows
	if x.Progress != nil {
		x.Progress(int64(x.written), int64(x.total))
	}
}

// addMove has a staged file renamed after all before it.
func (x *exporter) addMove(staged string, rename func() error) {
	x.moves, x.firstStaged = append(x.moves, rename), cmp.Or(x.firstStaged, staged)
}

func (x *exporter) onCleanUp(cleanup func()) { x.cleanups = append(x.cleanups, cleanup) }

func (x *exporter) cleanUp() {
	for _, cleanup := range slices.Backward(x.cleanups) {
		cleanup()
	}
}

func (x *exporter) openOutputs(ctx context.Context) error {
	x.guard.Mark = x.edition.owner().Mark
	if err := x.checkTargets(); err != nil {
		return err
	}
	if folder := x.ownFolder(); folder != "" {
		for _, missing := range slices.Backward(missingFolders(folder)) {
			x.onCleanUp(func() { _ = os.Remove(missing) }) // It stays if it holds anything.
		}
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	if isFolder(x.path) {
		if err := x.checkCards(); err != nil {
			return err
		}
	}
	x.outputs = x.targets()
	for _, out := range x.outputs {
		if err := x.open(ctx, out); err != nil {
			return err
		}
	}
	return nil
}

func (x *exporter) open(ctx context.Context, out *outputFile) (err error) {
	out.Writer = x.Stdout
	if out.Path != Stdout {
		out.staged, err = x.stage(out.Path)
		if err != nil {
			return err
		}
		out.Writer = out.staged
	}
	if x.gzips() {
		out.gzip = gzip.NewWriter(out.Writer)
		out.Writer = out.gzip
	}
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

// copyPuzzles chooses the rows, opens the files and fills them.
func (x *exporter) copyPuzzles(ctx context.Context) error {
	if x.takesWholeGroups() {
		if err := x.openOutputs(ctx); err != nil {
			return err
		}
		return x.copyBlocks(ctx)
	}
	picks, err := x.choose(ctx)
	if err != nil {
		return err
	}
	if folder := x.ownFolder(); folder != "" && len(picks) == 0 {
		return fmt.Errorf("no puzzle matches, so there is nothing to put in %s", folder)
	}
	if err := x.openOutputs(ctx); err != nil {
		return err
	}
	for _, p := range picks {
		x.total += 1 + x.variantsOf(p.part)
	}
	return x.copyEntries(ctx, func(ctx context.Context) iter.Seq2[entry, error] { return x.entries(ctx, picks) })
}

// copyEntries reads the corpus, works on the entries and writes the files, all at once.
func (x *exporter) copyEntries(ctx context.Context, entries func(context.Context) iter.Seq2[entry, error]) error {
	slow, _ := x.outputs[0].sink.(preparer)
	batch, workers := 256, 1
	if x.Steps || slow != nil {
		batch, workers = 16, x.Workers
	}
	spare := sync.Pool{New: func() any { return new(make([]entry, 0, batch)) }} // An entry is large.
	return ordered.Pool[[]entry]{
		Workers: workers,
		Produce: func(ctx context.Context, submit func(*[]entry) error) error {
			next := spare.Get().(*[]entry)
			for e, err := range entries(ctx) {
				if err != nil {
					return err
				}
				*next = append(*next, e)
				if len(*next) < batch {
					continue
				}
				if err := submit(next); err != nil {
					return err
				}
				next = spare.Get().(*[]entry)
			}
			return submit(next)
		},
		NewWorker: func() func(context.Context, *[]entry) error {
			t := &tracer{Trace: x.Trace}
			return func(ctx context.Context, entries *[]entry) error { return x.prepare(ctx, t, slow, *entries) }
		},
		Consume: func(entries *[]entry) error {
			err := x.write(*entries)
			*entries = (*entries)[:0]
			spare.Put(entries)
			return err
		},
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
			pick := picks[number]
			number++
			e := entry{Row: p, number: number, quota: int(pick.quota), part: pick.part}
			if x.dated {
				e.date = dateOf(pick.day)
			}
			if err == nil && x.isRepeat() {
				err = e.restore(ctx, x.edition.listings[pick.listing].Puzzle)
			}
			if !yield(e, err) || err != nil {
				return
			}
			left := x.variantsOf(e.part)
			if left == 0 {
				continue
			}
			for equivalent := range e.equivalents(left, x.Seed) {
				if !yield(equivalent, nil) {
					return
				}
				left--
			}
			x.exhausted += min(left, 1)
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
		out.bands[e.Band()]++
		if x.Manifest {
			x.tally[origin{kind: e.Puzzle.Kind(), run: e.Run, rater: e.RaterVersion}]++
		}
		if x.edition != nil && !x.edition.recorded && e.variant == 0 {
			x.record(e)
		}
		if e.cutShort {
			x.cutShort++
		}
	}
	x.progress(len(entries))
	return nil
}
