package game

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/solver/puzzle"
)

// ErrNoGame refuses a game that does not exist and one that is someone else's.
var ErrNoGame = refusal.NotFound("no such game")

// An Observer is told of events once they are saved.
type Observer interface {
	Started(g *Game)
	Finished(g *Game)
	Moved()
	Hinted(subject string)
}

// A Store holds the games in a players file.
type Store struct {
	db       *playerdb.DB
	deck     *deck.Deck
	now      func() time.Time
	observer Observer
	thinking *limit.Work
	rankings rankings
}

// The bounds on the first and the second try at a hint, an exercise or an entered puzzle.
const (
	briefTime    = 50 * time.Millisecond
	thinkingTime = 10 * time.Second
)

// NewStore returns the games of db. The location of the times that now returns
// decides when a new day's puzzles begin.
func NewStore(db *playerdb.DB, d *deck.Deck, now func() time.Time, observer Observer) *Store {
	return &Store{
		db: db, deck: d, now: now, observer: observer,
		thinking: limit.NewWork(briefTime, thinkingTime),
		rankings: rankings{turn: limit.NewGate(1, 30*time.Second), kept: map[string]*ranking{}},
	}
}

// think does costly work for a user, who has one such job at a time. The work
// may be started more than once: see [limit.Work.Do].
func think[T any](ctx context.Context, s *Store, user int64, work func(context.Context) (T, error)) (T, error) {
	var result T
	owner := strconv.FormatInt(user, 10)
	if user == 0 {
		owner = newID() // Visitors with no login are not one player.
	}
	err := s.thinking.Do(ctx, owner, func(ctx context.Context) (err error) {
		result, err = work(ctx)
		return err
	})
	return result, err
}

// collect runs a query, and scans each row into the fields of a new value.
func collect[T any](q *playerdb.Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

// load returns the first of a user's games that meets a condition.
func load(q *playerdb.Querier, user int64, condition string, args ...any) (*Game, error) {
	var g Game
	var text, solution string
	var notes, covered, struck []byte
	err := q.QueryRow(`
		SELECT id, public_id, source, coalesce(day, ''), puzzle, solution, band, er, er_exact,
			board, notes, covered, struck, auto_fill, moves, mistakes, hints, started_at, touched_at, played_ms, clock,
			completed_at IS NOT NULL, coalesce(completed_at, 0), revealed, coalesce(unranked, '')
		FROM games WHERE user_id = ? AND `+condition+` LIMIT 1`, append([]any{user}, args...)...).
		Scan(&g.row, &g.ID, &g.Source, &g.Day, &text, &solution, &g.Band, &g.ER, &g.ERExact,
			&g.Board, &notes, &covered, &struck, &g.AutoFill,
			&g.Moves, &g.Mistakes, &g.Hints, &g.startedAt, &g.touchedAt, &g.ElapsedMS, &g.Clock,
			&g.Completed, &g.completedAt, &g.Revealed, &g.Unranked)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNoGame
	}
	if err != nil {
		return nil, err
	}
	if err := g.decode(text, solution, notes, covered, struck); err != nil {
		return nil, fmt.Errorf("game %s is damaged: %w", g.ID, err)
	}
	return &g, nil
}

func parseSolved(text, solution string) (p puzzle.Puzzle, g puzzle.Grid, err error) {
	p, err = puzzle.Parse(text)
	if err == nil {
		g, err = p.Rules.ParseGrid(solution)
	}
	return p, g, err
}

// decode fills in what the players file keeps as text.
func (g *Game) decode(text, solution string, notes, covered, struck []byte) (err error) {
	g.Puzzle, g.solution, err = parseSolved(text, solution)
	if err != nil {
		return err
	}
	rules := g.Puzzle.Rules
	g.Kind, g.Givens = rules.Kind(), boardOf(rules, &g.Puzzle.Givens)
	decodeMarks := func(text []byte, into *Marks) error {
		var sets puzzle.Candidates // null leaves them empty
		*into = sets[:len(rules.Cells())]
		return json.Unmarshal(text, &sets)
	}
	g.digits, err = rules.ParseGrid(string(g.Board))
	return errors.Join(
		err, decodeMarks(notes, &g.Notes), decodeMarks(covered, &g.Covered), decodeMarks(struck, &g.Struck))
}

// asJSON is for this package's own plain values, which always encode.
func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func save(tx *playerdb.Tx, g *Game) error {
	_, err := tx.Exec(`
		UPDATE games SET board = ?, notes = ?, covered = ?, struck = ?, auto_fill = ?,
			moves = ?, mistakes = ?, hints = ?, touched_at = ?, played_ms = ?,
			clock = ?, completed_at = ?, revealed = ?, unranked = nullif(?, '')
		WHERE id = ?`,
		g.Board, asJSON(g.Notes), asJSON(g.Covered), asJSON(g.Struck), g.AutoFill,
		g.Moves, g.Mistakes, g.Hints, g.touchedAt, g.ElapsedMS,
		g.Clock, sql.NullInt64{Int64: g.completedAt, Valid: g.Completed}, g.Revealed, g.Unranked, g.row)
	return err
}

// Get returns one of a user's games.
func (s *Store) Get(user int64, id string) (*Game, error) {
	g, err := load(s.db.Reader, user, `public_id = ?`, id)
	if err == nil {
		g.tick(s.now(), Timer{})
	}
	return g, err
}

// Latest returns the id of the game that a user touched last, or "".
func (s *Store) Latest(user int64) (string, error) {
	var id string
	err := s.db.Reader.QueryRow(`
		SELECT coalesce((SELECT public_id FROM games WHERE user_id = ? ORDER BY touched_at DESC, id DESC LIMIT 1), '')`,
		user).Scan(&id)
	return id, err
}

// update changes a game in one transaction, unless it is finished. When it
// returns, the change is in the file.
func (s *Store) update(
	ctx context.Context, user int64, id string, timer Timer, change func(*playerdb.Tx, *Game) error,
) (*Game, error) {
	var g *Game
	var before Game
	err := s.db.Write(ctx, func(tx *playerdb.Tx) (err error) {
		g, err = load(tx.Querier, user, `public_id = ?`, id)
		if err != nil {
			return err
		}
		before = *g
		g.tick(s.now(), timer)
		if err := change(tx, g); err != nil || before.Completed {
			return err
		}
		if g.Completed {
			if _, err := tx.Exec(`DELETE FROM hint_states WHERE game_id = ?`, g.row); err != nil {
				return err
			}
		}
		return save(tx, g)
	})
	if err != nil {
		return nil, err
	}
	if g.Moves > before.Moves {
		s.observer.Moved()
	}
	if g.Completed && !before.Completed {
		s.observer.Finished(g)
	}
	return g, nil
}
