package play

import (
	"fmt"
	"strings"
	"testing"
	"time"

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
	equal(t, "row 1", s.saved(first.game()).Board[:6], "532678")

	second.press("u") // of the 4, which never went in
	second.saved()
	equal(t, "row 1 after an undo", s.saved(first.game()).Board[:6], "532678")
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
	second.enter(16, "n35n") // strikes the 3, and writes a 5 in spite of its clash
	second.seeLabel(16, "notes 4 5.")
	second.saved()
	first.front()
	first.reload()
	first.seeLabel(15, "notes 3")
	for _, step := range []struct{ key, label string }{{key: "u", label: "empty."}, {key: "r", label: "notes 3"}} {
		first.press(step.key)
		first.seeLabel(15, step.label)
		first.seeLabel(16, "notes 4 5.")
		first.saved()
		equal(t, "the board", string(s.saved(first.game()).Board), board.String())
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
	b.see("#finish-title", "Solved!") // and not flawless, which only the server can tell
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

	b.click("#help")
	b.saved()
	equal(t, "the clock behind a dialog", s.saved(b.game()).Clock, game.Away)
}

func TestBrowserTakingBackAMarkSaysNothing(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.press("n44c")
	b.see("#status", "No mistakes")
	b.press("a")
	b.seeLabel(2, "notes 1 2 4.")

	b.press("a1a") // Auto-fill leaves a cell with marks of the player's alone, whether it goes on or off.
	b.enter(3, "2a")
	b.seeLabel(2, "notes 1.")
	b.seeLabel(3, "notes 6.")
	b.seeLabel(5, "empty.")
}

func TestBrowserAnotherTabSendsTheMovesOfAClosedOne(t *testing.T) {
	s := newSite(t)
	closed := playClassic(t, s)
	open := closed.newTab("")
	open.await(boardText, classic)
	closed.front()
	closed.saved()
	closed.network.cut()
	closed.press("4", kb.ArrowRight, "6")
	closed.see("#banner", "could not be saved")
	closed.do(chromedp.Navigate("about:blank"))
	open.front()
	open.eval(`document.dispatchEvent(new Event("visibilitychange"))`)
	open.await(boardText, "53467")
	open.network.mend()
	open.saved()
	equal(t, "row 1", s.saved(open.game()).Board[:5], "53467")
}

func TestBrowserSaysNothingThatIsNoLongerTrue(t *testing.T) {
	s := newSite(t)
	b := playClassic(t, s)
	b.press("f")
	b.see("#status", "still fit")
	b.press(kb.ArrowRight)
	b.await(`"<" + $("#status").textContent + ">"`, "<>")

	b.enter(2, "an4h")
	b.see("#hint-title", "A mistake")
	b.press("u")
	b.gone("#hint-card")

	b.press("a")
	b.takeHint()
	var cell, digit int
	_, err := fmt.Sscan(b.eval(`(m => m.closest(".cell").dataset.cell + " " + m.textContent)($("#board .place"))`),
		&cell, &digit)
	must(t, err)
	b.press(fmt.Sprint(digit%9 + 1))
	b.see("#hint-remark", fmt.Sprint("lack the ", digit))
	b.press(fmt.Sprint(digit))
	b.gone("#hint-remark")
	b.see("#hint-next", "Place the")

	s.finishAfter(s.registered("ada").deal("hard"), time.Minute)
	b.open("#leaderboard").see(".ranking", "No times")
	b.open("#play").choose("#band", "hard")
	b.open("#leaderboard").see(".ranking", "ada")
}

func TestBrowserShowsThatItIsWaiting(t *testing.T) {
	b := playClassic(t, newSite(t))
	release := b.network.hold("/games")
	defer release()
	b.click("#new")
	b.see("#waiting", "Waiting for the server")
	release()
	b.gone("#waiting")
}
