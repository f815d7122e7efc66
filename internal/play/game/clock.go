package game

import (
	"context"
	"time"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
)

// A Clock is the state of a game's timer. It measures time at the board, for
// the player's own statistics. The leaderboard never looks at it.
type Clock string

// The states of a clock.
const (
	Running Clock = "running"
	Away    Clock = "away"   // stopped until the player looks again
	Paused  Clock = "paused" // stopped until the player says so
)

// maxSilence is the most that a running clock counts between two signs of the
// player. The page sends one every ten seconds, so a longer gap is a crashed
// browser or a stopped server, and is not time at the board.
const maxSilence = 30 * time.Second

// tick brings the clock up to now.
func (g *Game) tick(now time.Time) {
	if g.Completed {
		return
	}
	if g.Clock == Running {
		g.ElapsedMS += min(max(now.UnixMilli()-g.touchedAt, 0), maxSilence.Milliseconds())
	}
	g.touchedAt = now.UnixMilli()
}

// SetClock runs or stops a game's timer.
func (s *Store) SetClock(ctx context.Context, user int64, id string, state Clock) (*Game, error) {
	if state != Running && state != Away && state != Paused {
		return nil, refusal.Invalid(`state must be "running", "away" or "paused"`)
	}
	return s.update(ctx, user, id, func(_ *playerdb.Tx, g *Game) error {
		if !g.Completed {
			g.Clock = state
		}
		return nil
	})
}
