package play

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
)

// A network lies between one device and a site, and fails when it is told to.
type network struct {
	url string
	// trouble, if set, takes the calls to the API in place of the site.
	trouble atomic.Pointer[trouble]
	site    http.Handler
}

type trouble func(w http.ResponseWriter, r *http.Request, site http.Handler)

func (s *site) proxy() *httputil.ReverseProxy {
	target, err := url.Parse(s.url)
	must(s.t, err)
	return &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.SetXForwarded()
			r.Out.Host = r.In.Host
		},
		// A connection that is kept would outlive a stop of the site.
		Transport:    &http.Transport{DisableKeepAlives: true},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
}

func (s *site) newNetwork() *network {
	n := &network{site: s.proxy()}
	server := httptest.NewServer(n)
	s.t.Cleanup(server.Close)
	n.url = server.URL
	return n
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if t := n.trouble.Load(); t != nil && strings.HasPrefix(r.URL.Path, "/api/") {
		(*t)(w, r, n.site)
		return
	}
	n.site.ServeHTTP(w, r)
}

func (n *network) suffer(t trouble) { n.trouble.Store(&t) }
func (n *network) mend()            { n.trouble.Store(nil) }

// cut lets no request through.
func (n *network) cut() {
	n.suffer(func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) })
}

// loseReplies lets requests through, and nothing back.
func (n *network) loseReplies() {
	n.suffer(func(_ http.ResponseWriter, r *http.Request, site http.Handler) {
		site.ServeHTTP(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler)
	})
}

// hold delays the requests whose path ends so, until it is told to release them.
func (n *network) hold(ending string) (release func()) {
	released := make(chan struct{})
	n.suffer(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, ending) {
			<-released
		}
		site.ServeHTTP(w, r)
	})
	return sync.OnceFunc(func() { close(released) })
}
