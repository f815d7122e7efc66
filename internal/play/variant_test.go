package play

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/solver/puzzle"
)

func soloTable(t testing.TB) string {
	table, err := os.ReadFile(filepath.Join(testenv.Root(t), "solver", "puzzle", "testdata", "solo.tsv"))
	must(t, err)
	return string(table)
}

// variants returns the first of Solo's puzzles of each of some kinds.
func variants(t testing.TB, kinds ...string) (rows []schema.Row) {
	table := soloTable(t)
	for _, kind := range kinds {
		_, rest, found := strings.Cut(table, "\n"+kind+"\t")
		equal(t, "there is a "+kind, found, true)
		fields := strings.Fields(rest)
		var g teach.Graded
		var err error
		g.Puzzle, err = puzzle.Parse(fields[2])
		must(t, err)
		g.Solution, err = g.Puzzle.Rules.ParseGrid(fields[3])
		must(t, err)
		g.ID = g.Puzzle.ID()
		must(t, g.Tag(t.Context(), new(paths.Solver)))
		rows = append(rows, schema.Row{Graded: g})
	}
	return rows
}

func dealOf(p *schema.Row) object { return object{"kind": p.Puzzle.Kind(), "band": p.Band().String()} }

func TestHintsAloneFinishEveryKind(t *testing.T) {
	puzzles := variants(t, "4x4", "6x6+jigsaw", "6x6+killer", "diagonal", "jigsaw", "killer", "16x16")
	p := newSite(t, withCorpus(t, puzzles)).visitor()
	equal(t, "kinds", len(ask[struct{ Kinds []shelf }](p, "GET /api/kinds", nil).Kinds), len(puzzles))
	p.want(404, "POST /api/games", object{"band": "easy"}) // With no kind it is classic.
	contains(t, p.want(400, "POST /api/games", object{"band": "easy", "kind": "thermo"}).body, "unknown kind")
	for i := range puzzles {
		opened := ask[game.OpenedGame](p, "POST /api/games", dealOf(&puzzles[i]))
		m, side := p.adopt(*opened.Game), opened.Rules.Side
		equal(t, "puzzle", m.Puzzle.String(), puzzles[i].Puzzle.String())
		equal(t, "rating", m.ER, 0)
		equal(t, "sets of marks", len(m.Notes), side*side)
		p.want(400, m.post("moves"), object{"cell": m.blanks[0], "digit": side + 1})
		p.want(400, m.post("moves"), object{"cell": side * side, "digit": 1})
		m.do("moves", m.wrong(m.blanks[0]))
		m.do("moves", object{"changes": m.wholeHint().Rewind})
		equal(t, "the board after a rewind", m.Board, m.Givens)
		most := m.solution
		for _, c := range m.blanks[:min(12, len(m.blanks))] {
			most[c] = 0
		}
		m.do("moves", object{"changes": setTo(&m.Game, most).Changes})
		for !m.Completed {
			if h := m.wholeHint(); h.Placement != nil {
				m.do("moves", h.Placement)
			}
		}
		equal(t, "mistakes", m.Mistakes, 1)
	}
}

func TestAnEnteredVariantIsGradedAsTheCorpusWouldBe(t *testing.T) {
	table, p := soloTable(t), newSite(t).visitor()
	for _, sort := range []string{"jigsaw\ttrivial", "killer\tbasic", "diagonal\tadvanced", "jigsaw\tunreasonable"} {
		_, rest, _ := strings.Cut(table, "\n"+sort+"\t")
		m := p.begin(object{"puzzle": strings.Fields(rest)[1]})
		g := teach.Graded{Puzzle: m.Puzzle, Solution: m.solution}
		must(t, g.Tag(t.Context(), new(paths.Solver)))
		equal(t, "the band of "+sort, m.Band, g.Band().String())
	}
	contains(t, p.want(400, "POST /api/games", object{"puzzle": ".Shape~9x9.Thermo~R1C1~R1C2"}).body, "Thermo")
}

// The page knows no rule, so the layout must give every pair of peers.
func TestALayoutHoldsEveryRule(t *testing.T) {
	knight, err := puzzle.Parse(".Shape~9x9.Windoku.AntiKnight.Cage~3~R1C3~R2C5")
	must(t, err)
	for _, rules := range []*puzzle.Rules{puzzle.Classic, knight.Rules, variants(t, "jigsaw+killer")[0].Puzzle.Rules} {
		layout := game.LayoutOf(rules)
		var groups [][]int
		for _, house := range layout.Houses {
			groups = append(groups, house.Cells)
		}
		for _, cage := range layout.Cages {
			groups = append(groups, cage.Cells)
		}
		for _, pair := range layout.Apart {
			groups = append(groups, pair[:])
		}
		for _, a := range rules.Cells() {
			for _, b := range rules.Cells()[:a] {
				both := func(cells []int) bool { return slices.Contains(cells, int(a)) && slices.Contains(cells, int(b)) }
				equal(t, fmt.Sprint(rules.Kind(), " peers ", a, b), slices.ContainsFunc(groups, both), rules.Sees(a, b))
			}
		}
	}
}

func TestEachKindHasItsOwnDailiesLeadersAndStatistics(t *testing.T) {
	small := variants(t, "6x6+jigsaw")[0]
	s := newSite(t, withCorpus(t, append(testPuzzles(t), small)))
	ada, band := s.registered("ada"), small.Band().String()
	s.finishAfter(ada.begin(object{"band": band, "daily": true}), 20*time.Second)
	s.finishAfter(ada.begin(object{"band": band, "daily": true, "kind": "jigsaw+6x6"}), 10*time.Second)
	for query, want := range map[string]int64{"": 20, "&kind=6x6%2Bjigsaw": 10, "&kind=6x6+jigsaw": 10} {
		equal(t, "leaders"+query, ada.leaders("period=daily&band="+band+query), fmt.Sprint("ada ", want, "s"))
		stats := ask[game.Stats](ada, "GET /api/stats?"+query, nil)
		equal(t, "the best time"+query, stats.Bands[small.Band()].BestMS, want*1000)
		equal(t, "solved, and kinds", fmt.Sprint(stats.Solved, stats.Kinds), "2 [6x6+jigsaw classic]")
	}
	equal(t, "another kind's leaders", ada.leaders("kind=killer&band="+band), "")

	s.server.countStock(t.Context())
	stock := func(kind, band string) float64 {
		return testutil.ToFloat64(s.server.metrics.stock.WithLabelValues(kind, band))
	}
	equal(t, "the classic stock of dailies", stock("classic", band), perBand-1)
	equal(t, "that of a band with no daily yet", stock("classic", "extreme"), perBand)
	equal(t, "the variant's", stock("6x6+jigsaw", band), 0)
}

func TestALinkToTodaysDailyIsTheDaily(t *testing.T) {
	s := newSite(t)
	link := object{"puzzle": s.visitor().begin(object{"band": "easy", "daily": true}).Puzzle, "resume": true}
	friend := s.registered("bob")
	s.finishAfter(friend.begin(link), time.Minute)
	equal(t, "leaders", friend.leaders("band=easy&period=daily"), "bob 1m0s")
	s.wait(24 * time.Hour)
	equal(t, "the next day", s.visitor().begin(link).Unranked, "own")
}

func TestAnEnteredPositionBecomesTheGame(t *testing.T) {
	p := newSite(t).visitor()
	p.begin(object{"puzzle": classic}) // A game in progress does not hide the position.
	enter := func(text string) *match { return p.begin(object{"puzzle": text, "resume": true}) }

	m := enter("53+4+2" + classic[4:])
	equal(t, "givens", m.Givens, classic)
	equal(t, "board", string(m.Board), "5342"+classic[4:])
	m.do("moves", object{"changes": m.wholeHint().Rewind})
	equal(t, "the board after the wrong 2 is rewound", m.Board, classic)

	// 1, 2 and 4 fit in r1c3, and 4 is right.
	cells := strings.Split(classic, "")
	for c := range cells {
		cells[c] = strings.Replace(cells[c], ".", "123456789", 1)
	}
	cells[2] = "24"
	m = enter(strings.Join(cells, " "))
	equal(t, "a full pencil grid", [2]puzzle.DigitSet{m.Notes[2], m.Struck[2]}, [2]puzzle.DigitSet{0b1010, 0b1})
	cells[2] = "12"
	m = enter(strings.Join(cells, " "))
	equal(t, "marks that lack a digit", [2]puzzle.DigitSet{m.Notes[2], m.Struck[2]}, [2]puzzle.DigitSet{0b11, 0})
}
