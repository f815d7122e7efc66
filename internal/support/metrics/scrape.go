package metrics

import (
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/ninefold/internal/support/address"
)

func (e *Exporter) serve(addr string) error {
	addr, _ = address.Parse(addr) // It has been checked.
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("--metrics-addr: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(e.Registry, promhttp.HandlerOpts{MaxRequestsInFlight: 8}))
	mux.Handle("GET /{$}", http.RedirectHandler("/metrics", http.StatusFound))
	e.server = &http.Server{
		Handler:      mux,
		ReadTimeout:  10 * time.Second,
		WriteTimeout: 30 * time.Second,
		IdleTimeout:  5 * time.Minute,
	}
	go func() { _ = e.server.Serve(listener) }() // It ends with Close.
	fmt.Fprintf(e.log, "metrics at http://%s/metrics\n", listener.Addr())
	return nil
}

// Close stops serving, and writes and pushes nothing. It may be called again.
func (e *Exporter) Close() {
	if e.server != nil {
		_ = e.server.Close()
	}
}
