package export

import (
	"context"
	"fmt"
	"iter"
	"math"

	"example.com/ninefold/internal/support/ordered"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
)

// A step is one deduction of a solving path.
type step struct {
	Rating       float64  `json:"rating" parquet:"rating,dict"`
	Technique    string   `json:"technique" parquet:"technique,dict"`
	Placement    string   `json:"placement" parquet:"placement,dict"`       // "r3c4=7", or empty
	Eliminations []string `json:"eliminations" parquet:"eliminations,list"` // "r3c4-7"
}

// copyPuzzles reads the corpus, finds the steps and writes the files, all at once.
func (x *exporter) copyPuzzles(ctx context.Context) error {
	batch, workers := 256, 1
	if x.Steps {
		batch, workers = 16, x.Workers
	}
	return ordered.Pool[[]entry]{
		Workers: workers,
		Produce: ordered.Chunks(batch, x.entries),
		NewWorker: func() func(context.Context, *[]entry) error {
			rater := rating.New()
			return func(ctx context.Context, entries *[]entry) error {
				for i := 0; x.Steps && i < len(*entries); i++ {
					if err := (*entries)[i].findSteps(ctx, rater); err != nil {
						return fmt.Errorf("%s: puzzle %v: %w", x.from.Path(), (*entries)[i].ID, err)
					}
				}
				return nil
			}
		},
		Consume: func(entries *[]entry) error { return x.write(ctx, *entries) },
	}.Run(ctx)
}

func (x *exporter) entries(ctx context.Context) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		for p, err := range x.from.Puzzles(ctx, x.Filter) {
			if !yield(entry{Puzzle: p}, err) {
				return
			}
		}
	}
}

// findSteps solves the puzzle again, and makes sure that the path is the one
// that the stored rating sums up.
func (e *entry) findSteps(ctx context.Context, rater *rating.Rater) error {
	if e.RaterVersion != rating.Version {
		return fmt.Errorf("it was rated by version %d of the rater, and this is version %d, whose steps may differ: run rerate first",
			e.RaterVersion, rating.Version)
	}
	options := rating.Options{Solution: e.Solution}
	if e.Rating.Exact {
		// It may have been rated on a raised budget; its ER bounds the work.
		options.Budget, options.Ceiling = math.MaxInt64, e.Rating.ER
	}
	path, again, err := rater.Path(ctx, e.Puzzle.Puzzle, options)
	if err != nil {
		return err
	}
	if e.Rating.Exact && again != e.Rating {
		return fmt.Errorf("its steps do not give its stored rating of %v: run verify", e.Rating.ER)
	}
	e.steps = make([]step, len(path))
	for i := range path {
		e.steps[i] = toStep(&path[i])
	}
	return nil
}

func toStep(s *rating.Step) step {
	placement, eliminations := words.Moves(s)
	// No eliminations are an empty list in JSON, not null.
	return step{s.Score.Float(), s.Technique.String(), placement, append([]string{}, eliminations...)}
}
