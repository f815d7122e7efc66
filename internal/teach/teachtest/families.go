package teachtest

import (
	"slices"
	"strings"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

var (
	sharedReason = pattern(`^(?:it shares|they share) (HOUSE) with (CELLS)$`)
	lockedReason = pattern(`^set (\w) has lost its (\d) and must hold all its other digits$`)
	besideReason = pattern(`^(.*), and (?:set (\w), without its \d, takes the others|` +
		`so takes some other digit from set (\w))$`)
)

// chainLink checks a line of a chain with no branches, which is about a cell or a
// group. It must follow from the line before it and from its own reason alone.
func (r *reader) chainLink(facts []fact, reason string) {
	for _, f := range facts {
		r.require(r.has(f.Candidate), "there is no such candidate")
	}
	if r.thread == nil {
		r.thread = newThread()
	}
	premises := r.last
	r.last = facts
	if len(facts) == 1 {
		r.thread.facts = append(r.thread.facts, facts[0])
	}
	switch {
	case reason == "":
	case len(premises) == 0 || premises[0].holds == facts[0].holds:
		r.require(false, "the links do not alternate")
	case facts[0].holds:
		alone := &reader{known: r.p, needs: r.needsOf(reason, facts[0].Cell)}
		options := slices.Clone(facts)
		for _, p := range premises {
			options = append(options, fact{p.Candidate, true})
		}
		r.require(alone.proves(options...), "another option is still open")
	default:
		r.weakLink(premises, facts, reason)
	}
}

// needsOf reads the reason for a strong link to a cell.
func (r *reader) needsOf(reason string, c grid.Cell) (needs []need) {
	var set []grid.Cell
	if m := lockedReason.FindStringSubmatch(reason); m != nil {
		set, reason = r.sets[m[1]], ""
	} else if m := besideReason.FindStringSubmatch(reason); m != nil {
		set, reason = r.sets[m[2]+m[3]], m[1]
	}
	for _, c := range set {
		needs = append(needs, needIn([]grid.Cell{c}, grid.AllDigits))
	}
	before := len(r.needs)
	if reason != "" {
		r.sentence(strings.Replace(reason, "it can", c.String()+" can", 1))
	}
	return append(needs, r.needs[before:]...)
}

func (r *reader) weakLink(premises, facts []fact, reason string) {
	var from []grid.Cell
	for _, p := range premises {
		from = append(from, p.Cell)
		for _, f := range facts {
			r.require(clash(p.Candidate, f.Candidate), "the two could both be true")
		}
	}
	if m := sharedReason.FindStringSubmatch(reason); m != nil {
		r.require(slices.Equal(from, cellsIn(m[2])), "the line before is about other cells")
		for _, f := range slices.Concat(premises, facts) {
			r.require(inHouse(f.Cell, houseOf(m[1])), "they do not share that house")
		}
	} else if m := filledReason.FindStringSubmatch(reason); m != nil {
		r.require(premises[0].Candidate == at(facts[0].Cell, digitsIn(m[1])[0]), "the cell is not known to hold that digit")
	} else {
		r.sentence(reason)
	}
}

func clash(x, y rating.Candidate) bool {
	return x != y && (x.Cell == y.Cell || x.Digit == y.Digit && x.Cell.Sees(y.Cell))
}

var numberWords = strings.Fields("no one two three four five six seven eight nine")

func (r *reader) set(m []string) {
	cells := cellsIn(m[2])
	var digits grid.DigitSet
	for _, c := range cells {
		r.require(inHouse(c, houseOf(m[3])), "a cell is elsewhere")
		digits |= r.p.Candidates[c]
		r.needs = append(r.needs, needIn([]grid.Cell{c}, grid.AllDigits))
	}
	r.require(digits == setIn(m[6]), "the cells have other digits")
	r.require(m[4] == numberWords[len(cells)] && m[5] == numberWords[digits.Len()], "it is miscounted")
	if r.sets == nil {
		r.sets = map[string][]grid.Cell{}
	}
	r.sets[m[1]] = cells
}

func (r *reader) petal(m []string) {
	option := factOf(m[1])
	alone := &reader{known: r.p}
	for _, c := range r.sets[m[2]] {
		alone.needs = append(alone.needs, needIn([]grid.Cell{c}, grid.AllDigits))
	}
	r.require(option.Digit == digitsIn(m[3])[0], "the set loses another digit")
	r.require(alone.proves(append(factsOf(m[4]), fact{option.Candidate, false})...), "that does not follow")
}

func (r *reader) allPeers(m []string) {
	cells := cellsIn(m[1])
	for i, c := range cells {
		r.require(seesAll(c, cells[:i]), "a cell does not see another")
	}
}

// fitOnce checks the digits of a Sue de Coq that its crossing and sets can hold only once.
func (r *reader) fitOnce(m []string) {
	cells := slices.Concat(r.named, r.sets["A"], r.sets["B"])
	for d := range setIn(m[1]).All() {
		confined := func(h grid.House) bool {
			return !slices.ContainsFunc(cells, func(c grid.Cell) bool { return r.has(at(c, d)) && !inHouse(c, h) })
		}
		r.require(confined(houseOf(m[2])) || confined(houseOf(m[3])), "a digit has places in both sets")
	}
}

// usedUp checks a side of a Sue de Coq, whose crossing is the cells named so far.
func (r *reader) usedUp(m []string) {
	cells := slices.Concat(r.named, r.sets[m[1]])
	for _, c := range cells {
		r.require(inHouse(c, houseOf(m[3])), "a cell is elsewhere")
	}
	for d := range setIn(m[2]).All() {
		r.provesOneOf(needIn(cells, d.Set())(&r.p))
	}
}

func (r *reader) finned(m []string) {
	fins := cellsIn(m[1])
	for _, c := range fins {
		r.require(slices.Contains(r.named, c), "a fin is not in the base")
	}
	for _, c := range r.named {
		r.require(slices.Contains(fins, c) || inAny(c, housesIn(m[2])), "a cell is elsewhere")
	}
}

func inAny(c grid.Cell, houses []grid.House) bool {
	return slices.ContainsFunc(houses, func(h grid.House) bool { return inHouse(c, h) })
}

func (r *reader) outside(m []string) {
	for _, c := range cellsIn(m[1]) {
		r.require(inHouse(c, houseOf(m[2])) && !slices.Contains(r.named, c), "it is not there")
	}
}

func (r *reader) inEach(m []string) {
	for _, h := range housesIn(m[2]) {
		r.require(inHouse(cellsIn(m[1])[0], h), "it is not there")
	}
}

func (r *reader) filled(m []string) {
	for _, x := range candidatesIn(m[1]) {
		r.require(r.p.Grid[x.Cell] == x.Digit, "the grid does not have it")
	}
	for _, c := range r.named {
		if r.p.Grid[c] == 0 {
			r.needs = append(r.needs, needIn([]grid.Cell{c}, grid.AllDigits))
		}
	}
}

func (r *reader) giveColor(m []string) {
	x := at(cellsIn(m[2])[0], digitsIn(m[1])[0])
	if r.colors == nil {
		r.colors = map[rating.Candidate]string{}
	}
	r.require(r.has(x) && r.colors[x] == "", "it is no candidate, or has a color")
	r.colors[x] = m[3]
}

var oppositeColor = map[string]string{"A": "B", "B": "A", "C": "D", "D": "C"}

// spreadColor checks a color against the need that its sentence has just stated.
func (r *reader) spreadColor(m []string) {
	x := at(cellsIn(m[2])[0], digitsIn(m[1])[0])
	others := slices.DeleteFunc(r.needs[len(r.needs)-1](&r.p), func(y rating.Candidate) bool { return y == x })
	r.require(len(others) == 1 && r.colors[others[0]] == oppositeColor[m[3]], "its partner has no such opposite")
	r.giveColor(m)
}

var coloredPart = pattern(`[Tt]he (\d) in (CELL)(?: \((\w)\))?`)

func (r *reader) clashes(m []string) {
	var all []rating.Candidate
	for _, part := range coloredPart.FindAllStringSubmatch(m[0], -1) {
		x := at(cellsIn(part[2])[0], digitsIn(part[1])[0])
		r.require(part[3] == "" || r.colors[x] == part[3], "it has another color")
		r.require(len(all) == 0 || clash(all[0], x), "they do not clash")
		all = append(all, x)
	}
}

// colored returns the facts that the candidates of some colors are true.
func (r *reader) colored(colors ...string) (facts []fact) {
	for x, color := range r.colors {
		if slices.Contains(colors, color) {
			facts = append(facts, fact{x, true})
		}
	}
	return facts
}

func (r *reader) falseColor(m []string) {
	r.require(r.proves(r.colored(oppositeColor[m[1]])...), "that does not follow")
}

func (r *reader) trueColor(m []string) {
	r.require(r.proves(r.colored(m[1], m[2])...), "that does not follow")
}
