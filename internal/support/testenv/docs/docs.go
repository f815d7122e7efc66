// Package docs holds the tables of the reference pages to the code that they
// describe. A page marks each generated part with two comments:
//
//	<!-- generated: NAME -->
//	<!-- end -->
//
// and `go test ./PACKAGE -update` writes what stands between them.
package docs

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
)

// Update is the -update flag, which a test may also use for its golden files.
var Update = flag.Bool("update", false, "rewrite generated docs and golden files")

// Check fails the test unless the named part of a page is want. The page's path
// starts at the module's root. With -update it rewrites the part.
func Check(t testing.TB, page, name, want string) {
	t.Helper()
	path := filepath.Join(testenv.Root(t), filepath.FromSlash(page))
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	start, end := "<!-- generated: "+name+" -->\n", "<!-- end -->"
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), start)
	got, after, found := strings.Cut(rest, end)
	want = strings.TrimRight(want, "\n") + "\n"
	switch {
	case !found:
		t.Fatalf("%s needs the lines\n%s%s", page, start, end)
	case got == want:
	case *Update:
		if err := os.WriteFile(path, []byte(before+start+want+end+after), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%q in %s is out of date; run this test with -update to write:\n%s", name, page, want)
	}
}

// Table returns a Markdown table whose first row is the header.
func Table(rows [][]string) string {
	escape := strings.NewReplacer("|", `\|`, "\n", " ")
	var table strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			table.WriteString("| " + escape.Replace(cell) + " ")
		}
		table.WriteString("|\n")
		if i == 0 {
			table.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return table.String()
}
