package game

import (
	"example.com/ninefold/internal/play/playerdb"
)

// markSeen takes off the leaderboard each of a user's games whose puzzle the
// user also met elsewhere before finishing it: in another game, as an
// equivalent puzzle or one with the same solution, or in practice. Small grids
// have so few solutions that sharing one means nothing.
const markSeen = `
	UPDATE games AS g SET unranked = '` + unrankedSeen + `'
	WHERE user_id = ?1 AND unranked IS NULL AND EXISTS (
		SELECT 1 FROM (
			SELECT started_at FROM games WHERE user_id = ?1 AND puzzle_id = g.puzzle_id AND id <> g.id
			UNION ALL SELECT started_at FROM games WHERE user_id = ?1 AND solution = g.solution AND id <> g.id
				AND length(solution) >= 81
			UNION ALL SELECT started_at FROM exercises WHERE user_id = ?1 AND puzzle_id = g.puzzle_id
		) AS other WHERE g.completed_at IS NULL OR other.started_at < g.completed_at)`

// unrankSeen applies markSeen to the games of a puzzle that was just met.
func unrankSeen(tx *playerdb.Tx, user int64, puzzleID string, solution Board) error {
	_, err := tx.Exec(markSeen+` AND id IN (
		SELECT id FROM games WHERE user_id = ?1 AND puzzle_id = ?2
		UNION ALL SELECT id FROM games WHERE user_id = ?1 AND solution = ?3)`, user, puzzleID, solution)
	return err
}

// Handover gives one user's games and exercises to another. What either has
// seen, both have.
func Handover(tx *playerdb.Tx, from, to int64) error {
	// A new device deals a puzzle before its owner can log in. An untouched game
	// is no game: it must not be counted, displace one, or make a puzzle seen.
	_, err := tx.Exec(`DELETE FROM games WHERE user_id = ? AND moves = 0 AND hints = 0`, from)
	if err != nil {
		return err
	}
	for _, table := range []string{"games", "exercises"} {
		if _, err := tx.Exec(`UPDATE `+table+` SET user_id = ? WHERE user_id = ?`, to, from); err != nil {
			return err
		}
	}
	_, err = tx.Exec(markSeen, to)
	return err
}
