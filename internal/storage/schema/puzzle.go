// Package schema says what a row of a corpus holds. [Columns] is the one list of
// its columns, from which the store makes its SQL, the exports their records, and
// verify its comparisons. The package imports no file format, so code that only
// makes puzzles can use it without SQLite.
package schema

import (
	"cmp"
	"context"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Puzzle is one row of a corpus.
type Puzzle struct {
	ID       grid.ID
	Puzzle   grid.Grid // as generated or given
	Solution grid.Grid
	Symmetry grid.Symmetry
	Rating   rating.Rating

	Tags           paths.Tags // the techniques of the simple path
	CatalogVersion int        // the catalog.Version that gave Tags; 0 if there are none

	Family grid.ID // the id of the first ancestor; zero if there is none
	Extra  string  // an imported table's other columns: see [EncodeExtra]

	// The store fills these in.
	RaterVersion int
	Run          int64
	Source       string // of the run, if that is an import
	Seq          int64  // the row's number, which grows in the order of adding
}

// FamilyID returns the id that the puzzle shares with its relatives. A puzzle
// with no ancestor is the first of its own family.
func (p *Puzzle) FamilyID() grid.ID { return cmp.Or(p.Family, p.ID) }

// Tagged reports whether the row has the techniques of its simple path.
func (p *Puzzle) Tagged() bool { return p.CatalogVersion != 0 }

// Tag sets Tags and CatalogVersion from Puzzle and Solution. It leaves the row
// untagged if its rating was cut short, since the simple path would cost what
// the budget was to save.
func (p *Puzzle) Tag(ctx context.Context, solver *paths.Solver) error {
	p.Tags, p.CatalogVersion = paths.Tags{}, 0
	if !p.Rating.Exact {
		return nil
	}
	tags, err := solver.Tags(ctx, p.Puzzle, p.Solution)
	if err == nil {
		p.Tags, p.CatalogVersion = tags, catalog.Version
	}
	return err
}
