package main

import (
	"fmt"
	"log"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A logTest is a row that times a think-mcp command beside its peers.
type logTest struct {
	args   string
	rounds int
	peers  []contender

	// needs is what the command's help says if the binary can run the test.
	needs string
}

// A contender is a command to time.
type contender struct {
	name    string
	program string
	args    []string
}

// measureLog times the commands that read the log, and then prune.
func measureLog(w workspace, thoughts int) {
	sample := writeSampleLog(w.logDir(), w.path("shop"), thoughts)

	printHeader(fmt.Sprintf("A log of %d thoughts", thoughts), "time", "peak memory", "beside")
	for _, test := range logTests(w, sample) {
		printLogTest(w, test)
	}
	measureWhy(w, w.path("shop"), sample)
	measureViewer(w)

	// This changes the log, so it comes last.
	elapsed := timeToRun(w.thinkMCP("prune", "--search", "deadlock", "--yes"))
	printRow("`prune --search deadlock --yes`, once", formatTime(elapsed), "", "")
}

func logTests(w workspace, sample sampleLog) []logTest {
	onTheLog := func(program string, args ...string) contender {
		return contender{name: program, program: program, args: slices.Concat(args, sample.files)}
	}
	searchers := func(word string) []contender {
		return []contender{
			onTheLog("jq", "-c", `select(.thoughts | test("`+word+`"; "i"))`),
			onTheLog("rg", "-i", word),
		}
	}
	startUp := contender{name: "--version", program: w.path("think-mcp"), args: []string{"--version"}}
	bytesByDay := onTheLog("jq", "-c", "-n", `reduce inputs as $t ({}; .[$t.time[:10]] += ($t.thoughts | utf8bytelength))`)
	twoFields := onTheLog("jq", "-c", `[.session, .time]`)
	lastHour := sample.newest.Add(-time.Hour).Format(time.RFC3339)

	return []logTest{
		{args: "log -n 20", rounds: 41, peers: []contender{startUp}},
		{args: "log --since " + lastHour, rounds: 41, peers: []contender{startUp}},
		{args: "log --search deadlock", rounds: 5, peers: searchers("deadlock")},
		{args: "log --search retention", rounds: 5, peers: searchers("retention")},
		{args: "log retention deadlock", rounds: 5, needs: "WORD..."},
		{args: "log --search deadlock -C 2", rounds: 5},
		{args: "stats", rounds: 3, peers: []contender{bytesByDay}},
		{args: "sessions", rounds: 3, peers: []contender{twoFields}},
		{args: "log --json", rounds: 3},
		{args: "log", rounds: 3},
		{args: "log --oneline", rounds: 3},
		{args: "prune --search deadlock --dry-run", rounds: 3},
	}
}

func printLogTest(w workspace, test logTest) {
	args := strings.Fields(test.args)
	if !strings.Contains(help(w, args[0]), test.needs) {
		printRow(formatCode(test.args), "not in this binary", "", "")
		return
	}

	ours := contender{program: w.path("think-mcp"), args: args}
	peers := onlyInstalled(test.peers)
	contenders := append([]contender{ours}, peers...)
	medians := inTurns(test.rounds, contenders, func(c contender) time.Duration {
		return timeToRun(w.command(c.program, c.args...))
	})
	ourTime, peerTimes := medians[0], medians[1:]
	memory := peakMemoryOfRuns(func() *exec.Cmd { return w.thinkMCP(args...) })

	var beside []string
	for i, peer := range peers {
		beside = append(beside, formatCode(peer.name)+" "+formatPeerTime(peerTimes[i], ourTime))
	}
	printRow(formatCode(test.args), formatTime(ourTime), formatMegabytes(memory), strings.Join(beside, ", "))
}

func help(w workspace, command ...string) string {
	return output(w.thinkMCP(append(command, "--help")...))
}

func onlyInstalled(peers []contender) []contender {
	var installed []contender
	for _, peer := range peers {
		_, err := exec.LookPath(peer.program)
		if err != nil {
			log.Printf("leaving out %s: %v", peer.name, err)
			continue
		}
		installed = append(installed, peer)
	}
	return installed
}
