package play

import (
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	protocol "github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/ninefold/internal/play/account"
	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/refusal"
)

const typedText = `"<" + $$("dialog input:not([type=checkbox], [readonly])").map(input => input.value).join("") + ">"`

func (b *tab) typeInto(selector, text string) {
	b.t.Helper()
	b.click(selector)
	b.press(text)
}

func TestBrowserLeavesNothingForTheNextPerson(t *testing.T) {
	s := newSite(t)
	s.finishAfter(s.registered("ada").deal("easy"), time.Minute)
	b := browse(t, s, "#stats")
	b.click("#account")
	b.press("ada", kb.Tab, password)
	b.click("#show-password")
	b.await(`$("#password").type`, "text")
	b.click("#login-dialog [data-close]")
	b.await(typedText, "<>")
	b.await(`$("#password").type`, "password")

	b.click("#account")
	b.see("#login-dialog", "Forgotten your password?")
	b.logIn("ada", false)
	b.see("#view-stats", "Puzzles solved1")
	b.open("#play").board()
	b.press("n")
	b.click("#own")
	b.press("123", kb.Escape)
	b.open("#stats").see("#view-stats", "Puzzles solved1")
	b.click("#account")
	b.click("#account-dialog summary")
	b.typeInto("#old-password", password)
	release := b.network.hold("/stats")
	defer release()
	b.click("#logout")
	b.see("#toast", "logged out")
	b.await(typedText, "<>")
	equal(t, "the statistics before the reply", b.eval(`$("#view-stats").textContent`), "")
	release()
	b.see("#view-stats", "Puzzles solved0")
	equal(t, "Your own, and Notes", b.eval(`$("#own-text").value + $("#notes").ariaPressed`), "false")
	b.click("#account")
	b.logIn("ada", false)
	b.see("#toast", "You are logged in as ada")
}

func TestBrowserAnUntouchedGameIsNoGame(t *testing.T) {
	s := newSite(t)
	ada := s.registered("ada")
	paused := ada.deal("hard")
	paused.do("moves", paused.right(paused.blanks[0])).do("clock", object{"state": "paused"})
	s.wait(time.Hour)
	b := browse(t, s, "")
	b.board()
	b.click("#daily")
	b.see("#game-title", "Daily")
	b.click("#account")
	b.logIn("ada", false)
	b.see("#veil", "Paused")
	equal(t, "the game on the table", b.game(), paused.ID)
	equal(t, "games", len(ask[game.Stats](ada, "GET /api/stats", nil).Recent), 1)
	s.wait(time.Hour)
	s.finishAfter(ada.begin(object{"band": "easy", "daily": true}), time.Minute)
	equal(t, "the day's leaders", ada.leaders("band=easy&period=daily"), "ada 1m0s")
}

func TestBrowserConfirmsChangesToAnAccount(t *testing.T) {
	s := newSite(t)
	b := browse(t, s, "#leaderboard")
	b.click("#account")
	b.logIn("ada", true)
	b.see("#toast", "registered, and logged in as ada")
	b.click("#account")
	b.click("details:has(#password-form) summary")
	b.typeInto("#old-password", password+kb.Tab+"battery staple"+kb.Enter)
	b.see("#toast", "password is changed")
	b.click("#account")
	b.click("details:has(#delete-form) summary")
	b.typeInto("#delete-password", "battery staple"+kb.Enter)
	b.see("#toast", "account is deleted")
}

func TestBrowserSavesEveryGameAfterALoginHasEnded(t *testing.T) {
	s := newSite(t)
	b := playClassic(t, s)
	b.click("#account")
	b.logIn("ada", true)
	b.see("#status", "one solution")
	id := b.game()
	s.wait(account.Lifetime + time.Hour)
	b.enter(2, "4")
	b.see("#banner", "Log in again, and they will be")

	elsewhere := s.visitor()
	elsewhere.want(200, "POST /api/login", credentials("ada", password))
	later := elsewhere.deal("hard")
	later.hint()
	b.open("#stats").reload()
	b.see("#banner-action", "Log in")
	b.click("#banner-action")
	b.see("#login-why", "Your login has ended")
	b.logIn("ada", false)
	b.see("#view-stats", "Unfinished games")
	b.saved()
	equal(t, "the move", s.saved(id).Board[2], '4')
	b.see(`#view-stats [href$="`+later.ID+`"]`, "Resume")
}

func TestBrowserAnEndedLoginBecomesAGuestOnlyByChoice(t *testing.T) {
	s := newSite(t)
	b := playClassic(t, s)
	b.click("#account")
	b.logIn("ada", true)
	b.see("#status", "one solution")
	// The browser drops a cookie when it expires.
	_, err := chromedp.Call(b.ctx, protocol.ClearBrowserCookies, struct{}{})
	must(t, err)
	b.click("#new")
	b.see("#login-why", "Your login has ended")
	b.reload()
	b.see("#login-why", "Your login has ended")
	equal(t, "users", s.count(`SELECT count(*) FROM users`), 1)
	b.click("#login-guest")
	b.see("#toast", "playing as a guest")
	b.board()
	equal(t, "users", s.count(`SELECT count(*) FROM users`), 2)
}

func TestBrowserLoggingOutOwnsUpToUnsavedMoves(t *testing.T) {
	s := newSite(t)
	b := playClassic(t, s)
	b.click("#account")
	b.logIn("ada", true)
	b.see("#status", "one solution")
	id := b.game()
	b.network.suffer(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/moves") {
			site = s.server.refuse(refusal.Busy())
		}
		site.ServeHTTP(w, r)
	})
	b.enter(2, "4")
	b.click("#account")
	b.click("#logout")
	b.see("#toast", "Some moves could not be saved")
	b.network.mend()
	b.see("#status", "Select a cell")
	b.click("#account")
	b.logIn("ada", false)
	b.saved()
	equal(t, "the move", s.saved(id).Board[2], '4')
}

func TestBrowserStatisticsReachEveryGameAndSkipEnteredTimes(t *testing.T) {
	s := newSite(t)
	ada := s.registered("ada")
	oldest := ada.begin(object{"puzzle": classic})
	for range 14 {
		s.wait(time.Second)
		ada.deal("hard").hint()
	}
	s.finishAfter(ada.deal("easy"), 25*time.Second)
	almost := oldest.solution
	almost[0], almost[80] = 0, 0
	s.finishAfter(ada.begin(object{"puzzle": almost.Classic()}), 2*time.Second)

	b := browse(t, s, "#stats")
	b.click("#account")
	b.logIn("ada", false)
	b.see("#view-stats .wide", "Easy2/30:250:25")
	b.click(`#view-stats [href$="` + oldest.ID + `"]`)
	b.await(boardText, classic)
}

func TestBrowserPlaysThroughMidnight(t *testing.T) {
	s := newSite(t)
	s.wait(12*time.Hour - time.Minute)
	b := browse(t, s, "")
	b.click("#account")
	b.logIn("ada", true)
	b.board()
	b.click("#daily")
	b.see("#game-title", "Daily")
	yesterday, _ := b.board()
	s.wait(2 * time.Minute)
	b.finishElsewhere(s)
	b.see("#finish", "number 1 on the easy leaderboard")
	b.see("#game-title", "Easy of Mar 10")
	equal(t, "the new day's leaders", s.visitor().leaders("band=easy&period=daily"), "")

	b.click("#daily")
	b.gone("#finish")
	today, _ := b.board()
	equal(t, "the puzzle is yesterday's", today == yesterday, false)
	equal(t, "its day", s.saved(b.game()).Day, "2026-03-11")
}

func TestBrowserKeepsASecureCookieBehindAProxy(t *testing.T) {
	s := newSite(t, behindProxy)
	proxy := httptest.NewUnstartedServer(s.proxy())
	proxy.Config.ErrorLog = log.New(t.Output(), "", 0)
	proxy.StartTLS()
	t.Cleanup(proxy.Close)
	b := newDevice(t, s)
	// The proxy's certificate is the test's own.
	_, err := chromedp.Call(b.ctx, security.SetIgnoreCertificateErrors,
		security.SetIgnoreCertificateErrorsParams{Ignore: true})
	must(t, err)
	b.do(chromedp.Navigate(proxy.URL + "/#play?puzzle=" + classic))
	b.await(boardText, classic)
	b.press("4")
	b.saved()
	b.reload()
	b.await(boardText, "534")
	cookies, err := chromedp.Call(b.ctx, protocol.GetCookies, protocol.GetCookiesParams{})
	must(t, err)
	if len(cookies.Cookies) != 1 || !cookies.Cookies[0].Secure || !cookies.Cookies[0].HTTPOnly {
		t.Errorf("the cookies are %+v", cookies.Cookies)
	}
}
