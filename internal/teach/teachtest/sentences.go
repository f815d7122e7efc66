package teachtest

import (
	"regexp"
	"slices"
	"strings"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A form is a phrase that makes a claim, and the check of that claim.
type form struct {
	phrase *regexp.Regexp
	check  func(r *reader, m []string)
}

func formOf(phrase string, check func(*reader, []string)) form {
	return form{phrase: pattern(phrase), check: check}
}

var forms = []form{
	formOf(`^(?:An earlier step removed|Earlier steps removed|The pencil marks leave out) (.*)`, (*reader).recalled),
	formOf(`(CELLS)(?:, which)? can only be (DIGITS)`, (*reader).options),
	formOf(`he only places? for (DIGITS) in (HOUSE) (?:is|are) (CELLS)`, (*reader).places),
	formOf(`(CELLS) (?:sees|each see) (?:both |all of |)(CELLS)`, (*reader).sight),
	formOf(`^(HOUSE) still needs its (\d)$`, (*reader).lacks),
	formOf(`^(HOUSE) has one empty cell left, and already holds (DIGITS)$`, (*reader).fullHouse),
	formOf(`^The (\d) in (CELL) rules out (CELLS)$`, (*reader).blocks),
	formOf(`^What was just shown rules out (CELLS)$`, (*reader).shown),
	formOf(`^(CELL) sees (DIGITS in .*)$`, (*reader).surrounded),
	formOf(`^That leaves one (?:cell|digit for (CELL))$`, (*reader).leavesOne),
	formOf(`^(?:Both|All \w+|All of these) are in (HOUSES)`, (*reader).within),
	formOf(`^These \w+ cells of (HOUSES) have`, (*reader).within),
	formOf(`^No other cell of (HOUSES) can be (DIGITS)$`, (*reader).nowhereElse),
	formOf(`^(?:So at|At) least one of (CELLS) is (DIGITS)$`, (*reader).oneOf),
	formOf(`^(?:So either|Either|One of the cases is true, so) (STATE(?:,? or STATE)*)(?:, or both)?$`, (*reader).either),
	formOf(`^(CELLS) must (?:hold|be) (DIGITS)`, (*reader).mustBe),
	formOf(`^(CELL) cannot be (\d): either it is (\d), or it sees the (\d) in (CELLS)$`, (*reader).squeezed),
	formOf(`^That is impossible: (CELL) cannot both be (\d) and not be (\d)$`, (*reader).impossible),
	formOf(`^Every case ends the same way$`, (*reader).agree),
	formOf(`^If (CELL) were (\d), it would rule out (.*)$`, (*reader).implies),
	formOf(`^(CELLS) lie in two rows, two columns and two boxes(, and none of them is a given)?$`, (*reader).loop),
	formOf(`^(CELLS) form a loop .*()$`, (*reader).loop),
	formOf(`^If they held only (DIGITS), `, (*reader).deadly),
	formOf(`^The extra candidates are (.*)$`, func(r *reader, m []string) { r.grave(candidatesIn(m[1])) }),
	formOf(`^\w+ of those ha(?:s|ve) three places in (HOUSE)$`, (*reader).thrice),
	formOf(`^(CELLS) have two candidates each, and each sees the next$`, (*reader).bivalue),
	formOf(`^Every way in which (FACT) fails$`, (*reader).fails),
	formOf(`^(?:That contradicts the supposition, so|In the same way,) (STATE)$`, (*reader).either),
	formOf(`^(?:Whichever the stem is,|Set \w is locked both ways, so) (STATE)$`, (*reader).either),
	formOf(`^Set (\w) is (CELLS) in (HOUSE): (\w+) cells? with the (\w+) digits (DIGITS)$`, (*reader).set),
	formOf(`^If (FACT), set (\w) loses its (\d), and then (STATE)$`, (*reader).petal),
	formOf(`^(CELLS) all see each other, so at most one of them is \d$`, (*reader).allPeers),
	formOf(`^Among these \w+ cells, each of (DIGITS) has all .* in (HOUSE) or all in (HOUSE), `, (*reader).fitOnce),
	formOf(`^The crossing and set (\w) use up the (DIGITS) of (HOUSE)$`, (*reader).usedUp),
	formOf(`^Apart from the fins? (CELLS), all of these are in (HOUSES)$`, (*reader).finned),
	formOf(`^(CELLS) (?:is|are) in (HOUSE), outside the fish$`, (*reader).outside),
	formOf(`^(CELL) is in (HOUSES), so \d there`, (*reader).inEach),
	formOf(`^The grid already has (.*)$`, (*reader).filled),
	formOf(`^Give the (\d) in (CELL) color (\w)$`, (*reader).giveColor),
	formOf(`, so the (\d) in (CELL) gets color (\w)$`, (*reader).spreadColor),
	formOf(`^The \d in CELL(?: \(\w\))? clashes with .*`, (*reader).clashes),
	formOf(`^So color (\w) is false$`, (*reader).falseColor),
	formOf(`^So color (\w) or color (\w) is true$`, (*reader).trueColor),
	formOf(`^So (CELL) is (\d)$`, (*reader).place),
	formOf(`^So remove (.*)$`, (*reader).remove),
}

// reasoning matches the sentences that only reason from the others. The check
// that the stated facts prove the move covers them.
var reasoning = pattern("^(" + strings.Join([]string{
	// Sets, fish and wings.
	`These \w+ digits fill`, `Each of the \w+ `, `Otherwise the pivot`, `So HOUSES put `, `So either (the|a) fin is`,
	`So DIGITS can fill only one cell each`, `The two digits alternate`, `HOUSES?( and HOUSE)? have two places each`,
	`They (stand on|are tied in)`, `There is also room for`, `That is just enough to fill`,
	`Write each way`, `These ways fail`, `[\d, and-]+ would put the same`,

	// Uniqueness.
	`So the remaining cell`, `So at (most|least) one of CELLS is`, `CELL must be something other`, `If either were`,
	`As CELLS can take`, `(That cell|Each of those cells) must be`, `With that one`, `Without (it|them), `,
	`Such a grid`, `The other one must`, `If either of CELLS were`, `If CELL were \d, CELLS would both`,
	`That would complete`,

	// Chains and colors.
	`That closes the loop`, `Each link also`, `That leaves no room`, `Take each`, `Either FACT or it is not`,
	`One of the trials`, `One more link`, `Follow what happens`, `That is just what`, `The supposition must`,
	`So the suppositions?`, `Try each `, `One of colors`,
}, "|") + ")")

func (r *reader) sentence(text string) {
	known := reasoning.MatchString(text)
	for _, f := range forms {
		for _, m := range f.phrase.FindAllStringSubmatch(text, -1) {
			known = true
			f.check(r, m)
		}
	}
	r.require(known, "a sentence of an unknown form: "+text)
}

func (r *reader) strike(gone func(rating.Candidate) bool) { r.open = slices.DeleteFunc(r.open, gone) }

func (r *reader) recalled(m []string) {
	for _, x := range candidatesIn(m[1]) {
		r.require(!r.has(x) && r.p.Grid.Candidates(x.Cell).Has(x.Digit), "no step removed it")
		r.known.Candidates[x.Cell] &^= x.Digit.Set()
	}
}

func (r *reader) options(m []string) {
	for _, c := range cellsIn(m[1]) {
		r.require(r.p.Candidates[c] == setIn(m[2]), "the cell has other candidates")
		r.needs, r.named = append(r.needs, needIn([]grid.Cell{c}, grid.AllDigits)), append(r.named, c)
	}
}

func (r *reader) places(m []string) {
	house, digits := cellsOf(houseOf(m[2])), setIn(m[1])
	places := slices.DeleteFunc(slices.Clone(house), func(c grid.Cell) bool { return r.p.Candidates[c]&digits == 0 })
	r.require(slices.Equal(places, cellsIn(m[3])), "the places are others")
	for d := range digits.All() {
		r.require(!r.held(houseOf(m[2])).Has(d), "the house has that digit")
		r.needs = append(r.needs, needIn(house, d.Set()))
	}
	r.named = append(r.named, places...)
}

func (r *reader) sight(m []string) {
	for _, c := range cellsIn(m[1]) {
		r.require(seesAll(c, cellsIn(m[2])), "a cell does not see another")
	}
}

func (r *reader) held(h grid.House) (digits grid.DigitSet) {
	for _, c := range h.Cells() {
		digits |= r.p.Grid[c].Set()
	}
	return digits
}

func (r *reader) lacks(m []string) {
	h, d := houseOf(m[1]), digitsIn(m[2])[0]
	r.require(!r.held(h).Has(d), "the house has that digit")
	r.needs, r.open = append(r.needs, needIn(cellsOf(h), d.Set())), nil
	for _, c := range h.Cells() {
		if r.p.Grid[c] == 0 {
			r.open = append(r.open, at(c, d))
		}
	}
}

func (r *reader) fullHouse(m []string) {
	h := houseOf(m[1])
	r.require(r.held(h) == setIn(m[2]) && r.held(h).Len() == 8, "the house holds other digits")
	r.needs = append(r.needs, needIn(cellsOf(h), grid.AllDigits))
}

func (r *reader) blocks(m []string) {
	d, blocker := digitsIn(m[1])[0], cellsIn(m[2])[0]
	for _, c := range cellsIn(m[3]) {
		r.require(r.p.Grid[blocker] == d && blocker.Sees(c) && slices.Contains(r.open, at(c, d)), "it does not")
		r.strike(func(x rating.Candidate) bool { return x.Cell == c })
	}
}

func (r *reader) shown(m []string) {
	r.strike(func(x rating.Candidate) bool {
		named := slices.Contains(cellsIn(m[1]), x.Cell)
		r.require(!named || r.proves(fact{x, false}), "it was not shown")
		return named
	})
}

var seenPart = pattern(`(DIGITS) in (HOUSE)`)

func (r *reader) surrounded(m []string) {
	c, open := cellsIn(m[1])[0], grid.AllDigits
	// The number of a house must not run into the list of digits after it.
	for part := range strings.SplitSeq(strings.ReplaceAll(m[2], ", and ", ";"), ";") {
		for _, seen := range seenPart.FindAllStringSubmatch(part, -1) {
			h := houseOf(seen[2])
			r.require(inHouse(c, h) && setIn(seen[1])&^r.held(h) == 0, "it does not see them there")
			open &^= setIn(seen[1])
		}
	}
	r.open = nil
	for d := range open.All() {
		r.open = append(r.open, at(c, d))
	}
}

func (r *reader) leavesOne(m []string) {
	r.strike(func(x rating.Candidate) bool {
		return r.p.Grid.Candidates(x.Cell).Has(x.Digit) && !r.known.Candidates[x.Cell].Has(x.Digit)
	})
	r.require(len(r.open) == 1, "it leaves another number")
	if m[1] != "" {
		r.needs = append(r.needs, needIn(cellsIn(m[1]), grid.AllDigits))
	}
}

func (r *reader) within(m []string) {
	for _, c := range r.named {
		r.require(inAny(c, housesIn(m[1])), "a cell is elsewhere")
	}
}

func (r *reader) nowhereElse(m []string) {
	for _, h := range housesIn(m[1]) {
		for _, x := range needIn(cellsOf(h), setIn(m[2]))(&r.p) {
			r.require(slices.Contains(r.named, x.Cell) || r.proves(fact{x, false}), "one can")
		}
	}
}

func (r *reader) provesOneOf(options []rating.Candidate) {
	var facts []fact
	for _, x := range options {
		facts = append(facts, fact{x, true})
	}
	r.require(r.proves(facts...), "that does not follow")
}

func (r *reader) oneOf(m []string) { r.provesOneOf(needIn(cellsIn(m[1]), setIn(m[2]))(&r.p)) }

func (r *reader) either(m []string) {
	var facts []fact
	for text := range strings.SplitSeq(m[1], " or ") {
		facts = append(facts, factsOf(text)...)
	}
	r.require(r.proves(facts...), "that does not follow")
}

func (r *reader) fails(m []string) {
	r.require(r.proves(fact{factOf(m[1]).Candidate, false}), "one does not")
}

func (r *reader) mustBe(m []string) {
	for _, x := range needIn(cellsIn(m[1]), grid.AllDigits&^setIn(m[2]))(&r.p) {
		r.require(r.proves(fact{x, false}), "it could be something else")
	}
}

func (r *reader) squeezed(m []string) {
	r.require(m[2] == m[4] && m[2] != m[3] && seesAll(cellsIn(m[1])[0], cellsIn(m[5])), "it escapes")
}

func (r *reader) impossible(m []string) {
	x := at(cellsIn(m[1])[0], digitsIn(m[2])[0])
	both := slices.Contains(r.thread.facts, fact{x, true}) && slices.Contains(r.thread.facts, fact{x, false})
	r.require(m[2] == m[3] && both, "the lines do not say so")
}

func (r *reader) agree([]string) {
	var ends []fact
	for _, t := range r.threads {
		ends = append(ends, t.facts[len(t.facts)-1])
	}
	r.require(len(ends) > 1 && len(slices.Compact(ends)) == 1, "they do not")
}

func (r *reader) implies(m []string) {
	x := at(cellsIn(m[1])[0], digitsIn(m[2])[0])
	for _, y := range candidatesIn(m[3]) {
		r.require(!satisfiable([][]rating.Candidate{{x}, {y}}), "it does not rule that out")
	}
}

func (r *reader) loop(m []string) {
	r.named = cellsIn(m[1])
	var counts [grid.Houses]int
	for _, c := range r.named {
		r.require(r.p.Grid[c] == 0 || m[2] != "" && (r.origin == nil || r.origin.Givens[c] == 0),
			"a cell of the loop is filled")
		for _, h := range c.Houses() {
			counts[h]++
		}
	}
	uneven := slices.ContainsFunc(counts[:], func(n int) bool { return n != 0 && n != 2 })
	r.require(!uneven, "the digits could not be swapped")
}

func (r *reader) deadly(m []string) {
	r.require(setIn(m[1]).Len() == 2, "that is no pair")
	for _, c := range r.named {
		r.require(r.p.Grid[c].Set()&^setIn(m[1]) == 0, "a cell holds another digit")
		swappable := r.origin == nil || !r.origin.MarksAreClues || setIn(m[1])&^r.p.Candidates[c] == 0
		r.require(swappable, "the swap might break a clue")
	}
	r.needs = append(r.needs, needIn(slices.Clone(r.named), grid.AllDigits&^setIn(m[1])))
}

// grave speaks of candidates that are on show, and does not recall them.
func (r *reader) grave(extra []rating.Candidate) {
	rest := r.p
	rest.Apply(rating.Step{Eliminations: extra})
	for h := range grid.House(grid.Houses) {
		for d := range (grid.AllDigits &^ r.held(h)).All() {
			r.require(len(needIn(cellsOf(h), d.Set())(&rest)) == 2, "a digit does not have two places")
		}
	}
	for c, digits := range rest.Candidates {
		r.require(digits.Len() == 2 || rest.Grid[c] != 0, "a cell does not have two candidates")
	}
	for _, x := range extra {
		r.named = append(r.named, x.Cell)
	}
	r.known, r.needs = r.p, append(r.needs, func(*rating.Position) []rating.Candidate { return slices.Clone(extra) })
}

func (r *reader) thrice(m []string) {
	r.grave(slices.DeleteFunc(needIn(r.named, grid.AllDigits)(&r.p), func(x rating.Candidate) bool {
		return len(needIn(cellsOf(houseOf(m[1])), x.Digit.Set())(&r.p)) != 3
	}))
}

func (r *reader) bivalue(m []string) {
	cells := cellsIn(m[1])
	for i, c := range cells {
		r.require(r.p.Candidates[c].Len() == 2 && (i == 0 || c.Sees(cells[i-1])), "they do not")
	}
}

func (r *reader) place(m []string) {
	x := at(cellsIn(m[1])[0], digitsIn(m[2])[0])
	r.require(r.has(x) && r.proves(fact{x, true}), "the facts stated do not prove it")
	r.placed = append(r.placed, x)
}

func (r *reader) remove(m []string) {
	for _, x := range candidatesIn(m[1]) {
		r.require(r.has(x) && r.proves(fact{x, false}), "the facts stated do not prove it")
		r.removed = append(r.removed, x)
	}
}
