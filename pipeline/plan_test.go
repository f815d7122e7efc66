package pipeline

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
)

func describe(t *testing.T, plan Plan) string {
	t.Helper()
	demands, err := plan.demands()
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, d := range demands {
		lines = append(lines, fmt.Sprintf("%d %v", d.count, d.order))
	}
	return strings.Join(lines, "; ")
}

const twoQuotas = "[[quota]]\ncount = 5\nband = \"hard\"\n\n[[quota]]\ncount = 2\ntechnique = \"x-wing\"\n"

func TestPlans(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(twoQuotas)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		twoQuotas: "5 hard; 2 x-wing",
		"\uFEFF" + strings.ReplaceAll(twoQuotas, "\n", "\r\n"): "5 hard; 2 x-wing",
		utf16:                       "5 hard; 2 x-wing",
		`quota = [{count = 1_000}]`: "1000 any",
		`quota = [{count = 7, band = "easy, Hard,expert"}]`:                          "3 easy; 2 hard; 2 expert",
		`quota = [{count = 1, band = "easy,hard"}]`:                                  "1 easy",
		`quota = [{count = 1, band = "hard"}, {count = 2, rating = "2.6-4.4"}]`:      "3 hard",
		`quota = [{count = 1, symmetry = "rotate180"}, {count = 2, band = "any"}]`:   "3 any",
		`quota = [{count = 4, band = "hard,expert", rating = "4.0-5"}]`:              "2 rating 4.0-4.4; 2 rating 4.5-5.0",
		`quota = [{count = 1, rating = 4.2, clues = 24}, {count = 1, rating = 9.0}]`: "1 rating 4.2, 24 clues; 1 rating 9.0",
		`quota = [{count = 1, rating = "9.0+", clues = "-22"}]`:                      "1 rating 9.0+, 17-22 clues",
		`quota = [{count = 1, symmetry = "random", minimal = true, patience = 9}]`:   "1 any, symmetry random, minimal",
	} {
		plan, err := ReadPlan(strings.NewReader(text), "plan.toml")
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := describe(t, plan); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestMistakesInPlans(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "plan.toml: the plan has no quota",
		"quota = []":                           "plan.toml: the plan has no quota",
		"\n[quota]\ncount = 1":                 "plan.toml:2: the plan has no quota: start each with the line [[quota]]",
		"\n[[quotas]]\ncount = 1":              `plan.toml:2: unknown key "quotas": a plan holds only [[quota]] tables`,
		"seed = 1\n" + twoQuotas:               `plan.toml:1: unknown key "seed"`,
		"\nquota = [3]":                        "plan.toml:2: quota 1: it must be a table",
		"quota = [\n{count=1},\n{cuont=1}]":    `plan.toml:3: quota 2: unknown key "cuont"`,
		twoQuotas + "band = hard":              "plan.toml:8: not valid TOML",
		twoQuotas + "count = 3":                "plan.toml:8: not valid TOML",
		twoQuotas + "Band = 'hard'":            `plan.toml:8: quota 2: unknown key "Band": choose from count, band, rating, technique, clues, symmetry, minimal, patience`,
		twoQuotas + "[quota.extra]":            `plan.toml:8: quota 2: unknown key "extra"`,
		twoQuotas + "band = 'herd'":            `plan.toml:8: quota 2: unknown band "herd": choose from easy, medium, hard, expert, extreme, any`,
		twoQuotas + "band = 'hard,'":           `plan.toml:8: quota 2: unknown band ""`,
		twoQuotas + "band = ['hard']":          `plan.toml:8: quota 2: band takes one word or number, as in band = "hard,expert"`,
		twoQuotas + "band = 'hard,easy'":       "plan.toml:5: quota 2: a puzzle that needs x-wing is rated 3.2 or more, so it cannot be easy",
		twoQuotas + "symmetry = 'spiral'":      `plan.toml:8: quota 2: unknown symmetry "spiral": choose from none, rotate180, rotate90, mirror, flip, diagonal, random`,
		twoQuotas + "rating = 4.25":            `plan.toml:8: quota 2: cannot read the rating "4.25"`,
		twoQuotas + "clues = '16-20'":          "plan.toml:8: quota 2: clues 16-20: no puzzle with fewer than 17",
		twoQuotas + "minimal = 'yes'":          "plan.toml:8: quota 2: minimal must be true or false",
		twoQuotas + "patience = 0":             "plan.toml:8: quota 2: patience must be",
		twoQuotas + "[[quota]]\nband = 'easy'": "plan.toml:8: quota 3: it has no count",
		twoQuotas + "[[quota]]\ncount = 0":     "plan.toml:9: quota 3: count must be a whole number from 1 to 1,000,000,000",
		twoQuotas + "[[quota]]\ncount = '5'":   "plan.toml:9: quota 3: count must be",

		`quota = [{count = 1, band = "easy", rating = "3+"}]`:  "the rating 3+ is outside the band easy, which is 1.0-1.5",
		`quota = [{count = 1, technique = "xwing"}]`:           `unknown technique "xwing": choose from hidden-single, `,
		`quota = [{count = 1, technique = "direct-claiming"}]`: "no puzzle needs direct-claiming",
		strings.Repeat("[[quota]]\ncount = 1\n", maxQuotas+1):  "the limit is 1,000",
		strings.Repeat("#", maxPlanBytes+1):                    "at most 1 MiB",
		"quota = " + strings.Repeat("[", 500_000):              "not valid TOML",
	} {
		if _, err := ReadPlan(strings.NewReader(text), "plan.toml"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheNightlyPlan(t *testing.T) {
	file, err := os.Open("../nightly.toml")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	plan, err := ReadPlan(file, "nightly.toml")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := describe(t, plan), "2000 easy; 2000 medium; 2000 hard; 2000 expert; 2000 extreme"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A run stores its plan as TOML, and reads it again to resume.
func FuzzPlansSurviveBeingStored(f *testing.F) {
	f.Add(twoQuotas)
	f.Add(twoQuotas + "[quota.a.b]\nc = 1")
	f.Add(`quota = [{count = 1, rating = 4.2, clues = "22-26", symmetry = "flip", minimal = true, patience = 5}]`)
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := ReadPlan(strings.NewReader(text), "plan.toml")
		if err != nil {
			if !strings.HasPrefix(err.Error(), "plan.toml:") {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		stored, err := toml.Marshal(plan)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := ReadPlan(strings.NewReader(string(stored)), "stored"); err != nil || !reflect.DeepEqual(again, plan) {
			t.Fatalf("%+v came back as %+v, %v", plan, again, err)
		}
	})
}
