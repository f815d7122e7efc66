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
)

// A Choice is a puzzle that is ready to become a game. Choosing comes apart from
// starting so that a refused request makes no guest.
type Choice struct {
	puzzle deck.Puzzle
	source Source
	day    string
	resume bool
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

// Deal chooses a puzzle of a band that the user has not met, if one remains.
func (s *Store) Deal(ctx context.Context, user int64, band string) (Choice, error) {
	p, err := s.deck.Deal(ctx, band, s.familiarity(user))
	return Choice{puzzle: p, source: Dealt}, err
}

// Own checks and rates a puzzle that a player typed. With resume, a game of it
// that the player has not finished is taken up again.
func (s *Store) Own(ctx context.Context, user int64, text string, resume bool) (Choice, error) {
	choice := Choice{source: Own, resume: resume}
	err := s.think(ctx, user, func(ctx context.Context) (err error) {
		choice.puzzle, err = deck.Own(ctx, text)
		return err
	})
	return choice, err
}

// Preview reads a puzzle as Own would, and starts nothing.
func (s *Store) Preview(ctx context.Context, user int64, text string) (reading deck.Reading, err error) {
	err = s.think(ctx, user, func(ctx context.Context) (err error) {
		reading, err = deck.Read(ctx, text)
		return err
	})
	return reading, err
}

// Daily chooses today's puzzle of a band. The first request of the day copies it
// into the players file, where no change to the corpus can reach it.
func (s *Store) Daily(ctx context.Context, band string) (Choice, error) {
	band, err := deck.ParseBand(band)
	if err != nil {
		return Choice{}, err
	}
	choice := Choice{source: Daily, day: s.today()}
	choice.puzzle, err = s.loadDaily(choice.day, band)
	if !errors.Is(err, sql.ErrNoRows) {
		return choice, err
	}
	p, err := s.deck.Deal(ctx, band, s.staleness)
	if err != nil {
		return choice, err
	}
	err = s.db.Exec(ctx, `
		INSERT INTO dailies (day, band, puzzle_id, puzzle, solution, er, er_exact) VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`, choice.day, band, p.ID, p.Givens.String(), p.Solution.String(), p.ER, p.ERExact)
	if err != nil {
		return choice, err
	}
	choice.puzzle, err = s.loadDaily(choice.day, band)
	return choice, err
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

func (s *Store) loadDaily(day, band string) (deck.Puzzle, error) {
	p := deck.Puzzle{Band: band}
	var givens, solution []byte
	err := s.db.Reader.QueryRow(`
		SELECT puzzle_id, puzzle, solution, er, er_exact FROM dailies WHERE day = ? AND band = ?`,
		day, band).Scan(&p.ID, &givens, &solution, &p.ER, &p.ERExact)
	if err != nil {
		return p, err
	}
	return p, errors.Join(p.Givens.UnmarshalText(givens), p.Solution.UnmarshalText(solution))
}

// earlier returns the game that a choice leads back to, or ErrNoGame.
func (c Choice) earlier(tx *playerdb.Tx, user int64) (*Game, error) {
	switch {
	case c.source == Daily:
		return load(tx, user, `puzzle_id = ? AND day = ? ORDER BY id`, c.puzzle.ID, c.day)
	case c.resume:
		return load(tx, user, `puzzle_id = ? AND puzzle = ? AND completed_at IS NULL ORDER BY id DESC`,
			c.puzzle.ID, c.puzzle.Givens.String())
	}
	return nil, ErrNoGame
}

// Start begins a game. A player has one game of each daily puzzle, and asking
// again returns it.
func (s *Store) Start(ctx context.Context, user int64, c Choice) (g *Game, err error) {
	fresh := newGame(newID(), c.puzzle, c.source, s.now())
	err = s.db.Write(ctx, func(tx *playerdb.Tx) error {
		g, err = c.earlier(tx, user)
		if !errors.Is(err, ErrNoGame) {
			return err
		}
		_, err = tx.Exec(`
			INSERT INTO games (public_id, user_id, source, day, puzzle_id, puzzle, solution, band, er, er_exact,
				board, notes, started_at, touched_at, clock, unranked)
			VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))`,
			fresh.ID, user, c.source, c.day, c.puzzle.ID, fresh.Puzzle.String(), fresh.solution.String(),
			fresh.Band, fresh.ER, fresh.ERExact, fresh.Board.String(), asJSON(fresh.Notes),
			fresh.startedAt, fresh.touchedAt, fresh.Clock, fresh.Unranked)
		if err != nil {
			return err
		}
		if err := unrankSeen(tx, user, c.puzzle); err != nil {
			return err
		}
		g, err = load(tx, user, `public_id = ?`, fresh.ID)
		return err
	})
	if err != nil {
		return nil, err
	}
	if g.ID == fresh.ID {
		s.observer.Started(g.Band)
	}
	g.tick(s.now(), Timer{})
	return g, nil
}
