package notation

import "example.com/ninefold/solver/grid"

// A Sink takes the findings of one file in order. It drops the solution that
// follows a puzzle, checks the rules, and numbers what is left.
type Sink struct {
	// Emit gets each finding that is left, and its number.
	Emit func(f *Finding, number int)
	// SkipRules leaves clashing givens unreported.
	SkipRules bool

	started bool
	puzzles int
	// offset is what the indexes of a numbered file add to puzzles.
	offset int
	// previous is the last puzzle, while its solution may still follow.
	previous    grid.Grid
	hasPrevious bool
}

// Started reports whether there has been a puzzle or a fault.
func (s *Sink) Started() bool { return s.started }

// Puzzles returns the count of puzzles so far, damaged ones included.
func (s *Sink) Puzzles() int { return s.puzzles }

// Next returns the number that the next puzzle will have.
func (s *Sink) Next() int { return s.puzzles + s.offset }

// Renumber gives the next grid an index, which shows that it is no solution.
func (s *Sink) Renumber(index int) {
	s.offset = index - s.puzzles
	s.hasPrevious = false
}

// Add takes a puzzle, sound or damaged.
func (s *Sink) Add(f *Finding) {
	if f.Fault != nil {
		s.hasPrevious = false
		s.Fault(f.Line, f.Fault)
		return
	}
	if f.Variant != nil {
		if err := f.Variant.Check(); err != nil && !s.SkipRules {
			f.Fault = &Fault{Cause: Duplicate, Text: err.Error()}
		}
		s.hasPrevious = false
		s.emit(f)
		return
	}
	full := IsFull(&f.Grid)
	if full && s.hasPrevious && !f.StandsAlone && f.Grid.Solves(s.previous) {
		s.hasPrevious = false
		return
	}
	s.previous, s.hasPrevious = f.Grid, !full
	if !s.SkipRules {
		if err := f.Grid.Check(); err != nil {
			f.Fault = &Fault{Cause: Duplicate, Text: err.Error()}
		}
	}
	s.emit(f)
}

// Fault takes a fault that has no grid. Line 0 stands for the whole file.
func (s *Sink) Fault(line int, fault *Fault) { s.emit(&Finding{Line: line, Fault: fault}) }

// Bypass counts n sound puzzles that the caller has dealt with itself.
func (s *Sink) Bypass(n int, last *grid.Grid) {
	s.puzzles += n
	s.previous, s.hasPrevious = *last, true
}

func (s *Sink) emit(f *Finding) {
	number := s.Next()
	s.started = true
	if StandsForPuzzle(f.Line, f.Fault) {
		s.puzzles++
	}
	s.Emit(f, number)
}
