package rating_test

import (
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/rating"
)

func TestParseScore(t *testing.T) {
	for text, want := range map[string]rating.Score{"1": 10, "4.2": 42, "11.9": 119, "20.0": 200} {
		if got, err := rating.ParseScore(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", ".", ".5", "4.", "4.25", "4,2", "0.9", "20.1", "26.6", "-4.2", "+4.2", " 4.2", "1e1", "4.2.1", "1_0",
	} {
		if got, err := rating.ParseScore(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func FuzzParseScore(f *testing.F) {
	f.Add("4.2")
	f.Fuzz(func(t *testing.T, text string) {
		score, err := rating.ParseScore(text)
		if err != nil {
			return
		}
		if number, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(number-score.Float()) > 1e-9 {
			t.Errorf("%q was read as %v", text, score)
		}
		if again, err := rating.ParseScore(score.String()); again != score || err != nil {
			t.Errorf("%v was read back as %v, %v", score, again, err)
		}
	})
}

func TestBands(t *testing.T) {
	var got []string
	for _, band := range rating.Bands() {
		lowest, highest := band.Range()
		got = append(got, band.String(), lowest.String(), highest.String())
		var back rating.Band
		text, _ := band.MarshalText()
		if back.UnmarshalText(text) != nil || back != band || lowest.Band() != band || highest.Band() != band {
			t.Errorf("%v: read back as %v; its ends are %v and %v", band, back, lowest.Band(), highest.Band())
		}
	}
	if want := "easy 1.0 1.5 medium 1.7 2.5 hard 2.6 4.4 expert 4.5 6.9 extreme 7.0 20.0"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if band, err := rating.ParseBand("any"); err == nil {
		t.Errorf(`"any" was read as %v`, band)
	}
}

func TestTechniquesHaveDocumentedIDs(t *testing.T) {
	manual, err := os.ReadFile("../docs/reference/rating.md")
	if err != nil {
		t.Fatal(err)
	}
	id := regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)
	for _, technique := range append(rating.Techniques(), rating.Unknown) {
		var back rating.Technique
		if text, _ := technique.MarshalText(); !id.Match(text) || back.UnmarshalText(text) != nil || back != technique {
			t.Errorf("%v was read back as %v", technique, back)
		}
		if !strings.Contains(string(manual), "`"+technique.String()+"`") {
			t.Errorf("docs/reference/rating.md does not list %v", technique)
		}
	}
	if technique, err := rating.ParseTechnique("X-Wing"); err == nil {
		t.Errorf(`"X-Wing" was read as %v`, technique)
	}
}
