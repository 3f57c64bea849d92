package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/google/uuid"

	"think-mcp/think"
	"think-mcp/think/journal"
)

const logDays = 200

// writeLog writes thoughts of about 1 KB, thirty to a session. One in a thousand
// holds the words that the benchmark searches for.
func (b bench) writeLog() (files []string, lastHour string) {
	check(os.MkdirAll(b.path(".think-mcp"), 0o700))
	random, perDay := seeded(), b.thoughts/logDays
	t := think.Thought{Client: "claude-code"}
	for day := range logDays {
		midnight := time.Date(2026, 1, 1+day, 0, 0, 0, 0, time.UTC)
		files = append(files, b.path(".think-mcp", midnight.Format(time.DateOnly)+".jsonl"))
		var lines []byte
		for i := range perDay {
			if i%30 == 0 {
				t.Session, t.Project = uuid.NewString(), fmt.Sprint("/srv/project-", random.IntN(12))
			}
			t.ID, t.CallID = fmt.Sprintf("%012x", random.Uint64()>>16), fmt.Sprintf("toolu_%016x", random.Uint64())
			t.Time = midnight.Add(24 * time.Hour / time.Duration(perDay) * time.Duration(i))
			t.Visibility = []think.Visibility{think.Aloud, think.Inner}[min(random.IntN(5), 1)]
			if t.Text = prose(random, 200+random.IntN(1600)); random.IntN(1000) == 0 {
				t.Text += "Deadlock, or retention."
			}
			lines = append(append(lines, must(journal.Marshal(t))...), '\n')
		}
		check(os.WriteFile(files[day], lines, 0o600))
	}
	return files, t.Time.Add(-time.Hour).Format(time.RFC3339)
}

func (b bench) log() {
	files, lastHour := b.writeLog()
	defer os.RemoveAll(b.path(".think-mcp"))
	jq := func(args ...string) []string { return append(append([]string{"jq", "-c"}, args...), files...) }
	grep := func(word string) [][]string {
		return [][]string{jq(`select(.thoughts | test("` + word + `"; "i"))`), append([]string{"rg", "-i", word}, files...)}
	}
	version := [][]string{{b.path("think-mcp"), "--version"}}

	header(fmt.Sprintf("A log of %d thoughts", b.thoughts), "time", "peak memory", "beside")
	for _, job := range []struct {
		args   string
		rounds int
		peers  [][]string
	}{
		{"log -n 20", 41, version},
		{"log --since " + lastHour, 41, version},
		{"log --search deadlock", 5, grep("deadlock")},
		{"log --search retention", 5, grep("retention")},
		{"stats", 3, [][]string{jq("-n", `reduce inputs as $t ({}; .[$t.time[:10]] += ($t.thoughts | utf8bytelength))`)}},
		{"sessions", 3, [][]string{jq(`[.session, .time]`)}},
		{"log --json", 3, nil},
		{"log", 3, nil},
		{"log --oneline", 3, nil},
		{"prune --search deadlock --dry-run", 3, nil},
	} {
		contenders := [][]string{append([]string{b.path("think-mcp")}, strings.Fields(job.args)...)}
		for _, argv := range job.peers {
			if _, err := exec.LookPath(argv[0]); err != nil {
				log.Printf("leaving out %s: %v", argv[0], err)
			} else {
				contenders = append(contenders, argv)
			}
		}
		medians := inTurns(job.rounds, len(contenders), func(i int) time.Duration { return b.time(contenders[i]...) })
		var others []string
		for i, argv := range contenders[1:] {
			others = append(others, fmt.Sprintf("`%s` %s", strings.Replace(argv[0], b.path("think-mcp"), "--version", 1), beside(medians[i+1], medians[0])))
		}
		row("`"+job.args+"`", duration(medians[0]), megabytes(b.peakOf(contenders[0]...)), strings.Join(others, ", "))
	}
	b.view()
	row("`prune --search deadlock --yes`, once", duration(b.time(b.path("think-mcp"), "prune", "--search", "deadlock", "--yes")), "", "")
}

// time runs a program with its output going to a pipe, since ripgrep cuts its work
// short for /dev/null.
func (b bench) time(argv ...string) time.Duration {
	cmd := b.command(argv...)
	cmd.Stdout = struct{ io.Writer }{io.Discard}
	return timed(func() { check(cmd.Run()) })
}

// peakOf watches a run, since the figure that wait reports includes the parent's memory.
func (b bench) peakOf(argv ...string) (most float64) {
	cmd := b.command(argv...)
	check(cmd.Start())
	for now := peak(cmd); now > 0; now = peak(cmd) {
		most = now
	}
	check(cmd.Wait())
	return most
}

func (b bench) view() {
	cmd := b.command(b.path("think-mcp"), "view", "--no-open")
	out := bufio.NewReader(must(cmd.StdoutPipe()))
	check(cmd.Start())
	defer kill(cmd)
	base, secret, _ := strings.Cut(strings.TrimSpace(must(out.ReadString('\n'))), "#secret=")
	for _, api := range []struct{ name, path string }{{"the newest thoughts", "thoughts"}, {"chart and sessions", "overview?sessions=100"}} {
		took := inTurns(5, 1, func(int) time.Duration {
			request := must(http.NewRequest(http.MethodGet, base+"api/"+api.path, nil))
			request.Header.Set("Authorization", "Bearer "+secret)
			return timed(func() { fetch(http.DefaultClient, request) })
		})
		row("`view`: "+api.name, duration(took[0]), megabytes(peak(cmd)), "")
	}
}
