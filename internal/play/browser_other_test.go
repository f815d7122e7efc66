package play

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/ninefold/internal/support/testenv"
)

// shortGame serves a site with testdata/short-game.js added to its page, so that
// any browser can be tested with no driver. The page stands in a frame, whose
// size the script can change. It returns the address to open, and a function that
// waits for the script's verdict.
func shortGame(t *testing.T) (address *url.URL, await func()) {
	site := newSite(t, withCorpus(t, slices.Concat(testPuzzles(t), variants(t, "killer")))).proxy()
	verdicts := make(chan string, 1)
	mux := http.NewServeMux()
	mux.Handle("/", site)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		page := httptest.NewRecorder()
		r.Header = http.Header{"Accept-Encoding": {"identity"}}
		site.ServeHTTP(page, r)
		policy := page.Header().Get("Content-Security-Policy")
		w.Header().Set("Content-Security-Policy", strings.Replace(policy, "ancestors 'none'", "ancestors 'self'", 1))
		script := `<script type="module" src="short-game.js"></script></head>`
		fmt.Fprint(w, strings.Replace(page.Body.String(), "</head>", script, 1))
	})
	mux.HandleFunc("GET /frame", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><iframe width="1280" height="720" src="/#play?puzzle=%s"></iframe>`, classic)
	})
	mux.Handle("GET /short-game.js", http.FileServer(http.Dir("testdata")))
	mux.HandleFunc("POST /verdict", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		select {
		case verdicts <- string(text):
		default:
		}
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A browser is given this server as its proxy, so that it reaches nothing else.
		if !strings.HasPrefix(r.Host, "127.0.0.1:") {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	address, err := url.Parse(server.URL + "/frame")
	must(t, err)
	return address, func() {
		select {
		case verdict := <-verdicts:
			equal(t, "the verdict", verdict, "ok")
		case <-time.After(3 * patience):
			t.Error("the browser gave no verdict")
		}
	}
}

// launchForTest runs a program in a home of its own until the test ends.
func launchForTest(t *testing.T, command *exec.Cmd, env ...string) {
	// Its children may still write there as it ends, which t.TempDir would not forgive.
	home, err := os.MkdirTemp("", "browser-home-")
	must(t, err)
	var output bytes.Buffer
	command.Env = append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, env...)
	command.Stderr, command.WaitDelay = &output, 5*time.Second
	must(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // A job in the background ignores an interrupt.
		_ = command.Wait()
		_ = os.RemoveAll(home)
		if t.Failed() {
			t.Log(output.String())
		}
	})
}

func TestBrowserAShortGameInFirefox(t *testing.T) {
	firefox := testenv.Program(t, "firefox-esr", "firefox")
	address, await := shortGame(t)
	profile := t.TempDir()
	settings := fmt.Sprintf(`
		user_pref("network.proxy.type", 1);
		user_pref("network.proxy.http", "127.0.0.1");
		user_pref("network.proxy.http_port", %[1]s);
		user_pref("network.proxy.ssl", "127.0.0.1");
		user_pref("network.proxy.ssl_port", %[1]s);
		user_pref("network.proxy.failover_direct", false);
		user_pref("network.proxy.allow_bypass", false);
		user_pref("network.dns.disabled", true);
		user_pref("network.captive-portal-service.enabled", false);
		user_pref("network.connectivity-service.enabled", false);
		user_pref("browser.aboutwelcome.enabled", false);
		user_pref("datareporting.policy.dataSubmissionEnabled", false);`, address.Port())
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings), 0o600))
	launchForTest(t, exec.Command(firefox, "--headless", "--no-remote", "--profile", profile, address.String()))
	await()
}

func TestBrowserAShortGameInWebKit(t *testing.T) {
	browsers, _ := filepath.Glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
	if len(browsers) == 0 {
		testenv.Missing(t, "needs WebKitGTK's MiniBrowser, which Debian's webkit2gtk-driver brings")
	}
	screen := exec.Command(testenv.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp")
	displays, err := screen.StdoutPipe()
	must(t, err)
	launchForTest(t, screen)
	var display int
	_, err = fmt.Fscan(displays, &display)
	must(t, err)

	address, await := shortGame(t)
	launchForTest(t, exec.Command(browsers[0], "--proxy=http://"+address.Host, address.String()),
		fmt.Sprint("DISPLAY=:", display), "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=disabled:")
	await()
}
