package play

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A puzzle, and a board of it from which no digit follows without a removal.
const (
	stuckPuzzle = "46...97...52.....6....68.....9.7...26..8.5..91...3.6.....28....5.....27...47...98"
	stuckBoard  = "468.297.39523.78.6371.6892.83967...26278.5.3914593268779328..6.586.9327.214756398"
)

func playStuck(t *testing.T, s *site) *tab {
	b := browse(t, s, "#play?puzzle="+stuckPuzzle)
	b.await(boardText, stuckPuzzle)
	board, err := grid.Parse(stuckBoard)
	must(t, err)
	b.fillElsewhere(s, board)
	b.await(boardText, stuckBoard)
	return b
}

func cellOf(row, column int) int { return (row-1)*9 + column - 1 }

// removals returns the marks that the board shows as to be removed.
func (b *tab) removals() (marks []hint.Candidate) {
	b.t.Helper()
	list := b.eval(`$$("#board .eliminate").map(m => m.closest(".cell").dataset.cell + " " + m.textContent)`)
	for pair := range strings.SplitSeq(list, ",") {
		var x hint.Candidate
		if _, err := fmt.Sscan(pair, &x.Cell, &x.Digit); err == nil {
			marks = append(marks, x)
		}
	}
	return marks
}

func TestBrowserHintsFollowStruckMarks(t *testing.T) {
	s := newSite(t)
	b := playStuck(t, s)
	b.press("an")
	struck := []hint.Candidate{
		{Cell: puzzle.Cell(cellOf(4, 8)), Digit: 1},
		{Cell: puzzle.Cell(cellOf(7, 7)), Digit: 1},
		{Cell: puzzle.Cell(cellOf(7, 9)), Digit: 4},
	}
	for _, x := range struck {
		b.enter(int(x.Cell), fmt.Sprint(x.Digit))
	}
	// Each hint's removals are made by hand, with the card shut, until a digit follows.
	for b.takeHint(); len(b.removals()) > 0; b.takeHint() {
		marks := b.removals()
		b.press(kb.Escape)
		for _, x := range marks {
			if slices.Contains(struck, x) {
				t.Fatalf("a hint removes %+v, which the player had struck out", x)
			}
			b.enter(int(x.Cell), fmt.Sprint(x.Digit))
			struck = append(struck, x)
		}
	}
	b.see("#hint-next", "Place the")
	b.press(kb.Escape)

	_, solution := b.board()
	cell := cellOf(1, 4)
	b.enter(cell, fmt.Sprint(solution[cell]), "c")
	b.see("#status", "true pencil mark from r1c4")
	b.seeLabel(cell, "wrong")
	b.takeHint()
	b.see("#hint-next", "Put it back")
	b.press(kb.Enter, "c")
	b.see("#status", "No mistakes")

	b.press(kb.Backspace, fmt.Sprint(6-solution[cell]), "c") // 1 and 5 fit: only the false one is written
	b.see("#status", "No mistakes")
}

func TestBrowserARemovalIsNeverSkipped(t *testing.T) {
	s := newSite(t)
	b := playStuck(t, s)
	b.press("a")
	b.takeHint()
	marks := b.removals()
	b.reload()
	b.await(boardText, stuckBoard)
	b.takeHint()
	equal(t, "the removals after a reload", fmt.Sprint(b.removals()), fmt.Sprint(marks))
	b.see("#hints", "1")

	isStruck := func(x hint.Candidate) bool { return s.saved(b.game()).Struck[x.Cell].Has(x.Digit) }
	for _, key := range []string{"h", kb.Enter} {
		b.pressAfterReading(key)
		b.gone("#hint-card")
		b.saved()
		equal(t, "struck by "+key, isStruck(marks[0]), true)
		b.press("u")
		b.takeHint()
	}

	b.press("n")
	for _, x := range marks {
		b.enter(int(x.Cell), fmt.Sprint(x.Digit))
		b.saved()
		equal(t, "struck by hand", isStruck(x), true)
	}
	b.gone("#hint-card")
}

func TestBrowserTheCardGoesBackAndReopensAtTheStart(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.takeHint()
	b.click("#hint-back")
	b.see("#hint-title", "Why it works")
	b.click("#hint-close")
	b.click("#hint")
	b.see("#hint-title", "Where to look")
	equal(t, "the move is drawn", b.eval(`$$("#board .place").length`), "0")
	b.see("#hints", "1")

	b.enter(2, "1")
	b.enter(3, "6")
	b.enter(5, "8")
	b.takeHint()
	b.see("#hint-next", "Rewind 3 digits")
}

func (b *tab) showExercise(technique string) {
	b.t.Helper()
	b.open("#practice?technique=" + technique)
	b.await(`location.hash`, technique+"&exercise=")
	b.click("#exercise-show")
	b.see("#exercise-heading", "The answer")
}

func TestBrowserDrawsEachKindOfEvidence(t *testing.T) {
	b := newDevice(t, newSite(t))
	for technique, parts := range map[string][]string{
		"xy-wing":          {".mark.one-of", ".swatch.one-of"},
		"finned-x-wing":    {".mark.fin", ".swatch.fin", ".swatch.cover"},
		"simple-coloring":  {".mark.color-a", ".mark.color-b", ".swatch.color-a", ".swatch.plain"},
		"grouped-aic":      {"path.group", "path.link", ".swatch.group"},
		"als-xz":           {".set-0 rect", ".set-1 text", ".swatch.set-1"},
		"unique-rectangle": {".cell.pattern"},
	} {
		b.showExercise(technique)
		for _, part := range parts {
			b.see("#exercise "+part, "")
		}
		if technique == "xy-wing" || technique == "unique-rectangle" {
			b.gone("#exercise .mark.on")
		}
		// A mark keeps to its ninth of the cell, whatever other pages call their classes.
		equal(t, "marks too large", b.eval(`$$("#exercise .mark")
			.filter(m => m.offsetWidth > m.closest(".cell").offsetWidth / 3 + 1).length`), "0")
	}
}

func TestBrowserStepsThroughAChainOnAPhone(t *testing.T) {
	s := newSite(t)
	e, err := hint.Invent(t.Context(), catalog.XYChain, 1)
	must(t, err)
	b := newDevice(t, s)
	b.resize(390, 720)
	b.open("#play?puzzle="+e.Board.Classic().String()).await(boardText, e.Board.Classic().String())
	for b.takeHint(); b.eval(`$$("#board .link").length < 4`) == "true"; b.takeHint() {
		b.press(kb.Enter)
		b.gone("#hint-card")
	}
	for _, size := range [][2]int64{{1280, 720}, {390, 720}, {375, 553}, {320, 568}, {844, 390}, {568, 320}} {
		b.resize(size[0], size[1])
		b.press(kb.Escape)
		b.takeHint()
		b.press("b")
		b.see("#hint-title", "Why it works")
		stepThroughChain(b)
	}
}

func stepThroughChain(b *tab) {
	const next = `#hint-stepper [aria-label="Next link"]`
	b.onScreen("#board", "#board ~ .columns", "#hint-next", "#hint-stepper", "#hint-text", "#hint-legend")
	b.showsWholeLines("#hint-text")
	b.click(next)
	var lines int
	_, err := fmt.Sscanf(b.eval(`$("#hint-stepper span").textContent`), "1 of %d", &lines)
	must(b.t, err)
	links := map[string]bool{}
	for range lines {
		b.onScreen("#board", "#hint-stepper", "#hint-text [aria-current]")
		links[b.eval(`$$("#board .link").length`)] = true
		b.click(next)
	}
	equal(b.t, "the chain grows link by link", len(links) >= 4, true)
}

func TestBrowserPractice(t *testing.T) {
	s := newSite(t)
	b := newDevice(t, s)
	b.resize(320, 568)
	b.open("#practice?technique=pointing")
	b.see("#exercise-heading", "Your turn")
	exercise := s.onlyExercise()
	worked, err := exercise.Hint(t.Context())
	must(t, err)
	pick := func(x hint.Candidate) {
		b.click(fmt.Sprintf(`#exercise-board [data-cell="%d"]`, x.Cell))
		b.press(fmt.Sprint(x.Digit))
	}
	b.reload()
	b.see("#exercise-heading", "Your turn")
	equal(t, "exercises after a reload", s.count(`SELECT count(*) FROM exercises`), 1)
	b.press(kb.Enter)
	b.see("#exercise-status", "First select")

	m := s.visitor().adoptExercise(exercise)
	needed := hint.Candidate{Cell: puzzle.Cell(m.blanks[0]), Digit: m.solution[m.blanks[0]]}
	pick(needed)
	b.press(kb.Enter)
	b.see("#exercise-heading", "Not quite")
	b.see("#exercise-text", puzzle.Classic.CellName(needed.Cell))
	b.onScreen("#exercise-board", "#exercise-board ~ .columns", "#exercise-pad", "#exercise-text")
	b.gone("#exercise-pad .noted")

	for _, x := range worked.Last().Eliminations {
		pick(x)
	}
	b.doubleEnter(func() { b.see("#exercise-heading", "Right!") })
	proof := b.eval(`$("#exercise-text").textContent`)
	b.reload()
	b.see("#exercise-heading", "Right!")
	b.see("#exercise-text", proof)

	b.showExercise("hidden-single")
	equal(t, "a line is told twice", b.eval(`(lines => new Set(lines).size < lines.length)(
		$$("#exercise-text p").map(p => p.textContent))`), "false")
}

func TestBrowserSuggestsTheHardestTechniqueFirst(t *testing.T) {
	s := newSite(t)
	b := playClassic(t, s)
	subjects := slices.Repeat([]string{"hidden-single", "naked-single", "direct-pointing", "claiming", "naked-pair"}, 2)
	for i, subject := range append(subjects, "skyscraper") {
		must(t, s.server.db.Exec(t.Context(), `INSERT INTO hints SELECT id, ?, 0, ?, 1 FROM games`, i+1, subject))
	}
	b.click(`nav [href="#practice"]`)
	b.see(".suggested li", "Skyscraper")
	b.see(".suggested", "Pointing")
	b.see("#catalogue", "Almost locked sets")
}
