// Package words tells a step in plain sentences, and draws it.
//
// Every sentence is about the position that the step was taken in, and can be
// checked there. The argument is kept apart from the move that it proves, so
// that a hint can give one without the other.
package words

import (
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Indent starts a line that belongs under the one before it, once for each
// level of depth.
const Indent = "  "

// An Account is a step in words and drawings.
type Account struct {
	Name    string // what players call it: "Skyscraper"
	Pattern string // the id of Name, if that is a case of the technique: "skyscraper"
	Lesson  string // on the pattern, or else on the technique

	Look string   // where to look
	Why  []string // the argument, in lines
	Then []string // what follows from it, ending with the move

	Where, Argument, Result Drawing // for Look, Why and Then
}

// Tell gives the account of a step in a position where it is valid, to be read
// from start to end.
func Tell(p *rating.Position, s *rating.Step) Account {
	t := teller{p: p, s: s}
	return t.account()
}

// Guarded is [Tell] for a hint: neither Look, Why nor their drawings state the
// move, even where the argument would start or end with it.
func Guarded(p *rating.Position, s *rating.Step) Account {
	t := teller{p: p, s: s, guarded: true}
	return t.account()
}

// PatternOf returns the [Account.Pattern] of a step, at less cost than [Tell].
func PatternOf(p *rating.Position, s *rating.Step) string {
	if s.Chain != nil && s.Chain.Shape != rating.ForcingShape {
		return ""
	}
	t := teller{p: p, s: s}
	t.argue()
	return t.Pattern
}

// A teller builds the account of one step.
type teller struct {
	Account
	p       *rating.Position
	s       *rating.Step
	guarded bool
	label   string      // starts the numbers of a chain's lines: "4." inside line 4
	finale  Drawing     // the marks that only Result has
	cited   logic.Marks // the candidates whose presence or absence the text has stated
}

func (t *teller) account() Account {
	t.argue()
	t.recall()
	t.Result = t.Argument.clone()
	t.Result.add(&t.finale)
	if t.s.Places() {
		t.then("So %s.", claim(t.s.Placement, true))
		t.Result.cells(Target, t.s.Placement.Cell)
		t.Result.candidates(Place, t.s.Placement)
	} else {
		t.then("So remove %s.", listed(t.s.Eliminations, "from"))
		t.Result.cells(Target, logic.CellsOf(t.s.Eliminations)...)
		t.Result.candidates(Eliminate, t.s.Eliminations...)
	}
	if !t.s.Places() || t.s.Chain != nil { // the other placements need no pencil marks
		t.Argument.pencil(t.p)
		t.Result.pencil(t.p)
	}
	return t.Account
}

// argue fills in all but the move itself.
func (t *teller) argue() {
	t.Name, t.Lesson = lessons[t.s.Technique].name, lessons[t.s.Technique].text
	t.Argument.houses(Cover, t.s.Cover...)
	t.Argument.houses(Base, t.s.Houses...)
	switch logic.FamilyOf(t.s.Technique) {
	case logic.HiddenSingle:
		t.hiddenSingle()
	case logic.NakedSingle:
		t.nakedSingle()
	case logic.Locking:
		t.locking()
	case logic.NakedSet:
		t.nakedSet()
	case logic.HiddenSet:
		t.hiddenSet()
	case logic.Fish:
		t.fish()
	case logic.Wing:
		t.wing()
	case logic.Loop:
		t.loop()
	case logic.Grave:
		t.grave()
	case logic.Aligned:
		t.aligned()
	case logic.Chain:
		t.chain()
	}
}

func (t *teller) look(format string, args ...any) { t.Look = fmt.Sprintf(format, args...) }
func (t *teller) why(format string, args ...any)  { t.Why = append(t.Why, fmt.Sprintf(format, args...)) }
func (t *teller) then(format string, args ...any) {
	t.Then = append(t.Then, fmt.Sprintf(format, args...))
}

// recap opens Then with the outcome of Why, for a hint's last level is read alone.
func (t *teller) recap(format string, args ...any) {
	if t.guarded {
		t.then(format, args...)
	}
}

// name makes the step a case of one of the patterns.
func (t *teller) name(id string) {
	t.Pattern, t.Name, t.Lesson = id, patterns[id].name, patterns[id].text
}

// pattern draws the digits in the cells.
func (t *teller) pattern(cells []grid.Cell, digits grid.DigitSet) {
	t.Argument.cells(Pattern, cells...)
	t.Argument.candidates(Pattern, logic.Among(t.p, cells, digits)...)
}

// show pencils in, where the player is told to look, the candidates that pass
// a test.
func (t *teller) show(test func(rating.Candidate) bool) {
	t.Where.candidates(Note, logic.MarksOf(t.p).Where(test)...)
}

func (t *teller) showDigits(digits grid.DigitSet) {
	t.show(func(x rating.Candidate) bool { return digits.Has(x.Digit) })
}

func (t *teller) showHouses(houses ...grid.House) {
	t.Where.houses(Base, houses...)
	t.show(func(x rating.Candidate) bool { return logic.In(x.Cell, houses...) })
}

// recall opens the argument with the eliminations that it rests on, which the
// digits on the grid do not show. A BUG rests on them all, and shows them all.
func (t *teller) recall() {
	if t.s.Technique == rating.BUG {
		return
	}
	if line := t.removed(t.cited.List()); line != "" {
		t.Why = slices.Insert(t.Why, 0, line)
	}
}

// removed names those of the candidates that are gone although the rules allow
// them. It returns "" if there are none.
func (t *teller) removed(all []rating.Candidate) string {
	all = slices.DeleteFunc(all, func(x rating.Candidate) bool {
		return logic.MarksOf(t.p).Has(x) || !t.p.Grid.Candidates(x.Cell).Has(x.Digit)
	})
	if len(all) == 0 {
		return ""
	}
	return plural(len(all), "An earlier step", "Earlier steps") + " removed " + listed(all, "from") + "."
}
