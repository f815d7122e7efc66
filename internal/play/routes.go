package play

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/play/web"
)

// An access says who may use a route.
type access int

const (
	// anyone treats a login that has ended as no login.
	anyone access = iota
	// visitors lets a request with no login through, as nobody, who owns
	// nothing. A login that has ended is refused, so that its owner is told.
	visitors
	// users needs a login, a guest's or an account's.
	users
)

type route struct {
	pattern string
	access  access
	answer  func(*request) (any, error)

	takes, gives string // for the table in docs/reference/routes.md
}

func (s *Server) api() []route {
	return []route{
		{
			pattern: "GET /api/me", access: anyone, answer: s.me,
			gives: "`state` (`registered`, `guest`, `ended` or `none`), `username`, and the latest `game` id",
		},
		{
			pattern: "POST /api/register", access: anyone, answer: withBody(s.register),
			takes: "`username`, `password`", gives: "As `/api/me`, and sets the cookie. 409 if the name is taken.",
		},
		{
			pattern: "POST /api/login", access: anyone, answer: withBody(s.logIn),
			takes: "`username`, `password`", gives: "The same. One 401 serves a wrong password and an unknown name.",
		},
		{
			pattern: "POST /api/logout", access: anyone, answer: s.logOut,
			gives: "As `/api/me`",
		},
		{
			pattern: "POST /api/password", access: users, answer: withBody(s.changePassword),
			takes: "`password`, `new_password`", gives: "Ends all other logins. 403 for a wrong password.",
		},
		{
			pattern: "DELETE /api/account", access: users, answer: withBody(s.deleteAccount),
			takes: "`password`", gives: "As `/api/me`",
		},

		{
			pattern: "GET /api/kinds", access: anyone, answer: s.kinds,
			gives: "`kinds`: each `kind` of the corpus, with its count in each of its `bands`",
		},
		{
			pattern: "POST /api/preview", access: anyone, answer: withBody(s.preview),
			takes: "`puzzle`, as text", gives: "[What the text holds](#an-entered-puzzle)",
		},
		{
			pattern: "POST /api/games", access: visitors, answer: withBody(s.newGame),
			takes: "`band`, perhaps with `kind` and `daily: true`; or `puzzle`, perhaps with `resume: true`",
			gives: "[A game](#a-game), with its `rules`. With no cookie it makes a guest. 404 if there is no such puzzle.",
		},
		{
			pattern: "GET /api/games/{id}", access: visitors, answer: s.getGame,
			gives: "The game, with its `rules`; 404 for someone else's",
		},
		{
			pattern: "POST /api/games/{id}/moves", access: visitors, answer: withBody(s.move),
			takes: "[A move](#a-move)", gives: "The game; 400 for a given, 409 once it is over",
		},
		{
			pattern: "POST /api/games/{id}/hint", access: visitors, answer: s.hint,
			takes: "Perhaps `level`", gives: "A level of [the current hint](#a-hint)",
		},
		{
			pattern: "POST /api/games/{id}/check", access: visitors, answer: s.check,
			gives: "`wrong` cells, `lost` cells whose true mark is struck out, and the `game`",
		},
		{
			pattern: "POST /api/games/{id}/solve", access: visitors, answer: s.solve,
			gives: "The game, with the solution as its `board`",
		},
		{
			pattern: "POST /api/games/{id}/clock", access: visitors, answer: withBody(s.setClock),
			takes: "`state`: `running`, `away` or `paused`; perhaps `elapsed_ms`", gives: "The game",
		},

		{
			pattern: "GET /api/techniques", access: anyone, answer: s.techniques,
			gives: "`techniques`, each with its `family`, its lesson, the `kind` to practise on, and the player's record",
		},
		{
			pattern: "POST /api/practice", access: visitors, answer: withBody(s.newExercise),
			takes: "`technique`", gives: "An exercise: `id`, `rules`, `board`, `candidates`, `task`, `places`",
		},
		{
			pattern: "GET /api/practice/{id}", access: visitors, answer: s.getExercise,
			gives: "The exercise, with its `outcome` once it has one, and the `answer` that was right",
		},
		{
			pattern: "POST /api/practice/{id}/answer", access: visitors, answer: withBody(s.answerExercise),
			takes: "`placement`, or `eliminations`", gives: "`right`, `text`, `drawing`, and the `wrong` picks",
		},
		{
			pattern: "POST /api/practice/{id}/show", access: visitors, answer: s.showExercise,
			gives: "The worked answer: `text`, `drawing`",
		},

		{
			pattern: "GET /api/stats", access: visitors, answer: s.stats,
			takes: "`?zone=Europe/Oslo&kind=killer`",
			gives: "Totals, streaks, `days`, `recent`, `unfinished`, the `kinds` played, and that kind's `bands`",
		},
		{
			pattern: "GET /api/leaderboard", access: anyone, answer: s.leaderboard,
			takes: "`?kind=killer&band=easy&period=all`, `week` or `daily`",
			gives: "`entries`: the first 50, and the player's own",
		},
		{
			pattern: "GET /healthz", access: anyone, answer: s.health,
			gives: "200 if a move could be saved now, and else 503",
		},
	}
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	methods := map[string][]string{}
	handle := func(pattern, label string, handler http.Handler) {
		mux.Handle(pattern, s.metrics.measure(label, handler))
		method, path, _ := strings.Cut(pattern, " ")
		methods[path] = append(methods[path], method)
	}
	origins := http.NewCrossOriginProtection()
	origins.SetDenyHandler(s.refuse(refusal.New(http.StatusForbidden, "requests from another site are refused")))
	for _, r := range s.api() {
		handle(r.pattern, r.pattern, origins.Handler(s.serve(r)))
	}
	for path, file := range web.Files() {
		if path == "/" {
			path = "/{$}"
		}
		handle("GET "+path, "page", file)
	}

	// The mux's own refusals are plain text.
	for path, allowed := range methods {
		allow := strings.Join(allowed, ", ")
		wrongMethod := func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Allow", allow)
			s.fail(w, r, refusal.New(http.StatusMethodNotAllowed, "this route takes %s", allow))
		}
		mux.Handle(path, s.metrics.measure("unknown", http.HandlerFunc(wrongMethod)))
	}
	mux.Handle("/", s.metrics.measure("unknown", s.refuse(refusal.NotFound("no such route"))))
	return guard(mux)
}

func (s *Server) refuse(err error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, err) })
}

// policy lets the page load only its own files, and turn no text into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard sets the headers that every reply carries, and bounds every body.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		http.MaxBytesHandler(next, maxBody).ServeHTTP(w, r)
	})
}

// healthTime is how long a write may take on a healthy server. It is less than
// the page waits for a move.
const healthTime = 5 * time.Second

var errUnhealthy = refusal.New(http.StatusServiceUnavailable, "moves cannot be saved: see the server's log")

func (s *Server) health(r *request) (any, error) {
	ctx, cancel := context.WithTimeout(r.Context(), healthTime)
	defer cancel()
	if err := s.db.CheckWritable(ctx); err != nil {
		return nil, errors.Join(errUnhealthy, err)
	}
	return map[string]string{"status": "ok"}, nil
}
