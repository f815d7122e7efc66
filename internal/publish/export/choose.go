package export

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// ErrShort means that the corpus cannot fill a quota, or a part of an exact
// split. Nothing has been written.
var ErrShort = errors.New("too few puzzles, so nothing was written")

// An Order sorts an export, within each quota if there are any.
type Order string

// The orders. All but the random one ascend, and keep the oldest first in a tie.
const (
	OldestFirst Order = ""
	ByEffort    Order = "effort"
	ByRating    Order = "rating"
	AtRandom    Order = "random"
)

// ParseOrder returns the order of that name.
func ParseOrder(name string) (Order, error) {
	order := Order(strings.ToLower(name))
	if order != ByEffort && order != ByRating && order != AtRandom {
		return "", fmt.Errorf("unknown order %.40q: choose effort, rating or random", name)
	}
	return order, nil
}

// A pick is a row of the corpus that goes into the export. An export holds only
// these in memory, and reads each row as it writes it.
type pick struct {
	seq   int64
	key   uint64 // what it is sorted by
	quota int32
	day   int32 // since the start of a dated series
	part  part  // of an exact split; partCount if that has no room for it
}

// choose returns the rows to export, in their final order.
func (x *exporter) choose(ctx context.Context) (picks []pick, err error) {
	if len(x.Quotas) > 0 {
		picks, err = x.fillQuotas(ctx)
	} else {
		picks, err = x.filter(ctx)
	}
	if len(x.Exclude) > 0 {
		x.notef("left out %s that --exclude names", humanize.Plural(len(x.excluded), "puzzle"))
	}
	if len(x.passedOver) > 0 {
		x.notef("left out %s that %s lists as used", humanize.Plural(len(x.passedOver), "puzzle"), x.Used)
	}
	if err != nil {
		return nil, err
	}
	if most := x.format.mostPuzzles; most != 0 && len(picks) > most {
		return nil, fmt.Errorf("%d puzzles match, and the format %s holds at most %d: choose fewer with a count or filters",
			len(picks), x.format.name, most)
	}
	picks, err = x.sortAndDeal(ctx, picks)
	if err != nil {
		return nil, err
	}
	if !x.Start.IsZero() {
		date(picks, x.Start)
	}
	return picks, nil
}

func (x *exporter) filter(ctx context.Context) ([]pick, error) {
	seqs, err := x.from.Seqs(ctx, x.narrowed(x.Filter, nil))
	if err != nil {
		return nil, err
	}
	if len(seqs) == 0 {
		x.notef("warning: no puzzle of %s matches", x.from.Path())
	}
	if len(seqs) < x.Filter.Limit {
		x.notef("warning: found only %s, fewer than the %d asked for", humanize.Plural(len(seqs), "puzzle"), x.Filter.Limit)
	}
	picks := make([]pick, len(seqs))
	for i, seq := range seqs {
		picks[i].seq = seq
	}
	return picks, nil
}

// narrowed returns a filter that also leaves out the excluded puzzles, the used
// ones, and the rows that are taken.
func (x *exporter) narrowed(f store.Filter, taken map[int64]bool) store.Filter {
	if len(x.Exclude) == 0 && x.used == nil && len(taken) == 0 {
		return f
	}
	match := f.Match
	f.Match = func(ctx context.Context, p *schema.Row) (bool, error) {
		if taken[p.Seq] {
			return false, nil
		}
		if match != nil {
			if ok, err := match(ctx, p); !ok || err != nil {
				return false, err
			}
		}
		switch {
		case x.Exclude[p.ID]:
			x.excluded[p.Seq] = true
		case x.used != nil && x.used.ids[p.ID]:
			x.passedOver[p.Seq] = true
		default:
			return true, nil
		}
		return false, nil
	}
	return f
}

// rows yields the row of each pick in turn.
func (x *exporter) rows(ctx context.Context, picks []pick) iter.Seq2[schema.Row, error] {
	seqs := make([]int64, len(picks))
	for i, p := range picks {
		seqs[i] = p.seq
	}
	return x.from.PuzzlesAt(ctx, seqs)
}

// sortAndDeal reads the picks' rows, if the order or an exact split depends on them.
func (x *exporter) sortAndDeal(ctx context.Context, picks []pick) ([]pick, error) {
	if x.Order == OldestFirst && !x.Split.exact {
		return picks, nil
	}
	var members []member
	i := 0
	for p, err := range x.rows(ctx, picks) {
		if err != nil {
			return nil, err
		}
		picks[i].key = x.sortKey(&p)
		if x.Split.exact {
			picks[i].part = partCount
			members = append(members, member{family: p.FamilyID(), index: i})
		}
		i++
	}
	if x.Split.exact {
		dropped, err := x.Split.deal(members, func(i int, p part) { picks[i].part = p })
		if err != nil {
			return nil, err
		}
		if dropped > 0 {
			x.notef("left out %s with relatives in a part that was full", humanize.Plural(dropped, "puzzle"))
		}
		picks = slices.DeleteFunc(picks, func(p pick) bool { return p.part == partCount })
	}
	if x.Order != OldestFirst {
		slices.SortFunc(picks, func(a, b pick) int {
			return cmp.Or(cmp.Compare(a.quota, b.quota), cmp.Compare(a.key, b.key), cmp.Compare(a.seq, b.seq))
		})
	}
	return picks, nil
}

func (x *exporter) sortKey(p *schema.Row) uint64 {
	switch x.Order {
	case ByEffort:
		return uint64(p.Rating.Effort)
	case ByRating:
		return uint64(p.Rating.ER)
	case AtRandom:
		seed := seedFor(p.ID, x.Seed, 0)
		return binary.BigEndian.Uint64(seed[:])
	}
	return 0
}

// seedFor returns the random bits of one variant of a puzzle. They do not depend
// on the rest of the export, so a larger one keeps those of a smaller.
func seedFor(id grid.ID, seed uint64, variant int) [sha256.Size]byte {
	return sha256.Sum256(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(id[:], seed), uint64(variant)))
}

const daysInWeek = 7

// date gives the first quota's puzzles the Mondays from start on, the second's
// the Tuesdays, and so on, and sorts them all by day.
func date(picks []pick, start time.Time) {
	var next [daysInWeek]int32
	for quota := range next {
		next[quota] = int32((int(time.Monday) + quota - int(start.Weekday()) + daysInWeek) % daysInWeek)
	}
	for i := range picks {
		p := &picks[i]
		p.day = next[p.quota]
		next[p.quota] += daysInWeek
	}
	slices.SortFunc(picks, func(a, b pick) int { return cmp.Compare(a.day, b.day) })
}
