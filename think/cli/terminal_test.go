//go:build unix

package cli_test

import (
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/creack/pty"
)

// onTerminal returns what a command leaves on a terminal 50 columns wide.
func (h home) onTerminal(typed string, args ...string) string {
	cmd := h.command(args...)
	screen, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 50, Rows: 24})
	check(h.T, err)
	defer screen.Close()
	_, err = screen.WriteString(typed)
	check(h.T, err)
	out, _ := io.ReadAll(screen) // ends in an error when the command closes its side
	check(h.T, cmd.Wait())
	return strings.ReplaceAll(string(out), "\r\n", "\n")
}

func TestServerAtATerminalSaysWhatItWaitsFor(t *testing.T) {
	const endOfInput = "\x04"
	if out := newHome(t).onTerminal(endOfInput); !strings.Contains(out, "waiting for an MCP client") || !strings.Contains(out, "think-mcp doctor") {
		t.Errorf("printed %q", out)
	}
}

func TestLogOnATerminal(t *testing.T) {
	h := newHome(t)
	h.run(calls("The migration drops two columns, so back up first: ", 25))
	out := h.onTerminal("", "log")
	if strings.Count(out, "migration") != 20 || !strings.Contains(out, "first: 5\x1b") || !strings.Contains(out, "last 20") {
		t.Errorf("with no filter, want the last 20 and a word of it:\n%s", out)
	}
	if out := h.onTerminal("", "log", "--search", "MIGRATION"); strings.Count(out, "\x1b[30;43mmigration\x1b[0m") != 25 {
		t.Errorf("want every match highlighted:\n%q", out)
	}
	h.env = append(h.env, "NO_COLOR=1")
	if out := h.onTerminal("", "log", "-n1"); strings.Contains(out, "\x1b") || !strings.HasSuffix(out, "columns, so\n             back up first: 24\n") {
		t.Errorf("want wrapped text and no colour:\n%q", out)
	}
	if out := h.run("", "log"); strings.Count(out, "so back up first") != 25 {
		t.Errorf("in a pipe, want all of them unwrapped:\n%s", out)
	}
}

func TestHelpFitsEightyColumns(t *testing.T) {
	h := newHome(t)
	for _, command := range []string{"", "serve", "why", "log", "sessions", "stats", "prune", "view", "install", "uninstall", "doctor", "hook"} {
		for line := range strings.Lines(h.run("", strings.Fields(command+" --help")...)) {
			if utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > 80 {
				t.Errorf("%s: %s", command, line)
			}
		}
	}
}

func TestWhyOnATerminalMarksTheSharedWords(t *testing.T) {
	out := written(t).onTerminal("", "why", "retry.go:2")
	if !strings.Contains(out, "\x1b[30;43midempotency\x1b[0m") || strings.Contains(out, "\x1b[30;43mThe") {
		t.Errorf("printed %q", out)
	}
}
