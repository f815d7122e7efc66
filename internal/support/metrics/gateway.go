package metrics

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/push"
)

// pushTimeout bounds how long a gateway that hangs can hold up a program's exit.
const pushTimeout = 5 * time.Second

// gatewayURL reads a URL or a bare HOST:PORT. Its error does not repeat the
// text, which may hold a password.
func gatewayURL(text string) (*url.URL, error) {
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("--push-gateway: want a URL such as http://127.0.0.1:9091")
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), "/metrics")
	return u, nil
}

// push replaces the job's whole group after a success, so that nothing stale
// stays for ever. After a failure it replaces only the metrics that this run
// has, which leaves the last success in place.
func (e *Exporter) push(success bool) error {
	bare := *e.gateway
	bare.User = nil // The client's errors quote its URL.
	pusher := push.New(bare.String(), "sudoku_"+e.job).Gatherer(e.Registry).Client(&http.Client{Timeout: pushTimeout})
	if user := e.gateway.User; user != nil {
		password, _ := user.Password()
		pusher.BasicAuth(user.Username(), password)
	}
	send := pusher.Add
	if success {
		send = pusher.Push
	}
	err := send()
	if cause, ok := errors.AsType[*url.Error](err); ok {
		return cause.Err
	}
	if err != nil { // It quotes the whole reply, which may be a page of HTML.
		return fmt.Errorf("%.300s", strings.Join(strings.Fields(err.Error()), " "))
	}
	return nil
}
