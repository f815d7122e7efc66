package play

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/ninefold/internal/play/refusal"
)

func TestBrowserFitsSmallScreens(t *testing.T) {
	s := newSite(t)
	for _, size := range [][2]int64{{844, 390}, {568, 320}, {390, 720}, {375, 553}, {320, 568}} {
		t.Run(fmt.Sprint(size[0], "x", size[1]), func(t *testing.T) {
			b := newDevice(t, s)
			b.resize(size[0], size[1])
			b.open("").board()
			b.click("#daily")
			b.see("#game-title", "Daily")
			b.onScreen("#board", "#pad", "#check")
			b.click("#check")
			b.see("#status", "No mistakes")
			b.onScreen("#status", "#board")
			b.takeHint()
			b.onScreen("#board", "#hint-next", "#hint-text")
			b.nothingIsCut("a hint")

			_, almost := b.board()
			last := strings.LastIndex(b.eval(boardText), ".")
			digit := almost[last]
			almost[last] = 0
			b.fillElsewhere(s, almost)
			b.await(boardText, almost.String())
			b.enter(last, fmt.Sprint(digit))
			b.see("#finish", "Games with hints")
			b.onScreen("#finish-next")
			b.nothingIsCut("the finish")
		})
	}
}

func TestBrowserBannerLeavesRoomToPlay(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.network.cut()
	b.enter(2, "4")
	b.see("#banner", "Keep playing")
	for _, size := range [][2]int64{{390, 720}, {320, 568}, {844, 390}, {568, 320}} {
		b.resize(size[0], size[1])
		b.eval(`$("#view-play").scrollIntoView()`)
		b.onScreen("#banner", "#board")
		equal(t, fmt.Sprint("what the banner covers at ", size), b.eval(`["#board", "#pad"].filter(selector => {
			const [a, b] = [$(selector), $("#banner")].map(element => element.getBoundingClientRect());
			return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
		}).join()`), "")
	}
}

func TestBrowserCutsNothingAtLargeText(t *testing.T) {
	s := newSite(t)
	for width, scale := range map[int64]string{320: "100%", 390: "200%"} {
		b := newDevice(t, s)
		b.resize(width, 720)
		b.open("").board()
		b.eval(`document.documentElement.style.fontSize = "` + scale + `"`)
		b.eval(`$("#band").value = "extreme"`)
		b.click("#daily")
		b.see("#game-title", "Daily extreme")
		b.takeHint()
		b.onScreen("#hint-next", "#hint-title")
		b.nothingIsCut("a game")
		b.press(kb.Escape)
		for _, button := range []string{"#own", "#account", "#solve", "#help"} {
			b.click(button)
			b.nothingIsCut("the dialog of " + button)
			if button == "#help" {
				b.see("#help-dialog", "Select a cell, then a digit")
			}
			b.press(kb.Escape)
		}
		for page, sign := range map[string]string{
			"#stats": "#view-stats dd", "#leaderboard": ".ranking", "#practice": ".technique",
			"#practice?technique=avoidable-rectangle": "#exercise-title",
		} {
			b.open(page).see(sign, "")
			b.nothingIsCut(page)
		}
	}
}

func TestBrowserNamesALateMistake(t *testing.T) {
	b := playClassic(t, newSite(t))
	release := b.network.hold("/moves")
	defer release()
	b.press("1", kb.ArrowRight, "6")
	release()
	b.see("#status", "The 1 in r1c3 is a mistake")
}

func TestBrowserFollowsDamagedLinks(t *testing.T) {
	s := newSite(t)
	link := "#play?puzzle=" + strings.ReplaceAll(classic, ".", "0")
	b := browse(t, s, link[:len(link)-9])
	b.see("#status", "cut off after 72 of its 81 cells")
	b.open("#play?puzzle=").see("#status", "That link does not work. It holds no puzzle.")
	b.open("#play?puzzle=hello").see("#status", "No puzzle can be read from it")
	b.open("#practice?technique=guessing").see("#catalogue", "That link names no technique")
	b.open(link+").").await(boardText, classic)

	b = newDevice(t, s)
	b.network.suffer(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if r.URL.Path == "/api/games" {
			b.network.mend()
			site = s.server.refuse(refusal.Busy())
		}
		site.ServeHTTP(w, r)
	})
	b.open(link).await(boardText, classic)
	b.gone("#banner")
}

func TestBrowserForgetsAnOutageThatIsOver(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.network.cut()
	b.press("c")
	b.see("#status", "cannot be reached")
	b.open("#stats").see("#banner", "cannot be reached")
	b.network.mend()
	b.see("#view-stats", "Puzzles solved")
	b.gone("#banner")
	b.await(`"<" + $("#status").textContent + ">"`, "<>")
}

func TestBrowserEnterDoesNotPressAClickedButtonAgain(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.click("#auto")
	b.takeHint()
	b.press(kb.Enter)
	b.gone("#hint-card")
	equal(t, "Auto-fill", b.eval(`$("#auto").ariaPressed`), "true")
	equal(t, "blanks", strings.Count(b.eval(boardText), "."), strings.Count(classic, ".")-1)
}

func TestBrowserKeysWorkAfterTheSelector(t *testing.T) {
	b := playClassic(t, newSite(t))
	b.eval(`$("#band").focus()`)
	b.press(kb.ArrowDown, "4", kb.ArrowRight, "6")
	b.await(boardText, "53467")
	equal(t, "the band", b.eval(`$("#band").value`), "medium")
}
