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

// A Timer is a client's own count of the time at the board, if it keeps one.
// Only the client knows of play, and of pauses, while the server is out of reach.
type Timer struct {
	ElapsedMS *int64 `json:"elapsed_ms"`
}

// tick brings the clock up to now. A client's timer is believed, but cannot turn
// the clock back, or count more than the game's age.
func (g *Game) tick(now time.Time, timer Timer) {
	g.Today = now.Format(time.DateOnly)
	switch {
	case g.Completed:
		return
	case timer.ElapsedMS != nil:
		g.ElapsedMS = max(g.ElapsedMS, min(*timer.ElapsedMS, now.UnixMilli()-g.startedAt))
	case g.Clock == Running:
		g.ElapsedMS += min(max(now.UnixMilli()-g.touchedAt, 0), maxSilence.Milliseconds())
	}
	g.touchedAt = now.UnixMilli()
}

// A ClockReport runs or stops a game's timer.
type ClockReport struct {
	State Clock `json:"state"`
	Timer
}

// SetClock saves a report.
func (s *Store) SetClock(ctx context.Context, user int64, id string, r ClockReport) (*Game, error) {
	if r.State != Running && r.State != Away && r.State != Paused {
		return nil, refusal.Invalid(`state must be "running", "away" or "paused"`)
	}
	return s.update(ctx, user, id, r.Timer, func(_ *playerdb.Tx, g *Game) error {
		if !g.Completed {
			g.Clock = r.State
		}
		return nil
	})
}
