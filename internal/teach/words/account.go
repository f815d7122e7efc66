// Package words tells the catalogue's steps in plain sentences, and draws them.
//
// Every sentence is about the position that the step was taken in, and can be
// checked there. The argument is kept apart from the move that it proves, so
// that a hint can give one without the other.
package words

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/puzzle"
)

// Indent starts a line that belongs under the one before it, once for each
// level of depth.
const Indent = "  "

// An Account is a step in words and drawings.
type Account struct {
	Name    string // what players call it: "Skyscraper"
	Pattern string // the id of Name, if that is more specific than the step's technique
	Lesson  string // on the pattern, or else on the technique

	Look string   // where to look
	Why  []string // the argument, in lines
	Then []string // what follows from it, ending with the move

	Where, Argument, Result draw.Drawing // for Look, Why and Then

	// Eureka is a chain in that notation, with its conclusion, or else empty.
	Eureka string

	// Recalled are the candidates that the argument needs to be gone, although the digits
	// on the grid allow them.
	Recalled []catalog.Candidate

	frames map[string]draw.Drawing // what each line of a chain draws
}

// Frames returns some lines of the account, each with what it adds to the drawing. Only the
// lines of a chain add anything.
func (a *Account) Frames(lines []string) []draw.Frame {
	return catalog.Map(lines, func(line string) draw.Frame {
		return draw.Frame{Text: line, Drawing: a.frames[strings.TrimSpace(line)]}
	})
}

// Tell gives the account of a step in a position where it is valid, to be read
// from start to end.
func Tell(p *catalog.Position, s *catalog.Step) Account {
	t := newTeller(p, s)
	return t.account()
}

// Plain is [Tell] without the drawings and frames, at less cost.
func Plain(p *catalog.Position, s *catalog.Step) Account {
	t := newTeller(p, s)
	t.wordsOnly = true
	t.write()
	t.Where, t.Argument = draw.Drawing{}, draw.Drawing{}
	return t.Account
}

// Guarded is [Tell] for a hint: neither Look, Why nor their drawings state the
// move, even where the argument would start or end with it.
func Guarded(p *catalog.Position, s *catalog.Step) Account {
	t := newTeller(p, s)
	t.guarded = true
	return t.account()
}

// Premises returns what the argument for a step rests on, beside the rule that
// candidates which clash are not both true. Each list has a true candidate: it is
// those of a cell, a digit's places in a house, or the extras of a deadly pattern.
func Premises(p *catalog.Position, s *catalog.Step) (premises [][]catalog.Candidate) {
	t := newTeller(p, s)
	t.wordsOnly = true
	t.argue()
	addIfCited := func(cells []puzzle.Cell, digits puzzle.DigitSet) {
		cited := func(d puzzle.Digit) bool { return every(cells, t.cited.Of(d).Has) }
		if options := p.Among(cells, digits); len(options) > 0 && every(list(digits), cited) {
			premises = append(premises, options)
		}
	}
	for _, c := range t.p.Cells() {
		addIfCited([]puzzle.Cell{c}, t.p.AllDigits)
	}
	for h := range t.p.AllHouses.All() {
		for d := range t.p.AllDigits.All() {
			addIfCited(t.p.HouseSet(h).List(), d.Set())
		}
	}
	if extras := s.Extras(p); len(extras) > 0 {
		premises = append(premises, extras)
	}
	return premises
}

// PatternOf returns the [Account.Pattern] of a step, at less cost than [Tell].
func PatternOf(p *catalog.Position, s *catalog.Step) string {
	id, _, _ := newTeller(p, s).shape()
	return id
}

// shape returns the lesson on a step, and the function that tells it. If the step has a
// more specific name than its technique, they go by that, and id is that name's.
func (t *teller) shape() (id string, lesson catalog.Lesson, tell func(*teller)) {
	technique := t.s.Technique
	switch {
	case technique == catalog.HiddenSingle && len(t.emptyIn(t.s.Houses[0])) == 1:
		return "full-house", fullHouse, (*teller).fullHouse
	case technique == catalog.BUG && len(t.s.Surplus) == 1:
		return "bug-plus-one", bugPlusOne, (*teller).grave
	case t.s.Chain != nil && t.s.Links != nil && !t.s.Loop:
		if shape := t.shapeOf(t.s.Links); shape != catalog.Unknown {
			id, technique = shape.String(), shape
		}
	}
	tell = byTechnique[technique]
	if tell == nil {
		tell = byFamily[technique.Family()]
	}
	return id, technique.LessonFor(t.p.Kind()), tell
}

// A technique is told as its family is, unless it has a way of its own. Each file enters
// the ways that it holds.
var (
	byFamily    = map[catalog.Family]func(*teller){}
	byTechnique [catalog.Count]func(*teller)
)

// A teller builds the account of one step.
type teller struct {
	Account
	Namer
	p         *catalog.Position
	s         *catalog.Step
	guarded   bool
	wordsOnly bool // the larger drawings may be skipped

	label  string            // starts the numbers of a chain's lines: "4." inside line 4
	finale draw.Drawing      // the marks that only Result has
	cited  board.Marks       // the candidates whose presence or absence the text has stated
	asides map[string]*aside // the arguments inside a chain, by their text
}

func newTeller(p *catalog.Position, s *catalog.Step) *teller {
	return &teller{Account: Account{frames: map[string]draw.Drawing{}}, Namer: NamerOf(p.Rules), p: p, s: s}
}

// write fills in the words, and draws as far as the move.
func (t *teller) write() {
	t.argue()
	t.recall()
	if t.s.Places() {
		t.then("So %s.", t.claim(t.s.Placement, true))
	} else {
		t.then("So remove %s.", t.listed(t.s.Eliminations, "from"))
	}
	t.Eureka = t.eureka()
}

func (t *teller) account() Account {
	t.write()
	var move draw.Drawing
	if t.s.Places() {
		move.MarkCells(draw.Target, t.s.Placement.Cell)
		move.Mark(draw.Place, t.s.Placement)
	} else {
		move.MarkCells(draw.Target, cellsOf(t.s.Eliminations)...)
		move.Mark(draw.Eliminate, t.s.Eliminations...)
	}
	t.Result = draw.Overlay(t.Argument, t.finale, move)
	if !t.s.Places() || t.s.Chain != nil { // the other placements need no pencil marks
		t.Argument.Pencil(&t.p.Candidates)
		t.Result.Pencil(&t.p.Candidates)
	}
	if draw.Animated(t.Frames(t.Then)) != nil {
		t.frames[t.Then[len(t.Then)-1]] = move
	}
	return t.Account
}

// argue fills in all but the move itself.
func (t *teller) argue() {
	id, lesson, tell := t.shape()
	t.Pattern, t.Name, t.Lesson = id, lesson.Name, catalog.InTermsOf(t.p.Kind(), lesson.Text)
	t.Argument.MarkHouses(draw.Cover, t.s.Cover...)
	t.Argument.MarkHouses(draw.Base, t.s.Houses...)
	tell(t)
}

func (t *teller) look(format string, args ...any) { t.Look = t.Sprintf(format, args...) }

func (t *teller) why(format string, args ...any) {
	t.Why = append(t.Why, t.Sprintf(format, args...))
}

func (t *teller) then(format string, args ...any) {
	t.Then = append(t.Then, t.Sprintf(format, args...))
}

// recap opens Then with the outcome of Why, for a hint's last level is read alone.
func (t *teller) recap(format string, args ...any) {
	if t.guarded {
		t.then(format, args...)
	}
}

// link adds a line of a chain to the argument, with what it draws.
func (t *teller) link(drawing draw.Drawing, format string, args ...any) {
	t.why(format, args...)
	if t.wordsOnly {
		return
	}
	t.frames[t.Why[len(t.Why)-1]] = drawing
	t.Argument.Add(&drawing)
}

// pattern draws the digits in the cells.
func (t *teller) pattern(cells []puzzle.Cell, digits puzzle.DigitSet) {
	t.Argument.MarkCells(draw.Pattern, cells...)
	t.Argument.Mark(draw.Pattern, t.p.Among(cells, digits)...)
}

// show pencils in, where the player is told to look, the candidates that pass
// a test.
func (t *teller) show(test func(catalog.Candidate) bool) {
	if !t.wordsOnly {
		t.Where.Mark(draw.Note, catalog.Filter(t.p.Among(t.p.Cells(), t.p.AllDigits), test)...)
	}
}

func (t *teller) showDigits(digits puzzle.DigitSet) {
	t.show(func(x catalog.Candidate) bool { return digits.Has(x.Digit) })
}

func (t *teller) showCells(cells []puzzle.Cell) {
	t.Where.Mark(draw.Note, t.p.Among(cells, t.p.AllDigits)...)
}

func (t *teller) showHouses(houses ...puzzle.House) {
	t.Where.MarkHouses(draw.Base, houses...)
	t.show(func(x catalog.Candidate) bool { return t.inAny(x.Cell, houses...) })
}

// oneOf ends an argument that one of some places of a digit is true.
func (t *teller) oneOf(ends []catalog.Candidate) {
	cells := cellsOf(ends)
	t.Argument.Mark(draw.OneOf, ends...)
	subject := plural(len(cells), "", "at least one of ") + t.And(cells)
	t.why("So %s is %v.", subject, ends[0].Digit)
	t.recap("%s is %v.", strings.Replace(subject, "at least", "At least", 1), ends[0].Digit)
	t.then("%s.", t.sight(cellsOf(t.s.Eliminations), cells))
}

// recall opens the argument with the eliminations that it rests on, which the
// digits on the grid do not show. A BUG rests on them all, and shows them all.
func (t *teller) recall() {
	if t.s.Technique == catalog.BUG {
		t.cited.Add(t.p.AllDigits, t.p.Everywhere)
		t.removed(t.cited.List())
		return
	}
	if line := t.removed(t.cited.List()); line != "" {
		t.Why = slices.Insert(t.Why, 0, line)
	}
}

// removed names and recalls those of the candidates that are gone although the rules
// allow them. It returns "" if there are none.
func (t *teller) removed(all []catalog.Candidate) string {
	all = catalog.Filter(all, func(x catalog.Candidate) bool { return !t.p.Has(x) && t.p.Allowed(x.Cell).Has(x.Digit) })
	t.Recalled = append(t.Recalled, all...)
	switch {
	case len(all) == 0:
		return ""
	case t.p.MarksAreClues:
		return "The pencil marks leave out " + t.listed(all, "from") + "."
	default:
		return plural(len(all), "An earlier step", "Earlier steps") + " removed " + t.listed(all, "from") + "."
	}
}
