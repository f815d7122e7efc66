package play

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/ninefold/internal/play/account"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// playClassic opens the classic puzzle by a shared link. Its first blank, cell
// 2, is selected: 1, 2 and 4 fit there, and 4 is right.
func playClassic(t *testing.T, s *site) *tab {
	b := browse(t, s, "#play?puzzle="+classic)
	b.await(boardText, classic)
	return b
}

// takeHint presses H through one hint.
func (b *tab) takeHint() {
	b.t.Helper()
	for level, levels := 1, 1; level <= levels; level++ {
		b.press("h")
		b.await(`$("#announcer").textContent`, fmt.Sprintf("Hint, step %d of", level))
		_, err := fmt.Sscan(b.eval(`$$("#hint-steps i").length`), &levels)
		must(b.t, err)
	}
}

func TestBrowserRegisterPlayReloadFinish(t *testing.T) {
	const name = "<img src=x onerror=alert(1)>"
	s := newSite(t, realClock)
	b := browse(t, s, "")
	before, solution := b.board()
	b.takeHint()
	b.press(kb.Enter)
	b.gone("#hint-card")
	after, _ := b.board()
	equal(t, "digits placed by the hint", after.Clues()-before.Clues(), 1)
	equal(t, "the hint is right", solution.Solves(after), true)

	b.click("#account")
	b.logIn(name, true)
	b.await(`$("#timer").textContent >= "0:02"`, "true")
	b.reload()
	b.await(boardText, after.String())
	b.see("#hints", "1")
	equal(t, "the time goes on", b.eval(`$("#timer").textContent >= "0:02"`), "true")
	b.fillByKeyboard()
	b.see("#finish", "Games with hints stay off")

	b.click("#finish-next")
	b.gone("#finish")
	b.fillByKeyboard()
	b.see("#finish", "number 1 on the easy leaderboard")
	b.click(`nav [href="#leaderboard"]`)
	b.see(".ranking .you", name)
	b.click(`nav [href="#stats"]`)
	b.see("#view-stats .figures", "Puzzles solved2")
}

func TestBrowserEditing(t *testing.T) {
	b := playClassic(t, newSite(t, realClock))
	b.press("f")
	b.see("#status", "1, 2 and 4 still fit")
	b.press("x-n14n")
	b.do(chromedp.KeyEvent("@")) // Shift and 2
	b.seeLabel(2, "Row 1, column 3, empty, notes 1 2 4.")

	b.press(kb.ArrowLeft, "9")
	b.see("#status", "given")
	b.press(kb.ArrowDown, "4") // wrong, and takes the 4 from its peer's marks
	b.seeLabel(2, "notes 1 2.")
	b.see("#mistakes", "1")
	b.press("c")
	b.seeLabel(10, "4, wrong.")
	b.press("u")
	b.seeLabel(2, "notes 1 2 4.")
	b.saved()
	b.reload()
	b.seeLabel(2, "notes 1 2 4.")
	b.press("r")
	b.seeLabel(10, "column 2, 4.")

	b.click(cellAt(3))
	b.click(`#pad [data-digit="5"]`)
	b.seeLabel(0, "5, given, clash.")
	b.see("#mistakes", "2")
	b.takeHint()
	b.see("#hint-next", "Rewind")
	b.click("#hint-next")
	b.await(boardText, classic)
	b.seeLabel(2, "notes 1 2 4.")

	b.press("a")
	b.seeLabel(3, "notes 2 6.")
	b.press("a6")
	b.click("#clear")
	b.await(boardText, classic)
	b.press("p")
	b.await(boardText, strings.Repeat(".", 81))
	b.click("#resume")
	b.click("#solve")
	b.click("#solve-confirm")
	b.see("#finish", "The solution")
	b.await(boardText, "534678912")
}

func TestBrowserKeepsMovesThroughAnOutageAndAnEndedLogin(t *testing.T) {
	s := newSite(t)
	b := playClassic(t, s)
	b.click("#account")
	b.logIn("ada", true)
	b.click(cellAt(2))
	b.saved()
	s.stop()
	b.press("1", kb.ArrowRight, "6")
	b.see("#banner", "could not be saved")
	s.start()
	b.gone("#banner")
	equal(t, "moves saved after the outage", s.count(`SELECT count(*) FROM moves`), 2)

	s.wait(account.Lifetime + time.Hour)
	b.press(kb.ArrowRight, kb.ArrowRight, "8")
	b.see("#banner", "login has ended")
	b.reload()
	b.logIn("ada", false)
	b.await(boardText, "531678")
	b.saved()
	equal(t, "moves saved after logging in", s.count(`SELECT count(*) FROM moves`), 3)
	equal(t, "mistakes", s.count(`SELECT mistakes FROM games`), 1)
}

func TestBrowserTwoTabsShareAGame(t *testing.T) {
	s := newSite(t, realClock)
	first := playClassic(t, s)
	second := first.newTab("")
	second.await(boardText, classic)
	second.press("4")
	first.await(boardText, "534.7")
	first.front()
	first.press(kb.ArrowRight, "6")
	second.await(boardText, "53467")

	first.click("#new")
	first.see("#status", "Select a cell")
	second.front()
	second.reload()
	second.await(boardText, "53467")
}

func TestBrowserOwnPuzzleAndShare(t *testing.T) {
	b := browse(t, newSite(t), "")
	dealt, _ := b.board()
	b.click("#own")
	b.press("55", kb.Enter)
	b.see("#own-form .error", "twice in row 1")
	b.audit("the dialog for a puzzle")
	equal(t, "the game behind the dialog", b.eval(boardText), dealt.String())
	b.press(kb.Backspace, classic[1:], kb.Enter)
	b.await(boardText, classic)
	b.see("#status", "rates 1.2")

	b.click("#share")
	link := b.eval(`$("#share-link").value`)
	b.press(kb.Escape)
	b.click("#daily")
	b.see("#game-title", "Daily easy")
	b.newTab(strings.TrimPrefix(link, b.network.url+"/")).await(boardText, classic)
}

// One pass is a desktop in the light, and the other a phone in the dark.
func TestBrowserAccessibility(t *testing.T) {
	s := newSite(t, withCorpus(t, realOf(t, rating.Hard, perBand)))
	s.finishAfter(s.registered(strings.Repeat("W", 40)).deal("hard"), time.Minute)
	for scheme, size := range map[string][2]int64{"light": {1280, 800}, "dark": {340, 700}} {
		t.Run(scheme, func(t *testing.T) {
			b := browse(t, s, "")
			b.prefer(scheme)
			b.resize(size[0], size[1])
			b.see("#game-title", "Hard") // The corpus has no easy puzzle.
			_, solution := b.board()
			b.press("a", fmt.Sprint(solution[strings.Index(b.eval(boardText), ".")]%9+1), "c")
			b.see("#status", "1 mistake marked")
			b.audit("a game")
			b.press("u")
			b.takeHint()
			b.audit("a hint")
			b.click("#account")
			b.audit("the login dialog")
			b.press(kb.Escape)
			b.finishElsewhere(s)
			b.see("#finish", "Your first hard puzzle")
			b.audit("the finish")

			b.click(`nav [href="#stats"]`)
			b.see("#view-stats .trend", "")
			b.audit("the statistics")
			b.click(`nav [href="#leaderboard"]`)
			b.click(`#view-leaderboard label:has([value="hard"])`)
			b.see(".ranking", "WWW")
			b.audit("the leaderboard")
			b.click(`nav [href="#practice"]`)
			b.see(".suggested", "Hidden single")
			b.audit("the techniques")
			b.click(".suggested a")
			b.click("#exercise-show")
			b.see("#exercise-heading", "The answer")
			b.audit("an exercise")
		})
	}
}

// fillElsewhere puts digits into the tab's game behind its back, and reloads.
func (b *tab) fillElsewhere(s *site, digits grid.Grid) {
	b.t.Helper()
	id := b.game()
	owner := int64(s.count(`SELECT user_id FROM games WHERE public_id = ?`, id))
	_, err := s.server.games.Move(b.t.Context(), owner, id, setTo(s.saved(id), puzzle.GridOf(digits)))
	must(b.t, err)
	b.reload()
}

func (b *tab) finishElsewhere(s *site) {
	b.t.Helper()
	_, solution := b.board()
	b.fillElsewhere(s, solution)
}

func (s *site) onlyExercise() *hint.Exercise {
	var position []byte
	must(s.t, s.server.db.Reader.QueryRow(`SELECT position FROM exercises`).Scan(&position))
	e := new(hint.Exercise)
	must(s.t, json.Unmarshal(position, e))
	return e
}
