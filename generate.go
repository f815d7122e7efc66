package ninefold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// An Order says which puzzles are wanted, in the words of the flags of "sudoku
// generate". A field that is left empty sets no condition.
type Order struct {
	Band      string // "easy", "medium", "hard", "expert" or "extreme"; "easy,hard" splits the count evenly
	Rating    string // on Sudoku Explainer's scale: "4.2", "4.5-5.4" or "9.0+"
	Effort    string // a practised player's seconds: "300-400" or "900+"
	Technique string // one that the solving path uses, such as "x-wing"
	Needs     string // a technique that solves the puzzle where the basics get stuck
	Besides   string // what may be used beside Needs: "basics" if empty, or "singles"
	Clues     string // "24" or "22-26"
	Symmetry  string // such as "none", "mirror" or "random"; "rotate180" is usual
	Pattern   string // the cells of the clues: a shape such as "heart", or 81 of "x" and "."
	Minimal   bool   // no clue can go, or under a symmetry no orbit of clues
	Hardest   string // the simple path's hardest technique: "x-wing", or a stretch such as "x-wing..w-wing"
}

// A Puzzle has exactly one solution.
type Puzzle struct {
	ID         grid.ID // the same for all its equivalents
	Grid       grid.Grid
	Solution   grid.Grid
	Rating     rating.Rating
	Techniques []string // those that a player would use, from the easiest
}

// ErrGivenUp says that a long search brought no new puzzle for an order.
var ErrGivenUp = errors.New("the order is too rare, and was given up")

// Generate makes count puzzles that meet an order, no two of them equivalent. It
// works on the caller's goroutine. The same order and seed give the same puzzles.
//
// If ctx ends, or the error is [ErrGivenUp], the puzzles found so far come with
// the error.
func Generate(ctx context.Context, o Order, count int, seed uint64) ([]Puzzle, error) {
	found, err := o.find(ctx, puzzle.Kind{}, count, seed)
	var puzzles []Puzzle
	for i := range found {
		p := &found[i]
		puzzles = append(puzzles, Puzzle{
			ID: p.ID, Grid: *p.Puzzle.Givens.Classic(), Solution: *p.Solution.Classic(),
			Rating: p.Rating, Techniques: techniquesOf(p),
		})
	}
	return puzzles, err
}

// A Variant is a puzzle of any size and rules. It has exactly one solution.
type Variant struct {
	ID         grid.ID // the same for all its equivalents
	Puzzle     puzzle.Puzzle
	Solution   puzzle.Grid
	Band       rating.Band
	Techniques []string // those that a player would use, from the easiest
}

// GenerateKind is [Generate] for a kind from [puzzle.ParseKind], such as "killer"
// or "6x6+jigsaw". Only the classic kind takes a Rating, an Effort or a Pattern.
func GenerateKind(ctx context.Context, kind puzzle.Kind, o Order, count int, seed uint64) ([]Variant, error) {
	found, err := o.find(ctx, kind, count, seed)
	var variants []Variant
	for i := range found {
		p := &found[i]
		variants = append(variants, Variant{
			ID: p.ID, Puzzle: p.Puzzle, Solution: p.Solution, Band: p.Band(), Techniques: techniquesOf(p),
		})
	}
	return variants, err
}

func techniquesOf(p *teach.Graded) (ids []string) {
	for _, technique := range p.Tags.Techniques() {
		ids = append(ids, technique.String())
	}
	return ids
}

func (o Order) find(ctx context.Context, kind puzzle.Kind, count int, seed uint64) ([]teach.Graded, error) {
	quota := order.Quota{Count: count, Order: order.Order{Kinds: []puzzle.Kind{kind}}}
	err := quota.Order.SetAll(map[string]string{
		"band": o.Band, "rating": o.Rating, "effort": o.Effort, "technique": o.Technique, "hardest": o.Hardest,
		"needs": o.Needs, "besides": o.Besides, "clues": o.Clues, "symmetry": o.Symmetry, "pattern": o.Pattern,
		"minimal": strconv.FormatBool(o.Minimal),
	})
	if err := cmp.Or(err, quota.Check(spec.Check)); err != nil {
		return nil, err
	}
	search := search{compute: shard.New(), seen: map[grid.ID]bool{}}
	for _, share := range quota.Shares() {
		if err := search.add(ctx, &share, seed); err != nil {
			return search.puzzles, fmt.Errorf("generating %v: %w", share.Order, err)
		}
	}
	return search.puzzles, nil
}

// A search gathers the puzzles of one call of Generate.
type search struct {
	compute shard.Func
	seen    map[grid.ID]bool
	puzzles []teach.Graded
}

// add takes the order's shards in turn until they have given the share's count.
func (s *search) add(ctx context.Context, share *order.Quota, seed uint64) error {
	total := len(s.puzzles) + share.Count
	patience := shard.Patience(&share.Order)
	var idle int64 // the work since the last new puzzle
	for next := (shard.Shard{Seed: seed, Orders: []order.Order{share.Order}}); idle < patience; next.Number++ {
		result, err := s.compute(ctx, next)
		if err != nil {
			return err
		}
		idle += result.Tallies[0].Work
		for i := range result.Puzzles {
			p := &result.Puzzles[i]
			if s.seen[p.ID] {
				continue
			}
			s.seen[p.ID], idle = true, 0
			s.puzzles = append(s.puzzles, *p)
			if len(s.puzzles) == total {
				return nil
			}
		}
	}
	return ErrGivenUp
}
