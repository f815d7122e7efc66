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

var forms = []form{
	{pattern(`^(?:An earlier step removed|Earlier steps removed|The pencil marks leave out) (.*)`), (*reader).recalled},
	{pattern(`(CELLS)(?:, which)? can only be (DIGITS)`), (*reader).options},
	{pattern(`he only places? for (DIGITS) in (HOUSE) (?:is|are) (CELLS)`), (*reader).places},
	{pattern(`(CELLS) (?:sees|each see) (?:both |all of |)(CELLS)`), (*reader).sight},
	{pattern(`^(HOUSE) still needs its (\d)$`), (*reader).lacks},
	{pattern(`^(HOUSE) has one empty cell left, and already holds (DIGITS)$`), (*reader).fullHouse},
	{pattern(`^The (\d) in (CELL) rules out (CELLS)$`), (*reader).blocks},
	{pattern(`^What was just shown rules out (CELLS)$`), (*reader).shown},
	{pattern(`^(CELL) sees (DIGITS in .*)$`), (*reader).surrounded},
	{pattern(`^That leaves one (?:cell|digit for (CELL))$`), (*reader).leavesOne},
	{pattern(`^(?:Both|All \w+|All of these) are in (HOUSES)`), (*reader).within},
	{pattern(`^These \w+ cells of (HOUSES) have`), (*reader).within},
	{pattern(`^No other cell of (HOUSES) can be (DIGITS)$`), (*reader).nowhereElse},
	{pattern(`^(?:So at|At) least one of (CELLS) is (DIGITS)$`), (*reader).oneOf},
	{pattern(`^(?:So either|Either|One of the cases is true, so) (STATE(?:,? or STATE)*)(?:, or both)?$`), (*reader).either},
	{pattern(`^(CELLS) must (?:hold|be) (DIGITS)`), (*reader).mustBe},
	{pattern(`^(CELL) cannot be (\d): either it is (\d), or it sees the (\d) in (CELLS)$`), (*reader).squeezed},
	{pattern(`^That is impossible: (CELL) cannot both be (\d) and not be (\d)$`), (*reader).impossible},
	{pattern(`^Every case ends the same way$`), (*reader).agree},
	{pattern(`^If (CELL) were (\d), it would rule out (.*)$`), (*reader).implies},
	{pattern(`^(CELLS) (?:lie in two rows, two columns and two boxes(, and none of them is a given)?|form a loop .*)$`), (*reader).loop},
	{pattern(`^If they held only (DIGITS), `), (*reader).deadly},
	{pattern(`^The extra candidates are (.*)$`), func(r *reader, m []string) { r.grave(candidatesIn(m[1])) }},
	{pattern(`^\w+ of those ha(?:s|ve) three places in (HOUSE)$`), (*reader).thrice},
	{pattern(`^(CELLS) have two candidates each, and each sees the next$`), (*reader).bivalue},
	{pattern(`^Every way in which (FACT) fails$`), func(r *reader, m []string) { r.require(r.proves(fact{factOf(m[1]).Candidate, false}), "one does not") }},
	{pattern(`^(?:That contradicts the supposition, so|In the same way,|Whichever the stem is,|Set \w is locked both ways, so) (STATE)$`), (*reader).either},
	{pattern(`^Set (\w) is (CELLS) in (HOUSE): (\w+) cells? with the (\w+) digits (DIGITS)$`), (*reader).set},
	{pattern(`^If (FACT), set (\w) loses its (\d), and then (STATE)$`), (*reader).petal},
	{pattern(`^(CELLS) all see each other, so at most one of them is \d$`), (*reader).allPeers},
	{pattern(`^The crossing and set (\w) use up the (DIGITS) of (HOUSE)$`), (*reader).usedUp},
	{pattern(`^Apart from the fins? (CELLS), all of these are in (HOUSES)$`), (*reader).finned},
	{pattern(`^(CELLS) (?:is|are) in (HOUSE), outside the fish$`), (*reader).outside},
	{pattern(`^(CELL) is in (HOUSES), so a \d there`), (*reader).inEach},
	{pattern(`^The grid already has (.*)$`), (*reader).filled},
	{pattern(`^Give the (\d) in (CELL) color (\w)$`), (*reader).giveColor},
	{pattern(`, so the (\d) in (CELL) gets color (\w)$`), (*reader).spreadColor},
	{pattern(`^The \d in CELL(?: \(\w\))? clashes with .*`), (*reader).clashes},
	{pattern(`^So color (\w) is false$`), (*reader).falseColor},
	{pattern(`^So color (\w) or color (\w) is true$`), (*reader).trueColor},
	{pattern(`^So (CELL) is (\d)$`), (*reader).place},
	{pattern(`^So remove (.*)$`), (*reader).remove},
}

// reasoning matches the sentences that only reason from the others. The check
// that the stated facts prove the move covers them.
var reasoning = pattern(`^(These \w+ digits fill|Each of the \w+ |Otherwise the pivot|So the remaining cell|So at (most|least) one of CELLS is|` +
	`CELL must be something other|If either were|As CELLS can take|(That cell|Each of those cells) must be|With that one|Without (it|them), |` +
	`Such a grid|The other one must|Write each way|These ways fail|[\d, and-]+ would put the same|That closes the loop|Each link also|` +
	`HOUSES?( and HOUSE)? have two places each|They (stand on|are tied in)|The two digits alternate|That leaves no room|Take each|` +
	`Either FACT or it is not|One of the trials|One more link|Follow what happens|That is just what|The supposition must|So the suppositions?|Try each |` +
	`One of colors|So these \w+ houses|So either (the|a) fin is|That leaves DIGITS to fill|These \w+ cells have room|It takes all of those|` +
	`If either of CELLS were|If CELL were \d, CELLS would both|That would complete)`)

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
		r.require(slices.ContainsFunc(housesIn(m[1]), func(h grid.House) bool { return inHouse(c, h) }), "a cell is elsewhere")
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
	r.require(m[2] == m[3] && slices.Contains(r.thread.facts, fact{x, true}) && slices.Contains(r.thread.facts, fact{x, false}), "the lines do not say so")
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
		r.require(r.p.Grid[c] == 0 || m[2] != "" && (r.origin == nil || r.origin.Givens[c] == 0), "a cell of the loop is filled")
		for _, h := range c.Houses() {
			counts[h]++
		}
	}
	r.require(!slices.ContainsFunc(counts[:], func(n int) bool { return n != 0 && n != 2 }), "the digits could not be swapped")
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
