package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A record is a line of JSON Lines: the columns of the table, the step in
// words, the position that it was taken in, and its evidence.
type record struct {
	Puzzle       grid.Grid        `json:"puzzle"`
	Step         int              `json:"step"`
	Rating       *json.Number     `json:"rating"`
	Technique    rating.Technique `json:"technique"`
	Placement    string           `json:"placement"`
	Eliminations []string         `json:"eliminations"`
	Pattern      string           `json:"pattern"`

	Name       string    `json:"name,omitempty"`
	Text       []string  `json:"text"`
	Board      grid.Grid `json:"board"`
	Candidates []string  `json:"candidates"`
	Evidence   *evidence `json:"evidence,omitempty"`
}

// evidence has the fields of [rating.Step], with cells and houses by name.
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
	Technique    rating.Technique `json:"technique"`
	Placement    string           `json:"placement"`
	Eliminations []string         `json:"eliminations"`
	Evidence     *evidence        `json:"evidence"`
}

// jsonLines writes JSON Lines, and ends a path that stops short as table does.
func (w *path) jsonLines(out io.Writer) (err error) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	write := func(r record, p *rating.Position) {
		r.Puzzle, r.Board, r.Candidates = w.puzzle, p.Grid, each(p.Candidates[:], run)
		err = errors.Join(err, encoder.Encode(r))
	}
	end := w.each(func(number int, p *rating.Position, s *rating.Step) {
		a := words.Tell(p, s)
		r := record{
			Step: number, Rating: new(json.Number(s.Score.String())), Technique: s.Technique, Pattern: a.Pattern,
			Name: a.Name, Text: append(a.Why, a.Then...), Evidence: evidenceOf(s),
		}
		r.Placement, r.Eliminations = words.Moves(s)
		write(r, p)
	})
	if note := w.shortfall(); note != "" {
		write(record{Step: len(w.steps) + 1, Eliminations: []string{}, Text: []string{note}}, &end)
	}
	return err
}

func evidenceOf(s *rating.Step) *evidence {
	e := &evidence{
		Houses: names(s.Houses), Cover: names(s.Cover), Cells: names(s.Cells), Digits: numbers(s.Digits), Variant: s.Variant,
		Implied: each(s.Implied, candidateOf), Surplus: each(s.Surplus, candidateOf), Exclusions: each(s.Exclusions, exclusionOf),
	}
	if s.Set.Digits != 0 {
		e.Set = &set{names(s.Set.Cells), numbers(s.Set.Digits), s.Set.Hidden}
	}
	if c := s.Chain; c != nil {
		e.Chain = &chain{Shape: c.Shape.String(), Length: c.Length, Branches: each(c.Branches, func(b rating.Branch) []node { return each(b, nodeOf) })}
		if c.Shape == rating.RegionShape {
			e.Chain.House = c.House.String()
		}
	}
	return e
}

func candidateOf(x rating.Candidate) candidate { return candidate{x.Cell.String(), x.Digit} }

func exclusionOf(x rating.Exclusion) exclusion {
	e := exclusion{Digits: each(x.Digits, func(d grid.Digit) int { return int(d) }), Repeats: x.Repeats}
	if !x.Repeats {
		e.Emptied = x.Emptied.String()
	}
	return e
}

func nodeOf(n rating.Node) node {
	out := node{candidate: candidateOf(n.Candidate), True: n.True, Link: n.Link.String(), Parents: n.Parents}
	switch n.Link {
	case rating.HouseLink:
		out.House = n.House.String()
	case rating.InnerLink:
		out.Inner = &inner{Technique: n.Inner.Technique, Evidence: evidenceOf(n.Inner)}
		out.Inner.Placement, out.Inner.Eliminations = words.Moves(n.Inner)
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

// run writes digits as pencil marks are written: "357".
func run(digits grid.DigitSet) string {
	var text []byte
	for d := range digits.All() {
		text = append(text, '0'+byte(d))
	}
	return string(text)
}
