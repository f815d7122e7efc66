package metrics

import "github.com/urfave/cli/v2"

// Options says where metrics go. An empty field turns its outlet off.
type Options struct {
	Addr    string // HOST:PORT to serve /metrics on; loopback if HOST is left out
	File    string // a file for node_exporter's textfile collector
	Gateway string // the URL of a Pushgateway
}

// Flags returns the flags of a batch job, bound to o.
func (o *Options) Flags() []cli.Flag {
	return []cli.Flag{
		o.AddrFlag(),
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

// AddrFlag returns the one flag that a server needs, bound to o.
func (o *Options) AddrFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "metrics-addr", EnvVars: []string{"SUDOKU_METRICS_ADDR"}, Destination: &o.Addr,
		Usage: "serve Prometheus metrics at http://`HOST:PORT`/metrics while running; a bare :PORT is loopback",
	}
}

// Check reports an address or a URL that is malformed, which is wrong usage.
func (o Options) Check() error {
	if o.Addr != "" {
		if _, err := listenAddress(o.Addr); err != nil {
			return err
		}
	}
	if o.Gateway != "" {
		if _, err := gatewayURL(o.Gateway); err != nil {
			return err
		}
	}
	return nil
}
