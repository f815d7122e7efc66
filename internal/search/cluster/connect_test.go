package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/pipeline"
)

const secret = "hunter2"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	storetest.Must(t, os.WriteFile(path, content, 0o600))
	return path
}

// wantRefusal also checks that the error keeps the secret.
func wantRefusal(t *testing.T, o Options, words string) {
	t.Helper()
	conn, err := Connect(t.Context(), o, "test")
	if err == nil {
		conn.Close()
	}
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), secret) {
		t.Errorf("%+v: got %v, want %q", o, err, words)
	}
}

// wantEntry starts a run, and checks that its log and its corpus keep the secret.
func wantEntry(t *testing.T, o Options) {
	t.Helper()
	conn, err := Connect(t.Context(), o, "test")
	storetest.Must(t, err)
	defer conn.Close()
	path, log := newPath(t), new(transcript)
	worker := NewWorker(conn, 1, log, nil)
	go func() { _ = worker.Run(t.Context()) }()
	_, err = pipeline.Run(t.Context(), path, easyPlan, pipeline.Options{Pool: conn.Pool(), Log: log})
	storetest.Must(t, err)
	if strings.Contains(log.String()+string(must(os.ReadFile(path))), secret) {
		t.Errorf("the secret got out:\n%v", log)
	}
}

func TestUnfitServers(t *testing.T) {
	s := startBareServer(t, "")
	wantRefusal(t, Options{URL: s.url()}, "at "+s.url()+" has no JetStream: start it with -js")
	s.stop()
	withSecret := Options{URL: "nats://me:" + secret + "@" + s.address()}
	wantRefusal(t, withSecret, "cannot connect to the NATS server at "+s.url()+": ")
}

func TestURLsLoseTheirSecrets(t *testing.T) {
	for url, want := range map[string]string{
		"localhost":                              "nats://localhost",
		"tls://me:" + secret + "@[::1]:4222":     "tls://[::1]:4222",
		secret + "@a:1, nats://" + secret + "@b": "nats://a:1,nats://b",
		"":                                       "",
		"http://a":                               "",
		"nats://" + secret + "/x@a":              "",
		"nats://" + secret + "#x@a":              "",
		"nats://" + secret + ",x@a":              "",
		"nats://me:" + secret + "%zz@a":          "",
	} {
		got, err := Options{URL: url}.publicURL()
		if got != want || (err == nil) != (want != "") || err != nil && strings.Contains(err.Error(), secret) {
			t.Errorf("%q: got %q, %v; want %q", url, got, err, want)
		}
	}
}

func TestTokensAndPasswords(t *testing.T) {
	s := startServer(t, "authorization { token: "+secret+" }")
	wantRefusal(t, Options{URL: s.url(), Token: secret + "x"}, "Authorization Violation")
	wantEntry(t, Options{URL: s.url(), Token: secret})
	wantEntry(t, Options{URL: strings.Replace(s.url(), "//", "//"+secret+"@", 1)})

	// The user may touch only the subjects that docs/cluster.md lists.
	const subjects = `["sudoku.shards.*", "sudoku.results.*", "sudoku.ping", "$JS.API.>", "$JS.ACK.>", "_INBOX.>"]`
	permissions := "{publish: " + subjects + ", subscribe: " + subjects + "}"
	s = startServer(t, "authorization { users: [{user: me, password: "+secret+", permissions: "+permissions+"}] }")
	wantRefusal(t, Options{URL: strings.Replace(s.url(), "//", "//you:"+secret+"@", 1)}, "Authorization Violation")
	wantEntry(t, Options{URL: strings.Replace(s.url(), "//", "//me:"+secret+"@", 1)})
}

func TestCredentialsFile(t *testing.T) {
	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	accountKey, systemKey := must(account.PublicKey()), must(must(nkeys.CreateAccount()).PublicKey())
	claims := jwt.NewAccountClaims(accountKey)
	claims.Limits.DiskStorage, claims.Limits.Streams, claims.Limits.Consumer = jwt.NoLimit, jwt.NoLimit, jwt.NoLimit
	operatorToken := must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator))
	s := startServer(t, "operator: "+operatorToken, "system_account: "+systemKey, "resolver: MEMORY",
		fmt.Sprintf("resolver_preload { %s: %q, %s: %q }", accountKey, must(claims.Encode(operator)),
			systemKey, must(jwt.NewAccountClaims(systemKey).Encode(operator))))

	userToken := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	credentials := must(jwt.FormatUserConfig(userToken, must(user.Seed())))
	wantRefusal(t, Options{URL: s.url()}, "Authorization Violation")
	wantRefusal(t, Options{URL: s.url(), Credentials: filepath.Join(t.TempDir(), "missing.creds")}, "missing.creds")
	wantRefusal(t, Options{URL: s.url(), Credentials: writeFile(t, []byte(secret))}, "cannot connect")
	wantEntry(t, Options{URL: s.url(), Credentials: writeFile(t, credentials)})
}

func TestTLS(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	storetest.Must(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA:        true, BasicConstraintsValid: true,
	}
	writePEM := func(kind string, content []byte) string {
		return writeFile(t, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	cert := writePEM("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, public, private)))
	key := writePEM("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private)))
	const config = "tls { cert_file: %q, key_file: %q, ca_file: %[1]q, verify: true, timeout: 60 }"
	s := startServer(t, fmt.Sprintf(config, cert, key))
	wantRefusal(t, Options{URL: s.url()}, "certificate")
	wantRefusal(t, Options{URL: s.url(), CA: cert}, "cannot connect")
	wantEntry(t, Options{URL: s.url(), CA: cert, Cert: cert, Key: key})

	// Asking for TLS never falls back to plain text.
	wantRefusal(t, Options{URL: startServer(t).url(), CA: cert}, "secure connection not available")
}
