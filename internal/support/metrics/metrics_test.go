package metrics

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// run is a whole job that sets one gauge. It returns what the job logged.
func run(t *testing.T, job string, options Options, gauge string, success bool) string {
	t.Helper()
	var log strings.Builder
	e, err := Start(job, options, &log)
	if err != nil {
		t.Fatal(err)
	}
	promauto.With(e.Registry).NewGauge(prometheus.GaugeOpts{Name: gauge, Help: "A test value."}).Set(7)
	e.Finish(success)
	return log.String()
}

func values(t *testing.T, path string) map[string]float64 {
	t.Helper()
	families, err := readTextfile(path)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]float64{}
	for name, family := range families {
		found[name] = family.GetMetric()[0].GetGauge().GetValue()
	}
	return found
}

func TestTextfileKeepsTheLastSuccessAndOtherJobs(t *testing.T) {
	const success = "sudoku_generate_last_success_timestamp_seconds"
	options := Options{File: filepath.Join(t.TempDir(), "sudoku.prom")}
	run(t, "generate", options, "sudoku_first", false)
	if _, ok := values(t, options.File)[success]; ok {
		t.Error("a failed run claims a success")
	}
	run(t, "generate", options, "sudoku_run_quotas_short", true)
	before := values(t, options.File)
	run(t, "bench", options, "sudoku_bench_speed", true)
	run(t, "generate", options, "sudoku_third", false)
	after := values(t, options.File)

	if before[success] == 0 || after[success] != before[success] {
		t.Errorf("last success went from %v to %v", before[success], after[success])
	}
	for name, want := range map[string]float64{
		"sudoku_generate_last_run_failed": 1, "sudoku_run_quotas_short": 0, "sudoku_third": 7,
		"sudoku_bench_speed": 7, "sudoku_bench_last_run_failed": 0,
	} {
		if after[name] != want {
			t.Errorf("%s = %v, want %v", name, after[name], want)
		}
	}
}

func TestStartRefusesATextfileThatItCannotOrMustNotWrite(t *testing.T) {
	folder := t.TempDir()
	other := filepath.Join(folder, "corpus.db")
	if err := os.WriteFile(other, []byte("SQLite format 3\x00"), 0o666); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		other: "not Prometheus metrics", folder: "is a folder", filepath.Join(folder, "no", "x.prom"): "does not exist",
	} {
		_, err := Start("generate", Options{File: path}, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestScrapeAddress(t *testing.T) {
	var log strings.Builder
	e, err := Start("serve", Options{Addr: ":0"}, &log)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	addr := strings.Split(log.String(), "/")[2] // of the URL
	if !strings.HasPrefix(addr, "127.0.0.1:") {
		t.Errorf("a bare port listens on %s", addr)
	}
	e.Set("players", "A test value.", 3)
	reply, err := http.Get("http://" + addr + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if body, _ := io.ReadAll(reply.Body); !strings.Contains(string(body), "sudoku_serve_players 3") {
		t.Errorf("scraped %q", body)
	}
	_, err = Start("serve", Options{Addr: addr}, io.Discard)
	if err == nil || !strings.Contains(err.Error(), addr) {
		t.Errorf("a busy port gave %v", err)
	}
}

func TestCheck(t *testing.T) {
	for _, good := range []Options{
		{}, {Addr: "9464"}, {Addr: "[::1]:1"}, {Gateway: "localhost:9091"}, {Gateway: "https://u:p@localhost/gw/"},
	} {
		if err := good.Check(); err != nil {
			t.Errorf("%+v: %v", good, err)
		}
	}
	for _, bad := range []Options{
		{Addr: "localhost"}, {Addr: ":99999"}, {Addr: "http://localhost:1"},
		{Gateway: "ftp://localhost"}, {Gateway: "http://"}, {Gateway: "a b"},
	} {
		if bad.Check() == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

func TestGateway(t *testing.T) {
	requests := make(chan string, 4)
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		requests <- r.Method + " " + r.URL.Path + " " + password
		if r.Method == http.MethodGet { // The gateway itself is tested in dashboards. This one only takes pushes.
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	options := Options{Gateway: strings.Replace(gateway.URL, "//", "//me:secret@", 1) + "/metrics"}
	if log := run(t, "generate", options, "x", true) + run(t, "generate", options, "x", false); log != "" {
		t.Fatalf("logged %q", log)
	}
	want := []string{
		"PUT /metrics/job/sudoku_generate secret", "GET /metrics secret", "POST /metrics/job/sudoku_generate secret",
	}
	if got := []string{<-requests, <-requests, <-requests}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	gateway.Close()
	log := run(t, "generate", options, "x", true)
	if !strings.HasPrefix(log, "warning:") || strings.Contains(log, "secret") {
		t.Errorf("a gateway that is down logged %q", log)
	}
}

func TestARedirectedPushArrivesOrIsReported(t *testing.T) {
	for status, arrives := range map[int]bool{301: false, 302: false, 303: false, 307: true, 308: true} {
		var arrived atomic.Bool
		gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !strings.HasPrefix(r.URL.Path, "/moved/") {
				http.Redirect(w, r, "/moved"+r.URL.Path, status)
				return
			}
			body, _ := io.ReadAll(r.Body)
			arrived.Store(len(body) > 0)
		}))
		log := run(t, "generate", Options{Gateway: gateway.URL}, "x", true)
		gateway.Close()
		if arrived.Load() != arrives || strings.Contains(log, "/moved/metrics/job/") == arrives {
			t.Errorf("after a %d, arrived is %v, and the log has %q", status, arrived.Load(), log)
		}
	}
}
