package sweep

// EmitHurry emits the body of what hurryPortable does in package lanes. It reads
// what the sweep of any instruction set has left.
func EmitHurry(set ISA) {
	for part := range set.Parts() {
		s := sweeperOf(set, part)
		ofBands := func(offset int) (top, middle, bottom Value) {
			return s.Load(s.state.band(offset, 0)), s.Load(s.state.band(offset, 1)), s.state.band(offset, 2)
		}
		s.Comment("Find the lanes that are full.")
		top, middle, bottom := ofBands(SolvedAt)
		s.Collect(Dead, part, s.zero())
		s.Collect(Stalled, part, s.IfZero(s.Without(s.And(s.And(top, middle), bottom), s.Constant(AllCells))))

		s.Comment("Guess at the first pair of each lane that has no naked single.")
		noSingles := s.IfZero(s.Or3(ofBands(SingleAt)))
		var pairs [3]Value
		for band := range pairs {
			pairs[band] = s.And(noSingles, s.state.band(pairsAt, band))
		}
		s.Collect(Guessed, part, s.Or(s.Or(pairs[0], pairs[1]), pairs[2]))
		s.guessFirst(pairs)
	}
	set.Finish()
}
