package bench

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

const controlsOfAKind = 8

// controls are puzzles whose number of solutions is known, for probing a program
// and for catching one that cheats. The first unique one is easy.
type controls struct{ unique, ambiguous batch }

// controlsFor returns controls under the set's own rules, since a program may know
// no others. A set of variants may yield fewer than controlsOfAKind, or none.
// Without programs it yields none: the one solver is then the judge itself.
func controlsFor(ctx context.Context, set *Set, programs bool) (*controls, error) {
	unique, ambiguous := &Set{origin: "control #"}, &Set{origin: "control #"}
	if set.hasVariants() && !programs {
		return &controls{}, nil
	}
	if set.hasVariants() {
		if err := deriveControls(ctx, set, unique, ambiguous); err != nil {
			return nil, err
		}
	} else {
		easy, _ := BuiltinSet("easy")
		minimal, _ := BuiltinSet("minimal")
		many, _ := BuiltinSet("many-solutions")
		unique.puzzles = slices.Concat(easy.puzzles[:1], minimal.puzzles[1:controlsOfAKind])
		ambiguous.puzzles = many.puzzles[:controlsOfAKind]
	}
	for _, part := range []*Set{unique, ambiguous} {
		if err := part.count(ctx, rand.Perm(len(part.puzzles)), Count.limit()); err != nil {
			return nil, err
		}
	}
	return &controls{unique: unique.inOrder(), ambiguous: ambiguous.inOrder()}, nil
}

// deriveControls fills in all but a row of some solutions, and loosens some puzzles.
func deriveControls(ctx context.Context, set, unique, ambiguous *Set) error {
	const mostTries, mostSolutions, budget = 4 * controlsOfAKind, 100, 5000
	judge, _ := solver.New(solver.Portable) // Every machine has it.
	random := rand.New(rand.NewPCG(samplingSeed, controlStream))
	for try := 0; try < mostTries && len(ambiguous.puzzles) < controlsOfAKind/2; try++ {
		p := set.puzzles[try%len(set.puzzles)].puzzle
		judge.Budget = 0
		found, err := judge.SolvePuzzle(ctx, p, nil, 1)
		if err != nil || found.Count == 0 {
			continue
		}
		if len(unique.puzzles) < controlsOfAKind {
			easy := puzzle.Puzzle{Rules: p.Rules, Givens: found.Solution}
			clear(easy.Givens[:p.Rules.Side()])
			unique.add(easy, len(unique.puzzles)+1)
		}
		judge.Budget = budget
		for range len(p.Rules.Cells()) {
			p = loosen(p, found.Solution, random)
			o, err := judge.SolvePuzzle(ctx, p, nil, mostSolutions)
			if err == nil && 1 < o.Count && o.Count < mostSolutions {
				ambiguous.add(p, controlsOfAKind+len(ambiguous.puzzles)+1)
			}
			if err != nil || o.Count != 1 {
				break
			}
		}
	}
	return ctx.Err()
}

// loosen returns a puzzle with the same solution that says less. It takes out a
// given, or else joins two cages that touch and have no digit in common.
func loosen(p puzzle.Puzzle, solution puzzle.Grid, random *rand.Rand) puzzle.Puzzle {
	if clues := p.Clues(); clues > 0 {
		for p.Clues() == clues {
			p.Givens[random.IntN(len(p.Rules.Cells()))] = 0
		}
		return p
	}
	layout := p.Rules.Layout()
	for range len(layout.Cages) * len(layout.Cages) {
		i, j := random.IntN(len(layout.Cages)), random.IntN(len(layout.Cages))
		a, b := layout.Cages[i], layout.Cages[j]
		touch, clash := false, a.Sum == 0 || b.Sum == 0
		for _, c := range a.Cells {
			for _, d := range b.Cells {
				rows, columns := p.Rules.Row(c)-p.Rules.Row(d), p.Rules.Column(c)-p.Rules.Column(d)
				touch, clash = touch || rows*rows+columns*columns == 1, clash || solution[c] == solution[d]
			}
		}
		if touch && !clash {
			layout.Cages = slices.Clone(layout.Cages)
			layout.Cages[i] = puzzle.Cage{Sum: a.Sum + b.Sum, Cells: slices.Concat(a.Cells, b.Cells)}
			layout.Cages = slices.Delete(layout.Cages, j, j+1)
			break
		}
	}
	if rules, err := puzzle.New(layout); err == nil {
		p.Rules = rules
	}
	return p
}
