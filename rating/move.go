package rating

import (
	"slices"

	"example.com/ninefold/solver/grid"
)

// A move is what a finder returns: a step without its evidence, unless that
// was asked for. The finder's owner reuses it.
type move struct {
	technique Technique
	score     Score
	placement candidate // or noCandidate
	removals  []candidate
	evidence  Step // only the fields of evidence, and only when explaining
}

// begin empties the move for a technique that has just one score.
func (m *move) begin(t Technique) {
	m.technique, m.score = t, techniques[t].lowest
	m.placement, m.removals = noCandidate, m.removals[:0]
}

// eliminate adds the candidates that b has of the digits in the cells, and
// reports whether the move now removes anything.
func (m *move) eliminate(b *board, cells cellSet, digits mask) bool {
	for ; digits != 0; digits = digits.rest() {
		d := digits.first()
		for s := cells.And(b.places[d]); s.Any(); s = s.Rest() {
			m.removals = append(m.removals, candidateAt(s.First(), d))
		}
	}
	return len(m.removals) > 0
}

// step returns the move with its evidence.
func (m *move) step() Step {
	s := m.evidence
	s.Technique, s.Score = m.technique, m.score
	if m.placement != noCandidate {
		s.Placement = m.placement.export()
	} else {
		s.Eliminations = exportAll(m.removals)
	}
	return s
}

// exportAll returns the candidates by cell, then digit.
func exportAll(list []candidate) []Candidate {
	all := make([]Candidate, len(list))
	for i, x := range slices.Sorted(slices.Values(list)) {
		all[i] = x.export()
	}
	return all
}

// housesAt returns the houses that are numbered from first by the mask.
func housesAt(first grid.House, m mask) (houses []grid.House) {
	for ; m != 0; m = m.rest() {
		houses = append(houses, first+grid.House(m.first()))
	}
	return houses
}
