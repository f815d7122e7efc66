package catalog

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/grid"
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

	// WhyFrames and ThenFrames have a frame for each line of Why and Then, if
	// those follow a chain link by link.
	WhyFrames, ThenFrames []draw.Frame
}

// Tell gives the account of a step in a position where it is valid, to be read
// from start to end.
func Tell(p *Position, s *Step) Account {
	t := teller{p: p, s: s}
	return t.account()
}

// Words is [Tell] without the drawings and frames, at less cost.
func Words(p *Position, s *Step) Account {
	t := teller{p: p, s: s, wordsOnly: true}
	t.write()
	t.Where, t.Argument = draw.Drawing{}, draw.Drawing{}
	return t.Account
}

// Guarded is [Tell] for a hint: neither Look, Why nor their drawings state the
// move, even where the argument would start or end with it.
func Guarded(p *Position, s *Step) Account {
	t := teller{p: p, s: s, guarded: true}
	return t.account()
}

// Premises returns what the argument for a step rests on, beside the rule that
// candidates which clash are not both true. Each list has a true candidate: it is
// those of a cell, a digit's places in a house, or the extras of a deadly pattern.
func Premises(p *Position, s *Step) (premises [][]Candidate) {
	t := teller{p: p, s: s, wordsOnly: true}
	t.argue()
	addIfCited := func(cells []grid.Cell, digits grid.DigitSet) {
		cited := func(d grid.Digit) bool { return every(cells, t.cited[d].Has) }
		if options := p.among(cells, digits); len(options) > 0 && every(list(digits), cited) {
			premises = append(premises, options)
		}
	}
	for c := range grid.Cell(grid.Cells) {
		addIfCited([]grid.Cell{c}, grid.AllDigits)
	}
	for h := range board.AllHouses.All() {
		for d := range grid.AllDigits.All() {
			addIfCited(board.House(h).List(), d.Set())
		}
	}
	if extras := s.Extras(p); len(extras) > 0 {
		premises = append(premises, extras)
	}
	return premises
}

// PatternOf returns the [Account.Pattern] of a step, at less cost than [Tell].
func PatternOf(p *Position, s *Step) string { return patternOf(p, s).id }

// patternOf returns the entry of a step's more specific name, or an empty one.
func patternOf(p *Position, s *Step) *entry {
	switch {
	case s.Technique == HiddenSingle && len(p.emptyIn(s.Houses[0])) == 1:
		return &fullHouse
	case s.Technique == BUG && len(s.Surplus) == 1:
		return &bugPlusOne
	case s.Chain != nil && s.Links != nil && !s.Loop:
		if shape := shapeOf(p, s.Links); shape != Unknown {
			return table[shape]
		}
	}
	return new(entry)
}

// A teller builds the account of one step.
type teller struct {
	Account
	p         *Position
	s         *Step
	guarded   bool
	wordsOnly bool // the larger drawings may be skipped

	label  string                  // starts the numbers of a chain's lines: "4." inside line 4
	finale draw.Drawing            // the marks that only Result has
	cited  board.Marks             // the candidates whose presence or absence the text has stated
	frames map[string]draw.Drawing // what each line of a chain draws
	asides map[string]*aside       // the arguments inside a chain, by their text
}

// write fills in the words, and draws as far as the move.
func (t *teller) write() {
	t.argue()
	t.recall()
	if t.s.Places() {
		t.then("So %s.", claim(t.s.Placement, true))
	} else {
		t.then("So remove %s.", listed(t.s.Eliminations, "from"))
	}
	t.Eureka = eureka(t.p, t.s)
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
	t.WhyFrames, t.ThenFrames = t.framesOf(t.Why), t.framesOf(t.Then)
	if t.ThenFrames != nil {
		t.ThenFrames[len(t.Then)-1].Drawing = move
	}
	return t.Account
}

// argue fills in all but the move itself.
func (t *teller) argue() {
	e := table[t.s.Technique]
	t.Name, t.Lesson = e.name, e.lesson
	if pattern := patternOf(t.p, t.s); pattern.id != "" {
		t.Pattern, t.Name, t.Lesson = pattern.id, pattern.name, pattern.lesson
		e = pattern
	}
	t.Argument.MarkHouses(draw.Cover, t.s.Cover...)
	t.Argument.MarkHouses(draw.Base, t.s.Houses...)
	e.tell(t)
}

func (t *teller) look(format string, args ...any) { t.Look = fmt.Sprintf(format, args...) }

func (t *teller) why(format string, args ...any) {
	t.Why = append(t.Why, fmt.Sprintf(format, args...))
}

func (t *teller) then(format string, args ...any) {
	t.Then = append(t.Then, fmt.Sprintf(format, args...))
}

// recap opens Then with the outcome of Why, for a hint's last level is read alone.
func (t *teller) recap(format string, args ...any) {
	if t.guarded {
		t.then(format, args...)
	}
}

// frame notes what a line of a chain draws.
func (t *teller) frame(line string, drawing draw.Drawing) {
	if t.frames == nil {
		t.frames = map[string]draw.Drawing{}
	}
	t.frames[line] = drawing
}

// link adds a line of a chain to the argument, with what it draws.
func (t *teller) link(drawing draw.Drawing, format string, args ...any) {
	t.why(format, args...)
	if t.wordsOnly {
		return
	}
	t.frame(t.Why[len(t.Why)-1], drawing)
	t.Argument.Add(&drawing)
}

// framesOf returns a frame for each line, or none if no line is of a chain.
func (t *teller) framesOf(lines []string) []draw.Frame {
	frames, chained := make([]draw.Frame, len(lines)), false
	for i, line := range lines {
		drawing, ok := t.frames[strings.TrimSpace(line)]
		frames[i], chained = draw.Frame{Text: line, Drawing: drawing}, chained || ok
	}
	if !chained {
		return nil
	}
	return frames
}

// pattern draws the digits in the cells.
func (t *teller) pattern(cells []grid.Cell, digits grid.DigitSet) {
	t.Argument.MarkCells(draw.Pattern, cells...)
	t.Argument.Mark(draw.Pattern, t.p.among(cells, digits)...)
}

// show pencils in, where the player is told to look, the candidates that pass
// a test.
func (t *teller) show(test func(Candidate) bool) {
	if !t.wordsOnly {
		t.Where.Mark(draw.Note, t.p.where(test)...)
	}
}

func (t *teller) showDigits(digits grid.DigitSet) {
	t.show(func(x Candidate) bool { return digits.Has(x.Digit) })
}

func (t *teller) showHouses(houses ...grid.House) {
	t.Where.MarkHouses(draw.Base, houses...)
	t.show(func(x Candidate) bool { return inAny(x.Cell, houses...) })
}

// oneOf ends an argument that one of some places of a digit is true.
func (t *teller) oneOf(ends []Candidate) {
	cells := cellsOf(ends)
	t.Argument.Mark(draw.OneOf, ends...)
	t.why("So at least one of %s is %d.", and(cells), ends[0].Digit)
	t.recap("At least one of %s is %d.", and(cells), ends[0].Digit)
	t.then("%s.", sight(cellsOf(t.s.Eliminations), cells))
}

// recall opens the argument with the eliminations that it rests on, which the
// digits on the grid do not show. A BUG rests on them all, and shows them all.
func (t *teller) recall() {
	if t.s.Technique == BUG {
		return
	}
	if line := t.removed(t.cited.List()); line != "" {
		t.Why = slices.Insert(t.Why, 0, line)
	}
}

// removed names those of the candidates that are gone although the rules allow
// them. It returns "" if there are none.
func (t *teller) removed(all []Candidate) string {
	all = filter(all, func(x Candidate) bool { return !t.p.Has(x) && t.p.Grid.Candidates(x.Cell).Has(x.Digit) })
	switch {
	case len(all) == 0:
		return ""
	case t.p.MarksAreClues:
		return "The pencil marks leave out " + listed(all, "from") + "."
	default:
		return plural(len(all), "An earlier step", "Earlier steps") + " removed " + listed(all, "from") + "."
	}
}
