package play

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/ninefold/internal/play/game"
)

// The names and types of these fields are fixed for outside scripts.
func TestContractOfAGame(t *testing.T) {
	p := newSite(t).registered("ada")
	fields := ask[object](p, "POST /api/games", object{"puzzle": classic})
	path := fmt.Sprint("/api/games/", fields["id"])
	wanted := object{"puzzle": classic, "board": classic, "mistakes": 0.0, "hints": 0.0, "completed": false}
	for name, want := range wanted {
		equal(t, name, fields[name], want)
	}
	equal(t, "board", ask[object](p, "POST "+path+"/moves", `{"cell":2,"digit":4}`)["board"], any("534"+classic[3:]))
	equal(t, "board", ask[object](p, "POST "+path+"/moves", `{"cell":2,"digit":0}`)["board"], any(classic))
	p.want(200, "GET "+path, nil)
	p.want(200, "GET /healthz", nil)
}

func TestPlayToTheEnd(t *testing.T) {
	s := newSite(t)
	m := s.visitor().deal("medium")
	equal(t, "band", m.Band, "medium")
	first, last := m.blanks[0], m.blanks[len(m.blanks)-1]
	m.do("moves", m.wrong(first))
	for _, c := range m.blanks[1:] {
		m.do("moves", m.right(c))
	}
	equal(t, "completed with a wrong digit", m.Completed, false)
	contains(t, m.p.want(200, m.post("check"), nil).body, fmt.Sprintf(`"wrong":[%d]`, first))

	m.do("moves", m.right(first))
	equal(t, "completed", m.Completed, true)
	equal(t, "mistakes", m.Mistakes, 1)
	m.do("moves", m.right(first)) // The winning move may be retried.
	m.p.want(409, m.post("moves"), m.right(last))
	m.p.want(409, m.post("moves"), object{"cell": first, "digit": 0})
	equal(t, "revealed by a Solve after the finish", m.do("solve", nil).Revealed, false)
	equal(t, "moves in the file", s.count(`SELECT count(*) FROM moves`), len(m.blanks)+1)
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": classic})
	before := m.Game
	for body, cause := range map[string]string{
		``:                                 "needs a cell",
		`null`:                             "needs a cell",
		`{"cell":2}`:                       "needs a cell",
		`{"digit":4}`:                      "needs a cell",
		`{"cell":0,"digit":4}`:             "r1c1) is a given",
		`{"cell":0,"digit":5}`:             "is a given",
		`{"cell":-1,"digit":4}`:            "cell -1",
		`{"cell":258,"digit":4}`:           "cell 258",
		`{"cell":2,"digit":10}`:            "digit 10",
		`{"cell":2,"digit":-1}`:            "digit -1",
		`{"cell":2,"digit":"4"}`:           "digit must be a whole number",
		`{"cell":2.5,"digit":4}`:           "cell must be a whole number",
		`{"cell":2,"digit":0,"notes":3}`:   "give changes",
		`{"cell":2,"digit":4,"kind":"x"}`:  "kind must be",
		`{"cell":2,"digit":4} {}`:          "not valid JSON",
		`[2,4]`:                            "JSON object",
		`cell=2&digit=4`:                   "not valid JSON",
		"{\"key\":\"\xff\"}":               "UTF-8",
		strings.Repeat("[", 20000):         "not valid JSON",
		`{"cells":[{"cell":2,"digit":4}]}`: "give changes",
		`{"changes":[{"cell":2,"to":{"digit":4}},{"cell":2}]}`: "twice",
		`{"changes":[{"cell":2}],"cell":3,"digit":6}`:          "not both",
		`{"changes":[{"to":{"digit":4}}]}`:                     "needs a cell",
		`{"changes":[{"cell":0,"to":{"digit":4}}]}`:            "is a given",
		`{"changes":[{"cell":2,"to":{"digit":10}}]}`:           "digit 10",
		`{"changes":[{"cell":2,"from":{"marks":512}}]}`:        "marks 512",
	} {
		contains(t, m.p.want(400, m.post("moves"), body).body, cause)
	}
	m.p.want(413, m.post("moves"), `{"cell":2,"digit":4}`+strings.Repeat(" ", maxBody))
	alike(t, "the game", m.reload().Game, before)
}

func TestARetriedMoveCountsOnce(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": classic})
	wrong, erase := object{"cell": 2, "digit": 1, "key": "a"}, object{"cell": 2, "digit": 0}
	var twice errgroup.Group
	for range 8 {
		twice.Go(func() error { return m.p.try(m.post("moves"), wrong, new(game.Game)) })
	}
	must(t, twice.Wait())
	m.do("moves", object{"cell": 2, "digit": 1}).do("moves", erase).do("moves", wrong)
	equal(t, "board", string(m.Board), classic)
	equal(t, "moves and mistakes", [2]int{m.Moves, m.Mistakes}, [2]int{2, 1})

	equal(t, "after undoing the erasure", m.do("moves", object{"cell": 2, "digit": 1, "kind": "undo"}).Mistakes, 1)
	equal(t, "after a guess called an undo", m.do("moves", object{"cell": 2, "digit": 2, "kind": "undo"}).Mistakes, 2)
	equal(t, "after typing the first again", m.do("moves", object{"cell": 2, "digit": 1}).Mistakes, 3)
}

func TestGamesArePrivate(t *testing.T) {
	s := newSite(t)
	m := s.registered("ada").deal("easy")
	for _, other := range []*player{s.registered("bob"), s.visitor().deal("easy").p, s.visitor()} {
		missing := other.want(404, "GET /api/games/nothing", nil)
		equal(t, "the refusal", other.want(404, m.get(), nil).body, missing.body)
		for _, action := range []string{"moves", "hint", "check", "solve", "clock"} {
			other.want(404, m.post(action), object{"cell": m.blanks[0], "digit": 1, "state": "paused"})
		}
	}
}

func TestNoSolutionBeforeSolve(t *testing.T) {
	m := newSite(t).visitor().deal("hard")
	routes := []string{m.get(), m.post("moves"), m.post("check"), m.post("hint"), m.post("clock"), "GET /api/stats"}
	for _, route := range routes {
		body := m.p.want(200, route, object{"cell": m.blanks[0], "digit": 0, "state": "running"}).body
		digits := string(m.boardOf(m.solution))
		if strings.Contains(strings.ReplaceAll(body, ",", ""), digits) || strings.Contains(body, `"solution"`) {
			t.Errorf("%s gave the solution away: %s", route, body)
		}
	}
	m.do("solve", nil)
	equal(t, "board", m.Board, m.boardOf(m.solution))
	equal(t, "completed and revealed", m.Completed && m.Revealed, true)
}

func TestTheClockAndTheGameSurviveARestart(t *testing.T) {
	s := newSite(t)
	m := s.visitor().deal("easy")
	elapsed := func(when string, want time.Duration) {
		t.Helper()
		equal(t, when, time.Duration(m.reload().ElapsedMS)*time.Millisecond, want)
	}
	s.wait(20 * time.Second)
	m.do("moves", change(m.blanks[0], game.Square{}, game.Square{Marks: 0b101, Pinned: 0b101}))
	m.do("clock", object{"state": "paused"})
	s.wait(time.Hour)
	m.p.http.CloseIdleConnections()
	s.stop()
	s.start()
	elapsed("after a pause", 20*time.Second)
	equal(t, "clock", m.Clock, game.Paused)
	equal(t, "notes", m.Notes[m.blanks[0]], 0b101)

	m.do("clock", object{"state": "running"})
	s.wait(5 * time.Second)
	elapsed("running again", 25*time.Second)
	s.wait(time.Hour)
	elapsed("after a browser that crashed", 50*time.Second)
	m.finish()
	s.wait(time.Minute)
	elapsed("after the finish", 50*time.Second)
	m.p.want(400, m.post("clock"), object{"state": "backwards"})
}

func TestAClientsTimerIsBounded(t *testing.T) {
	s := newSite(t)
	m := s.visitor().deal("easy")
	s.wait(time.Minute)
	for _, test := range []struct{ claimed, want int64 }{
		{claimed: 5000, want: 5000},
		{claimed: -1, want: 5000},
		{claimed: 1 << 60, want: 60_000},
	} {
		m.do("clock", object{"state": "running", "elapsed_ms": test.claimed})
		equal(t, "the time", m.ElapsedMS, test.want)
	}
}

func TestOwnPuzzles(t *testing.T) {
	s := newSite(t)
	p := s.visitor()
	solution := p.begin(object{"puzzle": classic}).solution
	var rows []string
	for row := range 9 {
		rows = append(rows, classic[row*9:row*9+9])
	}
	texts := []string{strings.ReplaceAll(classic, ".", "0"), " " + classic + "\r\n", strings.Join(rows, "\r\n")}
	for _, text := range texts {
		m := p.begin(object{"puzzle": text})
		equal(t, "puzzle", m.Puzzle.String(), classic)
		equal(t, "band", m.Band, "easy")
	}
	for text, cause := range map[string]string{
		classic[:80]:                "80",
		"55" + classic[2:]:          "twice in row 1",
		"531" + classic[3:]:         "no solution",
		strings.Repeat(".", 81):     "more than one solution",
		solution.Classic().String(): "already full",
		classic + "\n" + classic:    "one at a time",
		"hello":                     "puzzle",
	} {
		contains(t, s.visitor().want(400, "POST /api/games", object{"puzzle": text}).body, cause)
	}
	for _, body := range []string{
		``, `{}`, `{"band":"trivial"}`, `{"band":1}`, `{"band":"easy","puzzle":"1"}`, `{"puzzle":"1","daily":true}`,
	} {
		s.visitor().want(400, "POST /api/games", body)
	}
	equal(t, "users, when refusals make no guest", s.count(`SELECT count(*) FROM users`), 1)

	again := p.begin(object{"puzzle": classic})
	equal(t, "the game that a link resumes", p.begin(object{"puzzle": classic, "resume": true}).ID, again.ID)
}

func TestAMonsterIsRatedWithinTheBudget(t *testing.T) {
	m := newSite(t).visitor().begin(object{"puzzle": monster})
	equal(t, "band", m.Band, "extreme")
	equal(t, "exact", m.ERExact, false)
}

// Whatever a client sends as a move, it gets a judgement and the givens stay.
func FuzzMove(f *testing.F) {
	f.Add(`{"cell":2,"digit":4,"key":"k"}`)
	f.Add(`{"changes":[{"cell":3,"to":{"marks":7}},{"cell":0,"to":{"digit":1}}],"kind":"undo"}`)
	f.Add(`{"changes":[{"cell":3,"from":{"digit":0},"to":{"digit":6,"marks":7}}],"auto_fill":true,"elapsed_ms":5}`)
	p := newSite(f).visitor()
	m := p.begin(object{"puzzle": classic})
	f.Fuzz(func(t *testing.T, body string) {
		r, err := p.send(m.post("moves"), body)
		must(t, err)
		var g game.Game
		if err := json.Unmarshal([]byte(r.body), &g); err != nil || r.status >= 500 {
			t.Fatalf("got %d %s", r.status, r.body)
		}
		for c, given := range []byte(g.Givens) {
			if given != '.' && g.Board[c] != given {
				t.Fatalf("the given at %v changed", c)
			}
		}
	})
}
