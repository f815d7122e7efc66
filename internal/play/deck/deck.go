// Package deck supplies puzzles: it deals them from a corpus, and checks and
// rates the ones that players type.
package deck

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"time"

	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Puzzle has exactly one solution, and a rating.
type Puzzle struct {
	ID       string // the same for equivalent puzzles
	Givens   grid.Grid
	Solution grid.Grid
	Band     string
	ER       float64
	ERExact  bool // false if ER is only a lower bound
}

func newPuzzle(id grid.ID, givens, solution grid.Grid, r rating.Rating) Puzzle {
	return Puzzle{id.String(), givens, solution, r.Band().String(), r.ER.Float(), r.Exact}
}

// Bands returns the names of the bands, from the easiest.
func Bands() []string {
	var names []string
	for _, band := range rating.Bands() {
		names = append(names, band.String())
	}
	return names
}

func parseBand(name string) (rating.Band, error) {
	band, err := rating.ParseBand(name)
	if err != nil {
		return 0, refusal.Invalid("band must be one of %s", strings.Join(Bands(), ", "))
	}
	return band, nil
}

// ParseBand returns the proper name of a band, or a refusal.
func ParseBand(name string) (string, error) {
	band, err := parseBand(name)
	return band.String(), err
}

// A Deck reads a corpus. It holds the file open only while it deals, so the file
// can grow or be replaced at any time, and the next deal sees it.
type Deck struct {
	path    string
	dealing *limit.Gate // bounds the open files
	rating  *limit.Gate
}

// New returns the deck of the corpus at path, if that is one.
func New(ctx context.Context, path string) (*Deck, error) {
	corpus, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Deck{
		path:    path,
		dealing: limit.NewGate(4, 30*time.Second),
		rating:  limit.NewGate(max(runtime.GOMAXPROCS(0)/2, 2), 15*time.Second),
	}, corpus.Close()
}

func (d *Deck) read(ctx context.Context, use func(*store.Store) error) error {
	return d.dealing.Do(ctx, func() error {
		corpus, err := store.Open(ctx, d.path)
		if err == nil {
			err = errors.Join(use(corpus), corpus.Close())
		}
		if corpus == nil && ctx.Err() == nil {
			// The log gets the cause, and the player the refusal.
			return errors.Join(refusal.New(http.StatusServiceUnavailable, "new puzzles cannot be read just now: try again soon"), err)
		}
		return err
	})
}

// A Cost says how much a puzzle, known by its id, is to be avoided: 0 for not
// at all.
type Cost func(puzzleID string) (int, error)

// Deal returns a puzzle of a band with the least cost.
func (d *Deck) Deal(ctx context.Context, bandName string, cost Cost) (Puzzle, error) {
	band, err := parseBand(bandName)
	if err != nil {
		return Puzzle{}, err
	}
	return d.pick(ctx, store.BandShelf(band), cost, refusal.NotFound("there are no %s puzzles here yet: try another difficulty", band))
}

// DealUsing returns a puzzle with the least cost whose solving path uses a
// technique.
func (d *Deck) DealUsing(ctx context.Context, technique rating.Technique, cost Cost) (Puzzle, error) {
	return d.pick(ctx, store.TechniqueShelf(technique), cost, refusal.NotFound("no puzzle here needs that technique yet"))
}

// pick walks a shelf from a random place to the first puzzle that costs nothing.
// So its work grows with what the player has seen, and not with the corpus.
func (d *Deck) pick(ctx context.Context, shelf store.Shelf, cost Cost, ifEmpty error) (best Puzzle, err error) {
	err = d.read(ctx, func(corpus *store.Store) error {
		least := -1
		for p, err := range corpus.Walk(ctx, shelf, rand.Uint64()) {
			if err != nil {
				return err
			}
			c, err := cost(p.ID.String())
			if err != nil {
				return err
			}
			if least < 0 || c < least {
				best, least = newPuzzle(p.ID, p.Puzzle, p.Solution, p.Rating), c
			}
			if least == 0 {
				break
			}
		}
		if least < 0 {
			return ifEmpty
		}
		return nil
	})
	return best, err
}

// Stock returns how many puzzles use each technique.
func (d *Deck) Stock(ctx context.Context) (map[rating.Technique]int, error) {
	stock := map[rating.Technique]int{}
	return stock, d.read(ctx, func(corpus *store.Store) (err error) {
		for _, technique := range rating.Techniques() {
			if stock[technique], err = corpus.ShelfSize(ctx, store.TechniqueShelf(technique)); err != nil {
				return err
			}
		}
		return nil
	})
}
