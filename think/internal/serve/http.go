package serve

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"think-mcp/think/internal/httpd"
)

// HTTP serves Streamable HTTP at /mcp until ctx is done, then finishes the calls
// that it has begun. If token is set, every call needs it as a bearer token.
func (s Server) HTTP(ctx context.Context, listener net.Listener, token string) error {
	e := s.newEndpoint(token)
	defer e.service.warnings.flush()

	mux := http.NewServeMux()
	mux.Handle("/mcp", e)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	return httpd.Serve(ctx, listener, mux, httpd.RequestTimeout)
}

// An endpoint is the transport for any number of HTTP clients. It keeps nothing about
// them: a client sends its session id back with each call, to whichever replica.
type endpoint struct {
	service *service
	token   string
	bodies  bodyReader
	inner   http.Handler // mcp-go's, which takes one message at a time
}

func (s Server) newEndpoint(token string) *endpoint {
	e := &endpoint{token: token, bodies: newBodyReader()}
	e.service = s.start(e)
	// mcp-go's session managers keep something of every client for good, so it runs
	// stateless and we issue the session ids.
	e.inner = server.NewStreamableHTTPServer(e.service.protocol,
		server.WithStateLess(true),
		server.WithDisableStreaming(true),
		// The check of Host stops a web page that rebinds its name. So does a token.
		server.WithDisableLocalhostProtection(token != ""),
		server.WithMaxRequestBodyBytes(MaxMessage),
		server.WithStreamableHTTPLogger(slog.New(slog.DiscardHandler)), // it tells of clients' faults
	)
	return e
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case hasForeignOrigin(r):
		http.Error(w, "Forbidden: web pages of another origin may not call this server", http.StatusForbidden)
	case e.token != "" && !httpd.HasBearer(r, e.token):
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "Unauthorized: send the server's THINK_MCP_TOKEN as a bearer token", http.StatusUnauthorized)
	case r.Method == http.MethodPost:
		e.servePost(w, r)
	default:
		e.inner.ServeHTTP(w, r)
	}
}

// hasForeignOrigin is checked for every method, as MCP requires.
// [http.CrossOriginProtection] would let GET through.
func hasForeignOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return false
	}
	origin, err := url.Parse(header)
	return err != nil || !strings.EqualFold(origin.Host, r.Host)
}

func (e *endpoint) servePost(w http.ResponseWriter, r *http.Request) {
	body, release, err := e.bodies.read(w, r)
	defer release()
	if err != nil {
		writeJSON(w, http.StatusBadRequest, failure(nil, mcp.PARSE_ERROR, "The request could not be read: "+err.Error()))
		return
	}
	if len(body) > MaxMessage {
		writeJSON(w, http.StatusRequestEntityTooLarge, tooLarge(requestIDIn(body, nil)))
		return
	}

	r = withExchange(w, r)
	body = tidy(body)
	if isBatch(body) {
		e.serveBatch(w, r, body)
	} else {
		e.serveMessage(w, r, body)
	}
}

// serveMessage has mcp-go answer one message, as if it were all of r's body.
func (e *endpoint) serveMessage(w http.ResponseWriter, r *http.Request, message []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			writeJSON(w, http.StatusInternalServerError, e.service.reportPanic(cause, message))
		}
	}()
	if HasTooManyValues(message) {
		writeJSON(w, http.StatusRequestEntityTooLarge, tooComplex(requestID(message)))
		return
	}
	ctx, rest := moveArguments(r.Context(), message)
	e.inner.ServeHTTP(w, withBody(r.WithContext(ctx), rest))
}

func writeJSON(w http.ResponseWriter, status int, message []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(message, '\n')) // fails only if the client has gone
}

// An exchange is what the tool's handler needs of the HTTP request in hand.
type exchange struct {
	userAgent string
	sessionID string
	response  http.Header
}

type exchangeKey struct{}

// withExchange also hides the session id from mcp-go. That would pass it on as the
// call's own id, and it is to count only where nothing else names the session.
func withExchange(w http.ResponseWriter, r *http.Request) *http.Request {
	x := exchange{userAgent: r.UserAgent(), sessionID: r.Header.Get(server.HeaderKeySessionID), response: w.Header()}
	r.Header.Del(server.HeaderKeySessionID)
	return r.WithContext(context.WithValue(r.Context(), exchangeKey{}, x))
}

func (*endpoint) handshake(ctx context.Context, _ *mcp.InitializeRequest) {
	x := ctx.Value(exchangeKey{}).(exchange)
	x.response.Set(server.HeaderKeySessionID, newSessionID())
}

func (*endpoint) caller(ctx context.Context) caller {
	x := ctx.Value(exchangeKey{}).(exchange)
	if server.IsModernRequest(ctx) { // that revision has no sessions
		return caller{client: x.userAgent}
	}
	return caller{client: x.userAgent, session: x.sessionID}
}
