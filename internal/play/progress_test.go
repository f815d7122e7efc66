package play

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/rating"
)

// leaders returns a leaderboard as "ada 1m0s, bob 2m0s".
func (p *player) leaders(query string) string {
	p.t.Helper()
	var lines []string
	for _, e := range ask[struct{ Entries []game.Entry }](p, "GET /api/leaderboard?"+query, nil).Entries {
		lines = append(lines, fmt.Sprint(e.Username, " ", time.Duration(e.TimeMS)*time.Millisecond))
	}
	return strings.Join(lines, ", ")
}

func (s *site) finishAfter(m *match, d time.Duration) *match {
	s.wait(d)
	return m.finish()
}

func TestLeaderboardRanksByTheServersClock(t *testing.T) {
	s := newSite(t)
	ada, bob, guest := s.registered("ada"), s.registered("bob"), s.visitor()
	s.finishAfter(ada.deal("easy"), 3*time.Minute)
	s.wait(8 * 24 * time.Hour)
	s.finishAfter(ada.begin(object{"band": "easy", "daily": true}), 4*time.Minute)
	paused := s.finishAfter(bob.deal("easy").do("clock", object{"state": "paused"}), 5*time.Minute)
	equal(t, "the time on bob's own timer", paused.ElapsedMS, 0)
	s.finishAfter(guest.deal("easy"), time.Minute)

	equal(t, "all", guest.leaders("band=easy"), "ada 3m0s, bob 5m0s")
	equal(t, "week", guest.leaders("band=easy&period=week"), "ada 4m0s, bob 5m0s")
	equal(t, "daily", guest.leaders("band=easy&period=daily"), "ada 4m0s")
	equal(t, "another band", guest.leaders("band=hard"), "")
	guest.want(200, "POST /api/register", credentials("cy", password))
	equal(t, "once the guest registers", guest.leaders("band=easy"), "cy 1m0s, ada 3m0s, bob 5m0s")
	guest.want(400, "GET /api/leaderboard?period=ever", nil)
	guest.want(400, "GET /api/leaderboard?band=trivial", nil)
}

func TestLeaderboardLeavesOutHelpedGames(t *testing.T) {
	only := realOf(t, rating.Easy, 1)
	own := object{"puzzle": *only[0].Puzzle.Givens.Classic()}
	s := newSite(t, withCorpus(t, only))
	// Each way to play returns a game that is ready to be finished.
	for name, test := range map[string]struct {
		unranked string
		play     func(p *player) *match
	}{
		"honest": {"", func(p *player) *match { return p.deal("easy") }},
		"hint": {"hints", func(p *player) *match {
			m := p.deal("easy")
			m.hint()
			return m
		}},
		"solve":  {"revealed", func(p *player) *match { return p.deal("easy").do("solve", nil) }},
		"own":    {"own", func(p *player) *match { return p.begin(own) }},
		"replay": {"seen", func(p *player) *match { return p.deal("easy").do("solve", nil).p.deal("easy") }},
		"a disguised copy": {"seen", func(p *player) *match {
			m := p.deal("easy")
			disguised, _ := m.Puzzle.Shuffled(m.solution, rand.New(rand.NewPCG(1, 2)))
			p.begin(object{"puzzle": disguised})
			return m
		}},
		"a copy with one more given": {"seen", func(p *player) *match {
			m := p.deal("easy")
			easier := m.Puzzle
			easier.Givens[m.blanks[0]] = m.solution[m.blanks[0]]
			p.begin(object{"puzzle": easier})
			return m
		}},
		"practice": {"seen", func(p *player) *match {
			p.want(200, "POST /api/practice", object{"technique": "hidden-single"})
			return p.deal("easy")
		}},
		"peeking as a guest": {"seen", func(p *player) *match {
			m := p.deal("easy")
			p.want(200, "POST /api/logout", nil)
			p.begin(own).do("solve", nil)
			p.want(200, "POST /api/login", credentials("peeking as a guest", password))
			return m
		}},
	} {
		m := test.play(s.registered(name))
		if !m.Completed {
			s.finishAfter(m, time.Minute)
		}
		m.p.begin(own) // Meeting the puzzle after the finish takes nothing away.
		equal(t, name, m.reload().Unranked, test.unranked)
	}
	equal(t, "leaders", s.visitor().leaders("band=easy"), "honest 1m0s")
}

func TestStatistics(t *testing.T) {
	s := newSite(t)
	p := s.visitor()
	equal(t, "bands of a newcomer", len(ask[game.Stats](p, "GET /api/stats", nil).Bands), 5)
	// Noon of March 10, 11 and 12, then of March 14 and 15.
	for i, days := range []time.Duration{0, 1, 1, 2, 1} {
		s.wait(days * 24 * time.Hour)
		m := p.deal("hard")
		if i == 0 {
			m.do("moves", m.wrong(m.blanks[0])).hint()
		}
		s.finishAfter(m, time.Duration(25-5*i)*time.Second)
	}
	revealed := p.deal("hard").do("solve", nil)
	untouched := p.deal("easy")
	s.wait(20 * time.Second)
	untouched.do("clock", object{"state": "away"})

	stats := ask[game.Stats](p, "GET /api/stats", nil)
	hard := stats.Bands[rating.Hard]
	equal(t, "solved, streak, longest", [3]int{stats.Solved, stats.Streak, stats.LongestStreak}, [3]int{5, 2, 3})
	equal(t, "hard games started", hard.Started, 6)
	equal(t, "hard games solved", hard.Solved, 5)
	equal(t, "mistakes", hard.Mistakes, 1)
	equal(t, "hints", hard.Hints, 1)
	equal(t, "the best time", hard.BestMS, 5000)
	equal(t, "the median time", hard.MedianMS, 15_000)
	equal(t, "the first time", hard.Latest[0].ElapsedMS, 25_000)
	equal(t, "all the time played", stats.PlayedMS, 75_000)
	equal(t, "the latest game", stats.Recent[0].ID, revealed.ID)
	equal(t, "an untouched game is counted or listed", stats.Bands[rating.Easy].Started+len(stats.Unfinished), 0)
	equal(t, "solved on March 14", stats.Days["2026-03-14"], 1)
	if _, err := time.LoadLocation("Pacific/Auckland"); err == nil {
		equal(t, "today in Auckland", ask[game.Stats](p, "GET /api/stats?zone=Pacific/Auckland", nil).Today, "2026-03-16")
	}
	for _, streak := range []int{2, 0} {
		s.wait(24 * time.Hour)
		equal(t, "streak a day later", ask[game.Stats](p, "GET /api/stats?zone=Nowhere", nil).Streak, streak)
	}
}
