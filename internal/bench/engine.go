package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// An engine is a built-in solver that runs inside the harness.
type engine struct {
	solver  *solver.Solver
	general bool // it takes any rules; the others take classic grids
}

func newEngine(name solver.Engine) (e *engine, err error) {
	e = &engine{general: name == General}
	if e.general {
		name = solver.Fastest
	}
	e.solver, err = solver.New(name)
	return e, err
}

// ready does off the clock what is no part of solving, such as taking page
// faults. It returns the work, and a function that then gives each answer.
func (e *engine) ready(j job) (solve func(context.Context) error, answerTo func(i int) answer) {
	answerOf := func(i int, solution []grid.Digit, count, guesses int) answer {
		a := answer{claim: countClaim(count), guesses: guesses}
		if count > 0 {
			a.cells = solution[:len(j.puzzles[i].Rules.Cells())]
		}
		return a
	}
	if e.general {
		out := slices.Repeat([]solver.Outcome{{}}, len(j.puzzles))
		solve = func(ctx context.Context) error { return e.solver.SolvePuzzles(ctx, j.puzzles, j.mode.limit(), out) }
		return solve, func(i int) answer { return answerOf(i, out[i].Solution[:], out[i].Count, out[i].Guesses) }
	}
	grids, out := make([]grid.Grid, len(j.puzzles)), slices.Repeat([]solver.Result{{}}, len(j.puzzles))
	for i := range grids {
		grids[i] = *j.puzzles[i].Givens.Classic()
	}
	solve = func(ctx context.Context) error { return e.solver.Solve(ctx, grids, j.mode.limit(), out) }
	return solve, func(i int) answer { return answerOf(i, out[i].Solution[:], out[i].Count, out[i].Guesses) }
}

func (e *engine) run(ctx context.Context, j job) (o outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			o, err = outcome{status: Crashed, reason: fmt.Sprint("panic: ", cause)}, nil
		}
	}()
	solve, answerTo := e.ready(j)
	limited, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()

	startCPU, start := threadTime(), time.Now()
	err = solve(limited)
	o.elapsed, o.cpu = time.Since(start), threadTime()-startCPU

	switch {
	case ctx.Err() != nil:
		return o, ctx.Err()
	case err != nil && limited.Err() != nil:
		return outcome{status: TimedOut, reason: stoppedAfter(j.timeout)}, nil
	case err != nil:
		return o, err
	}
	o.status, o.answers = OK, make([]answer, len(j.puzzles))
	for i := range o.answers {
		o.answers[i] = answerTo(i)
	}
	return o, nil
}

func stoppedAfter(timeout time.Duration) string { return fmt.Sprintf("stopped after %v", timeout) }

// Serve is a built-in solver as an external program: it reads a puzzle a line,
// and prints "PUZZLE COUNT SOLUTION guesses=N" for each.
func Serve(ctx context.Context, name solver.Engine, mode Mode, in io.Reader, out io.Writer) error {
	e, err := newEngine(name)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, puzzle.MaxText+1), 0)
	if e.general {
		return e.serveAnyRules(ctx, mode, lines, bufio.NewWriter(out))
	}
	const batchSize = 2048
	puzzles, results := make([]grid.Grid, batchSize), make([]solver.Result, batchSize)
	var text []byte
	for done := 0; ; done += batchSize {
		n := 0
		for ; n < batchSize && lines.Scan(); n++ {
			line := lines.Bytes()
			if len(line) != grid.Cells || !gridtext.Decode(&puzzles[n], (*[grid.Cells]byte)(line)) {
				return fmt.Errorf("line %d is not 81 cells", done+n+1)
			}
		}
		if err := e.solver.Solve(ctx, puzzles[:n], mode.limit(), results); err != nil {
			return err
		}
		text = text[:0]
		for i := range n {
			text = appendResult(text, &puzzles[i], &results[i])
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
		if n < batchSize {
			return lines.Err()
		}
	}
}

func (e *engine) serveAnyRules(ctx context.Context, mode Mode, lines *bufio.Scanner, out *bufio.Writer) error {
	for lines.Scan() {
		p, err := puzzle.Parse(lines.Text())
		if err != nil {
			return err
		}
		o, err := e.solver.SolvePuzzle(ctx, p, nil, mode.limit())
		if err != nil {
			return err
		}
		solution := marked(o.Count > 0, p.Rules.Format(&o.Solution))
		fmt.Fprintf(out, "%s %d %s guesses=%d\n", lines.Bytes(), o.Count, solution, o.Guesses)
	}
	return errors.Join(lines.Err(), out.Flush())
}

func appendResult(text []byte, givens *grid.Grid, r *solver.Result) []byte {
	text = append(gridtext.Append(text, givens), ' ')
	text = append(strconv.AppendInt(text, int64(r.Count), 10), ' ')
	if r.Count > 0 {
		text = gridtext.Append(text, &r.Solution)
	}
	text = strconv.AppendInt(append(text, " guesses="...), int64(r.Guesses), 10)
	return append(text, '\n')
}
