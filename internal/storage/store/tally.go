package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Each commit keeps tallies of the rows that it adds, so that counting the corpus,
// or finding the rows of a run, does not take reading it. The last migration says
// how they stay true when another program changes a row.

// blockMask holds the bits in which the row numbers of one block differ.
const blockMask = 1<<16 - 1

func blockOf(seq int64) span { return span{first: seq &^ blockMask, last: seq | blockMask} }

// A group is the rows of one run, kind and band in one block.
type group struct {
	block int64 // its lowest possible row number
	run   int64
	kind  puzzle.Kind
	band  rating.Band
}

// A tally sums up a group.
type tally struct {
	span
	puzzles int
	digest  uint64
	traits  traits
}

type tallies map[group]*tally

// add counts a row. Its stored values may be nil. Rows must come in order.
func (all tallies) add(p *schema.Row, values []schema.Value) {
	if values == nil {
		values = allColumns.get(make([]schema.Value, 0, 32), p)
	}
	g := group{block: blockOf(p.Seq).first, run: p.Run, kind: p.Puzzle.Kind(), band: p.Band()}
	t := all[g]
	if t == nil {
		t = &tally{span: span{first: p.Seq}, traits: traits{}}
		all[g] = t
	}
	t.last = p.Seq
	t.puzzles++
	t.digest += digestOf(p.Seq, values)
	eachTrait(p, t.traits.add)
}

// inOrder returns the groups by their first rows.
func (all tallies) inOrder() []group {
	return slices.SortedFunc(maps.Keys(all), func(a, b group) int { return cmp.Compare(all[a].first, all[b].first) })
}

var errBadTally = fmt.Errorf("%w: its totals cannot be read; rerate makes them anew", sqlitefile.ErrDamaged)

// saveTallies adds the batch's tallies to those of the corpus. A block that lacks
// its tallies is left so.
func (b *Batch) saveTallies() error {
	tallied := map[int64]bool{}
	for _, g := range b.tallies.inOrder() {
		t := b.tallies[g]
		whole, known := tallied[g.block]
		if !known {
			err := b.tx.QueryRow(`
				SELECT (SELECT max(seq) FROM puzzle_rows WHERE seq BETWEEN ?1 AND ?2)
				    IS (SELECT max(last) FROM tallies WHERE first BETWEEN ?1 AND ?2 AND layout = ?3)`,
				g.block, t.first-1, traitLayout()).Scan(&whole)
			if err != nil {
				return err
			}
			tallied[g.block] = whole
		}
		if !whole {
			continue
		}
		if err := saveTally(b.tx, g, t); err != nil {
			return err
		}
	}
	return nil
}

// saveTally adds the tally of a group's newest rows to that of its earlier ones.
func saveTally(tx *sql.Tx, g group, t *tally) error {
	var (
		puzzles int
		digest  int64
		earlier []byte
	)
	first, kind := t.first, storedKind(g.kind)
	err := tx.QueryRow(`
		SELECT first, puzzles, digest, traits FROM tallies
		WHERE first BETWEEN ? AND ? AND run = ? AND kind IS ? AND band = ?`,
		g.block, t.first, g.run, kind, g.band.String()).Scan(&first, &puzzles, &digest, &earlier)
	switch {
	case errors.Is(err, sql.ErrNoRows):
	case err != nil:
		return err
	case !decodeTraits(earlier, t.traits.add):
		return errBadTally
	}
	return insert(tx, "REPLACE INTO tallies", first, t.last, g.run, kind, g.band.String(),
		t.puzzles+puzzles, int64(t.digest)+digest, traitLayout(), t.traits.encode())
}

// A storedTally is a tally as it is read. Only some readers ask for its traits.
type storedTally struct {
	group
	span
	puzzles int
	digest  uint64
	traits  []byte
}

// A block is the rows of a block that may meet a condition.
type block struct {
	span // of all its rows

	// If it is tallied, these are its tallies that meet the condition.
	tallied bool
	tallies []storedTally
}

// puzzles returns the number of rows that its tallies count.
func (b *block) puzzles() (n int) {
	for i := range b.tallies {
		n += b.tallies[i].puzzles
	}
	return n
}

// selected returns the span outside which no row meets the condition.
func (b *block) selected() span {
	if !b.tallied {
		return b.span
	}
	within := span{first: math.MaxInt64, last: math.MinInt64}
	for i := range b.tallies {
		t := &b.tallies[i]
		within = span{first: min(within.first, t.first), last: max(within.last, t.last)}
	}
	return within
}

// blocksQuery finds the blocks by stepping from each to the next, since deleted rows
// leave gaps of any size, and also from the tallies, since damage may hide rows. A
// block is tallied if its tallies reach its last row.
const blocksQuery = `
	SELECT low, high, tallied, first, last, run, kind, band, puzzles, digest, %s FROM (
		WITH RECURSIVE steps(start) AS (
			SELECT min(seq) & ~65535 FROM puzzle_rows WHERE seq >= ?1
			UNION
			SELECT (SELECT min(seq) & ~65535 FROM puzzle_rows WHERE seq > start | 65535) FROM steps WHERE start <= ?2),
		starts(start) AS (
			SELECT start FROM steps WHERE start <= ?2
			UNION
			SELECT first & ~65535 FROM tallies WHERE first BETWEEN ?1 AND ?2 | 65535),
		spans AS MATERIALIZED (
			SELECT start,
			       (SELECT min(seq) FROM puzzle_rows WHERE seq BETWEEN start AND start | 65535) AS low,
			       (SELECT max(seq) FROM puzzle_rows WHERE seq BETWEEN start AND start | 65535) AS high,
			       (SELECT max(last) FROM tallies WHERE first BETWEEN start AND start | 65535 AND layout = ?3) AS reach
			FROM starts)
		SELECT start, coalesce(low, start) AS low, coalesce(high, start) AS high,
		       coalesce(reach >= coalesce(high, start), FALSE) AS tallied
		FROM spans)
	LEFT JOIN tallies ON tallied AND first BETWEEN start AND start | 65535 AND %s
	ORDER BY start, first`

// blocks returns the blocks that a span touches, oldest first, as they are at one
// moment. The condition may name only the run, the kind and the band.
func (s *Store) blocks(ctx context.Context, within span, c condition, withTraits bool) ([]block, error) {
	query := fmt.Sprintf(blocksQuery, map[bool]string{true: "traits", false: "NULL"}[withTraits], c.text)
	args := append([]any{blockOf(within.first).first, within.last, traitLayout()}, c.args...)
	found, err := collect(ctx, s, scanBlock, query, args...)
	var blocks []block
	for _, b := range found {
		if last := len(blocks) - 1; last >= 0 && blocks[last].span == b.span {
			blocks[last].tallies = append(blocks[last].tallies, b.tallies...)
		} else {
			blocks = append(blocks, b)
		}
	}
	return blocks, err
}

// scanBlock returns a block with at most one of its tallies.
func scanBlock(rows *sql.Rows) (b block, err error) {
	var (
		first, last, run, kind, band, puzzles, digest field
		t                                             storedTally
	)
	err = rows.Scan(&b.first, &b.last, &b.tallied, &first, &last, &run, &kind, &band, &puzzles, &digest, &t.traits)
	if err != nil || first.Null {
		return b, err
	}
	t.group, err = parseGroup(b.first, run, kind, band)
	t.span, t.puzzles, t.digest = span{first: first.Int, last: last.Int}, int(puzzles.Int), uint64(digest.Int)
	b.tallies = []storedTally{t}
	return b, err
}

func parseGroup(seq int64, run, kind, band field) (g group, err error) {
	g = group{block: blockOf(seq).first, run: run.Int}
	g.band, err = rating.ParseBand(band.Text)
	if err == nil {
		g.kind, err = parseKind(kind)
	}
	if err != nil {
		return g, fmt.Errorf("%w: %w; verify names the row", sqlitefile.ErrDamaged, err)
	}
	return g, nil
}

// retally gives the blocks that lack them their tallies, but for those with a row
// that cannot be read.
func (w *Writer) retally(ctx context.Context) error {
	blocks, err := w.blocks(ctx, allRows, nothing, false)
	if err != nil {
		return err
	}
	for _, b := range blocks {
		if b.tallied {
			continue
		}
		err := w.retallyBlock(ctx, blockOf(b.first))
		if _, wrongRow := errors.AsType[*RowError](err); err != nil && !wrongRow {
			return err
		}
	}
	return nil
}

func (w *Writer) retallyBlock(ctx context.Context, within span) error {
	// This number grows when another program commits, and may have changed the rows.
	const changesQuery = "PRAGMA data_version"
	before, err := fetch[int64](ctx, w.Store, changesQuery)
	if err != nil {
		return err
	}
	all := tallies{}
	for p, err := range w.rowsWhere(ctx, within, everything) {
		if err != nil {
			return err
		}
		all.add(&p, nil)
	}
	return w.update(ctx, func(tx *sql.Tx) error {
		var after int64
		if err := tx.QueryRow(changesQuery).Scan(&after); err != nil || after != before {
			return err
		}
		_, err := tx.Exec("DELETE FROM tallies WHERE first BETWEEN ? AND ?", within.first, within.last)
		for _, g := range all.inOrder() {
			if err == nil {
				err = saveTally(tx, g, all[g])
			}
		}
		return err
	})
}
