package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"time"
)

const (
	officialPackage = "@modelcontextprotocol/server-sequential-thinking"
	officialVersion = "2026.8.31"

	initialize  = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}` + "\n"
	initialized = `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n"
	listTools   = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}` + "\n"
	modernMeta  = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},"io.modelcontextprotocol/clientInfo":{"name":"bench","version":"1"}}`

	thinkParams    = `"name":"think","arguments":{"thoughts":%s}`
	officialParams = `"name":"sequentialthinking","arguments":{"thought":%s,"nextThoughtNeeded":true,"thoughtNumber":1,"totalThoughts":1}`
)

// callOf returns a call with a thought of some size, and a %d for its id.
func callOf(params string, size int) string {
	return `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{` + fmt.Sprintf(params, must(json.Marshal(prose(seeded(), size)))) + "}}\n"
}

// A peer is a stdio server.
type peer struct {
	name, params string
	argv         []string

	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
	calls int
}

func (b bench) peers() []*peer {
	peers := []*peer{
		{name: "think-mcp", params: thinkParams, argv: []string{b.path("think-mcp")}},
		{name: "stock mcp-go", params: thinkParams, argv: []string{b.path("stock")}},
		{name: "floor", params: thinkParams, argv: []string{b.path("floor")}},
	}
	node, err := exec.LookPath("node")
	if err == nil && b.official == "" {
		err = exec.Command("npm", "install", "--prefix", b.dir, "--ignore-scripts", officialPackage+"@"+officialVersion).Run()
		b.official = b.path("node_modules", officialPackage, "dist", "index.js")
	}
	if err != nil {
		log.Printf("leaving out the official server: %v", err)
		return peers
	}
	return append(peers, &peer{name: "official", params: officialParams, argv: []string{node, b.official}})
}

// start starts p as a client does, and returns its list of tools.
func (b bench) start(p *peer) []byte {
	p.cmd = b.command(p.argv...)
	p.in, p.out = must(p.cmd.StdinPipe()), bufio.NewReaderSize(must(p.cmd.StdoutPipe()), 64<<10)
	check(p.cmd.Start())
	p.ask([]byte(initialize))
	return p.ask([]byte(initialized + listTools))
}

func (p *peer) ask(request []byte) []byte {
	must(p.in.Write(request))
	answer := must(p.out.ReadSlice('\n'))
	if !bytes.Contains(answer, []byte(`"result"`)) || bytes.Contains(answer, []byte(`"isError":true`)) || bytes.Contains(answer, []byte("not logged")) {
		log.Panicf("%s answered %s", p.name, answer)
	}
	return answer
}

// call makes n calls, one at a time, and returns their mean time.
func (p *peer) call(call string, n int) time.Duration {
	requests := make([][]byte, n)
	for i := range requests {
		p.calls++
		requests[i] = fmt.Appendf(nil, call, p.calls+1)
	}
	return timed(func() {
		for _, request := range requests {
			p.ask(request)
		}
	}) / time.Duration(n)
}

func (p *peer) stop() {
	check(p.in.Close())
	check(p.cmd.Wait())
}

func (b bench) calls() {
	peers := b.peers()
	defer onOneCore()()
	each := func(cell func(*peer) string) (cells []string) {
		for _, p := range peers {
			cells = append(cells, cell(p))
		}
		return cells
	}
	race := func(name string, rounds int, run func(*peer) time.Duration) {
		medians := inTurns(rounds, len(peers), func(i int) time.Duration { return run(peers[i]) })
		cells := []string{duration(medians[0])}
		for _, theirs := range medians[1:] {
			cells = append(cells, beside(theirs, medians[0]))
		}
		row(name, cells...)
	}

	header("Stdio, one core", each(func(p *peer) string { return p.name })...)
	race("start to tool list", 41, func(p *peer) time.Duration {
		defer p.stop()
		return timed(func() { b.start(p) })
	})
	row("`tools/list`", each(func(p *peer) string { return fmt.Sprint(len(b.start(p)), " B") })...)
	race("call, 100 B", 50, func(p *peer) time.Duration { return p.call(callOf(p.params, 100), 500) })
	race("call, 1.5 KB", 50, func(p *peer) time.Duration { return p.call(callOf(p.params, 1500), 500) })
	row("peak memory after those 50,000 calls", each(func(p *peer) string { return megabytes(peak(p.cmd)) })...)
	race("call, 64 KB", 21, func(p *peer) time.Duration { return p.call(callOf(p.params, 64<<10), 30) })
	race("call, 100 B, 2026-07-28 form", 21, func(p *peer) time.Duration { return p.call(callOf(p.params+modernMeta, 100), 500) })
	row("exit at end of input", each(func(p *peer) string { return duration(timed(p.stop)) })...)
	check(os.RemoveAll(b.path(".think-mcp")))
}

// onOneCore pins this process, and so those it starts, until restore is called.
func onOneCore() (restore func()) {
	pid := strconv.Itoa(os.Getpid())
	fields := bytes.Fields(must(exec.Command("taskset", "-cp", pid).Output()))
	cores := string(fields[len(fields)-1])
	var first int
	must(fmt.Sscanf(cores, "%d", &first))
	check(exec.Command("taskset", "-acp", strconv.Itoa(first), pid).Run())
	procs := runtime.GOMAXPROCS(1)
	return func() {
		check(exec.Command("taskset", "-acp", cores, pid).Run())
		runtime.GOMAXPROCS(procs)
	}
}
