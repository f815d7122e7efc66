package game

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/refusal"
)

const (
	leaders = 50 // the length of a leaderboard
	week    = 7 * 24 * time.Hour
)

// An Entry is a registered player's best game. Its time runs from the deal to
// the last digit by the server's clock, so pausing gains nothing.
type Entry struct {
	Rank        int    `json:"rank"`
	Username    string `json:"username"`
	TimeMS      int64  `json:"time_ms"`
	Mistakes    int    `json:"mistakes"`
	CompletedAt int64  `json:"completed_at"`
	You         bool   `json:"you"`

	user int64
}

// A scope says which games of a band count.
type scope struct {
	edition int64  // of the band's leaderboards, which the players file raises at each change
	since   int64  // none that was finished earlier
	day     string // if set, only that day's daily puzzle
}

// A ranking is every ranked player's entry, in order. It is never changed.
type ranking struct {
	scope
	entries []Entry
	oldest  int64 // when the first of them was finished
}

// holdsFor reports whether the ranking is also that of a later scope.
func (r *ranking) holdsFor(later scope) bool {
	return r.edition >= later.edition && r.day == later.day && later.since <= r.oldest
}

// rankings keeps each leaderboard until it changes. Working one out reads all
// the band's games, so only one is worked out at a time.
type rankings struct {
	kept    sync.Map // of *ranking, by band and period
	working *limit.Gate
}

func (r *rankings) get(ctx context.Context, name string, want scope, work func() (*ranking, error)) (*ranking, error) {
	var found *ranking
	lookUp := func() bool {
		kept, _ := r.kept.Load(name)
		found, _ = kept.(*ranking)
		return found != nil && found.holdsFor(want)
	}
	if lookUp() {
		return found, nil
	}
	err := r.working.Do(ctx, func() (err error) {
		if lookUp() {
			return nil
		}
		found, err = work()
		if err == nil {
			r.kept.Store(name, found)
		}
		return err
	})
	return found, err
}

// Leaderboard returns the leaders of a band, and after them the user, if ranked
// lower. The period is "all", "week" for the last seven days, or "daily" for
// today's daily puzzle.
func (s *Store) Leaderboard(ctx context.Context, user int64, band, period string) ([]Entry, error) {
	band, err := deck.ParseBand(band)
	if err != nil {
		return nil, err
	}
	want, err := s.scopeOf(band, period)
	if err != nil {
		return nil, err
	}
	all, err := s.rankings.get(ctx, band+" "+period, want, func() (*ranking, error) { return s.rank(band, period) })
	if err != nil {
		return nil, err
	}
	entries := []Entry{}
	for i := range all.entries {
		if you := all.entries[i].user == user; you || i < leaders {
			entry := all.entries[i]
			entry.Rank, entry.You = i+1, you
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func (s *Store) scopeOf(band, period string) (now scope, err error) {
	switch period {
	case "all":
	case "week":
		now.since = s.now().Add(-week).UnixMilli()
	case "daily":
		now.day = s.today()
	default:
		return now, refusal.Invalid(`period must be "all", "week" or "daily"`)
	}
	err = s.db.Reader.QueryRow(`SELECT edition FROM leaderboard_editions WHERE band = ?`, band).Scan(&now.edition)
	return now, err
}

// rank works out a leaderboard as it stands.
func (s *Store) rank(band, period string) (*ranking, error) {
	now, err := s.scopeOf(band, period)
	if err != nil {
		return nil, err
	}
	fields := func(e *Entry) []any { return []any{&e.user, &e.Username, &e.TimeMS, &e.Mistakes, &e.CompletedAt} }
	// SQLite takes a group's bare columns from the row that gave its min().
	entries, err := collect(s.db.Reader, fields, `
		SELECT user_id, name, time, mistakes, completed_at FROM (
			SELECT user_id, min(completed_at - started_at) AS time, mistakes, completed_at FROM games
			WHERE band = ?1 AND completed_at >= ?2 AND completed_at >= started_at AND unranked IS NULL
				AND (?3 = '' OR day = ?3)
			GROUP BY user_id
		) JOIN users ON users.id = user_id WHERE name IS NOT NULL`, band, now.since, now.day)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(
			cmp.Compare(a.TimeMS, b.TimeMS),
			cmp.Compare(a.Mistakes, b.Mistakes),
			cmp.Compare(a.CompletedAt, b.CompletedAt),
		)
	})
	r := &ranking{scope: now, entries: entries, oldest: math.MaxInt64}
	for _, e := range entries {
		r.oldest = min(r.oldest, e.CompletedAt)
	}
	return r, nil
}
