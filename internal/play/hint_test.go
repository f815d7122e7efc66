package play

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// wholeHint presses Hint through one hint, and returns its last level.
func (m *match) wholeHint() game.Hint {
	t := m.p.t
	t.Helper()
	count := m.Hints + 1
	for level := 1; ; level++ {
		h := m.hint()
		if h.Level.Level != level || h.Text == "" || m.Hints != count {
			t.Fatalf("%v: press %d of hint %d gave %+v", m.Board, level, count, h)
		}
		if level == h.Levels {
			return h
		}
		if h.Placement != nil || h.Eliminations != nil || h.Wrong != nil || h.Rewind != nil {
			t.Fatalf("%v: level %d of %d gives the move away", m.Board, level, h.Levels)
		}
	}
}

// The player keeps no notes, and only ever enters the digits of hints.
func TestHintsAloneFinishEveryBand(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p := newSite(t).visitor()
	for _, band := range rating.Bands() {
		for _, played := range []int{0, 12} {
			m := p.begin(object{"puzzle": *realOf(t, band, 1)[0].Puzzle.Givens.Classic()})
			for range played {
				m.do("moves", m.right(m.blanks[random.IntN(len(m.blanks))]))
			}
			for removed := map[hint.Candidate]bool{}; !m.Completed; {
				h := m.wholeHint()
				if h.Placement == nil && len(h.Eliminations) == 0 {
					t.Fatalf("%v: the last level has no move", m.Board)
				}
				for _, x := range h.Eliminations {
					if x.Digit == m.solution[x.Cell] || removed[x] {
						t.Fatalf("%v: the elimination %v is wrong, or a repeat", m.Board, x)
					}
					removed[x] = true
				}
				if h.Placement != nil {
					m.do("moves", h.Placement)
				}
			}
			equal(t, "mistakes", m.Mistakes, 0)
			hints := m.Hints
			contains(t, strings.ToLower(m.hint().Text), "solved")
			equal(t, "hints after the finish", m.Hints, hints)
		}
	}
}

func TestAHintLastsUntilTheBoardChanges(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": classic})
	m.hint()
	m.do("moves", change(2, game.Square{}, game.Square{Marks: 1})) // Incomplete notes are no mistake.
	h := m.hint()
	equal(t, "after a pencil mark", fmt.Sprintf("%d %s %s", h.Level.Level, h.Kind, h.Technique), "2 step hidden-single")

	m.do("moves", m.right(2))
	last := m.wholeHint()
	equal(t, "the digit on a further press", *m.hint().Placement, *last.Placement)
	equal(t, "hints", m.Hints, 2)
}

func TestAMistakeComesFirstAndCanBeRewound(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": classic})
	b := m.blanks
	m.do("moves", m.wrong(b[9])).do("moves", m.right(b[9])) // mended, so not rewound
	m.do("moves", change(2, game.Square{}, game.Square{Marks: 0b1011}))
	clean := m.Game
	m.do("moves", change(2, game.Square{Marks: 0b1011}, game.Square{Digit: 1})) // clashes with nothing
	m.do("moves", m.right(b[5])).do("moves", m.wrong(b[6])).do("moves", m.right(2))

	h := m.wholeHint()
	equal(t, "kind", h.Kind, hint.Mistake)
	equal(t, "wrong cells", fmt.Sprint(h.Wrong), fmt.Sprint(b[6:7]))
	m.do("moves", object{"changes": h.Rewind, "kind": "rewind"})
	equal(t, "board", m.Board, clean.Board)
	alike(t, "notes", m.Notes, clean.Notes)
	equal(t, "kind of the next hint", m.hint().Kind, hint.Step)
}

func TestPractice(t *testing.T) {
	s := newSite(t)
	p := s.visitor()
	list := func() []game.Technique {
		return ask[struct{ Techniques []game.Technique }](p, "GET /api/techniques", nil).Techniques
	}
	suggested := func() (ids []string) {
		for _, technique := range list() {
			if technique.Suggested {
				ids = append(ids, technique.Technique.String())
			}
		}
		return ids
	}
	equal(t, "suggestions for a newcomer", len(suggested()), 0)
	p.begin(object{"puzzle": classic}).hint()
	equal(t, "suggestions after a hint", fmt.Sprint(suggested()), "[hidden-single]")

	families := map[string]bool{}
	for _, technique := range list() {
		families[technique.Family.String()] = true
		e := ask[game.Exercise](p, "POST /api/practice", object{"technique": technique.Technique})
		alike(t, "the exercise on asking again", ask[game.Exercise](p, "GET /api/practice/"+e.ID, nil), e)
		s.visitor().want(404, "GET /api/practice/"+e.ID, nil)
		equal(t, "the technique", e.Technique, technique.Technique)
		if e.Technique.LastResort() {
			continue // Package hint checks these answers, which take long to find.
		}
		worked, err := e.Hint(t.Context())
		must(t, err)
		right := hint.Answer{Placement: worked.Last().Placement, Eliminations: worked.Last().Eliminations}
		m := p.adoptExercise(&e.Exercise)
		wrong := object{"eliminations": []object{m.right(m.blanks[0])}}
		if e.Places {
			wrong = object{"placement": m.wrong(m.blanks[0])}
		}
		answer := "POST /api/practice/" + e.ID + "/answer"
		s.visitor().want(404, answer, right)
		p.want(400, answer, object{"placement": object{"cell": 81, "digit": 1}})
		equal(t, "a wrong answer", ask[hint.Verdict](p, answer, wrong).Right, false)
		equal(t, "the right answer to "+e.Name, ask[hint.Verdict](p, answer, right).Right, true)
		p.want(200, "POST /api/practice/"+e.ID+"/show", nil)
	}
	equal(t, "families", len(families), len(catalog.Families()))
	equal(t, "suggestions after practice", len(suggested()), 0)
	for _, technique := range list() {
		equal(t, technique.Name+" was practised once", technique.Practised == 1, !technique.Technique.LastResort())
	}
	p.want(200, "POST /api/practice", object{"technique": "direct-pointing"}) // The rating's ids still work.
	p.want(400, "POST /api/practice", object{"technique": "guessing"})
}

// adoptExercise treats an exercise's board as a puzzle.
func (p *player) adoptExercise(e *hint.Exercise) *match {
	board := puzzle.Puzzle{Rules: e.Puzzle.Rules, Givens: e.Board}
	return p.adopt(game.Game{Puzzle: board, Kind: board.Kind(), Givens: game.Board(board.Rules.Format(&board.Givens))})
}

func TestRewindPutsBackAWronglyStruckMark(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": classic})
	// 1, 2 and 4 fit in r1c3, where 4 is right. 2 and 6 fit in r1c4, where 6 is.
	m.do("moves", change(2, game.Square{}, game.Square{Marks: 0b1011, Struck: 0b1010}))
	m.do("moves", change(3, game.Square{}, game.Square{Marks: 0b10_0000, Struck: 0b10_0000}))
	equal(t, "lost", fmt.Sprint(ask[game.Mistakes](m.p, m.post("check"), nil).Lost), "[2 3]")
	m.do("moves", m.wrong(2))
	m.do("moves", object{"changes": m.wholeHint().Rewind, "kind": "rewind"})
	equal(t, "board", string(m.Board), classic)
	equal(t, "notes and struck in r1c3", [2]puzzle.DigitSet{m.Notes[2], m.Struck[2]}, [2]puzzle.DigitSet{0b1001, 0b10})
	equal(t, "marks in r1c4, where none was written", m.Notes[3]|m.Struck[3], 0)
	equal(t, "kind of the next hint", m.hint().Kind, hint.Step)
}

// The first release's page named no level, and could leave a removal unmade.
func TestAHintDoesNotGoOnFromARemovalThatIsStillOnShow(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": stuckBoard})
	removal := m.wholeHint().Eliminations[0]
	m.hint()
	m.do("moves", change(int(removal.Cell), game.Square{}, game.Square{Marks: 0b11001})) // all that fit
	var h game.Hint
	for level := 1; level <= 4; level++ {
		h = ask[game.Hint](m.p, m.post("hint"), object{"level": level})
	}
	equal(t, "the removal is taught again", slices.Contains(h.Eliminations, removal), true)
	equal(t, "hints", h.Game.Hints, 3)
}

func TestALevelCannotBeSkipped(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": classic})
	var levels []int
	for _, asked := range []int{4, 4, 1, 9, 2} {
		levels = append(levels, ask[game.Hint](m.p, m.post("hint"), object{"level": asked}).Level.Level)
	}
	equal(t, "levels", fmt.Sprint(levels), "[1 2 1 3 2]")
	equal(t, "hints", m.reload().Hints, 1)
	m.p.want(400, m.post("hint"), object{"level": 0})
	m.p.want(200, m.post("hint"), "anything")
}
