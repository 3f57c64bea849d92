package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// measureWhy times why for a line from the middle of the sample log, and of a history
// that is short or long.
func measureWhy(w workspace, repo string, sample sampleLog) {
	middle := sample.newest.AddDate(0, 0, -logDays/2)
	withPath := func(cmd *exec.Cmd) *exec.Cmd {
		cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"))
		return cmd
	}
	why := func() *exec.Cmd { return withPath(w.thinkMCP("why", repo+"/retry.go:1")) }

	for _, commits := range []int{2, 100_000} {
		check(os.RemoveAll(repo))
		output(w.command("git", "init", "--initial-branch=main", repo))
		load := w.command("git", "-C", repo, "fast-import")
		load.Stdin = strings.NewReader(history(commits, middle))
		output(load)
		output(w.command("git", "-C", repo, "reset", "--hard"))

		blame := func() *exec.Cmd { return w.command("git", "-C", repo, "blame", "retry.go") }
		medians := inTurns(11, []func() *exec.Cmd{why, blame}, func(cmd func() *exec.Cmd) time.Duration { return timeToRun(cmd()) })
		row := fmt.Sprintf("`why FILE:LINE`, %d commits", commits)
		printRow(row, formatTime(medians[0]), formatMegabytes(peakMemoryOfRuns(why)), "`git blame` "+formatTime(medians[1]))
	}
}

// history returns the input for git fast-import. One commit in twenty has a branch, and
// the one in the middle adds retry.go.
func history(commits int, middle time.Time) string {
	const commit = "commit refs/heads/%s\nmark :%d\ncommitter Test <test@example.com> %d +0000\ndata 5\nRetry\n"
	var stream strings.Builder
	for i := 1; i <= commits; i++ {
		when := middle.Add(time.Duration(i-commits/2) * 15 * time.Minute).Unix()
		file, line := fmt.Sprintf("src/%d/%d.go", i%50, i%2000), fmt.Sprint(i)
		if i == commits/2 {
			file, line = "retry.go", "token := cache.Retry(request, config.Lock)"
		}
		fmt.Fprintf(&stream, commit+"M 644 inline %s\ndata %d\n%s\n", "main", i, when, file, len(line), line)
		if i%20 == 0 {
			fmt.Fprintf(&stream, commit+"from :%d\n", fmt.Sprint("topic-", i), commits+i, when, i)
		}
	}
	return stream.String()
}
