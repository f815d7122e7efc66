package play

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/ninefold/internal/play/account"
	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/playerdb"
)

func cookieOf(t *testing.T, r reply) *http.Cookie {
	t.Helper()
	cookie, err := http.ParseSetCookie(r.header.Get("Set-Cookie"))
	must(t, err)
	return cookie
}

// holding returns a client that keeps sending a cookie, whatever it is told.
func (s *site) holding(cookie *http.Cookie) *player {
	p := s.visitor()
	p.http.Jar = nil
	p.header.Set("Cookie", cookie.Name+"="+cookie.Value)
	return p
}

func TestRegisterLogOutLogIn(t *testing.T) {
	s := newSite(t)
	p := s.visitor()
	cookie := cookieOf(t, p.want(200, "POST /api/register", credentials("Zoë", password)))
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure || cookie.MaxAge <= 0 {
		t.Errorf("the cookie is %v", cookie)
	}
	m := p.deal("easy")

	p.want(200, "POST /api/logout", nil)
	p.want(404, m.get(), nil)
	s.holding(cookie).want(401, m.get(), nil)

	wrongPassword := p.want(401, "POST /api/login", credentials("Zoë", "wrong horse"))
	for _, name := range []string{"nobody", "", "\x00", strings.Repeat("x", 999)} {
		equal(t, "the refusal of "+name, p.want(401, "POST /api/login", credentials(name, password)).body, wrongPassword.body)
	}
	// Another case, a stray space, and the accent as a character of its own.
	me := ask[identity](p, "POST /api/login", credentials("ZOE\u0308 ", password))
	equal(t, "identity", me, identity{State: "registered", Username: "Zoë", Game: m.ID})
}

func TestBadRegistrations(t *testing.T) {
	s := newSite(t)
	s.registered("ada")
	p := s.visitor()
	for _, name := range []string{"ada", "ADA", " ada ", "ａｄａ"} {
		p.want(409, "POST /api/register", credentials(name, password))
	}
	for _, name := range []string{"", "   ", "a\nb", "a\u202eb", "a\u200bb", strings.Repeat("x", 41)} {
		contains(t, p.want(400, "POST /api/register", credentials(name, password)).body, "username")
	}
	for _, weak := range []string{"", "1234567", strings.Repeat("x", 257)} {
		contains(t, p.want(400, "POST /api/register", credentials("bob", weak)).body, "password")
	}
	equal(t, "users", s.count(`SELECT count(*) FROM users`), 1)
}

func TestTheFileHoldsNoSecret(t *testing.T) {
	s := newSite(t)
	cookie := cookieOf(t, s.visitor().want(200, "POST /api/register", credentials("ada", password)))
	s.stop()
	file, err := os.ReadFile(s.config.Players)
	must(t, err)
	equal(t, "holds an Argon2id hash", bytes.Contains(file, []byte("$argon2id$v=19$m=19456,t=2,p=1$")), true)
	equal(t, "holds the password", bytes.Contains(file, []byte(password)), false)
	equal(t, "holds the token", bytes.Contains(file, []byte(cookie.Value)), false)
}

func TestGuestsKeepTheirGames(t *testing.T) {
	s := newSite(t)
	first := s.visitor()
	guestCookie := cookieOf(t, first.want(200, "POST /api/games", object{"band": "easy"}))
	equal(t, "state", ask[identity](first, "GET /api/me", nil).State, "guest")
	a := first.deal("easy").finish()
	first.want(200, "POST /api/register", credentials("ada", password))
	equal(t, "completed", a.reload().Completed, true)
	s.holding(guestCookie).want(401, a.get(), nil)

	second := s.visitor()
	s.wait(time.Minute)
	b := second.deal("hard")
	b.do("moves", b.right(b.blanks[0]))
	untouched := second.deal("hard")
	me := ask[identity](second, "POST /api/login", credentials("ada", password))
	equal(t, "the game to resume", me.Game, b.ID)
	second.want(404, untouched.get(), nil)
	first.want(200, b.get(), nil)
	second.want(200, a.get(), nil)
	equal(t, "users", s.count(`SELECT count(*) FROM users`), 1)

	// Only a guest is merged: registering again leaves the first account whole.
	second.want(200, "POST /api/register", credentials("bob", password))
	second.want(404, a.get(), nil)
	first.want(200, a.get(), nil)
}

func TestLoginsExpireUnlessUsed(t *testing.T) {
	s := newSite(t)
	active, idle, guest := s.registered("ada").deal("easy"), s.registered("bob").deal("easy"), s.visitor().deal("easy")
	s.wait(account.Lifetime - time.Hour)
	active.do("moves", active.right(active.blanks[0]))
	idle.reload() // A GET renews nothing.
	s.wait(2 * time.Hour)
	active.reload()
	idle.p.want(401, idle.post("moves"), idle.right(idle.blanks[0]))
	idle.p.want(401, "POST /api/games", object{"band": "easy"})
	equal(t, "state", ask[identity](guest.p, "GET /api/me", nil).State, "ended")

	must(t, s.server.accounts.Sweep(t.Context()))
	equal(t, "logins", s.count(`SELECT count(*) FROM logins`), 1)
	equal(t, "games, without the guest's", s.count(`SELECT count(*) FROM games`), 2)
	idle.p.want(200, "POST /api/login", credentials("bob", password))
	idle.reload()
}

func TestChangeAndResetPassword(t *testing.T) {
	s := newSite(t)
	m := s.registered("ada").deal("easy")
	p, elsewhere := m.p, s.visitor()
	elsewhere.want(200, "POST /api/login", credentials("ada", password))
	s.visitor().want(401, "POST /api/password", object{"password": password, "new_password": "battery staple"})
	p.want(403, "POST /api/password", object{"password": "wrong horse", "new_password": "battery staple"})
	p.want(400, "POST /api/password", object{"password": password, "new_password": "short"})
	p.want(200, "POST /api/password", object{"password": password, "new_password": "battery staple"})
	p.want(200, m.get(), nil)
	elsewhere.want(401, m.get(), nil)
	elsewhere.want(401, "POST /api/login", credentials("ada", password))
	elsewhere.want(200, "POST /api/login", credentials("ada", "battery staple"))

	operator, err := playerdb.OpenExisting(t.Context(), s.config.Players)
	must(t, err)
	defer operator.Close()
	for range 9 { // There has been one already.
		elsewhere.want(401, "POST /api/login", credentials("ada", "forgotten"))
	}
	elsewhere.want(429, "POST /api/login", credentials("ada", "battery staple"))
	must(t, account.ResetPassword(t.Context(), operator, account.Credentials{Username: "Ada", Password: "a third one"}))
	p.want(401, m.get(), nil)
	p.want(200, "POST /api/login", credentials("ada", "a third one"))
}

func TestDeleteAccount(t *testing.T) {
	s := newSite(t)
	p := s.registered("ada-lovelace")
	m := p.deal("hard")
	m.do("moves", m.wrong(m.blanks[0])).hint()
	p.want(200, "POST /api/practice", object{"technique": "hidden-single"})
	p.want(403, "DELETE /api/account", object{"password": "wrong horse"})
	p.want(200, "DELETE /api/account", object{"password": password})
	for _, table := range []string{"users", "logins", "games", "moves", "mistakes", "hints", "hint_states", "exercises"} {
		equal(t, table, s.count(`SELECT count(*) FROM `+table), 0)
	}
	p.want(401, "POST /api/login", credentials("ada-lovelace", password))
	s.stop()
	file, err := os.ReadFile(s.config.Players)
	must(t, err)
	equal(t, "the name is still in the file", bytes.Contains(file, []byte("ada-lovelace")), false)
}

func behindProxy(c *Config) { c.TrustedProxies, _ = ParseProxies("127.0.0.1") }

func (s *site) from(address string) *player {
	p := s.visitor()
	p.header.Set("X-Forwarded-For", address)
	return p
}

func TestWrongPasswordsAreLimited(t *testing.T) {
	s := newSite(t, behindProxy)
	s.registered("ada")
	s.registered("bob")
	p := s.from("192.0.2.1")
	for _, name := range []string{"ada", "nobody"} {
		// Sending guesses all at once must not buy more of them.
		var refused, limited atomic.Int32
		var guesses sync.WaitGroup
		for i := range 25 {
			guesses.Go(func() {
				switch r, _ := p.send("POST /api/login", credentials(name, fmt.Sprint("guess ", i))); r.status {
				case 401:
					refused.Add(1)
				case 429:
					limited.Add(1)
				}
			})
		}
		guesses.Wait()
		equal(t, "401s and 429s for "+name, [2]int32{refused.Load(), limited.Load()}, [2]int32{10, 15})
	}
	equal(t, "Retry-After", p.want(429, "POST /api/login", credentials("ada", password)).header.Get("Retry-After"), "60")
	p.want(200, "POST /api/login", credentials("bob", password))
	s.from("192.0.2.2").want(200, "POST /api/login", credentials("ada", password))
	s.wait(time.Minute)
	p.want(200, "POST /api/login", credentials("ada", password))
}

func TestGuestsAreLimited(t *testing.T) {
	s := newSite(t, behindProxy)
	for range 599 {
		_, err := s.server.accounts.NewGuest(t.Context(), "192.0.2.1")
		must(t, err)
	}
	last := s.from("192.0.2.1").deal("easy")
	s.from("192.0.2.1").want(429, "POST /api/games", object{"band": "easy"})
	s.from("192.0.2.9, 192.0.2.1").want(429, "POST /api/games", object{"band": "easy"})
	ask[game.Game](last.p, "POST /api/games", object{"band": "easy"})
	s.from("192.0.2.2").deal("easy")
}
