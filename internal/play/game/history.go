package game

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/solver/puzzle"
)

// A record is a move as the players file keeps it.
type record struct {
	cells    []cellRecord
	switched bool // it turned Auto-fill on or off
}

// A cellRecord is a cell after a move, and before it.
type cellRecord struct {
	Cell       puzzle.Cell     `json:"cell"`
	Digit      puzzle.Digit    `json:"digit"`
	Notes      puzzle.DigitSet `json:"notes"`
	Covered    puzzle.DigitSet `json:"covered,omitempty"`
	Struck     puzzle.DigitSet `json:"struck,omitempty"`
	WasDigit   puzzle.Digit    `json:"was_digit"`
	WasNotes   puzzle.DigitSet `json:"was_notes"`
	WasCovered puzzle.DigitSet `json:"was_covered,omitempty"`
	WasStruck  puzzle.DigitSet `json:"was_struck,omitempty"`
}

func recordOf(from, to *Position) record {
	r := record{cells: []cellRecord{}, switched: from.AutoFill != to.AutoFill}
	for c := range from.Notes {
		if from.digits[c] == to.digits[c] && from.Notes[c] == to.Notes[c] &&
			from.Covered[c] == to.Covered[c] && from.Struck[c] == to.Struck[c] {
			continue
		}
		r.cells = append(r.cells, cellRecord{
			Cell: puzzle.Cell(c), Digit: to.digits[c], Notes: to.Notes[c], Covered: to.Covered[c], Struck: to.Struck[c],
			WasDigit: from.digits[c], WasNotes: from.Notes[c], WasCovered: from.Covered[c], WasStruck: from.Struck[c],
		})
	}
	return r
}

func (r record) isEmpty() bool { return len(r.cells) == 0 && !r.switched }

// takeBack returns a position to what it was before the move, but for its Board.
func (r record) takeBack(p *Position) {
	for _, c := range r.cells {
		p.digits[c.Cell], p.Notes[c.Cell] = c.WasDigit, c.WasNotes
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
	if g.digits == g.solution {
		g.complete()
	}
	_, err := tx.Exec(`
		INSERT INTO moves (game_id, number, at, kind, key, changes, switched) VALUES (?, ?, ?, ?, nullif(?, ''), ?, ?)`,
		g.row, g.Moves, g.touchedAt, kind, key, asJSON(r.cells), r.switched)
	return err
}

// history returns a game's last moves, the latest first.
func history(q *playerdb.Querier, g *Game, count int) ([]record, error) {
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
		offTheGrid := func(c cellRecord) bool { return int(c.Cell) >= len(g.Board) }
		if err != nil || slices.ContainsFunc(moves[i].cells, offTheGrid) {
			return nil, fmt.Errorf("move %d of game %s is damaged", g.Moves-i, g.ID)
		}
	}
	return moves, nil
}

// lastSound returns the game's last position with no wrong digit, and with any
// true marks that were struck out there put back.
func lastSound(q *playerdb.Querier, g *Game) (Position, error) {
	moves, err := history(q, g, g.Moves)
	p := g.clone()
	for _, move := range moves {
		if len(g.wrongCells(&p.digits)) == 0 {
			break
		}
		move.takeBack(&p)
	}
	squares := p.squares(g.Puzzle.Rules)
	for c := range squares {
		s := &squares[c]
		lost := s.Struck & g.solution[c].Set()
		if s.Marks&^s.Struck&^s.Pinned == 0 {
			// The cell shows all that is not struck out. Written, this would be its only mark.
			s.Marks &^= lost
		}
		s.Struck &^= lost
	}
	return positionOf(g.Puzzle.Rules, squares, p.AutoFill), err
}
