// Package metrics offers a program's one private Prometheus registry by scrape
// address, textfile and Pushgateway.
//
// A batch job calls [Start], registers its metrics, works, and calls
// [Exporter.Finish]. A server calls Start and [Exporter.Close].
package metrics

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/prometheus/client_golang/prometheus"
)

// An Exporter owns a registry and its outlets.
type Exporter struct {
	// Registry takes the program's metrics. It is there even with no outlet.
	Registry *prometheus.Registry

	job     string
	log     io.Writer
	started time.Time
	file    string
	gateway *url.URL
	server  *http.Server
	gauges  map[string]*prometheus.GaugeVec
}

// Start opens the outlets for a job such as "generate". The job's own metrics
// are named as [jobOf] says. Notes and warnings go to log.
//
// What can be known to be wrong before the work begins is an error: a busy
// port, a textfile that cannot be written. The gateway is not contacted yet.
func Start(job string, options Options, log io.Writer) (*Exporter, error) {
	e := &Exporter{Registry: prometheus.NewRegistry(), job: job, log: log, started: time.Now(), file: options.File}
	e.gauges = map[string]*prometheus.GaugeVec{}
	if err := options.Check(); err != nil {
		return nil, err
	}
	e.gateway, _ = gatewayURL(options.Gateway) // Nil is none.
	if options.File != "" {
		if err := checkTextfile(options.File); err != nil {
			return nil, fmt.Errorf("--metrics-file: %w", err)
		}
	}
	if options.Addr != "" {
		if err := e.serve(options.Addr); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Finish records how the run ended, writes the textfile, pushes to the gateway
// and closes the exporter. Call it once, also after a failure or an interrupt.
// The work is done by now, so an outlet that fails only earns a warning.
//
// It adds these gauges, of which a failed run leaves the last as it was:
//
//	sudoku_<job>_last_run_timestamp_seconds
//	sudoku_<job>_last_run_duration_seconds
//	sudoku_<job>_last_run_failed
//	sudoku_<job>_last_success_timestamp_seconds
func (e *Exporter) Finish(success bool) {
	defer e.Close()
	now := float64(time.Now().UnixMilli()) / 1000
	if success {
		e.Set(lastSuccess, lastSuccessHelp, now)
	}
	e.Set("last_run_timestamp_seconds", "When the last run ended, well or not.", now)
	e.Set("last_run_duration_seconds", "How long the last run took.", time.Since(e.started).Seconds())
	e.Set("last_run_failed", "1 if the last run failed, else 0.", OneIf(!success))

	if e.file != "" {
		if err := e.writeTextfile(); err != nil {
			fmt.Fprintf(e.log, "warning: metrics not written: %v\n", err)
		}
	}
	if e.gateway != nil {
		if err := e.push(success); err != nil {
			fmt.Fprintf(e.log, "warning: metrics not pushed to the gateway %s: %v\n", e.gateway.Redacted(), err)
		}
	}
}

const (
	lastSuccess     = "last_success_timestamp_seconds"
	lastSuccessHelp = "When the last successful run ended."
)

// jobOf returns the job that a metric belongs to, or "" for another program's.
// The names of generate's metrics do not all hold the word.
func jobOf(metric string) string {
	rest, ours := strings.CutPrefix(metric, "sudoku_")
	switch word, _, _ := strings.Cut(rest, "_"); {
	case !ours:
		return ""
	case word == "bench", word == "nightly":
		return word
	default:
		return "generate"
	}
}

func (e *Exporter) prefix() string { return "sudoku_" + e.job + "_" }

// Set sets a gauge of the job, such as sudoku_bench_NAME. The labels are names and values
// in turn. It is not safe for concurrent use.
func (e *Exporter) Set(name, help string, value float64, labels ...string) {
	series := prometheus.Labels{}
	for pair := range slices.Chunk(labels, 2) {
		series[pair[0]] = pair[1]
	}
	if e.gauges[name] == nil {
		options := prometheus.GaugeOpts{Name: e.prefix() + name, Help: help}
		e.gauges[name] = promauto.With(e.Registry).NewGaugeVec(options, slices.Sorted(maps.Keys(series)))
	}
	e.gauges[name].With(series).Set(value)
}

// OneIf returns the value of a gauge that says yes or no.
func OneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
