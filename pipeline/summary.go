package pipeline

import (
	"fmt"
	"strings"
	"time"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
)

// A Summary tells what a run has stored, from its start and over any resumes.
type Summary struct {
	Seed    uint64
	Bands   map[rating.Band]int // new puzzles
	Quotas  []Yield
	Elapsed time.Duration // since the last start or resume
	Earlier int           // the puzzles that it had stored before that
}

// A Yield tells how one quota fared.
type Yield struct {
	Name         string // the quota's own, or such as "hard, 22-24 clues"
	Wanted, Made int
	Repeats      int   // puzzles that the corpus had already
	Work         int64 // in the unit of [Quota.Patience]
	GivenUp      bool  // its patience ran out

	// LeftOut counts the puzzles that were excluded, among the starting puzzles
	// or past their family's cap, since the last start or resume.
	LeftOut int
}

// A tally counts the puzzles of a run, and of its corpus, by band.
type tally struct {
	inRun, inCorpus [rating.Extreme + 1]int
	taken           change // and not yet committed
}

// A change is what one transaction adds.
type change struct {
	ratings []rating.Score // of its new puzzles
	repeats int
}

func (t *tally) take(result *shard.Result, receipt *store.Receipt) {
	for _, i := range receipt.Added {
		t.taken.ratings = append(t.taken.ratings, result.Puzzles[i].Rating.ER)
	}
	t.taken.repeats += len(receipt.Repeats)
}

// commit counts what was taken, and returns it.
func (t *tally) commit() change {
	added := t.taken
	t.taken = change{}
	for _, er := range added.ratings {
		t.inRun[er.Band()]++
		t.inCorpus[er.Band()]++
	}
	return added
}

func summarize(seed uint64, c *collector, started time.Time) Summary {
	summary := Summary{Seed: seed, Bands: map[rating.Band]int{}, Earlier: c.earlier, Elapsed: time.Since(started)}
	for _, band := range rating.Bands() {
		summary.Bands[band] = c.tally.inRun[band]
	}
	for _, s := range c.streams {
		p := s.saved
		summary.Quotas = append(summary.Quotas, Yield{
			Name: s.name, Wanted: s.quota.Count, Made: p.Delivered, Repeats: p.Repeats, LeftOut: s.leftOut, Work: p.Work,
			GivenUp: s.quota.Ended(p) && p.Delivered < s.quota.Count,
		})
	}
	return summary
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
	for _, band := range rating.Bands() {
		fmt.Fprintf(&text, "%-7v %10s\n", band, humanize.Count(s.Bands[band]))
	}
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
