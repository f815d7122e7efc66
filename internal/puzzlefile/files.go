package puzzlefile

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
)

// StdinName is the file name in the places of puzzles from standard input.
const StdinName = "stdin"

// A stream is one thing to read: standard input, a file, or a puzzle that was
// given in the place of a file's name.
type stream struct {
	name string
	// reader is nil for a file, which is opened when its turn comes.
	reader io.Reader
	// fault, if not nil, says why there is nothing to read.
	fault *Fault
}

// streams returns what the input's names stand for, in order.
func (in *Input) streams(ctx context.Context) (all []stream) {
	names := in.Files
	if len(names) == 0 {
		names = []string{"-"}
	}
	for i, name := range names {
		switch info, err := os.Stat(name); {
		case name == "-":
			all = append(all, stream{name: StdinName, reader: in.Stdin})
		case err != nil && isPuzzleText(ctx, name):
			all = append(all, stream{name: fmt.Sprintf("argument %d", i+1), reader: strings.NewReader(name)})
		case err == nil && info.IsDir():
			all = append(all, filesIn(name)...)
		default:
			all = append(all, stream{name: name})
		}
	}
	return all
}

// isPuzzleText reports whether an argument that names no file holds a puzzle, or
// is mostly made of the cells of a damaged one.
func isPuzzleText(ctx context.Context, text string) bool {
	records, err := ReadText(ctx, strings.NewReader(text), 1)
	if err != nil || records[0].Line == 0 {
		return false
	}
	// These could hardly be a file's name.
	if records[0].HasGrid || strings.Contains(text, "://") || strings.ContainsAny(text, "\n{[") ||
		strings.Count(text, "~") > 1 || records[0].Fault.Cause == form.UnsupportedRule {
		return true
	}
	const shortestDamaged = 30
	isMostlyCells := 4*form.Count(text, form.IsCell) >= 3*len(text)
	isLinkOrID := strings.Contains(text, ":")
	hasFolder := strings.ContainsRune(text, filepath.Separator)
	hasExtension := strings.ContainsAny(filepath.Ext(text), "abcdefghijklmnopqrstuvwyz") // x is a blank
	return len(text) >= shortestDamaged && (isMostlyCells || isLinkOrID) && !hasFolder && !hasExtension
}

// Paths returns the files that an [Input] with these names would read: each
// folder gives way to its data files.
func Paths(names ...string) (paths []string) {
	for _, name := range names {
		if info, err := os.Stat(name); err != nil || !info.IsDir() {
			paths = append(paths, name)
			continue
		}
		for _, file := range filesIn(name) {
			paths = append(paths, file.name)
		}
	}
	return paths
}

// filesIn returns the data files in a folder and below it, in order of name.
func filesIn(folder string) (files []stream) {
	// The walk ends on no error: each becomes a fault.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(relative string, entry fs.DirEntry, err error) error {
		name := filepath.Join(folder, filepath.FromSlash(relative))
		switch {
		case err != nil:
			files = append(files, stream{name: name, fault: unreadable(err)})
		case entry.IsDir() && relative != "." && isHidden(entry.Name()):
			return fs.SkipDir
		case (entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink) && isDataFile(relative):
			files = append(files, stream{name: name})
		}
		return nil
	})
	listed := map[string]bool{}
	for _, file := range files {
		if filepath.Base(file.name) == indexName {
			addListed(listed, file.name)
		}
	}
	files = slices.DeleteFunc(files, func(file stream) bool { return listed[file.name] })
	if len(files) == 0 {
		return []stream{{name: folder, fault: form.Faultf(form.NoPuzzles, "the folder has no data files")}}
	}
	return files
}

// indexName is the table in which an export lists the files that it writes for each puzzle.
const indexName = "index.csv"

// addListed adds the files whose puzzles an export's index has, with their other columns.
func addListed(listed map[string]bool, index string) {
	text, _ := os.ReadFile(index) // Reading its puzzles reports any error.
	table, _ := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if len(table) > 0 && len(table[0]) > 2 && table[0][1] == "file" && slices.Contains(table[0], "puzzle") {
		for _, row := range table[1:] {
			listed[filepath.Join(filepath.Dir(index), row[1])] = row[1] != indexName
		}
	}
}

// isHidden knows the names that data tools pass over.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

// isDataFile reports whether a file in a folder or an archive may hold puzzles,
// and is not there to describe those that do. Its path has slashes.
func isDataFile(path string) bool {
	parts := strings.Split(strings.ToLower(strings.TrimPrefix(path, "./")), "/")
	name := parts[len(parts)-1]
	for _, prefix := range [...]string{"readme", "license", "licence"} {
		if strings.HasPrefix(name, prefix) {
			return false
		}
	}
	for suffix := range strings.FieldsSeq("manifest.json -wal -shm -journal .lock .md .pdf .png .jpg .jpeg .svg") {
		if strings.HasSuffix(name, suffix) {
			return false
		}
	}
	return !slices.ContainsFunc(parts, isHidden)
}

// open is os.Open, which waits for the writer of a named pipe, but only until
// ctx ends.
func open(ctx context.Context, name string) (*os.File, error) {
	if info, err := os.Stat(name); err != nil || info.Mode()&os.ModeNamedPipe == 0 {
		return os.Open(name)
	}
	type opened struct {
		file *os.File
		err  error
	}
	done := make(chan opened, 1)
	go func() {
		file, err := os.Open(name)
		done <- opened{file: file, err: err}
	}()
	select {
	case o := <-done:
		return o.file, o.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
