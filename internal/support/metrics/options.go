package metrics

import (
	"fmt"

	"example.com/ninefold/internal/support/address"
)

// Options says where metrics go. An empty field turns its outlet off.
type Options struct {
	// Addr is the HOST:PORT to serve /metrics on. Metrics have no login, so it is loopback if HOST is left out.
	Addr    string
	File    string // a file for node_exporter's textfile collector
	Gateway string // the URL of a Pushgateway
}

// Check reports an address or a URL that is malformed, which is wrong usage.
func (o Options) Check() error {
	if _, err := address.Parse(o.Addr); o.Addr != "" && err != nil {
		return fmt.Errorf("--metrics-addr %q: %w", o.Addr, err)
	}
	if _, err := gatewayURL(o.Gateway); o.Gateway != "" && err != nil {
		return err
	}
	return nil
}
