package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/xrash/smetrics"

	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/humanize"
)

// A usedList is a text file of the puzzles that have been published: see [exclude.Listing].
// An export holds its lock from reading it until it has added to it.
//
// The export's files and the list cannot be renamed into place in one step. So
// the new lines first go into a journal beside the list, and whoever finds a
// journal finishes the update. Its first line names the staged file that is
// renamed first: while that exists, nothing was published.
type usedList struct {
	path     string // with symbolic links followed
	lock     *flock.Flock
	text     []byte
	listings []exclude.Listing
}

const lockPoll = 50 * time.Millisecond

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
	if meant := nearMiss(path); meant != "" {
		return fmt.Errorf("there is no list %s, but there is %s: name that, or to start a new list first make %[1]s "+
			"an empty file", path, meant)
	}
	return output.Guard{Inputs: []string{corpusPath}, Force: true}.Check(path, output.Plain)
}

// nearMiss returns the list that a missing one is likely to be a slip for, or "".
// Starting that afresh would print the first volume again.
func nearMiss(path string) string {
	if _, err := os.Stat(path); err == nil {
		return ""
	}
	typed := filepath.Base(path)
	files, _ := os.ReadDir(filepath.Dir(path)) // A missing folder is reported later.
	for _, file := range files {
		name := file.Name()
		isNear := isSlip(typed, name) || isSlip(cutName(typed).stem, cutName(name).stem)
		other := filepath.Join(filepath.Dir(path), file.Name())
		if !isNear {
			continue
		}
		start, _ := output.StartOf(other)
		if owner, _ := (output.Claims{}).Owner(other); output.IsList(start) && owner.Mark == "" {
			return other
		}
	}
	return ""
}

// isSlip reports whether a name is within two typing errors of another, and has
// at least half of its stem right.
func isSlip(typed, meant string) bool {
	slips := smetrics.WagnerFischer(strings.ToLower(typed), strings.ToLower(meant), 1, 1, 1)
	return slips <= min(2, len(cutName(meant).stem)/2)
}

// openUsed waits for the list's lock, and reads it. The caller defers close.
func openUsed(ctx context.Context, path string, notef func(string, ...any)) (*usedList, error) {
	u := &usedList{path: path}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		u.path = target
	}
	if err := u.acquire(ctx, func() { notef("waiting for another export that uses %s", path) }); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	var err error
	u.text, u.listings, err = exclude.ReadList(path)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = u.replayJournal(notef)
	}
	if err != nil {
		u.close()
		return nil, err
	}
	notef("%s", u.describe(path))
	return u, nil
}

// describe says which list this is, and what it holds.
func (u *usedList) describe(name string) string {
	const mostNamed = 5
	if !exists(u.path) {
		return "the list " + name + " does not exist yet, so no puzzle counts as used"
	}
	text, names := "the list "+name+" holds "+humanize.Plural(len(u.listings), "used puzzle"), u.editions()
	if len(names) == 0 {
		return text
	}
	text += " and " + humanize.Plural(len(names), "edition") + ":"
	if len(names) > mostNamed {
		text, names = text+" ...", names[len(names)-mostNamed:]
	}
	for _, name := range names {
		text += " " + strconv.Quote(name)
	}
	return text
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

// replayJournal finishes the update of an export that was killed.
func (u *usedList) replayJournal(notef func(string, ...any)) error {
	if !exists(u.journal()) {
		return nil
	}
	text, listings, err := exclude.ReadList(u.journal())
	if err != nil {
		return err
	}
	var firstStaged string
	_, _ = fmt.Sscanf(string(text), "# %q", &firstStaged) // With no name, the puzzles count as published.
	_, lines, _ := bytes.Cut(text, []byte("\n"))
	if _, err := os.Stat(firstStaged); err == nil || bytes.Contains(u.text, lines) {
		return os.Remove(u.journal())
	}
	u.listings = append(u.listings, listings...)
	notef("an earlier export was stopped as it finished, so its %s count as used",
		humanize.Plural(len(listings), "puzzle"))
	return u.extend(lines)
}

// extend adds lines to the list, and ends the journal.
func (u *usedList) extend(lines []byte) error {
	if !output.HasListHeading(u.text) {
		u.text = fmt.Appendf(nil, "%s%d\n%s", output.ListHeading, exclude.ListVersion, u.text)
	}
	if !bytes.HasSuffix(u.text, []byte("\n")) {
		u.text = append(u.text, '\n')
	}
	u.text = append(u.text, lines...)
	if err := atomicfile.WriteFile(u.path, u.text); err != nil {
		return err
	}
	return os.Remove(u.journal())
}

// commitWith has publish rename an export's files, from firstStaged on, and then
// adds its edition to the list.
func (u *usedList) commitWith(e *edition, firstStaged string, publish func() error) (err error) {
	var added []byte
	for i := range e.listings {
		added = e.listings[i].AppendTo(added)
	}
	if firstStaged != "" {
		firstStaged, err = filepath.Abs(firstStaged)
		if err != nil {
			return err
		}
	}
	if err := atomicfile.WriteFile(u.journal(), fmt.Appendf(nil, "# %q\n%s", firstStaged, added)); err != nil {
		return err
	}
	if err := publish(); err != nil {
		if _, missing := os.Stat(firstStaged); missing == nil {
			_ = os.Remove(u.journal()) // If it stays, a few puzzles are never printed.
		}
		return err
	}
	if err := u.extend(added); err != nil {
		return fmt.Errorf("the export is whole, and the next one will add it to the list: %w", err)
	}
	return nil
}
