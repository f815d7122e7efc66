// Package game keeps what players do: games with their moves, clocks and hints,
// practice exercises, statistics and the leaderboard. The server is the judge of
// all of it, and a solution leaves this package only as a finished board.
package game

import "example.com/ninefold/solver/puzzle"

// A Source says how a player came by a puzzle.
type Source string

// The sources. A puzzle from a shared link is the player's own, unless it is a daily of today.
const (
	Dealt Source = "dealt"
	Daily Source = "daily"
	Own   Source = "own"
)

// The reasons for which a game is left off the leaderboard. The first stays.
const (
	unrankedOwn    = "own"
	unrankedSeen   = "seen"
	unrankedHints  = "hints"
	unrankedSolved = "revealed"
)

// A Game is one player's attempt at a puzzle. Its exported fields are what the
// player may know.
type Game struct {
	ID     string        `json:"id"`
	Puzzle puzzle.Puzzle `json:"puzzle"`
	Givens Board         `json:"givens"`
	Kind   puzzle.Kind   `json:"kind"`
	Position
	Band      string  `json:"band"`
	ER        float64 `json:"er,omitempty"` // a variant has none
	ERExact   bool    `json:"er_exact"`
	Source    Source  `json:"source"`
	Day       string  `json:"day,omitempty"` // of a daily
	Today     string  `json:"today"`
	Moves     int     `json:"moves"`
	Mistakes  int     `json:"mistakes"`
	Hints     int     `json:"hints"`
	ElapsedMS int64   `json:"elapsed_ms"`
	Clock     Clock   `json:"clock"`
	Completed bool    `json:"completed"`
	Revealed  bool    `json:"revealed"`
	Unranked  string  `json:"unranked,omitempty"`

	row         int64
	solution    puzzle.Grid
	startedAt   int64
	touchedAt   int64 // ElapsedMS is counted up to here
	completedAt int64
}

func (g *Game) unrank(reason string) {
	if g.Unranked == "" {
		g.Unranked = reason
	}
}

// wrongCells lists the cells of a board whose digit differs from the solution.
func (g *Game) wrongCells(board *puzzle.Grid) []int {
	wrong := []int{}
	for c, d := range board {
		if d != 0 && d != g.solution[c] {
			wrong = append(wrong, c)
		}
	}
	return wrong
}

func (g *Game) complete() {
	g.Completed, g.completedAt, g.Clock = true, g.touchedAt, Away
}
