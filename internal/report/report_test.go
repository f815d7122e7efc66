package report

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
)

var pages = flag.String("pages", "", "keep each test's page in this `folder`, to look at")

var tags = regexp.MustCompile(`(\s*<[^>]*>\s*)+`)

func night(n int) time.Time { return storetest.Night.AddDate(0, 0, n) }

// page returns the report's HTML, and its text with a | between elements.
func page(t *testing.T, path string, zone *time.Location) (html, text string) {
	t.Helper()
	r, err := Read(t.Context(), path, night(1000).In(zone))
	storetest.Must(t, err)
	var b strings.Builder
	storetest.Must(t, r.Write(&b))
	html = b.String()
	if *pages != "" {
		storetest.Must(t, os.WriteFile(filepath.Join(*pages, t.Name()+".html"), []byte(html), 0o666))
	}
	if bad := regexp.MustCompile(`NaN|Inf\b|ZgotmplZ|<script|src=|href=|url\(`).FindString(html); bad != "" {
		t.Errorf("the page holds %q", bad)
	}
	return html, tags.ReplaceAllString(html, "|")
}

func wantAll(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func result(at time.Time, solver, mode string, rate float64) store.Benchmark {
	b := store.Benchmark{Time: at, Set: "corpus-hard", Mode: mode, Solver: solver, Rate: rate, Status: "ok", CPU: "Z80"}
	if math.IsNaN(rate) {
		b.Status = "wrong"
	}
	return b
}

func TestEmptyCorpus(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.db")
	w, err := store.OpenWriter(t.Context(), path)
	storetest.Must(t, err)
	storetest.Must(t, w.Close())
	_, text := page(t, path, time.UTC)
	wantAll(t, text, "|Puzzles|0|", "No puzzles yet", "No results are kept")
}

func TestOnePuzzle(t *testing.T) {
	p := storetest.Real(t, 1)[2]
	path := storetest.Create(t, []schema.Row{p})
	failure := result(night(0), "vector", "unique", math.NaN())
	storetest.Must(t, store.SaveBenchmarks(t.Context(), path, []store.Benchmark{failure}))
	html, text := page(t, path, time.UTC)
	wantAll(t, text, "|Highest rating|"+p.Rating.ER.String()+"|",
		fmt.Sprintf("ER %v, %d clues: 1|", p.Rating.ER, p.Puzzle.Clues()),
		p.Rating.Technique.String()+": 1 (100.0%)", "|hard: 1 (100.0%)|", "vector on corpus-hard: wrong")
	if n := strings.Count(html, "<svg"); n != 11 {
		t.Errorf("%d charts, want 11", n)
	}
}

func TestEffortAndSimpleTechniques(t *testing.T) {
	puzzles := storetest.Synthetic(0, 5)
	for i, effort := range []int{149, 150, 199, 2049, 90_000} {
		puzzles[i].Rating.Effort = effort
	}
	_, text := page(t, storetest.Create(t, puzzles), time.UTC)
	wantAll(t, text, "|100 to 149 s|1|0|0|0|0|1|150 to 199 s|0|1|1|0|0|2|", "|2000 s or more|0|0|0|1|1|2|",
		"|skyscraper: 1 (20.0%)|")

	_, text = page(t, storetest.Fixture(t, "v1.db"), time.UTC)
	wantAll(t, text, "|Puzzles|12|", "sudoku rerate fills them in")
}

func TestNights(t *testing.T) {
	path := filepath.Join(t.TempDir(), "corpus.db")
	storetest.Add(t, path, store.Run{Started: night(0)}, storetest.Synthetic(0, 10))
	storetest.Add(t, path, store.Run{Started: night(2)}, storetest.Synthetic(10, 5))
	imported := store.Run{Started: night(2).Add(12 * time.Hour), Kind: store.Imported, Source: "<script>.txt"}
	storetest.Add(t, path, imported, storetest.Synthetic(15, 1))
	moved := result(night(2), "<script>", "unique", 30)
	moved.CPU = "6502"
	storetest.Must(t, store.SaveBenchmarks(t.Context(), path, []store.Benchmark{
		result(night(0), "vector", "unique", 1000), result(night(0).Add(time.Hour), "vector", "unique", 2000),
		result(night(1), "vector", "unique", math.NaN()), result(night(1).Add(time.Hour), "vector", "unique", 2000),
		result(night(1).Add(time.Hour), "vector", "first", 5000), moved,
	}))
	_, text := page(t, path, time.UTC)
	wantAll(t, text,
		"|2026-03-01|2|2|2|2|2|10|2026-03-02|0|0|0|0|0|0|2026-03-03|2|1|1|1|1|6|",
		"|2026-03-02|2|2|2|2|2|10|2026-03-03|4|3|3|3|3|16|",
		"|night|vector|&lt;script&gt;|2026-03-01|2,000|-|2026-03-02|failed|-|2026-03-03|-|30|",
		"|night|vector|2026-03-02|5,000|", "Since 2026-03-03 it is 6502", "|&lt;script&gt;.txt|")

	// Five hours to the west, 02:00 is the evening before.
	_, text = page(t, path, time.FixedZone("EST", -5*60*60))
	wantAll(t, text, "|2026-02-28|2|2|2|2|2|10|", "|2026-03-02|1|1|1|1|1|5|2026-03-03|1|0|0|0|0|1|")
}

func TestYearsOfNightsGoByTheWeek(t *testing.T) {
	path := filepath.Join(t.TempDir(), "corpus.db")
	var results []store.Benchmark
	for n := 0; n < 600; n++ {
		if n%20 == 19 {
			storetest.Add(t, path, store.Run{Started: night(n)}, storetest.Synthetic(n*100, 100))
		}
		results = append(results,
			result(night(n), "vector", "unique", 4e5+float64(n*500)), result(night(n), "backtracking", "unique", 200))
	}
	storetest.Must(t, store.SaveBenchmarks(t.Context(), path, results))
	html, text := page(t, path, time.UTC)
	wantAll(t, text, "each step is 7 nights",
		"|2027-10-15 to 2027-10-21|600|600|600|600|600|3,000|", "|2027-10-15 to 2027-10-21|699,500|200|")
	if len(html) > 1<<20 {
		t.Errorf("the page has %d bytes", len(html))
	}
}

func TestKinds(t *testing.T) {
	path := storetest.Create(t, storetest.Variants(t, 2, "killer", "6x6"))
	_, text := page(t, path, time.UTC)
	wantAll(t, text, "|Puzzles|4|Of them variants|4|", "|killer: 2|", "Growth by night")

	storetest.Add(t, path, store.Run{}, storetest.Synthetic(0, 5))
	_, text = page(t, path, time.UTC)
	wantAll(t, text, "|Puzzles|9|Of them variants|4|", "|classic|1|1|1|1|1|5|6x6|", "|easy: 1 (20.0%)|")
}

func TestTheVerdictComesFirstAndTroubleFirstInIt(t *testing.T) {
	r, err := Read(t.Context(), storetest.Create(t, storetest.Synthetic(0, 5)), night(0))
	storetest.Must(t, err)
	r.Night = &Night{
		Outcome: Failed, Started: night(0), Ended: night(0).Add(time.Minute), Added: 5,
		Steps:  []Step{{Name: "generate", Outcome: Short}, {Name: "export", Outcome: Failed, Error: "disk is full"}},
		Quotas: []Quota{{Name: "<b>", Wanted: 9, Made: 3}, {Name: "easy", Wanted: 2, Made: 2}},
	}
	r.Stock.Dailies = []DailyStock{
		{Kind: "classic", Band: "easy", Left: 7, Dealt: 1}, {Kind: "classic", Band: "hard", Left: 6, Dealt: 1},
		{Kind: "killer", Band: "hard", Left: 1},
	}
	var html strings.Builder
	storetest.Must(t, r.Write(&html))
	wantAll(t, tags.ReplaceAllString(html.String(), "|"),
		"UTC|The night of 1 March 2026 failed|The step export failed: disk is full|"+
			"The quota &#34;&lt;b&gt;&#34; made 3 of 9.|The hard dailies last 6 more days.|"+
			"It added 5 puzzles in 1m0s. It met 1 of 2 quotas.|",
		"|classic|7|-|6|-|-|killer|-|-|1|-|-|")
}
