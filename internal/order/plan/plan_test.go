package plan

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/ninefold/internal/order"
)

func describe(t *testing.T, file *File) string {
	t.Helper()
	var lines []string
	for _, quota := range file.Quotas {
		for _, share := range quota.Shares() {
			lines = append(lines, fmt.Sprintf("%d %v", share.Count, share.Order))
		}
	}
	return strings.Join(lines, "; ")
}

const twoQuotas = "[[quota]]\ncount = 5\nband = \"hard\"\n\n[[quota]]\ncount = 2\ntechnique = \"x-wing\"\n"

func TestEncodings(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(twoQuotas)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{twoQuotas, utf16, "\uFEFF" + strings.ReplaceAll(twoQuotas, "\n", "\r\n")} {
		file, err := Read(strings.NewReader(text), "plan.toml")
		if err != nil || describe(t, file) != "5 hard; 2 x-wing" {
			t.Errorf("%q: got %+v, %v", text, file, err)
		}
	}
}

func TestQuotas(t *testing.T) {
	for _, c := range []struct{ keys, want string }{
		{keys: `count = 1_000`, want: "1000 any"},
		{keys: `count = 7, band = "easy, Hard,expert"`, want: "3 easy; 2 hard; 2 expert"},
		{keys: `count = 1, band = "easy,hard"`, want: "1 easy"},
		{keys: `count = 4, band = "hard,expert", rating = "4.0-5"`, want: "2 rating 4.0-4.4; 2 rating 4.5-5.0"},
		{keys: `count = 1, rating = 4.2, clues = 24`, want: "1 rating 4.2, 24 clues"},
		{keys: `count = 1, rating = 9.0`, want: "1 rating 9.0"},
		{keys: `count = 1, rating = "9.0+", clues = "-22"`, want: "1 rating 9.0+, 17-22 clues"},
		{keys: `count = 1, symmetry = "random", minimal = true, patience = 9`, want: "1 any, symmetry random, minimal"},
		{keys: `count = 1, name = "Monday", effort = "900+"`, want: "1 effort 900+"},
		{keys: `count = 1, needs = "X-Wing", besides = "singles"`, want: "1 needs x-wing besides singles"},
		{keys: `count = 1, technique = "skyscraper", pattern = "heart"`, want: "1 skyscraper, pattern heart"},
		{keys: `count = 1, from = "random", per-family = 2`, want: "1 any, from random, 2 per family"},
	} {
		file, err := Read(strings.NewReader("quota = [{"+c.keys+"}]"), "plan.toml")
		if err != nil {
			t.Errorf("%s: %v", c.keys, err)
		} else if got := describe(t, file); got != c.want {
			t.Errorf("%s: got %q, want %q", c.keys, got, c.want)
		}
	}
}

func wantMistake(t *testing.T, text, want string) {
	t.Helper()
	if _, err := Read(strings.NewReader(text), "plan.toml"); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.100q: got %v, want %q", text, err, want)
	}
}

func TestMistakesInTheFile(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{text: "", want: "plan.toml: the plan has no quota"},
		{text: "quota = []", want: "plan.toml: the plan has no quota"},
		{text: "\n[quota]\ncount = 1", want: "plan.toml:2: the plan has no quota: start each with the line [[quota]]"},
		{text: "\n[[quotas]]\ncount = 1", want: `plan.toml:2: unknown key "quotas": a plan holds only [[quota]] tables`},
		{text: "seed = 1\n" + twoQuotas, want: `plan.toml:1: unknown key "seed"`},
		{text: twoQuotas + "[[book]]", want: "plan.toml:8: start the book's settings with the line [book]"},
		{text: "\nquota = [3]", want: "plan.toml:2: quota 1: it must be a table"},
		{text: "quota = [\n{count=1},\n{cuont=1}]", want: `plan.toml:3: quota 2: unknown key "cuont"`},
		{text: twoQuotas + "band = hard", want: "plan.toml:8: not valid TOML"},
		{text: twoQuotas + "count = 3", want: "plan.toml:8: not valid TOML"},
		{text: twoQuotas + "band = 'hard,easy'", want: "plan.toml:5: quota 2: a puzzle that needs x-wing is rated 3.2"},
		{text: twoQuotas + "[[quota]]\nband = 'easy'", want: "plan.toml:8: quota 3: it has no count"},
		{text: twoQuotas + "[[quota]]\ncount = 0", want: "plan.toml:9: quota 3: count must be a whole number from 1 to"},
		{text: twoQuotas + "[[quota]]\ncount = '5'", want: "plan.toml:9: quota 3: count must be"},
		{text: `quota = [{count = 1, band = "easy", rating = "3+"}]`, want: "the rating 3.0+ is outside the band easy"},
		{text: `quota = [{count = 1, technique = "xwing"}]`, want: `unknown technique "xwing": choose from hidden-single`},
		{text: `quota = [{count = 1, technique = "direct-claiming"}]`, want: "no puzzle needs direct-claiming"},
		{text: strings.Repeat("[[quota]]\ncount = 1\n", order.MostQuotas+1), want: "the limit is 1,000"},
		{text: strings.Repeat("#", maxBytes+1), want: "at most 1024 KiB"},
		{text: "quota = " + strings.Repeat("[", 500_000), want: "not valid TOML"},
	} {
		wantMistake(t, c.text, c.want)
	}
}

func TestMistakesInAKey(t *testing.T) {
	for line, want := range map[string]string{
		"Band = 'hard'":         `unknown key "Band": choose from count, kind, band, rating, effort, technique, `,
		"[quota.extra]":         `unknown key "extra"`,
		"band = 'herd'":         `unknown band "herd": choose from easy, medium, hard, expert, extreme, any`,
		"band = 'hard,'":        `unknown band ""`,
		"band = ['hard']":       `band takes one word or number, as in band = "hard,expert"`,
		"symmetry = 'spiral'":   `unknown symmetry "spiral": choose from none, rotate180, rotate90, mirror, flip, `,
		"rating = 4.25":         `cannot read the rating "4.25"`,
		"effort = '5m'":         `cannot read the effort "5m"`,
		"clues = '16-20'":       "clues 16-20: no puzzle with fewer than 17",
		"minimal = 'yes'":       "minimal must be true or false",
		"patience = 0":          "patience must be",
		"per-family = 0":        "per-family must be",
		"besides = 'singles'":   "besides goes with needs",
		"needs = 'x-cycle'":     "needs takes one technique of the catalogue",
		"pattern = 'hart'":      `the pattern "hart" is neither a file nor one of the shapes cross, `,
		`name = "a\u001b[31mb"`: "name must be one line",
	} {
		wantMistake(t, twoQuotas+line, "plan.toml:8: quota 2: "+want)
	}
}

func TestFilesAreFoundBesideThePlan(t *testing.T) {
	folder := t.TempDir()
	drawing := strings.Repeat("x..", 27)
	if err := os.WriteFile(filepath.Join(folder, "mine.txt"), []byte(strings.Repeat("xx.", 27)), 0o600); err != nil {
		t.Fatal(err)
	}
	text := `quota = [{count = 1, pattern = "mine.txt", from = "hard.txt"}]`
	file, err := Read(strings.NewReader(text), filepath.Join(folder, "plan.toml"))
	if err != nil {
		t.Fatal(err)
	}
	q := file.Quotas[0].Order
	if q.Pattern.String() != strings.Repeat("xx.", 27) || q.From != filepath.Join(folder, "hard.txt") {
		t.Errorf("got %+v", q)
	}
	wantMistake(t, `quota = [{count = 1, pattern = "`+drawing+`"}]`, "leaves columns 2 and 3 empty")
}

func TestTheBookComesInOrderWithItsLines(t *testing.T) {
	text := "[book]\ntitle = 'T'\npaper = 'a5'\n[book.words]\npage = 'Seite'\n" + twoQuotas
	file, err := Read(strings.NewReader(text), "plan.toml")
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	err = file.Book(func(key string, value any) error {
		keys = append(keys, key)
		if _, table := value.(map[string]any); table {
			return errors.New("refused")
		}
		return nil
	})
	if got, want := fmt.Sprint(keys, err), "[title paper words] plan.toml:4: book: refused"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAKeyThatSlipsBelowTheBenchIsNamed(t *testing.T) {
	file, err := Read(strings.NewReader(twoQuotas+"[bench]\nband = 'easy'"), "plan.toml")
	if err != nil {
		t.Fatal(file, err)
	}
	err = file.Bench(func(string, any) error { return errors.New("refused") })
	if want := "plan.toml:9: bench: refused; if band belongs to a quota"; !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func FuzzAMistakeHasAPlace(f *testing.F) {
	f.Add(twoQuotas)
	f.Add(twoQuotas + "[quota.a.b]\nc = 1")
	f.Add("book.title = 'T'\n" + twoQuotas + "[book.words]\na = 'b'")
	f.Add(`quota = [{count = 1, rating = 4.2, clues = "22-26", symmetry = "flip", minimal = true, patience = 5}]`)
	f.Add(`quota = [{count = 1, name = "a", effort = 300, needs = "aic", pattern = "ring", from = "./random"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Read(strings.NewReader(text), "plan.toml")
		if err != nil && !strings.HasPrefix(err.Error(), "plan.toml:") {
			t.Fatalf("the error has no place: %v", err)
		}
	})
}
