package carve

import "example.com/ninefold/solver/puzzle"

// A square holds, for each cell of a grid, those that share an edge with it.
type square [puzzle.MaxCells]puzzle.CellSet

func newSquare(r *puzzle.Rules) *square {
	s := new(square)
	touch := func(a, b puzzle.Cell) {
		s[a].Add(b)
		s[b].Add(a)
	}
	for i := range r.Side() {
		for j := range r.Side() - 1 {
			touch(r.At(i, j), r.At(i, j+1))
			touch(r.At(j, i), r.At(j+1, i))
		}
	}
	return s
}

// around returns the cells outside a shape that share an edge with it.
func (s *square) around(shape puzzle.CellSet) (around puzzle.CellSet) {
	for cell := range shape.All() {
		around = around.Or(s[cell])
	}
	return around.Without(shape)
}

func (s *square) isConnected(shape puzzle.CellSet) bool {
	for frontier := puzzle.Only(shape.First()); frontier.Any(); frontier = s.around(frontier).And(shape) {
		shape = shape.Without(frontier)
	}
	return !shape.Any()
}

// innerEdges counts the edges inside a shape. The more it has, the plumper it is.
func (s *square) innerEdges(shape puzzle.CellSet) (n int) {
	for cell := range shape.All() {
		n += s[cell].And(shape).Len()
	}
	return n / 2
}
