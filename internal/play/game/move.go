package game

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/solver/grid"
)

const (
	maxMoves  = 20_000 // in one game
	maxKeyLen = 64
)

// moveKinds are the kinds that a client may name. They label the record, and
// only undo and redo are judged differently.
var moveKinds = []string{"digit", "note", "fill", "clear", "undo", "redo", "hint", "rewind"}

// An Edit sets one cell. Without Notes, the cell's pencil marks stay.
type Edit struct {
	Cell  *int `json:"cell"`
	Digit *int `json:"digit"`
	Notes *int `json:"notes,omitempty"`
}

// A Move is one act of a player, as a client sends it: one edit, or several
// that happen together.
type Move struct {
	Edit
	Cells []Edit `json:"cells"`
	Kind  string `json:"kind"`
	// Key names the move, so that sending it again changes nothing.
	Key string `json:"key"`
}

// A change is an edit as it is recorded, with what it replaced.
type change struct {
	Cell     grid.Cell     `json:"cell"`
	Digit    grid.Digit    `json:"digit"`
	Notes    grid.DigitSet `json:"notes"`
	WasDigit grid.Digit    `json:"was_digit"`
	WasNotes grid.DigitSet `json:"was_notes"`
}

func (e Edit) check() error {
	switch {
	case e.Cell == nil || e.Digit == nil:
		return refusal.Invalid("a move needs a cell, 0 to 80, and a digit, 1 to 9 or 0 to erase")
	case *e.Cell < 0 || *e.Cell >= grid.Cells:
		return refusal.Invalid("cell %d is not 0 to 80", *e.Cell)
	case *e.Digit < 0 || *e.Digit > 9:
		return refusal.Invalid("digit %d is not 1 to 9, or 0 to erase", *e.Digit)
	case e.Notes != nil && (*e.Notes < 0 || *e.Notes > int(grid.AllDigits)):
		return refusal.Invalid("notes %d is not a set of digits, 0 to 511", *e.Notes)
	}
	return nil
}

// normalize checks a move's shape, and leaves all its edits in Cells.
func (m *Move) normalize() error {
	if len(m.Cells) == 0 {
		m.Cells = []Edit{m.Edit}
	} else if m.Edit != (Edit{}) {
		return refusal.Invalid("give cell and digit, or cells, but not both")
	}
	if m.Kind == "" {
		m.Kind = moveKinds[0]
	}
	if !slices.Contains(moveKinds, m.Kind) {
		return refusal.Invalid("kind must be one of %q", moveKinds)
	}
	if len(m.Key) > maxKeyLen {
		return refusal.Invalid("key is longer than %d bytes", maxKeyLen)
	}
	var edited [grid.Cells]bool
	for _, e := range m.Cells {
		if err := e.check(); err != nil {
			return err
		}
		if edited[*e.Cell] {
			return refusal.Invalid("cell %d is in the move twice", *e.Cell)
		}
		edited[*e.Cell] = true
	}
	return nil
}

// changes returns the edits that would alter the game.
func (g *Game) changes(edits []Edit) ([]change, error) {
	var changes []change
	for _, e := range edits {
		cell := grid.Cell(*e.Cell)
		if g.Puzzle[cell] != 0 {
			return nil, refusal.Invalid("cell %d (%v) is a given", *e.Cell, cell)
		}
		c := change{cell, grid.Digit(*e.Digit), g.Notes[cell], g.Board[cell], g.Notes[cell]}
		if e.Notes != nil {
			c.Notes = grid.DigitSet(*e.Notes)
		}
		if c.Digit != c.WasDigit || c.Notes != c.WasNotes {
			changes = append(changes, c)
		}
	}
	return changes, nil
}

var errFinished = refusal.Conflict("this game is finished")

// Move judges a move, and saves it. A move that was saved before, known by its
// key or by changing nothing, is not counted again.
func (s *Store) Move(ctx context.Context, user int64, id string, m Move) (*Game, error) {
	return s.update(ctx, user, id, func(tx *playerdb.Tx, g *Game) error {
		if err := m.normalize(); err != nil {
			return err
		}
		if done, err := keyIsKnown(tx, g, m.Key); done || err != nil {
			return err
		}
		changes, err := g.changes(m.Cells)
		switch {
		case err != nil:
			return err
		case g.Completed:
			return refuseUnlessLast(tx, g, m, changes)
		case len(changes) == 0 && m.Key == "":
			return nil
		case g.Moves >= maxMoves:
			return refusal.Conflict("a game holds at most %d moves", maxMoves)
		}
		if err := record(tx, g, m.Kind, m.Key, changes); err != nil {
			return err
		}
		return judge(tx, g, m.Kind, changes)
	})
}

func keyIsKnown(tx *playerdb.Tx, g *Game, key string) (known bool, err error) {
	if key != "" {
		err = tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM moves WHERE game_id = ? AND key = ?)`, g.row, key).Scan(&known)
	}
	return known, err
}

// refuseUnlessLast lets a client with no keys retry the move that won the game.
func refuseUnlessLast(tx *playerdb.Tx, g *Game, m Move, changes []change) error {
	if g.Revealed || len(changes) > 0 {
		return errFinished
	}
	last, err := history(tx, g, 1)
	if err != nil {
		return err
	}
	if len(last) == 1 && slices.ContainsFunc(last[0], func(c change) bool { return int(c.Cell) == *m.Cells[0].Cell }) {
		return nil
	}
	return errFinished
}

// record applies changes to the game, as its next move.
func record(tx *playerdb.Tx, g *Game, kind, key string, changes []change) error {
	for _, c := range changes {
		g.Board[c.Cell], g.Notes[c.Cell] = c.Digit, c.Notes
	}
	g.Moves++
	g.Clock = Running
	if g.Board == g.solution {
		g.complete()
	}
	_, err := tx.Exec(`INSERT INTO moves (game_id, number, at, kind, key, changes) VALUES (?, ?, ?, ?, nullif(?, ''), ?)`,
		g.row, g.Moves, g.touchedAt, kind, key, asJSON(append([]change{}, changes...)))
	return err
}

// judge counts the move's mistakes. Stepping back or forward through one that
// was already counted is not another, but a client cannot guess for free by
// calling a new digit an undo.
func judge(tx *playerdb.Tx, g *Game, kind string, changes []change) error {
	replay := kind == "undo" || kind == "redo"
	for _, c := range changes {
		if c.Digit == 0 || c.Digit == c.WasDigit || c.Digit == g.solution[c.Cell] {
			continue
		}
		result, err := tx.Exec(`
			INSERT INTO mistakes (game_id, cell, digit, move) SELECT ?1, ?2, ?3, ?4
			WHERE NOT (?5 AND EXISTS (SELECT 1 FROM mistakes WHERE game_id = ?1 AND cell = ?2 AND digit = ?3))`,
			g.row, c.Cell, c.Digit, g.Moves, replay)
		if err != nil {
			return err
		}
		counted, err := result.RowsAffected()
		if err != nil {
			return err
		}
		g.Mistakes += int(counted)
	}
	return nil
}

// history returns the changes of a game's last moves, the latest first.
func history(q querier, g *Game, count int) ([][]change, error) {
	texts, err := collect(q, func(text *[]byte) []any { return []any{text} },
		`SELECT changes FROM moves WHERE game_id = ? AND number <= ? ORDER BY number DESC LIMIT ?`, g.row, g.Moves, count)
	if err != nil {
		return nil, err
	}
	moves := make([][]change, len(texts))
	for i, text := range texts {
		err := json.Unmarshal(text, &moves[i])
		if err != nil || slices.ContainsFunc(moves[i], func(c change) bool { return c.Cell >= grid.Cells }) {
			return nil, fmt.Errorf("move %d of game %s is damaged", g.Moves-i, g.ID)
		}
	}
	return moves, nil
}

// Solve ends a game by filling in its solution.
func (s *Store) Solve(ctx context.Context, user int64, id string) (*Game, error) {
	return s.update(ctx, user, id, func(tx *playerdb.Tx, g *Game) error {
		if g.Completed {
			return nil
		}
		g.Revealed = true
		g.unrank(unrankedSolved)
		return record(tx, g, "solve", "", g.changesTo(g.solution, Notes{}))
	})
}

// changesTo returns the changes that lead from the game's position to another.
func (g *Game) changesTo(board grid.Grid, notes Notes) []change {
	var changes []change
	for c := range grid.Cell(grid.Cells) {
		if board[c] != g.Board[c] || notes[c] != g.Notes[c] {
			changes = append(changes, change{c, board[c], notes[c], g.Board[c], g.Notes[c]})
		}
	}
	return changes
}
