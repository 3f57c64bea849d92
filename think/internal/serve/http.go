package serve

import (
	"cmp"
	"context"
	"crypto/subtle"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/mark3labs/mcp-go/server"

	"think-mcp/think"
)

const (
	headerTimeout  = 10 * time.Second
	requestTimeout = 30 * time.Second
	idleTimeout    = 2 * time.Minute
)

// HTTP serves Streamable HTTP at /mcp until ctx is done, then finishes the calls
// that it has begun. If token is set, every call needs it as a bearer token.
func (s Server) HTTP(ctx context.Context, listener net.Listener, token string) error {
	core, warnings := s.start(overHTTP{})
	defer warnings.flush()
	// mcp-go's session managers keep something of every client for good, so it
	// runs stateless and overHTTP issues the session ids.
	endpoint := server.NewStreamableHTTPServer(core,
		server.WithStateLess(true),
		server.WithDisableStreaming(true),
		server.WithMaxRequestBodyBytes(MaxMessage),
		server.WithStreamableHTTPLogger(slog.New(slog.DiscardHandler)),
	)

	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case foreignOrigin(r):
			http.Error(w, "Forbidden: web pages of another origin may not call this server", http.StatusForbidden)
		case token != "" && !HasBearer(r, token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Unauthorized: send the server's THINK_MCP_TOKEN as a bearer token", http.StatusUnauthorized)
		default:
			ctx := context.WithValue(r.Context(), exchangeKey{}, exchange{r.UserAgent(), w.Header()})
			endpoint.ServeHTTP(w, r.WithContext(ctx))
		}
	})
	return Until(ctx, listener, mux, requestTimeout)
}

// Until serves handler, with limits on slow clients, until ctx is done. Requests
// in hand then have grace to finish.
func Until(ctx context.Context, listener net.Listener, handler http.Handler, grace time.Duration) error {
	s := &http.Server{
		Handler:           handler,
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      2 * requestTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          log.New(io.Discard, "", 0), // a client's faults are its own to report
	}
	failed := make(chan error, 1)
	go func() { failed <- s.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if s.Shutdown(ctx) != nil {
		return s.Close()
	}
	return nil
}

// HasBearer reports whether r carries token as its bearer token.
func HasBearer(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}

// foreignOrigin holds for every method, as MCP requires; [http.CrossOriginProtection]
// would let GET through.
func foreignOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	origin, err := url.Parse(header)
	return header != "" && (err != nil || !strings.EqualFold(origin.Host, r.Host))
}

// An exchange is what overHTTP needs of the HTTP request in hand.
type exchange struct {
	userAgent string
	response  http.Header
}

type exchangeKey struct{}

// overHTTP keeps nothing: a client sends its session id back with each call, to
// whichever replica, and mcp-go passes that on.
type overHTTP struct{}

func (overHTTP) initialized(ctx context.Context, _ string) {
	ctx.Value(exchangeKey{}).(exchange).response.Set(server.HeaderKeySessionID, uuid.NewString())
}

func (overHTTP) complete(ctx context.Context, t *think.Thought) {
	t.Client = cmp.Or(t.Client, ctx.Value(exchangeKey{}).(exchange).userAgent)
}
