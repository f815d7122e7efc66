package play

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/ninefold/internal/play/game"
)

// twoDevices returns two devices of one player, on a game of the classic puzzle
// with its pencil marks filled in.
func twoDevices(t *testing.T, s *site) (first, second *tab) {
	first = playClassic(t, s)
	first.press("a")
	first.click("#account")
	first.logIn("ada", true)
	second = browse(t, s, "")
	second.board()
	second.click("#account")
	second.logIn("ada", false)
	second.await(boardText, classic)
	return first, second
}

// saved returns a game as the server has it.
func (s *site) saved(id string) *game.Game {
	g, err := s.server.games.Get(int64(s.count(`SELECT user_id FROM games WHERE public_id = ?`, id)), id)
	must(s.t, err)
	return g
}

func TestBrowserTwoDevicesKeepEachOthersDigits(t *testing.T) {
	s := newSite(t)
	first, second := twoDevices(t, s)
	second.saved()
	second.network.cut()
	first.enter(3, "6")
	first.enter(5, "8")
	first.saved()
	second.seeLabel(3, "notes 2 6.")
	second.enter(2, "2") // takes a mark out of the first's cell
	second.enter(5, "4")
	second.network.mend()
	second.await(boardText, "532678")
	second.see("#status", "r1c6 was changed")
	equal(t, "row 1", s.saved(first.game()).Board.String()[:6], "532678")

	second.press("u") // of the 4, which never went in
	second.saved()
	equal(t, "row 1 after an undo", s.saved(first.game()).Board.String()[:6], "532678")
}

func TestBrowserUndoTakesBackOnlyItsOwnChange(t *testing.T) {
	s := newSite(t)
	first := playClassic(t, s)
	first.press("a")
	first.saved()
	second := first.newTab("")
	board, solution := second.board()
	for _, c := range []int{2, 3, 5, 6, 7, 8, 10, 11} {
		second.enter(c, fmt.Sprint(solution[c]))
		board[c] = solution[c]
	}
	second.saved()
	first.front()
	first.reload()
	first.seeLabel(15, "notes 3")
	for _, step := range []struct{ key, label string }{{key: "u", label: "empty."}, {key: "r", label: "notes 3"}} {
		first.press(step.key)
		first.seeLabel(15, step.label)
		first.saved()
		equal(t, "the board", s.saved(first.game()).Board, board)
	}
}

func TestBrowserErasingRestoresTheMarksThatADigitTook(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.enter(3, "n269n") // The 9 clashes, and is the player's to write all the same.
	b.enter(2, "n14n6")
	b.seeLabel(3, "notes 2 9.")
	b.press("2")
	b.seeLabel(3, "notes 6 9.")
	b.saved()
	b.reload()
	b.await(boardText, "532")
	b.enter(2, kb.Backspace)
	b.seeLabel(3, "notes 2 6 9.")
	b.seeLabel(2, "notes 1 4.")
	b.seeLabel(5, "empty.")

	b.press("a")
	b.enter(5, "n2n")
	b.seeLabel(5, "notes 4 6 8.")
	b.enter(3, "2", kb.Backspace)
	b.seeLabel(6, "notes 1 4 8 9.")
	b.seeLabel(7, "notes 1 2 4 9.")
	b.seeLabel(5, "notes 4 6 8.")
}

func TestBrowserAutoFillBelongsToTheGameAndItsHistory(t *testing.T) {
	b := playClassic(t, newSite(t))
	const lit = `$("#auto").ariaPressed`
	b.press("a")
	b.await(lit, "true")
	b.press("u")
	b.await(lit, "false")
	b.press("r")
	b.saved()
	b.reload()
	b.await(lit, "true")
	b.press("u", "2", kb.Backspace)
	b.await(boardText, classic)
	equal(t, "marks", b.eval(`$$("#board .mark").filter(mark => mark.textContent).length`), "0")

	b.press("1a")
	b.takeHint()
	b.press(kb.Enter) // rewinds to before the 1, and so to before Auto-fill
	b.await(lit, "false")
	b.press("a")
	b.click("#new")
	b.see("#status", "Your last game")
	b.await(lit, "false")
}

func TestBrowserEachGameKeepsItsHistory(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.press("4")
	b.click("#clear")
	b.click("#new")
	b.see("#status", "Your last game waits in Statistics")
	other := b.newTab("")
	other.board()
	other.press("a")
	other.saved()
	b.front()
	b.click("#status a")
	b.await(boardText, classic)
	b.press("u")
	b.await(boardText, "534")
}

func TestBrowserKeepsTimeThroughAnOutage(t *testing.T) {
	s := newSite(t, realClock)
	b := playClassic(t, s)
	// Real time passes too, so each figure is held between two readings of the timer.
	timer := func() time.Duration {
		shown, err := time.ParseDuration(strings.Replace(b.eval(`$("#timer").textContent`), ":", "m", 1) + "s")
		must(t, err)
		return shown
	}
	recorded := func() time.Duration {
		return (time.Duration(s.saved(b.game()).ElapsedMS) * time.Millisecond).Truncate(time.Second)
	}
	b.saved()
	b.network.cut()
	b.skipTime(s, 100*time.Second)
	b.press("4p")
	b.see("#veil", "Paused")
	atPause := timer()
	equal(t, "the outage was counted", atPause >= 100*time.Second, true)
	b.skipTime(s, time.Minute)
	b.network.mend()
	b.saved()
	b.reload()
	b.see("#veil", "Paused")
	equal(t, "the time on show, and the time recorded", [2]any{timer(), recorded()}, [2]any{atPause, atPause})

	b.click("#resume")
	b.network.cut()
	b.fillByKeyboard()
	b.see("#finish", "Saving")
	atFinish := timer()
	b.skipTime(s, time.Minute)
	b.network.mend()
	b.see("#finish", "Entered and shared puzzles")
	equal(t, "the time on show, and the time recorded", [2]any{timer(), recorded()}, [2]any{atFinish, atFinish})
}

func TestBrowserAHiddenTabStopsItsTimer(t *testing.T) {
	s := newSite(t, realClock)
	b := playClassic(t, s)
	// A tab of a headless browser is never hidden, so this does what the browser would.
	setHidden := func(hidden bool) {
		b.eval(fmt.Sprintf(`(Object.defineProperty(document, "hidden", {value: %v, configurable: true}),
			document.dispatchEvent(new Event("visibilitychange")))`, hidden))
		b.saved()
	}
	setHidden(true)
	before := s.saved(b.game())
	equal(t, "the clock", before.Clock, game.Away)
	for range 5 {
		b.skipTime(s, 100*time.Second)
		b.press(kb.ArrowRight) // The page reads its clock as it draws.
	}
	setHidden(false)
	after := s.saved(b.game())
	equal(t, "the clock", after.Clock, game.Running)
	equal(t, "the hidden time was counted", after.ElapsedMS-before.ElapsedMS >= 100_000, false)
}

func TestBrowserADoubleTapDoesOneThing(t *testing.T) {
	const controls = `$$("#board, #pad, .tools, #actions, #new").map(e => e.getBoundingClientRect().y + scrollY)`
	for _, size := range [][2]int64{{390, 720}, {1280, 800}} {
		s := newSite(t)
		b := newDevice(t, s)
		b.resize(size[0], size[1])
		b.open("#play?puzzle="+classic).await(boardText, classic)
		places := b.eval(controls)
		for moves, keys := range []string{"", "1"} { // Place the digit, and Rewind
			b.enter(2, keys)
			b.takeHint()
			equal(t, "the controls beside a hint", b.eval(controls), places)
			b.doubleTap("#hint-next")
			b.gone("#hint-card")
			b.saved()
			equal(t, "moves", s.saved(b.game()).Moves, 1+2*moves)
			equal(t, "dialogs", b.eval(`$$("dialog[open]").length`), "0")
			equal(t, "the controls after it", b.eval(controls), places)
		}

		b.open("#practice?technique=pointing")
		b.doubleTap("#exercise-show")
		b.see("#exercise-heading", "The answer")
		equal(t, "games and exercises", s.count(`SELECT count(*) FROM games, exercises`), 1)
	}
}

func TestBrowserADoubleTapForMoreMakesNoMove(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.takeHint()
	b.press("b")
	b.see("#hint-title", "Why it works")
	b.doubleTapAround("#hint-next", func() { b.see("#hint-next", "Place the") })
	equal(t, "the board", b.eval(boardText), classic)
}

func (b *tab) doubleTap(selector string) { b.doubleTapAround(selector, func() {}) }

// doubleTapAround stamps its taps 150 ms apart, however long it waits between them.
func (b *tab) doubleTapAround(selector string, wait func()) {
	b.t.Helper()
	x, y := b.centreOf(selector)
	start := time.Now()
	tap := func(after int64) {
		at := input.TimeSinceEpoch(start.UnixMilli()+after) / 1000
		b.do(chromedp.MouseClickXY(x, y, func(p *input.DispatchMouseEventParams) { p.Timestamp = at }))
	}
	tap(0)
	wait()
	tap(150)
}

func (b *tab) paste(text string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`($("#own-text").value = %q, $("#own-text").dispatchEvent(new Event("input")))`, text))
}

const ownBoardText = `$$("#own-board .digit").map(d => d.textContent || ".").join("")`

func TestBrowserPreviewsWhatTheServerReads(t *testing.T) {
	b := browse(t, newSite(t), "")
	b.click("#own")
	var rows, sheet []string
	for row := range 9 {
		rows = append(rows, classic[row*9:][:9])
		sheet = append(sheet, strings.ReplaceAll(strings.Join(strings.Split(rows[row], ""), "\t"), ".", ""))
	}
	for _, text := range []string{
		strings.ReplaceAll(classic, ".", "-"),
		strings.ReplaceAll(classic, ".", "x"),
		strings.Join(sheet, "\n"),
		"Puzzle 12 of 2026\n" + strings.Join(rows, "\n"),
	} {
		b.paste(text)
		b.await(ownBoardText, classic)
	}
	b.gone("#own-note")
	b.paste(strings.ReplaceAll(strings.Join(strings.Split(classic, ""), " "), ".", "123456789"))
	b.see("#own-note", "marks are dropped")
	b.paste(strings.ReplaceAll(classic, ".", "x"))
	b.click(`#own-board [data-cell="2"]`)
	b.press("4")
	b.await(ownBoardText, "534"+classic[3:])

	b.paste(classic[:70])
	b.see("#own-error", "70")
	b.click(`#own-pad [data-digit="1"]`)
	b.see("#own-error", "mend it or clear it")
	equal(t, "the text", b.eval(`$("#own-text").value`), classic[:70])
}

func TestBrowserShowsWhyAPuzzleIsNotProper(t *testing.T) {
	const lacksAClue = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58"
	b := browse(t, newSite(t), "")
	b.click("#own")
	b.press(lacksAClue, kb.Enter)
	b.see("#own-error", fmt.Sprint(81-strings.Count(lacksAClue, "."), " clues"))
	b.see("#own-legend", "not settled")
	b.see("#own-error", b.eval(`$$("#own-board .unsettled").length`)+" cells are not settled")

	b.paste("531" + classic[3:])
	b.see("#own-error", "no solution")
	b.await(`$('#own-board [data-cell="2"]').ariaLabel`, "suspect")
}
