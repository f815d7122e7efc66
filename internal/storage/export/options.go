package export

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/ninefold/internal/storage/print"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
)

// A Format is a kind of export, named by its usual extension.
type Format string

// The formats.
const (
	Parquet Format = ".parquet"
	SQLite  Format = ".db"
	CSV     Format = ".csv"
	JSONL   Format = ".jsonl"
	Text    Format = ".txt"
	PDF     Format = ".pdf"
)

// FormatOf returns the format that a file's extension names.
func FormatOf(path string) (Format, error) {
	switch format := Format(strings.ToLower(filepath.Ext(path))); format {
	case Parquet, SQLite, CSV, JSONL, Text, PDF:
		return format, nil
	case ".sqlite", ".sqlite3":
		return SQLite, nil
	case ".ndjson":
		return JSONL, nil
	}
	return "", fmt.Errorf("%s: the extension must be .parquet, .db, .csv, .jsonl, .txt or .pdf", path)
}

// Options say what to export, and how. The zero value exports everything to one
// file, in the format that its extension names.
type Options struct {
	Format      Format
	Filter      store.Filter
	Split       Split
	Steps       bool // add each puzzle's solving path
	Manifest    bool // write one even with no Split and no Steps
	Spreadsheet bool // keep a spreadsheet from reading grids as numbers
	Booklet     print.Settings

	Workers  int             // for Steps; 0 is all cores
	Version  string          // of the program, for the manifest
	Progress func(added int) // if not nil, told of each batch of puzzles written
}

// Resolve fills in the format, and refuses options that do not go with it.
func (o Options) Resolve(path string) (_ Options, err error) {
	if o.Format == "" {
		if o.Format, err = FormatOf(path); err != nil {
			return o, err
		}
	}
	switch {
	case o.Steps && o.Format != Parquet && o.Format != JSONL && o.Format != CSV:
		return o, errors.New("the steps go only in a .parquet, .jsonl or .csv file")
	case o.Spreadsheet && o.Format != CSV:
		return o, errors.New("the form for spreadsheets needs a .csv file")
	case o.Booklet != print.Settings{} && o.Format != PDF:
		return o, errors.New("a title, a paper size and puzzles a page need a .pdf file")
	case o.Split != Split{} && o.Format == PDF:
		return o, errors.New("a booklet cannot be split")
	}
	o.Manifest = o.Manifest || o.Steps || o.Split != Split{}
	if o.Format == PDF {
		_, err := print.NewPress(o.Booklet)
		return o, err
	}
	return o, o.Split.check()
}

// paths returns the files of puzzles that an export to path writes.
func (o Options) paths(path string) []string {
	if o.Split == (Split{}) {
		return []string{path}
	}
	var paths []string
	extension := filepath.Ext(path)
	for _, part := range partNames {
		paths = append(paths, strings.TrimSuffix(path, extension)+"."+part+extension)
	}
	return paths
}

// ManifestPath returns where the manifest of an export to path goes.
func ManifestPath(path string) string { return path + ".manifest.json" }

// Check reports why an export from the corpus at corpusPath to path would be
// refused, so that a command can say so before a long run. The corpus need not
// exist yet.
func Check(corpusPath, path string, o Options) error {
	o, err := o.Resolve(path)
	if err != nil {
		return err
	}
	targets := o.paths(path)
	if o.Manifest {
		targets = append(targets, ManifestPath(path))
	}
	for _, target := range targets {
		if err := checkTarget(corpusPath, target); err != nil {
			return fmt.Errorf("cannot write %s: %w", target, err)
		}
	}
	return nil
}

func checkTarget(corpusPath, target string) error {
	for _, suffix := range []string{"", "-wal", "-shm", ".lock"} {
		if store.SameFile(corpusPath+suffix, target) {
			return errors.New("it would replace the corpus that is being read")
		}
	}
	if folder, err := os.Stat(filepath.Dir(target)); err != nil || !folder.IsDir() {
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(target))
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return errors.New("it is a folder")
	}
	// SQLite would apply the old file's log to the new file.
	if sqlitefile.HasLog(target) {
		return fmt.Errorf("it is a database that a program has open, or %s-wal is left from one", filepath.Base(target))
	}
	return nil
}
