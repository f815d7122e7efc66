package game

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/solver/grid"
)

// A record is a move as the players file keeps it.
type record struct {
	cells    []cellRecord
	switched bool // it turned Auto-fill on or off
}

// A cellRecord is a cell after a move, and before it.
type cellRecord struct {
	Cell       grid.Cell     `json:"cell"`
	Digit      grid.Digit    `json:"digit"`
	Notes      grid.DigitSet `json:"notes"`
	Covered    grid.DigitSet `json:"covered,omitempty"`
	Struck     grid.DigitSet `json:"struck,omitempty"`
	WasDigit   grid.Digit    `json:"was_digit"`
	WasNotes   grid.DigitSet `json:"was_notes"`
	WasCovered grid.DigitSet `json:"was_covered,omitempty"`
	WasStruck  grid.DigitSet `json:"was_struck,omitempty"`
}

func recordOf(from, to *Position) record {
	r := record{cells: []cellRecord{}, switched: from.AutoFill != to.AutoFill}
	for c := range grid.Cell(grid.Cells) {
		if from.Board[c] == to.Board[c] && from.Notes[c] == to.Notes[c] &&
			from.Covered[c] == to.Covered[c] && from.Struck[c] == to.Struck[c] {
			continue
		}
		r.cells = append(r.cells, cellRecord{
			Cell: c, Digit: to.Board[c], Notes: to.Notes[c], Covered: to.Covered[c], Struck: to.Struck[c],
			WasDigit: from.Board[c], WasNotes: from.Notes[c], WasCovered: from.Covered[c], WasStruck: from.Struck[c],
		})
	}
	return r
}

// takeBack returns a position to what it was before the move.
func (r record) takeBack(p *Position) {
	for _, c := range r.cells {
		p.Board[c.Cell], p.Notes[c.Cell] = c.WasDigit, c.WasNotes
		p.Covered[c.Cell], p.Struck[c.Cell] = c.WasCovered, c.WasStruck
	}
	p.AutoFill = p.AutoFill != r.switched
}

// moveTo takes the game to a position, and records that as its next move.
func (g *Game) moveTo(tx *playerdb.Tx, to Position, kind, key string) error {
	r := recordOf(&g.Position, &to)
	g.Position = to
	g.Moves++
	g.Clock = Running
	if g.Board == g.solution {
		g.complete()
	}
	_, err := tx.Exec(`
		INSERT INTO moves (game_id, number, at, kind, key, changes, switched) VALUES (?, ?, ?, ?, nullif(?, ''), ?, ?)`,
		g.row, g.Moves, g.touchedAt, kind, key, asJSON(r.cells), r.switched)
	return err
}

// history returns a game's last moves, the latest first.
func history(q querier, g *Game, count int) ([]record, error) {
	type row struct {
		changes  []byte
		switched bool
	}
	rows, err := collect(q, func(r *row) []any { return []any{&r.changes, &r.switched} },
		`SELECT changes, switched FROM moves WHERE game_id = ? AND number <= ? ORDER BY number DESC LIMIT ?`,
		g.row, g.Moves, count)
	if err != nil {
		return nil, err
	}
	moves := make([]record, len(rows))
	for i, r := range rows {
		moves[i].switched = r.switched
		err := json.Unmarshal(r.changes, &moves[i].cells)
		if err != nil || slices.ContainsFunc(moves[i].cells, func(c cellRecord) bool { return c.Cell >= grid.Cells }) {
			return nil, fmt.Errorf("move %d of game %s is damaged", g.Moves-i, g.ID)
		}
	}
	return moves, nil
}

// lastSound returns the game's last position with no wrong digit.
func lastSound(q querier, g *Game) (Position, error) {
	moves, err := history(q, g, g.Moves)
	p := g.Position
	for _, move := range moves {
		if len(g.wrongCells(p.Board)) == 0 {
			break
		}
		move.takeBack(&p)
	}
	return p, err
}

// editsBetween returns the edits that turn one position into another.
func editsBetween(from, to *Position) (edits []Edit) {
	for _, c := range recordOf(from, to).cells {
		edits = append(edits, Edit{Cell: new(int(c.Cell)), Digit: new(int(c.Digit)), Notes: new(int(c.Notes))})
	}
	return edits
}
