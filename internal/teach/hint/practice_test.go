package hint_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

type drill struct {
	hint.Exercise
	solution grid.Grid
}

var made struct {
	sync.Mutex
	drills map[rating.Technique][]drill
}

// drills returns up to so many exercises on each technique of the ladder data.
func drills(t *testing.T, each int) (all []drill) {
	most := 4
	if *thorough {
		each, most = 40, 40
	}
	made.Lock()
	defer made.Unlock()
	if made.drills == nil {
		made.drills = makeDrills(t, most)
	}
	for technique := rating.HiddenSingle; technique <= rating.DynamicForcingChains; technique++ {
		some := made.drills[technique]
		if len(some) == 0 {
			t.Fatalf("no exercise on %v", technique)
		}
		all = append(all, some[:min(each, len(some))]...)
	}
	return all
}

func makeDrills(t *testing.T, each int) map[rating.Technique][]drill {
	all, rater := map[rating.Technique][]drill{}, rating.New()
	for _, z := range slices.Backward(teachtest.Ladder(t)) {
		r, err := rater.Rate(t.Context(), z.Clues, rating.Options{Solution: z.Solution})
		if err != nil {
			t.Fatal(err)
		}
		for _, technique := range rating.Techniques() {
			if r.Counts[technique] > 0 && len(all[technique]) < each {
				e, err := hint.Practice(t.Context(), z.Clues, technique)
				if err != nil {
					t.Fatalf("%v on %v: %v", technique, z.Clues, err)
				}
				all[technique] = append(all[technique], drill{e, z.Solution})
			}
		}
	}
	return all
}

func (d *drill) check(t *testing.T, answer hint.Answer) hint.Verdict {
	t.Helper()
	v, err := d.Check(t.Context(), answer)
	if err != nil {
		t.Fatalf("%v in %v: %+v: %v", d.Technique, d.Board, answer, err)
	}
	return v
}

func answerOf(s *rating.Step, move func(rating.Candidate) rating.Candidate) (a hint.Answer) {
	if s.Places() {
		a.Placement = new(hint.Candidate(move(s.Placement)))
	}
	for _, x := range s.Eliminations {
		a.Eliminations = append(a.Eliminations, hint.Candidate(move(x)))
	}
	return a
}

func TestTheWorkedAnswerIsRight(t *testing.T) {
	t.Parallel()
	for _, d := range drills(t, 2) {
		h, err := d.Hint(t.Context())
		if err != nil || h.Technique != d.Technique {
			t.Fatalf("%v in %v: the worked answer is a %v, with error %v", d.Technique, d.Board, h.Technique, err)
		}
		answer := hint.Answer{Placement: h.Last().Placement, Eliminations: h.Last().Eliminations}
		if v := d.check(t, answer); !v.Right || len(v.Drawing.Candidates) == 0 {
			t.Errorf("%v in %v: the worked answer gets %+v", d.Technique, d.Board, v)
		}
		if !d.Pencil && d.Candidates != rating.NewPosition(d.Board).Candidates {
			t.Errorf("%v in %v hides eliminations from the player", d.Technique, d.Board)
		}
	}
}

// shuffle returns a random symmetry of the rules, and its inverse.
func shuffle(seed uint64) (forth, back map[rating.Candidate]rating.Candidate) {
	forth, back = map[rating.Candidate]rating.Candidate{}, map[rating.Candidate]rating.Candidate{}
	for c := range grid.Cell(grid.Cells) {
		for d := range grid.AllDigits.All() {
			var g grid.Grid
			g[c] = d
			g = g.Shuffled(rand.New(rand.NewPCG(seed, 1)))
			at := slices.IndexFunc(g[:], func(d grid.Digit) bool { return d != 0 })
			x, y := rating.Candidate{Cell: c, Digit: d}, rating.Candidate{Cell: grid.Cell(at), Digit: g[at]}
			forth[x], back[y] = y, x
		}
	}
	return forth, back
}

// The rater scans a shuffled position in another order, and so finds other
// uses of the technique. The check must accept them all.
func TestAnyUseOfTheTechniqueIsRight(t *testing.T) {
	t.Parallel()
	all, others := drills(t, 4), map[rating.Technique]bool{}
	for seed := range uint64(5) {
		forth, back := shuffle(seed)
		for _, d := range all {
			var p rating.Position
			for x, y := range forth {
				if d.Board[x.Cell] == x.Digit {
					p.Grid[y.Cell] = y.Digit
				} else if d.Candidates[x.Cell].Has(x.Digit) {
					p.Candidates[y.Cell] |= y.Digit.Set()
				}
			}
			s, err := rating.New().Next(t.Context(), p, rating.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if s.Technique != d.Technique {
				continue
			}
			answer := answerOf(&s, func(x rating.Candidate) rating.Candidate { return back[x] })
			v := d.check(t, answer)
			if !v.Right {
				t.Errorf("%v in %v: %+v %+v gets %q", d.Technique, d.Board, answer.Placement, answer.Eliminations, v.Text)
			}
			if h, _ := d.Hint(t.Context()); !strings.HasSuffix(v.Text, h.Last().Text[strings.LastIndex(h.Last().Text, "So "):]) {
				others[d.Technique] = true
			}
		}
	}
	// The rarer patterns seldom stand twice in one position.
	if t.Logf("other uses were found of %d techniques", len(others)); len(others) < 10 {
		t.Errorf("other uses were found of only %d techniques", len(others))
	}
}

// Every candidate is tried. An elimination that is accepted must come with a
// proof that passes the proofreader, so the check accepts nothing on trust.
func TestARightAnswerComesWithItsProof(t *testing.T) {
	t.Parallel()
	trueButUnshown := 0
	for _, d := range drills(t, 1) {
		p := rating.Position{Grid: d.Board, Candidates: d.Candidates}
		for c, digits := range d.Candidates {
			for digit := range digits.All() {
				x := hint.Candidate{Cell: grid.Cell(c), Digit: digit}
				if d.Technique >= rating.AlignedTripletExclusion && c%9 != 0 && !*thorough {
					continue
				}
				v := d.check(t, hint.Answer{Eliminations: []hint.Candidate{x}})
				if !v.Right {
					trueButUnshown += strings.Count(v.Text, "does not show it")
					continue
				}
				_, removed, err := teachtest.Proofread(&p, strings.Split(v.Text, "\n")[2:])
				if err != nil || d.solution[c] == digit || !slices.Contains(removed, rating.Candidate(x)) {
					t.Fatalf("%v in %v: removing %+v: %v\n%s", d.Technique, d.Board, x, err, v.Text)
				}
			}
		}
	}
	if trueButUnshown < 1000 {
		t.Errorf("only %d true eliminations were refused", trueButUnshown)
	}
}

func exercise(t *testing.T, er rating.Score, technique rating.Technique) drill {
	t.Helper()
	ladder := teachtest.Ladder(t)
	z := ladder[slices.IndexFunc(ladder, func(z teachtest.Puzzle) bool { return z.ER == er })]
	e, err := hint.Practice(t.Context(), z.Clues, technique)
	if err != nil {
		t.Fatal(err)
	}
	return drill{e, z.Solution}
}

// Players place the extra digit of a BUG+1, where the rater removes the others.
func TestTheDigitThatATechniqueLeavesIsRight(t *testing.T) {
	d := exercise(t, 56, rating.BUG)
	for c, digits := range d.Candidates {
		if digits == 0 {
			continue
		}
		v := d.check(t, hint.Answer{Placement: &hint.Candidate{Cell: grid.Cell(c), Digit: d.solution[c]}})
		if digits.Len() == 3 && (!v.Right || !strings.Contains(v.Text, "BUG+1")) {
			t.Errorf("the extra digit gets %q", v.Text)
		}
		if !v.Right && !strings.Contains(v.Text, "is indeed") {
			t.Errorf("the true digit of cell %d gets %q", c, v.Text)
		}
	}
}

func TestWrongAnswersSayWhy(t *testing.T) {
	d := exercise(t, 32, rating.XWing)
	filled := grid.Cell(slices.IndexFunc(d.Board[:], func(d grid.Digit) bool { return d != 0 }))
	c := grid.Cell(slices.Index(d.Board[:], 0))
	truth := hint.Candidate{Cell: c, Digit: d.solution[c]}
	rival := hint.Candidate{Cell: c, Digit: slices.Collect((d.Candidates[c] &^ truth.Digit.Set()).All())[0]}
	absent := hint.Candidate{Cell: c, Digit: slices.Collect((grid.AllDigits &^ d.Candidates[c]).All())[0]}
	worked, _ := d.Hint(t.Context())
	for want, answer := range map[string]hint.Answer{
		"already filled":        {Placement: &hint.Candidate{Cell: filled, Digit: 1}},
		"is not a candidate":    {Eliminations: []hint.Candidate{absent}},
		c.String() + " is not ": {Placement: &rival},
		"the solution needs it": {Eliminations: append(worked.Last().Eliminations, truth)},
	} {
		if v := d.check(t, answer); v.Right || !strings.Contains(v.Text, want) || len(v.Drawing.Cells) != 1 {
			t.Errorf("want %q, got %+v", want, v)
		}
	}
	for name, answer := range map[string]hint.Answer{
		"empty":    {},
		"both":     {Placement: &truth, Eliminations: []hint.Candidate{rival}},
		"cell 81":  {Placement: &hint.Candidate{Cell: 81, Digit: 1}},
		"digit 0":  {Eliminations: []hint.Candidate{{Cell: c}}},
		"digit 10": {Eliminations: []hint.Candidate{{Cell: c, Digit: 10}}},
		"too many": {Eliminations: slices.Repeat([]hint.Candidate{rival}, hint.MaxEliminations+1)},
	} {
		if _, err := d.Check(t.Context(), answer); !errors.Is(err, hint.ErrBadAnswer) {
			t.Errorf("%s: error %v", name, err)
		}
	}
}

func TestPracticeNeedsAPuzzleThatUsesTheTechnique(t *testing.T) {
	z := teachtest.Parse(t, example)
	if _, err := hint.Practice(t.Context(), z.Clues, rating.Jellyfish); !errors.Is(err, hint.ErrNotNeeded) {
		t.Errorf("error %v", err)
	}
	if _, err := hint.Practice(t.Context(), grid.Grid{}, rating.HiddenSingle); err == nil {
		t.Error("an empty grid makes an exercise")
	}
}
