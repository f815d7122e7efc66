package schema

import (
	"errors"
	"strings"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// errSpelling refuses what can be read but is not as the exports write it, since
// SQL would hand it out as it is.
var errSpelling = errors.New("it is not written in the usual way, such as with a blank written as 0")

func getKind(p *Row) Value {
	if p.Puzzle.IsClassic() {
		return Value{Null: true}
	}
	return Value{Text: p.Puzzle.Kind().String()}
}

func getPuzzle(p *Row) Value {
	if p.Puzzle.IsClassic() {
		return classicValue(&p.Puzzle.Givens)
	}
	return Value{Text: p.Puzzle.String()}
}

func setPuzzle(p *Row, v Value) (err error) {
	if setClassic(&p.Puzzle.Givens, v) {
		p.Puzzle.Rules = puzzle.Classic
		return nil
	}
	p.Puzzle, err = puzzle.Parse(v.Text)
	if err == nil && getPuzzle(p) != v {
		return errSpelling
	}
	return err
}

func getSolution(p *Row) Value {
	if p.Puzzle.IsClassic() {
		return classicValue(&p.Solution)
	}
	return Value{Text: p.Puzzle.Rules.Format(&p.Solution)}
}

// setSolution needs the row to have its puzzle.
func setSolution(p *Row, v Value) (err error) {
	if p.Puzzle.IsClassic() && setClassic(&p.Solution, v) {
		return nil
	}
	p.Solution, err = p.Puzzle.Rules.ParseGrid(v.Text)
	if err == nil && getSolution(p) != v {
		return errSpelling
	}
	return err
}

func classicValue(g *puzzle.Grid) Value {
	var line [grid.Cells]byte
	return Value{Text: string(gridtext.Append(line[:0], g.Classic()))}
}

// setClassic reports whether the value is 81 cells.
func setClassic(g *puzzle.Grid, v Value) bool {
	var line [grid.Cells]byte
	copy(line[:], v.Text)
	return len(v.Text) == len(line) && !strings.Contains(v.Text, "0") && gridtext.Decode(g.Classic(), &line)
}
