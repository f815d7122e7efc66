package solver

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// Sudoku is an exact cover problem. Its items are the 81 cells and each digit
// of each house. Its options are the 729 placements, each of which covers one
// cell and three house digits.
const (
	items     = grid.Cells + 9*grid.Houses
	root      = items // heads the list of uncovered items
	firstNode = 328   // a multiple of four above root, so that options line up
	nodes     = firstNode + 4*9*grid.Cells
)

// cover is the matrix of Knuth's dancing links. Nodes below root head the
// items' lists, and each option is four nodes in a row. A search leaves the
// matrix as it found it.
type cover struct {
	up, down, item [nodes]uint16
	left, right    [items + 1]uint16
	size           [items]uint16

	// A cover that learns prefers the items that have run out of options most
	// often, which steers it to a contradiction wherever that lies.
	learns   bool
	failures [items]int
}

func newCover(learns bool) *cover {
	c := &cover{learns: learns}
	for i := range uint16(items + 1) {
		c.up[i], c.down[i] = i, i
		c.left[i], c.right[i] = (i+items)%(items+1), (i+1)%(items+1)
	}
	node := uint16(firstNode)
	for cell := range grid.Cell(grid.Cells) {
		for digit := range uint16(9) {
			c.link(node, uint16(cell))
			for i, house := range cell.Houses() {
				c.link(node+1+uint16(i), grid.Cells+9*uint16(house)+digit)
			}
			node += 4
		}
	}
	return c
}

func (c *cover) link(node, item uint16) {
	c.item[node], c.up[node], c.down[node] = item, c.up[item], item
	c.down[c.up[item]], c.up[item] = node, node
	c.size[item]++
}

// hide covers an item, and takes its options out of the other items' lists.
func (c *cover) hide(item uint16) {
	c.right[c.left[item]], c.left[c.right[item]] = c.right[item], c.left[item]
	for option := c.down[item]; option != item; option = c.down[option] {
		for i := uint16(1); i < 4; i++ {
			node := option ^ i
			c.down[c.up[node]], c.up[c.down[node]] = c.down[node], c.up[node]
			c.size[c.item[node]]--
		}
	}
}

func (c *cover) unhide(item uint16) {
	for option := c.up[item]; option != item; option = c.up[option] {
		for i := uint16(3); i > 0; i-- {
			node := option ^ i
			c.down[c.up[node]], c.up[c.down[node]] = node, node
			c.size[c.item[node]]++
		}
	}
	c.right[c.left[item]], c.left[c.right[item]] = item, item
}

// choose covers the other three items of an option.
func (c *cover) choose(option uint16) {
	for i := uint16(1); i < 4; i++ {
		c.hide(c.item[option^i])
	}
}

func (c *cover) unchoose(option uint16) {
	for i := uint16(3); i > 0; i-- {
		c.unhide(c.item[option^i])
	}
}

func (c *cover) search(a *attempt) {
	c.failures = [items]int{}
	var ruledOut []uint16
	for cell := range grid.Cell(grid.Cells) {
		if a.board[cell] != 0 {
			continue
		}
		for digit := range (grid.AllDigits &^ allowed(&a.board, a.candidates, cell)).All() {
			option := optionOf(uint16(cell), digit)
			c.unlink(option)
			ruledOut = append(ruledOut, option)
		}
	}
	c.takeClues(a, 0)
	for _, option := range slices.Backward(ruledOut) {
		c.relink(option)
	}
}

// optionOf returns the first node of a placement.
func optionOf(cell uint16, digit grid.Digit) uint16 { return firstNode + 4*(9*cell+uint16(digit)-1) }

// unlink takes an option out of the lists of all its items.
func (c *cover) unlink(option uint16) {
	for node := option; node < option+4; node++ {
		c.down[c.up[node]], c.up[c.down[node]] = c.down[node], c.up[node]
		c.size[c.item[node]]--
	}
}

func (c *cover) relink(option uint16) {
	for node := option; node < option+4; node++ {
		c.down[c.up[node]], c.up[c.down[node]] = node, node
		c.size[c.item[node]]++
	}
}

// tightest returns the item to branch on: one with a single option or none, or else
// the one with fewest options in proportion to how often it has failed.
func (c *cover) tightest() uint16 {
	best := c.right[root]
	for item := c.right[best]; item != root && c.size[best] > 1; item = c.right[item] {
		// This compares size / (failures + 1), with no division.
		isTighter := int(c.size[item])*(c.failures[best]+1) < int(c.size[best])*(c.failures[item]+1)
		if c.size[item] < 2 || isTighter {
			best = item
		}
	}
	if c.learns && c.size[best] == 0 {
		c.failures[best]++
	}
	return best
}

// takeClues chooses the options of the clues from cell on, and then searches.
func (c *cover) takeClues(a *attempt, cell uint16) {
	for cell < grid.Cells && a.board[cell] == 0 {
		cell++
	}
	if cell == grid.Cells {
		c.dance(a)
		return
	}
	option := optionOf(cell, a.board[cell])
	c.hide(cell)
	c.choose(option)
	c.takeClues(a, cell+1)
	c.unchoose(option)
	c.unhide(cell)
}

// dance tries each option of one item.
func (c *cover) dance(a *attempt) {
	if c.right[root] == root {
		a.solved()
		return
	}
	a.visit()
	best := c.tightest()
	c.hide(best)
	for option := c.down[best]; option != best && !a.done; option = c.down[option] {
		if c.down[option] != best {
			a.result.Guesses++
		}
		placement := (option - firstNode) / 4
		a.board[placement/9] = grid.Digit(placement%9 + 1)
		c.choose(option)
		c.dance(a)
		c.unchoose(option)
	}
	c.unhide(best)
}
