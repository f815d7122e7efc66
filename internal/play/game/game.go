// Package game keeps what players do: games with their moves, clocks and hints,
// practice exercises, statistics and the leaderboard. The server is the judge of
// all of it, and a solution leaves this package only as a finished board.
package game

import (
	"time"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/solver/grid"
)

// A Source says how a player came by a puzzle.
type Source string

// The sources. A puzzle from a shared link is the player's own.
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
	ID     string    `json:"id"`
	Puzzle grid.Grid `json:"puzzle"`
	Position
	Band      string  `json:"band"`
	ER        float64 `json:"er"`
	ERExact   bool    `json:"er_exact"`
	Source    Source  `json:"source"`
	Day       string  `json:"day,omitempty"`
	Moves     int     `json:"moves"`
	Mistakes  int     `json:"mistakes"`
	Hints     int     `json:"hints"`
	ElapsedMS int64   `json:"elapsed_ms"`
	Clock     Clock   `json:"clock"`
	Completed bool    `json:"completed"`
	Revealed  bool    `json:"revealed"`
	Unranked  string  `json:"unranked,omitempty"`

	row         int64
	solution    grid.Grid
	startedAt   int64
	touchedAt   int64 // ElapsedMS is counted up to here
	completedAt int64
}

func newGame(id string, p deck.Puzzle, source Source, now time.Time) *Game {
	g := &Game{
		ID: id, Puzzle: p.Givens, Position: Position{Board: p.Givens},
		Band: p.Band, ER: p.ER, ERExact: p.ERExact, Source: source, Clock: Running,
		solution: p.Solution, startedAt: now.UnixMilli(), touchedAt: now.UnixMilli(),
	}
	if source == Own {
		g.unrank(unrankedOwn)
	}
	return g
}

func (g *Game) unrank(reason string) {
	if g.Unranked == "" {
		g.Unranked = reason
	}
}

// wrongCells lists the cells of a board whose digit differs from the solution.
func (g *Game) wrongCells(board grid.Grid) []int {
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
