// Package play is the web front end: the routes of docs/reference/routes.md and
// the embedded page, over a corpus and a players file.
//
//	play       HTTP: routes, cookies, headers, metrics, shutdown
//	account    users, passwords and logins
//	game       games, hints, practice, statistics and the leaderboard
//	deck       puzzles: from the corpus, or typed by a player
//	playerdb   the players file
//	web        the page
package play

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/ninefold/internal/play/account"
	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/internal/play/limit"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/storage/store"
)

// A Config says what to serve.
type Config struct {
	Corpus  string // the path of a corpus, which may grow or be replaced
	Players string // the path of a players file, created if it is missing

	// TrustedProxies are the peers whose X-Forwarded-For header is believed.
	TrustedProxies []netip.Prefix

	Metrics prometheus.Registerer
	Log     *slog.Logger
	// Now is the server's clock. Its location decides when a day begins.
	Now func() time.Time
}

// A Server is the front end.
type Server struct {
	config   Config
	db       *playerdb.DB
	deck     *deck.Deck
	accounts *account.Store
	games    *game.Store
	metrics  *metrics
	handler  http.Handler

	deals, ownPuzzles, posts *limit.Rate
}

// New opens the files of a server. The caller must close it.
func New(ctx context.Context, config Config) (*Server, error) {
	puzzles, err := deck.New(ctx, config.Corpus)
	if err != nil {
		return nil, err
	}
	db, err := playerdb.Open(ctx, config.Players)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config: config, db: db, deck: puzzles, metrics: newMetrics(config.Metrics),
		accounts:   account.NewStore(db, config.Now, game.Handover),
		deals:      limit.NewRate("new games", 2000, time.Second),
		ownPuzzles: limit.NewRate("entered puzzles from this address", 2000, time.Second/2),
		posts:      limit.NewRate("requests", 50_000, time.Second/20),
	}
	s.games = game.NewStore(db, puzzles, config.Now, s.metrics)
	s.handler = s.routes()
	s.countStock(ctx)
	return s, nil
}

// Close closes the players file.
func (s *Server) Close() error { return s.db.Close() }

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// shutdownGrace is how long requests in progress get to finish.
const shutdownGrace = 15 * time.Second

// Serve answers on listener until ctx ends, and then finishes the requests that
// are in progress.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      90 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	background.Go(func() {
		s.sweep(ctx)
		every(ctx, time.Hour, s.sweep)
	})
	background.Go(func() { every(ctx, time.Minute, s.countStock) })
	background.Go(func() {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if server.Shutdown(grace) != nil {
			s.config.Log.Warn("dropping requests that did not finish in time", "waited", shutdownGrace)
			_ = server.Close()
		}
	})
	err := server.Serve(listener)
	stop()
	background.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// every does a chore at intervals, until ctx ends.
func every(ctx context.Context, interval time.Duration, chore func(context.Context)) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
			chore(ctx)
		}
	}
}

func (s *Server) sweep(ctx context.Context) {
	if err := s.accounts.Sweep(ctx); err != nil && ctx.Err() == nil {
		s.config.Log.Error("removing expired logins", "error", err)
	}
}

// countStock leaves the last figures standing if the corpus cannot be read just now.
func (s *Server) countStock(ctx context.Context) {
	var stock store.Census
	dailies, err := s.db.DailyIDs()
	if err == nil {
		stock, err = deck.StockWithout(ctx, s.config.Corpus, dailies)
	}
	if err == nil {
		s.metrics.setStock(stock)
	} else if ctx.Err() == nil {
		s.config.Log.Warn("counting the stock of dailies", "error", err)
	}
}
