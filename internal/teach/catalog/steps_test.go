package catalog_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// positions returns those before each step but the singles of some simple paths.
func positions(t *testing.T, n int) (all []catalog.Position) {
	var solver paths.Solver
	puzzles := teachtest.Ladder(t)
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(puzzles)) {
		path, err := solver.Simple(t.Context(), puzzles[i].Start(), 0)
		if err != nil {
			t.Fatal(err)
		}
		for p, s := range teachtest.Along(puzzles[i].Start(), path) {
			if !s.Technique.Single() {
				all = append(all, *p)
			}
		}
		if len(all) >= n {
			break
		}
	}
	return all[:n]
}

func allSteps(t *testing.T, p *catalog.Position) []catalog.Step {
	list, err := catalog.AllSteps(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// unsolved hides the solution, by which the finders skip what cannot be a step.
// Without it they cannot avoid a wrong step except by their logic.
func unsolved(p *catalog.Position) *catalog.Position {
	hidden := *p
	hidden.Solution = puzzle.Grid{}
	return &hidden
}

// removedBy returns what the steps remove, where a placement clears its cell.
func removedBy(p *catalog.Position, list []catalog.Step) (removed board.Marks) {
	for i := range list {
		s := &list[i]
		made := board.MarksOf(s.Eliminations...)
		if s.Places() {
			made.Add(p.Candidates[s.Placement.Cell]&^s.Placement.Digit.Set(), puzzle.Only(s.Placement.Cell))
		}
		removed.Include(&made)
	}
	return removed
}

func TestEveryListedStepAgreesWithTheSolution(t *testing.T) {
	t.Parallel()
	checked := 0
	for i, p := range positions(t, 2000) {
		list := allSteps(t, &p)
		if len(list) == 0 {
			t.Fatalf("%s has no step", teachtest.Line(&p))
		}
		if i%40 == 0 || *thorough {
			list = append(list, blindSteps(t, &p)...)
		}
		for k := range list {
			teachtest.CheckSound(t, &p, &list[k])
		}
		checked += len(list)
	}
	t.Logf("checked %d steps", checked)
}

func TestTheListsOfATechniqueAgree(t *testing.T) {
	t.Parallel()
	var finder catalog.Finder // one for all, so that what it remembers is tested too
	for i, p := range positions(t, 600) {
		for technique := catalog.HiddenSingle; technique <= catalog.DynamicForcingChains; technique++ {
			if dear := technique > catalog.Medusa; dear && i%40 != 0 && !*thorough {
				continue
			}
			list := steps(t, &p, technique)
			for k := range list {
				teachtest.CheckSound(t, &p, &list[k])
				if slices.ContainsFunc(list[:k], func(s catalog.Step) bool { return reflect.DeepEqual(s, list[k]) }) {
					t.Fatalf("%v in %s lists twice: %+v", technique, teachtest.Line(&p), list[k])
				}
			}
			listed := removedBy(&p, list)
			finder.Load(&p)
			if all := finder.Removable(technique); *all != listed {
				t.Errorf("%v in %s removes %v, but lists %v", technique, teachtest.Line(&p), all.List(), listed.List())
			}
			if technique.Family() == catalog.Uniqueness || i%4 != 0 {
				continue
			}
			if blind := removedBy(&p, steps(t, unsolved(&p), technique)); blind != listed {
				t.Errorf("%v in %s removes %v, but %v if the solution is not known",
					technique, teachtest.Line(&p), listed.List(), blind.List())
			}
		}
	}
}

func TestAStepIsListedUnderEachWiderName(t *testing.T) {
	t.Parallel()
	wider := map[catalog.Technique][]catalog.Technique{
		catalog.Skyscraper:   {catalog.TurbotFish, catalog.XChain, catalog.AIC, catalog.GroupedAIC},
		catalog.SashimiXWing: {catalog.FinnedXWing},
		catalog.XYWing:       {catalog.XYChain, catalog.AIC, catalog.ALSXZ},
		catalog.WWing:        {catalog.AIC},
	}
	for i, r := range references(t) {
		if i%8 != 0 {
			continue
		}
		for _, technique := range wider[r.technique] {
			list := steps(t, &r.position, technique)
			for _, want := range steps(t, &r.position, r.technique) {
				if !slices.ContainsFunc(list, func(s catalog.Step) bool { return reflect.DeepEqual(s, want) }) {
					t.Errorf("%v in %s lacks %+v", technique, teachtest.Line(&r.position), want)
				}
			}
		}
	}
}

// markedPuzzle takes away some clues of a puzzle, and then false candidates until
// it has one solution again. So its pencil marks are clues.
func markedPuzzle(t *testing.T, z *teachtest.Puzzle, random *rand.Rand) catalog.Position {
	clues := z.Puzzle
	for _, c := range random.Perm(grid.Cells)[:20] {
		clues.Givens[c] = 0
	}
	marked := catalog.Start(clues, &z.Solution)
	for {
		p, err := catalog.Examine(t.Context(), clues, &marked.Candidates, &clues.Givens)
		if err != nil {
			t.Fatal(err)
		}
		if p.Solution == z.Solution {
			return p
		}
		for range 5 {
			c := random.IntN(grid.Cells)
			marked.Candidates[c] &^= grid.Digit(1+random.IntN(9)).Set() &^ z.Solution[c].Set()
		}
	}
}

func TestUniquenessRespectsMarksThatAreClues(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	random, sound, tempting := rand.New(rand.NewPCG(2, 2)), 0, 0
	for _, z := range teachtest.Ladder(t)[:300] {
		start := markedPuzzle(t, &z, random)
		isTrue := func(x catalog.Candidate) bool { return z.Solution[x.Cell] == x.Digit }
		path, err := solver.Simple(t.Context(), start, 0)
		if err != nil {
			t.Fatal(err)
		}
		for p, taken := range teachtest.Along(start, path) {
			teachtest.CheckSound(t, p, taken)
			careless := *p
			careless.MarksAreClues = false
			for _, technique := range catalog.All() {
				if technique.Family() != catalog.Uniqueness {
					continue
				}
				for _, s := range steps(t, p, technique) {
					teachtest.CheckSound(t, p, &s)
					sound++
				}
				if removed := removedBy(p, steps(t, &careless, technique)); slices.ContainsFunc(removed.List(), isTrue) {
					tempting++
				}
			}
		}
	}
	if sound == 0 || tempting == 0 {
		t.Errorf("the puzzles had %d sound uniqueness steps, and %d that would be wrong", sound, tempting)
	}
}

func TestStepsHoldInEverySolutionOfAnImproperPuzzle(t *testing.T) {
	t.Parallel()
	improper := 0
	for _, z := range teachtest.Ladder(t)[:40] {
		clues := z.Puzzle
		clues.Givens[slices.IndexFunc(clues.Givens[:], func(d grid.Digit) bool { return d != 0 })] = 0
		p, err := catalog.Examine(t.Context(), clues, nil, &clues.Givens)
		if err != nil {
			t.Fatal(err)
		}
		if p.IsProper() {
			continue
		}
		improper++
		removed := removedBy(&p, allSteps(t, &p))
		for _, x := range removed.List() {
			trial := p
			trial.Place(x)
			if _, err := catalog.Examine(t.Context(), trial.Puzzle(), &trial.Candidates, &trial.Grid); err == nil {
				t.Errorf("a step of %v removes %v, which is in a solution", clues, x)
			}
		}
	}
	if improper == 0 {
		t.Error("no puzzle had several solutions")
	}
}

func TestListsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := catalog.AllSteps(ctx, &references(t)[0].position); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
