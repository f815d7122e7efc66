package play

import (
	"net/http"
	"strings"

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
}

func (s *Server) api() []route {
	return []route{
		{"GET /api/me", anyone, s.me},
		{"POST /api/register", anyone, s.register},
		{"POST /api/login", anyone, s.logIn},
		{"POST /api/logout", anyone, s.logOut},
		{"POST /api/password", users, s.changePassword},
		{"DELETE /api/account", users, s.deleteAccount},

		{"POST /api/games", visitors, s.newGame},
		{"GET /api/games/{id}", visitors, s.getGame},
		{"POST /api/games/{id}/moves", visitors, s.move},
		{"POST /api/games/{id}/hint", visitors, s.hint},
		{"POST /api/games/{id}/check", visitors, s.check},
		{"POST /api/games/{id}/solve", visitors, s.solve},
		{"POST /api/games/{id}/clock", visitors, s.setClock},

		{"GET /api/techniques", anyone, s.techniques},
		{"POST /api/practice", visitors, s.newExercise},
		{"POST /api/practice/{id}/answer", visitors, s.answerExercise},
		{"POST /api/practice/{id}/show", visitors, s.showExercise},

		{"GET /api/stats", visitors, s.stats},
		{"GET /api/leaderboard", anyone, s.leaderboard},
		{"GET /healthz", anyone, s.health},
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
		mux.Handle(path, s.metrics.measure("unknown", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Allow", allow)
			s.fail(w, r, refusal.New(http.StatusMethodNotAllowed, "this route takes %s", allow))
		})))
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

func (s *Server) health(*request) (any, error) {
	var version int
	err := s.db.Reader.QueryRow(`PRAGMA user_version`).Scan(&version)
	return map[string]string{"status": "ok"}, err
}
