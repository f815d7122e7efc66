// Package deck supplies puzzles: it deals them from a corpus, and checks and
// rates the ones that players type.
package deck

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach/catalog"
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
	return Puzzle{
		ID: id.String(), Givens: givens, Solution: solution,
		Band: r.Band().String(), ER: r.ER.Float(), ERExact: r.Exact,
	}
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
}

// New returns the deck of the corpus at path, if that is one.
func New(ctx context.Context, path string) (*Deck, error) {
	corpus, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Deck{path: path, dealing: limit.NewGate(4, 30*time.Second)}, corpus.Close()
}

var errUnreadable = refusal.New(http.StatusServiceUnavailable, "new puzzles cannot be read just now: try again soon")

func (d *Deck) read(ctx context.Context, use func(*store.Store) error) error {
	return d.dealing.Do(ctx, func() error {
		opened := false
		err := store.Read(ctx, d.path, func(corpus *store.Store) error {
			opened = true
			return use(corpus)
		})
		if !opened && ctx.Err() == nil {
			// The log gets the cause, and the player the refusal.
			return errors.Join(errUnreadable, err)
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
	var best Puzzle
	err = d.read(ctx, func(corpus *store.Store) (err error) {
		best, err = pick(ctx, corpus, store.BandShelf(band), cost)
		return err
	})
	if errors.Is(err, ErrNoPuzzle) {
		err = refusal.NotFound("there are no %s puzzles here yet: try another difficulty", band)
	}
	return best, err
}

// DealUsing returns a puzzle with the least cost whose solving path uses a
// technique, or [ErrNoPuzzle].
func (d *Deck) DealUsing(ctx context.Context, technique catalog.Technique, cost Cost) (best Puzzle, err error) {
	err = d.read(ctx, func(corpus *store.Store) (err error) {
		shelf, _, err := shelfOf(ctx, corpus, technique)
		if err != nil {
			return err
		}
		best, err = pick(ctx, corpus, shelf, cost)
		return err
	})
	return best, err
}

// shelfOf returns the puzzles whose simple path uses a technique, and their
// number. If there are none, as in a corpus from before puzzles were tagged, the
// next best are those whose rated path uses it.
func shelfOf(ctx context.Context, corpus *store.Store, technique catalog.Technique) (store.Shelf, int, error) {
	shelf := store.SimpleShelf(technique)
	size, err := corpus.ShelfSize(ctx, shelf)
	if rated, ok := technique.Rated(); ok && size == 0 && err == nil {
		shelf = store.TechniqueShelf(rated)
		size, err = corpus.ShelfSize(ctx, shelf)
	}
	return shelf, size, err
}

// ErrNoPuzzle says that the corpus has no puzzle of the kind asked for.
var ErrNoPuzzle = errors.New("the corpus has no such puzzle")

// pick walks a shelf from a random place to the first puzzle that costs nothing.
// So its work grows with what the player has seen, and not with the corpus.
func pick(ctx context.Context, corpus *store.Store, shelf store.Shelf, cost Cost) (best Puzzle, err error) {
	least := math.MaxInt
	for p, err := range corpus.Walk(ctx, shelf, rand.Uint64()) {
		if err != nil {
			return best, err
		}
		c, err := cost(p.ID.String())
		if err != nil {
			return best, err
		}
		if c < least {
			best, least = newPuzzle(p.ID, *p.Puzzle.Givens.Classic(), *p.Solution.Classic(), p.Rating), c
		}
		if least == 0 {
			break
		}
	}
	if least == math.MaxInt {
		return best, ErrNoPuzzle
	}
	return best, nil
}

// Stock returns how many puzzles are known to use each technique.
func (d *Deck) Stock(ctx context.Context) (map[catalog.Technique]int, error) {
	stock := map[catalog.Technique]int{}
	return stock, d.read(ctx, func(corpus *store.Store) (err error) {
		for _, technique := range catalog.All() {
			_, stock[technique], err = shelfOf(ctx, corpus, technique)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
