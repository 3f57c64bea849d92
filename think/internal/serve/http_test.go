package serve

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"think-mcp/think"
)

// A pipeListener accepts connections that are in memory, and so on a fake clock.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return nil }

// serveInMemory serves until the test ends, which then waits for the server to stop.
func serveInMemory(t *testing.T, s Server) pipeListener {
	listener := make(pipeListener)
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.HTTP(t.Context(), listener, "") })
	t.Cleanup(serving.Wait)
	return listener
}

func TestSlowClientsAreCutOff(t *testing.T) {
	for sent, limit := range map[string]time.Duration{
		"POST /mcp HTTP/1.1\r\nHost:":                                         10 * time.Second,
		"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{": 30 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			listener := serveInMemory(t, recordTo(nil))
			client, server := net.Pipe()
			listener <- server
			start := time.Now()
			_ = client.SetDeadline(start.Add(time.Hour))
			_, _ = io.WriteString(client, sent)
			_, _ = io.ReadAll(client)
			if time.Since(start).Truncate(time.Second) != limit { // closing may linger a moment
				t.Errorf("%q was cut off after %v", sent, time.Since(start))
			}
			client.Close()
		})
	}
}

func TestPanicOverHTTPIsAnsweredAndReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stderr bytes.Buffer
		s := recordTo(nil)
		s.Stderr = &stderr
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/mcp", strings.NewReader(panickingCall))
		request.Header.Set("Content-Type", "application/json")
		response := httptest.NewRecorder()
		s.newEndpoint("").ServeHTTP(response, request)
		synctest.Wait()

		if !strings.HasPrefix(response.Body.String(), internalError) || !strings.Contains(stderr.String(), "on purpose") {
			t.Errorf("answered %q, and stderr has %q", response.Body, &stderr)
		}
	})
}

func TestLargeCallThatWaitedForItsTurnIsNotCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var recorded atomic.Int32
		s := recordTo(nil)
		s.Recorder = think.RecorderFunc(func(context.Context, think.Thought) error {
			recorded.Add(1)
			return nil
		})
		listener := serveInMemory(t, s)
		post := func(body string, sent int) net.Conn {
			client, server := net.Pipe()
			t.Cleanup(func() { client.Close() })
			listener <- server
			const head = "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
			go fmt.Fprintf(client, head, len(body), body[:sent])
			synctest.Wait()
			return client
		}
		large := strings.Replace(call, `"x"`, `"`+strings.Repeat("x", 3*smallBody)+`"`, 1)
		waiting := post(large, 0) // its time limit runs out before the others'
		time.Sleep(10 * time.Second)
		for range maxLargeBodies {
			stalled := post(large, 2*smallBody)
			go func() { _, _ = io.Copy(io.Discard, stalled) }()
		}
		go fmt.Fprint(waiting, large)
		post(call, len(call))
		if recorded.Load() != 1 {
			t.Errorf("recorded %d thoughts at once, want the small one", recorded.Load())
		}
		status, _ := bufio.NewReader(waiting).ReadString('\n')
		if !strings.Contains(status, "200") || recorded.Load() != 2 {
			t.Errorf("answered %q, with %d thoughts recorded", status, recorded.Load())
		}
	})
}
