package carve

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

// A square is the geometry of a grid.
type square struct {
	neighbours    [puzzle.MaxCells]puzzle.CellSet // the cells that share an edge
	rows, columns [puzzle.MaxCells]uint16         // each cell's own, as a set
}

func newSquare(r *puzzle.Rules) *square {
	s := new(square)
	for _, cell := range r.Cells() {
		row, column := r.Row(cell), r.Column(cell)
		s.rows[cell], s.columns[cell] = 1<<row, 1<<column
		for _, before := range [...]puzzle.Cell{r.At(max(row-1, 0), column), r.At(row, max(column-1, 0))} {
			if before != cell {
				s.neighbours[cell].Add(before)
				s.neighbours[before].Add(cell)
			}
		}
	}
	return s
}

// around returns the cells outside a shape that share an edge with it.
func (s *square) around(shape puzzle.CellSet) (around puzzle.CellSet) {
	for cell := range shape.All() {
		around = around.Or(s.neighbours[cell])
	}
	return around.Without(shape)
}

func (s *square) isConnected(shape puzzle.CellSet) bool {
	for frontier := puzzle.Only(shape.First()); frontier.Any(); frontier = s.around(frontier).And(shape) {
		shape = shape.Without(frontier)
	}
	return !shape.Any()
}

// isRectangle takes a connected shape.
func (s *square) isRectangle(shape puzzle.CellSet) bool {
	var rows, columns uint16
	for cell := range shape.All() {
		rows, columns = rows|s.rows[cell], columns|s.columns[cell]
	}
	return bits.OnesCount16(rows)*bits.OnesCount16(columns) == shape.Len()
}

// charm is higher for a plump region, which has many edges inside it, than for a
// snake, and lower for a rectangle.
func (s *square) charm(shape puzzle.CellSet) int {
	ends := 0
	for cell := range shape.All() {
		ends += s.neighbours[cell].And(shape).Len()
	}
	if s.isRectangle(shape) {
		return ends/2 - 3
	}
	return ends / 2
}
