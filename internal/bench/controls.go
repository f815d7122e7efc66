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
type controls struct{ unique, ambiguous []*source }

func control(p puzzle.Puzzle, number int) *source {
	return &source{puzzle: p, origin: "control #", line: number}
}

// upTo returns the first n sources.
func upTo(sources []*source, n int) []*source { return sources[:min(n, len(sources))] }

// asTheyAre returns a batch without shuffles.
func asTheyAre(sources []*source) batch {
	b := batch{sources: sources}
	for _, s := range sources {
		b.puzzles = append(b.puzzles, s.puzzle)
	}
	return b
}

// controlsFor returns controls under the set's own rules, since a program may know
// no others. A set of variants may yield fewer than controlsOfAKind, or none.
// Without programs it yields none: the one solver is then the judge itself.
func controlsFor(ctx context.Context, set *Set, programs bool) (*controls, error) {
	c := &controls{}
	if !set.hasVariants() {
		easy, _ := BuiltinSet("easy")
		minimal, _ := BuiltinSet("minimal")
		many, _ := BuiltinSet("many-solutions")
		minimal.puzzles[0] = easy.puzzles[0]
		for i := range controlsOfAKind {
			c.unique = append(c.unique, control(minimal.puzzles[i].puzzle, i+1))
			c.ambiguous = append(c.ambiguous, control(many.puzzles[i].puzzle, controlsOfAKind+i+1))
		}
	} else if programs {
		c.derive(ctx, set)
	}
	return c, count(ctx, slices.Concat(c.unique, c.ambiguous), Count.limit())
}

// derive fills in all but a row of some solutions, and loosens some puzzles.
func (c *controls) derive(ctx context.Context, set *Set) {
	const mostTries, mostSolutions, budget = 4 * controlsOfAKind, 100, 5000
	judge, _ := solver.New(solver.Portable) // Every machine has it.
	random := rand.New(rand.NewPCG(samplingSeed, controlStream))
	for try := 0; try < mostTries && len(c.ambiguous) < controlsOfAKind/2; try++ {
		p := set.puzzles[try%len(set.puzzles)].puzzle
		judge.Budget = 0
		found, err := judge.SolvePuzzle(ctx, p, nil, 1)
		if err != nil || found.Count == 0 {
			continue
		}
		if len(c.unique) < controlsOfAKind {
			easy := puzzle.Puzzle{Rules: p.Rules, Givens: found.Solution}
			clear(easy.Givens[:p.Rules.Side()])
			c.unique = append(c.unique, control(easy, len(c.unique)+1))
		}
		judge.Budget = budget
		for range len(p.Rules.Cells()) {
			p = loosen(p, found.Solution, random)
			o, err := judge.SolvePuzzle(ctx, p, nil, mostSolutions)
			if err == nil && 1 < o.Count && o.Count < mostSolutions {
				c.ambiguous = append(c.ambiguous, control(p, controlsOfAKind+len(c.ambiguous)+1))
			}
			if err != nil || o.Count != 1 {
				break
			}
		}
	}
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
