// Package deck supplies puzzles: it deals them from a corpus, and checks and
// rates the ones that players type.
package deck

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"time"

	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A Puzzle is what a game keeps of a graded puzzle, so that the corpus can be replaced.
type Puzzle struct {
	puzzle.Puzzle
	ID       string // the same for equivalent puzzles
	Solution puzzle.Grid
	Band     string
	ER       float64 // 0 for a variant, which has none
	ERExact  bool    // false if ER is only a lower bound
}

func newPuzzle(g *teach.Graded) Puzzle {
	return Puzzle{
		Puzzle: g.Puzzle, ID: g.ID.String(), Solution: g.Solution,
		Band: g.Band().String(), ER: g.Rating.ER.Float(), ERExact: g.Rating.Exact,
	}
}

// Bands returns the names of the bands, from the easiest.
func Bands() []string { return catalog.Map(rating.Bands(), rating.Band.String) }

// ParseBand returns a band, or a refusal.
func ParseBand(name string) (rating.Band, error) {
	band, err := rating.ParseBand(name)
	if err != nil {
		return 0, refusal.Invalid("band must be one of %s", strings.Join(Bands(), ", "))
	}
	return band, nil
}

// ParseKind returns a kind, or a refusal. No name is classic.
func ParseKind(name string) (puzzle.Kind, error) {
	// In a query string, the plus sign of "6x6+jigsaw" stands for a space.
	words := strings.Fields(strings.ReplaceAll(name, "+", " "))
	kind, err := puzzle.ParseKind(cmp.Or(strings.Join(words, "+"), "classic"))
	if err != nil {
		return kind, refusal.Invalid("%v", err)
	}
	return kind, nil
}

// A Deck reads a corpus. It holds the file open only while it deals, so the file
// can grow or be replaced at any time, and the next deal sees it.
type Deck struct {
	path    string
	dealing *limit.Gate // bounds the open files

	counting     sync.Mutex
	census       store.Census
	countExpires time.Time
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

// Deal returns a puzzle of a kind and a band with the least cost.
func (d *Deck) Deal(ctx context.Context, kind puzzle.Kind, bandName string, cost Cost) (Puzzle, error) {
	band, err := ParseBand(bandName)
	if err != nil {
		return Puzzle{}, err
	}
	var best Puzzle
	err = d.read(ctx, func(corpus *store.Store) (err error) {
		best, err = pick(ctx, corpus, store.BandShelf(band).Of(kind), cost)
		return err
	})
	if errors.Is(err, ErrNoPuzzle) {
		name := strings.TrimSuffix(band.String()+" "+kind.String(), " classic")
		err = refusal.NotFound("there are no %s puzzles here yet: try another difficulty", name)
	}
	return best, err
}

// DealUsing returns a puzzle with the least cost whose solving path uses a
// technique, or [ErrNoPuzzle]. It is of the kind that the technique is practised on.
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
	shelf := store.SimpleShelf(technique).Of(technique.Kind())
	size, err := corpus.ShelfSize(ctx, shelf)
	if rated, ok := technique.Rated(); ok && size == 0 && err == nil {
		shelf = store.TechniqueShelf(rated)
		size, err = corpus.ShelfSize(ctx, shelf)
	}
	return shelf, size, err
}

// ErrNoPuzzle says that the corpus has no puzzle of the sort asked for.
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
			best, least = newPuzzle(&p.Graded), c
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

// Census counts the puzzles, by kind and band. The caller must not change the
// result. A corpus of an older version has no totals and must be read through,
// so a count is kept for many times as long as it took.
func (d *Deck) Census(ctx context.Context) (store.Census, error) {
	const keptFor = 20
	d.counting.Lock()
	defer d.counting.Unlock()
	start := time.Now()
	if start.Before(d.countExpires) {
		return d.census, nil
	}
	err := d.read(ctx, func(corpus *store.Store) (err error) {
		d.census, err = corpus.Census(ctx)
		return err
	})
	if err == nil {
		d.countExpires = time.Now().Add(keptFor * time.Since(start))
	}
	return d.census, err
}
