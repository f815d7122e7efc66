package puzzlefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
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
		expect(t, c.head+c.text, outline(scanAll(t, repeat(c.head, c.text, -1, ""), &Input{})), c.want...)
	}
}

func TestBrokenStreams(t *testing.T) {
	zipped := gzipped(lines(p1, p2))
	expect(t, "cut off", read(t, zipped[:len(zipped)-4]), p1, p2, "0 truncated")
	expect(t, "bad checksum", read(t, zipped[:len(zipped)-8]+"12345678"), p1, p2, "0 unreadable: gzip: invalid checksum")
	expect(t, "three layers", read(t, gzipped(gzipped(zipped))), "0 unsupported-format")
	failing := io.MultiReader(strings.NewReader(lines(p1)), iotest.ErrReader(errors.New("disk on fire")))
	expect(t, "read error", outline(scanAll(t, failing, &Input{})), p1, "0 unreadable: disk on fire")
}

func TestReadTextTakesOnlyText(t *testing.T) {
	for input, want := range map[string][]string{
		gzipped(p1):                {"0 unsupported-format"},
		"SQLite format 3\x00" + p1: {"0 unsupported-format"},
		"PAR1\x15" + p1:            {"0 unsupported-format"},
		"":                         {"0 no-puzzles"},
		lines(p1, p2, p3):          {p1, p2},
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
		r := scanAll(t, strings.NewReader(lines(p1, clash)), &Input{SkipRules: skip})[1]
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
		for _, r := range scanAll(t, strings.NewReader(input), &Input{}) {
			if r.IsPuzzle() {
				got = append(got, r.Number)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("numbers %v, want %v, of:\n%s", got, want, input)
		}
	}
}

// batched reads as scanAll does, but in batches, which have the fast path.
func batched(t testing.TB, r io.Reader, skipRules bool) string {
	var log strings.Builder
	in := Input{Stdin: r, Stderr: &log, Variants: true, SkipRules: skipRules}
	err := in.Batches(t.Context(), 7, func(b *Batch) error {
		for i := range b.Len() {
			fmt.Fprintln(&log, b.Place(i), b.Puzzle(i))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return log.String()
}

// A trickle gives a byte at a time, and is never taken to be idle.
type trickle struct{ io.Reader }

func (trickle) Len() int { return 0 }

func byteAtATime(text string) io.Reader {
	return trickle{iotest.OneByteReader(strings.NewReader(text))}
}

// A byte at a time, no line is ever at hand for the fast path.
func TestFastPathChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	kinds := []string{
		p1, p2, p2, zeros(p3), p3, s2, s3, "88" + p2[2:], p1[1:], p1 + "1", p4 + " note", "", "# note",
		"oops", regions, regionsFromZero, withBlank(p1, "-"), strings.Repeat("-", 81),
	}
	for range 30 {
		var text strings.Builder
		for range 100 {
			text.WriteString(kinds[random.IntN(len(kinds))] + []string{"\n", "\r\n", "\r"}[random.IntN(3)])
		}
		skipRules := random.IntN(2) == 0
		fast := batched(t, strings.NewReader(text.String()), skipRules)
		slow := batched(t, byteAtATime(text.String()), skipRules)
		if fast != slow {
			t.Fatalf("%q gave\n%s\nnot\n%s", text.String(), fast, slow)
		}
	}
}

func TestPlainLinesAllocateNothing(t *testing.T) {
	const puzzles = 50_000
	text := strings.Repeat(p1+"\n", puzzles)
	n := testing.AllocsPerRun(1, func() {
		in := Input{Stdin: strings.NewReader(text)}
		_ = in.Batches(t.Context(), 512, func(*Batch) error { return nil })
	})
	if n > puzzles/100 {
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
	seen := 0
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	for _, stream := range streams {
		var sizes []int
		in := Input{Stdin: repeat(stream.head, stream.text, -1, "")}
		err := in.Batches(t.Context(), 1, func(*Batch) error {
			seen++
			if seen%puzzles == 0 {
				sizes = append(sizes, live())
			}
			if len(sizes) == 3 {
				return errEnough
			}
			return nil
		})
		if !errors.Is(err, errEnough) || sizes[2]-sizes[1] > partSize*4 {
			t.Errorf("%s: sizes %v, error %v", stream.name, sizes, err)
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
	in := Input{Stdin: r, Idle: func() error {
		if len(got) > 0 {
			cancel()
		}
		return nil
	}}
	err := in.Records(ctx, func(r *Record) error {
		got = append(got, *r)
		return nil
	})
	expect(t, "half a line is no fault", outline(got), p1)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}
