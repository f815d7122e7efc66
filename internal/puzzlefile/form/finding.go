package form

import (
	"errors"
	"fmt"
	"slices"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/puzzle"
)

// A Finding is a puzzle, or the reason why some text is not one.
type Finding struct {
	// Puzzle is the rules and the digits, with any that a player has placed.
	Puzzle puzzle.Puzzle
	// Marks are nil if the puzzle came without pencil marks or placed digits.
	Marks *Marks
	// Fault is nil for a sound puzzle.
	Fault *Fault
	// Certain is set when the file says outright that this is a puzzle, so that it
	// cannot be the solution of the one before.
	Certain bool
	// Short is set for a line of 16, 36 or 64 cells, while nothing has shown that
	// it is a small puzzle and not a 9x9 one cut short.
	Short bool
	// Solved is set for a classic puzzle that came with its solution, so that its givens cannot clash.
	Solved bool

	game *game
}

// Marks are what a position says beyond its digits.
type Marks struct {
	// Candidates are those of the empty cells. None clashes with a digit.
	Candidates puzzle.Candidates
	// Givens are the digits that the puzzle started with. It is empty if the
	// form does not tell those from the digits that were placed since.
	Givens puzzle.Grid
}

// Of returns the candidates as the solver takes them. It is nil if there are no marks.
func (m *Marks) Of(p puzzle.Puzzle) []puzzle.DigitSet {
	if m == nil {
		return nil
	}
	return m.Candidates[:len(p.Rules.Cells())]
}

// A game is a puzzle as its player left it.
type game struct {
	givens, digits puzzle.Grid
	notes          puzzle.Candidates
}

// Game returns the puzzle as it was set, the board with the player's digits, and
// the player's pencil marks, which are nil if there are none.
func (f *Finding) Game() (start puzzle.Puzzle, digits puzzle.Grid, notes *puzzle.Candidates) {
	if f.game == nil {
		return f.Puzzle, f.Puzzle.Givens, nil
	}
	if f.game.notes != (puzzle.Candidates{}) {
		notes = &f.game.notes
	}
	return puzzle.Puzzle{Rules: f.Puzzle.Rules, Givens: f.game.givens}, f.game.digits, notes
}

// saved returns the givens of a game, which stays at hand for [Finding.Game].
func (g *game) saved(rules *puzzle.Rules) Finding {
	for _, c := range rules.Cells() {
		if g.givens[c] != 0 {
			g.digits[c] = g.givens[c]
		}
		if g.digits[c] != 0 {
			g.notes[c] = 0
		}
		g.notes[c] &= rules.Digits()
	}
	return Finding{Puzzle: puzzle.Puzzle{Rules: rules, Givens: g.givens}, Certain: true, game: g}
}

// position returns a game as it stands. An empty cell without notes may take any digit.
func (g *game) position(rules *puzzle.Rules) Finding {
	f := g.saved(rules)
	f.Puzzle.Givens = g.digits
	if f.IsFull() || g.digits == g.givens && g.notes == (puzzle.Candidates{}) {
		return f
	}
	f.Marks = &Marks{Givens: g.givens}
	for _, c := range rules.Cells() {
		f.Marks.Candidates[c] = rules.Candidates(&g.digits, c)
		if g.notes[c] != 0 {
			f.Marks.Candidates[c] &= g.notes[c]
		}
	}
	return f
}

// pencilled returns a position whose form does not tell givens from placed digits.
func pencilled(rules *puzzle.Rules, digits *puzzle.Grid, notes *puzzle.Candidates) Finding {
	f := (&game{givens: *digits, notes: *notes}).position(rules)
	f.Certain = false
	if f.Marks != nil {
		f.Marks.Givens = puzzle.Grid{}
	}
	return f
}

// IsFull reports whether the finding is a grid without an empty cell.
func (f *Finding) IsFull() bool {
	return f.Fault == nil && !slices.Contains(f.Puzzle.Givens[:len(f.Puzzle.Rules.Cells())], 0)
}

// IsOpen reports whether the finding is a grid with an empty cell.
func (f *Finding) IsOpen() bool { return f.Fault == nil && !f.IsFull() }

// CheckSolution turns f into a fault if the solution that came with it is not
// its own. A solution that cannot be read harms no puzzle, and clashing givens
// are a fault of their own.
func (f *Finding) CheckSolution(solution *Finding) {
	if f.Fault != nil || !solution.IsFull() || solution.Puzzle.Rules.Side() != f.Puzzle.Rules.Side() {
		return
	}
	f.Certain, f.Short = true, false
	p, full := &f.Puzzle, &solution.Puzzle.Givens
	f.Solved = p.IsClassic() && full.Classic().Solves(*p.Givens.Classic())
	if f.Solved || p.SolvedBy(full) || p.Check() != nil {
		return
	}
	for _, c := range p.Rules.Cells() {
		if given := p.Givens[c]; given != 0 && given != full[c] {
			f.Fault = Faultf(SolutionMismatch,
				"the solution column disagrees with the givens: %s is %c in the puzzle and %c in the solution",
				p.Rules.CellName(c), puzzle.Symbol(given), puzzle.Symbol(full[c]))
			return
		}
	}
	f.Fault = Faultf(SolutionMismatch, "the solution column is no solution: %v", p.Rules.Check(full))
}

// A Fault says what is wrong with a part of the input. Its text is safe to
// print on a terminal, and does not give the place.
type Fault struct {
	Cause Cause
	Text  string
	// Err is the error behind the fault, or nil.
	Err error
}

func (f *Fault) Error() string { return f.Text }

func (f *Fault) Unwrap() error { return f.Err }

// Faultf returns a fault with a formatted text.
func Faultf(cause Cause, format string, args ...any) *Fault {
	return &Fault{Cause: cause, Text: Printable(fmt.Sprintf(format, args...))}
}

// Faulty returns a finding that is a fault.
func Faulty(cause Cause, format string, args ...any) Finding {
	return Finding{Fault: Faultf(cause, format, args...)}
}

// failed returns an error as a finding.
func failed(err error) Finding {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return Finding{Fault: fault}
	}
	if _, ok := errors.AsType[*puzzle.UnknownRuleError](err); ok {
		return Faulty(UnsupportedRule, "%v", err)
	}
	return Faulty(BadValue, "%v", err)
}

// unknownRules is the fault of a puzzle with rules that are not supported.
func unknownRules(names ...string) Finding {
	slices.Sort(names)
	return failed(&puzzle.UnknownRuleError{Names: slices.Compact(names)})
}

// WrongLength is the fault of a 9x9 puzzle with another number of cells.
func WrongLength(cells int) Finding {
	return Faulty(Length, "%s found, 81 needed", humanize.Plural(cells, "cell"))
}

// A Cause is the stable label of a kind of fault.
type Cause string

// The causes.
const (
	Ambiguous          Cause = "ambiguous"
	BadCharacter       Cause = "bad-character"
	BadValue           Cause = "bad-value"
	CountMismatch      Cause = "count-mismatch"
	Duplicate          Cause = "duplicate"
	Encoding           Cause = "encoding"
	IndexMismatch      Cause = "index-mismatch"
	LeadingZeros       Cause = "leading-zeros"
	Length             Cause = "length"
	Limit              Cause = "limit"
	NoPuzzles          Cause = "no-puzzles"
	RowCount           Cause = "row-count"
	RowLength          Cause = "row-length"
	ScientificNotation Cause = "scientific-notation"
	SolutionMismatch   Cause = "solution-mismatch"
	StrayText          Cause = "stray-text"
	Syntax             Cause = "syntax"
	Truncated          Cause = "truncated"
	Unreadable         Cause = "unreadable"
	UnsupportedFormat  Cause = "unsupported-format"
	UnsupportedRule    Cause = "unsupported-rule"
	UnsupportedSize    Cause = "unsupported-size"
)
