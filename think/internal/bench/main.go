// Bench measures think-mcp beside its peers and prints Markdown tables. It needs
// Linux. Run it from the repository's root:
//
//	go run ./think/internal/bench [-thoughts N] [-official FILE] [calls] [log] [http] [setup]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A bench is a scratch folder that holds the programs, and serves as their home.
type bench struct {
	dir      string
	thoughts int
	official string
}

func main() {
	var b bench
	flag.IntVar(&b.thoughts, "thoughts", 300_000, "the size of the log to read")
	flag.StringVar(&b.official, "official", "", "dist/index.js of @modelcontextprotocol/server-sequential-thinking (default: install it with npm)")
	flag.Parse()

	b.dir = must(os.MkdirTemp("", "think-mcp-bench-"))
	defer os.RemoveAll(b.dir)
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", b.path("built")+"/", ".", "./think/internal/bench/stock", "./think/internal/bench/floor")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(build.Run())
	// A file that the linker mapped starts slower or faster by chance, so run copies, as users do.
	check(os.CopyFS(b.dir, os.DirFS(b.path("built"))))
	fmt.Printf("%s, %d cores\n", runtime.Version(), runtime.NumCPU())

	for _, part := range []struct {
		name string
		run  func()
	}{{"calls", b.calls}, {"log", b.log}, {"http", b.http}, {"setup", b.setup}} {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), part.name) {
			part.run()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (b bench) path(parts ...string) string { return filepath.Join(b.dir, filepath.Join(parts...)) }

// command keeps a program away from the user's home and environment.
func (b bench) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = b.dir, []string{"HOME=" + b.dir, "TZ=UTC", "DISABLE_THOUGHT_LOGGING=true"}
	return cmd
}

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}

// inTurns runs each contender once a round, so that noise falls on all alike, and
// returns their median times.
func inTurns(rounds, contenders int, run func(i int) time.Duration) []time.Duration {
	times := make([][]time.Duration, contenders)
	for range rounds {
		for i := range times {
			times[i] = append(times[i], run(i))
		}
	}
	medians := make([]time.Duration, contenders)
	for i, list := range times {
		medians[i] = median(list)
	}
	return medians
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// peak returns the most memory that a running process has had, in MB, or 0 once it has ended.
func peak(cmd *exec.Cmd) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes float64
	_, _ = fmt.Sscan(line, &kilobytes)
	return kilobytes * 1024 / 1e6
}

func header(title string, columns ...string) {
	fmt.Println()
	row(title, columns...)
	fmt.Println("|---" + strings.Repeat("|---:", len(columns)) + "|")
}

func row(name string, cells ...string) { fmt.Printf("| %s | %s |\n", name, strings.Join(cells, " | ")) }

func duration(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return fmt.Sprintf("%.0f µs", d.Seconds()*1e6)
	case d < 100*time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.0f ms", d.Seconds()*1e3)
}

func megabytes(n float64) string { return fmt.Sprintf("%.0f MB", n) }

// beside shows a peer's time, and how many times ours that is.
func beside(theirs, ours time.Duration) string {
	return fmt.Sprintf("%s (%.2f×)", duration(theirs), float64(theirs)/float64(ours))
}
