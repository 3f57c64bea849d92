package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"think-mcp/think/journal"
)

const (
	httpClients = 64
	httpRounds  = 11
	httpCalls   = 143 // for each client in each round: just over 100,000 in all
)

func (b bench) http() {
	ours, stock := freeAddress(), freeAddress()
	addresses := []string{ours, stock}
	servers := []*exec.Cmd{b.command(b.path("think-mcp"), "--http", ours), b.command(b.path("stock"), stock)}
	for i, server := range servers {
		check(server.Start())
		defer kill(server)
		awaitListening(addresses[i])
	}
	defer os.RemoveAll(b.path(".think-mcp"))

	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: httpClients}, Timeout: time.Minute}
	text, round := prose(seeded(), 300), 0
	medians := inTurns(httpRounds, len(servers), func(i int) time.Duration {
		round++
		return timed(func() {
			var clients sync.WaitGroup
			for c := range httpClients {
				clients.Go(func() { converse(client, addresses[i], fmt.Sprint(text, round, "/", c, "/")) })
			}
			clients.Wait()
		})
	})

	const total = httpClients * httpRounds * httpCalls
	distinct, logged := map[string]bool{}, 0
	for e, err := range journal.NewReader(b.path(".think-mcp")).All(journal.Filter{}) {
		check(err)
		distinct[e.Text[len(text):]] = true
		logged++
	}
	if logged != total || len(distinct) != total {
		log.Panicf("%d thoughts were acknowledged, but %d logged and %d distinct", total, logged, len(distinct))
	}
	rate := func(d time.Duration) float64 { return httpClients * httpCalls / d.Seconds() }
	header(fmt.Sprintf("HTTP, %d clients, %d calls", httpClients, total), "think-mcp", "stock mcp-go")
	row("calls a second", fmt.Sprintf("%.0f (%.2f×)", rate(medians[0]), rate(medians[0])/rate(medians[1])), fmt.Sprintf("%.0f", rate(medians[1])))
	row("peak memory", megabytes(peak(servers[0])), megabytes(peak(servers[1])))
	row("logged exactly once", fmt.Sprint(logged), "0")
}

// converse is one client: a handshake, then its calls one at a time.
func converse(client *http.Client, address, prefix string) {
	session := ""
	post := func(body string) (http.Header, []byte) {
		request := must(http.NewRequest(http.MethodPost, "http://"+address+"/mcp", strings.NewReader(body)))
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Mcp-Session-Id", session)
		return fetch(client, request)
	}
	header, _ := post(initialize)
	session = header.Get("Mcp-Session-Id")
	for i := range httpCalls {
		call := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"think","arguments":{"thoughts":%q}}}`, i, fmt.Sprint(prefix, i))
		if _, answer := post(call); !bytes.Contains(answer, []byte(`"text":"OK"`)) {
			log.Panicf("%s answered %s", address, answer)
		}
	}
}

func fetch(client *http.Client, request *http.Request) (http.Header, []byte) {
	response, err := client.Do(request)
	check(err)
	defer response.Body.Close()
	body := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusOK {
		log.Panicf("%s: %s %s", request.URL, response.Status, body)
	}
	return response.Header, body
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func awaitListening(address string) {
	for range 500 {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	log.Panicf("nothing listens on %s", address)
}

func kill(cmd *exec.Cmd) {
	check(cmd.Process.Kill())
	_ = cmd.Wait() // reports the kill
}
