package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"think-mcp/think/cli"
)

// These tests run the real binary, each in a home directory of its own and with
// no other environment.

var (
	binary  string // the path of the think-mcp under test
	version string // as it reports it
	raced   bool   // the tests, and so the binary, are built with the race detector
)

const raceOptions = "GORACE=halt_on_error=1 atexit_sleep_ms=0"

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "think-mcp-test-")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if err := prepareBinary(dir); err != nil {
		log.Panic(err)
	}
	m.Run()
}

// prepareBinary puts think-mcp in dir: a copy of THINK_MCP_TEST_BINARY, or a new build.
func prepareBinary(dir string) error {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	binary = filepath.Join(dir, "think-mcp")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if given := os.Getenv("THINK_MCP_TEST_BINARY"); given != "" {
		return useBinary(given)
	}
	return buildBinary()
}

func useBinary(given string) error {
	content, err := os.ReadFile(given)
	if err != nil {
		return err
	}
	if err := os.WriteFile(binary, content, 0o755); err != nil {
		return err
	}
	out, err := exec.Command(binary, "--version").Output()
	version = strings.TrimSpace(strings.TrimPrefix(string(out), "think-mcp version "))
	return err
}

func buildBinary() error {
	info, _ := debug.ReadBuildInfo()
	raced = slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	version = "1.2.3"
	build := exec.Command("go", "build", "-race="+strconv.FormatBool(raced), "-o", binary,
		"-ldflags=-X think-mcp/think/cli.version="+version, "../..")
	if !raced { // the race detector needs cgo; a release has none
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
	}
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// canLink reports whether symbolic links work. Windows may refuse to make one, and
// Wine says that it made one when it did not.
func canLink(t *testing.T) bool {
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink(binary, link)
	_, err := os.Readlink(link)
	return err == nil
}

func needs(t *testing.T, systems ...string) {
	if !slices.Contains(systems, runtime.GOOS) {
		t.Skip("runs only on", systems)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A home is a user's home directory.
type home struct {
	*testing.T
	dir     string
	workDir string // where commands run; by default, dir
	env     []string
}

// product keeps the linker from dropping the code under test.
var product any

// dependOnProduct makes go test run the tests again when the product changes. Its cache
// goes by the code that is linked into the tests, and by the files that they look at.
func dependOnProduct(t *testing.T) {
	product = cli.Run
	_, err := os.Stat("../../main.go")
	check(t, err)
}

func newHome(t *testing.T, env ...string) home {
	dependOnProduct(t)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	env = append(env, "HOME="+dir, "USERPROFILE="+dir, "SYSTEMROOT="+os.Getenv("SYSTEMROOT"), raceOptions)
	return home{T: t, dir: dir, workDir: dir, env: env}
}

func (h home) logDir() string { return filepath.Join(h.dir, ".think-mcp") }

// command's process is killed if it hangs, or outlives the test.
func (h home) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(h.Context(), 2*time.Minute)
	h.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir = h.workDir
	cmd.Env = h.env
	return cmd
}

// run expects success, and nothing on stderr if there is output.
func (h home) run(stdin string, args ...string) string {
	h.Helper()
	var stderr bytes.Buffer
	cmd := h.command(args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	complained := len(out) > 0 && stderr.Len() > 0
	if err != nil || complained {
		h.Fatalf("think-mcp %s: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

// A process is a running think-mcp.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdin          io.WriteCloser
	stdout, stderr *bufio.Reader
}

func (h home) start(args ...string) process {
	h.Helper()
	cmd := h.command(args...)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	stderr, _ := cmd.StderrPipe()
	check(h.T, cmd.Start())
	h.Cleanup(func() { _ = cmd.Wait() })
	return process{cmd, h.T, stdin, bufio.NewReader(stdout), bufio.NewReader(stderr)}
}

func (p process) send(text string) {
	p.t.Helper()
	_, err := io.WriteString(p.stdin, text)
	check(p.t, err)
}

// expect reads a line, which must hold want.
func (p process) expect(from *bufio.Reader, want string) string {
	p.t.Helper()
	line, err := from.ReadString('\n')
	if err != nil || !strings.Contains(line, want) {
		p.t.Fatalf("read %.200q (%v), want %q in it", line, err, want)
	}
	return strings.TrimSpace(line)
}

// peakUnder checks the most memory that the process has had, where that can be told.
func (p process) peakUnder(megabytes int) {
	p.t.Helper()
	if runtime.GOOS != "linux" || raced {
		return
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	check(p.t, err)
	kilobytes, _ := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	p.t.Logf("peak memory: %d kB", kilobytes)
	if kilobytes*1024 >= megabytes*1e6 {
		p.t.Errorf("want under %d MB", megabytes)
	}
}

const answerOK = `"content":[{"type":"text","text":"OK"}]`

func request(id any, method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%#v,"method":%q,"params":{%s}}`+"\n", id, method, params)
}

func call(id any, text string) string {
	quoted, _ := json.Marshal(text)
	return request(id, "tools/call", `"name":"think","arguments":{"thoughts":`+string(quoted)+`}`)
}

// calls returns n calls, whose thoughts are prefix0, prefix1 and so on.
func calls(prefix string, n int) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(call(i, prefix+strconv.Itoa(i)))
	}
	return all.String()
}

func initialize(revision, client string) string {
	return request("hello", "initialize", fmt.Sprintf(`"protocolVersion":%q,"capabilities":{},"clientInfo":{"name":%q,"version":"1"}`, revision, client))
}

const modern = `"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}`

func modernAs(client string) string {
	return fmt.Sprintf(`%s,"io.modelcontextprotocol/clientInfo":{"name":%q,"version":"1"}`, modern, client)
}

type record struct {
	Time                                           time.Time
	Session, Client, Project, Visibility, Thoughts string
	Agent                                          string
	AgentID                                        string `json:"agent_id"`
	CallID                                         string `json:"call_id"`
}

func decodeAll[T any](t *testing.T, text string) (all []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		check(t, json.Unmarshal([]byte(line), &value))
		all = append(all, value)
	}
	return all
}

func (h home) records() []record {
	h.Helper()
	out, err := h.command("log", "--json").Output()
	check(h.T, err)
	return decodeAll[record](h.T, string(out))
}

// wantRun checks that the thoughts with a prefix are prefix0, prefix1 and so on, and counts them.
func wantRun(t *testing.T, records []record, prefix string) (n int) {
	t.Helper()
	for _, r := range records {
		if strings.HasPrefix(r.Thoughts, prefix) {
			if want := prefix + strconv.Itoa(n); r.Thoughts != want {
				t.Fatalf("found %q in the place of %q", r.Thoughts, want)
			}
			n++
		}
	}
	return n
}
