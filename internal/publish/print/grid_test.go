package print

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
)

// looseRules are what people's own puzzles have, and generated ones do not.
var looseRules = []string{
	".Shape~9x9.Windoku.Diagonal~-1.Diagonal~1.~R1C1_5~R2C2_3~R5C5_9",
	".Shape~6x6.AntiKnight.~R1C1_5~R2C2_3",
	".Shape~4x4.AllDifferent~R1C1~R1C4~R4C1~R4C4.AllDifferent~R2C2~R2C3~R3C2~R3C3.Diagonal~1.~R1C1_2",
	".Shape~9x9.Cage~10~R1C1~R9C9.Cage~15~R2C2~R2C3~R3C3.Cage~12~R3C3~R3C4.Cage~0~R7C1~R7C2.~R2C2_7",
	".Shape~16x16.Cage~100~R1C1~R1C2~R1C3~R1C4~R2C1~R2C2~R2C3~R2C4.~R1C1_16~RgCg_10",
}

// everyKind returns a puzzle of each.
func everyKind(t testing.TB) (items []Item) {
	t.Helper()
	add := func(text, solution string) {
		var item Item
		must(t, item.Puzzle.UnmarshalText([]byte(text)))
		item.Solution, _ = item.Puzzle.Rules.ParseGrid(solution)
		if solution == "" {
			for _, c := range item.Puzzle.Rules.Cells() {
				item.Solution[c] = 1
			}
		}
		item.CatalogVersion, item.Tags.Hardest, item.Tags.Counts[catalog.HiddenSingle] = 1, catalog.HiddenSingle, 1
		items = append(items, item)
	}
	var kinds []string
	for _, line := range testenv.Lines(t, filepath.Join(testenv.Root(t), "solver", "puzzle", "testdata", "solo.tsv"))[1:] {
		if fields := strings.Split(line, "\t"); !slices.Contains(kinds, fields[0]) {
			kinds = append(kinds, fields[0])
			add(fields[3], fields[4])
		}
	}
	for _, text := range looseRules {
		add(text, "")
	}
	return items
}

func inkAt(s *sheet, at point, weight float64) bool {
	return slices.ContainsFunc(s.lines, func(l line) bool {
		return l.weight == weight && overlap(l.ink(), box{x: at.x, y: at.y}.grown(0.01))
	})
}

// The drawing is read back: its walls, cages, sums and shading are the rules.
func TestAGridShowsItsRules(t *testing.T) {
	for _, item := range everyKind(t) {
		r, s := item.Puzzle.Rules, &sheet{}
		q := square{side: 500, rules: r}
		press(t, nil).drawGrid(s, q, &puzzle.Grid{}, nil, smallestType)
		cageOf := func(c puzzle.Cell) int {
			return slices.IndexFunc(r.Cages(), func(cage puzzle.Cage) bool { return slices.Contains(cage.Cells, c) })
		}
		for _, c := range r.Cells() {
			cell := q.cell(c)
			middle := box{x: cell.centre(), y: cell.y + cell.height/2}.grown(0.01)
			shaded := slices.ContainsFunc(shadedHouses(r), func(h puzzle.House) bool { return r.HouseSet(h).Has(c) })
			if shaded != slices.ContainsFunc(s.tints, func(b box) bool { return overlap(b, middle) }) {
				t.Errorf("%v: %s has the wrong shade", r.Kind(), r.CellName(c))
			}
			if r.Column(c) == r.Side()-1 {
				continue
			}
			apart := r.HousesOf(c)&r.HousesOf(c+1)&(1<<r.Side()-1) == 0
			if apart != inkAt(s, point{x: cell.right(), y: middle.y}, q.thickLine()) {
				t.Errorf("%v: %s has the wrong wall", r.Kind(), r.CellName(c))
			}
			edge := box{x: cell.centre(), y: cell.y + 0.4*cell.height, width: 0.47 * cell.width, height: 0.2 * cell.height}
			isDash := func(l line) bool { return l.weight == thinnestLine && overlap(l.ink(), edge) }
			dashed := slices.ContainsFunc(s.lines, isDash)
			if len(r.Cages()) > 4 && dashed != (cageOf(c) != cageOf(c+1)) {
				t.Errorf("%v: %s has the wrong outline", r.Kind(), r.CellName(c))
			}
		}
		for _, cage := range r.Cages() {
			isSum := func(l label) bool {
				return strings.TrimRight(l.text, "a") == strconv.Itoa(cage.Sum) && overlap(l.ink(), q.cell(cage.Cells[0]))
			}
			if cage.Sum != 0 && !slices.ContainsFunc(s.labels, isSum) {
				t.Errorf("%v: %s lacks its sum", r.Kind(), r.CageName(cage))
			}
		}
		if want := len(housesOfShape(r, puzzle.DiagonalShape)); len(s.slants) < want || want == 0 && s.slants != nil {
			t.Errorf("%v has %d diagonals drawn, want %d", r.Kind(), len(s.slants), want)
		}
	}
}

func bookOf(items []Item) (book Book) {
	for _, item := range items {
		book.Chapters = append(book.Chapters, Chapter{Items: []Item{item}})
	}
	return book
}

func TestEveryKindKeepsToThePrintersLimits(t *testing.T) {
	items := everyKind(t)
	for _, c := range []struct {
		design keys
		items  []Item
		least  float64
	}{
		{design: keys{"paper": "a4", "per_page": int64(6), "solutions_per_page": int64(12)}, items: items, least: 7},
		{design: keys{"paper": "6x9", "lessons": true}, items: items[:len(items)-1], least: 7},
		{design: keys{"paper": "letter", "large_print": true}, items: items[:len(items)-1], least: 16},
	} {
		book, err := press(t, c.design).compose(bookOf(c.items))
		must(t, err)
		for number := 1; number <= len(book.pages); number++ {
			if err := checkPage(book, number, c.least); err != nil {
				t.Errorf("%v, page %d: %v", c.design, number, err)
			}
		}
	}
	_, err := press(t, keys{"large_print": true}).compose(bookOf(items[len(items)-1:]))
	if err == nil || !strings.Contains(err.Error(), "the sums would be") {
		t.Errorf("a 16x16 killer in large print gave %v", err)
	}
}

func TestAChapterGivesItsRulesLessonsAndTimes(t *testing.T) {
	kinds := everyKind(t)
	book := twoChapters(t)
	book.Chapters = append(book.Chapters, bookOf(kinds[len(kinds)-4:]).Chapters...)
	design := keys{"lessons": true, "target_times": true, "words": keys{"Killer_rules": "Add up.", "killer": "Cages"}}
	text := strings.Join(readPages(t, press(t, design), book), "")
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for want, count := range map[string]int{
		catalog.HiddenSingle.Lesson().Text: 1, catalog.XWing.Lesson().Text: 1, catalog.Swordfish.Lesson().Text: 0,
		"Target time: 5 min": 13, "Cages Add up.": 1, english[wordAntiKnight].text: 1,
		"A=10, B=11, C=12, D=13, E=14, F=15, G=16": 1, "rating": 13,
		words.Rules(kinds[len(kinds)-4].Puzzle.Rules)[1]: 1,
	} {
		if got := strings.Count(text, squeezed(want)); got != count {
			t.Errorf("the book has %q %d times, want %d", want, got, count)
		}
	}
}
