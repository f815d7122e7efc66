package pipeline

import (
	"fmt"
	"strings"
	"time"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
)

// A Summary tells what a run has stored, from its start and over any resumes.
type Summary struct {
	Seed    uint64
	Bands   map[rating.Band]int // new puzzles
	Quotas  []Yield
	Elapsed time.Duration // since the last start or resume
}

// A Yield tells how one quota fared.
type Yield struct {
	Name         string // such as "hard, 22-24 clues"
	Wanted, Made int
	Repeats      int   // puzzles that the corpus had already
	Work         int64 // in the unit of [Quota.Patience]
	GivenUp      bool  // its patience ran out
}

func summarize(seed uint64, c *collector, started time.Time) Summary {
	summary := Summary{Seed: seed, Bands: map[rating.Band]int{}, Elapsed: time.Since(started)}
	for _, band := range rating.Bands() {
		summary.Bands[band] = c.metrics.inRun[band]
	}
	short := 0
	for _, s := range c.streams {
		p := s.saved
		summary.Quotas = append(summary.Quotas, Yield{
			Name: s.order.String(), Wanted: s.quota.Count, Made: p.Delivered, Repeats: p.Repeats, Work: p.Work,
			GivenUp: s.quota.Ended(p) && p.Delivered < s.quota.Count,
		})
		if p.Delivered < s.quota.Count {
			short++
		}
	}
	c.metrics.short.Set(float64(short))
	return summary
}

// String returns a table of the bands, and a line for each quota that is short.
func (s Summary) String() string {
	var text strings.Builder
	for _, band := range rating.Bands() {
		fmt.Fprintf(&text, "%-7v %10s\n", band, humanize.Count(s.Bands[band]))
	}
	made, repeats := 0, 0
	for _, y := range s.Quotas {
		made += y.Made
		repeats += y.Repeats
	}
	fmt.Fprintf(&text, "%-7s %10s new in %v, seed %d", "total", humanize.Count(made), s.Elapsed.Round(10*time.Millisecond), s.Seed)
	if repeats > 0 {
		fmt.Fprintf(&text, "; repeats dropped: %s", humanize.Count(repeats))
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
