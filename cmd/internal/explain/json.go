package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A record is a line of JSON Lines: the columns of the table, the step in
// words, the position that it was taken in, and its evidence.
type record struct {
	Puzzle       grid.Grid         `json:"puzzle"`
	Step         int               `json:"step"`
	Rating       *json.Number      `json:"rating"`
	Technique    catalog.Technique `json:"technique"`
	Placement    string            `json:"placement"`
	Eliminations []string          `json:"eliminations"`
	Pattern      string            `json:"pattern"`

	Name       string    `json:"name,omitempty"`
	Text       []string  `json:"text"`
	Board      grid.Grid `json:"board"`
	Candidates []string  `json:"candidates"`
	Evidence   *evidence `json:"evidence,omitempty"`
	Eureka     string    `json:"eureka,omitempty"`
}

// evidence has the fields of [catalog.Step], with cells and houses by name.
type evidence struct {
	Houses     []string    `json:"houses,omitempty"`
	Cover      []string    `json:"cover,omitempty"`
	Cells      []string    `json:"cells,omitempty"`
	Digits     []int       `json:"digits,omitempty"`
	Variant    int         `json:"type,omitempty"`
	Implied    []candidate `json:"implied,omitempty"`
	Surplus    []candidate `json:"surplus,omitempty"`
	Set        *set        `json:"set,omitempty"`
	Exclusions []exclusion `json:"exclusions,omitempty"`
	Chain      *chain      `json:"chain,omitempty"`

	Fins   []string          `json:"fins,omitempty"`
	Sets   []almostLockedSet `json:"sets,omitempty"`
	Colors [][]candidate     `json:"colors,omitempty"`
	Links  []link            `json:"links,omitempty"`
	Loop   bool              `json:"loop,omitempty"`
}

type almostLockedSet struct {
	House  string   `json:"house"`
	Cells  []string `json:"cells"`
	Digits []int    `json:"digits"`
}

// A link is a strong link. It has a House or a Set if it is of that kind.
type link struct {
	From  group  `json:"from"`
	To    group  `json:"to"`
	Kind  string `json:"kind"`
	House string `json:"house,omitempty"`
	Set   *int   `json:"set,omitempty"`
}

type group struct {
	Cells []string   `json:"cells"`
	Digit grid.Digit `json:"digit"`
}

type candidate struct {
	Cell  string     `json:"cell"`
	Digit grid.Digit `json:"digit"`
}

type set struct {
	Cells  []string `json:"cells"`
	Digits []int    `json:"digits"`
	Hidden bool     `json:"hidden"`
}

type exclusion struct {
	Digits  []int  `json:"digits"`
	Repeats bool   `json:"repeats,omitempty"`
	Emptied string `json:"emptied,omitempty"`
}

type chain struct {
	Shape    string   `json:"shape"`
	Length   int      `json:"length"`
	House    string   `json:"house,omitempty"`
	Branches [][]node `json:"branches"`
}

type node struct {
	candidate
	True    bool   `json:"true"`
	Link    string `json:"link"`
	House   string `json:"house,omitempty"`
	Parents []int  `json:"parents,omitempty"`
	Inner   *inner `json:"inner,omitempty"`
}

type inner struct {
	Technique    catalog.Technique `json:"technique"`
	Placement    string            `json:"placement"`
	Eliminations []string          `json:"eliminations"`
	Evidence     *evidence         `json:"evidence"`
}

// jsonLines writes JSON Lines, and ends a path that stops short as table does.
func (l *listing) jsonLines(out io.Writer) (err error) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	write := func(r record, p *catalog.Position) {
		r.Puzzle, r.Board, r.Candidates = l.start.Grid, p.Grid, each(p.Candidates[:], marksText)
		err = errors.Join(err, encoder.Encode(r))
	}
	end := l.each(func(number int, p *catalog.Position, s *catalog.Step) {
		a := catalog.Words(p, s)
		r := record{
			Step: number, Technique: s.Technique, Pattern: a.Pattern,
			Name: a.Name, Text: append(a.Why, a.Then...), Evidence: evidenceOf(p, s), Eureka: a.Eureka,
		}
		if s.Score != 0 {
			r.Rating = new(json.Number(s.Score.String()))
		}
		r.Placement, r.Eliminations = s.Moves()
		write(r, p)
	})
	if l.shortfall != "" {
		write(record{Step: len(l.steps) + 1, Eliminations: []string{}, Text: []string{l.shortfall}}, &end)
	}
	return err
}

func evidenceOf(p *catalog.Position, s *catalog.Step) *evidence {
	e := &evidence{
		Houses:     names(s.Houses),
		Cover:      names(s.Cover),
		Cells:      names(s.Cells),
		Digits:     numbers(s.Digits),
		Variant:    s.Variant,
		Implied:    candidatesOf(s.Implied),
		Surplus:    candidatesOf(s.Surplus),
		Exclusions: each(s.Exclusions, exclusionOf),
		Fins:       names(s.Fins),
		Sets:       each(s.Sets, almostLockedSetOf),
		Colors:     each(s.Colors, candidatesOf),
		Links:      each(s.Links, linkOf),
		Loop:       s.Loop,
	}
	if s.Set.Digits != 0 {
		e.Set = &set{Cells: names(s.Set.Cells), Digits: numbers(s.Set.Digits), Hidden: s.Set.Hidden}
	}
	if c := s.Chain; c != nil {
		e.Chain = &chain{Shape: c.Shape.String(), Length: c.Length}
		for _, branch := range c.Branches {
			nodes := make([]node, len(branch))
			for i := range branch {
				nodes[i] = nodeOf(p, branch, i)
			}
			e.Chain.Branches = append(e.Chain.Branches, nodes)
		}
		if c.Shape == rating.RegionShape {
			e.Chain.House = c.House.String()
		}
	}
	return e
}

func candidateOf(x rating.Candidate) candidate {
	return candidate{Cell: x.Cell.String(), Digit: x.Digit}
}

func candidatesOf(list []rating.Candidate) []candidate { return each(list, candidateOf) }

func almostLockedSetOf(s catalog.AlmostLockedSet) almostLockedSet {
	return almostLockedSet{House: s.House.String(), Cells: names(s.Cells), Digits: numbers(s.Digits)}
}

func linkOf(l catalog.Link) link {
	out := link{
		From: group{Cells: names(l.From.Cells), Digit: l.From.Digit},
		To:   group{Cells: names(l.To.Cells), Digit: l.To.Digit},
		Kind: l.Kind.String(),
	}
	switch l.Kind {
	case catalog.InHouse:
		out.House = l.House.String()
	case catalog.InSet:
		out.Set = &l.Set
	}
	return out
}

func exclusionOf(x rating.Exclusion) exclusion {
	e := exclusion{Digits: each(x.Digits, func(d grid.Digit) int { return int(d) }), Repeats: x.Repeats}
	if !x.Repeats {
		e.Emptied = x.Emptied.String()
	}
	return e
}

func nodeOf(p *catalog.Position, branch rating.Branch, i int) node {
	n := branch[i]
	out := node{candidate: candidateOf(n.Candidate), True: n.True, Link: n.Link.String(), Parents: n.Parents}
	switch n.Link {
	case rating.HouseLink:
		out.House = n.House.String()
	case rating.InnerLink:
		// The inner step holds once the node's parents are gone.
		within := *p
		for _, parent := range n.Parents {
			within.Remove(branch[parent].Candidate)
		}
		s := catalog.FromRating(*n.Inner)
		out.Inner = &inner{Technique: s.Technique, Evidence: evidenceOf(&within, &s)}
		out.Inner.Placement, out.Inner.Eliminations = s.Moves()
	}
	return out
}

func each[A, B any](items []A, convert func(A) B) []B {
	out := make([]B, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

func names[T fmt.Stringer](items []T) []string { return each(items, T.String) }

func numbers(digits grid.DigitSet) (all []int) {
	for d := range digits.All() {
		all = append(all, int(d))
	}
	return all
}

// marksText writes digits as pencil marks are written: "357".
func marksText(digits grid.DigitSet) string {
	text := make([]byte, 0, 9)
	for d := range digits.All() {
		text = append(text, '0'+byte(d))
	}
	return string(text)
}
