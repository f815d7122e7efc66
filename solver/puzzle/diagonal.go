package puzzle

import "errors"

var diagonal = definition{
	word: "diagonal",
	parts: map[string]func(*Layout, []string) error{
		"Diagonal": func(l *Layout, arguments []string) error {
			switch {
			case len(arguments) == 1 && arguments[0] == "-1":
				l.Diagonal = true
			case len(arguments) == 1 && arguments[0] == "1":
				l.AntiDiagonal = true
			default:
				return errors.New("need ~-1 or ~1")
			}
			return nil
		},
	},
	write: func(l *Layout, text *notation) {
		if l.Diagonal {
			text.part("Diagonal", "-1")
		}
		if l.AntiDiagonal {
			text.part("Diagonal", "1")
		}
	},
	build: func(r *Rules) (bool, error) {
		l, side := &r.layout, r.Side()
		main, anti := line(side, 0, side+1), line(side, side-1, side-1)
		l.Diagonal = l.takeExtraRegions(main) || l.Diagonal
		l.AntiDiagonal = l.takeExtraRegions(anti) || l.AntiDiagonal
		if l.Diagonal {
			r.addHouse(DiagonalShape, "the main diagonal", main)
		}
		if l.AntiDiagonal {
			r.addHouse(DiagonalShape, "the anti-diagonal", anti)
		}
		return l.Diagonal && l.AntiDiagonal, nil
	},
	move: func(l *Layout, to *motion) {
		if corner := int(to[0]); corner/l.Side != corner%l.Side {
			l.Diagonal, l.AntiDiagonal = l.AntiDiagonal, l.Diagonal
		}
	},
}
