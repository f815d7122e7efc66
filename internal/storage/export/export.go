// Package export writes a corpus, or a part of it, as Parquet, SQLite, CSV,
// JSON Lines, text or a PDF booklet. All but the booklet stream. No file takes
// its final name until every file of the export is whole.
package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/rating"
)

// A sink writes one file in one format.
type sink interface {
	add(e *entry) error
	// finish completes the file.
	finish() error
	// close lets go of what the sink holds, finished or not.
	close()
}

// An entry is a puzzle with all that its record may show.
type entry struct {
	schema.Puzzle
	source string
	steps  []step
}

// An output is one file in the making.
type output struct {
	path    string
	file    *atomicfile.File
	sink    sink
	puzzles int
	bands   map[rating.Band]int
}

// A File is a file of puzzles that was written.
type File struct {
	Path    string
	Puzzles int
}

// An exporter is one call of Write.
type exporter struct {
	Options
	from    *store.Store
	runs    map[int64]store.Run
	outputs []*output
	summary *store.Summary // filled only for the manifest
}

// Write exports the puzzles that the options select to path, or to three files
// named after it if there is a split.
func Write(ctx context.Context, from *store.Store, path string, o Options) ([]File, error) {
	o, err := o.Resolve(path)
	if err != nil {
		return nil, err
	}
	if err := Check(from.Path(), path, o); err != nil {
		return nil, err
	}
	x := &exporter{Options: o, from: from, summary: store.NewSummary()}
	defer x.discard()
	for _, path := range o.paths(path) {
		if err := x.open(ctx, path); err != nil {
			return nil, err
		}
	}
	if err := x.copyPuzzles(ctx); err != nil {
		return nil, err
	}
	return x.commit(ctx, path)
}

func (x *exporter) open(ctx context.Context, path string) error {
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	out := &output{path: path, file: file, bands: map[rating.Band]int{}}
	x.outputs = append(x.outputs, out)
	switch x.Format {
	case Parquet:
		out.sink = newParquetSink(file, x.Steps)
	case SQLite:
		out.sink, err = newSQLiteSink(ctx, x.from, file, path)
	case CSV, JSONL, Text:
		out.sink = newLineSink(file, x.Options)
	case PDF:
		out.sink = &bookletSink{ctx: ctx, file: file, layout: x.Booklet}
	default:
		err = fmt.Errorf("unknown format %q", x.Format)
	}
	return err
}

func (x *exporter) discard() {
	for _, out := range x.outputs {
		if out.sink != nil {
			out.sink.close()
		}
		out.file.Discard()
	}
}

// write gives a batch of entries to the sinks.
func (x *exporter) write(ctx context.Context, entries []entry) error {
	for i := range entries {
		e := &entries[i]
		if err := x.learnRun(ctx, e.Run); err != nil {
			return err
		}
		e.source = x.runs[e.Run].Source
		out := x.outputs[x.Split.part(e.ID)]
		if err := out.sink.add(e); err != nil {
			return err
		}
		out.puzzles++
		out.bands[e.Rating.Band()]++
		if x.Manifest {
			x.summary.Add(&e.Puzzle)
		}
	}
	if x.Progress != nil {
		x.Progress(len(entries))
	}
	return nil
}

// learnRun reads the runs when the first puzzle comes, and so finds every run
// that the scan can meet, though a writer is at work.
func (x *exporter) learnRun(ctx context.Context, id int64) error {
	if x.runs == nil {
		runs, err := x.from.Runs(ctx)
		if err != nil {
			return err
		}
		x.runs = map[int64]store.Run{}
		for _, run := range runs {
			x.runs[run.ID] = run
		}
	}
	if _, ok := x.runs[id]; !ok {
		return fmt.Errorf("%s: some puzzles are of run %d, which is missing", x.from.Path(), id)
	}
	return nil
}

// commit finishes every file, and only then renames them, the manifest last.
func (x *exporter) commit(ctx context.Context, path string) ([]File, error) {
	var (
		written []File
		pending []*atomicfile.File
	)
	for _, out := range x.outputs {
		if err := out.sink.finish(); err != nil {
			return nil, err
		}
		written, pending = append(written, File{out.path, out.puzzles}), append(pending, out.file)
	}
	if x.Manifest {
		file, err := atomicfile.Create(ManifestPath(path))
		if err != nil {
			return nil, err
		}
		defer file.Discard()
		if err := x.writeManifest(file); err != nil {
			return nil, err
		}
		pending = append(pending, file)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, file := range pending {
		if err := file.Commit(); err != nil {
			return nil, err
		}
	}
	return written, nil
}

// describe measures a finished file for the manifest.
func (out *output) describe() (manifestFile, error) {
	file, err := os.Open(out.file.TempPath())
	if err != nil {
		return manifestFile{}, err
	}
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	return manifestFile{
		Name: filepath.Base(out.path), Puzzles: out.puzzles, Bands: out.bands,
		Bytes: size, SHA256: hex.EncodeToString(hash.Sum(nil)),
	}, errors.Join(err, file.Close())
}
