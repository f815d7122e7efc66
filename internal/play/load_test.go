package play

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/ninefold/internal/play/game"
)

// Easter Monster, posted by JPF in 2007, rates 11.6.
const monster = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"

// addRanked stores finished games of the last few days, spread over the bands and
// over registered players who have ten each.
func (s *site) addRanked(games int) {
	ctx, now := s.t.Context(), s.config.Now().UnixMilli()
	const numbers = `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1) `
	must(s.t, s.server.db.Exec(ctx, numbers+`
		INSERT INTO users (id, name, name_key, created_at) SELECT 1000000 + i, 'p' || i, 'p' || i, 0 FROM n`, games/10))
	must(s.t, s.server.db.Exec(ctx, numbers+`
		INSERT INTO games (public_id, user_id, source, puzzle_id, puzzle, solution, band, er, er_exact,
			board, notes, started_at, touched_at, clock, completed_at)
		SELECT 'g' || i, 1000000 + i / 10, 'dealt', 'id' || i, ?3, ?3,
			'["easy","medium","hard","expert","extreme"]' ->> (i % 5), 1.2, 1,
			?3, 'null', ?2 - i - 60000 - i * 7919 % 900000, ?2 - i, 'away', ?2 - i
		FROM n`, games, now, classic))
}

func TestALeaderboardFollowsEveryChange(t *testing.T) {
	s := newSite(t)
	s.addRanked(600)
	ada := s.registered("ada")
	entries := func(period string) []game.Entry {
		return ask[struct{ Entries []game.Entry }](ada, "GET /api/leaderboard?period="+period, nil).Entries
	}
	equal(t, "entries", len(entries("all")), 50)
	s.finishAfter(ada.deal("easy"), time.Hour)
	last := entries("all")[50]
	equal(t, "the player's own, after the leaders", fmt.Sprint(last.Rank, last.You), "61 true")
	s.finishAfter(ada.deal("easy"), time.Second)
	equal(t, "the first", entries("week")[0].Username, "ada")
	s.wait(7*24*time.Hour - time.Minute)
	equal(t, "entries, when the others' games are over a week old", len(entries("week")), 1)
	equal(t, "the first", entries("all")[0].Username, "ada")
	ada.want(200, "DELETE /api/account", object{"password": password})
	equal(t, "the first is a deleted player", entries("all")[0].Username == "ada", false)
}

func TestHealthFailsWhenMovesCannotBeSaved(t *testing.T) {
	s := newSite(t)
	p := s.visitor()
	p.want(200, "GET /healthz", nil)
	other, err := sql.Open("sqlite", s.config.Players)
	must(t, err)
	defer other.Close()
	lock, err := other.Conn(t.Context())
	must(t, err)
	_, err = lock.ExecContext(t.Context(), `BEGIN IMMEDIATE`)
	must(t, err)
	p.want(503, "GET /healthz", nil)
	_, err = lock.ExecContext(t.Context(), `ROLLBACK`)
	must(t, err)
	must(t, lock.Close())
	p.want(200, "GET /healthz", nil)

	must(t, os.Rename(s.config.Players, s.config.Players+".away"))
	p.want(503, "GET /healthz", nil)
	must(t, os.Rename(s.config.Players+".away", s.config.Players))
}

// latencies are how long a player's moves and easy hints took.
type latencies struct{ moves, hints []time.Duration }

// sample has a player make a move and take an easy hint, again and again.
func (l *latencies) sample(m *match, d time.Duration) {
	timed := func(action string, body any) time.Duration {
		time.Sleep(5 * time.Millisecond)
		start := time.Now()
		m.p.want(200, m.post(action), body)
		return time.Since(start)
	}
	for start := time.Now(); time.Since(start) < d; {
		for _, move := range []object{m.right(m.blanks[0]), {"cell": m.blanks[0], "digit": 0}} {
			l.moves = append(l.moves, timed("moves", move))
			l.hints = append(l.hints, timed("hint", nil))
		}
	}
}

func p99(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)*99/100].Seconds() * 1000
}

// BenchmarkOnePlayerBesideOthers times one player's moves and easy hints, with
// 200,000 games stored: alone, and then beside a load. "leaderboards" is forty
// requests at once, every half second, each time after a game has changed the
// board. "hard-hints" is 32 players who each wait for a hint on a monster.
func BenchmarkOnePlayerBesideOthers(b *testing.B) {
	const span = 8 * time.Second
	s := newSite(b, realClock)
	s.addRanked(200_000)
	m := s.visitor().deal("easy")
	for _, test := range []struct {
		name    string
		prepare func() (run func(context.Context))
	}{
		{name: "leaderboards", prepare: s.leaderboardLoad},
		{name: "hard-hints", prepare: s.hardHintLoad},
	} {
		b.Run(test.name, func(b *testing.B) {
			var quiet, loaded latencies
			for b.Loop() {
				run := test.prepare()
				quiet.sample(m, span)
				ctx, cancel := context.WithCancel(b.Context())
				var load sync.WaitGroup
				load.Go(func() { run(ctx) })
				loaded.sample(m, span)
				cancel()
				load.Wait()
			}
			b.ReportMetric(p99(quiet.moves), "quiet-move-p99-ms")
			b.ReportMetric(p99(loaded.moves)/p99(quiet.moves), "move-p99/quiet")
			b.ReportMetric(p99(quiet.hints), "quiet-hint-p99-ms")
			b.ReportMetric(p99(loaded.hints)/p99(quiet.hints), "hint-p99/quiet")
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys>>20), "peak-MiB")
		})
	}
}

func (s *site) leaderboardLoad() func(context.Context) {
	var readers []*player
	for range 40 {
		readers = append(readers, s.visitor())
	}
	return func(ctx context.Context) {
		for ctx.Err() == nil {
			err := s.server.db.Exec(s.t.Context(), `UPDATE games SET mistakes = mistakes + 1 WHERE public_id = 'g0'`)
			if err != nil {
				s.t.Error(err)
			}
			var all sync.WaitGroup
			for _, p := range readers {
				all.Go(func() {
					if r, err := p.send("GET /api/leaderboard?band=easy", nil); err != nil || r.status != 200 {
						s.t.Error(r.status, err)
					}
				})
			}
			all.Wait()
			time.Sleep(500 * time.Millisecond)
		}
	}
}

func (s *site) hardHintLoad() func(context.Context) {
	var matches []*match
	for range 32 {
		matches = append(matches, s.visitor().begin(object{"puzzle": monster}))
	}
	return func(ctx context.Context) {
		var all sync.WaitGroup
		for _, m := range matches {
			m.p.ctx = ctx
			all.Go(func() { _, _ = m.p.send(m.post("hint"), nil) }) // Most are cancelled at the end.
		}
		all.Wait()
	}
}
