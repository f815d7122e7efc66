package game

import (
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
)

// markSeen takes off the leaderboard each of a user's games whose puzzle the
// user also met elsewhere before finishing it: in another game, as an
// equivalent puzzle or one with the same solution, or in practice.
const markSeen = `
	UPDATE games AS g SET unranked = '` + unrankedSeen + `'
	WHERE user_id = ?1 AND unranked IS NULL AND EXISTS (
		SELECT 1 FROM (
			SELECT started_at FROM games WHERE user_id = ?1 AND puzzle_id = g.puzzle_id AND id <> g.id
			UNION ALL SELECT started_at FROM games WHERE user_id = ?1 AND solution = g.solution AND id <> g.id
			UNION ALL SELECT started_at FROM exercises WHERE user_id = ?1 AND puzzle_id = g.puzzle_id
		) AS other WHERE g.completed_at IS NULL OR other.started_at < g.completed_at)`

// unrankSeen applies markSeen to the games of a puzzle that was just met.
func unrankSeen(tx *playerdb.Tx, user int64, p deck.Puzzle) error {
	_, err := tx.Exec(markSeen+` AND id IN (
		SELECT id FROM games WHERE user_id = ?1 AND puzzle_id = ?2
		UNION ALL SELECT id FROM games WHERE user_id = ?1 AND solution = ?3)`, user, p.ID, p.Solution.String())
	return err
}

// Handover gives one user's games and exercises to another. What either has
// seen, both have.
func Handover(tx *playerdb.Tx, from, to int64) error {
	// A new device deals a puzzle before its owner can log in. Unless it was
	// begun, it must not displace the game that the owner has come back for.
	if _, err := tx.Exec(`
		UPDATE games SET clock = ?3, touched_at = coalesce((SELECT max(touched_at) - 1 FROM games WHERE user_id = ?2), touched_at)
		WHERE user_id = ?1 AND source = ?4 AND board = puzzle AND hints = 0`, from, to, Away, Dealt); err != nil {
		return err
	}
	for _, table := range []string{"games", "exercises"} {
		if _, err := tx.Exec(`UPDATE `+table+` SET user_id = ? WHERE user_id = ?`, to, from); err != nil {
			return err
		}
	}
	_, err := tx.Exec(markSeen, to)
	return err
}

// leaders is the length of a leaderboard.
const leaders = 50

// An Entry is a registered player's best game. Its time runs from the deal to
// the last digit by the server's clock, so pausing gains nothing.
type Entry struct {
	Rank        int    `json:"rank"`
	Username    string `json:"username"`
	TimeMS      int64  `json:"time_ms"`
	Mistakes    int    `json:"mistakes"`
	CompletedAt int64  `json:"completed_at"`
	You         bool   `json:"you"`
}

// Leaderboard returns the leaders of a band, and after them the user, if ranked
// lower. The period is "all", "week" for the last seven days, or "daily" for
// today's daily puzzle.
func (s *Store) Leaderboard(user int64, band, period string) ([]Entry, error) {
	band, err := deck.ParseBand(band)
	if err != nil {
		return nil, err
	}
	var since int64
	var day string
	switch period {
	case "all":
	case "week":
		since = s.now().Add(-7 * 24 * time.Hour).UnixMilli()
	case "daily":
		since, day = s.now().Add(-48*time.Hour).UnixMilli(), s.today()
	default:
		return nil, refusal.Invalid(`period must be "all", "week" or "daily"`)
	}
	// SQLite takes a group's bare columns from the row that gave its min().
	return collect(s.db.Reader,
		func(e *Entry) []any {
			return []any{&e.Rank, &e.Username, &e.TimeMS, &e.Mistakes, &e.CompletedAt, &e.You}
		}, `
		WITH best AS (
			SELECT user_id, min(completed_at - started_at) AS time, mistakes, completed_at FROM games
			WHERE band = ?1 AND completed_at >= ?2 AND completed_at >= started_at AND unranked IS NULL AND (?3 = '' OR day = ?3)
			GROUP BY user_id
		), placed AS (
			SELECT row_number() OVER (ORDER BY time, mistakes, completed_at) AS place, name, time, mistakes, completed_at, user_id = ?4 AS you
			FROM best JOIN users ON users.id = user_id WHERE name IS NOT NULL
		)
		SELECT * FROM placed WHERE place <= ?5 OR you ORDER BY place`, band, since, day, user, leaders)
}
