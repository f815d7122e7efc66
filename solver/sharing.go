package solver

import "example.com/ninefold/internal/engine/lanes"

// sharing keeps track of the lanes that work on one puzzle, its team. They are
// kept in the order in which a single lane would have come to their branches.
// The solution that is reported is the first in that order, so it does not
// depend on how many lanes were free.
type sharing struct {
	before, after [lanes.Width]int8 // each lane's neighbours in its team, or nobody
	trailing      lanes.Set         // those that come after a solution of their puzzle
	counted       lanes.Set         // those whose puzzle has its final count
}

const nobody = -1

// begin makes a team of a lane that has taken a new puzzle.
func (s *sharing) begin(lane int) { s.before[lane], s.after[lane] = nobody, nobody }

// follow puts a lane straight after the one that gave it a branch.
func (s *sharing) follow(lane, donor int) {
	next := s.after[donor]
	s.before[lane], s.after[lane], s.after[donor] = int8(donor), next, int8(lane)
	if next != nobody {
		s.before[next] = int8(lane)
	}
	if s.trailing.Has(donor) {
		s.trailing |= 1 << lane
	}
	if s.counted.Has(donor) {
		s.counted |= 1 << lane
	}
}

// end takes a lane out of its team.
func (s *sharing) end(lane int) {
	previous, next := s.before[lane], s.after[lane]
	if previous != nobody {
		s.after[previous] = next
	}
	if next != nobody {
		s.before[next] = previous
	}
	s.trailing &^= 1 << lane
	s.counted &^= 1 << lane
}

// from returns a lane and those that come after it.
func (s *sharing) from(lane int) (set lanes.Set) {
	for ; lane != nobody; lane = int(s.after[lane]) {
		set |= 1 << lane
	}
	return set
}

func (s *sharing) team(lane int) lanes.Set {
	for s.before[lane] != nobody {
		lane = int(s.before[lane])
	}
	return s.from(lane)
}

// claimFirst notes that a lane has found a solution. It reports whether that
// comes before all the others found so far.
func (s *sharing) claimFirst(lane int) bool {
	if s.trailing.Has(lane) {
		return false
	}
	s.trailing |= s.from(lane)
	return true
}

// finishCount notes that a lane's puzzle has its final count, and returns the
// lanes that can stop. The rest may still find an earlier solution.
func (s *sharing) finishCount(lane int) lanes.Set {
	team := s.team(lane)
	s.counted |= team
	return team & s.trailing
}
