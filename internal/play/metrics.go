package play

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/refusal"
)

// metrics takes every label from a fixed set, and never from a client's text.
type metrics struct {
	requests, started, finished, hints, logins, players *prometheus.CounterVec

	latency *prometheus.HistogramVec
	moves   prometheus.Counter
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m := &metrics{
		requests: counter("sudoku_http_requests_total", "Requests answered, by route and status.", "route", "status"),
		started:  counter("sudoku_games_started_total", "Games started, by band.", "band"),
		finished: counter("sudoku_games_finished_total",
			"Games solved by the player or revealed by Solve, by band.", "band", "outcome"),
		hints:   counter("sudoku_hints_total", "Hints begun, by technique; or mistake, or reveal.", "technique"),
		logins:  counter("sudoku_logins_total", "Attempts to log in, by result.", "result"),
		players: counter("sudoku_players_created_total", "Guests made and accounts registered.", "kind"),
		moves:   with.NewCounter(prometheus.CounterOpts{Name: "sudoku_moves_total", Help: "Moves saved."}),
		latency: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "sudoku_http_request_duration_seconds",
			Help:    "Time to answer a request, by route.",
			Buckets: []float64{.0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10},
		}, []string{"route"}),
	}
	// A series that starts at 0 shows its first event in rate().
	for _, band := range deck.Bands() {
		m.started.WithLabelValues(band)
		m.finished.WithLabelValues(band, "solved")
		m.finished.WithLabelValues(band, "revealed")
	}
	for _, result := range []string{"ok", "refused", "limited"} {
		m.logins.WithLabelValues(result)
	}
	for _, subject := range game.HintSubjects() {
		m.hints.WithLabelValues(subject)
	}
	m.players.WithLabelValues("guest")
	m.players.WithLabelValues("registered")
	return m
}

func (m *metrics) Started(band string)   { m.started.WithLabelValues(band).Inc() }
func (m *metrics) Moved()                { m.moves.Inc() }
func (m *metrics) Hinted(subject string) { m.hints.WithLabelValues(subject).Inc() }

func (m *metrics) Finished(band string, revealed bool) {
	outcome := "solved"
	if revealed {
		outcome = "revealed"
	}
	m.finished.WithLabelValues(band, outcome).Inc()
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
