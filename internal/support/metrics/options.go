package metrics

// Options says where metrics go. An empty field turns its outlet off.
type Options struct {
	Addr    string // HOST:PORT to serve /metrics on; loopback if HOST is left out
	File    string // a file for node_exporter's textfile collector
	Gateway string // the URL of a Pushgateway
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
