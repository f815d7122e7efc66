package hint_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

type drill struct {
	hint.Exercise
	solution puzzle.Grid
}

// invented returns so many exercises on each technique of the catalogue.
func invented(t *testing.T, each uint64) (all []drill) {
	if *thorough {
		each = 20
	}
	for _, technique := range catalog.All() {
		for seed := range each {
			all = append(all, invent(t, technique, seed))
		}
	}
	return all
}

func invent(t *testing.T, technique catalog.Technique, seed uint64) drill {
	t.Helper()
	e, err := hint.Invent(t.Context(), technique, seed)
	if err != nil || e.Technique != technique {
		t.Fatalf("%v, seed %d: an exercise on %v, and error %v", technique, seed, e.Technique, err)
	}
	return drill{Exercise: e, solution: teachtest.Parse(t, e.Puzzle.String()).Solution}
}

// released returns exercises as the first release stored them: positions on the
// rated path, under the rating's ids.
func released(t *testing.T, each int) (all []drill) {
	if *thorough {
		each = 40
	}
	made, solver := map[rating.Technique]int{}, new(paths.Solver)
	for _, z := range slices.Backward(teachtest.Ladder(t)) {
		steps, r, err := solver.Rated(t.Context(), z.Start(), 0)
		if err != nil {
			t.Fatal(err)
		}
		for p, s := range teachtest.Along(z.Start(), steps) {
			if rated, _ := s.Technique.Rated(); r.Counts[rated] > 0 && made[rated] < each {
				r.Counts[rated], made[rated] = 0, made[rated]+1
				e := hint.Exercise{
					Technique: s.Technique, Puzzle: z.Puzzle, Board: p.Grid, Candidates: p.Candidates,
					Places: s.Places() && s.Chain == nil, Pencil: true,
				}
				all = append(all, drill{Exercise: e, solution: z.Solution})
			}
		}
	}
	return all
}

// position returns the drill's board and candidates.
func (d *drill) position() *catalog.Position {
	p := catalog.Start(puzzle.Puzzle{Rules: d.Puzzle.Rules, Givens: d.Board}, &d.solution)
	p.Candidates = d.Candidates
	return &p
}

func (d *drill) check(t *testing.T, answer hint.Answer) hint.Verdict {
	t.Helper()
	v, err := d.Check(t.Context(), answer)
	if err != nil {
		t.Fatalf("%v in %v: %+v: %v", d.Technique, d.Board, answer, err)
	}
	return v
}

func answerOf(s *catalog.Step, move func(catalog.Candidate) catalog.Candidate) (a hint.Answer) {
	if s.Places() {
		a.Placement = new(move(s.Placement))
	}
	for _, x := range s.Eliminations {
		a.Eliminations = append(a.Eliminations, move(x))
	}
	return a
}

func TestTheWorkedAnswerIsRight(t *testing.T) {
	t.Parallel()
	for _, d := range append(invented(t, 2), released(t, 2)...) {
		h, err := d.Hint(t.Context())
		if err != nil || h.Technique.TaughtAs() != d.Technique.TaughtAs() {
			t.Fatalf("%v in %v: the worked answer is a %v, with error %v", d.Technique, d.Board, h.Technique, err)
		}
		answer := hint.Answer{Placement: h.Last().Placement, Eliminations: h.Last().Eliminations}
		if v := d.check(t, answer); !v.Right || len(v.Drawing.Candidates) == 0 {
			t.Errorf("%v in %v: the worked answer gets %+v", d.Technique, d.Board, v)
		}
		shown, err := d.Show(t.Context())
		lines := strings.Split(shown.Text, "\n")
		// Different arguments inside a forcing chain may have a link in common.
		repeats := len(slices.Compact(slices.Sorted(slices.Values(lines)))) < len(lines) && !d.Technique.LastResort()
		if err != nil || shown.Right || repeats {
			t.Errorf("%v in %v: error %v, or a line twice in:\n%s", d.Technique, d.Board, err, shown.Text)
		}
		checkFrames(t, shown.Text, shown.Frames)
		if !d.Pencil && d.Candidates != catalog.Start(d.position().Puzzle(), &d.solution).Candidates {
			t.Errorf("%v in %v hides eliminations from the player", d.Technique, d.Board)
		}
	}
}

func TestAnArgumentInsideAChainIsToldOnce(t *testing.T) {
	t.Parallel()
	argument := regexp.MustCompile(`by the argument below.*\n((?: +[^[ ].*\n){3,})`)
	cited := 0
	for seed := range uint64(5) {
		d := invent(t, catalog.NestedForcingChains, seed)
		shown, err := d.Show(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := teachtest.Proofread(d.position(), strings.Split(shown.Text, "\n")[1:]); err != nil {
			t.Errorf("%v: %v", d.Board, err)
		}
		for _, m := range argument.FindAllStringSubmatch(shown.Text, -1) {
			// Two tellings of one argument differ at most in their last line.
			lines := strings.SplitAfter(m[1], "\n")
			if body := strings.Join(lines[:len(lines)-2], ""); strings.Count(shown.Text, body) > 1 {
				t.Errorf("%v: this is told twice:\n%s", d.Board, body)
			}
		}
		cited += strings.Count(shown.Text, "the same argument as line")
	}
	if cited == 0 {
		t.Error("no chain uses an argument twice")
	}
}

// shuffle returns a random symmetry of the rules, and its inverse.
func shuffle(seed uint64) (forth, back map[catalog.Candidate]catalog.Candidate) {
	forth, back = map[catalog.Candidate]catalog.Candidate{}, map[catalog.Candidate]catalog.Candidate{}
	for c := range puzzle.Cell(grid.Cells) {
		for d := range grid.AllDigits.All() {
			var g grid.Grid
			g[c] = d
			g = g.Shuffled(rand.New(rand.NewPCG(seed, 1)))
			at := slices.IndexFunc(g[:], func(d grid.Digit) bool { return d != 0 })
			x, y := catalog.Candidate{Cell: c, Digit: d}, catalog.Candidate{Cell: puzzle.Cell(at), Digit: g[at]}
			forth[x], back[y] = y, x
		}
	}
	return forth, back
}

// The rater scans a shuffled position in another order, and so finds other
// uses of the technique. The check must accept them all.
func TestAnyUseOfTheTechniqueIsRight(t *testing.T) {
	t.Parallel()
	all, others := released(t, 3), map[catalog.Technique]bool{}
	for seed := range uint64(3) {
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
			if catalog.Of(s.Technique) != d.Technique {
				continue
			}
			answer := answerOf(new(catalog.FromRating(&s)), func(x catalog.Candidate) catalog.Candidate { return back[x] })
			v := d.check(t, answer)
			if !v.Right {
				t.Errorf("%v in %v: %+v %+v gets %q", d.Technique, d.Board, answer.Placement, answer.Eliminations, v.Text)
			}
			if shown, _ := d.Show(t.Context()); !strings.HasSuffix(v.Text, shown.Text) {
				others[d.Technique] = true
			}
		}
	}
	// The rarer patterns seldom stand twice in one position.
	if len(others) < 10 {
		t.Errorf("other uses were found of only %d techniques", len(others))
	}
}

// An elimination that is accepted must come with a proof that passes the
// proofreader, so the check accepts nothing on trust. One that is refused must
// come with a reason, and what that says of the board must be so.
func TestEveryVerdictCanBeChecked(t *testing.T) {
	t.Parallel()
	right, shownWays := 0, 0
	for _, d := range invented(t, 1) {
		if d.Technique.Single() || !d.Puzzle.IsClassic() || d.Technique >= catalog.DynamicForcingChains {
			continue
		}
		for _, x := range d.picks(t) {
			v := d.check(t, hint.Answer{Eliminations: []hint.Candidate{x}})
			lines := strings.Split(v.Text, "\n")
			if !v.Right {
				shownWays += checkReason(t, &d, x, &v)
				continue
			}
			right++
			placed, removed, err := teachtest.Proofread(d.position(), lines[1:])
			isShown := slices.Contains(removed, x) || len(placed) > 0
			if err != nil || d.solution[x.Cell] == x.Digit || !isShown {
				t.Fatalf("%v in %v: removing %+v: %v\n%s", d.Technique, d.Board, x, err, v.Text)
			}
		}
	}
	if right < 50 || shownWays < 200 {
		t.Errorf("only %d answers were right, and %d reasons showed a way to keep the candidate", right, shownWays)
	}
}

// picks returns the worked answer's eliminations, and a sample of all candidates.
func (d *drill) picks(t *testing.T) []hint.Candidate {
	worked, err := d.Hint(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	picks := worked.Last().Eliminations
	for c, digits := range d.Candidates {
		for digit := range digits.All() {
			if (c+int(digit))%12 == 0 || *thorough {
				picks = append(picks, hint.Candidate{Cell: puzzle.Cell(c), Digit: digit})
			}
		}
	}
	return picks
}

var digitInCell = regexp.MustCompile(`(\d) in r(\d)c(\d)`)

// checkReason returns how many ways to fill cells beside x a reason shows, and
// fails unless each keeps to the candidates and the rules.
func checkReason(t *testing.T, d *drill, x hint.Candidate, v *hint.Verdict) (ways int) {
	t.Helper()
	lines := strings.Split(v.Text, "\n")
	if len(lines) < 2 || !slices.Equal(v.Wrong, []hint.Candidate{x}) {
		t.Fatalf("%v in %v: %+v gets no reason: %+v", d.Technique, d.Board, x, v)
	}
	name := puzzle.Classic.CellName(x.Cell)
	if !strings.Contains(strings.Join(lines[1:], ""), name) && !strings.Contains(v.Text, "a further step") {
		t.Errorf("%v in %v: the reason does not speak of %+v:\n%s", d.Technique, d.Board, x, v.Text)
	}
	for _, line := range lines[1:] {
		if strings.HasPrefix(line, "To avoid a second solution") {
			continue // It lists alternatives.
		}
		if strings.Contains(line, " in each of ") {
			line = strings.ReplaceAll(line, " r", fmt.Sprintf(" %d in r", x.Digit))
		}
		board := d.Board
		board[x.Cell] = x.Digit
		facts := digitInCell.FindAllStringSubmatch(line, -1)
		sound := true
		for _, fact := range facts {
			c, digit := 9*(fact[2][0]-'1')+fact[3][0]-'1', grid.Digit(fact[1][0]-'0')
			sound = sound && d.Candidates[c].Has(digit)
			board[c] = digit
		}
		if len(facts) > 1 {
			ways++
			if !sound || puzzle.Classic.Check(&board) != nil || board[x.Cell] != x.Digit {
				t.Errorf("%v in %v: %q is no way to keep %+v", d.Technique, d.Board, line, x)
			}
		}
	}
	return ways
}

// Players place the extra digit of a BUG+1, where the rater removes the others.
func TestTheDigitThatATechniqueLeavesIsRight(t *testing.T) {
	var d drill
	for seed := uint64(0); ; seed++ {
		d = invent(t, catalog.BUG, seed)
		if shown, _ := d.Show(t.Context()); strings.HasPrefix(shown.Text, "BUG+1") {
			break
		}
		if seed == 50 {
			t.Fatal("no exercise is a BUG+1")
		}
	}
	for c, digits := range d.Candidates {
		if digits == 0 {
			continue
		}
		v := d.check(t, hint.Answer{Placement: &hint.Candidate{Cell: puzzle.Cell(c), Digit: d.solution[c]}})
		if digits.Len() == 3 && (!v.Right || !strings.Contains(v.Text, "BUG+1")) {
			t.Errorf("the extra digit gets %q", v.Text)
		}
		if !v.Right && !strings.Contains(v.Text, "is indeed") {
			t.Errorf("the true digit of cell %d gets %q", c, v.Text)
		}
	}
}

func TestAWrongPickIsSetAgainstTheExtraOfABUG(t *testing.T) {
	for seed := range uint64(4) {
		d := invent(t, catalog.BUG, seed)
		for _, x := range d.picks(t) {
			v := d.check(t, hint.Answer{Eliminations: []hint.Candidate{x}})
			if !v.Right && !strings.Contains(v.Text, "To avoid a second solution, it needs") {
				t.Errorf("%v: %+v gets:\n%s", d.Board, x, v.Text)
			}
		}
	}
}

func TestWrongAnswersSayWhy(t *testing.T) {
	d := invent(t, catalog.XWing, 1)
	filled := puzzle.Cell(slices.IndexFunc(d.Board[:], func(d grid.Digit) bool { return d != 0 }))
	c := puzzle.Cell(slices.Index(d.Board[:], 0))
	truth := hint.Candidate{Cell: c, Digit: d.solution[c]}
	rival := hint.Candidate{Cell: c, Digit: slices.Collect((d.Candidates[c] &^ truth.Digit.Set()).All())[0]}
	absent := hint.Candidate{Cell: c, Digit: slices.Collect((grid.AllDigits &^ d.Candidates[c]).All())[0]}
	worked, _ := d.Hint(t.Context())
	for want, answer := range map[string]hint.Answer{
		"already filled":                        {Placement: &hint.Candidate{Cell: filled, Digit: 1}},
		"is not a candidate":                    {Eliminations: []hint.Candidate{absent}},
		puzzle.Classic.CellName(c) + " is not ": {Placement: &rival},
		"the solution needs it":                 {Eliminations: append(worked.Last().Eliminations, truth)},
	} {
		if v := d.check(t, answer); v.Right || !strings.Contains(v.Text, want) || len(v.Wrong) != 1 {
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
	if _, err := hint.Practice(t.Context(), z.Puzzle, catalog.Jellyfish); !errors.Is(err, hint.ErrNotNeeded) {
		t.Errorf("error %v", err)
	}
	if _, err := hint.Practice(t.Context(), puzzle.Of(grid.Grid{}), catalog.HiddenSingle); err == nil {
		t.Error("an empty grid makes an exercise")
	}
}

func TestAWrongPlacementNamesItsRivals(t *testing.T) {
	z := teachtest.Parse(t, example)
	e, err := hint.Practice(t.Context(), z.Puzzle, catalog.HiddenSingle)
	if err != nil || e.Board != z.Givens {
		t.Fatal(e.Board, err)
	}
	v, err := e.Check(t.Context(), hint.Answer{Placement: &hint.Candidate{Cell: 0, Digit: 5}})
	want := "r1c1 is not 5.\nIn box 1, 5 also fits r1c2.\nIn row 1, 5 also fits r1c2.\nIn column 1, 5 also fits r2c1."
	if err != nil || v.Text != want {
		t.Errorf("error %v, and:\n%s", err, v.Text)
	}
}

func TestEveryIDOfTheRatingCanStillBePractised(t *testing.T) {
	t.Parallel()
	for _, rated := range rating.Techniques() {
		technique := catalog.Of(rated)
		if !slices.Contains(catalog.All(), technique.TaughtAs()) {
			t.Errorf("no lesson teaches %v", technique)
		}
		d := invent(t, technique, 7)
		if _, err := d.Show(t.Context()); err != nil {
			t.Errorf("%v: %v", technique, err)
		}
	}
}

func TestASeedNamesAnExercise(t *testing.T) {
	for _, technique := range []catalog.Technique{catalog.Pointing, catalog.Jellyfish} {
		if first := invent(t, technique, 1); first != invent(t, technique, 1) || first == invent(t, technique, 2) {
			t.Errorf("%v: the exercise does not follow the seed", technique)
		}
	}
}

// BenchmarkInvent reports the time to make an exercise on each technique.
func BenchmarkInvent(b *testing.B) {
	for _, technique := range catalog.All() {
		b.Run(technique.String(), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := hint.Invent(b.Context(), technique, seed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEveryTechniqueOfAFurtherRuleCanBePractised(t *testing.T) {
	t.Parallel()
	for _, technique := range catalog.All() {
		if technique.Kind().IsClassic() {
			continue
		}
		puzzles := map[string]bool{}
		for seed := range uint64(4) {
			d := invent(t, technique, seed)
			puzzles[d.Puzzle.String()] = true
			text, err := json.Marshal(d.Exercise)
			var stored drill
			if err := errors.Join(err, json.Unmarshal(text, &stored.Exercise)); err != nil || stored.Candidates != d.Candidates {
				t.Fatalf("%v: %s does not come back: %v", technique, text, err)
			}
			c := puzzle.Cell(slices.Index(d.Board[:], 0))
			truth := hint.Candidate{Cell: c, Digit: d.solution[c]}
			v := stored.check(t, hint.Answer{Eliminations: []hint.Candidate{truth}})
			if v.Right || !strings.Contains(v.Text, "\n") {
				t.Errorf("%v in %v: removing a true candidate gets %q", technique, d.Puzzle, v.Text)
			}
		}
		if len(puzzles) < 2 {
			t.Errorf("every exercise on %v is the same", technique)
		}
	}
}

func TestAWrongAnswerUnderAFurtherRuleIsToldOnceWhereToLook(t *testing.T) {
	for _, technique := range []catalog.Technique{catalog.InnieOutie, catalog.LawOfLeftovers} {
		d := invent(t, technique, 0)
		var answer hint.Answer
		for _, x := range d.position().Among(d.Puzzle.Rules.Cells(), grid.AllDigits) {
			isTrue := d.solution[x.Cell] == x.Digit
			if technique == catalog.InnieOutie && !isTrue {
				answer.Placement = &x
			} else if technique == catalog.LawOfLeftovers && isTrue && len(answer.Eliminations) < 3 {
				answer.Eliminations = append(answer.Eliminations, x)
			}
		}
		v := d.check(t, answer)
		if v.Right || strings.Count(v.Text, "\nLook at") != 1 || strings.Contains(v.Text, "also fits") {
			t.Errorf("%v:\n%s", technique, v.Text)
		}
	}
}

// skyscrapers has two, of which each removes a 4 that is a node of the other.
func skyscrapers(t *testing.T) drill {
	z := teachtest.Parse(t, "..1.9267....176..8.67.43.1..8.257391713689245592314867.7.43518.1..728.....89617..")
	e, err := hint.Practice(t.Context(), z.Puzzle, catalog.Skyscraper)
	if err != nil {
		t.Fatal(err)
	}
	return drill{Exercise: e, solution: z.Solution}
}

func TestTwoPatternsBothShowWhatTheyRemove(t *testing.T) {
	d, picks := skyscrapers(t), []hint.Candidate{{Cell: 8, Digit: 4}, {Cell: 64, Digit: 4}}
	v := d.check(t, hint.Answer{Eliminations: picks})
	if !v.Right || strings.Count(v.Text, "Skyscraper:") != 2 || strings.HasPrefix(v.Text, "Right") {
		t.Fatalf("the verdict is %+v", v)
	}
	for _, x := range picks {
		if !slices.Contains(v.Drawing.Candidates, draw.CandidateMark{Candidate: x, Role: draw.Eliminate}) {
			t.Errorf("%+v is not drawn as removed: %+v", x, v.Drawing.Candidates)
		}
	}
}

func TestEachWrongPickIsExplainedAndNoneIsDrawnAsTrue(t *testing.T) {
	d := skyscrapers(t)
	var picks []hint.Candidate
	for _, x := range d.position().Among(puzzle.Classic.Cells(), grid.AllDigits) {
		if !d.check(t, hint.Answer{Eliminations: []hint.Candidate{x}}).Right && len(picks) < hint.MaxEliminations {
			picks = append(picks, x)
		}
	}
	v := d.check(t, hint.Answer{Eliminations: picks})
	for _, x := range picks {
		mention := fmt.Sprintf(`%d (cannot be removed )?from %s`, x.Digit, puzzle.Classic.CellName(x.Cell))
		if !regexp.MustCompile(mention).MatchString(v.Text) {
			t.Errorf("%+v is not explained", x)
		}
	}
	if slices.ContainsFunc(v.Drawing.Candidates, func(m draw.CandidateMark) bool { return m.Role == draw.On }) {
		t.Errorf("a candidate is drawn as true: %+v", v.Drawing.Candidates)
	}
	if !strings.Contains(v.Text, "An 8 in each") || strings.Contains(v.Text, "A 8") {
		t.Errorf("an 8 has the wrong article:\n%s", v.Text)
	}
}
