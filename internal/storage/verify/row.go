package verify

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// checkGrids checks all that does not depend on the rater. The store has held
// the clue count and the band against the other columns already.
func checkGrids(p *schema.Row, solved *solver.Outcome) error {
	if err := p.Puzzle.Check(); err != nil {
		return fmt.Errorf("the puzzle breaks the rules: %w", err)
	}
	if err := solved.Err(p.Puzzle); err != nil {
		return err
	}
	switch {
	case p.Solution != solved.Solution || !p.Puzzle.SolvedBy(&p.Solution):
		return errors.New("the stored solution does not solve the puzzle")
	case p.Puzzle.Givens == p.Solution:
		return grid.ErrFull
	case !p.Puzzle.HasSymmetry(p.Symmetry):
		return fmt.Errorf("symmetry is %v, but the clues do not have it", p.Symmetry)
	case !p.Puzzle.IsClassic() && !p.Tagged():
		return errors.New("it lacks the simple path that gives its band")
	}
	right := *p
	right.ID = p.Puzzle.ID()
	return schema.Compare(p, &right, schema.Grids)
}

// checkTags follows the simple path again.
func (c *checker) checkTags(ctx context.Context, p *schema.Row) error {
	right := *p
	right.Rating.Exact = true // The row is tagged, so it is checked whatever became of its rating.
	if err := right.Tag(ctx, &c.paths); err != nil || right.Tags == p.Tags {
		return err
	}
	return schema.Compare(p, &right, schema.Tagged)
}

// rateUpTo rates a puzzle with no budget, until a step is above a ceiling.
func (c *checker) rateUpTo(ctx context.Context, p *schema.Row, ceiling rating.Score) (rating.Rating, error) {
	options := rating.Options{Solution: *p.Solution.Classic(), Ceiling: ceiling, Budget: math.MaxInt64}
	return c.rater.Rate(ctx, *p.Puzzle.Givens.Classic(), options)
}

// checkRating rates the puzzle again. The budget that it first had is not known,
// so the stored ER bounds the work instead.
func (c *checker) checkRating(ctx context.Context, p *schema.Row) error {
	stored := &p.Rating
	if stored.ER < rating.MinScore {
		return fmt.Errorf("er is %v, which is off the scale", stored.ER)
	}
	if !stored.Exact {
		return c.checkBound(ctx, p)
	}
	found, err := c.rateUpTo(ctx, p, stored.ER)
	switch {
	case err != nil || found == *stored:
		return err
	case found.ER > stored.ER:
		return fmt.Errorf("er is %v, but should be higher", stored.ER)
	}
	right := *p
	right.Rating = found
	return schema.Compare(p, &right, schema.Rated)
}

// checkBound checks a rating of "at least ER".
func (c *checker) checkBound(ctx context.Context, p *schema.Row) error {
	least, err := c.rater.Rate(ctx, *p.Puzzle.Givens.Classic(), rating.Options{Solution: *p.Solution.Classic(), Budget: 1})
	switch {
	case err != nil:
		return err
	case least.Exact:
		return fmt.Errorf("er_exact is false, but the puzzle rates %v on any budget", least.ER)
	case p.Rating.ER < least.ER:
		return fmt.Errorf("er is %v, but should be higher", p.Rating.ER)
	}
	found, err := c.rateUpTo(ctx, p, p.Rating.ER-1)
	if err == nil && found.ER < p.Rating.ER {
		return fmt.Errorf("er is at least %v, but should be %v", p.Rating.ER, found.ER)
	}
	return err
}
