// Package web holds the page: plain HTML, CSS and JavaScript modules, embedded
// as they are written.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

//go:embed static
var static embed.FS

// The types are fixed here, because on Windows the system's table can call
// JavaScript plain text, which a browser refuses to run.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// Files returns a handler for each file of the page, by its URL path.
func Files() map[string]http.Handler {
	files := map[string]http.Handler{}
	// Reading an embedded folder cannot fail.
	_ = fs.WalkDir(static, "static", func(name string, _ fs.DirEntry, _ error) error {
		if contentType, served := contentTypes[path.Ext(name)]; served {
			content, _ := static.ReadFile(name)
			url := strings.TrimSuffix(strings.TrimPrefix(name, "static"), "index.html")
			files[url] = serve(content, contentType)
		}
		return nil
	})
	return files
}

// serve has the browser ask each time whether its copy is current, so that a new
// version of the program never runs with parts of an old page.
func serve(content []byte, contentType string) http.Handler {
	sum := sha256.Sum256(content)
	tag := fmt.Sprintf(`W/"%x"`, sum[:12])
	compressed := sync.OnceValue(func() []byte {
		var out bytes.Buffer
		zip := gzip.NewWriter(&out)
		_, _ = zip.Write(content)
		_ = zip.Close()
		return out.Bytes()
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, body := w.Header(), content
		header.Set("Content-Type", contentType)
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", tag)
		header.Set("Vary", "Accept-Encoding")
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && r.Header.Get("Range") == "" {
			header.Set("Content-Encoding", "gzip")
			body = compressed()
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	})
}
