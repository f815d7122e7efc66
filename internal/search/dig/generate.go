// Package dig makes puzzles with exactly one solution: it fills a random
// grid, and then digs clues out of it.
//
// A candidate is a pure function of its spec, its seed and its number. Each has
// a random stream of its own, and the solver is asked only yes-or-no questions,
// so neither the CPU nor the order in which lanes finish changes a puzzle.
package dig

import (
	"context"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

// Version changes whenever a seed would give other puzzles.
const Version = 2

// A Candidate is a puzzle with exactly one solution.
type Candidate struct {
	Puzzle, Solution grid.Grid
	Symmetry         grid.Symmetry
	Fits             bool // its number of clues is one that the spec allows
}

// A Generator holds one worker's scratch space.
type Generator struct {
	machine *lanes.Machine
	digs    [lanes.Width]dig
}

// New returns a generator on the fastest engine that the CPU has.
func New() *Generator { return NewOn(lanes.Best()) }

// NewOn returns a generator on one kernel. All kernels give the same puzzles.
func NewOn(kernel lanes.Kernel) *Generator {
	machine := lanes.New(kernel)
	machine.Eager = true
	return &Generator{machine: machine}
}

// Make fills out with the candidates numbered first, first+1 and so on. It is
// at its fastest with a few hundred at a time.
func (g *Generator) Make(ctx context.Context, spec Spec, seed, first uint64, out []Candidate) error {
	plan, err := spec.classicPlan()
	if err != nil {
		return err
	}
	return g.dig(ctx, len(out), func(d *dig, i int) { d.start(plan, NewStream(seed, first+uint64(i)), &out[i]) })
}

// Reduce takes clues out of each candidate, whole orbits in random order, until
// it is minimal. Its clues must have its symmetry.
func (g *Generator) Reduce(ctx context.Context, seed uint64, candidates []Candidate) error {
	plan := &Plan{Least: grid.FewestClues, Most: MostClues, Minimal: true}
	return g.dig(ctx, len(candidates), func(d *dig, i int) {
		random := NewStream(seed, uint64(i))
		d.resume(plan, &random, &candidates[i])
	})
}

// dig runs n digs, which start sets up, through the lanes.
func (g *Generator) dig(ctx context.Context, n int, start func(d *dig, i int)) error {
	machine := g.machine
	machine.Reset()
	next := 0
	// ask gives a lane its next question, from a new candidate if need be.
	ask := func(lane int, fresh bool) {
		d := &g.digs[lane]
		for fresh || !d.advance() {
			if next == n {
				return
			}
			start(d, next)
			next, fresh = next+1, false
		}
		machine.Load(lane, &d.board.puzzle)
		machine.Forbid(lane, d.asked, d.board.solution[d.asked])
	}

	for lane := range machine.Lanes().All() {
		ask(lane, true)
	}
	for machine.Busy() {
		if err := ctx.Err(); err != nil {
			return err
		}
		rivals, none := machine.Run()
		for lane := range rivals.All() {
			g.digs[lane].keepOrbit()
		}
		for lane := range (rivals | none).All() {
			ask(lane, false)
		}
	}
	return nil
}
