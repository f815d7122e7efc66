package cluster

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/pipeline"
)

func (s *testServer) connect() *Conn {
	s.t.Helper()
	conn, err := Connect(s.t.Context(), Options{URL: s.url()}, "test")
	storetest.Must(s.t, err)
	conn.timing = s.timing
	s.t.Cleanup(conn.Close)
	return conn
}

// messages returns how many messages a stream holds.
func (s *testServer) messages(name string) int {
	s.t.Helper()
	conn := s.connect()
	defer conn.Close()
	stream, err := conn.js.Stream(s.t.Context(), name)
	storetest.Must(s.t, err)
	return int(stream.CachedInfo().State.Msgs)
}

func (s *testServer) wantNothingLeft() {
	s.t.Helper()
	eventually(s.t, "the streams are empty", func() bool { return s.messages(shardStream)+s.messages(resultStream) == 0 })
	results, err := s.connect().js.Stream(s.t.Context(), resultStream)
	storetest.Must(s.t, err)
	if n := results.CachedInfo().State.Consumers; n > 0 {
		s.t.Errorf("%d consumers of results are left", n)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A transcript is a log that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *transcript) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (l *transcript) await(t testing.TB, words string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Logf("the log:\n%v", l)
		}
	}()
	eventually(t, "the log says "+words, func() bool { return strings.Contains(l.String(), words) })
}

// A process is a worker or a run, going on in the background.
type process struct {
	conn *Conn
	log  transcript
	stop context.CancelFunc
	wait func() error
}

func (s *testServer) spawn(prepare func(*process) func(context.Context) error) *process {
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*time.Minute)
	p, ended := &process{conn: s.connect(), stop: cancel}, make(chan error, 1)
	p.wait = sync.OnceValue(func() error { return <-ended })
	main := prepare(p)
	go func() { ended <- main(ctx) }()
	s.t.Cleanup(func() { cancel(); _ = p.wait() })
	return p
}

// kill ends the process without letting it say another word to the server.
func (p *process) kill() {
	p.conn.Close()
	p.stop()
}

// A hook stands in for the shard function, which it is given.
type hook func(ctx context.Context, s shard.Shard, compute shard.Func) (*shard.Result, error)

func hooked(h hook) func(*Worker) {
	return func(w *Worker) {
		w.start = func() shard.Func {
			return shard.Guard(func() shard.Func {
				compute := shard.New()
				return func(ctx context.Context, s shard.Shard) (*shard.Result, error) { return h(ctx, s, compute) }
			})
		}
	}
}

// worker starts a worker with one slot.
func (s *testServer) worker(configure ...func(*Worker)) *process {
	p := s.spawn(func(p *process) func(context.Context) error {
		w := NewWorker(p.conn, 1, &p.log, nil)
		for _, change := range configure {
			change(w)
		}
		return w.Run
	})
	p.log.await(s.t, "is ready")
	return p
}

// stuckWorker starts a worker that does the first shard of each quota, and holds
// on to any other until release is called. It says so on holding.
func (s *testServer) stuckWorker() (p *process, holding <-chan struct{}, release func()) {
	held, released := make(chan struct{}, shard.MaxInFlight), make(chan struct{})
	return s.worker(hooked(func(ctx context.Context, s shard.Shard, compute shard.Func) (*shard.Result, error) {
		if s.Number > 0 {
			held <- struct{}{}
			select {
			case <-released:
			case <-ctx.Done():
			}
		}
		return compute(ctx, s)
	})), held, func() { close(released) }
}

const testSeed uint64 = 8

var testPlan = pipeline.Plan{Quotas: []pipeline.Quota{
	{Count: 100, Band: "easy"},
	{Count: 40, Band: "medium,hard,expert,extreme", Symmetry: "random"},
}}

// generate starts a run of the plan on the cluster.
func (s *testServer) generate(path string, plan pipeline.Plan, options pipeline.Options) *process {
	return s.spawn(func(p *process) func(context.Context) error {
		options.Seed, options.Log, options.Pool = new(testSeed), &p.log, p.conn.Pool()
		return func(ctx context.Context) error {
			_, err := pipeline.Run(ctx, path, plan, options)
			return err
		}
	})
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "corpus.db") }

// wantLocalCorpus waits for a run of testPlan, and holds it against a local one.
func wantLocalCorpus(t *testing.T, run *process, path string) {
	t.Helper()
	if err := run.wait(); err != nil {
		t.Fatalf("%v\n%v", err, &run.log)
	}
	local := newPath(t)
	_, err := pipeline.Run(t.Context(), local, testPlan, pipeline.Options{Seed: new(testSeed), Workers: 1})
	storetest.Must(t, err)
	rows := func(path string) (rows []string) {
		for _, p := range storetest.All(t, storetest.Open(t, path), store.Filter{}) {
			p.Seq = 0
			rows = append(rows, fmt.Sprint(p))
		}
		slices.Sort(rows)
		const quotas = "SELECT group_concat(quota || ' ' || repeats || ' ' || work) FROM run_quotas"
		return append(rows, storetest.Query(t, path, quotas))
	}
	if got, want := rows(path), rows(local); !slices.Equal(got, want) {
		t.Errorf("the cluster's %d rows are not the local %d", len(got)-1, len(want)-1)
	}
}
