package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// A usedList is a text file of the puzzles that have been published, one a line.
// An export holds its lock from reading it until it has added to it.
//
// The export's files and the list cannot be renamed into place in one step. So
// the new lines first go into a journal beside the list, and whoever finds a
// journal finishes the update. Its first line names the staged file that is
// renamed first: while that exists, nothing was published.
type usedList struct {
	path  string // with symbolic links followed
	lock  *flock.Flock
	text  []byte
	ids   map[grid.ID]bool
	added []byte // the lines of this export
}

const (
	largestUsedList = 1 << 30
	lockPoll        = 50 * time.Millisecond
)

func checkUsedPath(path, corpusPath string) error {
	if path == Stdout || cutName(path).gzip != "" || output.SameFile(path, corpusPath) {
		return fmt.Errorf("%s cannot be the list of used puzzles, which is a plain text file", path)
	}
	// Starting a new list in place of one on a disk that is not mounted would
	// print its puzzles again.
	if target, err := os.Readlink(path); err == nil {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("the list of used puzzles %s is a link to %s, which is missing", path, target)
		}
	}
	return output.Guard{Inputs: []string{corpusPath}, Force: true}.Check(path, output.Plain)
}

// openUsed waits for the list's lock, and reads it. The caller defers close.
func openUsed(ctx context.Context, path string, notef func(string, ...any)) (*usedList, error) {
	u := &usedList{path: path, ids: map[grid.ID]bool{}}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		u.path = target
	}
	if err := u.acquire(ctx, func() { notef("waiting for another export that uses %s", path) }); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	var err error
	u.text, err = readList(path)
	if err == nil {
		_, err = u.learn(path, u.text)
	}
	if err == nil {
		err = u.replayJournal(notef)
	}
	if err != nil {
		u.close()
		return nil, err
	}
	return u, nil
}

func (u *usedList) journal() string { return u.path + ".journal" }

// acquire takes the lock, which the system lets go of if the process dies.
func (u *usedList) acquire(ctx context.Context, waiting func()) error {
	for tries := 0; ; tries++ {
		u.lock = flock.New(u.path+".lock", flock.SetPermissions(0o666))
		locked, err := u.lock.TryLock()
		if err != nil {
			return err
		}
		if locked {
			// The last holder may have removed the file after it was opened here.
			held, _ := u.lock.Stat()
			if named, err := os.Stat(u.lock.Path()); err == nil && os.SameFile(held, named) {
				return nil
			}
			_ = u.lock.Unlock()
		}
		if tries == 0 {
			waiting()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lockPoll):
		}
	}
}

func (u *usedList) close() {
	_ = os.Remove(u.lock.Path()) // One that stays blocks nobody.
	_ = u.lock.Unlock()
}

// readList returns a file's text, or none if it is missing.
func readList(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > largestUsedList:
		return nil, fmt.Errorf("%s: a list of used puzzles is a file of at most 1 GiB", path)
	}
	return os.ReadFile(path)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// learn takes in the puzzles of a list, and returns the lines of those that were
// new. It reads only lines of 81 characters, since those are what is added:
// after a table or a drawn grid, no other reader would find them.
func (u *usedList) learn(name string, text []byte) (fresh []byte, err error) {
	number := 0
	for line := range strings.Lines(lineEnds.Replace(strings.TrimPrefix(string(text), "\ufeff"))) {
		number++
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		puzzle, err := grid.Parse(fields[0])
		if err != nil {
			return nil, fmt.Errorf("%s:%d: a list of used puzzles has one a line (--exclude reads other formats): %w",
				name, number, err)
		}
		if id := puzzle.ID(); !u.ids[id] {
			u.ids[id] = true
			fresh = fmt.Appendln(fresh, puzzle)
		}
	}
	return fresh, nil
}

// replayJournal finishes the update of an export that was killed.
func (u *usedList) replayJournal(notef func(string, ...any)) error {
	text, err := readList(u.journal())
	if text == nil || err != nil {
		return err
	}
	var firstStaged string
	_, _ = fmt.Sscanf(string(text), "# %q", &firstStaged) // With no name, the puzzles count as published.
	if _, err := os.Stat(firstStaged); err == nil {
		return os.Remove(u.journal())
	}
	fresh, err := u.learn(u.journal(), text)
	if err != nil {
		return err
	}
	if len(fresh) > 0 {
		notef("an earlier export was stopped as it finished, so its %s count as used",
			humanize.Plural(bytes.Count(fresh, []byte("\n")), "puzzle"))
	}
	return u.extend(fresh)
}

// extend adds lines to the list, and ends the journal.
func (u *usedList) extend(lines []byte) error {
	if len(u.text) > 0 && !bytes.HasSuffix(u.text, []byte("\n")) {
		u.text = append(u.text, '\n')
	}
	u.text = append(u.text, lines...)
	if err := writeFile(u.path, u.text); err != nil {
		return err
	}
	return os.Remove(u.journal())
}

func (u *usedList) add(puzzle *grid.Grid) { u.added = fmt.Appendln(u.added, puzzle) }

// commitWith has publish rename an export's files, from firstStaged on, and then
// adds the export's puzzles to the list.
func (u *usedList) commitWith(firstStaged string, publish func() error) (err error) {
	if firstStaged != "" {
		firstStaged, err = filepath.Abs(firstStaged)
		if err != nil {
			return err
		}
	}
	if err := writeFile(u.journal(), fmt.Appendf(nil, "# %q\n%s", firstStaged, u.added)); err != nil {
		return err
	}
	if err := publish(); err != nil {
		if _, missing := os.Stat(firstStaged); missing == nil {
			_ = os.Remove(u.journal()) // If it stays, a few puzzles are never printed.
		}
		return err
	}
	if err := u.extend(u.added); err != nil {
		return fmt.Errorf("the export is whole, and the next one will add it to the list: %w", err)
	}
	return nil
}

func writeFile(path string, text []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}
