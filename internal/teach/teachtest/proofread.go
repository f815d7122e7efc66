package teachtest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Proofread checks an argument about a classic position as a learner would, from its text and the
// position alone. Each statement about the grid must be true, each link of a
// chain must follow from the lines that it cites, and the facts stated must be
// enough to prove the moves, which it returns. A sentence of a form that it does
// not know is an error.
//
// It shares no code with the packages that write the text.
func Proofread(p *catalog.Position, lines []string) (placed, removed []catalog.Candidate, err error) {
	r := &reader{p: p.ForRater(), known: rating.NewPosition(*p.Grid.Classic())}
	if err := r.read(lines); err != nil {
		return nil, nil, err
	}
	if len(r.placed)+len(r.removed) == 0 {
		return nil, nil, errors.New("the text ends in no move")
	}
	return fromRating(r.placed), fromRating(r.removed), nil
}

// A fact says that a candidate is true, or that it is false.
type fact struct {
	rating.Candidate
	holds bool
}

// A reader reads one argument. An argument inside a chain has its own.
type reader struct {
	p      rating.Position // the truth
	origin *catalog.Position
	known  rating.Position // the rules, and the eliminations that the text recalls

	needs   []need      // what the text has said must hold a digit
	named   []grid.Cell // the cells of the pattern
	open    []rating.Candidate
	last    []fact                 // the latest statement of a chain with no branches
	sets    map[string][]grid.Cell // by letter
	colors  map[rating.Candidate]string
	thread  *thread
	threads map[string]*thread // by case

	placed, removed []rating.Candidate
	failure         error
}

// A thread is the facts that follow from some suppositions.
type thread struct {
	facts    []fact
	numbered map[string]fact
	inner    map[string][]need
}

func (r *reader) require(ok bool, what string) {
	if !ok && r.failure == nil {
		r.failure = errors.New(what)
	}
}

var (
	caseLine = regexp.MustCompile(`^Case (\d)(?:, in which (.*))?:$`)
	linkLine = pattern(`^(?:\[([\d.]+)\] |Then |)(Suppose that )?(FACT)` +
		`(?:, (as|by) (.*?))?(?:(?:, given)? \[([\d., ]+)\])?[.:]$`)
	plainLink = pattern(`^(?:Suppose that|Then) (STATE)(?:, as (.*))?\.$`)
	sameLine  = regexp.MustCompile(`^the same argument as line ([\d.]+)(?: of case (\d))?$`)
)

func (r *reader) read(lines []string) error {
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if m := caseLine.FindStringSubmatch(line); m != nil {
			r.beginCase(m[1], m[2])
		} else if m := plainLink.FindStringSubmatch(line); m != nil && r.threads == nil {
			r.chainLink(factsOf(m[1]), m[2])
		} else if m := linkLine.FindStringSubmatch(line); m != nil && m[2]+m[4] != "" {
			end := i + 1
			for m[4] == "by" && end < len(lines) && depth(lines[end]) > depth(lines[i]) {
				end++
			}
			r.link(m[1], factOf(m[3]), m[4], m[5], m[6], lines[i+1:end])
			i = end - 1
		} else {
			for sentence := range strings.SplitSeq(strings.TrimSuffix(line, "."), ". ") {
				r.sentence(sentence)
			}
		}
		if r.failure != nil {
			return fmt.Errorf("%q: %w", line, r.failure)
		}
	}
	return nil
}

func depth(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func (r *reader) beginCase(number, resumed string) {
	if resumed != "" {
		r.thread = r.threads[number]
		r.require(r.thread != nil && slices.Contains(r.thread.facts, factOf(resumed)), "the case did not get there")
		return
	}
	if r.threads == nil {
		r.threads = map[string]*thread{}
	}
	r.thread = newThread()
	r.threads[number] = r.thread
}

func newThread() *thread { return &thread{numbered: map[string]fact{}, inner: map[string][]need{}} }

func (r *reader) link(number string, f fact, how, reason, cited string, below []string) {
	if r.thread == nil {
		r.thread = newThread()
	}
	t := r.thread
	premises := t.facts[max(0, len(t.facts)-1):]
	if cited != "" {
		premises = nil
		for n := range strings.SplitSeq(cited, ", ") {
			premise, ok := t.numbered[n]
			r.require(ok, "it cites a line that has not come yet")
			premises = append(premises, premise)
		}
	}
	r.require(r.has(f.Candidate), "there is no such candidate")
	switch how {
	case "as":
		r.follows(f, reason, premises)
	case "by":
		r.argued(number, f, reason, premises, below)
	}
	t.facts, t.numbered[number] = append(t.facts, f), f
}

var (
	sharesReason = regexp.MustCompile(`^it shares (\w+ \d) with (r\dc\d)$`)
	filledReason = regexp.MustCompile(`^it is (\d)$`)
)

// follows checks one link of a chain.
func (r *reader) follows(f fact, reason string, premises []fact) {
	if m := sharesReason.FindStringSubmatch(reason); m != nil {
		h, other := houseOf(m[1]), cellsIn(m[2])[0]
		r.require(!f.holds && other != f.Cell && inHouse(other, h) && inHouse(f.Cell, h), "they do not share that house")
		r.require(slices.Contains(premises, fact{at(other, f.Digit), true}), "the other cell is not known to hold the digit")
		return
	}
	if m := filledReason.FindStringSubmatch(reason); m != nil {
		d := digitsIn(m[1])[0]
		filled := slices.Contains(premises, fact{at(f.Cell, d), true})
		r.require(!f.holds && d != f.Digit && filled, "the cell is not known to hold that digit")
		return
	}
	before := len(r.needs)
	r.sentence(strings.Replace(reason, "it can", f.Cell.String()+" can", 1))
	r.require(len(r.needs) == before+1, "that is no reason")
	if r.failure != nil {
		return
	}
	options := r.needs[before](&r.p)
	r.require(f.holds && slices.Contains(options, f.Candidate), "the reason is about something else")
	for _, x := range options {
		r.require(x == f.Candidate || slices.Contains(premises, fact{x, false}), "another option is still open")
	}
}

// argued checks an argument inside a chain, with its premises taken off the grid.
func (r *reader) argued(number string, f fact, reason string, premises []fact, lines []string) {
	inner := &reader{p: r.p, known: r.known, origin: r.origin}
	for _, premise := range premises {
		r.require(!premise.holds, "an inner argument rests on a true candidate")
		inner.p.Candidates[premise.Cell] &^= premise.Digit.Set()
		inner.known.Candidates[premise.Cell] &^= premise.Digit.Set()
	}
	if m := sameLine.FindStringSubmatch(reason); m != nil {
		from := r.thread
		if m[2] != "" {
			from = r.threads[m[2]]
		}
		if from == nil || from.inner[m[1]] == nil {
			r.require(false, "it cites an argument that has not come yet")
			return
		}
		inner.needs = slices.Clone(from.inner[m[1]])
	}
	if err := inner.read(lines); err != nil {
		r.require(false, err.Error())
	}
	r.require(!f.holds && inner.proves(f), "the inner argument does not prove it")
	r.thread.inner[number], r.needs = inner.needs, append(r.needs, inner.needs...)
}

func (r *reader) has(x rating.Candidate) bool { return r.p.Candidates[x.Cell].Has(x.Digit) }
