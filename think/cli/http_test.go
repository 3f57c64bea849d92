package cli_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// serveHTTP starts a server on a free port, and returns its endpoint.
func (h home) serveHTTP(flags ...string) (process, *url.URL) {
	p := h.start(append([]string{"serve", "--http", ":0"}, flags...)...)
	_, address, _ := strings.Cut(p.expect(p.stderr, " at http://127.0.0.1:"), " at ")
	endpoint, err := url.Parse(address)
	check(h.T, err)
	return p, endpoint
}

type response struct {
	status int
	header http.Header
	body   string
}

// send makes a request with the headers given as name, value, name, value.
func send(method string, to *url.URL, body string, headers ...string) response {
	r, _ := http.NewRequest(method, to.String(), strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	answer, err := http.DefaultClient.Do(r)
	if err != nil {
		return response{body: err.Error()}
	}
	defer answer.Body.Close()
	content, _ := io.ReadAll(answer.Body)
	return response{answer.StatusCode, answer.Header, string(content)}
}

func TestOfficialSDKOverHTTP(t *testing.T) {
	h := newHome(t, "CLAUDE_CODE_SESSION_ID=inherited")
	_, endpoint := h.serveHTTP()
	seen := map[string]bool{}
	for i, revision := range revisions {
		id := useWithSDK(t, &sdk.StreamableClientTransport{Endpoint: endpoint.String()}, revision)
		r, client := h.records()[i], "Go-http-client/1.1"
		if revision == "2026-07-28" {
			client = "go-sdk"
		} else if id == "" || seen[id] {
			t.Errorf("%s was given the session id %q", revision, id)
		}
		seen[id] = true
		if r.Thoughts != revision || r.Session != id || r.Client != client || r.Project != "" {
			t.Errorf("logged %+v, want session %q and client %q", r, id, client)
		}
	}
}

func TestAnyReplicaServesAnySession(t *testing.T) {
	h := newHome(t)
	_, first := h.serveHTTP()
	_, second := h.serveHTTP()
	id := send("POST", first, initialize("2025-11-25", "n8n")).header.Get("Mcp-Session-Id")
	send("POST", second, call(1, "mine"), "Mcp-Session-Id", id)
	send("POST", second, call(1, "a stranger's"))
	if got := h.records(); len(got) != 2 || id == "" || got[0].Session != id || got[1].Session != "" {
		t.Errorf("logged %+v with the session id %q", got, id)
	}
}

func TestHTTPGuards(t *testing.T) {
	h := newHome(t, "THINK_MCP_TOKEN=sesame")
	_, endpoint := h.serveHTTP()
	const auth, token = "Authorization", "Bearer sesame"
	for _, c := range []struct {
		method, path, body string
		headers            []string
		want               int
	}{
		{"POST", "/mcp", call(1, "let in"), []string{auth, token}, 200},
		{"POST", "/mcp", call(1, "let in"), []string{auth, "bearer sesame", "Origin", "http://" + endpoint.Host}, 200},
		{"POST", "/mcp", call(1, "x"), nil, 401},
		{"POST", "/mcp", call(1, "x"), []string{auth, "Bearer sesam"}, 401},
		{"POST", "/mcp", call(1, "x"), []string{auth, token, "Origin", "http://example.com"}, 403},
		{"POST", "/mcp", call(1, "x"), []string{auth, token, "Origin", "http://127.0.0.1:1"}, 403},
		{"POST", "/mcp", call(1, "x"), []string{auth, token, "Origin", "null"}, 403},
		{"GET", "/mcp", "", []string{auth, token, "Origin", "http://example.com"}, 403},
		{"POST", "/mcp", call(1, "let in"), []string{auth, token, "Host", "host.docker.internal"}, 200},
		{"POST", "/mcp", call(1, "x"), []string{"Host", "host.docker.internal"}, 401},
		{"POST", "/mcp", call(1, strings.Repeat("x", 4<<20)), []string{auth, token}, 413},
		{"POST", "/mcp", "[" + call(1, "x") + "]", nil, 401},
		{"POST", "/mcp", "[" + call(1, "x") + "]", []string{auth, token, "Mcp-Protocol-Version", "2026-07-28"}, 400},
		{"POST", "/mcp", "[" + call(1, "x") + "," + callAs("modern", "x") + "]", []string{auth, token}, 400},
		{"POST", "/mcp", "[" + call(1, "x") + "]", []string{auth, token, "Content-Type", "text/plain"}, 400},
		{"POST", "/mcp", callWith(`{"thoughts":[`+strings.Repeat(`"x",`, 20_000)+`"x"]}`, ""), []string{auth, token}, 413},
		{"POST", "/mcp", "[]", []string{auth, token}, 400},
		{"POST", "/mcp", "{", []string{auth, token}, 400},
		{"GET", "/mcp", "", []string{auth, token}, 405},
		{"GET", "/healthz", "", nil, 200},
		{"GET", "/api/thoughts", "", []string{auth, token}, 404},
	} {
		to := *endpoint
		to.Path = c.path
		if got := send(c.method, &to, c.body, c.headers...); got.status != c.want {
			t.Errorf("%s %s %q: got %d %.100s, want %d", c.method, c.path, c.headers, got.status, got.body, c.want)
		}
	}
	if got := h.records(); len(got) != 3 {
		t.Errorf("logged %d thoughts, want the three that were let in", len(got))
	}
}

func TestWithoutATokenHostMustBeLoopback(t *testing.T) {
	h := newHome(t)
	_, endpoint := h.serveHTTP()
	for _, body := range []string{call(1, "x"), "[" + call(1, "x") + "]"} {
		if got := send("POST", endpoint, body, "Host", "example.com"); got.status != http.StatusForbidden {
			t.Errorf("%s was answered with %+v", body, got)
		}
	}
}

func TestBatchOverHTTP(t *testing.T) {
	h := newHome(t)
	_, endpoint := h.serveHTTP()
	initialized := notification("notifications/initialized")
	batch := "[" + call(1, "a") + "," + initialized + ",7," + call(2, "b") + "]"
	got := send("POST", endpoint, batch, "Mcp-Session-Id", "mine", "Mcp-Protocol-Version", "2025-03-26")

	type answer struct{ ID, Result, Error any }
	answers := decodeAll[[]answer](t, got.body)[0]
	if len(answers) != 3 || answers[0].ID != 1.0 || answers[1].Error == nil || answers[2].ID != 2.0 {
		t.Errorf("answered %+v", got)
	}
	if logged := h.records(); len(logged) != 2 || logged[1].Thoughts != "b" || logged[1].Session != "mine" {
		t.Errorf("logged %+v", logged)
	}
	if got := send("POST", endpoint, "["+initialized+"]"); got.status != http.StatusAccepted || got.body != "" {
		t.Errorf("notifications alone were answered with %+v", got)
	}
}

func TestPortInUse(t *testing.T) {
	h := newHome(t)
	_, endpoint := h.serveHTTP()
	second := h.start("serve", "--http", endpoint.Port())
	second.expect(second.stderr, "choose another port with --http")
	_ = second.Wait()
	if second.ProcessState.ExitCode() != 2 {
		t.Errorf("ended with %v", second.ProcessState)
	}
}

func TestSIGTERMFinishesACallThatHasBegun(t *testing.T) {
	needs(t, "linux", "darwin")
	h := newHome(t)
	p, endpoint := h.serveHTTP()
	conn, err := net.Dial("tcp", endpoint.Host)
	check(t, err)
	defer conn.Close()
	body, answers := call(1, "in flight"), bufio.NewReader(conn)
	fmt.Fprintf(conn, "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(body))
	p.expect(answers, "100 Continue")

	check(t, p.Process.Signal(syscall.SIGTERM))
	for send("GET", endpoint, "").status != 0 { // until it has stopped listening
		time.Sleep(time.Millisecond)
	}
	fmt.Fprint(conn, body)
	if answer, _ := io.ReadAll(answers); !strings.Contains(string(answer), answerOK) {
		t.Errorf("answered %q", answer)
	}
	if err := p.Wait(); err != nil || len(h.records()) != 1 {
		t.Errorf("ended with %v, and logged %v", err, h.records())
	}
}

func TestClientsComingAndGoingLeaveNothingBehind(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes 40,000 requests")
	}
	clients := 20_000
	if raced {
		clients = 1000
	}
	h := newHome(t)
	p, endpoint := h.serveHTTP()
	var workers sync.WaitGroup
	for worker := range 2 { // as many as the default client keeps connections for
		workers.Go(func() {
			for i := range clients / 2 {
				id := send("POST", endpoint, initialize("2025-11-25", "visitor")).header.Get("Mcp-Session-Id")
				if got := send("POST", endpoint, call(1, fmt.Sprint(worker, "-", i)), "Mcp-Session-Id", id); !strings.Contains(got.body, answerOK) {
					t.Errorf("answered %+v", got)
					return
				}
			}
		})
	}
	workers.Wait()
	p.peakUnder(64)
	records := h.records()
	if sessions := strings.Count(h.run("", "sessions", "--json"), "\n"); sessions != clients || wantRun(t, records, "0-")+wantRun(t, records, "1-") != clients {
		t.Errorf("%d sessions and %d thoughts", sessions, len(records))
	}
}
