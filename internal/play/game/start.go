package game

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"strings"
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/solver/puzzle"
)

// A Choice is a puzzle that is ready to become a game. Choosing comes apart from
// starting so that a refused request makes no guest.
type Choice struct {
	puzzle deck.Puzzle
	source Source
	day    string
	resume bool
	// position is what came with an entered puzzle, or nil.
	position *Position
}

func newID() string { return strings.ToLower(rand.Text()[:16]) }

func (s *Store) today() string { return s.now().Format(time.DateOnly) }

// What each earlier meeting with a puzzle adds to its familiarity.
const (
	costOfDaily    = 1
	costOfExercise = 2
	costOfGame     = 4
)

// familiarity ranks a puzzle by how well a user knows it, from 0 for not at all.
// Today's daily puzzles come after the other fresh ones, which leaves them
// fresh for the day's leaderboard.
func (s *Store) familiarity(user int64) deck.Cost {
	today := s.today()
	return func(puzzleID string) (cost int, err error) {
		err = s.db.Reader.QueryRow(`
			SELECT ?4 * (SELECT count(*) FROM games WHERE user_id = ?1 AND puzzle_id = ?2)
			     + ?5 * (SELECT count(*) FROM exercises WHERE user_id = ?1 AND puzzle_id = ?2)
			     + ?6 * (SELECT count(*) FROM dailies WHERE puzzle_id = ?2 AND day = ?3)`,
			user, puzzleID, today, costOfGame, costOfExercise, costOfDaily).Scan(&cost)
		return cost, err
	}
}

// Deal chooses a puzzle of a kind and band that the user has not met, if one remains.
func (s *Store) Deal(ctx context.Context, user int64, kind puzzle.Kind, band string) (Choice, error) {
	p, err := s.deck.Deal(ctx, kind, band, s.familiarity(user))
	return Choice{puzzle: p, source: Dealt}, err
}

// Daily chooses today's puzzle of a kind and band. The first request of the day
// copies it into the players file, where no change to the corpus can reach it.
func (s *Store) Daily(ctx context.Context, kind puzzle.Kind, bandName string) (Choice, error) {
	parsed, err := deck.ParseBand(bandName)
	if err != nil {
		return Choice{}, err
	}
	day, band := s.today(), parsed.String()
	find := func() (Choice, error) { return s.loadDaily(day, `kind = ? AND band = ?`, kind.String(), band) }
	if choice, err := find(); !errors.Is(err, sql.ErrNoRows) {
		return choice, err
	}
	p, err := s.deck.Deal(ctx, kind, band, s.staleness)
	if err != nil {
		return Choice{}, err
	}
	err = s.db.Exec(ctx, `
		INSERT INTO dailies (day, kind, band, puzzle_id, puzzle, solution, er, er_exact)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		day, kind.String(), band, p.ID, p.String(), p.Rules.Format(&p.Solution), p.ER, p.ERExact)
	if err != nil {
		return Choice{}, err
	}
	return find()
}

// staleness ranks a puzzle as a daily: by how often it has been one, and then by
// whether anyone has met it, since that player would be off the day's leaderboard.
func (s *Store) staleness(puzzleID string) (cost int, err error) {
	err = s.db.Reader.QueryRow(`
		SELECT 2 * (SELECT count(*) FROM dailies WHERE puzzle_id = ?1)
		     + (EXISTS (SELECT 1 FROM games WHERE puzzle_id = ?1)
		        OR EXISTS (SELECT 1 FROM exercises WHERE puzzle_id = ?1))`,
		puzzleID).Scan(&cost)
	return cost, err
}

// loadDaily returns the day's daily that meets a condition, or sql.ErrNoRows.
func (s *Store) loadDaily(day, condition string, args ...any) (Choice, error) {
	var p deck.Puzzle
	var text, solution string
	err := s.db.Reader.QueryRow(`
		SELECT puzzle_id, puzzle, solution, band, er, er_exact FROM dailies WHERE day = ? AND `+condition,
		append([]any{day}, args...)...).Scan(&p.ID, &text, &solution, &p.Band, &p.ER, &p.ERExact)
	if err == nil {
		p.Puzzle, p.Solution, err = parseSolved(text, solution)
	}
	return Choice{puzzle: p, source: Daily, day: day}, err
}

// earlier returns the game that a choice leads back to, or ErrNoGame.
func (c Choice) earlier(tx *playerdb.Tx, user int64) (*Game, error) {
	switch {
	case c.source == Daily:
		return load(tx.Querier, user, `puzzle_id = ? AND day = ? ORDER BY id`, c.puzzle.ID, c.day)
	case c.resume:
		return load(tx.Querier, user, `puzzle_id = ? AND puzzle = ? AND completed_at IS NULL ORDER BY id DESC`,
			c.puzzle.ID, c.puzzle.String())
	}
	return nil, ErrNoGame
}

// Start begins a game. A player has one game of each daily puzzle, and asking
// again returns it.
func (s *Store) Start(ctx context.Context, user int64, c Choice) (g *Game, err error) {
	id := newID()
	err = s.db.Write(ctx, func(tx *playerdb.Tx) error {
		g, err = c.earlier(tx, user)
		if errors.Is(err, ErrNoGame) {
			g, err = c.insert(tx, user, id, s.now())
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if g.ID == id {
		s.observer.Started(g)
	}
	g.tick(s.now(), Timer{})
	return g, nil
}

func (c Choice) insert(tx *playerdb.Tx, user int64, id string, now time.Time) (*Game, error) {
	p, unranked := &c.puzzle, ""
	if c.source == Own {
		unranked = unrankedOwn
	}
	solution := boardOf(p.Rules, &p.Solution)
	_, err := tx.Exec(`
		INSERT INTO games (public_id, user_id, source, day, puzzle_id, puzzle, solution, kind, band, er, er_exact,
			board, notes, started_at, touched_at, clock, unranked)
		VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, 'null', ?, ?, ?, nullif(?, ''))`,
		id, user, c.source, c.day, p.ID, p.String(), solution, p.Kind().String(), p.Band, p.ER, p.ERExact,
		boardOf(p.Rules, &p.Givens), now.UnixMilli(), now.UnixMilli(), Running, unranked)
	if err != nil {
		return nil, err
	}
	if err := unrankSeen(tx, user, p.ID, solution); err != nil {
		return nil, err
	}
	g, err := load(tx.Querier, user, `public_id = ?`, id)
	if err != nil || c.position == nil {
		return g, err
	}
	// It is a move, so that a wrong digit in it can be rewound.
	if err := g.moveTo(tx, *c.position, kindEnter, ""); err != nil {
		return nil, err
	}
	return g, save(tx, g)
}
