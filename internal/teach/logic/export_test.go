package logic

import "example.com/ninefold/rating"

// NewBlindProver is [NewProver] without the example's own move.
func NewBlindProver(p *rating.Position, example *rating.Step) *Prover {
	v := NewProver(p, *example)
	v.example.Placement, v.example.Eliminations = rating.Candidate{}, nil
	return v
}
