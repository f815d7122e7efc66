package play

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/pipeline"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

const (
	perBand  = 4
	password = "correct horse"
	// The example puzzle of Wikipedia's article on Sudoku.
	classic = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
)

var must = storetest.Must

var rated struct {
	sync.Once
	puzzles []schema.Row
}

// testPuzzles returns perBand puzzles of each band in turn.
func testPuzzles(t testing.TB) []schema.Row {
	rated.Do(func() {
		path := filepath.Join(t.TempDir(), "corpus.db")
		_, err := pipeline.Run(t.Context(), path, pipeline.Plan{Quotas: []pipeline.Quota{
			{Count: 4 * perBand, Band: "easy,medium,expert,extreme"},
			{Count: perBand, Band: "hard", Technique: "pointing"},
		}}, pipeline.Options{Seed: new(uint64(1))})
		must(t, err)
		rated.puzzles = storetest.All(t, storetest.Open(t, path), store.Filter{})
		slices.SortFunc(rated.puzzles, func(a, b schema.Row) int {
			return cmp.Or(cmp.Compare(a.Rating.ER, b.Rating.ER), bytes.Compare(a.ID[:], b.ID[:]))
		})
	})
	return slices.Clone(rated.puzzles)
}

func realOf(t testing.TB, band rating.Band, n int) []schema.Row {
	return testPuzzles(t)[int(band)*perBand:][:n]
}

func withCorpus(t testing.TB, puzzles []schema.Row) func(*Config) {
	return func(c *Config) { c.Corpus = storetest.Create(t, puzzles) }
}

// A site is a server on loopback, with a clock that stands still until it is moved.
type site struct {
	t        testing.TB
	url      string
	config   Config
	server   *Server
	registry *prometheus.Registry
	now      atomic.Int64
	stop     func()
}

func newSite(t testing.TB, changes ...func(*Config)) *site {
	s := &site{t: t, url: "http://127.0.0.1:0"}
	s.now.Store(time.Date(2026, time.March, 10, 12, 0, 0, 0, time.UTC).UnixMilli())
	s.config = Config{
		Players: filepath.Join(t.TempDir(), "players.db"),
		Log:     slog.New(slog.NewTextHandler(t.Output(), nil)),
		Now:     func() time.Time { return time.UnixMilli(s.now.Load()).UTC() },
	}
	for _, change := range changes {
		change(&s.config)
	}
	if s.config.Corpus == "" {
		s.config.Corpus = storetest.Create(t, testPuzzles(t))
	}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// realClock lets the site's clock run, as well as being moved.
func realClock(c *Config) {
	moved, start := c.Now, time.Now()
	c.Now = func() time.Time { return moved().Add(time.Since(start)) }
}

// start serves on the site's address, which is the same after a stop.
func (s *site) start() {
	listener, err := net.Listen("tcp", strings.TrimPrefix(s.url, "http://"))
	must(s.t, err)
	s.url, s.registry = "http://"+listener.Addr().String(), prometheus.NewRegistry()
	s.config.Metrics = s.registry
	ctx, cancel := context.WithCancel(context.Background())
	s.server, err = New(ctx, s.config)
	must(s.t, err)
	done := make(chan error)
	go func() { done <- s.server.Serve(ctx, listener) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		must(s.t, <-done)
		must(s.t, s.server.Close())
	})
}

func (s *site) wait(d time.Duration) { s.now.Add(d.Milliseconds()) }

// count returns the one number of a query on the players file.
func (s *site) count(query string, args ...any) (n int) {
	s.t.Helper()
	must(s.t, s.server.db.Reader.QueryRow(query, args...).Scan(&n))
	return n
}

// A player is a client with a cookie jar and connections of its own.
type player struct {
	t      testing.TB
	ctx    context.Context
	url    string
	http   *http.Client
	header http.Header
}

func newPlayer(t testing.TB, url string) *player {
	jar, _ := cookiejar.New(nil)
	p := &player{
		t: t, ctx: context.Background(), url: url,
		http: &http.Client{Jar: jar, Transport: &http.Transport{}}, header: http.Header{},
	}
	t.Cleanup(p.http.CloseIdleConnections)
	return p
}

func (s *site) visitor() *player { return newPlayer(s.t, s.url) }

func (s *site) registered(name string) *player {
	s.t.Helper()
	p := s.visitor()
	p.want(200, "POST /api/register", credentials(name, password))
	return p
}

type object = map[string]any

func credentials(name, password string) object { return object{"username": name, "password": password} }

type reply struct {
	status int
	header http.Header
	body   string
}

// send sends a string as it is, and any other body as JSON.
func (p *player) send(route string, body any) (reply, error) {
	text, raw := body.(string)
	if !raw && body != nil {
		encoded, err := json.Marshal(body)
		if err != nil {
			return reply{}, err
		}
		text = string(encoded)
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(p.ctx, method, p.url+path, strings.NewReader(text))
	if err != nil {
		return reply{}, err
	}
	request.Header = p.header.Clone()
	response, err := p.http.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	var content bytes.Buffer
	_, err = io.Copy(&content, response.Body)
	return reply{status: response.StatusCode, header: response.Header, body: content.String()}, err
}

// try is for goroutines, which must not end the test.
func (p *player) try(route string, body, into any) error {
	r, err := p.send(route, body)
	if err != nil {
		return err
	}
	if r.status != 200 {
		return fmt.Errorf("%s: %d %s", route, r.status, r.body)
	}
	return json.Unmarshal([]byte(r.body), into)
}

// want requires a status, and of a refusal that it is JSON with a message.
func (p *player) want(status int, route string, body any) reply {
	p.t.Helper()
	r, err := p.send(route, body)
	must(p.t, err)
	if r.status != status {
		p.t.Fatalf("%s %.200v: got %d %s, want %d", route, body, r.status, r.body, status)
	}
	var refused struct{ Error string }
	if status >= 400 && (json.Unmarshal([]byte(r.body), &refused) != nil || refused.Error == "") {
		p.t.Fatalf("%s: the refusal %q has no message in JSON", route, r.body)
	}
	return r
}

func ask[T any](p *player, route string, body any) (value T) {
	p.t.Helper()
	must(p.t, p.try(route, body, &value))
	return value
}

// A match is a game as a client sees it, and the solution that the client works out.
type match struct {
	game.Game
	p        *player
	solution puzzle.Grid
	blanks   []int
}

func (p *player) begin(body object) *match {
	p.t.Helper()
	return p.adopt(ask[game.Game](p, "POST /api/games", body))
}

func (p *player) deal(band string) *match {
	p.t.Helper()
	return p.begin(object{"band": band})
}

func (p *player) adopt(g game.Game) *match {
	m := &match{Game: g, p: p}
	if g.Puzzle.Rules != nil { // A goroutine adopts the zero game when its request fails.
		m.solution, _ = solver.UniquePuzzle(p.ctx, g.Puzzle)
	}
	for c, symbol := range g.Givens {
		if symbol == '.' {
			m.blanks = append(m.blanks, c)
		}
	}
	return m
}

func (m *match) get() string               { return "GET /api/games/" + m.ID }
func (m *match) post(action string) string { return "POST /api/games/" + m.ID + "/" + action }

func (m *match) right(cell int) object { return object{"cell": cell, "digit": m.solution[cell]} }

func (m *match) wrong(cell int) object {
	return object{"cell": cell, "digit": m.solution[cell]%puzzle.Digit(m.Kind.Side()) + 1}
}

// boardOf returns some digits as the game's board would have them.
func (m *match) boardOf(digits puzzle.Grid) game.Board {
	return game.Board(m.Puzzle.Rules.Format(&digits))
}

// change returns a move that changes one square.
func change(cell int, from, to game.Square) object {
	return object{"changes": []game.Change{{Cell: &cell, From: from, To: to}}}
}

// setTo returns the move that gives the game's blanks some digits, whatever they hold.
func setTo(g *game.Game, digits puzzle.Grid) (move game.Move) {
	board, _ := g.Puzzle.Rules.ParseGrid(string(g.Board))
	for c, symbol := range g.Givens {
		if symbol == '.' {
			from, to := game.Square{Digit: board[c]}, game.Square{Digit: digits[c]}
			move.Changes = append(move.Changes, game.Change{Cell: &c, From: from, To: to})
		}
	}
	return move
}

func (m *match) do(action string, body any) *match {
	m.p.t.Helper()
	m.Game = ask[game.Game](m.p, m.post(action), body)
	return m
}

func (m *match) reload() *match {
	m.p.t.Helper()
	m.Game = ask[game.Game](m.p, m.get(), nil)
	return m
}

// finish fills in the solution as one move.
func (m *match) finish() *match {
	m.p.t.Helper()
	return m.do("moves", object{"changes": setTo(&m.Game, m.solution).Changes})
}

func (m *match) hint() game.Hint {
	m.p.t.Helper()
	h := ask[game.Hint](m.p, m.post("hint"), nil)
	m.Game = *h.Game
	return h
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// alike is equal for values that hold slices.
func alike(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %q", part, text)
		}
	}
}
