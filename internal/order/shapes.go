package order

import "strings"

// A shape is a pattern with a name.
type shape struct{ name, drawing string }

func (s shape) pattern() Pattern { return Pattern(cellsOfMarks(strings.Fields(s.drawing))) }

// Shapes returns the names that stand for a pattern.
func Shapes() (names []string) {
	for _, shape := range shapes {
		names = append(names, shape.name)
	}
	return names
}

var shapes = []shape{
	{name: "cross", drawing: `
		x...x...x
		.x..x..x.
		..x...x..
		...x.x...
		xx..x..xx
		...x.x...
		..x...x..
		.x..x..x.
		x...x...x`},
	{name: "diamond", drawing: `
		....x....
		...x.x...
		..x.x.x..
		.x.x.x.x.
		x.x...x.x
		.x.x.x.x.
		..x.x.x..
		...x.x...
		....x....`},
	{name: "heart", drawing: `
		.........
		.xx...xx.
		x..x.x..x
		x...x...x
		x.x...x.x
		.x..x..x.
		..x...x..
		...x.x...
		....x....`},
	{name: "pinwheel", drawing: `
		.xxx.....
		....x...x
		....x...x
		...x.x..x
		.xx...xx.
		x..x.x...
		x...x....
		x...x....
		.....xxx.`},
	{name: "ring", drawing: `
		...xxx...
		.xx...xx.
		.x.....x.
		x...x...x
		x..x.x..x
		x...x...x
		.x.....x.
		.xx...xx.
		...xxx...`},
	{name: "tree", drawing: `
		....x....
		...x.x...
		..x...x..
		...x.x...
		..x.x.x..
		.x.....x.
		xxxx.xxxx
		...x.x...
		...xxx...`},
}
