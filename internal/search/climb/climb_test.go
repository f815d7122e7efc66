package climb

import (
	"context"
	"errors"
	"testing"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/searchtest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func newClimber() *Climber { return New(dig.New(), order.NewJudge()) }

// randomStart returns a minimal puzzle with no symmetry.
func randomStart(t testing.TB) *Start {
	t.Helper()
	var made [1]dig.Candidate
	if err := dig.New().Make(t.Context(), dig.Spec{}, 1, 0, made[:]); err != nil {
		t.Fatal(err)
	}
	return &Start{Puzzle: made[0].Puzzle, Solution: made[0].Solution, Family: made[0].Puzzle.ID(), Round: 3}
}

func firstFound(t *testing.T, o order.Order, start *Start) (Result, uint64) {
	t.Helper()
	c := newClimber()
	for number := range uint64(500) {
		result, err := c.Climb(t.Context(), o, start, 1, number)
		if err != nil {
			t.Fatal(err)
		}
		if result.Found {
			return result, number
		}
	}
	t.Fatal("500 climbs found nothing")
	return Result{}, 0
}

func TestClimbsMeetTheirOrders(t *testing.T) {
	for _, quota := range []string{
		"technique=jellyfish", "technique=hidden-quad", "rating=9.0+", "clues=17-21",
		"rating=5.2 symmetry=none",
		"band=expert technique=naked-quad minimal=true symmetry=none",
		"band=hard clues=20 minimal=true symmetry=none",
		"clues=17-22 symmetry=random",
		"band=easy effort=650+",
		"needs=naked-quad", "technique=death-blossom",
		"pattern=heart band=extreme", "pattern=ring needs=x-wing", "pattern=heart minimal=true",
		"pattern=cross rating=8.8+", "pattern=tree effort=300-350",
		"from=random rating=9.0+", "rating=10.0+",
		"from=starts.txt", "from=starts.txt band=expert symmetry=mirror minimal=true",
		"from=starts.txt rating=9.0-9.1", "from=starts.txt clues=20", "from=starts.txt clues=40 symmetry=random",
		"from=starts.txt pattern=heart", "from=starts.txt technique=skyscraper",
	} {
		o := searchtest.Order(quota)
		t.Run(o.String(), func(t *testing.T) {
			if !Helps(o) {
				t.Error("climbing is said not to help")
			}
			var start *Start
			if o.HasStarts() {
				start = randomStart(t)
			}
			got, number := firstFound(t, o, start)
			searchtest.Check(t, o, &got.Puzzle)
			if start != nil && got.Puzzle.Puzzle.ID() == start.Family {
				t.Error("the climb gave its start")
			}

			fresh := New(dig.NewOn(lanes.Portable), order.NewJudge())
			fresh.solver, _ = solver.New(solver.DancingLinks)
			fresh.completer.kernel = lanes.Portable
			if again, err := fresh.Climb(t.Context(), o, start, 1, number); err != nil || again != got {
				t.Errorf("with other engines the climb gave %+v, %v; want %+v", again, err, got)
			}
		})
	}
}

func TestAClimbByHoldGoesFromElevenPointOneToElevenPointTwo(t *testing.T) {
	puzzle, err := grid.Parse(".....295....9..8.11..5...32.2.19.5...3.2.5..8....38.1...48......57...............")
	if err != nil {
		t.Fatal(err)
	}
	start := &Start{Puzzle: puzzle}
	start.Solution, err = solver.Unique(puzzle)
	if err != nil {
		t.Fatal(err)
	}
	o := searchtest.Order("from=starts.txt rating=11.2+")
	got, err := newClimber().Climb(t.Context(), o, start, 1, 0)
	if err != nil || !got.Found {
		t.Fatal(got, err)
	}
	searchtest.Check(t, o, &got.Puzzle)
}

func TestThreeDigitsCannotFillATridagon(t *testing.T) {
	var fillings func(g grid.Grid, cells []grid.Cell) int
	fillings = func(g grid.Grid, cells []grid.Cell) (n int) {
		if len(cells) == 0 {
			return 1
		}
		for digit := range (g.Candidates(cells[0]) & decoyTridagon.digits).All() {
			g[cells[0]] = digit
			n += fillings(g, cells[1:])
		}
		return n
	}
	whole, lessOne := fillings(grid.Grid{}, decoyTridagon.cells), fillings(grid.Grid{}, decoyTridagon.cells[1:])
	if whole != 0 || lessOne == 0 {
		t.Errorf("it has %d fillings, and without a cell %d", whole, lessOne)
	}
}

func TestStartsThatAreFarBelowTheHardestAreLeftOut(t *testing.T) {
	givens := []Given{{Rating: 90}, {Rating: 104}, {Rating: 108}, {Rating: 112}, {}}
	for words, want := range map[string]int{"rating=9+": 5, "rating=10.5+": 4, "rating=11+": 3, "rating=11.5+": 2} {
		if got := WithinReach(searchtest.Order("from=a "+words), givens); len(got) != want {
			t.Errorf("%s keeps %v", words, got)
		}
	}
}

func TestFewHardPuzzlesAreTooLoose(t *testing.T) {
	c, rater, made := newClimber(), rating.New(), make([]dig.Candidate, 10_000)
	halfTurn := dig.Spec{Symmetries: []grid.Symmetry{grid.Rotate180}}
	if err := c.generator.Make(t.Context(), halfTurn, 1, 0, made); err != nil {
		t.Fatal(err)
	}
	loose, missed := 0, 0
	for i := range made {
		if !c.TooLoose(&made[i].Puzzle) {
			continue
		}
		loose++
		if r, _ := rater.Rate(t.Context(), made[i].Puzzle, rating.Options{}); r.ER >= LongChainRating {
			missed++
		}
	}
	if loose < 8000 || missed > 4 { // of about 100 that rate so high
		t.Errorf("%d are too loose, and %d of those are hard", loose, missed)
	}
}

func TestEveryShapeGivesPuzzles(t *testing.T) {
	for _, shape := range order.Shapes() {
		if _, failed := firstFound(t, searchtest.Order("pattern="+shape), nil); failed > 10 {
			t.Errorf("the first %d climbs on %s found nothing", failed, shape)
		}
	}
}

func TestHopelessClimbsEnd(t *testing.T) {
	for _, quota := range []string{
		"clues=79-80 technique=jellyfish symmetry=none",
		"clues=17 symmetry=rotate90",
		"clues=60 minimal=true symmetry=none",
		// Two bands with four clues have many solutions, whatever the digits.
		"pattern=xxxxxxxxxxxxxxxxxx.........x.................x.........x................x........",
	} {
		o := searchtest.Order(quota)
		if got, err := newClimber().Climb(t.Context(), o, nil, 1, 0); err != nil || got.Found || got.Work > 2*MostWork(o) {
			t.Errorf("%v: %+v, %v", o, got, err)
		}
	}
}

func TestAClimbCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, quota := range []string{"technique=jellyfish", "pattern=heart", "from=a rating=11+"} {
		_, err := newClimber().Climb(ctx, searchtest.Order(quota), randomStart(t), 1, 0)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%+v: got %v", quota, err)
		}
	}
}

func TestCompletingFindsWhatTryingEachClueFinds(t *testing.T) {
	base := randomStart(t).Puzzle
	for cell := range base {
		if base[cell] != 0 {
			base[cell] = 0
			break
		}
	}
	want := map[grid.Grid]grid.Grid{}
	for cell := range base {
		for digit := grid.Digit(1); digit <= 9 && base[cell] == 0; digit++ {
			puzzle := base
			puzzle[cell] = digit
			if solution, err := solver.Unique(puzzle); err == nil {
				want[puzzle] = solution
			}
		}
	}
	c := completer{kernel: lanes.Best()}
	found, _, err := c.complete(t.Context(), []grid.Grid{base, {}}, 10_000, nil)
	if err != nil || len(found) != len(want) || len(want) == 0 {
		t.Fatalf("found %d of %d, %v", len(found), len(want), err)
	}
	for _, p := range found {
		if want[p.Puzzle] != p.Solution {
			t.Errorf("%v does not have the one solution %v", p.Puzzle, p.Solution)
		}
	}
}

func TestFamiliesTakeTurnsAmongTheStarts(t *testing.T) {
	made := make([]dig.Candidate, 30)
	if err := dig.New().Make(t.Context(), dig.Spec{}, 2, 0, made); err != nil {
		t.Fatal(err)
	}
	var givens []Given
	for _, p := range made {
		givens = append(givens, Given{Puzzle: p.Puzzle, ID: p.Puzzle.ID()})
	}
	o := searchtest.Order("from=a rating=9.5+")
	starts, known, err := Choose(t.Context(), o, givens)
	if err != nil || len(starts) != len(givens) {
		t.Fatal(len(starts), err)
	}
	for i := range starts {
		starts[i].Family = grid.ID{byte(i / 10)}
	}
	starts = ByTurns(starts)
	if a, b, c := starts[0].Family, starts[1].Family, starts[2].Family; a == b || b == c || a == c {
		t.Errorf("the first families are %v, %v and %v", a, b, c)
	}
	for _, given := range givens {
		if !known.has(given.ID) {
			t.Errorf("%v is not known", given.Puzzle)
		}
	}
	if known.has(randomStart(t).Family) {
		t.Error("a stranger is known")
	}
}
