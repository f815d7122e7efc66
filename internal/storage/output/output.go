// Package output holds the one rule for what a command's output may replace.
//
// An output may replace an earlier output of its own kind. Unless it is forced,
// it may not replace one of the command's inputs, a list of used puzzles, an
// edition's file, a players file, a working corpus, or any other database.
package output

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/support/lazy"
)

// A Kind tells which database or list, if any, is an earlier output of the same kind.
type Kind int

// The kinds of output.
const (
	Plain         Kind = iota // anything but the following
	PuzzleList                // a .txt export
	CorpusExport              // a .db export
	PlayersBackup             // a backup of a players file
)

// ListHeading is a line near the top of a list of used puzzles. A version follows it.
const ListHeading = "# Ninefold used list, version "

// AnyEdition is the [Guard.Mark] of a first check, which leaves editions to a later one.
const AnyEdition = "any"

// A Guard checks the outputs of one command.
type Guard struct {
	// Inputs are the files that the command reads or works on: its corpus, its
	// plan, its lists. They need not exist. An empty name and "-" are ignored.
	Inputs []string
	// Force is the --force flag.
	Force bool
	// Mark is that of the edition whose files may be replaced, if any, or [AnyEdition].
	Mark   string
	Claims Claims
}

// Check returns the reason why an output of some kind cannot be written to
// path, or nil. Call it before the work starts.
func (g Guard) Check(path string, kind Kind) error {
	if err := g.checkPlace(path); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if g.Force {
		return nil
	}
	if err := g.checkLoss(path, kind); err != nil {
		return Refusal(path, err.Error())
	}
	return nil
}

// Refusal returns the error for a file that is replaced only by force.
func Refusal(path, reason string) error {
	return fmt.Errorf("cannot write %s: %s; choose another name, or give --force to replace it", path, reason)
}

// companionSuffixes name the files that are kept beside a database.
var companionSuffixes = []string{"-wal", "-shm", "-journal", ".lock"}

// checkPlace finds the faults that force does not mend.
func (g Guard) checkPlace(path string) error {
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(path))
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return errors.New("it is a folder")
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	for _, suffix := range companionSuffixes {
		if owner, ok := strings.CutSuffix(path, suffix); ok && (g.isInput(owner) || isDatabase(owner)) {
			return fmt.Errorf("that name belongs to %s", owner)
		}
	}
	return nil
}

// checkLoss tells what replacing the file would destroy.
func (g Guard) checkLoss(path string, kind Kind) error {
	if g.isInput(path) {
		return errors.New("it is an input of this command")
	}
	if sqlitefile.HasLog(path) {
		return fmt.Errorf("it is a database that a program has open, or %s-wal is left from one", filepath.Base(path))
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	owner, claimErr := g.Claims.Owner(path)
	start, err := StartOf(path)
	err = cmp.Or(err, claimErr)
	header, isDatabase := sqlitefile.ParseHeader(start)
	switch {
	case err != nil:
		return fmt.Errorf("there is no telling what it holds (%w)", err)
	case HasListHeading(start):
		return errors.New("it is a list of used puzzles")
	case owner.Mark != "" && owner.Mark != g.Mark && g.Mark != AnyEdition:
		return fmt.Errorf("it is a file of edition %q", owner.Name)
	case owner.Mark == "" && IsList(start) && (kind != PuzzleList || !passesForExport(path, start)):
		return errors.New("it may be a list of used puzzles")
	case !isDatabase:
		return nil
	}
	switch header.ApplicationID {
	case sqlitefile.CorpusID:
		if header.WAL {
			return errors.New("it is a working corpus")
		}
		if kind != CorpusExport {
			return errors.New("it is a corpus")
		}
	case sqlitefile.PlayersID:
		if header.WAL || kind != PlayersBackup {
			return errors.New("it is a players file")
		}
	default:
		return errors.New("it is another program's SQLite database")
	}
	return nil
}

func (g Guard) isInput(path string) bool {
	return slices.ContainsFunc(g.Inputs, func(input string) bool {
		return input != "" && input != "-" && SameFile(input, path)
	})
}

func isDatabase(path string) bool {
	if sqlitefile.HasLog(path) {
		return true
	}
	start, _ := StartOf(path)
	_, found := sqlitefile.ParseHeader(start)
	return found
}

// HasListHeading reports whether a file's text says that it is a list of used puzzles.
func HasListHeading(text []byte) bool { return strings.Contains("\n"+string(text), "\n"+ListHeading) }

var firstPuzzle = lazy.Regexp(`^(\s|#[^\r\n]*[\r\n])*[0-9.]{81}(\s|$)`)

// IsList reports whether a file starts as a list of used puzzles does. Version 1
// has no heading, and only a classic puzzle first on each line.
func IsList(start []byte) bool { return HasListHeading(start) || firstPuzzle().Match(start) }

// passesForExport tells a .txt export from a list of version 1 as far as that can be done. They
// have the same bytes, unless a person has added a note to the list, so its name must tell too.
func passesForExport(path string, start []byte) bool {
	return !bytes.ContainsAny(start, "# \t") && !wordUsed().MatchString(filepath.Base(path))
}

var wordUsed = lazy.Regexp(`(?i)(^|[^a-z])used`)

// StartOf returns the first bytes of a file, in UTF-8 if it has a byte order mark. It
// returns nothing for a pipe, since opening one can block, nor for a database in use,
// since closing one that this process has open would drop SQLite's locks on it.
func StartOf(path string) ([]byte, error) {
	const size = 128 << 10
	if info, _ := os.Stat(path); info == nil || !info.Mode().IsRegular() || sqlitefile.HasLog(path) {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(io.LimitReader(file, size), unicode.BOMOverride(transform.Nop)))
}

// CheckStdout refuses a stdout that the shell has pointed at one of the inputs,
// as in `convert a.txt >> a.txt`, which would never end. The inputs are files
// or folders; stdin is one of them if there are none, or if one is "-".
func CheckStdout(stdout io.Writer, stdin io.Reader, inputs []string) error {
	out := regularFile(stdout)
	if out == nil {
		return nil
	}
	if len(inputs) == 0 || slices.Contains(inputs, "-") {
		if in := regularFile(stdin); in != nil && os.SameFile(in, out) {
			return errors.New("stdin and stdout are the same file: write to another file")
		}
	}
	for _, input := range inputs {
		// Whoever reads an input reports its faults.
		err := filepath.WalkDir(input, func(path string, _ fs.DirEntry, _ error) error {
			if in, _ := os.Stat(path); in != nil && os.SameFile(in, out) {
				return fmt.Errorf("%s is both an input and the output: write to another file", path)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// regularFile returns the regular file behind a stream, or nil.
func regularFile(stream any) fs.FileInfo {
	if file, ok := stream.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}

// SameFile reports whether two paths name one file, which need not exist yet.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	infoA, errA = os.Stat(filepath.Dir(a))
	infoB, errB = os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB) && filepath.Base(a) == filepath.Base(b)
}
