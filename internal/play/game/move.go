package game

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/solver/puzzle"
)

const (
	maxMoves  = 20_000 // in one game
	maxKeyLen = 64
)

// The kinds of move that are treated apart. The others only label the record.
const (
	kindDigit = "digit"
	kindUndo  = "undo"
	kindRedo  = "redo"
	kindSolve = "solve"
	kindEnter = "enter" // a position that came with an entered puzzle
)

// moveKinds are the kinds that a client may name.
var moveKinds = []string{kindDigit, "note", "fill", "clear", kindUndo, kindRedo, "hint", "rewind"}

// A Move is one act of a player, as a client sends it. It is either changes,
// which are safe beside other clients' moves, or one digit, which sets its cell
// whatever that held.
type Move struct {
	Changes  []Change `json:"changes"`
	AutoFill *bool    `json:"auto_fill"`

	Cell  *int `json:"cell"`
	Digit *int `json:"digit"`

	// These forms are refused by name, so that no part of a move is dropped unseen.
	Cells json.RawMessage `json:"cells"`
	Notes json.RawMessage `json:"notes"`

	Kind string `json:"kind"`
	// Key names the move, so that sending it again changes nothing.
	Key string `json:"key"`
	Timer
}

// normalize checks a move against a game, and leaves all that it does in Changes.
func (m *Move) normalize(g *Game) error {
	m.Kind = cmp.Or(m.Kind, kindDigit)
	saysChanges := len(m.Changes) > 0 || m.AutoFill != nil
	switch {
	case m.Cells != nil || m.Notes != nil:
		return refusal.Invalid("a move takes no cells or notes: give changes, each with a cell, from and to")
	case !slices.Contains(moveKinds, m.Kind):
		return refusal.Invalid("kind must be one of %q", moveKinds)
	case len(m.Key) > maxKeyLen:
		return refusal.Invalid("key is longer than %d bytes", maxKeyLen)
	case saysChanges && (m.Cell != nil || m.Digit != nil):
		return refusal.Invalid("give changes, or a cell and a digit, but not both")
	case saysChanges:
		return g.checkChanges(m.Changes)
	case m.Digit == nil:
		return g.checkCell(nil)
	}
	if err := cmp.Or(g.checkCell(m.Cell), g.checkDigit(*m.Digit)); err != nil {
		return err
	}
	from, to := Square{Digit: g.digits[*m.Cell]}, Square{Digit: puzzle.Digit(*m.Digit)}
	m.Changes = []Change{{Cell: m.Cell, From: from, To: to}}
	return nil
}

func (g *Game) checkChanges(changes []Change) error {
	var named puzzle.CellSet
	for _, c := range changes {
		if err := cmp.Or(g.checkCell(c.Cell), g.checkSquare(c.From), g.checkSquare(c.To)); err != nil {
			return err
		}
		if named.Has(puzzle.Cell(*c.Cell)) {
			return refusal.Invalid("cell %d is in the move twice", *c.Cell)
		}
		named.Add(puzzle.Cell(*c.Cell))
	}
	return nil
}

func (g *Game) checkCell(cell *int) error {
	last := len(g.Board) - 1
	switch {
	case cell == nil:
		return refusal.Invalid("a move needs a cell, 0 to %d, and a digit, 1 to %d or 0 to erase", last, g.Kind.Side())
	case *cell < 0 || *cell > last:
		return refusal.Invalid("cell %d is not 0 to %d", *cell, last)
	case g.Puzzle.Givens[*cell] != 0:
		return refusal.Invalid("cell %d (%s) is a given", *cell, g.Puzzle.Rules.CellName(puzzle.Cell(*cell)))
	}
	return nil
}

func (g *Game) checkDigit(digit int) error {
	if digit < 0 || digit > g.Kind.Side() {
		return refusal.Invalid("digit %d is not 1 to %d, or 0 to erase", digit, g.Kind.Side())
	}
	return nil
}

func (g *Game) checkSquare(s Square) error {
	checkSet := func(name string, set puzzle.DigitSet) error {
		if all := g.Puzzle.Rules.Digits(); set > all {
			return refusal.Invalid("%s %d is not a set of digits, 0 to %d", name, int(set), int(all))
		}
		return nil
	}
	return cmp.Or(
		g.checkDigit(int(s.Digit)),
		checkSet("marks", s.Marks), checkSet("struck", s.Struck), checkSet("pinned", s.Pinned),
	)
}

var errFinished = refusal.Conflict("this game is finished")

// Move judges a move, and saves it. A move that was saved before, known by its
// key or by changing nothing, is not counted again.
func (s *Store) Move(ctx context.Context, user int64, id string, m Move) (*Game, error) {
	return s.update(ctx, user, id, m.Timer, func(tx *playerdb.Tx, g *Game) error {
		if err := m.normalize(g); err != nil {
			return err
		}
		// A move with no key has null, which matches none.
		done, err := tx.Exists(`SELECT 1 FROM moves WHERE game_id = ? AND key = ?`, g.row, m.Key)
		if done || err != nil {
			return err
		}
		after := g.changed(g.Puzzle.Rules, m.Changes, *cmp.Or(m.AutoFill, &g.AutoFill))
		idle := recordOf(&g.Position, &after).isEmpty()
		switch {
		case g.Completed && (g.Revealed || !idle):
			return errFinished
		case g.Completed:
			return refuseUnlessLast(tx, g, m.Changes)
		case idle && m.Key == "":
			return nil
		case g.Moves >= maxMoves:
			return refusal.Conflict("a game holds at most %d moves", maxMoves)
		}
		before := g.digits
		if err := g.moveTo(tx, after, m.Kind, m.Key); err != nil {
			return err
		}
		return judge(tx, g, &before, m.Kind)
	})
}

// refuseUnlessLast lets a client with no keys retry the move that won the game.
func refuseUnlessLast(tx *playerdb.Tx, g *Game, changes []Change) error {
	last, err := history(tx.Querier, g, 1)
	if err != nil {
		return err
	}
	named := func(r cellRecord) bool {
		return slices.ContainsFunc(changes, func(c Change) bool { return *c.Cell == int(r.Cell) })
	}
	if len(last) == 1 && slices.ContainsFunc(last[0].cells, named) {
		return nil
	}
	return errFinished
}

// judge counts the mistakes of the move that followed a board. Stepping back or
// forward through one that was already counted is not another, but a client
// cannot guess for free by calling a new digit an undo.
func judge(tx *playerdb.Tx, g *Game, before *puzzle.Grid, kind string) error {
	replay := kind == kindUndo || kind == kindRedo
	for _, c := range g.wrongCells(&g.digits) {
		if g.digits[c] == before[c] {
			continue
		}
		result, err := tx.Exec(`
			INSERT INTO mistakes (game_id, cell, digit, move) SELECT ?1, ?2, ?3, ?4
			WHERE NOT (?5 AND EXISTS (SELECT 1 FROM mistakes WHERE game_id = ?1 AND cell = ?2 AND digit = ?3))`,
			g.row, c, g.digits[c], g.Moves, replay)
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

// Solve ends a game by filling in its solution.
func (s *Store) Solve(ctx context.Context, user int64, id string) (*Game, error) {
	return s.update(ctx, user, id, Timer{}, func(tx *playerdb.Tx, g *Game) error {
		if g.Completed {
			return nil
		}
		g.Revealed = true
		g.unrank(unrankedSolved)
		return g.moveTo(tx, bare(g.Puzzle.Rules, g.solution), kindSolve, "")
	})
}
