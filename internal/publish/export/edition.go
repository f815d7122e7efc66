package export

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// An edition is the puzzles that one export took, as a used list records them.
type edition struct {
	name     string
	listings []exclude.Listing // in their order
	recorded bool              // by an earlier export, which this one renders again
}

// owner returns the edition as the claims on its files name it. Nil, or one with no puzzles, claims none.
func (e *edition) owner() output.Edition {
	if e == nil || len(e.listings) == 0 {
		return output.Edition{}
	}
	hash := sha256.New()
	for i := range e.listings {
		fmt.Fprintln(hash, e.listings[i].Puzzle)
	}
	return output.Edition{Name: e.name, Mark: fmt.Sprintf("%x", hash.Sum(nil)[:8])}
}

// findEdition returns the list's edition of a name, or else a new one. Without a
// name, it is "edition-3" in a list of two.
func (u *usedList) findEdition(name string) *edition {
	if name == "" {
		names := u.editions()
		for n := len(names) + 1; name == "" || slices.ContainsFunc(names, sameName(name)); n++ {
			name = "edition-" + strconv.Itoa(n)
		}
	}
	e := &edition{name: name}
	for _, l := range u.listings {
		if strings.EqualFold(l.Edition, name) {
			e.name, e.listings, e.recorded = l.Edition, append(e.listings, l), true
		}
	}
	slices.SortStableFunc(e.listings, func(a, b exclude.Listing) int { return cmp.Compare(a.Number, b.Number) })
	e.listings = slices.CompactFunc(e.listings, func(a, b exclude.Listing) bool {
		return a.Number == b.Number && a.Puzzle.String() == b.Puzzle.String()
	})
	return e
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// editions returns their names, from the oldest.
func (u *usedList) editions() (names []string) {
	seen := map[string]bool{"": true}
	for i := range u.listings {
		if name := u.listings[i].Edition; !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}

// checkName refuses a new edition that would use up the whole corpus, if its name
// looks like a slip for one to render again.
func (x *exporter) checkName() error {
	if x.Edition == "" || len(x.Quotas) > 0 || !reflect.ValueOf(x.Filter).IsZero() {
		return nil
	}
	// Another number is the next volume, and no slip.
	digits := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	for _, name := range x.used.editions() {
		if isSlip(x.Edition, name) && slices.Equal(digits(x.Edition), digits(name)) {
			return fmt.Errorf("%s has no edition %q, but has %q: name that, or give a new one a plan, a count or a filter",
				x.Used, x.Edition, name)
		}
	}
	return nil
}

// record adds an entry to a new edition.
func (x *exporter) record(e *entry) {
	l := exclude.Listing{Puzzle: e.Puzzle, Edition: x.edition.name, Number: len(x.edition.listings) + 1}
	if len(x.chapters) > 0 {
		l.Quota, l.Name, l.Unnamed = e.quota+1, x.chapters[e.quota].name, !x.chapters[e.quota].named
	}
	if x.dated {
		l.Date = e.date.Format(time.DateOnly)
	}
	if e.FamilyID() != e.ID {
		l.Family = e.Family.String()
	}
	x.edition.listings = append(x.edition.listings, l)
}

// recall returns the rows of a recorded edition, and takes its quotas and dates.
func (x *exporter) recall(ctx context.Context) ([]pick, error) {
	listings, planned := x.edition.listings, x.chapters
	x.notef("rendering the %s of edition %q again, as they were chosen and ordered, whatever the filters say",
		humanize.Plural(len(listings), "puzzle"), x.edition.name)
	if err := x.checkStart(); err != nil {
		return nil, err
	}
	var quotas []int
	for _, l := range listings {
		if l.Quota != 0 && !slices.Contains(quotas, l.Quota) {
			quotas = append(quotas, l.Quota)
		}
	}
	slices.Sort(quotas)
	x.chapters, x.dated = make([]chapter, len(quotas)), listings[0].Date != ""
	picks := make([]pick, len(listings))
	for i, l := range listings {
		seq, found, err := x.from.SeqOf(ctx, l.Puzzle.ID())
		if err != nil {
			return nil, err
		}
		if !found {
			return nil, fmt.Errorf("%s lacks puzzle %d of edition %q: name the corpus that has it, or import %s",
				x.from.Path(), l.Number, x.edition.name, x.Used)
		}
		date, _ := time.Parse(time.DateOnly, cmp.Or(l.Date, listings[0].Date)) // The list has been checked.
		picks[i] = pick{seq: seq, day: dayOf(date), listing: int32(i)}
		if quota := slices.Index(quotas, l.Quota); quota >= 0 {
			picks[i].quota = int32(quota)
			x.chapters[quota] = chapter{name: l.Name, named: !l.Unnamed, count: x.chapters[quota].count + 1}
		}
	}
	x.rename(planned)
	return picks, nil
}

// checkStart refuses a start that would not have given a recorded edition its dates.
func (x *exporter) checkStart() error {
	first, err := time.Parse(time.DateOnly, x.edition.listings[0].Date)
	switch {
	case x.Start.IsZero():
		return nil
	case err != nil:
		return fmt.Errorf("edition %q has no dates: leave out --start", x.edition.name)
	case first.Before(x.Start) || dayOf(first)-dayOf(x.Start) >= daysInWeek:
		return fmt.Errorf("edition %q starts on %s, and keeps its dates: leave out --start, or name a new edition",
			x.edition.name, x.edition.listings[0].Date)
	}
	return nil
}

// rename gives a recorded edition's quotas the new names that its plan has for
// them, so that a chapter's title can be mended or translated. The plan is the
// edition's if it has the same counts.
func (x *exporter) rename(planned []chapter) {
	if !slices.EqualFunc(planned, x.chapters, func(a, b chapter) bool { return a.count == b.count }) {
		return
	}
	recorded := slices.Clone(x.chapters)
	for i, c := range planned {
		if c.named && !slices.ContainsFunc(recorded, func(old chapter) bool { return old.name == c.name }) {
			x.notef("quota %d, recorded as %q, has the plan's name %q", i+1, recorded[i].name, c.name)
			x.chapters[i] = c
		}
	}
}

// restore makes an entry the very puzzle that was published, where the corpus
// now holds an equivalent in its place.
func (e *entry) restore(ctx context.Context, published puzzle.Puzzle) (err error) {
	if e.Puzzle.String() != published.String() {
		e.Puzzle, e.Symmetry = published, published.Symmetry()
		e.Solution, err = solver.UniquePuzzle(ctx, published)
	}
	return err
}

// checkDates refuses to give a date a second puzzle.
func (x *exporter) checkDates(picks []pick) error {
	taken, last := map[string]string{}, ""
	for i := range x.used.listings {
		l := &x.used.listings[i]
		taken[l.Date], last = l.Edition, max(last, l.Date)
	}
	for _, p := range picks {
		date := dateOf(p.day).Format(time.DateOnly)
		if name, ok := taken[date]; ok {
			end, _ := time.Parse(time.DateOnly, last) // The list has been checked.
			return fmt.Errorf("%s already has a puzzle in %s: give --edition %q to render it again, or --start %s to go on",
				date, x.Used, name, end.AddDate(0, 0, 1).Format(time.DateOnly))
		}
	}
	return nil
}
