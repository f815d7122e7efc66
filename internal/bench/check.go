package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/ninefold/solver/grid"
)

// A verdict is a checked outcome. Unless its status is OK, at is the index of
// the first puzzle that has no right answer.
type verdict struct {
	outcome
	at int
}

// attempt runs a solver once, and then checks every answer.
func (h *harness) attempt(ctx context.Context, e *entrant, mode Mode, b batch, timeout time.Duration) (verdict, error) {
	o, err := e.runner.run(ctx, job{b.puzzles, mode, timeout, h.scratch})
	if err != nil {
		return verdict{}, err
	}
	if e.numbersLines {
		ignoreLeadingNumbers(o.answers)
	}
	return judge(o, b, standard{mode, e.Trusted, e.CountsOnly}), nil
}

// A standard is what answers are held to.
type standard struct {
	mode                Mode
	trusted, countsOnly bool // as in Solver
}

// needsGrid reports whether an answer other than "none" must hold a solution.
func (s standard) needsGrid(c claim) bool {
	return s.mode == First || c != claimsMany && !s.countsOnly
}

// meansUnique reports whether an answer says that its solution is the only one.
func (s standard) meansUnique(c claim) bool {
	return c == claimsUnique || s.mode == Unique && c != claimsMany && (!s.trusted || c != claimsNothing)
}

func judge(o outcome, b batch, s standard) verdict {
	v := verdict{outcome: o, at: min(len(o.answers), len(b.puzzles)-1)}
	complete := len(o.answers) >= len(b.puzzles)
	if o.complained && complete && slices.ContainsFunc(b.counts, func(count int8) bool { return count != 1 }) {
		v.status, v.reason = OK, ""
	}
	for i := range min(len(o.answers), len(b.puzzles)) {
		a := &o.answers[i]
		if reason := s.mistake(a, &b.puzzles[i], b.counts[i]); reason != "" {
			if a.stray || a.hasGrid && slices.ContainsFunc(b.puzzles[i+1:], a.grid.Solves) && !a.grid.Solves(b.puzzles[i]) {
				reason = "answers another puzzle in this one's place: a line is missing or out of order"
			}
			v.status, v.reason, v.at = Wrong, reason, i
			return v
		}
	}
	switch {
	case v.status != OK:
	case len(o.answers) > len(b.puzzles):
		v.status, v.reason = Wrong, "gives more answers than there are puzzles"
	case !complete && o.silence != "":
		v.status, v.reason = Wrong, "gives no answer: "+o.silence
	case !complete:
		v.status, v.reason = Wrong, fmt.Sprintf("gives no answer: it answered %d of %d", len(o.answers), len(b.puzzles))
	}
	return v
}

// mistake says what is wrong with an answer to a puzzle that has count
// solutions, 2 meaning many. It returns "" if nothing is.
func (s standard) mistake(a *answer, puzzle *grid.Grid, count int8) string {
	truth := [...]string{"has none", "has one", "has many"}[count]
	switch {
	case a.stray:
		return "answers another puzzle"
	case a.claim == claimsNone && count > 0:
		return "says there is no solution, but the puzzle " + truth
	case a.claim == claimsNone:
		return ""
	case count == 0 && (!a.hasGrid || !a.grid.Solves(*puzzle)):
		return "claims a solution, but the puzzle has none"
	case a.hasGrid && !a.grid.Solves(*puzzle):
		return flaw(&a.grid, puzzle)
	case a.claim == claimsMany && count < 2:
		return "says there are many solutions, but the puzzle " + truth
	case !a.hasGrid && s.needsGrid(a.claim):
		return "gives no solution grid"
	case count > 1 && s.meansUnique(a.claim):
		return "takes the puzzle for unique, but it has many solutions"
	}
	return ""
}

// flaw says why g does not solve the puzzle.
func flaw(g, puzzle *grid.Grid) string {
	for c := range grid.Cell(grid.Cells) {
		if puzzle[c] != 0 && g[c] != puzzle[c] {
			return fmt.Sprintf("changes the given %d at %v", puzzle[c], c)
		}
	}
	if c := slices.Index(g[:], 0); c >= 0 {
		return fmt.Sprintf("leaves %v blank", grid.Cell(c))
	}
	return fmt.Sprint("breaks a rule: ", g.Check())
}

// try is attempt for a run that counts: a solver that fails it is out, and the
// failure says why.
func (h *harness) try(ctx context.Context, e *entrant, mode Mode, b batch) (verdict, *Failure, error) {
	v, err := h.attempt(ctx, e, mode, b, h.Timeout)
	if err != nil || v.status == OK {
		return v, nil, err
	}
	if v.status != Wrong && len(b.puzzles) > 1 {
		alone, err := h.isolate(ctx, e, mode, b, v)
		if err != nil {
			return v, nil, err
		}
		if alone >= 0 {
			v.at = alone
		} else {
			v.reason += fmt.Sprintf(" (in a run of %d puzzles; none was found to fail alone)", len(b.puzzles))
		}
	}
	return v, b.failure(v), nil
}

// isolate finds the puzzle that makes a solver crash or hang, or returns -1.
// The first one without an answer may be innocent, because the answers before
// the culprit's were still in a buffer, so this halves what is left.
func (h *harness) isolate(ctx context.Context, e *entrant, mode Mode, b batch, failed verdict) (int, error) {
	timeout := h.Timeout
	if failed.status == TimedOut { // Each step that hangs has to be waited out.
		timeout = min(timeout, max(timeout/10, 10*e.startUp))
	}
	fails := func(from, to int) (bool, error) {
		v, err := h.attempt(ctx, e, mode, b.slice(from, to), timeout)
		return v.status == failed.status, err
	}
	from, to := failed.at, len(b.puzzles)
	if yes, err := fails(from, from+1); yes || err != nil {
		return from, err
	}
	for to-from > 1 {
		middle := (from + to) / 2
		yes, err := fails(from, middle)
		switch {
		case err != nil:
			return -1, err
		case yes:
			to = middle
		default:
			from = middle
		}
	}
	if yes, err := fails(from, from+1); yes || err != nil {
		return from, err
	}
	return -1, nil
}
