package store

import (
	"context"
	"database/sql"
	"iter"
	"math/rand/v2"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Puzzles yields the puzzles that a filter selects, oldest first, out of those
// that the corpus holds when it starts. Without a limit, it goes on after an
// error that wraps a [*RowError]. It ends after any other.
func (s *Store) Puzzles(ctx context.Context, f Filter) iter.Seq2[schema.Row, error] {
	return func(yield func(schema.Row, error) bool) {
		if f.Limit > 0 {
			seqs, err := s.Seqs(ctx, f)
			if err != nil {
				yield(schema.Row{}, err)
				return
			}
			s.PuzzlesAt(ctx, seqs)(yield)
			return
		}
		matcher := &matcher{Filter: f}
		for r, err := range s.scan(ctx, f.scope(), f.condition) {
			if err != nil {
				yield(schema.Row{}, err)
				return
			}
			passes, err := matcher.passes(ctx, r)
			if (passes || err != nil) && !yield(r.Row, s.explain(err)) || err != nil && r.fault == nil {
				return
			}
		}
	}
}

// A matcher applies what SQL cannot say of a filter, but for the limit.
type matcher struct {
	Filter
	judge    *order.Judge // made when it is first needed
	families map[grid.ID]int
}

// passes must see the rows oldest first.
func (m *matcher) passes(ctx context.Context, r *row) (bool, error) {
	if r.fault != nil {
		return false, r.fault
	}
	family := r.FamilyID()
	if m.PerFamily > 0 && m.families[family] >= m.PerFamily {
		return false, nil
	}
	if m.NeedsJudge() {
		if m.judge == nil {
			m.judge = order.NewJudge()
		}
		if meets, err := m.judge.Meets(ctx, &m.Order, &r.Graded); err != nil || !meets {
			return false, err
		}
	}
	if m.Match != nil {
		if matches, err := m.Match(ctx, &r.Row); err != nil || !matches {
			return false, err
		}
	}
	if m.PerFamily > 0 {
		if m.families == nil {
			m.families = map[grid.ID]int{}
		}
		m.families[family]++
	}
	return true, nil
}

// Seqs returns the numbers of the rows that a filter selects, oldest first.
func (s *Store) Seqs(ctx context.Context, f Filter) (seqs []int64, err error) {
	chosen := &choice{Filter: f, kinds: map[puzzle.Kind]*spread{}}
	if f.Limit > 0 {
		chosen.stock, err = s.census(ctx, f.groups())
		if err != nil {
			return nil, err
		}
	}
	choose := s.chooseBySQL
	if f.needsRows() {
		choose = s.chooseByRow
	}
	if err := choose(ctx, f, chosen); err != nil {
		return nil, err
	}
	return chosen.seqs(), nil
}

func (s *Store) chooseBySQL(ctx context.Context, f Filter, chosen *choice) error {
	type member struct {
		group
		seq int64
	}
	scan := func(rows *sql.Rows) (member, error) {
		var seq, kind, band field
		if err := rows.Scan(&seq, &kind, &band); err != nil {
			return member{}, err
		}
		g, err := parseGroup(seq.Int, field{}, kind, band)
		return member{group: g, seq: seq.Int}, err
	}
	read := func(within span) ([]member, error) {
		return selectPage(ctx, s, chosen.wanted().andIn(within), "seq, kind, band", scan)
	}
	for m, err := range pages(ctx, s, f.scope(), read) {
		if err != nil {
			return err
		}
		if !chosen.add(m.kind, m.band, m.seq) {
			break
		}
	}
	return nil
}

func (s *Store) chooseByRow(ctx context.Context, f Filter, chosen *choice) error {
	// A row of a full band still counts against its family.
	skipFullBands := f.PerFamily <= 0
	wanted := f.condition
	if skipFullBands {
		wanted = chosen.wanted
	}
	matcher := &matcher{Filter: f}
	for r, err := range s.scan(ctx, f.scope(), wanted) {
		if err != nil {
			return err
		}
		if skipFullBands && r.fault == nil && !chosen.of(r.Puzzle.Kind()).wants(r.Band()) {
			continue
		}
		passes, err := matcher.passes(ctx, r)
		if err != nil {
			return s.explain(err)
		}
		if passes && !chosen.add(r.Puzzle.Kind(), r.Band(), r.Seq) {
			break
		}
	}
	return nil
}

// Count returns the number of puzzles that a filter selects. For one of only kinds,
// bands, runs and a limit, it reads as little as [Store.Census].
func (s *Store) Count(ctx context.Context, f Filter) (n int, err error) {
	if f.needsRows() {
		seqs, err := s.Seqs(ctx, f)
		return len(seqs), err
	}
	if f.byTallies() {
		census, err := s.census(ctx, f.groups())
		if err != nil {
			return 0, err
		}
		n = census.Total()
	} else {
		for span, err := range s.spans(ctx, f.scope()) {
			var inPage int
			if err == nil {
				inPage, err = s.count(ctx, f.condition().andIn(span))
			}
			if err != nil {
				return 0, err
			}
			n += inPage
		}
	}
	if f.Limit > 0 {
		n = min(n, f.Limit)
	}
	return n, nil
}

func (s *Store) count(ctx context.Context, c condition) (int, error) {
	return fetch[int](ctx, s, "SELECT count(*) FROM puzzle_rows WHERE "+c.text, c.args...)
}

// Sample returns n of the puzzles that a filter selects, or all if there are
// fewer, oldest first. The choice is random, and fixed by the corpus and the
// seed. It ignores the filter's limit.
func (s *Store) Sample(ctx context.Context, f Filter, n int, seed uint64) ([]schema.Row, error) {
	f.Limit = 0
	seqs, err := s.Seqs(ctx, f)
	if err != nil {
		return nil, err
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(seqs), func(i, j int) { seqs[i], seqs[j] = seqs[j], seqs[i] })
	seqs = seqs[:max(0, min(n, len(seqs)))]
	slices.Sort(seqs)

	var sample []schema.Row
	for p, err := range s.PuzzlesAt(ctx, seqs) {
		if err != nil {
			return nil, err
		}
		sample = append(sample, p)
	}
	return sample, nil
}

// ExtraColumns returns, as columns for an export, the fields that imports have
// kept in the rows that may pass a filter. None gets a name that is in taken.
func (s *Store) ExtraColumns(ctx context.Context, f Filter, taken ...string) ([]schema.Column, error) {
	// Only the blocks that hold an import are read.
	where := f.scope()
	where.groups = where.groups.and("run IN (SELECT id FROM runs WHERE runs.kind = ?)", Imported)
	var columns schema.ExtraColumns
	for extra, err := range selectEach(ctx, s, where, f.condition().and("extra IS NOT NULL"), "extra", scanValue[string]) {
		if err != nil {
			return nil, err
		}
		columns.Add(extra)
	}
	return columns.Columns(taken...), nil
}
