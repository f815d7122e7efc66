package bench

import (
	"bytes"
	"io"
	"math"
	"strings"
	"testing"
)

// timed returns results in which each solver's turns of 1,000 puzzles took the
// given multiples of a tenth of a second.
func timed(turns map[string][]float64) *Results {
	ranking := &Ranking{Set: "my set", Mode: Unique, Sources: 10, Size: 1000}
	r := &Results{Format: formatVersion, Rounds: 9, Machine: Machine{CPU: "Z80"}, Rankings: []*Ranking{ranking}}
	for name, tenths := range turns {
		row := &Row{Solver: name, Status: OK, Puzzles: 1000}
		for _, tenth := range tenths {
			row.Seconds = append(row.Seconds, tenth/10)
		}
		ranking.Rows, r.Solvers = append(ranking.Rows, row), append(r.Solvers, SolverInfo{Name: name})
	}
	ranking.rank()
	return r
}

// steady returns nine turns within half a percent of x.
func steady(x float64) []float64 {
	var turns []float64
	for i := range 9 {
		turns = append(turns, x*(1+float64(i-4)/1000))
	}
	return turns
}

func near(a, b float64) bool { return math.Abs(a/b-1) < 1e-3 }

func TestRank(t *testing.T) {
	rows := timed(map[string][]float64{
		"a": {1, 1, 1, 1, 1, 0.01, 0.5, 2, 50}, "b": steady(4), "c": steady(4.001),
	}).Rankings[0].Rows
	a := rows[0]
	if a.Solver != "a" || !near(a.PerSecond, 10_000) || !near(a.Low, 5000) || !near(a.High, 20_000) || a.Ratio != 1 {
		t.Errorf("outliers gave %+v", a)
	}
	if b, c := rows[1], rows[2]; b.Rank != 2 || !near(b.Ratio, 4) || b.Tied || c.Rank != 3 || !c.Tied {
		t.Errorf("got %+v and %+v", b, c)
	}
}

func TestASmallSampleShowsItsDoubt(t *testing.T) {
	// The slow solver gets eight puzzles a turn, and twice meets one that it finds hard.
	r := timed(map[string][]float64{"fast": steady(1), "slow": {1, 1.1, 1.2, 1, 1.1, 1.2, 1.1, 1.3, 20}}).Rankings[0]
	slow := r.row("slow")
	slow.Puzzles = 8
	r.rank()
	overall := 9 * 8 / 2.9
	if !near(slow.PerSecond, 8/0.11) || slow.Low > overall || ratioCell(r, slow) != "120-1,100x" {
		t.Errorf("got %+v, and a ratio of %s", slow, ratioCell(r, slow))
	}
	slow.StartUp = new(0.05)
	r.rank()
	if !near(slow.High, 8/0.05) {
		t.Errorf("with start-up, the high end is %v", slow.High)
	}
	slow.StartUp = new(0.1)
	r.rank()
	if !slow.Tied {
		t.Error("a small sample that is nearly all start-up counts as slower")
	}
}

func TestBaseline(t *testing.T) {
	before := timed(map[string][]float64{"mine-2": steady(1)})
	writers := map[string]func(io.Writer) error{"json": before.WriteJSON, "benchfmt": before.WriteBenchfmt}
	for format, write := range writers {
		var saved bytes.Buffer
		if err := write(&saved); err != nil {
			t.Fatal(err)
		}
		baseline, err := parseBaseline(saved.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range []struct {
			name   string
			turns  []float64
			slower bool
		}{
			{name: "the same", turns: steady(1)},
			{name: "faster", turns: steady(0.5)},
			{name: "within the threshold", turns: steady(1.05)},
			{name: "past the threshold", turns: steady(1.2), slower: true},
			{name: "past it, but noise", turns: []float64{0.5, 0.6, 0.7, 0.8, 1.3, 1.4, 1.5, 1.6, 1.7}},
		} {
			now := timed(map[string][]float64{"mine-2": test.turns})
			warnings, err := now.Compare(&Baseline{Last: baseline, Threshold: 0.1})
			change := now.Rankings[0].Rows[0].Baseline
			judged := change.Slower == test.slower && (now.Err() != nil) == test.slower
			if err != nil || warnings != nil || !judged || !near(change.Ratio, 1/median(test.turns)) {
				t.Errorf("%s, %s: got %+v, %q, %v", format, test.name, change, warnings, err)
			}
		}
		other := timed(map[string][]float64{"other": steady(9)})
		if _, err := other.Compare(&Baseline{Last: baseline, Threshold: 0.1}); err == nil {
			t.Errorf("%s: a baseline with nothing in common passed", format)
		}
	}
}

var badBaselines = map[string]string{
	"":                    "no timings",
	"rank solver":         "no timings",
	"{}":                  "no timings",
	`{"rankings":[`:       "bad JSON",
	`{"format":2}`:        "format 2",
	`{"rankings":[null]}`: "null",
	`{"rankings":[{"rows":[{"status":"ok","puzzles":1,"seconds":[1,1,1,1,1,0]}]}]}`: "above zero",
	"BenchmarkSolve/set=a/solver=b/mode=first 1 5 ns/op":                            "3 times",
}

func TestBadBaselines(t *testing.T) {
	for text, want := range badBaselines {
		if _, err := parseBaseline([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzBaseline(f *testing.F) {
	for text := range badBaselines {
		f.Add([]byte(text))
	}
	var saved bytes.Buffer
	_ = timed(map[string][]float64{"a": steady(1)}).WriteBenchfmt(&saved)
	f.Add(saved.Bytes())
	f.Fuzz(func(t *testing.T, text []byte) {
		if baseline, err := parseBaseline(text); err == nil {
			now := timed(map[string][]float64{"a": steady(1)})
			_, _ = now.Compare(&Baseline{Last: baseline, Threshold: 0.1})
			if err := now.WriteJSON(io.Discard); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestOutsideTextStaysText(t *testing.T) {
	const hostile = "<script>|x"
	r := timed(map[string][]float64{"a": steady(1)})
	r.Rankings[0].Set = hostile
	r.Solvers = append(r.Solvers, SolverInfo{Name: "b", Command: hostile})
	failure := &Failure{Reason: hostile, Puzzle: testPuzzle, Output: []string{"y", "```"}}
	r.Rankings[0].Rows = append(r.Rankings[0].Rows, &Row{Solver: "b", Status: Crashed, Failure: failure})
	writers := map[string]func(io.Writer) error{"&lt;script&gt;|x": r.WriteHTML, `\<script\>\|x`: r.WriteMarkdown}
	for want, write := range writers {
		var b strings.Builder
		if err := write(&b); err != nil {
			t.Fatal(err)
		}
		text := b.String()
		// In Markdown, a fence that is indented by four spaces or more ends no block.
		escaped := !strings.Contains(text, "<script>") && strings.Count(text, want) == 3 &&
			strings.Contains(text, "        ```")
		if !escaped || !strings.Contains(text, testPuzzle) || !strings.Contains(text, "10,000") {
			t.Errorf("got\n%s", text)
		}
	}
}
