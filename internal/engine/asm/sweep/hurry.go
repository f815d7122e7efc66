package sweep

// EmitHurry emits the body of what hurryPortable does in package lanes. It reads
// what the sweep of any instruction set has left.
func EmitHurry(set ISA) {
	for part := range set.Parts() {
		s := sweeperOf(set, part)
		s.Collect(Dead, part, s.zero())
		s.Collect(Stalled, part, s.zero())
		s.Comment("Guess at the first pair of each lane that has no naked single.")
		single := func(band int) Address { return s.state.band(SingleAt, band) }
		noSingles := s.IfZero(s.Or3(s.Load(single(0)), s.Load(single(1)), single(2)))
		var pairs [3]Value
		for band := range pairs {
			pairs[band] = s.And(noSingles, s.state.band(pairsAt, band))
		}
		s.Collect(Guessed, part, s.Or(s.Or(pairs[0], pairs[1]), pairs[2]))
		s.guessFirst(pairs)
	}
	set.Finish()
}
