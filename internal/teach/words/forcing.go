package words

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

func init() {
	byFamily[catalog.LastResort] = (*teller).forcing
}

// forcing tells one of the rating's chains that has branches.
func (t *teller) forcing() {
	if chain := t.s.Chain; chain.Shape == rating.ContradictionShape {
		t.contradiction(merged(chain.Branches[0], chain.Branches[1]))
	} else {
		t.cases(chain)
	}
}

func (t *teller) lookIn(h puzzle.House, d puzzle.Digit) {
	t.look("Look at where %v can go in %v, and at what each place would force.", d, h)
	t.Where.MarkHouses(draw.Base, h)
}

// contradiction tells an assumption that makes a candidate both true and false,
// at the two ends. The assumption is the move, reversed. So a guarded account
// starts from what a true one rules out, and keeps the links of a false one back.
func (t *teller) contradiction(nodes catalog.Branch, ends [2]int) {
	start, clash := nodes[0], nodes[ends[0]].Candidate
	trials := t.Sprintf("candidate of %v", start.Cell)
	if box := t.p.BoxOf(start.Cell); t.s.Technique == catalog.Nishio {
		trials = t.Sprintf("place for %v in %v", start.Digit, box)
		t.lookIn(box, start.Digit)
		t.showDigits(start.Digit.Set())
	} else {
		t.lookAt(start.Cell)
	}
	impossible := t.Sprintf("That is impossible: %v cannot both be %[2]v and not be %[2]v.", clash.Cell, clash.Digit)
	switch {
	case !t.guarded:
		t.Why = append(t.walk(nodes).lines(0, len(nodes), &t.Argument), impossible)
		t.Argument.MarkCells(draw.Pattern, start.Cell)
		t.mark(clash)
		t.then("The supposition must be wrong.")
	case start.True && clash != start.Candidate:
		rest, n := beheaded(nodes)
		t.why("Follow what happens if %s false.", plural(n, "this candidate is", "these "+count(n)+" candidates are"))
		t.Why = append(append(t.Why, t.walk(rest).lines(0, len(rest), &t.Argument)...), impossible)
		t.mark(clash)
		t.why("%s", plural(n, "So the supposition is wrong.", "So the suppositions cannot all be right."))
		ruledOut := catalog.Map(rest[:n], func(x catalog.Inference) catalog.Candidate { return x.Candidate })
		t.then("If %v were %v, it would rule out %s. That is just what led to the contradiction.",
			start.Cell, start.Digit, t.listed(ruledOut, "in"))
		for _, x := range ruledOut {
			t.finale.Join(start.Candidate, x, false)
		}
	default:
		t.Argument.Add(&t.Where)
		for _, n := range nodes {
			t.Argument.MarkCells(draw.Pattern, n.Cell)
		}
		t.why("Try each %s in turn, supposing that it is %v, and follow the links.", trials, start.True)
		t.why("One of the trials leads through the marked cells to a contradiction.")
		t.Then = append(t.walk(nodes).lines(0, len(nodes), &t.finale), impossible, "The supposition must be wrong.")
	}
}

// mark draws the candidate that a contradiction makes both true and false.
func (t *teller) mark(clash catalog.Candidate) {
	t.pattern([]puzzle.Cell{clash.Cell}, clash.Digit.Set())
}

// cases tells branches that cover every case, and end alike. A guarded account
// keeps the last link of each back.
func (t *teller) cases(chain *catalog.Chain) {
	t.openCases(chain)
	var reached []string
	var lastLinks []func()
	for i, branch := range chain.Branches {
		w, shown := t.walk(branch), len(branch)
		w.branch = i + 1
		if t.guarded {
			shown = max(1, shown-1)
		}
		last := t.claim(branch[shown-1].Candidate, branch[shown-1].True)
		if !slices.Contains(reached, last) {
			reached = append(reached, last)
		}
		t.why("Case %v:", w.branch)
		t.Why = append(t.Why, indented(w.lines(0, shown, &t.Argument))...)
		if shown < len(branch) {
			lastLinks = append(lastLinks, func() {
				t.then("Case %v, in which %s:", w.branch, last)
				t.Then = append(t.Then, indented(w.lines(shown, len(branch), &t.finale))...)
			})
		}
	}
	// Lines are written in the order of reading, so that none cites a later one.
	for _, tell := range lastLinks {
		tell()
	}
	for _, branch := range chain.Branches {
		t.Argument.MarkCells(draw.Pattern, branch[0].Cell)
		t.Argument.Mark(draw.Pattern, branch[0].Candidate)
	}
	if t.guarded {
		t.why("One of the cases is true, so %s. One more link takes them all to the same result.",
			strings.Join(reached, ", or "))
	}
	t.then("Every case ends the same way.")
}

// openCases says where to look, and why the cases leave nothing out.
func (t *teller) openCases(chain *catalog.Chain) {
	switch start := chain.Branches[0][0]; chain.Shape {
	case rating.RegionShape:
		t.lookIn(chain.House, start.Digit)
		t.showDigits(t.p.AllDigits)
		t.Argument.MarkHouses(draw.Base, chain.House)
		t.why("%s. Take each in turn.", Capital(t.places(chain.House, start.Digit.Set())))
	case rating.CellShape:
		t.lookAt(start.Cell)
		t.why("%s. Take each in turn.", t.options(start.Cell))
	default:
		t.lookAt(start.Cell)
		t.why("Either %s or it is not. Take each case in turn.", t.claim(start.Candidate, true))
	}
}
