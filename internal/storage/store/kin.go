package store

import (
	"context"
	"database/sql"
	"fmt"
	"iter"

	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Has reports whether the corpus has a puzzle with an ID.
func (s *Store) Has(ctx context.Context, id grid.ID) (bool, error) {
	_, found, err := s.SeqOf(ctx, id)
	return found, err
}

// SeqOf returns the number of the row with an ID.
func (s *Store) SeqOf(ctx context.Context, id grid.ID) (seq int64, found bool, err error) {
	seqs, err := collect(ctx, s, scanValue[int64], "SELECT seq FROM puzzle_rows WHERE id = ?", id[:])
	if len(seqs) == 0 {
		return 0, false, err
	}
	return seqs[0], true, nil
}

// Families returns the first ancestor of each stored puzzle that has one. It reads only those.
func (s *Store) Families(ctx context.Context) (map[grid.ID]grid.ID, error) {
	scan := func(rows *sql.Rows) (r Relative, err error) {
		err = rows.Scan((*storedID)(&r.ID), (*storedID)(&r.Family))
		return r, err
	}
	relatives, err := collect(ctx, s, scan, "SELECT id, family FROM puzzle_rows WHERE family IS NOT NULL")
	families := make(map[grid.ID]grid.ID, len(relatives))
	for _, r := range relatives {
		families[r.ID] = r.Family
	}
	return families, err
}

// FamilySizes returns how many stored puzzles descend from each first ancestor.
func (s *Store) FamilySizes(ctx context.Context) (map[grid.ID]int, error) {
	families, err := s.Families(ctx)
	sizes := map[grid.ID]int{}
	for _, family := range families {
		sizes[family]++
	}
	return sizes, err
}

// A Relative is as much of a row as tells which others it is kin to.
type Relative struct {
	Seq      int64
	ID       grid.ID
	Family   grid.ID // its own ID if it has no ancestor
	Kind     puzzle.Kind
	Solution string // as it is stored
}

// Kin yields every row of every kind, oldest first, at a fraction of the cost of
// [Store.Puzzles]. An error is the last thing yielded.
func (s *Store) Kin(ctx context.Context) iter.Seq2[Relative, error] {
	scan := func(rows *sql.Rows) (r Relative, err error) {
		var kind field
		if err := rows.Scan(&r.Seq, (*storedID)(&r.ID), (*storedID)(&r.Family), &kind, &r.Solution); err != nil {
			return r, err
		}
		r.Kind, err = parseKind(kind)
		return r, err
	}
	const columns = "seq, id, coalesce(family, id), kind, solution"
	return selectEach(ctx, s, Everything().scope(), everything, columns, scan)
}

type storedID grid.ID

func (id *storedID) Scan(stored any) error {
	if data, _ := stored.([]byte); len(data) == len(id) {
		*id = storedID(data)
		return nil
	}
	return fmt.Errorf("%w: a row has a malformed id; verify names it", sqlitefile.ErrDamaged)
}
