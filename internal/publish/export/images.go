package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/atomicfile"
)

const (
	indexName      = "index.csv"
	solutionSuffix = "-solution"
	mostImages     = 100_000 // puzzles; each has two
)

var blank = regexp.MustCompile(`\{[^{}]*\}`)

// checkPattern makes sure that each image gets a name of its own, in one folder.
func (j *job) checkPattern() error {
	folder, name := filepath.Split(j.path)
	blanks := blank.FindAllString(name, -1)
	if len(blanks) == 0 || blank.MatchString(folder) {
		return fmt.Errorf("%s: the name of an image needs {n}, {id} or {date} after its folder, as in 'images/{n}.%s'",
			j.path, j.format.name)
	}
	for _, b := range blanks {
		switch {
		case b != "{n}" && b != "{id}" && b != "{date}":
			return fmt.Errorf("%s: unknown %s: choose {n}, {id} or {date}", j.path, b)
		case b == "{date}" && j.Start.IsZero():
			return errors.New("{date} needs --plan and --start")
		}
	}
	return nil
}

type drawFunc func(press *print.Press, puzzle *print.Puzzle, solved bool) ([]byte, error)

// An imageSink draws into a hidden folder beside the images' places, and writes
// their index as a table.
type imageSink struct {
	*lineSink
	x       *exporter
	out     *outputFile
	press   *print.Press
	draw    drawFunc
	guard   output.Guard
	staging string
}

func openImages(draw drawFunc) func(context.Context, *exporter, *outputFile) (sink, error) {
	return func(ctx context.Context, x *exporter, out *outputFile) (sink, error) {
		press, err := print.NewPress(x.Book)
		if err != nil {
			return nil, err
		}
		staging, err := atomicfile.NewFolder(x.ownFolder(), ".partial-")
		if err != nil {
			return nil, err
		}
		x.onCleanUp(staging.Remove)
		s := &imageSink{x: x, out: out, press: press, draw: draw, guard: x.guard(x.from.Path()), staging: staging.Path}
		columns, err := x.findColumns(ctx,
			intColumn("n", func(e *entry) int { return e.number }),
			textColumn("image", func(e *entry) string { return s.name(e, false) }),
			textColumn("solution_image", func(e *entry) string { return s.name(e, true) }))
		s.lineSink = newLineSink(out, records.CSV, columns)
		return s, err
	}
}

func (s *imageSink) name(e *entry, solved bool) string {
	name := strings.NewReplacer(
		"{n}", strconv.Itoa(e.number), "{id}", e.ID.String(), "{date}", e.date.Format(time.DateOnly),
	).Replace(filepath.Base(s.x.path))
	if solved {
		return cutName(name).with(solutionSuffix)
	}
	return name
}

func (s *imageSink) prepare(ctx context.Context, _ *tracer, e *entry) error {
	for _, solved := range []bool{false, true} {
		image, err := s.draw(s.press, new(e.printed()), solved)
		if err != nil {
			return err
		}
		name := s.name(e, solved)
		if err := writeSynced(filepath.Join(s.staging, name), image); err != nil {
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

func (s *imageSink) add(e *entry) error {
	for _, solved := range []bool{false, true} {
		name := s.name(e, solved)
		from, to := filepath.Join(s.staging, name), filepath.Join(s.x.ownFolder(), name)
		if err := s.guard.Check(to, output.Plain); err != nil {
			return err
		}
		s.x.moves = append(s.x.moves, move{from: from, commit: func() error { return os.Rename(from, to) }})
		s.out.Images++
	}
	return s.lineSink.add(e)
}
