package catalog

import (
	"context"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// The rater knows classic puzzles only, and has its own public types. Its steps become
// the catalogue's here, and nowhere else.

// FromRating returns a step that the rater found, under the rating's name for it.
func FromRating(rated *rating.Step) Step {
	s := Step{
		Technique: Of(rated.Technique), Score: rated.Score,
		Placement: ratedCandidate(rated.Placement), Eliminations: Map(rated.Eliminations, ratedCandidate),
		Houses: Map(rated.Houses, ratedHouse), Cover: Map(rated.Cover, ratedHouse), Cells: Map(rated.Cells, ratedCell),
		Digits: rated.Digits, Variant: rated.Variant,
		Implied: Map(rated.Implied, ratedCandidate), Surplus: Map(rated.Surplus, ratedCandidate),
		Set: Set{Cells: Map(rated.Set.Cells, ratedCell), Digits: rated.Set.Digits, Hidden: rated.Set.Hidden},
	}
	for _, e := range rated.Exclusions {
		s.Exclusions = append(s.Exclusions, Exclusion{Digits: e.Digits, Repeats: e.Repeats, Emptied: ratedCell(e.Emptied)})
	}
	if c := rated.Chain; c != nil {
		s.Chain = &Chain{Shape: c.Shape, Length: c.Length, House: ratedHouse(c.House)}
		for _, branch := range c.Branches {
			s.Chain.Branches = append(s.Chain.Branches, Map(branch, ratedInference))
		}
		s.Links, s.Loop = linksOf(s.Chain), c.Shape == rating.CycleShape
	}
	return s
}

func ratedCell(c grid.Cell) puzzle.Cell { return puzzle.Cell(c) }

func ratedHouse(h grid.House) puzzle.House { return puzzle.House(h) }

func ratedCandidate(x rating.Candidate) Candidate { return at(ratedCell(x.Cell), x.Digit) }

func ratedInference(n rating.Node) Inference {
	out := Inference{
		Candidate: ratedCandidate(n.Candidate), True: n.True,
		Reason: Reason(n.Link), House: ratedHouse(n.House), Parents: n.Parents,
	}
	if n.Inner != nil {
		out.Inner = new(FromRating(n.Inner))
	}
	return out
}

// linksOf returns the strong links of one of the rating's cycles or forcing
// chains. The rater's forcing chain starts and ends with the candidate that
// clashes with both ends of the links; or, if it places a digit, ends with that
// digit's last rival and the digit itself.
func linksOf(chain *Chain) (links []Link) {
	nodes := chain.Branches[0]
	switch {
	case chain.Shape != rating.CycleShape && chain.Shape != rating.ForcingShape:
		return nil
	case nodes[0].True:
		nodes = nodes[1:]
	default:
		nodes = nodes[:len(nodes)-2]
	}
	for ; len(nodes) >= 2; nodes = nodes[2:] {
		link := Link{From: NodeAt(nodes[0].Candidate), To: NodeAt(nodes[1].Candidate)}
		if nodes[1].Reason == ByHouse {
			link.Kind, link.House = InHouse, nodes[1].House
		}
		links = append(links, link)
	}
	return links
}

// ratedMove returns the step that the rater takes on a classic board, as a move.
func (f *Finder) ratedMove(ctx context.Context, budget int64) (*Move, error) {
	p := Position{Grid: f.Grid, Candidates: f.Digits}
	rated, err := f.Rater().Next(ctx, p.ForRater(), rating.Options{Solution: *f.solution.Classic(), Budget: budget})
	if err != nil {
		return nil, err
	}
	// The rater may take an aligned exclusion first, which the catalogue does not teach.
	if !Of(rated.Technique).LastResort() {
		if m := f.Easiest(Nishio, DynamicForcingChains); m != nil {
			return m, nil
		}
	}
	s := FromRating(&rated)
	m := f.begin(s.Technique, 0)
	m.score, s.Score = s.Score, 0
	m.Placement, m.Reach = s.Placement, board.MarksOf(s.Eliminations...)
	m.Removed = m.Reach
	f.restOn(&m.Grounds, &s)
	m.Grounds.Exclude(&f.Places)
	if f.Explain {
		m.step = &s
	}
	return m, nil
}

// Rater returns the finder's own rater.
func (f *Finder) Rater() *rating.Rater {
	if f.rater == nil {
		f.rater = rating.New()
	}
	return f.rater
}
