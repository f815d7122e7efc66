package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Options say how to reach a NATS server.
type Options struct {
	URL         string // or several with commas between; may hold a user and password, or a token
	Credentials string // a .creds file
	Token       string
	CA          string // a PEM file of the authorities to trust
	Cert, Key   string // PEM files of this client's certificate
	Replicas    int    // the least number of servers that keep each stream; 0 leaves it as it is
}

// Check reports options that are malformed, which is wrong usage.
func (o Options) Check() error {
	if (o.Cert == "") != (o.Key == "") {
		return errors.New("--nats-cert and --nats-key go together")
	}
	_, err := o.publicURL()
	return err
}

// publicURL returns the servers without their secrets. The error does not quote
// a URL, because there is no telling which part of a bad one is secret.
func (o Options) publicURL() (string, error) {
	var servers []string
	for text := range strings.SplitSeq(o.URL, ",") {
		text = strings.TrimSpace(text)
		if !strings.Contains(text, "://") {
			if len(servers) > 0 && strings.Contains(text, "@") {
				return "", errBadURL // The comma may be part of a secret.
			}
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return "", errBadURL
		}
		servers = append(servers, u.Scheme+"://"+u.Host)
	}
	return strings.Join(servers, ","), nil
}

var errBadURL = errors.New("--nats needs a URL such as nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222, " +
	"with any of / ? # , % in a secret percent-encoded")

func (o Options) natsOptions(role string) ([]nats.Option, error) {
	options := []nats.Option{
		nats.Name("sudoku " + role), nats.Timeout(requestTimeout),
		nats.MaxReconnects(-1), nats.ReconnectWait(usualTiming.poll / 2),
		nats.PingInterval(10 * usualTiming.poll),
		nats.ReconnectBufSize(-1), // What is sent while the server is away fails, and is retried.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}
	if o.Credentials != "" {
		// The library reads the file only if the server asks for it.
		if _, err := os.Stat(o.Credentials); err != nil {
			return nil, fmt.Errorf("--nats-creds: %w", err)
		}
		options = append(options, nats.UserCredentials(o.Credentials))
	}
	if o.Token != "" {
		options = append(options, nats.Token(o.Token))
	}
	if o.CA != "" {
		options = append(options, nats.RootCAs(o.CA))
	}
	if o.Cert != "" {
		options = append(options, nats.ClientCert(o.Cert, o.Key))
	}
	return options, nil
}

// A Conn is a connection to a server that has JetStream. It reconnects for as
// long as it takes.
type Conn struct {
	nc       *nats.Conn
	js       jetstream.JetStream
	server   string // fit to be shown
	timing   timing
	replicas int
	faults   faults
}

// Connect tries the server once. The role, such as "worker", shows in the
// server's list of clients.
func Connect(ctx context.Context, o Options, role string) (*Conn, error) {
	server, err := o.publicURL()
	if err != nil {
		return nil, err
	}
	options, err := o.natsOptions(role)
	if err != nil {
		return nil, err
	}
	c := &Conn{server: server, timing: usualTiming, replicas: o.Replicas}
	c.faults.byTask = map[string]fault{}
	c.nc, err = dial(ctx, o.URL, options)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to the NATS server at %s: %w", server, err)
	}
	c.js, err = jetstream.New(c.nc, jetstream.WithDefaultTimeout(requestTimeout))
	if err == nil {
		_, err = c.js.AccountInfo(ctx)
	}
	switch {
	case err == nil:
		return c, nil
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		err = fmt.Errorf("the NATS server at %s has no JetStream: start it with -js", server)
	default:
		err = c.explain(err)
	}
	c.Close()
	return nil, err
}

// dial is nats.Connect, but does not keep an interrupt waiting.
func dial(ctx context.Context, servers string, options []nats.Option) (*nats.Conn, error) {
	type outcome struct {
		nc  *nats.Conn
		err error
	}
	dialled := make(chan outcome)
	go func() {
		nc, err := nats.Connect(servers, options...)
		select {
		case dialled <- outcome{nc: nc, err: err}:
		case <-ctx.Done():
			nc.Close()
		}
	}()
	select {
	case o := <-dialled:
		return o.nc, o.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close sends what is buffered, and hangs up.
func (c *Conn) Close() { c.nc.Close() }

// explain names the server. A request that the user may not make just times
// out, and the server's reason comes apart from it.
func (c *Conn) explain(err error) error {
	if last := c.nc.LastError(); last != nil && (errors.Is(last, nats.ErrPermissionViolation) || c.nc.IsClosed()) {
		err = last
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w (JetStream does not answer: is the server that holds the stream down?)", err)
	}
	return fmt.Errorf("the NATS server at %s: %w", c.server, err)
}
