package play

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/solver/puzzle"
)

// dealKind opens a site that has a variant beside its classic puzzles, and deals it.
func dealKind(t *testing.T, kind string, width, height int64) (*site, *tab, schema.Row) {
	p := variants(t, kind)[0]
	s := newSite(t, withCorpus(t, append(testPuzzles(t), p)))
	b := newDevice(t, s)
	b.resize(width, height)
	b.open("").board()
	b.choose("#kind", kind)
	b.click("#new")
	b.see("#status", "Tap the title for the rules")
	b.await(boardText, p.Puzzle.Rules.Format(&p.Puzzle.Givens))
	return s, b, p
}

func TestBrowserPlaysAKiller(t *testing.T) {
	_, b, p := dealKind(t, "killer", 375, 667)
	rules := p.Puzzle.Rules
	cage := rules.Cages()[slices.IndexFunc(rules.Cages(), func(cage puzzle.Cage) bool {
		return len(cage.Cells) == 2 && cage.Sum > 4 && cage.Sum < 10
	})]
	first, second := int(cage.Cells[0]), int(cage.Cells[1])
	b.enter(first, "a")
	b.see("#status", "the sums are left to you")
	b.press("f")
	b.seeLabel(first, fmt.Sprintf("cage of %d in 2 cells from %s", cage.Sum, rules.CellName(cage.Cells[0])))
	b.see("#cage", fmt.Sprintf("%d in 2 cells: 1%d 2%d", cage.Sum, cage.Sum-1, cage.Sum-2))
	b.see("#status", "given the cage's sum")
	b.gone(`#pad .fits[data-digit="9"]`)
	equal(t, "sums, and those under marks", b.eval(`[$$("#board .sum").length, $$("#board .sum").filter(sum =>
		sum.getBoundingClientRect().bottom > sum.parentNode.querySelector(".marks").getBoundingClientRect().top + 0.5
	).length]`), fmt.Sprint(len(rules.Cages()), ",0"))

	b.press("1")
	b.see("#cage del", fmt.Sprint("2", cage.Sum-2))
	b.enter(second, "9")
	b.seeLabel(first, "1, clash")
	b.audit("a killer")
	b.click("#rules")
	b.see("#rules-dialog", "cage")
	b.press(kb.Escape, "uu")
	b.takeHint()
	b.onScreen("#board", "#hint-text")
	b.press(kb.Escape)

	b.click("#share")
	link := strings.TrimPrefix(b.eval(`$("#share-link").value`), b.network.url+"/")
	friend := browse(t, newSite(t), link+").")
	friend.see("#game-title", "killer")
	friend.seeLabel(first, fmt.Sprint("cage of ", cage.Sum))
}

func TestBrowserPlaysA16x16ByKeyboardAndOnAPhone(t *testing.T) {
	s, b, p := dealKind(t, "16x16", 375, 667)
	b.onScreen("#board", "#pad")
	b.nothingIsCut("a 16x16")
	cell := slices.Index(p.Puzzle.Givens[:], 0)
	b.press("nacgn")
	b.seeLabel(cell, "notes A C G.")
	b.press("f")
	b.seeLabel(cell, ", F")
	b.press(kb.Backspace, "m")
	b.await(`$("#auto").ariaPressed`, "true")
	b.click("#zoom")
	b.press(kb.End, kb.PageDown)
	b.onScreen(cellAt(255))
	b.await(`$("#board .cell").offsetWidth >= 36`, "true")

	move := setTo(s.saved(b.game()), p.Solution)
	move.Changes = move.Changes[1:]
	_, err := s.server.games.Move(t.Context(), 1, b.game(), move)
	must(t, err)
	b.reload()
	b.see("#status", "as you left it")
	b.click(fmt.Sprintf(`#pad [data-digit="%d"]`, p.Solution[cell]))
	b.see("#finish", "16×16 puzzle")
	b.open("#stats").see("#view-stats .wide", "1/1")
	b.see("#view-stats select", "16×16")
	b.open("#leaderboard").click(`#view-leaderboard [value="extreme"]`)
	b.see(".ranking", "This site has no extreme 16×16 puzzles")
}

// inFrame requires that some element is within the part of the board that is on show.
func (b *tab) inFrame(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`$$(%q).map(e => e.getBoundingClientRect()).some((box, i, all,
		frame = $("#board-frame").getBoundingClientRect()) => box.top >= frame.top - 1 &&
		box.left >= frame.left - 1 && box.bottom <= frame.bottom + 1 && box.right <= frame.right + 1)`, selector), "true")
}

func TestBrowserAZoomedBoardShowsWhatIsSpokenOf(t *testing.T) {
	_, b, p := dealKind(t, "16x16", 375, 553)
	const scrollAway = `(cell => $("#board-frame").scrollTo(cell %% 16 < 8 ? 999 : 0, cell < 128 ? 999 : 0))(
		$(%q).dataset.cell)`
	b.click("#zoom")
	b.see("#board-frame.zoomed .axis.rows", "16")

	// A finger that scrolls the board selects nothing, and a digit brings its cell back into sight.
	cell := slices.Index(p.Puzzle.Givens[:], 0)
	b.eval(`["pointerdown", "pointercancel"].map(type =>
		$('#board [data-cell="255"]').dispatchEvent(new PointerEvent(type, {pointerType: "touch"})))`)
	b.eval(fmt.Sprintf(scrollAway, cellAt(cell)))
	b.click(fmt.Sprintf(`#pad [data-digit="%d"]`, p.Solution[cell]%16+1))
	b.see("#status", p.Puzzle.Rules.CellName(puzzle.Cell(cell))+" is a mistake")
	b.inFrame(cellAt(cell))

	b.eval(fmt.Sprintf(scrollAway, cellAt(cell)))
	b.click("#check")
	b.inFrame("#board .wrong")

	b.press("u")
	b.click("#hint")
	b.see("#board .base", "")
	b.eval(fmt.Sprintf(scrollAway, "#board .base"))
	b.click("#hint-close")
	b.gone("#hint-card")
	b.click("#hint")
	b.inFrame("#board .base")
}

func TestBrowserAKillerFitsItsScreen(t *testing.T) {
	_, b, _ := dealKind(t, "killer", 1280, 720)
	b.press("k")
	b.see("#status", "No mistakes")
	b.eval(`scrollTo(0, 0)`)
	b.onScreen(".top", "#board", "#cage", "#status")

	b.resize(320, 568)
	b.open("#practice?technique=cage-combinations").see("#exercise-title", "Cage combinations")
	b.loaded()
	b.onScreen("#exercise-rules", "#exercise-board", "#exercise-check")
	b.await(`$("#exercise .scoreline").offsetHeight < 52`, "true")
	b.click("#exercise-rules")
	b.see("#rules-dialog", "cage")
}

func TestBrowserTakesAVariantUnderYourOwn(t *testing.T) {
	b, jigsaw := browse(t, newSite(t), ""), variants(t, "6x6+jigsaw")[0].Puzzle
	b.board()
	b.click("#own")
	small := variants(t, "4x4")[0].Puzzle.String()
	b.choose("#own-kind", ".Shape~4x4")
	b.await(`$$("#own-board .cell").length`, "16")
	b.press(small, kb.Enter)
	b.await(boardText, small)
	browse(t, newSite(t), "#play?puzzle="+small).await(boardText, small)

	b.click("#own")
	b.paste(jigsaw.String())
	b.await(ownBoardText, jigsaw.Rules.Format(&jigsaw.Givens))
	b.click("#own-submit")
	b.see("#game-title", "6×6 jigsaw")
	b.seeLabel(0, "Row 1, column 1, region 1")
}

func TestBrowserTheKindUnderYourOwnIsChosenBeforeOrAfterTheClues(t *testing.T) {
	const diagonals = ".Shape~9x9.Diagonal~-1.Diagonal~1"
	b, p := newDevice(t, newSite(t)), variants(t, "diagonal")[0].Puzzle
	clues := p.Rules.Format(&p.Givens)
	b.resize(375, 553)
	b.open("").board()
	b.click("#own")
	b.paste(clues)
	b.see("#own-error", "more than one solution")
	b.onScreen("#own-error", "#own-submit", "#own-board")

	b.choose("#own-kind", diagonals)
	b.await(`$("#own-board .cell").ariaLabel`, "diagonal")
	equal(t, "the clues", b.eval(ownBoardText), clues)

	b.click("#own-start-over")
	b.await(ownBoardText, strings.Repeat(".", 81))
	b.paste(clues)
	b.click("#own-submit")
	b.see("#game-title", "diagonal")
	b.await(boardText, clues)
}
