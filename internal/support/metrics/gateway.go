package metrics

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/push"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// pushTimeout bounds how long a gateway that hangs can hold up a program's exit.
const pushTimeout = 5 * time.Second

// client follows no redirect that would turn a push into a GET, as a 301, 302 or
// 303 does: that would succeed, and deliver nothing.
var client = &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
	const mostRedirects = 10
	if next.Method == via[0].Method && len(via) < mostRedirects {
		return nil
	}
	return fmt.Errorf("it redirects (%d) to %s; give --push-gateway the gateway's own URL",
		next.Response.StatusCode, next.URL.Redacted())
}}

// gatewayURL reads a URL or a bare HOST:PORT. Its error does not repeat the
// text, which may hold a password.
func gatewayURL(text string) (*url.URL, error) {
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery+u.Fragment != "" {
		return nil, errors.New("--push-gateway: want a URL such as http://127.0.0.1:9091")
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), "/metrics")
	return u, nil
}

// push replaces the job's whole group, so that nothing of an earlier run stays
// but its last success. A run that failed reads that from the gateway first.
func (e *Exporter) push(success bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), pushTimeout)
	defer cancel()
	bare := *e.gateway
	bare.User = nil // The client's errors quote its URL.
	pusher := push.New(bare.String(), e.group()).Gatherer(e.Registry).Client(client)
	if user := e.gateway.User; user != nil {
		password, _ := user.Password()
		pusher.BasicAuth(user.Username(), password)
	}
	send := pusher.PushContext
	if !success {
		switch when, err := e.lastSuccessOnGateway(ctx); {
		case err != nil: // A proxy may let only pushes through. Adding keeps the last success too.
			send = pusher.AddContext
		case when != 0:
			e.Set(lastSuccess, lastSuccessHelp, when)
		}
	}
	err := send(ctx)
	if cause, ok := errors.AsType[*url.Error](err); ok {
		return cause.Err
	}
	if err != nil { // It quotes the whole reply, which may be a page of HTML.
		return fmt.Errorf("%.300s", strings.Join(strings.Fields(err.Error()), " "))
	}
	return nil
}

func (e *Exporter) group() string { return "sudoku_" + e.job }

// lastSuccessOnGateway returns 0 if the gateway has none for the job.
func (e *Exporter) lastSuccessOnGateway(ctx context.Context) (float64, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, e.gateway.JoinPath("metrics").String(), nil)
	if err != nil {
		return 0, err
	}
	reply, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return 0, errors.New(reply.Status)
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(reply.Body)
	if err != nil {
		return 0, err
	}
	for _, series := range families[e.prefix()+lastSuccess].GetMetric() {
		for _, label := range series.GetLabel() {
			if label.GetName() == "job" && label.GetValue() == e.group() {
				return series.GetGauge().GetValue(), nil
			}
		}
	}
	return 0, nil
}
