package game

import (
	"maps"
	"slices"
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/solver/puzzle"
)

const (
	graphedGames = 60 // in each band
	recentGames  = 12
	calendarDays = 371 // 53 weeks
)

// A Summary is one game in a list.
type Summary struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Band      string `json:"band"`
	Source    Source `json:"source"`
	At        int64  `json:"at"` // when it was finished, or last touched
	ElapsedMS int64  `json:"elapsed_ms"`
	Mistakes  int    `json:"mistakes"`
	Hints     int    `json:"hints"`
	Completed bool   `json:"completed"`
	Revealed  bool   `json:"revealed"`

	moves int
}

// BandStats sums up a player's games of one kind and band. All but Started count only
// games that the player solved. The times and Latest leave out entered puzzles,
// which may have been all but solved already.
type BandStats struct {
	Band     string    `json:"band"`
	Started  int       `json:"started"`
	Solved   int       `json:"solved"`
	BestMS   int64     `json:"best_ms"`
	MedianMS int64     `json:"median_ms"`
	Mistakes int       `json:"mistakes"`
	Hints    int       `json:"hints"`
	Latest   []Summary `json:"latest"` // oldest first
}

// Stats is a player's progress. A streak is a run of days, each with a solved
// game; the current one lives until the end of the day after its last.
type Stats struct {
	Solved        int            `json:"solved"`
	PlayedMS      int64          `json:"played_ms"`
	Streak        int            `json:"streak"`
	LongestStreak int            `json:"longest_streak"`
	Today         string         `json:"today"`
	Days          map[string]int `json:"days"`       // games solved, by date
	Kinds         []string       `json:"kinds"`      // those that the player has played
	Bands         []BandStats    `json:"bands"`      // of one kind
	Recent        []Summary      `json:"recent"`     // newest first
	Unfinished    []Summary      `json:"unfinished"` // newest first
}

// Stats returns a user's statistics, with the bands of one kind, and with days
// as they fall in zone. A game that was only dealt is in none of them.
func (s *Store) Stats(user int64, kind puzzle.Kind, zone *time.Location) (Stats, error) {
	games, err := collect(s.db.Reader, func(g *Summary) []any {
		return []any{
			&g.ID, &g.Kind, &g.Band, &g.Source, &g.At, &g.ElapsedMS, &g.Mistakes, &g.Hints,
			&g.Completed, &g.Revealed, &g.moves,
		}
	}, `SELECT public_id, kind, band, source, touched_at, played_ms, mistakes, hints,
			completed_at IS NOT NULL, revealed, moves
		FROM games WHERE user_id = ? ORDER BY touched_at, id`, user)
	if err != nil {
		return Stats{}, err
	}
	games = slices.DeleteFunc(games, Summary.untouched)
	today := dateOf(s.now().In(zone))
	stats := Stats{Today: today.Format(time.DateOnly), Days: map[string]int{}, Recent: lastOf(games, recentGames)}
	slices.Reverse(stats.Recent)
	stats.Unfinished = slices.DeleteFunc(lastOf(games, len(games)), func(g Summary) bool { return g.Completed })
	slices.Reverse(stats.Unfinished)
	kinds, solvedOn := map[string]bool{}, map[time.Time]int{}
	for _, g := range games {
		stats.PlayedMS += g.ElapsedMS
		kinds[g.Kind] = true
		if g.solved() {
			stats.Solved++
			solvedOn[dateOf(time.UnixMilli(g.At).In(zone))]++
		}
	}
	stats.Kinds = append([]string{}, slices.Sorted(maps.Keys(kinds))...)
	for day, count := range solvedOn {
		if day.After(today.AddDate(0, 0, -calendarDays)) {
			stats.Days[day.Format(time.DateOnly)] = count
		}
	}
	days := slices.SortedFunc(maps.Keys(solvedOn), time.Time.Compare)
	stats.Streak, stats.LongestStreak = streaks(days, today)
	games = slices.DeleteFunc(games, func(g Summary) bool { return g.Kind != kind.String() })
	for _, band := range deck.Bands() {
		stats.Bands = append(stats.Bands, sumUp(band, games))
	}
	return stats, nil
}

func (g Summary) solved() bool { return g.Completed && !g.Revealed }

// untouched reports whether a game was only dealt. Entering a puzzle is work already.
func (g Summary) untouched() bool {
	return g.moves == 0 && g.Hints == 0 && !g.Completed && g.Source != Own
}

func lastOf(games []Summary, n int) []Summary {
	return append([]Summary{}, games[max(len(games)-n, 0):]...)
}

// dateOf returns t's date as a midnight in UTC, where every day is as long.
func dateOf(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func streaks(days []time.Time, today time.Time) (current, longest int) {
	var last time.Time
	for _, day := range days {
		if !day.Equal(last.AddDate(0, 0, 1)) {
			current = 0
		}
		current, last = current+1, day
		longest = max(longest, current)
	}
	if last.Before(today.AddDate(0, 0, -1)) {
		current = 0
	}
	return current, longest
}

func sumUp(band string, games []Summary) BandStats {
	b := BandStats{Band: band}
	var timed []Summary
	var times []int64
	for _, g := range games {
		if g.Band != band {
			continue
		}
		b.Started++
		if !g.solved() {
			continue
		}
		b.Solved++
		b.Mistakes += g.Mistakes
		b.Hints += g.Hints
		if g.Source != Own {
			timed, times = append(timed, g), append(times, g.ElapsedMS)
		}
	}
	b.Latest = lastOf(timed, graphedGames)
	if n := len(times); n > 0 {
		slices.Sort(times)
		b.BestMS, b.MedianMS = times[0], (times[(n-1)/2]+times[n/2])/2
	}
	return b
}
