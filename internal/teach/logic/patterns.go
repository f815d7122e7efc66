package logic

import (
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// lockings returns the pointings, or else the claimings, of the digit of x.
func lockings(p *rating.Position, x rating.Candidate, pointing bool) (found []rating.Step) {
	for h := range grid.House(grid.Houses) {
		cells := Places(p, h, x.Digit.Set())
		if len(cells) < 2 || h < grid.FirstRow != pointing {
			continue
		}
		for _, cover := range Shared(cells...) {
			if cover != h {
				found = append(found, rating.Step{Houses: []grid.House{h}, Cover: []grid.House{cover}, Digits: x.Digit.Set()})
			}
		}
	}
	return found
}

// sets returns the naked or hidden sets of n cells in the houses of x.
func sets(p *rating.Position, x rating.Candidate, n int, hidden bool) (found []rating.Step) {
	for _, h := range x.Cell.Houses() {
		empty := Places(p, h, grid.AllDigits)
		for cells := range choose(empty, n) {
			digits := digitsIn(p, cells)
			if hidden {
				digits &^= digitsIn(p, Except(empty, cells...))
			}
			if digits.Len() == n {
				found = append(found, rating.Step{Houses: []grid.House{h}, Cells: cells, Digits: digits})
			}
		}
	}
	return found
}

func digitsIn(p *rating.Position, cells []grid.Cell) (digits grid.DigitSet) {
	for _, c := range cells {
		digits |= p.Candidates[c]
	}
	return digits
}

// fish returns the fish of n lines on one digit.
func fish(p *rating.Position, digit grid.DigitSet, n int) (found []rating.Step) {
	for i, first := range []grid.House{grid.FirstRow, grid.FirstColumn} {
		var lines []grid.House
		for h := first; h < first+9; h++ {
			if len(Places(p, h, digit)) > 0 {
				lines = append(lines, h)
			}
		}
		for base := range choose(lines, n) {
			var cover []grid.House
			for _, h := range base {
				for _, c := range Places(p, h, digit) {
					cover = append(cover, c.Houses()[2-i])
				}
			}
			slices.Sort(cover)
			if cover = slices.Compact(cover); len(cover) == n {
				found = append(found, rating.Step{Houses: base, Cover: cover, Digits: digit})
			}
		}
	}
	return found
}

// wings returns the wings whose pincers clash with x, and whose pivot has n
// candidates.
func wings(p *rating.Position, x rating.Candidate, n int) (found []rating.Step) {
	pincers := CellsOf(MarksOf(p).Where(func(y rating.Candidate) bool {
		return y.Cell != x.Cell && Clash(x, y) && p.Candidates[y.Cell].Len() == 2
	}))
	for i, a := range pincers {
		for _, b := range pincers[i+1:] {
			digits := p.Candidates[a] | p.Candidates[b]
			want := digits
			if n == 2 {
				want &^= x.Digit.Set()
			}
			for pivot := range grid.Cell(grid.Cells) {
				if digits.Len() == 3 && p.Candidates[pivot] == want && pivot.Sees(a) && pivot.Sees(b) {
					found = append(found, rating.Step{Cells: []grid.Cell{pivot, a, b}, Digits: digits})
				}
			}
		}
	}
	return found
}

// alignment returns an aligned exclusion of n base cells that eliminates x, if
// there is one.
func alignment(p *rating.Position, x rating.Candidate, n int) []rating.Step {
	others := Except(CellsOf(MarksOf(p).List()), x.Cell)
	var bases [][]grid.Cell
	for i, a := range others {
		if n == 2 {
			bases = append(bases, []grid.Cell{x.Cell, a})
			continue
		}
		for _, b := range others[i+1:] {
			bases = append(bases, []grid.Cell{x.Cell, a, b})
		}
	}
	for _, cells := range bases {
		excluders := slices.DeleteFunc(slices.Clone(others), func(c grid.Cell) bool {
			return p.Candidates[c].Len() > n || !every(cells, c.Sees)
		})
		if ways, ok := exclude(p, cells, excluders, []grid.Digit{x.Digit}); ok {
			return []rating.Step{{Cells: cells, Exclusions: ways, Eliminations: []rating.Candidate{x}}}
		}
	}
	return nil
}

// exclude says why each way to fill the cells that starts with the given digits
// fails, if they all do.
func exclude(p *rating.Position, cells, excluders []grid.Cell, way []grid.Digit) (ways []rating.Exclusion, ok bool) {
	if len(way) < len(cells) {
		for d := range p.Candidates[cells[len(way)]].All() {
			more, ok := exclude(p, cells, excluders, append(slices.Clip(way), d))
			if !ok {
				return nil, false
			}
			ways = append(ways, more...)
		}
		return ways, true
	}
	var taken grid.DigitSet
	for i, d := range way {
		taken |= d.Set()
		for j := range i {
			if Clash(At(cells[i], d), At(cells[j], way[j])) {
				return []rating.Exclusion{{Digits: way, Repeats: true}}, true
			}
		}
	}
	for _, c := range excluders {
		if p.Candidates[c]&^taken == 0 {
			return []rating.Exclusion{{Digits: way, Emptied: c}}, true
		}
	}
	return nil, false
}
