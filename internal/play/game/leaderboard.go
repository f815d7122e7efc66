package game

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/solver/puzzle"
)

const (
	leaders = 50 // the length of a leaderboard
	week    = 7 * 24 * time.Hour
	// turnGap spreads out a burst of requests, so that moves get in between them.
	turnGap = time.Millisecond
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

// A ranking is every ranked player's entry, in order.
type ranking struct {
	scope
	entries []Entry
	oldest  int64 // when the first of them was finished
}

// holdsFor reports whether the ranking is also that of a later scope.
func (r *ranking) holdsFor(later scope) bool {
	return r.edition == later.edition && r.day == later.day && later.since <= r.oldest
}

// rankings keeps each leaderboard until it changes, since working one out reads
// all the band's games. Requests take turns, so that however many there are,
// they use one processor and one connection.
type rankings struct {
	turn *limit.Gate
	kept map[string]*ranking // by kind, band and period
}

// Leaderboard returns the leaders of a kind and band, and after them the user, if
// ranked lower. The period is "all", "week" for the last seven days, or "daily" for
// today's daily puzzle.
func (s *Store) Leaderboard(ctx context.Context, user int64, kind puzzle.Kind, band, period string) ([]Entry, error) {
	parsed, err := deck.ParseBand(band)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	err = s.rankings.turn.Do(ctx, func() error {
		time.Sleep(turnGap)
		all, err := s.currentRanking(kind, parsed.String(), period)
		if err == nil {
			entries = all.shownTo(user)
		}
		return err
	})
	return entries, err
}

// currentRanking must be called in the rankings' turn.
func (s *Store) currentRanking(kind puzzle.Kind, band, period string) (*ranking, error) {
	now, err := s.scopeOf(band, period)
	if err != nil {
		return nil, err
	}
	name := kind.String() + " " + band + " " + period
	if kept := s.rankings.kept[name]; kept != nil && kept.holdsFor(now) {
		return kept, nil
	}
	fresh, err := s.rank(kind, band, now)
	s.rankings.kept[name] = fresh
	return fresh, err
}

// shownTo returns the leaders, and a user's own entry.
func (r *ranking) shownTo(user int64) []Entry {
	entries := []Entry{}
	for i := range r.entries {
		if you := r.entries[i].user == user; you || i < leaders {
			entry := r.entries[i]
			entry.Rank, entry.You = i+1, you
			entries = append(entries, entry)
		}
	}
	return entries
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
func (s *Store) rank(kind puzzle.Kind, band string, now scope) (*ranking, error) {
	fields := func(e *Entry) []any { return []any{&e.user, &e.Username, &e.TimeMS, &e.Mistakes, &e.CompletedAt} }
	// SQLite takes a group's bare columns from the row that gave its min().
	entries, err := collect(s.db.Reader, fields, `
		SELECT user_id, name, time, mistakes, completed_at FROM (
			SELECT user_id, min(completed_at - started_at) AS time, mistakes, completed_at FROM games
			WHERE kind = ?4 AND band = ?1 AND completed_at >= ?2 AND completed_at >= started_at AND unranked IS NULL
				AND (?3 = '' OR day = ?3)
			GROUP BY user_id
		) JOIN users ON users.id = user_id WHERE name IS NOT NULL`, band, now.since, now.day, kind.String())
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
