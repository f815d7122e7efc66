package game

import (
	"cmp"
	"context"
	"slices"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/solver/grid"
)

const (
	maxMoves  = 20_000 // in one game
	maxKeyLen = 64
)

// The kinds of move that are treated apart. The others only label the record.
const (
	kindDigit = "digit"
	kindNote  = "note"
	kindHint  = "hint"
	kindUndo  = "undo"
	kindRedo  = "redo"
	kindSolve = "solve"
)

// moveKinds are the kinds that a client may name.
var moveKinds = []string{kindDigit, kindNote, "fill", "clear", kindUndo, kindRedo, kindHint, "rewind"}

// An Edit sets one cell, whatever it held. Without Notes, its pencil marks stay.
type Edit struct {
	Cell  *int `json:"cell"`
	Digit *int `json:"digit"`
	Notes *int `json:"notes,omitempty"`
}

// A Move is one act of a player, as a client sends it. It is either changes,
// which are safe beside other clients' moves, or one edit, or several.
type Move struct {
	Changes  []Change `json:"changes"`
	AutoFill *bool    `json:"auto_fill"`

	Edit
	Cells []Edit `json:"cells"`

	Kind string `json:"kind"`
	// Key names the move, so that sending it again changes nothing.
	Key string `json:"key"`
	Timer
}

func checkCell(cell *int) error {
	switch {
	case cell == nil:
		return refusal.Invalid("a move needs a cell, 0 to 80, and a digit, 1 to 9 or 0 to erase")
	case *cell < 0 || *cell >= grid.Cells:
		return refusal.Invalid("cell %d is not 0 to 80", *cell)
	}
	return nil
}

func checkDigit(digit int) error {
	if digit < 0 || digit > 9 {
		return refusal.Invalid("digit %d is not 1 to 9, or 0 to erase", digit)
	}
	return nil
}

func checkSet(name string, set int) error {
	if set < 0 || set > int(grid.AllDigits) {
		return refusal.Invalid("%s %d is not a set of digits, 0 to 511", name, set)
	}
	return nil
}

func (e Edit) check() error {
	if e.Digit == nil {
		return checkCell(nil)
	}
	return cmp.Or(checkCell(e.Cell), checkDigit(*e.Digit), checkSet("notes", *cmp.Or(e.Notes, new(0))))
}

func (s Square) check() error {
	return cmp.Or(
		checkDigit(int(s.Digit)),
		checkSet("marks", int(s.Marks)),
		checkSet("struck", int(s.Struck)),
		checkSet("pinned", int(s.Pinned)),
	)
}

func (m *Move) saysChanges() bool { return len(m.Changes) > 0 || m.AutoFill != nil }

// normalize checks a move's shape, leaves all its edits in Cells, and returns
// the cells that it names.
func (m *Move) normalize() (cells []grid.Cell, err error) {
	m.Kind = cmp.Or(m.Kind, kindDigit)
	single := m.Edit != Edit{}
	switch {
	case !slices.Contains(moveKinds, m.Kind):
		return nil, refusal.Invalid("kind must be one of %q", moveKinds)
	case len(m.Key) > maxKeyLen:
		return nil, refusal.Invalid("key is longer than %d bytes", maxKeyLen)
	case single && len(m.Cells) > 0:
		return nil, refusal.Invalid("give cell and digit, or cells, but not both")
	case m.saysChanges() && (single || len(m.Cells) > 0):
		return nil, refusal.Invalid("give changes, or cells to set, but not both")
	case !m.saysChanges() && len(m.Cells) == 0:
		m.Cells = []Edit{m.Edit}
	}
	for _, e := range m.Cells {
		if err := e.check(); err != nil {
			return nil, err
		}
		cells = append(cells, grid.Cell(*e.Cell))
	}
	for _, c := range m.Changes {
		if err := cmp.Or(checkCell(c.Cell), c.From.check(), c.To.check()); err != nil {
			return nil, err
		}
		cells = append(cells, grid.Cell(*c.Cell))
	}
	return cells, nil
}

// checkCells refuses a move that names a given, or a cell twice.
func (g *Game) checkCells(cells []grid.Cell) error {
	for i, cell := range cells {
		if g.Puzzle[cell] != 0 {
			return refusal.Invalid("cell %d (%v) is a given", int(cell), cell)
		}
		if slices.Contains(cells[:i], cell) {
			return refusal.Invalid("cell %d is in the move twice", int(cell))
		}
	}
	return nil
}

// after returns the position that a normalized move leads to.
func (m *Move) after(p Position) Position {
	if !m.saysChanges() {
		return p.edited(m.Cells, m.Kind)
	}
	if m.AutoFill != nil {
		p.AutoFill = *m.AutoFill
	}
	return p.changed(m.Changes)
}

var errFinished = refusal.Conflict("this game is finished")

// Move judges a move, and saves it. A move that was saved before, known by its
// key or by changing nothing, is not counted again.
func (s *Store) Move(ctx context.Context, user int64, id string, m Move) (*Game, error) {
	return s.update(ctx, user, id, m.Timer, func(tx *playerdb.Tx, g *Game) error {
		cells, err := m.normalize()
		if err != nil {
			return err
		}
		if done, err := keyIsKnown(tx, g, m.Key); done || err != nil {
			return err
		}
		if err := g.checkCells(cells); err != nil {
			return err
		}
		after := m.after(g.Position)
		switch {
		case g.Completed && (g.Revealed || after != g.Position):
			return errFinished
		case g.Completed:
			return refuseUnlessLast(tx, g, cells)
		case after == g.Position && m.Key == "":
			return nil
		case g.Moves >= maxMoves:
			return refusal.Conflict("a game holds at most %d moves", maxMoves)
		}
		before := g.Board
		if err := g.moveTo(tx, after, m.Kind, m.Key); err != nil {
			return err
		}
		return judge(tx, g, before, m.Kind)
	})
}

func keyIsKnown(tx *playerdb.Tx, g *Game, key string) (known bool, err error) {
	if key != "" {
		err = tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM moves WHERE game_id = ? AND key = ?)`, g.row, key).Scan(&known)
	}
	return known, err
}

// refuseUnlessLast lets a client with no keys retry the move that won the game.
func refuseUnlessLast(tx *playerdb.Tx, g *Game, cells []grid.Cell) error {
	last, err := history(tx, g, 1)
	if err != nil {
		return err
	}
	named := func(c cellRecord) bool { return slices.Contains(cells, c.Cell) }
	if len(last) == 1 && slices.ContainsFunc(last[0].cells, named) {
		return nil
	}
	return errFinished
}

// judge counts the mistakes of the move that followed a board. Stepping back or
// forward through one that was already counted is not another, but a client
// cannot guess for free by calling a new digit an undo.
func judge(tx *playerdb.Tx, g *Game, before grid.Grid, kind string) error {
	replay := kind == kindUndo || kind == kindRedo
	for _, c := range g.wrongCells(g.Board) {
		if g.Board[c] == before[c] {
			continue
		}
		result, err := tx.Exec(`
			INSERT INTO mistakes (game_id, cell, digit, move) SELECT ?1, ?2, ?3, ?4
			WHERE NOT (?5 AND EXISTS (SELECT 1 FROM mistakes WHERE game_id = ?1 AND cell = ?2 AND digit = ?3))`,
			g.row, c, g.Board[c], g.Moves, replay)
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
		return g.moveTo(tx, Position{Board: g.solution}, kindSolve, "")
	})
}
