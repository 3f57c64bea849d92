package serve

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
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

func TestSlowClientsAreCutOff(t *testing.T) {
	for sent, limit := range map[string]time.Duration{
		"POST /mcp HTTP/1.1\r\nHost:":                                         10 * time.Second,
		"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{": 30 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			listener := make(pipeListener)
			go func() { _ = recordTo(nil).HTTP(t.Context(), listener, "") }()
			client, server := net.Pipe()
			listener <- server
			start := time.Now()
			_ = client.SetDeadline(start.Add(time.Hour))
			_, _ = io.WriteString(client, sent)
			if _, _ = io.ReadAll(client); time.Since(start).Truncate(time.Second) != limit { // closing may linger a moment
				t.Errorf("%q was cut off after %v", sent, time.Since(start))
			}
			client.Close()
		})
	}
}
