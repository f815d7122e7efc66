package print

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gosmallcaps"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

type keys = map[string]any

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tryPress(table keys) (*Press, error) {
	var s Settings
	for key, value := range table {
		if err := s.Set(key, value); err != nil {
			return nil, err
		}
	}
	return NewPress(s)
}

func press(t testing.TB, table keys) *Press {
	t.Helper()
	p, err := tryPress(table)
	must(t, err)
	return p
}

// puzzles returns n puzzles that each have other digits.
func puzzles(t testing.TB, n int, er rating.Score) []Item {
	t.Helper()
	solution, err := solver.Unique(*example.Givens.Classic())
	must(t, err)
	list := make([]Item, n)
	for i := range list {
		p := &list[i]
		p.ID, p.Rating = grid.ID{0xab, byte(er), byte(i)}, rating.Rating{ER: er, Exact: true, Effort: 250}
		p.Puzzle.Rules, p.Tags.Counts[catalog.HiddenSingle] = puzzle.Classic, 1
		for c, d := range solution {
			p.Solution[c] = (d+grid.Digit(i%9))%9 + 1
			if example.Givens[c] != 0 {
				p.Puzzle.Givens[c] = p.Solution[c]
			}
		}
		if er.Band() >= rating.Hard {
			p.Tags.Counts[catalog.XWing] = 1
			p.Hint = []HintStep{{
				Technique: catalog.XWing, Name: "X-Wing", Filled: 41,
				Moves: "r1c2-3", Sentence: strings.Repeat("So r1c2 is not 3. ", 9),
			}}
		}
	}
	return list
}

func twoChapters(t testing.TB) Book {
	return Book{Chapters: []Chapter{{Name: "Warm-up", Items: puzzles(t, 7, 12)}, {Items: puzzles(t, 6, 32)}}}
}

// readPages returns the text of each page as another program reads it.
func readPages(t *testing.T, p *Press, book Book) []string {
	t.Helper()
	var pdf bytes.Buffer
	count, err := p.PDF(t.Context(), &pdf, book)
	must(t, err)
	extract := exec.CommandContext(t.Context(), testenv.Program(t, "pdftotext"), "-raw", "-enc", "UTF-8", "-", "-")
	extract.Stdin = &pdf
	text, err := extract.Output()
	must(t, err)
	pages := strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")
	if len(pages) != count {
		t.Fatalf("the PDF has %d pages, and %d were reported", len(pages), count)
	}
	for i, page := range pages {
		pages[i] = strings.Join(strings.Fields(page), "")
	}
	return pages
}

func TestEachPuzzleNamesThePagesOfItsSolutionAndHint(t *testing.T) {
	book := twoChapters(t)
	design := keys{"paper": "6x9", "title": `Café (№1) \ Судоку`, "author": "Ninefold"}
	pages := readPages(t, press(t, design), book)
	if !strings.HasPrefix(pages[0], `Café(№1)\Судоку`) || !strings.HasPrefix(pages[3], "Howtoplay") {
		t.Errorf("the front matter is wrong: %q", pages[:4])
	}
	if len(pages)%2 != 0 {
		t.Errorf("the book of %d pages ends on a right-hand one", len(pages))
	}
	for _, name := range []string{"Warm-up", "Hard", "Hints", "Solutions"} {
		var number int
		_, after, _ := strings.Cut(strings.TrimSuffix(pages[2], "3"), name) // less its own number
		_, err := fmt.Sscanf(after, "%d", &number)
		if err != nil || number%2 != 1 || !strings.Contains(pages[number-1], name) {
			t.Errorf("the contents %q do not lead to %s on a right-hand page", pages[2], name)
		}
	}
	all := strings.Join(pages, "|")
	for i, p := range slices.Concat(book.Chapters[0].Items, book.Chapters[1].Items) {
		heading := fmt.Sprint(i+1, english[word(p.Band().String())].text)
		_, captions, found := strings.Cut(all, heading+strings.ReplaceAll(p.Puzzle.String(), ".", ""))
		captions, _, hasID := strings.Cut(captions, p.ID.String())
		if !found || !hasID || !strings.Contains(captions, "rating"+p.Rating.ER.String()) {
			t.Fatalf("puzzle %d lacks its heading, its givens, its rating or its id", i+1)
		}
		var hint, solution int
		if p.Hint == nil {
			_, _ = fmt.Sscanf(captions, "Solutiononpage%d", &solution)
		} else {
			_, _ = fmt.Sscanf(captions, "Hintonpage%dSolutiononpage%d", &hint, &solution)
		}
		if solution == 0 || !strings.Contains(pages[solution-1], heading+p.Solution.Classic().String()) {
			t.Errorf("puzzle %d: %q does not lead to its solution", i+1, captions)
		}
		if p.Hint != nil && !strings.Contains(pages[hint-1], fmt.Sprint(i+1, "X-WingWith41cellsfilled:So")) {
			t.Errorf("puzzle %d: %q does not lead to its hint", i+1, captions)
		}
	}
}

func TestABookletIsPuzzlesAndSolutions(t *testing.T) {
	book := Book{Booklet: true, Chapters: []Chapter{{Items: puzzles(t, 15, 12)}}}
	for _, paper := range []string{"a4", "Letter"} {
		for perPage, want := range map[int64]int{1: 15 + 2, 2: 8 + 2, 4: 4 + 2, 6: 3 + 2} {
			c, err := press(t, keys{"paper": paper, "per_page": perPage}).compose(book)
			if err != nil || len(c.pages) != want {
				t.Errorf("%s, %d a page: got %d pages, %v; want %d", paper, perPage, len(c.pages), err, want)
			}
		}
	}
}

func TestNoEnglishIsLeftInATranslation(t *testing.T) {
	font := filepath.Join(t.TempDir(), "own.ttf")
	must(t, os.WriteFile(font, gosmallcaps.TTF, 0o600))
	own := keys{"x-wing": "Крыло"}
	for key, p := range english {
		own[string(key)] = "слово " + strings.Join(slices.DeleteFunc(slices.Clone(p.blanks), func(blank string) bool {
			return blank == "{sentence}"
		}), " ")
	}
	book := twoChapters(t)
	book.Chapters[0].Name = "Разминка"
	design := keys{"title": "Судоку", "words": own, "font": font, "ids": false}
	text := strings.ReplaceAll(strings.Join(readPages(t, press(t, design), book), ""), "r1c2", "")
	isLatin := func(r rune) bool { return 'a' <= r && r <= 'z' }
	if strings.ContainsFunc(text, isLatin) || !strings.Contains(text, "Разминка") || !strings.Contains(text, "Крыло") {
		t.Errorf("got %s", text)
	}
}

// ink returns the area of a label, from the top of its digits to its baseline.
func (l *label) ink() box {
	height := l.face.digitHeight * l.size
	return box{x: l.at.x, y: l.at.y - height, width: l.width(l.text), height: height}
}

// checkPage holds a page to the printers' limits, and keeps its text clear of other ink.
func checkPage(c *composition, number int, leastType float64) error {
	s := c.drawPage(number)
	safe := box{x: inch / 2, y: inch / 2, width: c.paper.width - 1.2*inch, height: c.paper.height - inch}
	if number%2 == 1 {
		safe.x += 0.2 * inch
	}
	var inked []box
	for _, l := range s.lines {
		if l.weight < 0.75 {
			return fmt.Errorf("a line of %.2f pt", l.weight)
		}
		inked = append(inked, l.ink())
	}
	for _, l := range s.labels {
		if l.size < leastType {
			return fmt.Errorf("%q is %.1f pt", l.text, l.size)
		}
		if slices.ContainsFunc(inked, func(b box) bool { return overlap(b, l.ink()) }) {
			return fmt.Errorf("%q touches other ink", l.text)
		}
		inked = append(inked, l.ink())
	}
	const slack = 1e-3
	for _, b := range inked {
		if b.x < safe.x-slack || b.y < safe.y-slack || b.right() > safe.right()+slack || b.bottom() > safe.bottom()+slack {
			return fmt.Errorf("%+v is in the margin", b)
		}
	}
	return s.err
}

func TestEveryPageKeepsToThePrintersLimits(t *testing.T) {
	dated := twoChapters(t).Chapters[1]
	for i := range dated.Items {
		dated.Items[i].Label, dated.Items[i].Date = "Wednesday", time.Date(2027, time.March, 20+i, 0, 0, 0, 0, time.UTC)
	}
	wordy := twoChapters(t)
	wordy.Chapters[0].Name = strings.Repeat("Unendlich", 4) + strings.Repeat(" lang", 8)
	printed := 0
	for _, paper := range []string{"4x6", "5x8", "a5", "6x9", "8x10", "a4", "9x7", "297x420mm"} {
		for _, table := range []keys{
			{}, {"large_print": true}, {"per_page": int64(6), "solutions_per_page": int64(12)}, {"per_page": int64(1)},
		} {
			table["paper"], table["title"], table["copyright"] = paper, strings.Repeat("Big book ", 6), "One.\n\nTwo."
			table["subtitle"], table["author"] = "Thirteen puzzles, from the gentle to the stubborn", "Ninefold"
			p, err := tryPress(table)
			if err != nil {
				continue // The paper is too small, and the user is told.
			}
			printed++
			for _, book := range []Book{wordy, {Booklet: true, Chapters: []Chapter{dated}}} {
				c, err := p.compose(book)
				for number := 1; err == nil && number <= len(c.pages); number++ {
					if err := checkPage(c, number, map[bool]float64{false: 7, true: 16}[p.largePrint]); err != nil {
						t.Errorf("%s, large print %t, page %d: %v", paper, p.largePrint, number, err)
					}
				}
				must(t, err)
			}
		}
	}
	if printed < 26 {
		t.Errorf("only %d of 32 designs could be printed", printed)
	}
}

func TestTheGutterGrowsWithThePages(t *testing.T) {
	p, before := press(t, keys{"paper": "6x9", "per_page": int64(1)}), 0.0
	// The least inner margins of Amazon KDP.
	for _, test := range []struct {
		puzzles int
		inches  float64
	}{
		{puzzles: 100, inches: 0.375},
		{puzzles: 200, inches: 0.5},
		{puzzles: 300, inches: 0.625},
		{puzzles: 500, inches: 0.75},
		{puzzles: 650, inches: 0.875},
	} {
		c, err := p.compose(Book{Chapters: []Chapter{{Items: puzzles(t, test.puzzles, 12)}}})
		must(t, err)
		inner, mirrored := c.typeArea(1).x, c.paper.width-c.typeArea(2).right()
		if inner <= before || inner < test.inches*inch || fmt.Sprintf("%.3f", inner) != fmt.Sprintf("%.3f", mirrored) {
			t.Errorf("%d pages have inner margins of %.1f and %.1f pt", len(c.pages), inner, mirrored)
		}
		before = inner
	}
}

func TestAHeadingBreaksIntoEvenLines(t *testing.T) {
	const heading = "Sudoku, Step by Step"
	style := style{face: press(t, nil).bold, size: 30}
	got := style.wrapEvenly(heading, style.width(heading)-1)
	if want := []string{"Sudoku,", "Step by Step"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheSameBookGivesTheSameBytesWithNoMetadata(t *testing.T) {
	var first, second bytes.Buffer
	for _, file := range []*bytes.Buffer{&first, &second} {
		_, err := press(t, keys{"title": "Volume 1"}).PDF(t.Context(), file, twoChapters(t))
		must(t, err)
	}
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("the bytes differ")
	}
	for _, key := range []string{"/CreationDate", "/ModDate", "/Producer", "/Creator", "/Title", "/Author", "/Metadata"} {
		if bytes.Contains(first.Bytes(), []byte(key)) {
			t.Errorf("the PDF has %s", key)
		}
	}
}
