package count

import "example.com/ninefold/solver/grid"

// A piece is part of a count: the candidates of each cell.
type piece [grid.Cells]grid.DigitSet

// cellOf returns the cell in a row and column of a box.
func cellOf(band, stack, row, column int) int { return (band*3+row)*9 + stack*3 + column }

func (p *piece) transposed() (turned piece) {
	for cell, digits := range p {
		turned[cell%9*9+cell/9] = digits
	}
	return turned
}

// inColumn returns the digits that can go in one column of a box.
func (p *piece) inColumn(band, stack, column int) grid.DigitSet {
	top := cellOf(band, stack, 0, column)
	return p[top] | p[top+9] | p[top+18]
}

// orders lists the six orders of three things.
var orders = [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// routes returns, for each digit, how many ways it has to take a different
// column in each box of a stack.
func (p *piece) routes(stack int) (ways [9]int) {
	for _, columns := range orders {
		digits := p.inColumn(0, stack, columns[0]) & p.inColumn(1, stack, columns[1]) & p.inColumn(2, stack, columns[2])
		for digit := range digits.All() {
			ways[digit-1]++
		}
	}
	return ways
}

// layoutsPerRoutes is the share of the choices of routes that give each column of
// each box three digits, in an empty stack.
const layoutsPerRoutes = 94080.0 / (6 * 6 * 6 * 6 * 6 * 6 * 6 * 6 * 6)

// estimateLayouts estimates how many layouts a stack has. It runs low when they
// are few.
func (p *piece) estimateLayouts(stack int) float64 {
	estimate := layoutsPerRoutes
	for _, ways := range p.routes(stack) {
		estimate *= float64(ways)
	}
	return estimate
}

// looseness estimates the number of terms in the sum.
func (p *piece) looseness() float64 {
	return p.estimateLayouts(0) * p.estimateLayouts(1) * p.estimateLayouts(2)
}

// isHuge reports whether a piece has so many layouts that they are not worth
// listing before it is split.
func (p *piece) isHuge() bool {
	const mostLayouts = 4000
	return termWork*p.looseness() > mostPieceWork ||
		max(p.estimateLayouts(0), p.estimateLayouts(1), p.estimateLayouts(2)) > mostLayouts
}

// split divides a piece by the column that one digit takes in one box, which
// shares out the terms of the sum and adds none. It picks the stack with most
// layouts, and returns nil if no stack has a choice left.
func (p *piece) split() []piece {
	stack := 0
	for other := 1; other < 3; other++ {
		if p.estimateLayouts(other) > p.estimateLayouts(stack) {
			stack = other
		}
	}
	// The digit with fewest columns left finishes what earlier splits began.
	var chosen struct {
		band    int
		digit   grid.Digit
		columns []int
	}
	for band := range 3 {
		for digit := range grid.AllDigits.All() {
			columns := p.columnsOf(band, stack, digit)
			if len(columns) > 1 && (chosen.columns == nil || len(columns) < len(chosen.columns)) {
				chosen.band, chosen.digit, chosen.columns = band, digit, columns
			}
		}
	}
	var parts []piece
	for _, kept := range chosen.columns {
		part := *p
		for _, column := range chosen.columns {
			if column == kept {
				continue
			}
			for row := range 3 {
				part[cellOf(chosen.band, stack, row, column)] &^= chosen.digit.Set()
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// columnsOf returns the columns of a box where a digit can go.
func (p *piece) columnsOf(band, stack int, digit grid.Digit) (columns []int) {
	for column := range 3 {
		if p.inColumn(band, stack, column).Has(digit) {
			columns = append(columns, column)
		}
	}
	return columns
}
