package print

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"example.com/ninefold/internal/support/testenv"
)

func TestPaperSizes(t *testing.T) {
	for want, spellings := range map[Paper][]string{
		{width: 432, height: 648}: {"6x9", "6X9", "6 x 9 in", "6inx9in", "6×9", "6.0x9"},
		namedPapers["a5"]:         {"A5", "148x210mm", "148mm x 210mm"},
		namedPapers["letter"]:     {"8.5x11"},
	} {
		for _, text := range spellings {
			got, err := parsePaper(text)
			if err != nil || math.Hypot(got.width-want.width, got.height-want.height) > 1e-9 {
				t.Errorf("%q: got %v, %v", text, got, err)
			}
		}
	}
}

func FuzzPaper(f *testing.F) {
	f.Add("6x9")
	f.Add("77 x 1016mm")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := parsePaper(text); err == nil && (p.width < shortestEdge || p.height > longestEdge) {
			t.Errorf("%q is %v", text, p)
		}
	})
}

func TestSettingsThatCannotBePrinted(t *testing.T) {
	postScript := filepath.Join(t.TempDir(), "a.otf")
	must(t, os.WriteFile(postScript, []byte("OTTO"), 0o600))
	for want, table := range map[string]keys{
		"1, 2, 4 or 6":         {"per_page": int64(3)},
		"unknown paper":        {"paper": "6mmx9"},
		"with mm after it":     {"paper": "148x210"},
		"3 to 40 inches":       {"paper": "0x9"},
		"choose from author":   {"titel": "x"},
		"without quotes":       {"ids": "false"},
		"font lacks":           {"title": "数独"},
		"right to left":        {"title": "סודוקו"},
		`has '\n'`:             {"title": "a\nb"},
		"cannot be printed":    {"title": "\xff"},
		"may have 80":          {"title": strings.Repeat("x", 81)},
		"unknown word":         {"words": keys{"solution": "x"}},
		"no blank {seite}":     {"words": keys{"solution_page": "{seite}"}},
		"must be 7":            {"paper": "3x3", "per_page": int64(6)},
		"must be 16":           {"paper": "6x9", "large_print": true, "solutions_per_page": int64(4)},
		"16: choose a larger":  {"paper": "3x3", "large_print": true},
		"cannot read the font": {"font": "missing.ttf"},
		"not TrueType":         {"font": postScript},
	} {
		if _, err := tryPress(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", table, err, want)
		}
	}
}

func TestALetterThatTheFontLacksIsNeverPrinted(t *testing.T) {
	book := twoChapters(t)
	book.Chapters[0].Name = "初級"
	if _, err := press(t, nil).PDF(t.Context(), io.Discard, book); err == nil || !strings.Contains(err.Error(), "'初'") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedFontIsAnError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.ttf")
	book := Book{Booklet: true, Chapters: []Chapter{{Items: puzzles(t, 1, 12)}}}
	for _, size := range []int{4, 100, 5000, len(goregular.TTF) / 2} {
		must(t, os.WriteFile(path, slices.Clone(goregular.TTF[:size]), 0o600))
		p, err := tryPress(keys{"font": path})
		if err == nil {
			_, err = p.PDF(t.Context(), io.Discard, book)
		}
		if err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%d bytes of a font: got %v", size, err)
		}
	}
}

func FuzzTitledBook(f *testing.F) {
	f.Add("6x9", "Sudoku", false)
	f.Add("77x1016mm", "W W\u00a0W\n", true)
	f.Fuzz(func(t *testing.T, paper, title string, large bool) {
		p, err := tryPress(keys{"paper": paper, "title": title, "large_print": large})
		if err != nil {
			return
		}
		c, err := p.compose(Book{Chapters: []Chapter{{Items: puzzles(t, 1, 12)}}})
		for number := 1; err == nil && number <= len(c.pages); number++ {
			for _, l := range c.drawPage(number).labels {
				if l.size < p.leastType() || l.at.x < 0 || l.at.x+l.width(l.text) > p.paper.width {
					t.Errorf("page %d has %q in %.1f pt from x = %.1f", number, l.text, l.size, l.at.x)
				}
			}
		}
	})
}

func TestTheReferenceHasEveryKeyAndWord(t *testing.T) {
	page := strings.Join(testenv.Lines(t, filepath.Join(testenv.Root(t), "docs", "reference", "export.md")), "\n")
	settings, words, _ := strings.Cut(page, "### Words")
	for key := range new(Settings).setters() {
		if !strings.Contains(settings, "`"+key+"`") {
			t.Errorf("the key %s is missing", key)
		}
	}
	for key := range english {
		if !strings.Contains(words, "`"+string(key)+"`") {
			t.Errorf("the word %s is missing", key)
		}
	}
}
