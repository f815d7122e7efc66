package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A Move is a step as a search needs it: what it does and what it rests on, with
// no evidence unless that was asked for.
type Move struct {
	Technique Technique
	Placement Candidate // its Digit is 0 if the move places nothing

	Reach   board.Marks // all that the pattern rules out, on the board or not
	Removed board.Marks // the part of Reach that was on the board

	// Grounds are the candidates that the move needs to be gone. It is valid in
	// any position with the same digits that has none of them.
	Grounds board.Marks

	size   int          // of the pattern, in links, houses or cells
	search Technique    // whose finder reported it
	score  rating.Score // of a step that the rater found
	listed bool         // by its conclusion alone
	step   *Step        // nil unless the finder explains
}

// Step returns the step of an explained move, as it stands in a position where
// its grounds hold.
func (m *Move) Step(p *Position) Step {
	if m.Technique.Single() {
		return Single(p, m.Technique, m.Placement)
	}
	s := *m.step
	if !s.Places() {
		s.Eliminations = Filter(m.Reach.List(), p.Has)
	}
	s.refit(p)
	return s
}

// A Finder is one worker's scratch space for finding moves. Once it has grown,
// it allocates only to explain and to list. The zero value is ready for
// [Finder.Load]. It is not safe for concurrent use.
type Finder struct {
	// Board is the position that is searched. The caller plays moves on it.
	board.Board

	// Explain makes moves carry their evidence, for [Move.Step].
	Explain bool

	// Hasty leaves out those of a move's Grounds that are dear to work out.
	Hasty bool

	solution      puzzle.Grid // zero if there are several
	truth         board.Marks // the same, by digit
	solved        bool        // the solution is known, and serves to skip what cannot be a step
	unique        bool        // there is one solution
	marksAreClues bool
	givens        board.Cells
	bivalue       board.Cells // the cells with two candidates

	kind    puzzle.Kind
	applies [Count]bool // the techniques that hold under its rules

	goal      goal
	complete  bool      // the search must miss nothing that the technique removes
	technique Technique // the one that is being looked for
	move      Move      // the one that is being reported
	moves     []Move    // those listed so far
	listed    map[board.Marks]int
	only      *board.Marks // if not nil, the one conclusion to list
	removed   board.Marks  // by all the moves so far

	memory     memory
	sets       setList
	graph      graph
	colors     []cluster
	colorLinks []link
	parts      []part
	links      []link
	sums       sumMemory
	leftovers  []leftover    // nil until they are needed
	windows    []board.Cells // likewise
	equation   equation      // the one in hand
	refuted    []refutation  // see [forcingSearch.sweep]
	spent      int64         // on forcing chains
	rater      *rating.Rater
	inner      *Finder // finds the steps inside a forcing chain
}

// A goal is what a search is for.
type goal uint8

const (
	firstMove      goal = iota // one move, and of a chain the shortest
	everyMove                  // a list of all
	everyOutcome               // a list of the smallest move for each conclusion
	everyCandidate             // only what all the moves remove between them
)

// Load sets the finder to a position.
func (f *Finder) Load(p *Position) {
	f.Start(p.Geometry, &p.Grid)
	f.Narrow(&p.Candidates)
	f.know(&p.Solution)
	f.givens = puzzle.SetOf(Filter(f.Cells(), func(c puzzle.Cell) bool { return p.Givens[c] != 0 })...)
	f.marksAreClues = p.MarksAreClues
}

// LoadPuzzle is [Finder.Load] for the position that [Start] returns, and faster. It
// leaves the board to be settled, so that singles can be filled in first.
func (f *Finder) LoadPuzzle(z *puzzle.Puzzle, solution *puzzle.Grid) {
	g := f.Geometry
	if g == nil || g.Rules != z.Rules {
		g = board.GeometryOf(z.Rules)
	}
	f.Begin(g, &z.Givens)
	f.know(solution)
	f.givens, f.marksAreClues = f.Everywhere.Without(f.Empty), false
}

func (f *Finder) know(solution *puzzle.Grid) {
	f.solution, f.solved, f.unique = *solution, solution[0] != 0, solution[0] != 0
	f.spent, f.refuted = 0, nil
	f.truth.Clear()
	for _, c := range f.Cells() {
		f.truth.Add(solution[c].Set(), puzzle.Only(c))
	}
	if len(f.Cages()) > 0 {
		f.sums.forget(f.Everywhere)
	}
}

// Solution returns the solution that the finder was given.
func (f *Finder) Solution() *puzzle.Grid { return &f.solution }

// Truth returns the candidates of the solution.
func (f *Finder) Truth() *board.Marks { return &f.truth }

func (f *Finder) prepare(g goal) {
	f.goal, f.complete = g, false
	if f.memory.geometry != f.Geometry {
		f.adapt()
	}
	f.update()
}

// adapt sets the finder to the rules of its board.
func (f *Finder) adapt() {
	if kind := f.Kind(); kind != f.kind || !f.applies[HiddenSingle] {
		f.kind = kind
		for t := range Technique(Count) {
			f.applies[t] = table[t].find != nil && t.holdsFor(kind)
		}
	}
	f.sums.reset(f.Geometry)
	f.leftovers, f.windows = nil, nil
}

func (f *Finder) search(t Technique) bool {
	f.technique = t
	return f.applies[t] && table[t].find(f)
}

// Easiest returns a move of the easiest technique from one up to another that has
// any, or nil. The move is valid until the next search.
func (f *Finder) Easiest(from, to Technique) *Move {
	f.prepare(firstMove)
	for t := from; t <= to; t++ {
		if t.RatingOnly() {
			continue
		}
		// A chain through almost locked sets is harder than their own patterns.
		if f.search(t) || t == DeathBlossom && f.chainThroughSets() {
			return &f.move
		}
	}
	return nil
}

// Removable returns all that the steps of a technique remove between them. A
// placement counts as removing the other candidates of its cell.
func (f *Finder) Removable(t Technique) *board.Marks {
	f.prepare(everyCandidate)
	f.complete = true
	f.searchAll(withCases(t))
	return &f.removed
}

// withCases returns a technique and all that are cases of it, from the easiest.
func withCases(t Technique) []Technique {
	all := []Technique{t}
	for _, special := range table[t].cases {
		all = append(all, withCases(special)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Outcomes returns a move for each conclusion that the techniques reach: if the
// finder explains, the smallest. The list is valid until the next search.
func (f *Finder) Outcomes(techniques ...Technique) []Move {
	f.prepare(everyOutcome)
	return f.searchAll(techniques)
}

func (f *Finder) searchAll(techniques []Technique) []Move {
	if f.listed == nil {
		f.listed = map[board.Marks]int{}
	}
	clear(f.listed)
	f.moves, f.removed = f.moves[:0], board.Marks{}
	for _, t := range techniques {
		f.search(t)
	}
	return f.moves
}

// Explained returns a move with its evidence. If it has none, it must be one that
// [Finder.Outcomes] listed on the same board, and the finder must now explain.
func (f *Finder) Explained(m *Move) *Move {
	if m.step != nil {
		return m
	}
	f.only = &m.Removed
	moves := f.Outcomes(m.search)
	f.only = nil
	return &moves[0]
}

// begin starts a move, for a finder to fill in Reach and Grounds and then report.
func (f *Finder) begin(t Technique, size int) *Move {
	m := &f.move
	m.Technique, m.Placement, m.size, m.search = t, Candidate{}, size, f.technique
	m.score, m.listed, m.step = 0, false, nil
	m.Reach.Clear()
	m.Removed.Clear()
	m.Grounds.Clear()
	return m
}

// beginPlacement starts a move that places a digit.
func (f *Finder) beginPlacement(x Candidate) *Move {
	m := f.begin(f.technique, 1)
	m.Placement = x
	m.Reach.Add(f.AllDigits&^x.Digit.Set(), puzzle.Only(x.Cell))
	return m
}

// report offers the move that was begun, which may turn out to change nothing.
// It calls evidence only if that is wanted, and returns true if the search is over.
func (f *Finder) report(evidence func(*Step)) bool {
	m := &f.move
	m.Removed.Common(&m.Reach, &f.Places)
	if m.Placement.Digit == 0 && !m.Removed.Any() {
		return false
	}
	f.removed.Include(&m.Removed)
	if !f.wants(&m.Removed, m.size) {
		return false
	}
	m.Grounds.Exclude(&f.Places)
	if f.Explain {
		m.step = &Step{Technique: m.Technique, Placement: m.Placement}
		evidence(m.step)
	}
	if f.goal == firstMove {
		return true
	}
	if f.goal == everyOutcome {
		m.listed = true
		if i, ok := f.listed[m.Removed]; ok {
			f.moves[i] = *m
			return false
		}
		f.listed[m.Removed] = len(f.moves)
	}
	f.moves = append(f.moves, *m)
	return false
}

// wants reports whether a move of that size with those eliminations belongs
// in the list.
func (f *Finder) wants(removed *board.Marks, size int) bool {
	switch f.goal {
	case everyOutcome:
		i, ok := f.listed[*removed]
		return (!ok || size < f.moves[i].size) && (f.only == nil || *f.only == *removed)
	case everyCandidate:
		return false
	default:
		return true
	}
}
