package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

// measureWhy times why for a commit in the middle of the sample log. On a log of one
// thought it runs the same git commands, so the difference is what reading the log takes.
func measureWhy(w workspace, repo string, sample sampleLog) {
	const row = "`why FILE:LINE`"
	if !strings.Contains(help(w), "  why ") {
		printRow(row, "not in this binary", "", "")
		return
	}
	authored := sample.newest.AddDate(0, 0, -logDays/2).Add(-12 * time.Hour)
	file := filepath.Join(repo, "retry.go")
	check(os.MkdirAll(repo, 0o700))
	check(os.WriteFile(file, []byte("package shop\n"), 0o600))
	git := func(args ...string) {
		output(w.command("git", append([]string{"-C", repo, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...))
	}
	git("init")
	git("add", ".")
	git("commit", "--message=Retry", "--date", authored.Format(time.RFC3339))

	smallLog := w.path("small-log")
	check(os.MkdirAll(smallLog, 0o700))
	record := must(store.Marshal(think.Thought{Time: authored, Repo: repo, Text: "Retry."}))
	check(os.WriteFile(store.DayPath(smallLog, authored.Format(time.DateOnly)), record, 0o600))

	why := func(logDir string) *exec.Cmd {
		cmd := w.thinkMCP("why", file+":1", "--log-dir", logDir)
		cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"))
		return cmd
	}
	medians := inTurns(41, []string{w.logDir(), smallLog}, func(logDir string) time.Duration { return timeToRun(why(logDir)) })
	memory := peakMemoryOfRuns(func() *exec.Cmd { return why(w.logDir()) })
	printRow(row, formatTime(medians[0]), formatMegabytes(memory), "on a log of one thought "+formatTime(medians[1]))
}
