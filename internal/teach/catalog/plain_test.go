package catalog_test

import (
	"slices"
	"testing"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/solver/puzzle"
)

// A plainFinder tries every instance of a pattern, straight from its definition. It shares
// no code with the catalogue's finders.
type plainFinder struct {
	*catalog.Position
	removed board.Marks
	placed  []catalog.Candidate
}

type cells = []puzzle.Cell

// subsets visits each n of the items.
func subsets[T any](items []T, n int, chosen []T, visit func([]T)) {
	if n == 0 {
		visit(chosen)
		return
	}
	for i, item := range items {
		subsets(items[i+1:], n-1, append(chosen, item), visit)
	}
}

func (f *plainFinder) places(d puzzle.Digit, houses ...puzzle.House) (all cells) {
	for _, h := range houses {
		all = append(all, f.Having(f.HouseCells(h), d.Set())...)
	}
	return all
}

func (f *plainFinder) within(c puzzle.Cell, houses ...puzzle.House) bool {
	return slices.ContainsFunc(houses, func(h puzzle.House) bool { return slices.Contains(f.HouseCells(h), c) })
}

// clear removes a digit from those of the cells that see all of some others.
func (f *plainFinder) clear(d puzzle.Digit, victims, seen cells) {
	for _, c := range f.Having(victims, d.Set()) {
		if !slices.ContainsFunc(seen, func(other puzzle.Cell) bool { return !f.Sees(c, other) }) {
			f.removed.Add(d.Set(), puzzle.Only(c))
		}
	}
}

func (f *plainFinder) subset(n int, hidden bool) {
	for h := range f.Houses() {
		empty := f.Having(f.HouseCells(h), f.AllDigits)
		subsets(empty, n, nil, func(chosen cells) {
			var inside, outside puzzle.DigitSet
			for _, c := range empty {
				if slices.Contains(chosen, c) {
					inside |= f.Candidates[c]
				} else {
					outside |= f.Candidates[c]
				}
			}
			for d := range (inside & outside).All() {
				if hidden && (inside&^outside).Len() == n {
					f.clear(d, chosen, nil)
				} else if !hidden && inside.Len() == n {
					f.clear(d, empty, chosen)
				}
			}
		})
	}
}

// A shape is a sort of fish. A sashimi fish is a finned one too.
type shape int

const (
	finless shape = iota
	finned
	sashimi
)

// fish finds n base houses with n cover houses. The fins are what the cover misses.
func (f *plainFinder) fish(n int, bases, covers board.Houses, want shape) {
	for d := range f.AllDigits.All() {
		open := catalog.Filter(bases.List(), func(h puzzle.House) bool { return f.places(d, h) != nil })
		subsets(open, n, nil, func(base []puzzle.House) {
			body := f.places(d, base...)
			subsets(covers.List(), n, nil, func(cover []puzzle.House) {
				fins := catalog.Filter(body, func(c puzzle.Cell) bool { return !f.within(c, cover...) })
				unused := func(h puzzle.House) bool { return !puzzle.SetOf(body...).Meets(f.HouseSet(h)) }
				isThin := func(h puzzle.House) bool {
					return puzzle.SetOf(f.places(d, h)...).Without(puzzle.SetOf(fins...)).Len() < 2
				}
				fits := (fins == nil) == (want == finless) && (want != sashimi || slices.ContainsFunc(base, isThin))
				if fits && !slices.ContainsFunc(cover, unused) {
					f.clear(d, catalog.Filter(f.places(d, cover...), func(c puzzle.Cell) bool { return !f.within(c, base...) }), fins)
				}
			})
		})
	}
}

func (f *plainFinder) lineFish(n int, want shape) {
	f.fish(n, f.Rows, f.Columns, want)
	f.fish(n, f.Columns, f.Rows, want)
}

// conjugates returns each two places of a digit that are alone in one of some houses, both ways round.
func (f *plainFinder) conjugates(d puzzle.Digit, houses board.Houses) (all []cells) {
	for h := range houses.All() {
		if two := f.places(d, h); len(two) == 2 {
			all = append(all, two, cells{two[1], two[0]})
		}
	}
	return all
}

// turbot finds a strong link in each of two sets of houses, which a third joins.
func (f *plainFinder) turbot(first, joint, second board.Houses) {
	for d := range f.AllDigits.All() {
		for _, a := range f.conjugates(d, first) {
			for _, b := range f.conjugates(d, second) {
				isTied := f.HousesOf(a[1])&f.HousesOf(b[0])&joint != 0
				isXWing := joint&f.Boxes == 0 && f.HousesOf(a[0])&f.HousesOf(b[1])&joint != 0
				if puzzle.SetOf(slices.Concat(a, b)...).Len() == 4 && isTied && !isXWing {
					f.clear(d, f.Cells(), cells{a[0], b[1]})
				}
			}
		}
	}
}

func (f *plainFinder) emptyRectangle() {
	for d := range f.AllDigits.All() {
		for _, pair := range f.conjugates(d, f.Lines) {
			top, foot := pair[0], pair[1]
			line, across := f.RowOf(foot), f.ColumnOf
			if f.Row(top) == f.Row(foot) {
				line, across = f.ColumnOf(foot), f.RowOf
			}
			for box := range (f.Boxes &^ f.HousesOf(foot)).All() {
				off := catalog.Filter(f.places(d, box), func(c puzzle.Cell) bool { return !f.within(c, line) })
				if off != nil && len(off) < len(f.places(d, box)) && puzzle.SetOf(off...).Within(f.HouseSet(across(off[0]))) {
					f.clear(d, f.Cells(), append(off, top))
				}
			}
		}
	}
}

func (f *plainFinder) having(n int) cells {
	return catalog.Filter(f.Cells(), func(c puzzle.Cell) bool { return f.Candidates[c].Len() == n })
}

// wing finds a pivot of two or three candidates, with two pincers.
func (f *plainFinder) wing(inPivot int) {
	for _, pivot := range f.having(inPivot) {
		subsets(catalog.Filter(f.having(2), f.Peers(pivot).Has), 2, nil, func(pincers cells) {
			a, b, own := f.Candidates[pincers[0]], f.Candidates[pincers[1]], f.Candidates[pivot]
			if z := a & b; z.Len() == 1 && (own == a^b || own == a|b) {
				f.clear(board.Lowest(z), f.Cells(), f.Having(append(cells{pivot}, pincers...), z))
			}
		})
	}
}

func (f *plainFinder) wWing() {
	subsets(f.having(2), 2, nil, func(ends cells) {
		pair := f.Candidates[ends[0]]
		if pair != f.Candidates[ends[1]] || f.Sees(ends[0], ends[1]) {
			return
		}
		for d := range pair.All() {
			for _, bridge := range f.conjugates(d, f.AllHouses) {
				if f.Sees(ends[0], bridge[0]) && f.Sees(ends[1], bridge[1]) {
					f.clear(board.Lowest(pair&^d.Set()), f.Cells(), ends)
				}
			}
		}
	})
}

func (f *plainFinder) mWing() {
	for _, start := range f.having(2) {
		for y := range f.Candidates[start].All() {
			x := board.Lowest(f.Candidates[start] &^ y.Set())
			for _, ys := range f.conjugates(y, f.AllHouses) {
				for _, xs := range f.conjugates(x, f.AllHouses) {
					if f.Sees(start, ys[0]) && ys[1] == xs[0] && !slices.Contains(xs, start) {
						f.clear(x, f.Cells(), cells{start, xs[1]})
					}
				}
			}
		}
	}
}

// wxyzWing finds four cells, not all in one house, with four digits of which only z could
// repeat. They must make two sets, each in a house, that have just one other digit in common.
func (f *plainFinder) wxyzWing() {
	few := slices.Concat(f.having(2), f.having(3), f.having(4))
	digitsOf := func(list cells) (digits puzzle.DigitSet) {
		for _, c := range list {
			digits |= f.Candidates[c]
		}
		return digits
	}
	isSet := func(list cells) bool {
		return f.Shared(puzzle.SetOf(list...)) != 0 && digitsOf(list).Len() == len(list)+1
	}
	subsets(few, 4, nil, func(four cells) {
		if digitsOf(four).Len() != 4 || f.Shared(puzzle.SetOf(four...)) != 0 {
			return
		}
		var loose puzzle.DigitSet
		for d := range digitsOf(four).All() {
			subsets(f.Having(four, d.Set()), 2, nil, func(two cells) {
				if !f.Sees(two[0], two[1]) {
					loose |= d.Set()
				}
			})
		}
		for size := 1; size <= 2 && loose.Len() == 1; size++ {
			subsets(four, size, nil, func(one cells) {
				other := catalog.Filter(four, func(c puzzle.Cell) bool { return !slices.Contains(one, c) })
				if isSet(one) && isSet(other) {
					f.clear(board.Lowest(loose), f.Cells(), f.Having(four, loose))
				}
			})
		}
	})
}

// walks visits each path that grows by steps, with no cell twice.
func walks(path cells, next func(cells) cells, visit func(cells)) {
	visit(path)
	for _, c := range next(path) {
		if !slices.Contains(path, c) {
			walks(append(path, c), next, visit)
		}
	}
}

func (f *plainFinder) remotePair() {
	for _, start := range f.having(2) {
		twins := catalog.Filter(f.Cells(), func(c puzzle.Cell) bool { return f.Candidates[c] == f.Candidates[start] })
		next := func(path cells) cells { return catalog.Filter(twins, f.Peers(path[len(path)-1]).Has) }
		walks(cells{start}, next, func(path cells) {
			for d := range f.Candidates[start].All() {
				if len(path) >= 4 && len(path)%2 == 0 {
					f.clear(d, f.Cells(), cells{start, path[len(path)-1]})
				}
			}
		})
	}
}

func (f *plainFinder) xChain() {
	for d := range f.AllDigits.All() {
		places, strong := f.Having(f.Cells(), d.Set()), f.conjugates(d, f.AllHouses)
		next := func(path cells) cells {
			last := path[len(path)-1]
			return catalog.Filter(places, func(c puzzle.Cell) bool {
				isStrong := slices.ContainsFunc(strong, func(two cells) bool { return two[0] == last && two[1] == c })
				return isStrong || len(path)%2 == 0 && f.Sees(last, c)
			})
		}
		for _, start := range places {
			walks(cells{start}, next, func(path cells) {
				if len(path) >= 4 && len(path)%2 == 0 {
					f.clear(d, f.Cells(), cells{start, path[len(path)-1]})
				}
			})
		}
	}
}

func (f *plainFinder) singles(hidden bool) {
	for _, x := range f.Among(f.Cells(), f.AllDigits) {
		isAlone := func(h puzzle.House) bool { return len(f.places(x.Digit, h)) == 1 }
		if hidden && slices.ContainsFunc(f.HousesOf(x.Cell).List(), isAlone) || !hidden && f.Candidates[x.Cell].Len() == 1 {
			f.placed = append(f.placed, x)
		}
	}
}

// colors returns the two colors of each cluster of a digit, both ways round.
func (f *plainFinder) colors(d puzzle.Digit) (all [][2]cells) {
	strong := f.conjugates(d, f.AllHouses)
	var colored cells
	for _, first := range strong {
		if slices.Contains(colored, first[0]) {
			continue
		}
		cluster := [2]cells{first[:1:1]}
		for range 2 * len(strong) {
			for _, two := range strong {
				for color := range cluster {
					if slices.Contains(cluster[color], two[0]) && !slices.Contains(cluster[1-color], two[1]) {
						cluster[1-color] = append(cluster[1-color], two[1])
					}
				}
			}
		}
		colored = slices.Concat(colored, cluster[0], cluster[1])
		all = append(all, cluster, [2]cells{cluster[1], cluster[0]})
	}
	return all
}

func (f *plainFinder) anySees(some, others cells) bool {
	return slices.ContainsFunc(some, func(c puzzle.Cell) bool { return slices.ContainsFunc(others, f.Peers(c).Has) })
}

// trap removes a digit from the cells that see some of each of two colors.
func (f *plainFinder) trap(d puzzle.Digit, one, other cells) {
	f.clear(d, catalog.Filter(f.Cells(), func(c puzzle.Cell) bool {
		return f.anySees(cells{c}, one) && f.anySees(cells{c}, other)
	}), nil)
}

// simpleColoring leaves out a cluster of one link, which is pointing or claiming.
func (f *plainFinder) simpleColoring() {
	for d := range f.AllDigits.All() {
		for _, cluster := range f.colors(d) {
			if f.anySees(cluster[0], cluster[0]) {
				f.clear(d, cluster[0], nil)
			} else if len(cluster[0])+len(cluster[1]) > 2 {
				f.trap(d, cluster[0], cluster[1])
			}
		}
	}
}

func (f *plainFinder) multiColoring() {
	for d := range f.AllDigits.All() {
		all := f.colors(d)
		for i, one := range all {
			for k, other := range all {
				if i/2 == k/2 || !f.anySees(one[0], other[0]) {
					continue
				}
				f.trap(d, one[1], other[1])
				if f.anySees(one[0], other[1]) {
					f.clear(d, one[0], nil)
				}
			}
		}
	}
}

var plainFinders = map[catalog.Technique]func(*plainFinder){
	catalog.HiddenSingle:     func(f *plainFinder) { f.singles(true) },
	catalog.NakedSingle:      func(f *plainFinder) { f.singles(false) },
	catalog.SashimiXWing:     func(f *plainFinder) { f.lineFish(2, sashimi) },
	catalog.SashimiSwordfish: func(f *plainFinder) { f.lineFish(3, sashimi) },
	catalog.SashimiJellyfish: func(f *plainFinder) { f.lineFish(4, sashimi) },
	catalog.MultiColoring:    (*plainFinder).multiColoring,
	catalog.Pointing:         func(f *plainFinder) { f.fish(1, f.Boxes, f.Lines, finless) },
	catalog.Claiming:         func(f *plainFinder) { f.fish(1, f.Lines, f.Boxes, finless) },
	catalog.NakedPair:        func(f *plainFinder) { f.subset(2, false) },
	catalog.NakedTriplet:     func(f *plainFinder) { f.subset(3, false) },
	catalog.NakedQuad:        func(f *plainFinder) { f.subset(4, false) },
	catalog.HiddenPair:       func(f *plainFinder) { f.subset(2, true) },
	catalog.HiddenTriplet:    func(f *plainFinder) { f.subset(3, true) },
	catalog.HiddenQuad:       func(f *plainFinder) { f.subset(4, true) },
	catalog.XWing:            func(f *plainFinder) { f.lineFish(2, finless) },
	catalog.Swordfish:        func(f *plainFinder) { f.lineFish(3, finless) },
	catalog.Jellyfish:        func(f *plainFinder) { f.lineFish(4, finless) },
	catalog.FinnedXWing:      func(f *plainFinder) { f.lineFish(2, finned) },
	catalog.FinnedSwordfish:  func(f *plainFinder) { f.lineFish(3, finned) },
	catalog.Skyscraper: func(f *plainFinder) {
		f.turbot(f.Rows, f.Columns, f.Rows)
		f.turbot(f.Columns, f.Rows, f.Columns)
	},
	catalog.TwoStringKite:   func(f *plainFinder) { f.turbot(f.Rows, f.Boxes, f.Columns) },
	catalog.TurbotFish:      func(f *plainFinder) { f.turbot(f.AllHouses, f.AllHouses, f.AllHouses) },
	catalog.EmptyRectangle:  (*plainFinder).emptyRectangle,
	catalog.XYWing:          func(f *plainFinder) { f.wing(2) },
	catalog.XYZWing:         func(f *plainFinder) { f.wing(3) },
	catalog.FinnedJellyfish: func(f *plainFinder) { f.lineFish(4, finned) },
	catalog.SimpleColoring:  (*plainFinder).simpleColoring,
	catalog.XChain:          (*plainFinder).xChain,
	catalog.RemotePair:      (*plainFinder).remotePair,
	catalog.MWing:           (*plainFinder).mWing,
	catalog.WXYZWing:        (*plainFinder).wxyzWing,
	catalog.WWing:           (*plainFinder).wWing,
}

// Practice accepts what is listed, so a list must have every true instance.
func TestListsHaveAllThatAPlainFinderHas(t *testing.T) {
	t.Parallel()
	found, n := map[catalog.Technique]int{}, 150
	if *thorough {
		n = 2000
	}
	all := positions(t, n)
	for i, r := range references(t) { // which have the rarer patterns
		if i%40 == 0 || *thorough {
			all = append(all, r.position)
		}
	}
	starts := teachtest.Ladder(t)
	for i, p := range all {
		for technique, find := range plainFinders {
			isDear := technique.Family() == catalog.Fish && technique != catalog.XWing || technique == catalog.WXYZWing
			if isDear && i%6 != 0 && !*thorough {
				continue
			}
			p := p
			if technique.Single() { // which the other positions lack
				p = starts[i%len(starts)].Start()
			}
			plain := plainFinder{Position: &p}
			find(&plain)
			list := steps(t, &p, technique)
			for _, x := range plain.placed {
				if !slices.ContainsFunc(list, func(s catalog.Step) bool { return s.Placement == x }) {
					t.Errorf("%v in %s places %v, which is not listed", technique, teachtest.Line(&p), x)
				}
			}
			listed := removedBy(&p, list)
			if !plain.removed.Within(&listed) {
				t.Errorf("%v in %s removes %v, but lists %v", technique, teachtest.Line(&p), plain.removed.List(), listed.List())
			}
			found[technique] += plain.removed.Len() + len(plain.placed)
		}
	}
	upToWings := []catalog.Family{catalog.Singles, catalog.Basics, catalog.Fish, catalog.OneDigit, catalog.Wings}
	for _, technique := range catalog.For(puzzle.Kind{}) {
		if slices.Contains(upToWings, technique.Family()) && found[technique] == 0 {
			t.Errorf("no plain finder found a %v", technique)
		}
	}
}

func TestAPairThatFillsTheRestOfABoxIsListed(t *testing.T) {
	z := teachtest.Parse(t, "..1...586978256314..518.279.97.1.4.8......1..813...96.1.2.9.7..38957164275....891")
	p := z.Start()
	removed := removedBy(&p, steps(t, &p, catalog.NakedPair))
	if !removed.Has(catalog.Candidate{Cell: p.At(6, 3), Digit: 3}) {
		t.Errorf("r7c8 and r7c9 remove 3 from r7c4, and the naked pairs only %v", removed.List())
	}
}
