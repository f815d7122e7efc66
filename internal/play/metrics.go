package play

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// metrics takes every label from a fixed set, and never from a client's text.
type metrics struct {
	requests, started, finished, hints, logins, players *prometheus.CounterVec

	latency *prometheus.HistogramVec
	moves   prometheus.Counter
	stock   *prometheus.GaugeVec
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m := &metrics{
		requests: counter("sudoku_http_requests_total", "Requests answered, by route and status.", "route", "status"),
		started:  counter("sudoku_games_started_total", "Games started, by kind and band.", "kind", "band"),
		finished: counter("sudoku_games_finished_total",
			"Games solved by the player or revealed by Solve, by kind and band.", "kind", "band", "outcome"),
		hints:   counter("sudoku_hints_total", "Hints begun, by technique; or mistake, or reveal.", "technique"),
		logins:  counter("sudoku_logins_total", "Attempts to log in, by result.", "result"),
		players: counter("sudoku_players_created_total", "Guests made and accounts registered.", "kind"),
		moves:   with.NewCounter(prometheus.CounterOpts{Name: "sudoku_moves_total", Help: "Moves saved."}),
		stock: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "sudoku_daily_stock", Help: "Puzzles of the corpus that have not yet been a daily, by kind and band.",
		}, []string{"kind", "band"}),
		latency: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "sudoku_http_request_duration_seconds",
			Help:    "Time to answer a request, by route.",
			Buckets: []float64{.0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10},
		}, []string{"route"}),
	}
	// A series that starts at 0 shows its first event in rate().
	for _, result := range []string{"ok", "refused", "limited"} {
		m.logins.WithLabelValues(result)
	}
	for _, subject := range game.HintSubjects() {
		m.hints.WithLabelValues(subject)
	}
	m.setStock(nil)
	m.players.WithLabelValues("guest")
	m.players.WithLabelValues("registered")
	return m
}

// setStock gives a series to each classic band, and to each other that the corpus
// has. It also starts the series of their games.
func (m *metrics) setStock(stock store.Census) {
	set := func(kind puzzle.Kind, band rating.Band) {
		m.stock.WithLabelValues(kind.String(), band.String()).Set(float64(stock[kind][band]))
		m.started.WithLabelValues(kind.String(), band.String())
		m.finished.WithLabelValues(kind.String(), band.String(), "solved")
		m.finished.WithLabelValues(kind.String(), band.String(), "revealed")
	}
	m.stock.Reset() // The corpus may have been swapped for one with other kinds.
	for _, band := range rating.Bands() {
		set(puzzle.Kind{}, band)
	}
	for kind, bands := range stock {
		for band := range bands {
			set(kind, band)
		}
	}
}

func (m *metrics) Started(g *game.Game)  { m.started.WithLabelValues(g.Kind.String(), g.Band).Inc() }
func (m *metrics) Moved()                { m.moves.Inc() }
func (m *metrics) Hinted(subject string) { m.hints.WithLabelValues(subject).Inc() }

func (m *metrics) Finished(g *game.Game) {
	outcome := "solved"
	if g.Revealed {
		outcome = "revealed"
	}
	m.finished.WithLabelValues(g.Kind.String(), g.Band, outcome).Inc()
}

func (m *metrics) triedLogin(err error) {
	result := "ok"
	if err != nil {
		result = "refused"
	}
	if refused, ok := errors.AsType[*refusal.Error](err); ok && refused.RetryAfter > 0 {
		result = "limited"
	}
	m.logins.WithLabelValues(result).Inc()
}

// statuses are all that the server answers with.
var statuses = []int{
	http.StatusOK, http.StatusPartialContent, http.StatusNotModified,
	http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound,
	http.StatusMethodNotAllowed, http.StatusConflict, http.StatusPreconditionFailed,
	http.StatusRequestEntityTooLarge, http.StatusRequestedRangeNotSatisfiable, http.StatusTooManyRequests,
	statusClientGone, http.StatusInternalServerError, http.StatusServiceUnavailable,
}

// measure counts and times the requests of one route. Its series start at 0.
func (m *metrics) measure(route string, next http.Handler) http.Handler {
	m.latency.WithLabelValues(route)
	for _, status := range statuses {
		m.requests.WithLabelValues(route, strconv.Itoa(status))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, recorder := time.Now(), &statusRecorder{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(recorder, r)
		m.latency.WithLabelValues(route).Observe(time.Since(start).Seconds())
		m.requests.WithLabelValues(route, strconv.Itoa(recorder.status)).Inc()
	})
}

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (r *statusRecorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap lets an http.ResponseController reach the connection.
func (r *statusRecorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
