package teach

import (
	"cmp"
	"context"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Graded is a puzzle, its only solution, and what is known of its difficulty.
type Graded struct {
	ID       grid.ID
	Puzzle   puzzle.Puzzle // as generated or given
	Solution puzzle.Grid
	Symmetry grid.Symmetry
	Family   grid.ID // the id of the first ancestor; zero if there is none

	// Rating is on Sudoku Explainer's scale, which only classic puzzles have.
	Rating rating.Rating

	Tags           paths.Tags // the techniques of the simple path
	CatalogVersion int        // the catalog.Version that gave Tags; 0 if there are none
}

// Band returns how hard the puzzle is: by its rating if it is classic, and else by the
// hardest step of its simple path.
func (g *Graded) Band() rating.Band {
	if g.Puzzle.IsClassic() {
		return g.Rating.Band()
	}
	return g.Tags.Band()
}

// FamilyID returns the id that the puzzle shares with its relatives. A puzzle
// with no ancestor is the first of its own family.
func (g *Graded) FamilyID() grid.ID { return cmp.Or(g.Family, g.ID) }

// Tagged reports whether the techniques of the simple path are known.
func (g *Graded) Tagged() bool { return g.CatalogVersion != 0 }

// Tag sets Tags and CatalogVersion from Puzzle and Solution. It leaves a classic puzzle
// untagged if its rating was cut short, since the simple path would cost what
// the budget was to save.
func (g *Graded) Tag(ctx context.Context, solver *paths.Solver) error {
	g.Tags, g.CatalogVersion = paths.Tags{}, 0
	if g.Puzzle.IsClassic() && !g.Rating.Exact {
		return nil
	}
	// Hidden singles that solve a puzzle in the rater's order solve it in any.
	if g.Rating.Technique == rating.HiddenSingle {
		g.Tags.Counts[catalog.HiddenSingle], g.Tags.Hardest = uint16(grid.Cells-g.Puzzle.Clues()), catalog.HiddenSingle
		g.CatalogVersion = catalog.Version
		return nil
	}
	tags, err := solver.Tags(ctx, g.Puzzle, &g.Solution)
	if err == nil {
		g.Tags, g.CatalogVersion = tags, catalog.Version
	}
	return err
}
