package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/internal/teach"
)

const (
	indexName = "index.csv"
	mostFiles = 100_000 // puzzles, if each gets files of its own
)

var (
	blank      = lazy.Regexp(`\{[^{}]*\}`)
	knownBlank = lazy.Regexp(`(?i)\{(n|id|date)\}`)
	errDate    = errors.New("{date} needs --plan and --start, or an edition that has dates")
)

// checkPattern makes sure that each puzzle's file gets a name of its own, in one folder.
func (x *exporter) checkPattern() error {
	folder, name := filepath.Split(x.path)
	blanks := blank().FindAllString(name, -1)
	if len(blanks) == 0 || blank().MatchString(folder) {
		return fmt.Errorf("%s: a %s file holds one puzzle, so its name needs {n}, {id} or {date} after its folder, "+
			"as in 'puzzles/{n}.%[2]s'; %s hold many", x.path, x.format.name, listFormats(".", streams))
	}
	for _, b := range blanks {
		switch {
		case b != "{n}" && b != "{id}" && b != "{date}":
			return fmt.Errorf("%s: unknown %s: choose {n}, {id} or {date}", x.path, b)
		case b == "{date}" && x.Start.IsZero() && x.Edition == "":
			return errDate
		}
	}
	return nil
}

// A rendering is one of the files that each puzzle gets.
type rendering struct {
	column string // of the index
	suffix string // of the file's stem
	render func(e *entry) ([]byte, error)
}

func openImages(draw func(*print.Press, *teach.Graded, bool) ([]byte, error)) opener {
	return func(ctx context.Context, x *exporter, out *outputFile) (sink, error) {
		press, err := print.NewPress(x.Book)
		if err != nil {
			return nil, err
		}
		image := func(solved bool) func(*entry) ([]byte, error) {
			return func(e *entry) ([]byte, error) { return draw(press, &e.Graded, solved) }
		}
		out.noun = "image"
		return openFiles(ctx, x, out,
			rendering{column: "image", render: image(false)},
			rendering{column: "solution_image", suffix: "-solution", render: image(true)})
	}
}

func openFPuzzles(ctx context.Context, x *exporter, out *outputFile) (sink, error) {
	out.noun = "f-puzzles file"
	return openFiles(ctx, x, out, rendering{column: "file", render: func(e *entry) ([]byte, error) {
		name := strconv.Itoa(e.number)
		if x.dated {
			name = e.date.Format(time.DateOnly)
		}
		return puzzlefile.FPuzzles(e.Puzzle, &e.Solution, x.Book.Title()+" "+name), nil
	}})
}

// A fileSink renders into a hidden folder beside the files' places. It adds them
// to the folder's index, which is a table.
type fileSink struct {
	x          *exporter
	out        *outputFile
	renderings []rendering
	staging    string

	rows  *lineSink // of this export
	added bytes.Buffer
	old   index
}

func openFiles(ctx context.Context, x *exporter, out *outputFile, renderings ...rendering) (sink, error) {
	if strings.Contains(x.path, "{date}") && !x.dated {
		return nil, errDate
	}
	staging, err := atomicfile.NewFolder(x.ownFolder(), ".partial-")
	if err != nil {
		return nil, err
	}
	x.onCleanUp(staging.Remove)
	s := &fileSink{x: x, out: out, renderings: renderings, staging: staging.Path}
	s.old, err = readIndex(out.Path)
	if err != nil && !x.Force {
		return nil, output.Refusal(out.Path, "it is no index of an export: "+err.Error())
	}
	first := []column{intColumn("n", func(e *entry) int { return e.number })}
	for _, r := range renderings {
		first = append(first, textColumn(r.column, func(e *entry) string { return s.name(e, r) }))
	}
	columns, err := x.findColumns(ctx, first...)
	s.rows = newLineSink(&s.added, records.CSV, columns)
	return s, err
}

func (s *fileSink) name(e *entry, r rendering) string {
	name := strings.NewReplacer(
		"{n}", strconv.Itoa(e.number), "{id}", e.ID.String(), "{date}", e.date.Format(time.DateOnly),
	).Replace(filepath.Base(s.x.path))
	return cutName(name).with(r.suffix)
}

func (s *fileSink) prepare(ctx context.Context, _ *tracer, e *entry) error {
	for _, r := range s.renderings {
		data, err := r.render(e)
		if err != nil {
			return err
		}
		name := s.name(e, r)
		if err := writeSynced(filepath.Join(s.staging, name), data); err != nil {
			return fmt.Errorf("cannot write %s: %w", filepath.Join(s.x.ownFolder(), name), errors.Unwrap(err))
		}
	}
	return ctx.Err()
}

// writeSynced writes a new file to the disk itself. Its error is a [*os.PathError].
func writeSynced(path string, data []byte) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

func (s *fileSink) add(e *entry) error {
	x := s.x
	for _, r := range s.renderings {
		name := s.name(e, r)
		from, to := filepath.Join(s.staging, name), filepath.Join(x.ownFolder(), name)
		if err := x.guard.Check(to, output.Plain); err != nil {
			return err
		}
		// Version 1 of the list recorded no editions, so only the index knows theirs.
		if id, _ := schema.ParseID(s.old.files[name]["id"]); x.published.Set[id] == exclude.Listed && !x.Force && exists(to) {
			return output.Refusal(to, "it shows a puzzle that "+x.Used+" lists as used")
		}
		delete(s.old.files, name)
		x.addMove(from, func() error { return os.Rename(from, to) })
		x.claimed = append(x.claimed, to)
		s.out.listed++
	}
	return s.rows.add(e)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// finish writes the index: the earlier rows whose files are still there, and then
// this export's.
func (s *fileSink) finish(ctx context.Context) error {
	if err := s.rows.finish(ctx); err != nil {
		return err
	}
	added, err := parseIndex(s.added.Bytes())
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(s.old.rows, func(row indexRow) bool {
		return s.old.files[row.file()] == nil || !exists(filepath.Join(s.x.ownFolder(), row.file()))
	})
	header := added.header
	if len(rows) > 0 {
		isOld := func(name string) bool { return slices.Contains(s.old.header, name) }
		header = slices.Concat(s.old.header, slices.DeleteFunc(header, isOld))
	}
	table := [][]string{header}
	for _, row := range append(rows, added.rows...) {
		fields := make([]string, len(header))
		for i, name := range header {
			fields[i] = row[name]
		}
		table = append(table, fields)
	}
	return csv.NewWriter(s.out).WriteAll(table)
}

// An index lists the puzzles of a folder.
type index struct {
	header []string
	rows   []indexRow
	files  map[string]indexRow
}

type indexRow map[string]string

func (row indexRow) file() string { return cmp.Or(row["image"], row["file"]) }

// readIndex returns an empty one for a missing file.
func readIndex(path string) (index, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return index{}, err
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // A spreadsheet may have saved it.
	return parseIndex(text)
}

func parseIndex(text []byte) (index, error) {
	table, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(table) == 0 {
		return index{}, err
	}
	in := index{header: table[0], files: map[string]indexRow{}}
	if !slices.Contains(in.header, "image") && !slices.Contains(in.header, "file") {
		return index{}, errors.New("it has no column image or file")
	}
	for _, fields := range table[1:] {
		row := indexRow{lastColumn: "classic"} // All were, before an index had that column.
		for i, name := range in.header {
			row[name] = fields[i]
		}
		in.rows, in.files[row.file()] = append(in.rows, row), row
	}
	return in, nil
}
