package explain

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A record is a line of JSON Lines: the columns of the table, the step in
// words, the position that it was taken in, and its evidence.
type record struct {
	Puzzle       string            `json:"puzzle"`
	Step         int               `json:"step"`
	Rating       *json.Number      `json:"rating"`
	Technique    catalog.Technique `json:"technique"`
	Placement    string            `json:"placement"`
	Eliminations []string          `json:"eliminations"`
	Pattern      string            `json:"pattern"`

	Name       string    `json:"name,omitempty"`
	Text       []string  `json:"text"`
	Board      string    `json:"board"`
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

	Sum    *sum     `json:"sum,omitempty"`
	Innies []string `json:"innies,omitempty"`
	Outies []string `json:"outies,omitempty"`
	Window []string `json:"window,omitempty"`
}

// A sum says that the first Added of the step's cells, less the others, make Left.
type sum struct {
	Cages        []cage  `json:"cages,omitempty"`
	Added        int     `json:"added"`
	Left         int     `json:"left"`
	Combinations [][]int `json:"combinations,omitempty"`
	Ways         [][]int `json:"ways,omitempty"`
}

type cage struct {
	Sum   int      `json:"sum"`
	Cells []string `json:"cells"`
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
	Cells []string     `json:"cells"`
	Digit puzzle.Digit `json:"digit"`
}

type candidate struct {
	Cell  string       `json:"cell"`
	Digit puzzle.Digit `json:"digit"`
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
	encoder, text := json.NewEncoder(out), l.start.Puzzle().String()
	encoder.SetEscapeHTML(false)
	write := func(r record, p *catalog.Position) {
		r.Puzzle, r.Board, r.Candidates = text, p.Format(&p.Grid), catalog.Map(p.Candidates[:len(p.Cells())], marksText)
		err = errors.Join(err, encoder.Encode(r))
	}
	end := l.each(func(number int, p *catalog.Position, s *catalog.Step) {
		a := words.Plain(p, s)
		r := record{
			Step: number, Technique: s.Technique, Pattern: a.Pattern,
			Name: a.Name, Text: append(a.Why, a.Then...), Evidence: namer{p}.evidence(s), Eureka: a.Eureka,
		}
		if s.Score != 0 {
			r.Rating = new(json.Number(s.Score.String()))
		}
		r.Placement, r.Eliminations = s.Moves(p.Rules)
		write(r, p)
	})
	if l.shortfall != "" {
		write(record{Step: len(l.steps) + 1, Eliminations: []string{}, Text: []string{l.shortfall}}, &end)
	}
	return err
}

// A namer writes the evidence of a step in a position.
type namer struct{ *catalog.Position }

func (n namer) evidence(s *catalog.Step) *evidence {
	e := &evidence{
		Houses:     catalog.Map(s.Houses, n.HouseName),
		Cover:      catalog.Map(s.Cover, n.HouseName),
		Cells:      n.cells(s.Cells),
		Digits:     numbers(s.Digits),
		Variant:    s.Variant,
		Implied:    n.candidates(s.Implied),
		Surplus:    n.candidates(s.Surplus),
		Exclusions: catalog.Map(s.Exclusions, n.exclusion),
		Fins:       n.cells(s.Fins),
		Sets:       catalog.Map(s.Sets, n.almostLockedSet),
		Colors:     catalog.Map(s.Colors, n.candidates),
		Links:      catalog.Map(s.Links, n.link),
		Loop:       s.Loop,
		Innies:     n.cells(s.Innies),
		Outies:     n.cells(s.Outies),
		Window:     n.cells(s.Window),
	}
	if s.Set.Digits != 0 {
		e.Set = &set{Cells: n.cells(s.Set.Cells), Digits: numbers(s.Set.Digits), Hidden: s.Set.Hidden}
	}
	if s.Sum != nil {
		e.Sum = &sum{
			Cages: catalog.Map(s.Sum.Cages, n.cage), Added: s.Sum.Added, Left: s.Sum.Left,
			Combinations: catalog.Map(s.Sum.Combinations, numbers), Ways: catalog.Map(s.Sum.Ways, draw.Numbers),
		}
	}
	if c := s.Chain; c != nil {
		e.Chain = &chain{Shape: c.Shape.String(), Length: c.Length, Branches: catalog.Map(c.Branches, n.branch)}
		if c.Shape == rating.RegionShape {
			e.Chain.House = n.HouseName(c.House)
		}
	}
	return e
}

// cells never returns nil, so that JSON has an empty list for none.
func (n namer) cells(list []puzzle.Cell) []string {
	return append([]string{}, catalog.Map(list, n.CellName)...)
}

func (n namer) candidate(x catalog.Candidate) candidate {
	return candidate{Cell: n.CellName(x.Cell), Digit: x.Digit}
}

func (n namer) candidates(list []catalog.Candidate) []candidate {
	return catalog.Map(list, n.candidate)
}

func (n namer) cage(i int) cage {
	return cage{Sum: n.Cages()[i].Sum, Cells: n.cells(n.Cages()[i].Cells)}
}

func (n namer) almostLockedSet(s catalog.AlmostLockedSet) almostLockedSet {
	return almostLockedSet{House: n.HouseName(s.House), Cells: n.cells(s.Cells), Digits: numbers(s.Digits)}
}

func (n namer) link(l catalog.Link) link {
	out := link{
		From: group{Cells: n.cells(l.From.Cells), Digit: l.From.Digit},
		To:   group{Cells: n.cells(l.To.Cells), Digit: l.To.Digit},
		Kind: l.Kind.String(),
	}
	switch l.Kind {
	case catalog.InHouse:
		out.House = n.HouseName(l.House)
	case catalog.InSet:
		out.Set = &l.Set
	}
	return out
}

func (n namer) exclusion(x catalog.Exclusion) exclusion {
	e := exclusion{Digits: draw.Numbers(x.Digits), Repeats: x.Repeats}
	if !x.Repeats {
		e.Emptied = n.CellName(x.Emptied)
	}
	return e
}

func (n namer) branch(branch catalog.Branch) (nodes []node) {
	for i, from := range branch {
		out := node{
			candidate: n.candidate(from.Candidate), True: from.True, Link: from.Reason.String(), Parents: from.Parents,
		}
		switch from.Reason {
		case catalog.ByHouse:
			out.House = n.HouseName(from.House)
		case catalog.ByInner:
			s := from.Inner
			if s.Score == 0 { // the rater's evidence is complete as it is
				_, s = branch.Within(n.Position, i)
			}
			out.Inner = &inner{Technique: s.Technique, Evidence: n.evidence(s)}
			out.Inner.Placement, out.Inner.Eliminations = s.Moves(n.Rules)
		}
		nodes = append(nodes, out)
	}
	return nodes
}

func numbers(digits puzzle.DigitSet) []int { return draw.Numbers(slices.Collect(digits.All())) }

// marksText writes digits as pencil marks are written: "357".
func marksText(digits puzzle.DigitSet) string {
	text := make([]byte, 0, puzzle.MaxSide)
	for d := range digits.All() {
		text = append(text, puzzle.Symbol(d))
	}
	return string(text)
}
