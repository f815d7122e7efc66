package grid

import "strconv"

// A Cell is a place in the grid, 0 to 80 in reading order.
type Cell uint8

// Row returns the cell's row, 0 to 8.
func (c Cell) Row() int { return int(c) / 9 }

// Column returns the cell's column, 0 to 8.
func (c Cell) Column() int { return int(c) % 9 }

// Box returns the cell's box, 0 to 8.
func (c Cell) Box() int { return c.Row()/3*3 + c.Column()/3 }

// Houses returns the cell's box, row and column, in that order.
func (c Cell) Houses() [3]House {
	return [3]House{FirstBox + House(c.Box()), FirstRow + House(c.Row()), FirstColumn + House(c.Column())}
}

// Sees reports whether other is a different cell that shares a house with c.
func (c Cell) Sees(other Cell) bool {
	return c != other && (c.Row() == other.Row() || c.Column() == other.Column() || c.Box() == other.Box())
}

// String names the cell as players do, counting from 1: "r4c7".
func (c Cell) String() string {
	if c < Cells {
		return cellNames[c]
	}
	return c.format()
}

func (c Cell) format() string {
	return "r" + strconv.Itoa(c.Row()+1) + "c" + strconv.Itoa(c.Column()+1)
}

var cellNames = func() (names [Cells]string) {
	for c := range Cell(Cells) {
		names[c] = c.format()
	}
	return names
}()

// A House is nine cells that must hold nine different digits.
type House uint8

// Houses are numbered boxes first, then rows, then columns.
const (
	FirstBox    House = 0
	FirstRow    House = 9
	FirstColumn House = 18
	Houses            = 27
)

var houseCells = func() (cells [Houses][9]Cell) {
	var filled [Houses]int
	for c := range Cell(Cells) {
		for _, h := range c.Houses() {
			cells[h][filled[h]] = c
			filled[h]++
		}
	}
	return cells
}()

// Cells returns the house's cells in reading order.
func (h House) Cells() [9]Cell { return houseCells[h] }

// String names the house, counting from 1: "box 5", "row 1", "column 9".
func (h House) String() string {
	return [...]string{"box ", "row ", "column "}[h/9] + strconv.Itoa(int(h%9)+1)
}
