package words

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

func (t *teller) chain() {
	switch t.s.Chain.Shape {
	case rating.CycleShape:
		t.cycle(t.s.Chain.Branches[0])
	case rating.ForcingShape:
		t.forcing(logic.Links(t.s.Chain))
	case rating.ContradictionShape:
		t.contradiction(merged(t.s.Chain.Branches[0], t.s.Chain.Branches[1]))
	default:
		t.cases(t.s.Chain)
	}
}

func oneDigit(nodes rating.Branch) bool {
	return !slices.ContainsFunc(nodes, func(n rating.Node) bool { return n.Digit != nodes[0].Digit })
}

// lookAlong points to a chain's digit, if it has only one, or else to its start.
func (t *teller) lookAlong(nodes rating.Branch) {
	if start := nodes[0]; oneDigit(nodes) {
		t.look("Look at where %d can go, and at the rows, columns and boxes that have just two places for it.", start.Digit)
		t.showDigits(start.Digit.Set())
	} else {
		t.lookAt(start.Cell)
	}
}

func (t *teller) lookAt(c grid.Cell) {
	t.look("Look at %v, and at what each of its candidates would force.", c)
	t.Where.cells(Pattern, c)
	t.showDigits(grid.AllDigits)
}

func (t *teller) lookIn(h grid.House, d grid.Digit) {
	t.look("Look at where %d can go in %v, and at what each place would force.", d, h)
	t.Where.houses(Base, h)
}

func (t *teller) cycle(nodes rating.Branch) {
	t.lookAlong(nodes)
	t.Why = t.walk(nodes).lines(0, len(nodes), &t.Argument)
	t.why("That closes the loop. Each link also works backwards, so these statements are either all true or all false.")
	var pairs [][2]rating.Candidate
	victims := map[[2]rating.Candidate][]rating.Candidate{}
	for _, x := range t.s.Eliminations {
		on, off, _ := logic.Pincers(nodes, x)
		pair := [2]rating.Candidate{on, off}
		if victims[pair] == nil {
			pairs = append(pairs, pair)
		}
		victims[pair] = append(victims[pair], x)
	}
	for _, pair := range pairs {
		t.then("Either %s or %s. %s", claim(pair[0], true), claim(pair[1], true), pinched(pair[0], pair[1], victims[pair]))
	}
}

// pinched says how each of two candidates rules out the victims.
func pinched(a, b rating.Candidate, victims []rating.Candidate) string {
	if a.Cell == b.Cell {
		return fmt.Sprintf("That leaves no room in %v for another digit.", a.Cell)
	}
	if a.Digit == b.Digit {
		return sight(logic.CellsOf(victims), []grid.Cell{a.Cell, b.Cell}) + "."
	}
	var phrases []string
	for _, x := range victims {
		same, other := a, b
		if x.Cell == b.Cell {
			same, other = b, a
		}
		phrases = append(phrases, fmt.Sprintf("%v cannot be %d: either it is %d, or it sees the %d in %v", x.Cell, x.Digit, same.Digit, other.Digit, other.Cell))
	}
	return join(phrases, ". ") + "."
}

func (t *teller) forcing(links rating.Branch) {
	t.lookAlong(links)
	t.recognize(links)
	t.Why = append(t.Why, t.walk(links).lines(0, len(links), &t.Argument)...)
	a, b := links[0].Candidate, links[len(links)-1].Candidate
	t.Argument.cells(Pattern, a.Cell, b.Cell)
	t.ends(a, b)
	if !t.s.Places() {
		t.pinch(a, b, t.s.Eliminations...)
		return
	}
	branch := t.s.Chain.Branches[0]
	rival, last := branch[len(branch)-2], branch[len(branch)-1]
	t.pinch(a, b, rival.Candidate)
	t.rival(rival, last)
}

// ends says what a chain proves about its two ends.
func (t *teller) ends(a, b rating.Candidate) {
	either := claim(a, true) + " or " + claim(b, true)
	if t.Pattern == "remote-pair" {
		pair := and(list(t.p.Candidates[a.Cell]))
		t.why("So either %s. The two digits alternate along the chain, so its ends hold %s, in some order.", either, pair)
		t.recap("%v and %v must hold %s, in some order.", a.Cell, b.Cell, pair)
		return
	}
	if !logic.Clash(a, b) {
		either += ", or both"
	}
	t.why("So either %s.", either)
	t.recap("Either %s.", either)
}

// pinch tells and draws how the two ends of a chain rule out the victims.
func (t *teller) pinch(a, b rating.Candidate, victims ...rating.Candidate) {
	t.then("%s", pinched(a, b, victims))
	for _, x := range victims {
		for _, end := range []rating.Candidate{a, b} {
			if logic.Clash(end, x) {
				t.finale.link(end, x, false)
			}
		}
	}
}

// rival tells how the loss of its last rival places a digit.
func (t *teller) rival(rival, last rating.Node) {
	rule := t.options(last.Cell)
	if last.Link == rating.HouseLink {
		rule = t.places(last.House, last.Digit.Set())
	}
	t.then("That rules out the %d in %v, and %s.", rival.Digit, rival.Cell, rule)
	t.finale.candidates(Off, rival.Candidate)
	t.finale.link(rival.Candidate, last.Candidate, true)
}

// contradiction tells an assumption that makes a candidate both true and false,
// at the two ends. The assumption is the move, reversed. So a guarded account
// starts from what a true one rules out, and keeps the links of a false one back.
func (t *teller) contradiction(nodes rating.Branch, ends [2]int) {
	start, clash := nodes[0], nodes[ends[0]].Candidate
	trials := fmt.Sprintf("candidate of %v", start.Cell)
	if box := start.Cell.Houses()[0]; t.s.Technique == rating.Nishio {
		trials = fmt.Sprintf("place for %d in %v", start.Digit, box)
		t.lookIn(box, start.Digit)
		t.showDigits(start.Digit.Set())
	} else {
		t.lookAt(start.Cell)
	}
	impossible := fmt.Sprintf("That is impossible: %v cannot both be %d and not be %d.", clash.Cell, clash.Digit, clash.Digit)
	switch {
	case !t.guarded:
		t.Why = append(t.walk(nodes).lines(0, len(nodes), &t.Argument), impossible)
		t.Argument.cells(Pattern, start.Cell)
		t.mark(clash)
		t.then("The supposition must be wrong.")
	case start.True && clash != start.Candidate:
		rest, n := beheaded(nodes)
		t.why("Follow what happens if %s false.", plural(n, "this candidate is", "these "+count(n)+" candidates are"))
		t.Why = append(append(t.Why, t.walk(rest).lines(0, len(rest), &t.Argument)...), impossible)
		t.mark(clash)
		t.why("%s", plural(n, "So the supposition is wrong.", "So the suppositions cannot all be right."))
		t.then("If %v were %d, it would rule out %s. That is just what led to the contradiction.", start.Cell, start.Digit, listed(candidatesOf(rest[:n]), "in"))
		for _, x := range candidatesOf(rest[:n]) {
			t.finale.link(start.Candidate, x, false)
		}
	default:
		t.Argument.add(&t.Where)
		for _, n := range nodes {
			t.Argument.cells(Pattern, n.Cell)
		}
		t.why("Try each %s in turn, supposing that it is %v, and follow the links.", trials, start.True)
		t.why("One of the trials leads through the marked cells to a contradiction.")
		t.Then = append(t.walk(nodes).lines(0, len(nodes), &t.finale), impossible, "The supposition must be wrong.")
	}
}

// mark draws the candidate that a contradiction makes both true and false.
func (t *teller) mark(clash rating.Candidate) { t.pattern([]grid.Cell{clash.Cell}, clash.Digit.Set()) }

func candidatesOf(nodes rating.Branch) []rating.Candidate {
	all := make([]rating.Candidate, len(nodes))
	for i, n := range nodes {
		all[i] = n.Candidate
	}
	return all
}

// cases tells branches that cover every case, and end alike. A guarded account
// keeps the last link of each back.
func (t *teller) cases(chain *rating.Chain) {
	t.openCases(chain)
	var reached []string
	for i, branch := range chain.Branches {
		w, shown := t.walk(branch), len(branch)
		if t.guarded {
			shown = max(1, shown-1)
		}
		last := claim(branch[shown-1].Candidate, branch[shown-1].True)
		if !slices.Contains(reached, last) {
			reached = append(reached, last)
		}
		t.why("Case %d:", i+1)
		t.Why = append(t.Why, indented(w.lines(0, shown, &t.Argument))...)
		if shown < len(branch) {
			t.then("Case %d, in which %s:", i+1, last)
			t.Then = append(t.Then, indented(w.lines(shown, len(branch), &t.finale))...)
		}
	}
	for _, branch := range chain.Branches {
		t.Argument.cells(Pattern, branch[0].Cell)
		t.Argument.candidates(Pattern, branch[0].Candidate)
	}
	if t.guarded {
		t.why("One of the cases is true, so %s. One more link takes them all to the same result.", strings.Join(reached, ", or "))
	}
	t.then("Every case ends the same way.")
}

// openCases says where to look, and why the cases leave nothing out.
func (t *teller) openCases(chain *rating.Chain) {
	switch start := chain.Branches[0][0]; chain.Shape {
	case rating.RegionShape:
		t.lookIn(chain.House, start.Digit)
		t.showDigits(grid.AllDigits)
		t.Argument.houses(Base, chain.House)
		t.why("%s. Take each in turn.", capital(t.places(chain.House, start.Digit.Set())))
	case rating.CellShape:
		t.lookAt(start.Cell)
		t.why("%s. Take each in turn.", t.options(start.Cell))
	default:
		t.lookAt(start.Cell)
		t.why("Either %s or it is not. Take each case in turn.", claim(start.Candidate, true))
	}
}
