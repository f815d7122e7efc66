package play

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"example.com/ninefold/internal/play/web"
	"example.com/ninefold/internal/support/testenv/docs"
)

func TestRequestsFromOtherSitesAreRefused(t *testing.T) {
	s := newSite(t)
	p := s.registered("ada")
	for name, value := range map[string]string{"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"} {
		p.header = http.Header{name: {value}}
		for _, r := range s.server.api() {
			if !strings.HasPrefix(r.pattern, "GET") {
				p.want(403, r.pattern, object{"band": "easy", "password": password})
			}
		}
	}
	p.header = http.Header{"Origin": {s.url}}
	p.deal("easy")
}

func TestThePageIsSelfContained(t *testing.T) {
	p := newSite(t).visitor()
	elsewhere := regexp.MustCompile(`https?://[^\s"']+`)
	for path := range web.Files() {
		p.header = http.Header{}
		r := p.want(200, "GET "+path, nil)
		contains(t, r.header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
		for _, url := range elsewhere.FindAllString(r.body, -1) {
			equal(t, "an address in "+path, url, "http://www.w3.org/2000/svg")
		}
		p.header.Set("If-None-Match", r.header.Get("ETag"))
		p.want(304, "GET "+path, nil)
	}
	p.want(404, "GET /api/nothing", nil)
	equal(t, "Allow", p.want(405, "GET /api/games/x/hint", nil).header.Get("Allow"), "POST")
}

func TestTheCookieIsSecureBehindTLS(t *testing.T) {
	p := newSite(t).visitor()
	p.header.Set("X-Forwarded-Proto", "https")
	equal(t, "Secure", cookieOf(t, p.want(200, "POST /api/games", object{"band": "easy"})).Secure, true)
}

func TestClientAddress(t *testing.T) {
	trusted, err := ParseProxies("127.0.0.1, 10.0.0.0/8,::1")
	must(t, err)
	for _, test := range []struct{ peer, forwarded, want string }{
		{peer: "192.0.2.1:5", forwarded: "", want: "192.0.2.1"},
		{peer: "192.0.2.1:5", forwarded: "192.0.2.2", want: "192.0.2.1"},
		{peer: "127.0.0.1:5", forwarded: "", want: "127.0.0.1"},
		{peer: "127.0.0.1:5", forwarded: "192.0.2.2", want: "192.0.2.2"},
		{peer: "[::1]:5", forwarded: "192.0.2.3, 192.0.2.2:99, 10.1.1.1", want: "192.0.2.2"},
		{peer: "[::ffff:127.0.0.1]:5", forwarded: "2001:db8::1:2", want: "2001:db8::/64"},
		{peer: "127.0.0.1:5", forwarded: "192.0.2.3, unknown", want: "127.0.0.1"},
	} {
		r := &http.Request{RemoteAddr: test.peer, Header: http.Header{"X-Forwarded-For": {test.forwarded}}}
		equal(t, fmt.Sprint(test), clientAddress(r, trusted), test.want)
	}
	if _, err := ParseProxies("127.0.0.1,proxy.example"); err == nil {
		t.Error("a host name was taken for an address")
	}
}

func TestMetrics(t *testing.T) {
	s := newSite(t)
	m := s.visitor().deal("easy")
	m.wholeHint()
	m.finish().p.deal("hard").do("solve", nil)
	m.p.want(401, "POST /api/login", credentials("nobody", password))
	m.p.want(404, "GET /metrics", nil)
	m.p.http.CloseIdleConnections()
	s.stop() // A request is counted just after its reply.

	page := httptest.NewRecorder()
	promhttp.HandlerFor(s.registry, promhttp.HandlerOpts{}).ServeHTTP(page, httptest.NewRequest("GET", "/", nil))
	contains(t, page.Body.String(),
		`sudoku_http_requests_total{route="POST /api/games",status="200"} 2`,
		`sudoku_http_requests_total{route="unknown",status="404"} 1`,
		`sudoku_http_request_duration_seconds_count{route="POST /api/games/{id}/moves"} 1`,
		`sudoku_games_started_total{band="hard",kind="classic"} 1`,
		`sudoku_games_finished_total{band="easy",kind="classic",outcome="solved"} 1`,
		`sudoku_games_finished_total{band="hard",kind="classic",outcome="revealed"} 1`,
		`sudoku_hints_total{technique="hidden-single"} 1`,
		`sudoku_hints_total{technique="skyscraper"} 0`,
		`sudoku_http_requests_total{route="POST /api/games/{id}/hint",status="503"} 0`,
		`sudoku_logins_total{result="refused"} 1`,
		`sudoku_players_created_total{kind="guest"} 1`)
	problems, err := testutil.GatherAndLint(s.registry)
	must(t, err)
	equal(t, "lint", fmt.Sprint(problems), "[]")
}

func TestShutdownFinishesARequestInProgress(t *testing.T) {
	s := newSite(t)
	address, body := strings.TrimPrefix(s.url, "http://"), `{"band":"easy"}`
	conn, err := net.Dial("tcp", address)
	must(t, err)
	defer conn.Close()
	replies := bufio.NewReader(conn)
	expect := func(status int) {
		response, err := http.ReadResponse(replies, nil)
		must(t, err)
		defer response.Body.Close()
		equal(t, "status", response.StatusCode, status)
	}
	fmt.Fprintf(conn, "POST /api/games HTTP/1.1\r\nHost: %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n",
		address, len(body))
	expect(100) // The handler is now waiting for the body.

	go s.stop()
	for {
		other, err := net.Dial("tcp", address)
		if err != nil {
			break
		}
		other.Close()
		time.Sleep(5 * time.Millisecond)
	}
	fmt.Fprint(conn, body)
	expect(200)
}

func TestTheTableOfRoutesIsCurrent(t *testing.T) {
	rows := [][]string{{"Route", "Takes", "Gives"}}
	for _, r := range new(Server).api() {
		rows = append(rows, []string{"`" + r.pattern + "`", r.takes, r.gives})
	}
	docs.Check(t, "docs/reference/routes.md", "routes", docs.Table(rows))
}
