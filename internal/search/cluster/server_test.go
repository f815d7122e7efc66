package cluster

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"example.com/ninefold/internal/storage/store/storetest"
)

// A testServer is a real NATS server on loopback. It runs in this process, unless
// NATS_SERVER names a program.
type testServer struct {
	t      testing.TB
	port   int
	store  string // the folder of its streams
	config string // the path of its configuration
	timing timing
	stop   func()
}

const withJetStream = "jetstream { store_dir: $store }"

// startServer starts a server with JetStream, and with more lines of configuration.
func startServer(t testing.TB, config ...string) *testServer {
	t.Helper()
	return startBareServer(t, withJetStream+"\n"+strings.Join(config, "\n"))
}

// startBareServer starts a server whose configuration may use $store.
func startBareServer(t testing.TB, config string) *testServer {
	t.Helper()
	s := &testServer{
		t:      t,
		port:   freePort(t),
		store:  t.TempDir(),
		config: filepath.Join(t.TempDir(), "nats.conf"),
		timing: timing{ackWait: time.Second, poll: 100 * time.Millisecond},
	}
	config = strings.ReplaceAll(config, "$store", fmt.Sprintf("%q", s.store))
	storetest.Must(t, os.WriteFile(s.config, fmt.Appendf(nil, "listen: %q\n%s\n", s.address(), config), 0o600))
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// startCluster starts three servers, and waits until they have chosen a leader.
func startCluster(t *testing.T) (servers []*testServer) {
	t.Helper()
	ports := []any{freePort(t), freePort(t), freePort(t)}
	routes := fmt.Sprintf("nats://127.0.0.1:%d, nats://127.0.0.1:%d, nats://127.0.0.1:%d", ports...)
	for i, port := range ports {
		servers = append(servers, startServer(t, fmt.Sprintf("server_name: node%d", i),
			fmt.Sprintf(`cluster { name: test, listen: "127.0.0.1:%d", routes: [%s] }`, port, routes)))
	}
	for _, s := range servers {
		eventually(t, "the cluster answers", func() bool {
			conn, err := Connect(t.Context(), Options{URL: s.url()}, "test")
			if err == nil {
				conn.Close()
			}
			return err == nil
		})
	}
	return servers
}

// lastPort is the last port handed out. They lie below those that the system gives
// to clients, so that none is taken while its server is stopped.
var lastPort atomic.Int32

func freePort(t testing.TB) int {
	t.Helper()
	lastPort.CompareAndSwap(0, int32(10_000+os.Getpid()%100*200))
	for range 1000 {
		port := int(lastPort.Add(1))
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			storetest.Must(t, listener.Close())
			return port
		}
	}
	t.Fatal("no port is free")
	return 0
}

func (s *testServer) start() {
	s.t.Helper()
	if program := os.Getenv("NATS_SERVER"); program != "" {
		cmd := exec.Command(program, "--config", s.config)
		storetest.Must(s.t, cmd.Start())
		s.stop = func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() }
	} else {
		options, err := server.ProcessConfigFile(s.config)
		storetest.Must(s.t, err)
		options.NoSigs, options.NoLog = true, true
		inner, err := server.NewServer(options)
		storetest.Must(s.t, err)
		inner.Start()
		s.stop = func() {
			inner.Shutdown()
			inner.WaitForShutdown()
		}
	}
	eventually(s.t, "the server greets", s.greets)
}

// greets reports whether the server has started. An open port does not show that:
// a process that another test is starting may still hold the listener of freePort.
func (s *testServer) greets() bool {
	conn, err := net.Dial("tcp", s.address())
	if err != nil {
		return false
	}
	defer conn.Close()
	storetest.Must(s.t, conn.SetDeadline(time.Now().Add(time.Second)))
	greeting, _ := bufio.NewReader(conn).ReadString('\n')
	return strings.HasPrefix(greeting, "INFO ")
}

func (s *testServer) address() string { return fmt.Sprint("127.0.0.1:", s.port) }
func (s *testServer) url() string     { return "nats://" + s.address() }
