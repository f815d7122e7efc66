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
	b.enter(first, "af")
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

	b.click("#own")
	b.paste(jigsaw.String())
	b.await(ownBoardText, jigsaw.Rules.Format(&jigsaw.Givens))
	b.click("#own-submit")
	b.see("#game-title", "6×6 jigsaw")
	b.seeLabel(0, "Row 1, column 1, region 1")
}
