package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"think-mcp/think/internal/store"
)

const (
	httpClients        = 64
	httpRounds         = 11
	httpCallsPerClient = 143 // in each round, which makes just over 100,000 in all
	httpCallsPerRound  = httpClients * httpCallsPerClient
	httpCalls          = httpRounds * httpCallsPerRound
)

// measureHTTP compares think-mcp with the stock server under many clients at once.
func measureHTTP(w workspace) {
	ourAddress := freeAddress()
	ourServer := w.thinkMCP("--http", ourAddress)
	check(ourServer.Start())
	defer kill(ourServer)
	waitUntilListening(ourAddress)

	stockAddress := freeAddress()
	stockServer := w.command(w.path("stock"), stockAddress)
	check(stockServer.Start())
	defer kill(stockServer)
	waitUntilListening(stockAddress)

	client := &http.Client{
		Transport: &http.Transport{MaxIdleConnsPerHost: httpClients},
		Timeout:   time.Minute,
	}
	text := prose(seededRandom(), 300)
	turn := 0
	medians := inTurns(httpRounds, []string{ourAddress, stockAddress}, func(address string) time.Duration {
		turn++
		start := time.Now()
		var clients sync.WaitGroup
		for number := range httpClients {
			// With the call's number after it, no two thoughts are the same.
			prefix := fmt.Sprintf("%s%d/%d/", text, turn, number)
			clients.Go(func() { runClient(client, address, prefix) })
		}
		clients.Wait()
		return time.Since(start)
	})
	checkLoggedOnce(w, httpCalls)

	ourRate := httpCallsPerRound / medians[0].Seconds()
	stockRate := httpCallsPerRound / medians[1].Seconds()
	printHeader(fmt.Sprintf("HTTP, %d clients, %d calls", httpClients, httpCalls), "think-mcp", "stock mcp-go")
	printRow("calls a second", fmt.Sprintf("%.0f (%.2f×)", ourRate, ourRate/stockRate), fmt.Sprintf("%.0f", stockRate))
	printRow("peak memory", formatMegabytes(peakMemory(ourServer)), formatMegabytes(peakMemory(stockServer)))
	printRow("logged exactly once", strconv.Itoa(httpCalls), "0")
}

// runClient makes a handshake, and then its calls one at a time.
func runClient(client *http.Client, address, thoughtPrefix string) {
	header, _ := fetch(client, mcpRequest(address, "", []byte(initialize)))
	session := header.Get("Mcp-Session-Id")

	for id := range httpCallsPerClient {
		thought := thoughtPrefix + strconv.Itoa(id)
		call := callRequest(id, thinkParams(thought))
		_, answer := fetch(client, mcpRequest(address, session, call))
		if !bytes.Contains(answer, []byte(`"text":"OK"`)) {
			log.Panicf("%s answered %s", address, answer)
		}
	}
}

// checkLoggedOnce ends the benchmark if a thought was lost or logged twice.
func checkLoggedOnce(w workspace, acknowledged int) {
	logged := 0
	distinct := map[string]bool{}
	must(store.NewReader(w.logDir()).All(store.Filter{}).Each(func(entry store.Entry) error {
		logged++
		distinct[entry.Text] = true
		return nil
	}))
	if logged != acknowledged || len(distinct) != acknowledged {
		log.Panicf("%d thoughts were acknowledged, but the log holds %d, of which %d differ", acknowledged, logged, len(distinct))
	}
}

func mcpRequest(address, session string, body []byte) *http.Request {
	request := must(http.NewRequest(http.MethodPost, "http://"+address+"/mcp", bytes.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Mcp-Session-Id", session)
	return request
}

// fetch sends a request that must succeed, and returns the response's header and body.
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

func waitUntilListening(address string) {
	deadline := time.Now().Add(5 * time.Second)
	for time.Now().Before(deadline) {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			conn.Close()
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	log.Panicf("nothing listens on %s", address)
}
