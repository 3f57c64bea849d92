package main

import (
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	officialPackage = "@modelcontextprotocol/server-sequential-thinking"
	officialVersion = "2026.8.31"
)

// measureCalls compares think-mcp with other servers over stdio.
func measureCalls(w workspace, officialScript string) {
	w.addProject()
	servers := stdioServers{
		{name: "think-mcp", program: w.path("think-mcp"), callParams: thinkParams},
		{name: "stock mcp-go", program: w.path("stock"), callParams: thinkParams},
		{name: "floor", program: w.path("floor"), callParams: thinkParams},
	}
	official, err := officialServer(w, officialScript)
	if err != nil {
		log.Printf("leaving out the official server: %v", err)
	} else {
		servers = append(servers, official)
	}

	unpin := pinToOneCore()
	defer unpin()

	var names []string
	for _, s := range servers {
		names = append(names, s.name)
	}
	printHeader("Stdio, one core", names...)

	servers.printTimes("start to tool list", 41, func(s *stdioServer) time.Duration {
		start := time.Now()
		s.start(w)
		elapsed := time.Since(start)
		s.stop()
		return elapsed
	})

	// The servers that start here run until the last row.
	servers.printCells("`tools/list`", func(s *stdioServer) string {
		toolList := s.start(w)
		return fmt.Sprintf("%d B", len(toolList))
	})
	servers.printCallTimes(callTest{name: "call, 100 B", thoughtBytes: 100, rounds: 50, callsPerRound: 500})
	servers.printCallTimes(callTest{name: "call, 1.5 KB", thoughtBytes: 1500, rounds: 50, callsPerRound: 500})
	servers.printCells("peak memory after those 50,000 calls", func(s *stdioServer) string {
		return formatMegabytes(peakMemory(s.cmd))
	})
	servers.printCallTimes(callTest{name: "call, 64 KB", thoughtBytes: 64 << 10, rounds: 21, callsPerRound: 30})
	servers.printCallTimes(callTest{name: "call, 100 B, 2026-07-28 form", thoughtBytes: 100, stateless: true, rounds: 21, callsPerRound: 500})
	servers.printCells("exit at end of input", func(s *stdioServer) string {
		start := time.Now()
		s.stop()
		return formatTime(time.Since(start))
	})
}

// officialServer returns the server in script, or with no script installs it in
// the workspace.
func officialServer(w workspace, script string) (*stdioServer, error) {
	node, err := exec.LookPath("node")
	if err != nil {
		return nil, err
	}
	if script == "" {
		install := exec.Command("npm", "install", "--prefix", w.dir, "--ignore-scripts", officialPackage+"@"+officialVersion)
		if err := install.Run(); err != nil {
			return nil, fmt.Errorf("%s: %w", install, err)
		}
		script = w.path("node_modules", officialPackage, "dist", "index.js")
	}
	script = must(filepath.Abs(script)) // the server runs in another folder
	return &stdioServer{name: "official", program: node, args: []string{script}, callParams: officialParams}, nil
}

// stdioServers are the columns of the table. The first is think-mcp.
type stdioServers []*stdioServer

// printCells prints a row with one cell for each server.
func (servers stdioServers) printCells(name string, cell func(*stdioServer) string) {
	var cells []string
	for _, s := range servers {
		cells = append(cells, cell(s))
	}
	printRow(name, cells...)
}

// printTimes measures the servers in turns, and prints a row of their median times.
func (servers stdioServers) printTimes(name string, rounds int, measure func(*stdioServer) time.Duration) {
	medians := inTurns(rounds, servers, measure)
	ours := medians[0]
	cells := []string{formatTime(ours)}
	for _, theirs := range medians[1:] {
		cells = append(cells, formatPeerTime(theirs, ours))
	}
	printRow(name, cells...)
}

// A callTest is a row that times one kind of call.
type callTest struct {
	name          string
	thoughtBytes  int
	stateless     bool
	rounds        int
	callsPerRound int
}

func (servers stdioServers) printCallTimes(test callTest) {
	thought := prose(seededRandom(), test.thoughtBytes)
	servers.printTimes(test.name, test.rounds, func(s *stdioServer) time.Duration {
		params := s.callParams(thought)
		if test.stateless {
			params += "," + statelessMeta
		}
		return s.timeCalls(params, test.callsPerRound)
	})
}
