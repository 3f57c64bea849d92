package cli_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestExampleConfigIsWhatInstallPrints(t *testing.T) {
	example, err := os.ReadFile("../../claude_desktop_config.example.json")
	check(t, err)
	quoted, _ := json.Marshal(binary)
	want := strings.Replace(string(example), `"/absolute/path/to/think-mcp"`, string(quoted), 1)

	got, err := newHome(t).command("install", "--print").Output()
	check(t, err)
	if string(got) != want {
		t.Errorf("printed\n%swant\n%s", got, want)
	}
}

// signalDuringSave starts an install, and sends it a signal while a draft of the config is
// there, or on a busy machine later. It returns once the install has ended.
func signalDuringSave(h home, signal os.Signal) {
	config := `{"history": "` + strings.Repeat("x", 8<<20) + `"}`
	check(h.T, os.WriteFile(filepath.Join(h.dir, ".claude.json"), []byte(config), 0o600))
	install := h.command("install", "claude-code")
	check(h.T, install.Start())
	ended := make(chan bool, 1)
	go func() { ended <- install.Wait() == nil }()

	for len(drafts(h)) == 0 && len(ended) == 0 {
		time.Sleep(100 * time.Microsecond)
	}
	_ = install.Process.Signal(signal) // it may have ended
	<-ended
}

func drafts(h home) []string {
	names, _ := fs.Glob(os.DirFS(h.dir), ".think-mcp-*")
	return names
}

func TestInterruptedInstallLeavesNoCopyOfTheConfig(t *testing.T) {
	needs(t, "linux", "darwin")
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		h := newHome(t)
		signalDuringSave(h, signal)
		if left := drafts(h); len(left) > 0 {
			t.Errorf("%v left %q", signal, left)
		}
		if out := h.run("", "install", "claude-code"); !strings.Contains(out, "already set up") {
			t.Errorf("%v left half of a set-up; the next install said\n%s", signal, out)
		}
	}
}

func TestNextInstallDeletesTheCopyThatAKillLeft(t *testing.T) {
	h := newHome(t)
	signalDuringSave(h, os.Kill)
	if len(drafts(h)) == 0 {
		t.Skip("the kill came too late")
	}
	h.run("", "install", "claude-code")
	if left := drafts(h); len(left) > 0 {
		t.Errorf("left %q", left)
	}
}

// runWithMounts runs a shell script in the home, with mounts that only it sees. The
// script finds the binary in $BINARY.
func runWithMounts(t *testing.T, script string) {
	needs(t, "linux")
	h := newHome(t, "PATH=/usr/bin:/bin", "BINARY="+binary)
	run := func(script string) ([]byte, error) {
		cmd := exec.Command("unshare", "--mount", "sh", "-exc", script)
		cmd.Dir, cmd.Env = h.dir, h.env
		return cmd.CombinedOutput()
	}
	if _, err := run(`mount -t tmpfs none "$HOME"`); err != nil {
		t.Skip("cannot mount")
	}
	if output, err := run(script); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

// Dev containers mount single files, which cannot be replaced.
func TestInstallEditsAConfigThatIsAMount(t *testing.T) {
	runWithMounts(t, `
		echo '{}' > on-host.json
		touch .claude.json
		mount --bind on-host.json .claude.json
		"$BINARY" install claude-code
		grep -F "$BINARY" on-host.json`)
}

// The disk fills at each step of the install in turn, until there is room for all.
func TestInstallOnAFullDiskChangesNothing(t *testing.T) {
	runWithMounts(t, `
		for pages in 1 2 3 4 5 6 7 8; do
			mount -t tmpfs -o nr_blocks=$pages none "$HOME"
			cd "$HOME"
			echo '{}' > .claude.json
			if "$BINARY" install claude-code; then
				test $pages -gt 2
				exit
			fi
			test "$(cat .claude.json)" = '{}'
			test ! -e .claude/settings.json
		done
		exit 1`)
}
