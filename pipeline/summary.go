package pipeline

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A Summary tells what a run has stored, from its start and over any resumes.
type Summary struct {
	Seed    uint64
	Bands   map[rating.Band]int // new classic puzzles
	Quotas  []Yield
	Elapsed time.Duration // since the last start or resume
	Earlier int           // the puzzles that it had stored before that

	// Variants counts the new puzzles of each other kind, by band.
	Variants map[puzzle.Kind]map[rating.Band]int
}

// A Yield tells how one quota fared.
type Yield struct {
	Name         string // the quota's own, or such as "hard, 22-24 clues"
	Wanted, Made int
	Repeats      int   // puzzles that the corpus had already
	Work         int64 // in the unit of [Quota.Patience]
	GivenUp      bool  // its patience ran out, or its families are full

	// LeftOut counts the puzzles that were excluded, among the starting puzzles
	// or past their family's cap, since the last start or resume.
	LeftOut int

	Kind puzzle.Kind
}

// A shelf is the puzzles of one kind and band.
type shelf struct {
	kind puzzle.Kind
	band rating.Band
}

// A tally counts the puzzles of a run, and of its corpus.
type tally struct {
	inRun, inCorpus map[shelf]int
	taken           change // and not yet committed
}

func newTally() *tally { return &tally{inRun: map[shelf]int{}, inCorpus: map[shelf]int{}} }

// A change is what one transaction adds.
type change struct {
	puzzles map[shelf]int
	ratings []rating.Score // of the classic ones
	repeats int
}

func (t *tally) take(h *haul, receipt *store.Receipt) {
	if t.taken.puzzles == nil {
		t.taken.puzzles = map[shelf]int{}
	}
	for _, i := range receipt.Added {
		p := h.puzzle(i)
		t.taken.puzzles[shelf{kind: p.Puzzle.Kind(), band: p.Band()}]++
		if p.Puzzle.IsClassic() {
			t.taken.ratings = append(t.taken.ratings, p.Rating.ER)
		}
	}
	t.taken.repeats += len(receipt.Repeats)
}

// commit counts what was taken, and returns it.
func (t *tally) commit() change {
	added := t.taken
	t.taken = change{}
	for shelf, n := range added.puzzles {
		t.inRun[shelf] += n
		t.inCorpus[shelf] += n
	}
	return added
}

func summarize(seed uint64, c *collector, started time.Time) Summary {
	summary := Summary{
		Seed: seed, Earlier: c.earlier, Elapsed: time.Since(started),
		Bands: map[rating.Band]int{}, Variants: map[puzzle.Kind]map[rating.Band]int{},
	}
	for _, a := range c.accounts {
		p, kind := a.saved, a.order.Kind()
		summary.Quotas = append(summary.Quotas, Yield{
			Name: a.name, Kind: kind, Wanted: a.quota.Count, Made: p.Delivered, Repeats: p.Repeats, LeftOut: a.leftOut,
			Work: p.Work, GivenUp: (a.quota.Ended(p) || a.familiesFull) && p.Delivered < a.quota.Count,
		})
		if !kind.IsClassic() {
			summary.Variants[kind] = map[rating.Band]int{}
		}
	}
	for _, band := range rating.Bands() {
		summary.Bands[band] = c.tally.inRun[shelf{band: band}]
		for kind, bands := range summary.Variants {
			bands[band] = c.tally.inRun[shelf{kind: kind, band: band}]
		}
	}
	return summary
}

// writeBands writes a column of bands for each kind of the run, under its name
// unless all are classic.
func (s Summary) writeBands(text *strings.Builder) {
	var kinds []puzzle.Kind
	for _, y := range s.Quotas {
		if !slices.Contains(kinds, y.Kind) {
			kinds = append(kinds, y.Kind)
		}
	}
	if len(s.Variants) == 0 {
		kinds = []puzzle.Kind{{}}
	}
	row := func(title string, cell func(puzzle.Kind) string) {
		fmt.Fprintf(text, "%-7s", title)
		for _, kind := range kinds {
			fmt.Fprintf(text, " %*s", max(10, len(kind.String())+1), cell(kind))
		}
		text.WriteByte('\n')
	}
	if len(s.Variants) > 0 {
		row("", puzzle.Kind.String)
	}
	for _, band := range rating.Bands() {
		row(band.String(), func(kind puzzle.Kind) string {
			if kind.IsClassic() {
				return humanize.Count(s.Bands[band])
			}
			return humanize.Count(s.Variants[kind][band])
		})
	}
}

// String returns a table of the bands, and a line for each quota that is short.
// For a run that was finished already, it says that instead.
func (s Summary) String() string {
	made, repeats, leftOut := 0, 0, 0
	for _, y := range s.Quotas {
		made += y.Made
		repeats += y.Repeats
		leftOut += y.LeftOut
	}
	if made > 0 && made == s.Earlier && s.shortfall() == nil {
		return fmt.Sprintf("nothing to resume: 0 new, since the run with seed %d has all its %s",
			s.Seed, humanize.Plural(made, "puzzle"))
	}
	var text strings.Builder
	s.writeBands(&text)
	fmt.Fprintf(&text, "%-7s %10s", "total", humanize.Count(made))
	if s.Earlier > 0 {
		fmt.Fprintf(&text, " with the %s from before; %s", humanize.Count(s.Earlier), humanize.Count(made-s.Earlier))
	}
	fmt.Fprintf(&text, " new in %v, seed %d", s.Elapsed.Round(10*time.Millisecond), s.Seed)
	if repeats > 0 {
		fmt.Fprintf(&text, "; repeats dropped: %s", humanize.Count(repeats))
	}
	if leftOut > 0 {
		fmt.Fprintf(&text, "; left out: %s", humanize.Count(leftOut))
	}
	for _, y := range s.Quotas {
		if y.Made < y.Wanted {
			fmt.Fprintf(&text, "\nshort: %s from %s units of work", y.words(), humanize.Count(y.Work))
			if y.GivenUp {
				text.WriteString("; given up")
			}
		}
	}
	return text.String()
}

func (y Yield) words() string {
	return fmt.Sprintf("%q has %s of %s", y.Name, humanize.Count(y.Made), humanize.Count(y.Wanted))
}

// shortfall returns nil if every quota is met.
func (s Summary) shortfall() error {
	var short []string
	for _, y := range s.Quotas {
		if y.Made < y.Wanted {
			short = append(short, y.words())
		}
	}
	if short == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrShort, strings.Join(short, "; "))
}
