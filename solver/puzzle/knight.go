package puzzle

var antiKnight = definition{
	word:  "anti-knight",
	parts: map[string]func(*Layout, []string) error{"AntiKnight": flagPart(func(l *Layout) { l.AntiKnight = true })},
	write: func(l *Layout, text *notation) {
		if l.AntiKnight {
			text.part("AntiKnight")
		}
	},
	build: func(r *Rules) (bool, error) {
		if !r.layout.AntiKnight {
			return false, nil
		}
		for _, c := range r.cells {
			for _, move := range [...]struct{ down, across int }{{1, -2}, {1, 2}, {2, -1}, {2, 1}} {
				row, column := r.Row(c)+move.down, r.Column(c)+move.across
				if row < r.Side() && 0 <= column && column < r.Side() {
					r.differ(c, r.At(row, column))
				}
			}
		}
		return true, nil
	},
}
