package catalog_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

var (
	thorough = flag.Bool("thorough", false, "proofread every step, not a sample of each kind")
	times    = flag.Int("times", 10, "with -thorough, make `N` times as many variants")
)

// A sampler picks the first few steps of each kind that is worded in its own way.
type sampler map[string]int

func (seen sampler) picks(p *catalog.Position, s *catalog.Step, most int) bool {
	kind := fmt.Sprint(s.Technique, words.PatternOf(p, s), s.Variant, s.Places(), s.Set.Hidden, s.Loop, len(s.Houses))
	if s.Chain != nil {
		kind += s.Chain.Shape.String()
	}
	seen[kind]++
	return seen[kind] <= most || *thorough
}

// proofread checks both accounts of a step, and their drawings.
func proofread(t *testing.T, p *catalog.Position, s *catalog.Step) {
	t.Helper()
	told, guarded := words.Tell(p, s), words.Guarded(p, s)
	for _, a := range []*words.Account{&told, &guarded} {
		if a.Name == "" || a.Lesson == "" || a.Look == "" || len(a.Why) == 0 || a.Pattern != words.PatternOf(p, s) {
			t.Fatalf("%v in %s has a part missing: %+v", s.Technique, teachtest.Line(p), a)
		}
		teachtest.Check(t, p, slices.Concat(a.Why, a.Then), s)
		checkDrawings(t, p, s, a)
	}
	checkGuard(t, p, s, &guarded)
	if words := words.Plain(p, s); !slices.Equal(words.Why, told.Why) || !slices.Equal(words.Then, told.Then) {
		t.Fatalf("%v in %s has other words without its drawings: %+v", s.Technique, teachtest.Line(p), words)
	}
}

func ratedPath(t *testing.T, z *teachtest.Puzzle) []catalog.Step {
	steps, _, err := new(paths.Solver).Rated(t.Context(), z.Start(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func TestEveryTechniqueOfTheRatingIsToldTruly(t *testing.T) {
	t.Parallel()
	seen, told := sampler{}, map[catalog.Technique]bool{}
	for i, z := range teachtest.Ladder(t) {
		if i%2 != 0 && !*thorough {
			continue
		}
		for p, s := range teachtest.Along(z.Start(), ratedPath(t, &z)) {
			if seen.picks(p, s, 8) {
				proofread(t, p, s)
				told[s.Technique] = true
			}
		}
	}
	for _, technique := range rating.Techniques() {
		if !told[catalog.Of(technique)] && technique < rating.DynamicForcingChainsPlus {
			t.Errorf("no step was a %v", technique)
		}
	}
}

func TestNestedChainsAreToldTruly(t *testing.T) {
	t.Parallel()
	seen, told := sampler{}, map[catalog.Technique]bool{}
	for _, z := range teachtest.Read(t, testenv.Shared(t, "rating/extreme.tsv")) {
		if z.ER > 112 || z.ER > 102 && !*thorough {
			continue
		}
		for p, s := range teachtest.Along(z.Start(), ratedPath(t, &z)) {
			if s.Technique >= catalog.DynamicForcingChains && seen.picks(p, s, 4) {
				proofread(t, p, s)
				told[s.Technique] = true
			}
		}
	}
	if !told[catalog.DynamicForcingChainsPlus] || !told[catalog.NestedForcingChains] {
		t.Errorf("the hardest techniques were not reached: %v", told)
	}
}

func TestEveryTechniqueOfTheCatalogueIsToldTruly(t *testing.T) {
	t.Parallel()
	seen, told := sampler{}, map[catalog.Technique]bool{}
	check := func(p *catalog.Position, technique catalog.Technique) {
		for _, s := range steps(t, p, technique) {
			if seen.picks(p, &s, 10) {
				proofread(t, p, &s)
				told[s.Technique] = true
			}
		}
	}
	for i, r := range references(t) {
		check(&r.position, r.technique)
		for technique := catalog.HiddenSingle; technique <= catalog.DynamicForcingChains; technique++ {
			if cheap := technique <= catalog.Medusa; cheap && i%4 == 0 || i%100 == 0 {
				check(&r.position, technique)
			}
		}
	}
	// The positions above are all past the basics and the plain fish.
	for i, z := range teachtest.Ladder(t) {
		if i%4 != 0 && z.ER < 50 || z.ER > 56 {
			continue
		}
		for p, s := range teachtest.Along(z.Start(), ratedPath(t, &z)) {
			if s.Technique != catalog.HiddenSingle || i == 0 {
				check(p, s.Technique)
			}
		}
	}
	for _, technique := range catalog.For(puzzle.Kind{}) {
		if !told[technique] && technique <= catalog.DynamicForcingChains {
			t.Errorf("no step was a %v", technique)
		}
	}
}

// A path's steps are told in positions that have more candidates than those that
// they were found in, since the steps that nothing needs are dropped.
func TestPrunedPathsAreToldTruly(t *testing.T) {
	t.Parallel()
	var solver paths.Solver
	seen := sampler{}
	for i, z := range teachtest.Ladder(t) {
		if i%5 != 0 && !*thorough {
			continue
		}
		solve := solver.Simple
		if i%100 == 0 {
			solve = solver.Short
		}
		path, err := solve(t.Context(), z.Start(), 0)
		if err != nil {
			t.Fatal(err)
		}
		for p, s := range teachtest.Along(z.Start(), path) {
			if seen.picks(p, s, 25) {
				proofread(t, p, s)
			}
		}
	}
}

// checkDrawings requires that only real candidates are drawn, that links join
// drawn ones, that the result marks the move, and that frames follow the lines.
func checkDrawings(t *testing.T, p *catalog.Position, s *catalog.Step, a *words.Account) {
	t.Helper()
	for _, d := range []draw.Drawing{a.Where, a.Argument, a.Result} {
		drawn := map[draw.Candidate]bool{}
		for _, m := range d.Candidates {
			struck := m.Role == draw.Off && p.Allowed(m.Cell).Has(m.Digit)
			if drawn[m.Candidate] || !p.Has(m.Candidate) && !struck {
				t.Fatalf("%v in %v draws %+v twice, or wrongly", s.Technique, p.Grid, m)
			}
			drawn[m.Candidate] = true
			if m.Role == draw.On && s.Links == nil && s.Chain == nil {
				t.Fatalf("%v in %v draws %+v as true, with no chain", s.Technique, p.Grid, m)
			}
		}
		for _, l := range d.Links {
			if !drawn[l.From] || !drawn[l.To] {
				t.Fatalf("%v in %v has a loose link %+v", s.Technique, p.Grid, l)
			}
		}
	}
	want := []draw.CandidateMark{{Candidate: s.Placement, Role: draw.Place}}
	if !s.Places() {
		want = nil
		for _, x := range s.Eliminations {
			want = append(want, draw.CandidateMark{Candidate: x, Role: draw.Eliminate})
		}
	}
	for _, m := range want {
		if !slices.Contains(a.Result.Candidates, m) {
			t.Fatalf("%v in %v does not draw %+v", s.Technique, p.Grid, m)
		}
	}
	isOf := func(f draw.Frame, line string) bool { return f.Text == line }
	if s.Links != nil && s.Technique != catalog.WXYZWing &&
		!slices.EqualFunc(draw.Animated(a.Frames(a.Why)), a.Why, isOf) {
		t.Fatalf("%v in %v has no frame for each line", s.Technique, p.Grid)
	}
}

// checkGuard requires that nothing before the last level gives the move away.
func checkGuard(t *testing.T, p *catalog.Position, s *catalog.Step, a *words.Account) {
	t.Helper()
	// The list of earlier eliminations may name any cell, and singles out none.
	why := slices.DeleteFunc(slices.Clone(a.Why), func(line string) bool { return strings.Contains(line, " removed ") })
	early := a.Look + "\n" + strings.Join(why, "\n")
	secrets := []string{"emove "}
	switch x := s.Placement; {
	case !s.Places():
	case s.Chain != nil:
		secrets = append(secrets, fmt.Sprintf(`^So %v is %d`, p.CellName(x.Cell), x.Digit))
	case s.Technique == catalog.NakedSingle:
		secrets = append(secrets, fmt.Sprintf(`(sees|and|,|;|be|is) %d\b`, x.Digit))
	default:
		secrets = append(secrets, p.CellName(x.Cell))
	}
	for _, x := range s.Eliminations {
		// A case, or an inner chain, may pass through the candidate on its way.
		if s.Chain != nil && s.Chain.Shape <= rating.ContradictionShape {
			secrets = append(secrets, fmt.Sprintf(`^\S.*%v is (not )?%d`, p.CellName(x.Cell), x.Digit))
		}
	}
	if leak := regexp.MustCompile(`(?m)` + strings.Join(secrets, "|")).FindString(early); leak != "" {
		t.Fatalf("%v in %v gives %q away:\n%s", s.Technique, p.Grid, leak, early)
	}
	for _, d := range []draw.Drawing{a.Where, a.Argument} {
		for _, m := range d.Candidates {
			single := s.Chain == nil && s.Placement == m.Candidate
			if single || m.Role == draw.Place || m.Role == draw.Eliminate {
				t.Fatalf("%v in %v draws %+v early", s.Technique, p.Grid, m)
			}
		}
		for _, m := range d.Cells {
			cellIsSecret := s.Places() && s.Chain == nil && s.Technique != catalog.NakedSingle
			if m.Role == draw.Target || cellIsSecret && m.Cell == s.Placement.Cell {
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
	slip := func(p *catalog.Position, s *catalog.Step) {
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
	for i, z := range teachtest.Ladder(t) {
		if i%200 != 0 {
			continue
		}
		for p, s := range teachtest.Along(z.Start(), ratedPath(t, &z)) {
			if s.Technique != catalog.HiddenSingle || random.IntN(10) == 0 {
				slip(p, s)
			}
		}
	}
	for i, r := range references(t) {
		if i%5 == 0 && r.technique != catalog.AvoidableRectangle {
			slip(&r.position, &steps(t, &r.position, r.technique)[0])
		}
	}
	t.Logf("caught %d of %d changed figures", caught, tried)
	if tried < 200 || caught < tried*8/10 {
		t.Errorf("caught only %d of %d changed figures", caught, tried)
	}
}

func TestEveryTechniqueHasAnIDAndALesson(t *testing.T) {
	for technique := catalog.HiddenSingle; technique < catalog.Count; technique++ {
		l := technique.Lesson()
		if l.Name == "" || !strings.HasSuffix(l.Text, ".") || len(l.Text) > 320 ||
			!slices.Contains(catalog.Families(), l.Family) {
			t.Errorf("the lesson on %v is missing or long: %+v", technique, l)
		}
		if parsed, err := catalog.Parse(technique.String()); parsed != technique {
			t.Errorf("%v is read as %v, %v", technique, parsed, err)
		}
	}
	for _, rated := range rating.Techniques() {
		if back, ok := catalog.Of(rated).Rated(); !ok || back != rated {
			t.Errorf("the rating's %v is not in the table", rated)
		}
	}
}
