package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/searchtest"
)

func TestWhatCannotBeMadeIsRefused(t *testing.T) {
	for words, want := range map[string]string{
		"symmetry=rotate90 clues=26-27": "in fours",
		"kind=any":                      "name the kinds to make",
		"kind=extra-regions":            "cannot be generated",
		"kind=4x4+diagonal+anti-knight": "no grid keeps all its rules",
		"kind=killer clues=20":          "a killer has no clues",
		"kind=killer minimal=true":      "a killer has no clues",
		"kind=6x6 clues=0":              "needs clues",
		"kind=6x6 clues=11":             "cannot give 11",
		"kind=6x6 from=random":          "only classic puzzles are grown",
		"symmetry=flip,none":            "an order takes one symmetry",
	} {
		if _, err := searchtest.Shares(words); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", words, err, want)
		}
	}
}

func TestEveryEffortGivesCluesThatCanBeDug(t *testing.T) {
	for least := order.LeastEffort; least < 800; least += 7 {
		for _, rest := range []string{"", "+", " band=hard", "+ band=hard"} {
			if _, err := searchtest.Shares(fmt.Sprint("symmetry=rotate90 effort=", least, rest)); err != nil {
				t.Error(least, rest, err)
			}
		}
	}
}
