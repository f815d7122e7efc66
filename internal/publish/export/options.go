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

	Inputs []string // files besides the corpus that no output may replace
	Force  bool     // replace them, or a database, all the same
	Stdout io.Writer
	Stderr io.Writer // for what the readers of Exclude have to say; may be nil

	Workers int // 0 is all cores

	// For the manifest.
	Version    string            // of the program
	Conditions map[string]string // what Filter.Match, Exclude and Quotas stand for

	// Each of these may be nil.
	Begin    func(total int)   // told about how many rows there will be
	Progress func(added int)   // told of each batch of rows written
	Note     func(text string) // told what a user should know, such as what was left out
}

// MaxAugment bounds [Options.Augment].
const MaxAugment = 100_000

// A job is options that have been checked against their path.
type job struct {
	Options
	path   string
	format *format
	backup bool
	guard  output.Guard
}

// isFolder reports whether a path asks for a data set's folder.
func isFolder(path string) bool { return path != "" && os.IsPathSeparator(path[len(path)-1]) }

func newJob(corpus, path string, o Options) (*job, error) {
	j := &job{Options: o, path: path}
	name := Format(strings.TrimPrefix(cutName(path).extension, "."))
	if isFolder(path) {
		name = Parquet
	} else if path == Stdout {
		name = "txt"
	}
	j.format = findFormat(cmp.Or(o.Format, name))
	if j.format == nil {
		return nil, fmt.Errorf("%s: the extension must be %s, or the name must end in / for a data set's folder",
			path, Extensions())
	}
	var err error
	j.Split, err = j.Sizes.sides(j.Split)
	if err != nil {
		return nil, err
	}
	if err := j.checkFeatures(); err != nil {
		return nil, err
	}
	if err := j.checkCombinations(); err != nil {
		return nil, err
	}
	// The index of images is only added to.
	excluded := slices.DeleteFunc(puzzlefile.Paths(j.Exclude...), func(path string) bool {
		return j.format.has(filePerPuzzle) && output.SameFile(path, j.targets()[0].path)
	})
	j.guard = output.Guard{Inputs: slices.Concat(j.Inputs, excluded, []string{corpus, j.Used}), Force: j.Force, Claims: output.Claims{}}
	isDataSet := j.Steps || j.Split.isSet() || j.Augment > 0 || isFolder(path)
	j.Manifest = j.Manifest || isDataSet && path != Stdout
	if j.Order == OldestFirst && len(j.Quotas) == 0 && j.format.has(sortedByRating) {
		j.Order = ByRating
	}
	if j.format.kind == output.CorpusExport && !j.narrows() && reflect.ValueOf(j.Filter).IsZero() {
		j.Filter, j.backup = store.Everything(), true
	}
	return j, nil
}

// checkFeatures refuses options that the format has no use for.
func (j *job) checkFeatures() error {
	for _, option := range []struct {
		name  string
		given bool
		needs feature
	}{
		{name: "--steps", given: j.Steps, needs: holdsSteps},
		{name: "--augment", given: j.Augment > 0, needs: holdsVariants},
		{name: "a split", given: j.Split.isSet(), needs: splits},
		{name: "--spreadsheet", given: j.Spreadsheet, needs: spreadsheets},
		{name: gzipExtension, given: j.gzips(), needs: compresses},
		{name: "--out -", given: j.path == Stdout, needs: streams},
	} {
		if option.given && !j.format.has(option.needs) {
			return fmt.Errorf("%s needs the format %s, not %s", option.name, listFormats("", option.needs), j.format.name)
		}
	}
	return nil
}

var errStart = errors.New("--start needs a plan with a quota for each day from Monday on, so at most seven")

func (j *job) checkCombinations() error {
	switch {
	case j.path == Stdout && (j.Split.isSet() || j.Manifest):
		return errors.New("a split or a manifest needs files, and cannot go to stdout")
	case isFolder(j.path) && j.format.name != Parquet:
		return errors.New("a data set's folder holds Parquet: name a file for another format")
	case !j.Start.IsZero() && (len(j.Quotas) == 0 && j.Edition == "" || len(j.Quotas) > daysInWeek):
		return errStart
	case j.Edition != "" && j.Used == "":
		return errors.New("--edition needs --used FILE, the list that records it")
	case !j.format.has(filePerPuzzle) && knownBlank().MatchString(j.path):
		return fmt.Errorf("%s: a %s file holds all the puzzles, so its name takes no %s; %s have a file for each",
			j.path, j.format.name, knownBlank().FindString(j.path), listFormats(".", filePerPuzzle))
	case j.format.has(filePerPuzzle) && j.Manifest:
		return errors.New("images come with an index, and have no manifest")
	case j.format.has(filePerPuzzle):
		return j.checkPattern()
	}
	return nil
}

func (j *job) gzips() bool { return cutName(j.path).gzip != "" }

// A Summary tells a command what kind of export its options make.
type Summary struct {
	Manifest     string // its path, or "" if there is none
	HasPages     bool
	LooksNumeric bool // readers that guess types will take the solutions for numbers
}

// Describe refuses options that do not go together, or with the path, or that
// cannot be printed. It reads no file but a book's fonts.
func Describe(corpus, path string, o Options) (Summary, error) {
	j, err := newJob(corpus, path, o)
	if err != nil {
		return Summary{}, err
	}
	s := Summary{HasPages: j.format.has(hasPages), LooksNumeric: j.format.has(looksNumeric) && !j.Spreadsheet}
	if j.Manifest {
		s.Manifest = manifestPath(path)
	}
	if j.format.has(draws) {
		_, err = print.NewPress(j.Book)
	}
	return s, err
}

// IsBackup reports whether an export is a corpus with nothing left out, which
// keeps the puzzles of every kind.
func IsBackup(path string, o Options) bool {
	j, err := newJob("", path, o)
	return err == nil && j.backup
}

// A target is a file of puzzles to write.
type target struct {
	path string
	part part
}

func (j *job) targets() []target {
	if j.format.has(filePerPuzzle) {
		return []target{{path: filepath.Join(filepath.Dir(j.path), indexName)}}
	}
	var targets []target
	for _, p := range j.Split.parts() {
		path := j.path
		if isFolder(j.path) {
			path += p.String() + "." + string(Parquet)
		} else if j.Split.isSet() {
			path = cutName(j.path).with("." + p.String())
		}
		targets = append(targets, target{path: path, part: p})
	}
	return targets
}

// ownFolder returns the folder that the export makes if it is missing, or "".
func (j *job) ownFolder() string {
	if isFolder(j.path) || j.format.has(filePerPuzzle) {
		return filepath.Dir(j.path)
	}
	return ""
}

// CheckTargets refuses, before there is a corpus to read, an export that could not or may not write its files.
func CheckTargets(corpus, path string, o Options) error {
	j, err := newJob(corpus, path, o)
	if err != nil {
		return err
	}
	return j.checkTargets()
}

func (j *job) checkTargets() error {
	if j.path == Stdout {
		return output.CheckStdout(j.Stdout, nil, j.guard.Inputs)
	}
	if folder := j.ownFolder(); folder != "" && len(missingFolders(folder)) > 0 {
		return nil
	}
	kinds := map[string]output.Kind{}
	var paths []string
	for _, t := range j.targets() {
		paths, kinds[t.path] = append(paths, t.path), j.format.kind
	}
	if j.Manifest {
		paths = append(paths, manifestPath(j.path))
	}
	if isFolder(j.path) {
		paths = append(paths, j.path+cardName)
	}
	for _, path := range paths {
		if j.Used != "" && output.SameFile(j.Used, path) {
			return fmt.Errorf("%s cannot be both the export and the list of used puzzles", path)
		}
		if err := cmp.Or(j.guard.Check(path, kinds[path]), atomicfile.Try(path)); err != nil {
			return err
		}
	}
	return nil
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

func (j *job) begin(total int) {
	if j.Begin != nil {
		j.Begin(total)
	}
}

func (j *job) progress(rows int) {
	if j.Progress != nil {
		j.Progress(rows)
	}
}

func (j *job) notef(format string, args ...any) {
	if j.Note != nil {
		j.Note(fmt.Sprintf(format, args...))
	}
}
