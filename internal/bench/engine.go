package bench

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// An engine is a built-in solver that runs inside the harness.
type engine struct {
	solver  *solver.Solver
	results []solver.Result
}

func (e *engine) run(ctx context.Context, j job) (o outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			o, err = outcome{status: Crashed, reason: fmt.Sprint("panic: ", cause)}, nil
		}
	}()
	// Clearing takes the page faults before the clock starts.
	e.results = slices.Grow(e.results[:0], len(j.puzzles))[:len(j.puzzles)]
	clear(e.results)
	limited, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()

	startCPU, start := threadTime(), time.Now()
	err = e.solver.Solve(limited, j.puzzles, j.mode.limit(), e.results)
	o.elapsed, o.cpu = time.Since(start), threadTime()-startCPU

	switch {
	case ctx.Err() != nil:
		return o, ctx.Err()
	case err != nil && limited.Err() != nil:
		return outcome{status: TimedOut, reason: stoppedAfter(j.timeout)}, nil
	case err != nil:
		return o, err
	}
	o.status, o.answers = OK, make([]answer, len(e.results))
	for i := range e.results {
		r := &e.results[i]
		o.answers[i] = answer{grid: r.Solution, hasGrid: r.Count > 0, claim: countClaim(r.Count), guesses: r.Guesses}
	}
	return o, nil
}

func stoppedAfter(timeout time.Duration) string { return fmt.Sprintf("stopped after %v", timeout) }

// ownProgram is a built-in solver that runs as a process of its own.
type ownProgram struct {
	self   []string
	engine solver.Engine
}

func (p *ownProgram) run(ctx context.Context, j job) (outcome, error) {
	return program(append(slices.Clone(p.self), string(p.engine), string(j.mode))).run(ctx, j)
}

// Serve is a built-in solver as an external program: it reads lines of exactly
// 81 cells, and prints "PUZZLE COUNT SOLUTION guesses=N" for each.
func Serve(ctx context.Context, name solver.Engine, mode Mode, in io.Reader, out io.Writer) error {
	const batchSize = 2048
	s, err := solver.New(name)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), 0)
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
		if err := s.Solve(ctx, puzzles[:n], mode.limit(), results); err != nil {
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

func appendResult(text []byte, puzzle *grid.Grid, r *solver.Result) []byte {
	text = append(gridtext.Append(text, puzzle), ' ')
	text = append(strconv.AppendInt(text, int64(r.Count), 10), ' ')
	if r.Count > 0 {
		text = gridtext.Append(text, &r.Solution)
	}
	text = strconv.AppendInt(append(text, " guesses="...), int64(r.Guesses), 10)
	return append(text, '\n')
}
