package catalog_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/search/carve"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// kinds has the number of puzzles to make of each, which -thorough multiplies.
var kinds = map[string]int{
	"4x4": 10, "6x6": 40, "8x8": 10, "12x12": 2, "16x16": 1, "diagonal": 6, "jigsaw": 6, "5x5+jigsaw": 20,
	"windoku": 6, "anti-knight": 3, "killer": 6, "4x4+killer": 20, "6x6+killer": 20,
	"6x6+jigsaw+diagonal": 5, "6x6+anti-knight+killer": 5, "jigsaw+killer": 3,
}

// eachKind runs a test on new puzzles of each kind, as hard as they come.
func eachKind(t *testing.T, seed uint64, test func(t *testing.T, z *teachtest.Puzzle)) {
	for name, n := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			kind, err := puzzle.ParseKind(name)
			if err != nil {
				t.Fatal(err)
			}
			if *thorough {
				n *= *times
			}
			carver, spec := carve.New(), carve.Spec{Kind: kind}
			for number := uint64(0); n > 0; number++ {
				made, err := carver.Make(t.Context(), spec, seed, number)
				if err != nil {
					t.Fatal(err)
				}
				if !made.Fits {
					continue
				}
				z := teachtest.Puzzle{Puzzle: made.Puzzle, Solution: made.Solution}
				n--
				if n%3 == 0 && kind.Has(puzzle.Killer) {
					z.Rules = loosened(t, &z, number)
				}
				test(t, &z)
			}
		})
	}
}

// loosened adds what people's own killers may have: cages that overlap, are in pieces, or
// have no sum, and an extra region.
func loosened(t *testing.T, z *teachtest.Puzzle, seed uint64) *puzzle.Rules {
	layout, random := z.Rules.Layout(), rand.New(rand.NewPCG(seed, 3))
	scattered := func(n int) (cage puzzle.Cage) {
		var used puzzle.DigitSet
		for _, c := range random.Perm(len(z.Rules.Cells())) {
			if d := z.Solution[c]; !used.Has(d) && len(cage.Cells) < n {
				used, cage.Sum, cage.Cells = used|d.Set(), cage.Sum+int(d), append(cage.Cells, puzzle.Cell(c))
			}
		}
		return cage
	}
	layout.Cages = append(slices.Clone(layout.Cages), scattered(2), scattered(3), puzzle.Cage{Cells: scattered(3).Cells})
	layout.ExtraRegions = [][]puzzle.Cell{scattered(layout.Side).Cells}
	rules, err := puzzle.New(layout)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func simplePath(t *testing.T, z *teachtest.Puzzle, budget int64) []catalog.Step {
	path, err := new(paths.Solver).Simple(t.Context(), z.Start(), budget)
	if err != nil && !errors.Is(err, rating.ErrBudget) {
		t.Fatalf("%v: %v", z.Puzzle, err)
	}
	return path
}

func blindSteps(t *testing.T, p *catalog.Position) []catalog.Step {
	list, err := catalog.BlindSteps(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// Each step of a path is true, follows in the position that it is told in, and has evidence
// that agrees with the solution. So has every other step, at some of the turns.
func TestEveryStepOfAVariantIsSound(t *testing.T) {
	t.Parallel()
	eachKind(t, 1, func(t *testing.T, z *teachtest.Puzzle) {
		turn := 0
		for p, s := range teachtest.Along(z.Start(), simplePath(t, z, 1_000_000)) {
			checkStep(t, p, s)
			if s.Technique <= catalog.Medusa {
				checkListed(t, p, s)
			}
			if s.Technique.Band() < rating.Hard {
				continue
			}
			turn++
			if turn%16 == 1 {
				list := blindSteps(t, p)
				for i := range list {
					teachtest.CheckSound(t, p, &list[i])
					if i == 0 || list[i].Technique != list[i-1].Technique {
						checkStep(t, p, &list[i])
					}
				}
			}
		}
	})
}

// This checks less of each step, so that -thorough can take thousands of puzzles.
func TestEveryPathOfAVariantAgreesWithTheSolution(t *testing.T) {
	t.Parallel()
	eachKind(t, 2, func(t *testing.T, z *teachtest.Puzzle) {
		for p, s := range teachtest.Along(z.Start(), simplePath(t, z, 1)) {
			teachtest.CheckSound(t, p, s)
		}
	})
}

// checkListed requires that the steps listed for a technique do all that one of them does.
func checkListed(t *testing.T, p *catalog.Position, s *catalog.Step) {
	t.Helper()
	list := steps(t, p, s.Technique)
	want, got := removedBy(p, []catalog.Step{*s}), removedBy(p, list)
	placed := slices.ContainsFunc(list, func(other catalog.Step) bool { return other.Placement == s.Placement })
	// With more candidates, a cell may count as in doubt, and a sum as too large to list.
	if (!want.Within(&got) || !placed) && s.Technique != catalog.InniesOuties {
		t.Fatalf("in %s, this step does not follow: %+v", teachtest.Line(p), *s)
	}
}

var garbled = regexp.MustCompile(`%!|  \w*\.$| ,|\[\]| \.|\b[Aa] [8AEF]\b`)

func checkStep(t *testing.T, p *catalog.Position, s *catalog.Step) {
	t.Helper()
	teachtest.CheckSound(t, p, s)
	if s.Sum != nil {
		checkSum(t, p, s)
	}
	if s.Chain != nil {
		for _, branch := range s.Chain.Branches {
			checkBranch(t, p, branch)
		}
	}
	for _, a := range []words.Account{words.Tell(p, s), words.Guarded(p, s)} {
		checkDrawings(t, p, s, &a)
		text := a.Look + "\n" + strings.Join(slices.Concat(a.Why, a.Then), "\n")
		boxed := p.Kind().Has(puzzle.Jigsaw) && strings.Contains(text+a.Lesson, "box")
		if a.Look == "" || a.Why == nil || garbled.MatchString(text) || boxed {
			t.Fatalf("%v in %s is told as:\n%s", s.Technique, teachtest.Line(p), text)
		}
	}
}

// checkSum requires that the solution is among the ways and combinations that a step lists.
func checkSum(t *testing.T, p *catalog.Position, s *catalog.Step) {
	t.Helper()
	total := func(cells []puzzle.Cell) (sum int) {
		for _, c := range cells {
			sum += int(p.Solution[c])
		}
		return sum
	}
	var digits puzzle.DigitSet
	way := catalog.Map(s.Cells, func(c puzzle.Cell) puzzle.Digit {
		digits |= p.Solution[c].Set()
		return p.Solution[c]
	})
	sum := s.Sum
	ok := total(s.Cells[:sum.Added])-total(s.Cells[sum.Added:]) == sum.Left
	ok = ok && (sum.Combinations == nil || slices.Contains(sum.Combinations, digits))
	isTrue := func(other []puzzle.Digit) bool { return slices.Equal(other, way) }
	ok = ok && (sum.Ways == nil || slices.ContainsFunc(sum.Ways, isTrue))
	if s.Houses != nil {
		left := len(s.Houses) * total(p.HouseCells(0))
		for _, i := range sum.Cages {
			left -= p.Cages()[i].Sum
		}
		ok = ok && left == total(s.Innies)-total(s.Outies)
	}
	if !ok {
		t.Fatalf("in %s, this sum is wrong: %+v, %+v", teachtest.Line(p), *s, *sum)
	}
}

// checkBranch requires that each inference follows from its parents alone.
func checkBranch(t *testing.T, p *catalog.Position, branch catalog.Branch) {
	t.Helper()
	for i, n := range branch {
		var denied board.Marks
		for _, parent := range n.Parents {
			if parent >= i || branch[parent].True != (!n.True && n.Reason != catalog.ByInner) {
				t.Fatalf("in %s, %+v has the wrong parents", teachtest.Line(p), n)
			}
			denied.Add(branch[parent].Digit.Set(), puzzle.Only(branch[parent].Cell))
		}
		allDenied := func(options []catalog.Candidate) bool {
			return !slices.ContainsFunc(options, func(x catalog.Candidate) bool { return x != n.Candidate && !denied.Has(x) })
		}
		follows := i == 0
		switch {
		case n.Reason == catalog.Assumed:
		case n.Reason == catalog.ByInner:
			follows = innerStepHolds(t, p, branch, i)
		case !n.True:
			follows = p.Clash(n.Candidate, branch[n.Parents[0]].Candidate)
		case n.Reason == catalog.ByCell:
			follows = allDenied(p.Among([]puzzle.Cell{n.Cell}, p.AllDigits))
		default:
			follows = allDenied(p.Among(p.HouseCells(n.House), n.Digit.Set()))
		}
		if !follows || !p.Has(n.Candidate) {
			t.Fatalf("in %s, %+v does not follow in %+v", teachtest.Line(p), n, branch)
		}
	}
}

func innerStepHolds(t *testing.T, p *catalog.Position, branch catalog.Branch, i int) bool {
	within, s := branch.Within(unsolved(p), i)
	if s.Chain != nil {
		for _, inner := range s.Chain.Branches {
			checkBranch(t, within, inner)
		}
		return true
	}
	if s.Technique == catalog.InniesOuties { // see checkListed
		x := branch[i].Candidate
		term := slices.Index(s.Cells, x.Cell)
		return !slices.ContainsFunc(s.Sum.Ways, func(way []puzzle.Digit) bool { return way[term] == x.Digit })
	}
	removed := removedBy(within, steps(t, within, s.Technique))
	return removed.Has(branch[i].Candidate)
}

func TestUniquenessIsOnlyForPlainRules(t *testing.T) {
	for name, want := range map[string]bool{
		"classic": true, "6x6": true, "16x16": true, "diagonal": false, "jigsaw": false, "killer": false,
		"windoku": false, "anti-knight": false, "extra-regions": false,
	} {
		kind, err := puzzle.ParseKind(name)
		if err != nil {
			t.Fatal(err)
		}
		if catalog.UniqueRectangle.Fits(kind) != want || catalog.BUG.Fits(kind) != want {
			t.Errorf("for %s, uniqueness should be %v", name, want)
		}
	}
}
