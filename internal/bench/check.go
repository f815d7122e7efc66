package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/puzzle"
)

// A verdict is a checked outcome. Unless its status is OK, at is the index of
// the first puzzle that has no right answer.
type verdict struct {
	outcome
	at int
	// offending is the index of the answer to show. Past the last answer, it means
	// whatever was printed after that.
	offending int
}

// attempt runs a solver once, and then checks every answer.
func (h *harness) attempt(ctx context.Context, e *entrant, mode Mode, b batch, timeout time.Duration) (verdict, error) {
	o, err := e.run(ctx, job{puzzles: b.puzzles, mode: mode, timeout: timeout, scratch: h.scratch})
	if err != nil {
		return verdict{}, err
	}
	if e.numbersLines {
		ignoreLeadingNumbers(o.answers)
	}
	return judge(o, b, standard{mode: mode, trusted: e.Trusted, countsOnly: e.CountsOnly}), nil
}

// A standard is what answers are held to.
type standard struct {
	mode                Mode
	trusted, countsOnly bool // as in Solver
}

// needsGrid reports whether an answer other than "none" must hold a solution.
func (s standard) needsGrid(c claim) bool {
	return s.mode == First || s.mode == Unique && c.kind != claimsMany && !s.countsOnly
}

// meansUnique reports whether an answer says that its solution is the only one.
func (s standard) meansUnique(c claim) bool {
	if s.mode != Unique || s.trusted && c.kind == claimsNothing {
		return c.kind == claimsUnique
	}
	return c.kind != claimsMany
}

func judge(o outcome, b batch, s standard) verdict {
	v := verdict{outcome: o, at: min(len(o.answers), len(b.puzzles)-1), offending: min(len(o.answers), len(b.puzzles))}
	complete := len(o.answers) >= len(b.puzzles)
	if o.complained && complete && slices.ContainsFunc(b.sources, func(p *source) bool { return p.count != 1 }) {
		v.status, v.reason = OK, ""
	}
	for i := range min(len(o.answers), len(b.puzzles)) {
		a := &o.answers[i]
		if reason := s.mistake(a, &b.puzzles[i], b.sources[i].count); reason != "" {
			solvesLater := a.hasGrid() && !a.solves(b.puzzles[i]) && slices.ContainsFunc(b.puzzles[i+1:], a.solves)
			if a.stray || solvesLater {
				reason = "answers another puzzle in this one's place: a line is missing or out of order"
			}
			v.status, v.reason, v.at, v.offending = Wrong, reason, i, i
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
// solutions. It returns "" if nothing is.
func (s standard) mistake(a *answer, p *puzzle.Puzzle, count int) string {
	truth := [...]string{"has none", "has one", "has many"}[min(count, 2)]
	switch {
	case a.stray:
		return "answers another puzzle"
	case a.flaw != "":
		return a.flaw
	case a.kind == claimsNone && count > 0:
		return "says there is no solution, but the puzzle " + truth
	case a.kind == claimsNone:
		return ""
	case count == 0 && !a.solves(*p):
		return "claims a solution, but the puzzle has none"
	case a.hasGrid() && !a.solves(*p):
		return flaw(a.grid(), p)
	case s.mode == Count && a.count == 0:
		return "gives no exact count of the solutions"
	case s.mode == Count && a.count != count:
		return fmt.Sprintf("counts %s, but the puzzle has %s", humanize.Plural(a.count, "solution"), humanize.Count(count))
	case a.kind == claimsMany && count < 2:
		return "says there are many solutions, but the puzzle " + truth
	case !a.hasGrid() && s.needsGrid(a.claim):
		return "gives no solution grid"
	case count > 1 && s.meansUnique(a.claim):
		return "takes the puzzle for unique, but it has many solutions"
	}
	return ""
}

// flaw says why g does not solve the puzzle.
func flaw(g *puzzle.Grid, p *puzzle.Puzzle) string {
	for _, c := range p.Rules.Cells() {
		if p.Givens[c] != 0 && g[c] != p.Givens[c] {
			return fmt.Sprintf("changes the given %c at %s", puzzle.Symbol(p.Givens[c]), p.Rules.CellName(c))
		}
	}
	if c := slices.Index(g[:len(p.Rules.Cells())], 0); c >= 0 {
		return fmt.Sprintf("leaves %s blank", p.Rules.CellName(puzzle.Cell(c)))
	}
	return fmt.Sprint("breaks a rule: ", p.Rules.Check(g))
}
