package puzzle

import "errors"

var errWindokuSide = errors.New("windoku needs a side of 9 or 16")

var windoku = definition{
	word:  "windoku",
	parts: map[string]func(*Layout, []string) error{"Windoku": flagPart(func(l *Layout) { l.Windoku = true })},
	write: func(l *Layout, text *notation) {
		if l.Windoku {
			text.part("Windoku")
		}
	},
	build: func(r *Rules) (bool, error) {
		l, all := &r.layout, windows(r.Side())
		if all == nil && l.Windoku {
			return false, errWindokuSide
		}
		l.Windoku = all != nil && l.takeExtraRegions(all...) || l.Windoku
		if l.Windoku {
			r.addHouses(WindowShape, "window", all)
		}
		return l.Windoku, nil
	},
}

// windows returns the squares of a box's size that stand one cell apart, and one
// cell in from the edge. It returns nil for a side that has none.
func windows(side int) (all [][]Cell) {
	if side != 9 && side != 16 {
		return nil
	}
	width, _ := BoxSize(side)
	for top := 1; top < side; top += width + 1 {
		for left := 1; left < side; left += width + 1 {
			var cells []Cell
			for row := top; row < top+width; row++ {
				cells = append(cells, line(width, row*side+left, 1)...)
			}
			all = append(all, cells)
		}
	}
	return all
}
