package export

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// ErrShort means that the corpus cannot fill a quota, or a part of [Sizes].
// Nothing has been written.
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
	sorting := Order(strings.ToLower(name))
	if sorting != ByEffort && sorting != ByRating && sorting != AtRandom {
		return "", fmt.Errorf("unknown order %.40q: choose effort, rating or random", name)
	}
	return sorting, nil
}

// A pick is a row of the corpus that goes into the export. An export holds only
// these in memory, and reads each row as it writes it.
type pick struct {
	seq     int64
	key     uint64 // what it is sorted by
	quota   int32
	day     int32 // of a dated series: see [dayOf]
	listing int32 // its place in a recorded edition
	part    part
}

// choose returns the rows to export, in their final order.
func (x *exporter) choose(ctx context.Context) (picks []pick, err error) {
	if x.isRepeat() {
		picks, err = x.recall(ctx)
	} else {
		picks, err = x.chooseAnew(ctx)
	}
	if err == nil && x.Split.isSet() {
		picks, err = x.deal(ctx, picks)
	}
	if err != nil {
		return nil, err
	}
	if most := x.format.mostPuzzles; most != 0 && len(picks) > most {
		return nil, fmt.Errorf("%d puzzles match, and the format %s holds at most %d: choose fewer with a count or filters",
			len(picks), x.format.name, most)
	}
	if x.isRepeat() {
		return picks, nil
	}
	if err := x.sort(ctx, picks); err != nil {
		return nil, err
	}
	if x.dated {
		date(picks, x.Start)
	}
	if x.dated && x.used != nil {
		err = x.checkDates(picks)
	}
	return picks, err
}

// isRepeat reports whether the export renders a recorded edition again.
func (x *exporter) isRepeat() bool { return x.edition != nil && x.edition.recorded }

func (x *exporter) chooseAnew(ctx context.Context) ([]pick, error) {
	if x.dated && len(x.Quotas) == 0 {
		return nil, errStart
	}
	if err := x.checkName(); err != nil {
		return nil, err
	}
	if err := x.excluded.AddFiles(ctx, x.from, x.Readers, x.Log, x.Exclude); err != nil {
		return nil, err
	}
	if x.used != nil {
		if err := x.published.Add(ctx, x.from, x.used.listings); err != nil {
			return nil, err
		}
	}
	defer x.noteBarred()
	if len(x.Quotas) > 0 {
		return x.fillQuotas(ctx)
	}
	return x.filter(ctx)
}

// A barred set is the puzzles of some lists and their kin, with the rows that it has kept out.
type barred struct {
	exclude.Set
	listed, kin map[int64]bool
}

func newBarred() *barred {
	return &barred{Set: exclude.Set{}, listed: map[int64]bool{}, kin: map[int64]bool{}}
}

func (b *barred) keepsOut(row *schema.Row) bool {
	switch b.Tie(&row.Graded) {
	case exclude.Listed:
		b.listed[row.Seq] = true
	case exclude.Kin:
		b.kin[row.Seq] = true
	default:
		return false
	}
	return true
}

func (x *exporter) noteBarred() {
	note := func(b *barred, source string) {
		text := fmt.Sprintf("left out %s that %s", humanize.Plural(len(b.listed), "puzzle"), source)
		if len(b.kin) > 0 {
			text += fmt.Sprintf(", and %d of their kin, with the same family or solution grid", len(b.kin))
		}
		x.notef("%s", text)
	}
	if len(x.Exclude) > 0 {
		note(x.excluded, "--exclude names")
	}
	if len(x.published.listed)+len(x.published.kin) > 0 {
		note(x.published, x.Used+" lists as used")
	}
}

func (x *exporter) filter(ctx context.Context) ([]pick, error) {
	seqs, err := x.take(ctx, x.narrowed(x.Filter, nil))
	if err != nil {
		return nil, err
	}
	if len(seqs) == 0 {
		x.noteNoMatch()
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

// NoteOtherKinds says how many puzzles a filter leaves out for want of a kind.
func NoteOtherKinds(ctx context.Context, corpus *store.Store, f store.Filter, log io.Writer) error {
	if len(f.Kinds) > 0 || f.AnyKind {
		return nil
	}
	census, err := corpus.Census(ctx, f.Runs...)
	if others := census.Total() - census.Of(puzzle.Kind{}); others > 0 {
		fmt.Fprintf(log, "note: left out %s of other kinds than classic; --kind any takes them\n",
			humanize.Plural(others, "puzzle"))
	}
	return err
}

func (x *exporter) noteNoMatch() { x.notef("warning: no puzzle of %s matches", x.from.Path()) }

// narrowed returns a filter that also leaves out the excluded puzzles, the used
// ones, their kin, and the rows that are taken.
func (x *exporter) narrowed(f store.Filter, taken map[int64]bool) store.Filter {
	if len(x.excluded.Set)+len(x.published.Set)+len(taken) == 0 {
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
		return !x.excluded.keepsOut(p) && !x.published.keepsOut(p), nil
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

func (x *exporter) sort(ctx context.Context, picks []pick) error {
	if x.Order == OldestFirst {
		return nil
	}
	i := 0
	for p, err := range x.rows(ctx, picks) {
		if err != nil {
			return err
		}
		picks[i].key = x.sortKey(&p)
		i++
	}
	slices.SortFunc(picks, func(a, b pick) int {
		return cmp.Or(cmp.Compare(a.quota, b.quota), cmp.Compare(a.key, b.key), cmp.Compare(a.seq, b.seq))
	})
	return nil
}

// sortKey ranks a variant, which has no rating and no effort, by its simple path:
// its band, its hardest technique, and then its steps, a harder one counting more.
// By effort, variants follow all classic puzzles; by rating, those of their band.
func (x *exporter) sortKey(p *schema.Row) uint64 {
	const bandShift, hardestShift = 48, 32
	band := uint64(p.Band()) << bandShift
	switch {
	case x.Order == AtRandom:
		return randomKey(p.ID, x.Seed)
	case p.Puzzle.IsClassic() && x.Order == ByEffort:
		return uint64(p.Rating.Effort)
	case p.Puzzle.IsClassic():
		return band | uint64(p.Rating.ER)
	}
	key := band | uint64(p.Tags.Hardest+1)<<hardestShift
	for technique, steps := range p.Tags.Counts {
		key += uint64(technique) * uint64(steps)
	}
	return key
}

func randomKey(id grid.ID, seed uint64) uint64 {
	bits := seedFor(id, seed, 0)
	return binary.BigEndian.Uint64(bits[:])
}

// seedFor returns the random bits of one variant of a puzzle. They do not depend
// on the rest of the export, so a larger one keeps those of a smaller.
func seedFor(id grid.ID, seed uint64, variant int) [sha256.Size]byte {
	return sha256.Sum256(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(id[:], seed), uint64(variant)))
}

const (
	daysInWeek   = 7
	secondsInDay = 24 * 60 * 60
)

// dayOf counts the days from 1970 to a midnight in UTC.
func dayOf(date time.Time) int32 { return int32(date.Unix() / secondsInDay) }

func dateOf(day int32) time.Time { return time.Unix(int64(day)*secondsInDay, 0).UTC() }

// date gives the first quota's puzzles the Mondays from start on, the second's
// the Tuesdays, and so on, and sorts them all by day.
func date(picks []pick, start time.Time) {
	var next [daysInWeek]int32
	for quota := range next {
		next[quota] = dayOf(start) + int32((int(time.Monday)+quota-int(start.Weekday())+daysInWeek)%daysInWeek)
	}
	for i := range picks {
		p := &picks[i]
		p.day = next[p.quota]
		next[p.quota] += daysInWeek
	}
	slices.SortFunc(picks, func(a, b pick) int { return cmp.Compare(a.day, b.day) })
}
