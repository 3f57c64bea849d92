package setup

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"think-mcp/think/internal/configfile"
)

func TestWhichCommandsAreOurs(t *testing.T) {
	m := newMachine(t)
	// The tests' own binary is built from our module.
	ours, err := os.Executable()
	check(t, err)
	t.Chdir(filepath.Dir(ours))

	for command, want := range map[string]bool{
		m.Binary.Path:                    true,
		ours:                             true,
		m.path("gone/think-mcp"):         true,
		m.path("gone/Think-MCP_1.0.exe"): true,
		m.path("gone/node"):              false,
		m.path("think-mcp/gone"):         false,
		m.addProgram("script/think-mcp"): false,
		"./" + filepath.Base(ours):       false,
		"${HOME}/gone/think-mcp":         false,
		"":                               false,
	} {
		if got := m.owns(command); got != want {
			t.Errorf("%q: got %v", command, got)
		}
	}
}

func TestGoProgramOfAnotherModuleIsNotOurs(t *testing.T) {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		t.Skip("there is no other Go program")
	}
	if newMachine(t).owns(goCommand) {
		t.Errorf("%s was taken for think-mcp", goCommand)
	}
}

func TestWhatMakesAClientDropAFile(t *testing.T) {
	for _, c := range []struct{ client, name, content, want string }{
		{"claude-code", ".claude/settings.json", "{\n// mine\n}", "line 2 of ~/.claude/settings.json has a comment"},
		{"claude-code", ".claude.json", `{"a": [1,]}`, "line 1 of ~/.claude.json has a trailing comma"},
		{"claude-code", ".claude/settings.json", `{"url": "https://example.com/*,]"}`, ""},
		{"codex", ".codex/hooks.json", "\ufeff{}", "line 1 of ~/.codex/hooks.json has a byte order mark"},
		{"codex", ".codex/config.toml", "# mine", ""},
		{"gemini", ".gemini/settings.json", "{\n\n\"a\": 1,}", "line 3 of ~/.gemini/settings.json has a trailing comma"},
		{"gemini", ".gemini/settings.json", "{/* mine */}", ""},
	} {
		m := newMachine(t)
		m.write(c.name, c.content)
		faults := strings.Join(m.setup(c.client).Unreadable(), "\n")
		got := strings.TrimSuffix(filepath.ToSlash(faults), ", which the client cannot read; take that out")
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.content, got, c.want)
		}
	}
}

func TestDesktopBundleTakesThePlaceOfAnEntry(t *testing.T) {
	const client = "claude-desktop"
	m := newMachine(t)
	extensions := m.nameOf(filepath.Join(m.appData(), "Claude", "Claude Extensions"))
	m.write(extensions+"/other/manifest.json", `{"name": "other"}`)
	if m.changedBy(m.install(client)) == "" {
		t.Error("another extension was taken for ours")
	}

	m.write(extensions+"/ours/manifest.json", `{"name": "think-mcp"}`)
	if notes := fmt.Sprint(m.install(client).Notes); !strings.Contains(notes, "run think-mcp uninstall claude-desktop") {
		t.Errorf("with both, the notes are %s", notes)
	}
	m.uninstall(client)
	if changed := m.changedBy(m.install(client)); changed != "" {
		t.Errorf("install changed %s", changed)
	}
	if got := m.setup(client).NotOurs(); got != hasExtension {
		t.Errorf("in the place of our entry is %q", got)
	}

	m.NoLog = true
	if _, err := m.setup(client).Install(); err == nil {
		t.Error("--no-log was accepted, though the bundle goes on logging")
	}
}

func TestHookOfAProgramThatIsGoneNeedsAnInstall(t *testing.T) {
	const settings = ".gemini/settings.json"
	m := newMachine(t)
	m.install("gemini")
	commandOf := func(program string) string { return configfile.Compact(hookLine(m.OS, program)) }
	anotherCopy, err := os.Executable()
	check(t, err)

	for program, isNeeded := range map[string]bool{anotherCopy: false, m.path("gone/think-mcp"): true} {
		m.edit(settings, commandOf(m.Binary.Path), commandOf(program))
		plan := m.install("gemini")
		if m.changedBy(plan) != settings || plan.IsNeeded != isNeeded {
			t.Errorf("%s: changed %q, and IsNeeded is %v", program, m.changedBy(plan), plan.IsNeeded)
		}
	}
}
