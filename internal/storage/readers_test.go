package storage

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/store/storetest"
)

// scan returns each record of a stream as its puzzle, or as the cause of its fault.
func scan(t *testing.T, r io.Reader) (records []string) {
	t.Helper()
	in := puzzlefile.Input{Stdin: r, Stderr: io.Discard, Readers: Readers()}
	err := in.Records(t.Context(), func(record *puzzlefile.Record) error {
		if record.Fault != nil {
			records = append(records, string(record.Fault.Cause))
		} else {
			records = append(records, record.Puzzle.String())
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func gzipped(t *testing.T, content []byte) io.Reader {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(content); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return &packed
}

func TestExportsAreReadBack(t *testing.T) {
	puzzles := storetest.Real(t, 2)
	var want []string
	for _, p := range puzzles {
		want = append(want, p.Puzzle.String())
	}
	corpus := storetest.Open(t, storetest.Create(t, puzzles))
	folder, scratch := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	for name, options := range map[string]export.Options{
		"a.parquet": {}, "a.db": {}, "a.csv": {}, "a.jsonl": {}, "a.txt": {},
		"steps.parquet": {Steps: true}, "steps.csv": {Steps: true}, "steps.jsonl": {Steps: true},
		"sheet.csv": {Spreadsheet: true},
	} {
		path := filepath.Join(folder, name)
		if _, err := export.Write(t.Context(), corpus, path, options); err != nil {
			t.Fatal(err)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		ways := map[string]io.Reader{"a file": file, "a stream": bytes.NewReader(content), "gzip": gzipped(t, content)}
		for way, r := range ways {
			if got := scan(t, r); !slices.Equal(got, want) {
				t.Errorf("%s as %s: got %q, want %q", name, way, got, want)
			}
		}
		file.Close()
		if name == "a.parquet" || name == "a.db" {
			got := scan(t, bytes.NewReader(content[:len(content)/2]))
			if !slices.Equal(got, []string{"unreadable"}) {
				t.Errorf("%s cut off: got %q", name, got)
			}
		}
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("temporary files left: %v", left)
	}
}
