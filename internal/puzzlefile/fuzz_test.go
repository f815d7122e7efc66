package puzzlefile

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

func FuzzScanner(f *testing.F) {
	paths, _ := filepath.Glob("testdata/formats/*.*")
	bad, _ := filepath.Glob("testdata/formats/bad/*.*")
	for _, path := range append(paths, bad...) {
		if filepath.Ext(path) != ".expected" {
			f.Add(readFile(f, path), uint8(Auto))
		}
	}
	for i, l := range layouts {
		f.Add(lines(l.draw(p1, l.blanks[0])...), uint8(i))
	}
	for _, stream := range streams {
		f.Add(stream.head+stream.text+stream.text+stream.tail, uint8(Auto))
	}
	f.Add(gzipped(p1), uint8(Auto))
	f.Add(ragged(p1)+"id,puzzle\n\"a\nb\","+p2, uint8(CSV))
	f.Fuzz(func(t *testing.T, input string, format uint8) {
		records := scanAll(t, strings.NewReader(input), Options{Format: Format(format) % Parquet})
		if len(records) == 0 {
			t.Fatal("neither a puzzle nor a fault")
		}
		for _, r := range records {
			checkRecord(t, &r, input)
		}
	})
}

func checkRecord(t *testing.T, r *Record, input string) {
	switch {
	case r.Fault == nil && (!r.HasGrid || r.Grid.Check() != nil || r.Line < 1):
		t.Fatalf("unsound puzzle: %+v", r)
	case r.Line > len(input) && !strings.HasPrefix(input, gzipMagic):
		t.Fatalf("line %d is past the end", r.Line)
	case r.Fault != nil && (len(r.Fault.Text) > 500 || !every(r.Fault.Text, unicode.IsPrint)):
		t.Fatalf("message %q is not fit for a terminal", r.Fault.Text)
	}
}

// Whatever a line holds, the puzzles around it in a list are still read, unless
// a fault says that the rest of the file is lost.
func FuzzLineInAList(f *testing.F) {
	for _, seed := range []string{"", "oops", p3[1:], p3 + " note", "puzzle,solution", `"`, "[[", "1,2,3", "[State]", "<opensudoku>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		got := read(t, lines(p1, line, p2, p4))
		all := lines(got...)
		if got[0] != p1 || !strings.HasSuffix(all, lines(p2, p4)) && !strings.Contains(all, ": ") {
			t.Fatalf("got:\n%s", all)
		}
	})
}
