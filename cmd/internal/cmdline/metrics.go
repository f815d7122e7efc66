package cmdline

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/internal/support/metrics"
)

// Metrics returns the metrics flags of a batch job, bound to o.
func Metrics(o *metrics.Options) []cli.Flag {
	return []cli.Flag{
		MetricsAddr(o),
		&cli.StringFlag{
			Name: "metrics-file", EnvVars: []string{"SUDOKU_METRICS_FILE"}, Destination: &o.File, TakesFile: true,
			Usage: "write Prometheus metrics to `FILE` at the end, for node_exporter's textfile collector",
		},
		&cli.StringFlag{
			Name: "push-gateway", EnvVars: []string{"SUDOKU_PUSH_GATEWAY"}, Destination: &o.Gateway,
			Usage: "push Prometheus metrics to the Pushgateway at `URL` at the end",
		},
	}
}

// MetricsAddr returns the one flag that a server needs, bound to o.
func MetricsAddr(o *metrics.Options) cli.Flag {
	return &cli.StringFlag{
		Name: "metrics-addr", EnvVars: []string{"SUDOKU_METRICS_ADDR"}, Destination: &o.Addr,
		Usage: "serve Prometheus metrics at http://`HOST:PORT`/metrics while running; a bare :PORT is loopback",
	}
}
