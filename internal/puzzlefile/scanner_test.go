package puzzlefile

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A repeater gives its text a number of times, or for ever if that is negative.
type repeater struct {
	text      string
	times, at int
}

func (r *repeater) Read(p []byte) (n int, err error) {
	for n < len(p) && r.times != 0 {
		copied := copy(p[n:], r.text[r.at:])
		n, r.at = n+copied, r.at+copied
		if r.at == len(r.text) {
			r.times, r.at = r.times-1, 0
		}
	}
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

func repeat(head, text string, times int, tail string) io.Reader {
	return io.MultiReader(strings.NewReader(head), &repeater{text: text, times: times}, strings.NewReader(tail))
}

func TestLimits(t *testing.T) {
	long := strings.Repeat("1", MaxLine+1)
	checkExamples(t,
		gives("long line", lines(p1, long+long+long, p2, "oops"),
			p1, "2 limit: the line is too long: the limit is 1048576", p2, "4 stray-text"),
		gives("longest line", lines(p1+" "+strings.Repeat("n", MaxLine-82), p2), p1, p2),
		gives("JSON on one long line", "["+strings.Repeat(" ", 2*MaxLine)+`"`+p1+`"]`, p1),
		gives("deepest JSON", strings.Repeat("[", MaxDepth)+`"`+p1+`"`+strings.Repeat("]", MaxDepth), p1),
		gives("binary", "\x7fELF\x02\x01\x01\x00\x00\x00", "0 unsupported-format"),
	)
	// Input without end shows that the refusal does not wait for one.
	for _, c := range []struct {
		head, text string
		want       []string
	}{
		{"", "\x00", []string{"0 unsupported-format"}},
		{"", "1234567890", []string{"1 limit: the line is too long", "1 limit: no end of line"}},
		{"", "[", []string{"1 limit: the JSON is nested too deeply"}},
		{"", `{"a":`, []string{"1 limit: the JSON is nested too deeply"}},
		{`["`, "1", []string{"1 limit: a JSON value is too long"}},
		{`[[`, "1", []string{"1 limit: a JSON value is too long"}},
		{"<opensudoku>", "<a>", []string{"1 limit: the XML is nested too deeply"}},
		{`<opensudoku><game data="`, "1", []string{"1 limit: an XML tag or text is too long"}},
	} {
		expect(t, c.head+c.text, outline(scanAll(t, repeat(c.head, c.text, -1, ""), Options{})), c.want...)
	}
}

func TestBrokenStreams(t *testing.T) {
	zipped := gzipped(lines(p1, p2))
	expect(t, "cut off", read(t, zipped[:len(zipped)-4]), p1, p2, "0 truncated")
	expect(t, "bad checksum", read(t, zipped[:len(zipped)-8]+"12345678"), p1, p2, "0 unreadable: gzip: invalid checksum")
	expect(t, "three layers", read(t, gzipped(gzipped(zipped))), "0 unsupported-format")
	failing := io.MultiReader(strings.NewReader(lines(p1)), iotest.ErrReader(errors.New("disk on fire")))
	expect(t, "read error", outline(scanAll(t, failing, Options{})), p1, "0 unreadable: disk on fire")
}

func TestReadTextTakesOnlyText(t *testing.T) {
	for input, want := range map[string][]string{
		gzipped(p1):       {"0 unsupported-format"},
		sqliteMagic + p1:  {"0 unsupported-format"},
		parquetMagic + p1: {"0 unsupported-format"},
		"":                {"0 no-puzzles"},
		lines(p1, p2, p3): {p1, p2},
	} {
		records, err := ReadText(t.Context(), strings.NewReader(input), 2)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, input, outline(records), want...)
	}
}

func TestClashKeepsItsGrid(t *testing.T) {
	clash := "88" + p2[2:]
	for _, skip := range []bool{false, true} {
		r := scanAll(t, strings.NewReader(lines(p1, clash)), Options{SkipRules: skip})[1]
		if !r.HasGrid || r.Puzzle.String() != clash || (r.Fault == nil) != skip {
			t.Errorf("SkipRules %v: got %+v", skip, r)
		}
	}
}

func TestNumbers(t *testing.T) {
	for input, want := range map[string][]int{
		lines(p1, p1[1:], p2, s2, p3): {0, 1, 2, 3},
		numbered(3, 1, 2, 7):          {1, 2, 7},
	} {
		var got []int
		for _, r := range scanAll(t, strings.NewReader(input), Options{}) {
			if r.IsPuzzle() {
				got = append(got, r.Number)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("numbers %v, want %v, of:\n%s", got, want, input)
		}
	}
}

// fillAll reads as scanAll does, but through Fill wherever it can.
func fillAll(t testing.TB, r io.Reader) (records []Record, filled int) {
	s := NewScanner(t.Context(), r, "in", Options{})
	defer s.Close()
	for grids := make([]grid.Grid, 7); s.Scan(); {
		records = append(records, *s.Record())
		n, line := s.Fill(grids)
		for i := range n {
			records = append(records, Record{Place: Place{"in", line + i}, Puzzle: puzzle.Of(grids[i]), HasGrid: true})
		}
		filled += n
	}
	return records, filled
}

func sameRecords(a, b []Record) bool {
	samePlace := func(a, b Record) bool { return a.Place == b.Place }
	return slices.Equal(outline(a), outline(b)) && slices.EqualFunc(a, b, samePlace)
}

// A byte at a time, no line is ever at hand for the fast path.
func TestFastPathChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	kinds := []string{
		p1, p2, p2, zeros(p3), p3, s2, s3, "88" + p2[2:], p1[1:], p1 + "1", p4 + " note", "", "# note",
		"oops", withBlank(p1, "-"), strings.Repeat("-", 81),
	}
	for range 30 {
		var text strings.Builder
		for range 100 {
			text.WriteString(kinds[random.IntN(len(kinds))] + []string{"\n", "\r\n", "\r"}[random.IntN(3)])
		}
		fast, filled := fillAll(t, strings.NewReader(text.String()))
		slow := scanAll(t, iotest.OneByteReader(strings.NewReader(text.String())), Options{})
		if filled == 0 || !sameRecords(fast, slow) {
			t.Fatalf("%d lines filled, giving\n%.2000s\nnot\n%.2000s", filled, lines(outline(fast)...), lines(outline(slow)...))
		}
	}
}

func TestPlainLinesAllocateNothing(t *testing.T) {
	s := NewScanner(t.Context(), strings.NewReader(strings.Repeat(p1+"\n", 10000)), "in", Options{})
	defer s.Close()
	for range 5000 { // until the buffer has grown
		s.Scan()
	}
	grids := make([]grid.Grid, 10)
	if n := testing.AllocsPerRun(100, func() { s.Scan(); s.Fill(grids) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// streams are long inputs: a head, a text with one puzzle to repeat, and a tail.
var streams = []struct{ name, head, text, tail string }{
	{"line", "", p2 + "\n", ""},
	{"notes", "", p2 + " ED=7.2/1.2/1.2\n", ""},
	{"csv", "puzzle,solution\n", zeros(p2) + "," + s2 + "\n", ""},
	{"xml", "<opensudoku>\n", `<game data="` + zeros(p2) + "\"/>\n", "</opensudoku>"},
	{"json", "[", `"` + p2 + `",`, "]"},
	{"jsonl", "", `{"puzzle":"` + p2 + `","er":4.2}` + "\n", ""},
	{"titled-grids", "", "Grid 01\n" + packed(p2), ""},
	{"bare-grids", "", packed(p2), ""},
}

func TestMemoryDoesNotGrow(t *testing.T) {
	const puzzles = 8000
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	for _, stream := range streams {
		s := NewScanner(t.Context(), repeat(stream.head, stream.text, -1, ""), "in", Options{})
		var sizes [2]int
		for i := range sizes {
			for range puzzles {
				if !s.Scan() || s.Record().Fault != nil {
					t.Fatalf("%s: %+v", stream.name, s.Record())
				}
			}
			sizes[i] = live()
		}
		s.Close()
		if growth := sizes[1] - sizes[0]; growth > 16*puzzles {
			t.Errorf("%s: grew by %d bytes in %d puzzles", stream.name, growth, puzzles)
		}
	}
}

func TestCancelEndsAWait(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	go func() { _, _ = io.WriteString(w, p1+"\n"+p2[:40]) }()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []Record
	s := NewScanner(ctx, r, "in", Options{Idle: func() {
		if len(got) > 0 {
			cancel()
		}
	}})
	defer s.Close()
	for s.Scan() {
		got = append(got, *s.Record())
	}
	expect(t, "half a line is no fault", outline(got), p1)
	if !errors.Is(s.Err(), context.Canceled) {
		t.Errorf("error %v", s.Err())
	}
}
