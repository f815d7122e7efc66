package dig

import "example.com/ninefold/solver/grid"

// An Orbit is the cells that a symmetry makes clues together or blank together.
type Orbit struct {
	cells [4]grid.Cell
	size  uint8
}

// Cells returns the one, two or four cells of the orbit.
func (o *Orbit) Cells() []grid.Cell { return o.cells[:o.size] }

// Orbits returns the orbits of a symmetry. The caller must not change them.
func Orbits(symmetry grid.Symmetry) []Orbit { return orbitTables[symmetry].all }

// An orbitTable holds the orbits of one symmetry.
type orbitTable struct {
	all        []Orbit
	firstCells []grid.Cell // of each of those
	ofCell     [grid.Cells]Orbit
}

var orbitTables = func() (tables [grid.AntiDiagonal + 1]orbitTable) {
	for symmetry := range grid.AntiDiagonal + 1 {
		table := &tables[symmetry]
		for first := range grid.Cell(grid.Cells) {
			if table.ofCell[first].size > 0 {
				continue
			}
			orbit := Orbit{cells: [4]grid.Cell{first}, size: 1}
			for cell := symmetry.Image(first); cell != first; cell = symmetry.Image(cell) {
				orbit.cells[orbit.size] = cell
				orbit.size++
			}
			table.all, table.firstCells = append(table.all, orbit), append(table.firstCells, first)
			for _, cell := range orbit.Cells() {
				table.ofCell[cell] = orbit
			}
		}
	}
	return tables
}()
