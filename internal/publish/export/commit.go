package export

import (
	"context"

	"example.com/ninefold/internal/support/humanize"
)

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
		if out.staged != nil && !x.format.has(filePerPuzzle) { // An index is every edition's.
			x.claimed = append(x.claimed, out.Path)
		}
		if out.staged != nil {
			x.addMove(out.staged.TempPath(), out.staged.Commit)
		}
	}
	if x.Manifest {
		if err := x.stageManifest(ctx); err != nil {
			return nil, err
		}
		written = append(written, File{Path: manifestPath(x.path), isManifest: true})
	}
	if err := ctx.Err(); err != nil && x.path != Stdout {
		return nil, err
	}
	if x.cutShort > 0 {
		x.notef("warning: the steps of %s stop short, where the budget ran out", humanize.Plural(x.cutShort, "puzzle"))
	}
	if x.exhausted > 0 {
		x.notef("warning: the rules of %s allow fewer than %d equivalents, and none is repeated",
			humanize.Plural(x.exhausted, "puzzle"), x.Augment)
	}
	if x.format.has(looksNumeric) && !x.Spreadsheet {
		x.notef("note: load the column solution as text, or pandas, DuckDB, pyarrow and polars " +
			"take it for a number: see sudoku export --help")
	}
	if x.edition == nil || x.edition.recorded || len(x.edition.listings) == 0 {
		return written, x.publish()
	}
	if err := x.used.commitWith(x.edition, x.firstStaged, x.publish); err != nil {
		return nil, err
	}
	x.notef("added %s to %s as the new edition %q",
		humanize.Plural(len(x.edition.listings), "puzzle"), x.Used, x.edition.name)
	return written, nil
}

// publish renames the files. It is not interrupted.
func (x *exporter) publish() error {
	if err := x.removeOutdated(); err != nil {
		return err
	}
	for _, move := range x.moves {
		if err := move(); err != nil {
			return err
		}
	}
	return x.guard.Claims.Add(x.edition.owner(), x.claimed)
}
