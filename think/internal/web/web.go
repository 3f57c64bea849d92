// Package web is the browser viewer: one page, and a read-only API behind a secret.
package web

import (
	"crypto/rand"
	"embed"
	"errors"
	"net/http"
	"net/url"
	"path"
	"sync/atomic"

	"github.com/goccy/go-json"
)

//go:embed page
var page embed.FS

// contentType stands in for package mime, which on Windows asks the
// registry. A browser refuses to run a script that the registry calls text/plain.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return "application/octet-stream"
}

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'"

// A Viewer serves the page for one log.
//
// Other users of the machine can reach its port, so each request for data needs
// the secret. The page keeps that in its tab, not in a cookie, which would go to
// every port of the host.
type Viewer struct {
	dir, home string
	advice    Advice
	secret    string
	token     atomic.Pointer[token]

	changes    changeCounter
	wholeLog   *summaryCache
	lastSearch atomic.Pointer[summaryCache]
}

// Advice is the commands that the page suggests while the log is empty.
type Advice struct {
	Install, Doctor string
}

// New returns a viewer of the log in dir, which shows home as ~.
func New(dir, home string, advice Advice) *Viewer {
	return &Viewer{dir: dir, home: home, advice: advice, secret: rand.Text(), wholeLog: newSummaryCache(dir, "")}
}

// Handler returns the page and its API.
func (v *Viewer) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("POST /api/secret", v.redeemToken)
	mux.Handle("GET /api/status", v.needsSecret(api(v.status)))
	mux.Handle("GET /api/thoughts", v.needsSecret(api(v.thoughts)))
	mux.Handle("GET /api/overview", v.needsSecret(api(v.overview)))

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-store")
		if !isForThisMachine(r) {
			http.Error(w, "Forbidden: use the link that think-mcp view printed", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// isForThisMachine turns away a web page that has pointed its own domain at this machine.
func isForThisMachine(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	return host == "127.0.0.1" || host == "localhost"
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	content, err := page.ReadFile("page" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentType(name))
	_, _ = w.Write(content) // fails only if the tab has gone
}

// api serves what answer returns, as JSON.
func api[T any](answer func(*http.Request) (T, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		value, err := answer(r)
		switch {
		case errors.Is(err, errBadRequest):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		default:
			writeJSON(w, value)
		}
	})
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if the tab has gone
}
