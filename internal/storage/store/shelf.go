package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"slices"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A Shelf is the puzzles of a kind in one band, or those whose path uses one technique,
// numbered without gaps. A random number so picks any of them with the same
// chance, in one look-up, however rare they are. An index could only give the
// next row after a random one, and would cost a write for each puzzle; a shelf
// grows by one row for hundreds.
//
// A puzzle that is rated again joins its new shelves and stays on the old ones
// until they are rebuilt, so readers check what they find.
type Shelf string

// BandShelf returns the shelf of a band.
func BandShelf(band rating.Band) Shelf { return Shelf(band.String()) }

// TechniqueShelf returns the shelf of the puzzles whose rated path uses a technique.
func TechniqueShelf(technique rating.Technique) Shelf { return Shelf(technique.String()) }

// SimpleShelf returns the shelf of the puzzles whose simple path uses a
// technique. An untagged puzzle is on none of these.
func SimpleShelf(technique catalog.Technique) Shelf { return simpleShelves[technique] }

// Of returns the shelf that holds the same for puzzles of another kind than classic.
func (s Shelf) Of(kind puzzle.Kind) Shelf {
	if kind.IsClassic() {
		return s
	}
	return Shelf(kind.String()) + " " + s
}

var simpleShelves = nameSimpleShelves()

func nameSimpleShelves() (shelves [catalog.Count]Shelf) {
	for technique := range shelves {
		shelves[technique] = Shelf("simple " + catalog.Technique(technique).String())
	}
	return shelves
}

func shelvesOf(p *schema.Row) iter.Seq[Shelf] {
	return func(yield func(Shelf) bool) {
		kind := p.Puzzle.Kind()
		if !yield(BandShelf(p.Band()).Of(kind)) {
			return
		}
		for technique := range schema.Counts(&p.Rating) {
			if !yield(TechniqueShelf(technique)) {
				return
			}
		}
		for technique := range schema.SimpleCounts(&p.Tags) {
			if !yield(SimpleShelf(technique).Of(kind)) {
				return
			}
		}
	}
}

func (s Shelf) holds(p *schema.Row) bool {
	for shelf := range shelvesOf(p) {
		if shelf == s {
			return true
		}
	}
	return false
}

// shelfRowSize keeps a row of the shelves table well inside one page.
const shelfRowSize = 256

const shelfSizeQuery = `
	SELECT coalesce((SELECT first + size FROM shelves WHERE name = ? ORDER BY first DESC LIMIT 1), 0)`

// ShelfSize returns the number of puzzles on a shelf, in constant time.
func (s *Store) ShelfSize(ctx context.Context, shelf Shelf) (size int, err error) {
	return fetch[int](ctx, s, shelfSizeQuery, shelf)
}

// Walk yields each puzzle of a shelf, from place start modulo its size and
// round to just before that place. Each costs the same in a corpus of any size.
// An error is the last thing yielded.
func (s *Store) Walk(ctx context.Context, shelf Shelf, start uint64) iter.Seq2[schema.Row, error] {
	return func(yield func(schema.Row, error) bool) {
		for seq, err := range s.members(ctx, shelf, start) {
			var found []row
			if err == nil {
				found, err = s.readRows(ctx, everything.and("seq = ?", seq), nil)
			}
			if err == nil && len(found) == 0 {
				continue // The row was deleted.
			}
			if err == nil {
				err = s.explain(found[0].fault)
			}
			if err != nil {
				yield(schema.Row{}, err)
				return
			}
			if p := &found[0].Row; shelf.holds(p) && !yield(*p, nil) {
				return
			}
		}
	}
}

// members yields the row numbers on a shelf, in the order of Walk.
func (s *Store) members(ctx context.Context, shelf Shelf, start uint64) iter.Seq2[int64, error] {
	return func(yield func(int64, error) bool) {
		size, err := s.ShelfSize(ctx, shelf)
		for done := 0; err == nil && done < size; {
			var seqs []int64
			place := (int(start%uint64(size)) + done) % size
			seqs, err = s.membersFrom(ctx, shelf, place)
			if len(seqs) == 0 {
				break // The shelf was rebuilt shorter, or err says more.
			}
			for _, seq := range seqs[:min(len(seqs), size-done, size-place)] {
				done++
				if !yield(seq, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(0, err)
		}
	}
}

// membersFrom returns the members from a place to the end of the row that has it.
func (s *Store) membersFrom(ctx context.Context, shelf Shelf, place int) ([]int64, error) {
	const query = "SELECT first, members FROM shelves WHERE name = ? AND first <= ? ORDER BY first DESC LIMIT 1"
	var (
		first   int
		members []byte
		seqs    []int64
	)
	scan := func(rows *sql.Rows) (bool, error) { return true, rows.Scan(&first, &members) }
	if _, err := collect(ctx, s, scan, query, shelf, place); err != nil {
		return nil, err
	}
	for seq := int64(0); len(members) > 0; first++ {
		step, n := binary.Varint(members)
		if n <= 0 {
			err := fmt.Errorf("%w: the list of %s puzzles cannot be read", sqlitefile.ErrDamaged, shelf)
			return nil, s.explain(err)
		}
		seq, members = seq+step, members[n:]
		if first >= place {
			seqs = append(seqs, seq)
		}
	}
	return seqs, nil
}

func (b *Batch) saveShelves() error {
	for _, shelf := range slices.Sorted(maps.Keys(b.shelved)) {
		var size int
		if err := b.tx.QueryRow(shelfSizeQuery, shelf).Scan(&size); err != nil {
			return err
		}
		for seqs := range slices.Chunk(b.shelved[shelf], shelfRowSize) {
			var members []byte
			last := int64(0)
			for _, seq := range seqs {
				members, last = binary.AppendVarint(members, seq-last), seq
			}
			if err := insert(b.tx, "INSERT INTO shelves", shelf, size, len(seqs), members); err != nil {
				return err
			}
			size += len(seqs)
		}
	}
	return nil
}
