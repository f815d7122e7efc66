package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/rating"
)

// Stdout is the path that stands for [Options.Stdout].
const Stdout = "-"

// Options say what to export, and how. The zero value exports everything to one
// file, in the format that its extension names.
type Options struct {
	Format Format

	// Which puzzles, and in what order.
	Filter  store.Filter
	Quotas  []order.Quota      // if there are any, they choose in place of Filter, but for its Runs
	Plan    string             // the file that they are from, for the manifest
	Exclude []string           // files or folders of puzzles to leave out, with their kin
	Readers puzzlefile.Readers // for those
	Used    string             // the path of a list of more, which the export is added to
	Edition string             // its name in that list; if the list has it, those are the puzzles
	Order   Order
	Start   time.Time // if not zero, the first day of a dated series
	Seed    uint64    // for the random order, Sizes and Augment

	Split       Split
	Sizes       Sizes
	Augment     int  // shuffled equivalents to add for each puzzle
	Steps       bool // add each puzzle's solving path
	Trace       Trace
	Manifest    bool // write one even if the export is no data set
	Spreadsheet bool // keep a spreadsheet from reading grids as numbers
	Book        print.Settings
	NeedsPages  bool // Book has settings that only a PDF can honour

	Inputs []string // files besides the corpus that no output may replace
	Force  bool     // replace them, or a database, all the same
	Stdout io.Writer

	Workers int // 0 is all cores

	Log      io.Writer               // for what a user should know, such as what was left out; may be nil
	Progress func(rows, total int64) // may be nil
}

// MaxAugment bounds [Options.Augment].
const MaxAugment = 100_000

// isFolder reports whether a path asks for a data set's folder.
func isFolder(path string) bool { return path != "" && os.IsPathSeparator(path[len(path)-1]) }

// newExporter refuses options that do not go together, or with the path.
func newExporter(corpus, path string, o Options) (x *exporter, err error) {
	x = &exporter{
		Options: o, path: path, excluded: newBarred(), published: newBarred(),
		chapters: chaptersOf(o.Quotas), dated: !o.Start.IsZero(), tally: map[origin]int{},
	}
	x.Log = cmp.Or(o.Log, io.Discard)
	name := Format(strings.TrimPrefix(cutName(path).extension, "."))
	if isFolder(path) {
		name = Parquet
	} else if path == Stdout {
		name = "txt"
	}
	x.format = findFormat(cmp.Or(o.Format, name))
	if x.format == nil {
		return nil, fmt.Errorf("%s: the extension must be %s, or the name must end in / for a data set's folder",
			path, Extensions())
	}
	x.Split, err = x.Sizes.sides(x.Split)
	if err := cmp.Or(err, x.checkFeatures(), x.checkCombinations()); err != nil {
		return nil, err
	}
	// The index of images is only added to.
	excluded := slices.DeleteFunc(puzzlefile.Paths(x.Exclude...), func(path string) bool {
		return x.format.has(filePerPuzzle) && output.SameFile(path, x.targets()[0].Path)
	})
	inputs := slices.Concat(x.Inputs, excluded, []string{corpus, x.Plan, x.Used})
	x.guard = output.Guard{Inputs: inputs, Force: x.Force, Claims: output.Claims{}}
	isDataSet := x.Steps || x.Split.isSet() || x.Augment > 0 || isFolder(path)
	x.Manifest = x.Manifest || isDataSet && path != Stdout
	if x.Order == OldestFirst && len(x.Quotas) == 0 && x.format.has(sortedByRating) {
		x.Order = ByRating
	}
	if x.format.kind == output.CorpusExport && !x.narrows() && reflect.ValueOf(x.Filter).IsZero() {
		x.Filter = store.Everything() // A backup keeps every kind.
	}
	return x, nil
}

// Check refuses options that do not go together, or with the path, or that
// cannot be printed. It reads no file but a book's fonts.
func Check(path string, o Options) error {
	x, err := newExporter("", path, o)
	if err == nil && x.format.has(draws) {
		_, err = print.NewPress(x.Book)
	}
	return err
}

// CheckTargets refuses, before there is a corpus to read, an export that could not or may not write its files.
func CheckTargets(corpus, path string, o Options) error {
	x, err := newExporter(corpus, path, o)
	if err != nil {
		return err
	}
	return x.checkTargets()
}

// checkFeatures refuses options that the format has no use for.
func (x *exporter) checkFeatures() error {
	for _, option := range []struct {
		name  string
		given bool
		needs feature
	}{
		{name: "--steps", given: x.Steps, needs: holdsSteps},
		{name: "--augment", given: x.Augment > 0, needs: holdsVariants},
		{name: "a split", given: x.Split.isSet(), needs: splits},
		{name: "--spreadsheet", given: x.Spreadsheet, needs: spreadsheets},
		{name: "--title, --paper or --per-page", given: x.NeedsPages, needs: hasPages},
		{name: gzipExtension, given: x.gzips(), needs: compresses},
		{name: "--out -", given: x.path == Stdout, needs: streams},
	} {
		if option.given && !x.format.has(option.needs) {
			return fmt.Errorf("%s needs the format %s, not %s", option.name, listFormats("", option.needs), x.format.name)
		}
	}
	return nil
}

var errStart = errors.New("--start needs a plan with a quota for each day from Monday on, so at most seven")

func (x *exporter) checkCombinations() error {
	switch {
	case x.path == Stdout && (x.Split.isSet() || x.Manifest):
		return errors.New("a split or a manifest needs files, and cannot go to stdout")
	case isFolder(x.path) && x.format.name != Parquet:
		return errors.New("a data set's folder holds Parquet: name a file for another format")
	case !x.Start.IsZero() && (len(x.Quotas) == 0 && x.Edition == "" || len(x.Quotas) > daysInWeek):
		return errStart
	case x.Edition != "" && x.Used == "":
		return errors.New("--edition needs --used FILE, the list that records it")
	case !x.format.has(filePerPuzzle) && knownBlank().MatchString(x.path):
		return fmt.Errorf("%s: a %s file holds all the puzzles, so its name takes no %s; %s have a file for each",
			x.path, x.format.name, knownBlank().FindString(x.path), listFormats(".", filePerPuzzle))
	case x.format.has(filePerPuzzle) && x.Manifest:
		return errors.New("images come with an index, and have no manifest")
	case x.format.has(filePerPuzzle):
		return x.checkPattern()
	}
	return nil
}

func (x *exporter) gzips() bool { return cutName(x.path).gzip != "" }

// targets returns the files of puzzles that are to be written.
func (x *exporter) targets() (targets []*outputFile) {
	for _, p := range x.Split.parts() {
		path := x.path
		switch {
		case x.format.has(filePerPuzzle):
			path = filepath.Join(filepath.Dir(path), indexName)
		case isFolder(path):
			path += p.String() + "." + string(Parquet)
		case x.Split.isSet():
			path = cutName(path).with("." + p.String())
		}
		targets = append(targets, &outputFile{File: File{Path: path}, part: p, bands: map[rating.Band]int{}})
	}
	return targets
}

// ownFolder returns the folder that the export makes if it is missing, or "".
func (x *exporter) ownFolder() string {
	if isFolder(x.path) || x.format.has(filePerPuzzle) {
		return filepath.Dir(x.path)
	}
	return ""
}

func (x *exporter) checkTargets() (err error) {
	if x.path == Stdout {
		return output.CheckStdout(x.Stdout, nil, x.guard.Inputs)
	}
	if folder := x.ownFolder(); folder != "" && len(missingFolders(folder)) > 0 {
		return nil
	}
	for _, t := range x.targets() {
		err = cmp.Or(err, x.checkTarget(t.Path, x.format.kind))
	}
	if x.Manifest {
		err = cmp.Or(err, x.checkTarget(manifestPath(x.path), output.Plain))
	}
	if isFolder(x.path) {
		err = cmp.Or(err, x.checkTarget(x.path+cardName, output.Plain))
	}
	return err
}

func (x *exporter) checkTarget(path string, kind output.Kind) error {
	if x.Used != "" && output.SameFile(x.Used, path) {
		return fmt.Errorf("%s cannot be both the export and the list of used puzzles", path)
	}
	return cmp.Or(x.guard.Check(path, kind), atomicfile.Try(path))
}

// missingFolders returns a folder and those above it that do not exist, the deepest first.
func missingFolders(folder string) (missing []string) {
	for {
		_, err := os.Stat(folder)
		if !errors.Is(err, os.ErrNotExist) || folder == filepath.Dir(folder) {
			return missing
		}
		missing, folder = append(missing, folder), filepath.Dir(folder)
	}
}
