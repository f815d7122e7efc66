package grid

import "math/rand/v2"

// Shuffled returns a random equivalent of g: its digits relabelled, its bands
// and stacks reordered, the rows and columns inside them reordered, and half
// of the time transposed. It draws the same numbers from random whatever g
// holds, so two sources in one state shuffle a puzzle and its solution alike.
func (g Grid) Shuffled(random *rand.Rand) Grid {
	Shuffle(random, &g)
	return g
}

// Shuffle changes some grids alike, each as [Grid.Shuffled] would.
func Shuffle(random *rand.Rand, grids ...*Grid) {
	label := [256]Digit{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	random.Shuffle(9, func(i, j int) { label[i+1], label[j+1] = label[j+1], label[i+1] })
	rows, columns := shuffledLines(random), shuffledLines(random)
	down, across := 9, 1
	if random.IntN(2) == 1 {
		down, across = across, down
	}
	for _, g := range grids {
		before := *g
		for r, row := range rows {
			for c, column := range columns {
				g[r*9+c] = label[before[row*down+column*across]]
			}
		}
	}
}

// shuffledLines returns an order of nine lines that keeps each three together.
func shuffledLines(random *rand.Rand) (lines [9]int) {
	for i, chute := range orders[random.IntN(len(orders))] {
		for j, line := range orders[random.IntN(len(orders))] {
			lines[i*3+j] = int(chute*3 + line)
		}
	}
	return lines
}

// orders lists the six ways to order three things.
var orders = [6][3]uint8{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
