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

// FamilyOf returns the family of the stored puzzle with an ID. That is the ID
// itself if the puzzle has no ancestor, or is not stored.
func (s *Store) FamilyOf(ctx context.Context, id grid.ID) (grid.ID, error) {
	found, err := s.readRows(ctx, everything.and("id = ?", id[:]), nil)
	if err != nil || len(found) == 0 {
		return id, err
	}
	return found[0].FamilyID(), s.explain(found[0].fault)
}

// FamilySizes returns how many stored puzzles descend from each first ancestor. It
// reads only those.
func (s *Store) FamilySizes(ctx context.Context) (map[grid.ID]int, error) {
	type family struct {
		id   storedID
		size int
	}
	scan := func(rows *sql.Rows) (f family, err error) {
		err = rows.Scan(&f.id, &f.size)
		return f, err
	}
	families, err := collect(ctx, s, scan,
		"SELECT family, count(*) FROM puzzle_rows WHERE family IS NOT NULL GROUP BY family")
	sizes := make(map[grid.ID]int, len(families))
	for _, f := range families {
		sizes[grid.ID(f.id)] = f.size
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
