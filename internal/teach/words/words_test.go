package words_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
)

var thorough = flag.Bool("thorough", false, "proofread every step, not a sample of each kind")

// kind tells apart the steps that are worded in different ways.
func kind(s *rating.Step, a *words.Account) string {
	var shape rating.Shape
	if s.Chain != nil {
		shape = s.Chain.Shape
	}
	return fmt.Sprint(s.Technique, a.Name, shape, s.Places(), s.Set.Hidden)
}

// proofread checks both accounts of a step: as the rater took it, and as a hint
// would, with all its eliminations.
func proofread(t *testing.T, p *rating.Position, s *rating.Step) {
	t.Helper()
	a := words.Tell(p, s)
	teachtest.Proves(t, p, slices.Concat(a.Why, a.Then), s)
	checkDrawings(t, p, s, &a)
	if got := words.PatternOf(p, s); got != a.Pattern {
		t.Fatalf("PatternOf gives %q, and Tell %q", got, a.Pattern)
	}
	whole := logic.Refit(p, *s)
	a = words.Guarded(p, &whole)
	teachtest.Proves(t, p, slices.Concat(a.Why, a.Then), &whole)
	checkDrawings(t, p, &whole, &a)
	checkGuard(t, p, &whole, &a)
}

func TestEveryTechniqueOfTheLadderIsToldTruly(t *testing.T) {
	t.Parallel()
	kinds, techniques := map[string]int{}, map[rating.Technique]bool{}
	for i, z := range teachtest.Ladder(t) {
		for p, s := range z.Steps(t) {
			if s.Technique == rating.HiddenSingle && i%100 != 0 && !*thorough {
				continue
			}
			a := words.Tell(p, s)
			if a.Name == "" || a.Lesson == "" || a.Look == "" || len(a.Why) == 0 {
				t.Fatalf("%v in %v has a part missing: %+v", s.Technique, p.Grid, a)
			}
			techniques[s.Technique] = true
			if kinds[kind(s, &a)]++; kinds[kind(s, &a)] <= 12 || *thorough {
				proofread(t, p, s)
			}
		}
	}
	for _, technique := range rating.Techniques() {
		if !techniques[technique] && technique < rating.DynamicForcingChainsPlus {
			t.Errorf("no step was a %v", technique)
		}
	}
}

func TestNestedChainsAreToldTruly(t *testing.T) {
	t.Parallel()
	seen := map[rating.Technique]int{}
	for _, z := range teachtest.Read(t, testenv.Shared(t, "rating/extreme.tsv")) {
		if z.ER > 112 || z.ER > 102 && !*thorough {
			continue
		}
		for p, s := range z.Steps(t) {
			if seen[s.Technique]++; s.Technique >= rating.DynamicForcingChains && (seen[s.Technique] <= 15 || *thorough) {
				proofread(t, p, s)
			}
		}
	}
	if seen[rating.DynamicForcingChainsPlus] == 0 || seen[rating.NestedForcingChains] == 0 {
		t.Errorf("the hardest techniques were not reached: %v", seen)
	}
}

// checkDrawings requires that only real candidates are drawn, that links join
// drawn ones, and that the result marks the move.
func checkDrawings(t *testing.T, p *rating.Position, s *rating.Step, a *words.Account) {
	t.Helper()
	for _, d := range []words.Drawing{a.Where, a.Argument, a.Result} {
		drawn := map[words.Candidate]bool{}
		for _, m := range d.Candidates {
			live := p.Candidates[m.Cell].Has(m.Digit)
			if drawn[m.Candidate] || !live && (m.Role != words.Off || !p.Grid.Candidates(m.Cell).Has(m.Digit)) {
				t.Fatalf("%v in %v draws %+v twice, or wrongly", s.Technique, p.Grid, m)
			}
			drawn[m.Candidate] = true
		}
		for _, l := range d.Links {
			if !drawn[l.From] || !drawn[l.To] {
				t.Fatalf("%v in %v has a loose link %+v", s.Technique, p.Grid, l)
			}
		}
	}
	want := []words.CandidateMark{{Candidate: words.Candidate(s.Placement), Role: words.Place}}
	if !s.Places() {
		want = nil
		for _, x := range words.Candidates(s.Eliminations) {
			want = append(want, words.CandidateMark{Candidate: x, Role: words.Eliminate})
		}
	}
	for _, m := range want {
		if !slices.Contains(a.Result.Candidates, m) {
			t.Fatalf("%v in %v does not draw %+v", s.Technique, p.Grid, m)
		}
	}
}

// checkGuard requires that nothing before the last level gives the move away.
func checkGuard(t *testing.T, p *rating.Position, s *rating.Step, a *words.Account) {
	t.Helper()
	// The list of earlier eliminations may name any cell, and singles out none.
	why := slices.DeleteFunc(slices.Clone(a.Why), func(line string) bool { return strings.Contains(line, " removed ") })
	early := a.Look + "\n" + strings.Join(why, "\n")
	secrets := []string{"emove "}
	switch x := s.Placement; {
	case !s.Places():
	case s.Chain != nil:
		secrets = append(secrets, fmt.Sprintf(`^So %v is %d`, x.Cell, x.Digit))
	case s.Technique == rating.NakedSingle:
		secrets = append(secrets, fmt.Sprintf(`(sees|and|,|;|be|is) %d\b`, x.Digit))
	default:
		secrets = append(secrets, x.Cell.String())
	}
	for _, x := range s.Eliminations {
		// A case, or an inner chain, may pass through the candidate on its way.
		if s.Chain != nil && s.Chain.Shape <= rating.ContradictionShape {
			secrets = append(secrets, fmt.Sprintf(`^\S.*%v is (not )?%d`, x.Cell, x.Digit))
		}
	}
	if leak := regexp.MustCompile(`(?m)` + strings.Join(secrets, "|")).FindString(early); leak != "" {
		t.Fatalf("%v in %v gives %q away:\n%s", s.Technique, p.Grid, leak, early)
	}
	for _, d := range []words.Drawing{a.Where, a.Argument} {
		for _, m := range d.Candidates {
			single := s.Chain == nil && s.Placement == rating.Candidate(m.Candidate)
			if single || m.Role == words.Place || m.Role == words.Eliminate {
				t.Fatalf("%v in %v draws %+v early", s.Technique, p.Grid, m)
			}
		}
		for _, m := range d.Cells {
			if m.Role == words.Target || s.Places() && s.Chain == nil && s.Technique != rating.NakedSingle && m.Cell == s.Placement.Cell {
				t.Fatalf("%v in %v marks %+v early", s.Technique, p.Grid, m)
			}
		}
	}
}

// The other tests rest on the proofreader, so it must be able to fail.
func TestTheProofreaderCatchesSlips(t *testing.T) {
	t.Parallel()
	random, figure := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`[1-9]`)
	tried, caught := 0, 0
	for i, z := range teachtest.Ladder(t) {
		if i%100 != 0 {
			continue
		}
		for p, s := range z.Steps(t) {
			if s.Technique == rating.HiddenSingle && random.IntN(10) > 0 {
				continue
			}
			a := words.Tell(p, s)
			text := []byte(strings.Join(slices.Concat(a.Why, a.Then), "\n"))
			figures := figure.FindAllIndex(text, -1)
			at := figures[random.IntN(len(figures))][0]
			text[at] = '1' + (text[at]-'1'+1+byte(random.IntN(8)))%9
			if _, _, err := teachtest.Proofread(p, strings.Split(string(text), "\n")); err != nil {
				caught++
			}
			tried++
		}
	}
	t.Logf("caught %d of %d changed figures", caught, tried)
	if tried < 200 || caught < tried*8/10 {
		t.Errorf("caught only %d of %d changed figures", caught, tried)
	}
}

func TestEveryTechniqueHasALesson(t *testing.T) {
	for _, technique := range rating.Techniques() {
		if l := words.LessonOn(technique); l.Name == "" || !strings.HasSuffix(l.Text, ".") || len(l.Text) > 320 {
			t.Errorf("the lesson on %v is missing or long: %+v", technique, l)
		}
	}
}

func ExampleMoves() {
	fmt.Println(words.Moves(&rating.Step{Placement: rating.Candidate{Cell: 21, Digit: 7}}))
	_, eliminations := words.Moves(&rating.Step{Eliminations: []rating.Candidate{{Cell: 0, Digit: 1}, {Cell: 80, Digit: 9}}})
	fmt.Println(eliminations)
	// Output:
	// r3c4=7 []
	// [r1c1-1 r9c9-9]
}
