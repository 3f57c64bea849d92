package setup

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"think-mcp/think/internal/configfile"
)

func TestTOMLEntryInAnyOfItsForms(t *testing.T) {
	const config = ".codex/config.toml"
	const grant = `omit_tools_from = ["deferred", "code_mode"]`
	for _, c := range []struct{ before, updated, removed string }{{
		"a = 1\n\n[ mcp_servers . \"think\" ]\n  command = '%s' # mine\n[mcp_servers.think.env]\nK = 'v'\n\n# about b\n[b]\n",
		"a = 1\n\n[ mcp_servers . \"think\" ]\n  command = %s # mine\n  " + grant + "\n[mcp_servers.think.env]\nK = 'v'\n\n# about b\n[b]\n",
		"a = 1\n   # mine\n\n# about b\n[b]\n",
	}, {
		"mcp_servers.think.command = '%s'\nz = 1\n",
		"mcp_servers.think.command = %s\nmcp_servers.think." + grant + "\nz = 1\n",
		"z = 1\n",
	}, {
		"a = 1\r\nb = 2\n\r\n[mcp_servers.think]\ncommand = '%s'\n",
		"a = 1\r\nb = 2\n\r\n[mcp_servers.think]\ncommand = %s\r\n" + grant + "\n",
		"a = 1\r\nb = 2\n",
	}, {
		"[mcp_servers.think]\ncommand = '%s'\nargs = ['--no-log']\n",
		"[mcp_servers.think]\ncommand = %s\nargs = ['--no-log']\n" + grant + "\n",
		"",
	}, {
		"[mcp_servers]\nthink = { command = '%s', env = { K = 'v' } }\n",
		"[mcp_servers]\nthink = { command = %s, env = { K = 'v' }, " + grant + " }\n",
		"[mcp_servers]\n",
	}} {
		m := newMachine(t)
		m.write(config, fmt.Sprintf(c.before, m.path("gone/think-mcp")))
		m.install("codex")
		m.wantFile(config, fmt.Sprintf(c.updated, configfile.Compact(m.Binary.Path)))
		m.uninstall("codex")
		m.wantFile(config, c.removed)
	}
}

func TestUpdatingAListKeepsItsComments(t *testing.T) {
	const config = `[mcp_servers.think]
command = '%s'
args = [
  '--no-log'%s, # mine
]
omit_tools_from = ['deferred'] # too
`
	m := newMachine(t)
	m.write(".codex/config.toml", fmt.Sprintf(config, m.Binary.Path, ""))
	for _, logDir := range []string{"/a", "/b"} {
		m.LogDir = logDir
		m.install("codex")
		m.wantFile(".codex/config.toml", fmt.Sprintf(config, m.Binary.Path, `, "--log-dir", "`+logDir+`"`))
	}
}

func TestEmptyListKeepsItsComments(t *testing.T) {
	for _, c := range []struct{ client, name, before, after string }{
		{"codex", ".codex/config.toml", "[mcp_servers.think]\ncommand = %s\nargs = [ # mine\n]\n", `["--no-log" # mine`},
		{"cursor", ".cursor/mcp.json", `{"mcpServers": {"think": {"command": %s, "args": [/* mine */]}}}`, `[/* mine */"--no-log"]`},
	} {
		m := newMachine(t)
		m.NoLog = true
		m.write(c.name, fmt.Sprintf(c.before, configfile.Compact(m.Binary.Path)))
		m.install(c.client)
		if got := m.read(c.name); !strings.Contains(got, c.after) {
			t.Errorf("got %s", got)
		}
	}
}

func TestFilesThatAreLeftAlone(t *testing.T) {
	for _, c := range []struct{ client, content, says string }{
		{"cursor", "{\n  \"key\": sk-hidden\n}", "line 2"},
		{"cursor", "{\n\"a\": 1\n\"b\": 2}", "line 3"},
		{"cursor", "[]", "not a JSON object"},
		{"cursor", "{\n\"mcpServers\": []}", "line 2: mcpServers"},
		{"cursor", `{"mcpServers": {"think": {"url": "x"}}}`, "did not write"},
		{"cursor", `{"mcpServers": {"think": {"command": "${userHome}/bin/think-mcp"}}}`, "did not write"},
		{"cursor", `{"mcpServers": {"think": {"command": "~/bin/think-mcp"}}}`, "did not write"},
		{"cursor", `{"mcpServers": {"think": {"command": ".venv/bin/think-mcp"}}}`, "did not write"},
		{"cursor", `{"mcpServers": {"think": {"command": "think-mcp-server", "env": {"PATH": "/opt/bin"}}}}`, "did not write"},
		{"codex", "a = 1\nkey = sk-hidden\n", "line 2"},
		{"codex", "[a]\n[a]\n", "line 2"},
		{"codex", "mcp_servers = 5\n", "cannot be edited safely"},
		{"codex", "mcp_servers = { other = { command = 'x' } }\n", "cannot be edited safely"},
		{"cursor", "\xff\xfe{\x00}\x00", "UTF-16"},
		{"cursor", "\x00{\x00}", "UTF-16"},
		{"codex", "\xfe\xff\x00#", "UTF-16"},
	} {
		m := newMachine(t)
		client := named(c.client)
		name := m.nameOf(client.configs(m.System)[0][0])
		m.write(name, c.content)

		s, err := client.Read(m.System)
		if err == nil {
			_, err = s.Install()
		}
		message := filepath.ToSlash(fmt.Sprint(err))
		if !strings.Contains(message, name) || !strings.Contains(message, c.says) || strings.Contains(message, "hidden") {
			t.Errorf("%q: got %v, want it to say %q", c.content, err, c.says)
		}
	}
}

func TestInstallLeavesExactlyOneHook(t *testing.T) {
	m := newMachine(t)
	ours := configfile.Compact(named("gemini").hook.newGroup(m.System))
	const theirs = `{"hooks": [{"command": "lint"}]}`
	event := named("gemini").hook.event
	m.write(".gemini/settings.json", fmt.Sprintf(`{"hooks": {"Other": [%[1]s], %[2]q: [%[1]s, %[3]s, %[1]s]}}`, ours, event, theirs))

	m.install("gemini")
	want := fmt.Sprintf(`{"hooks": {%q: [%s, %s]}`, event, ours, theirs)
	if got := m.read(".gemini/settings.json"); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestHookForAnotherServerStaysBesideOurs(t *testing.T) {
	m := newMachine(t)
	m.install("claude-code")
	m.edit(".claude/settings.json", `"matcher": "mcp__think__`, `"matcher": "mcp__scratch__`)

	m.install("claude-code")
	settings := m.read(".claude/settings.json")
	if !strings.Contains(settings, "mcp__scratch__think") || !strings.Contains(settings, `"matcher": "mcp__think__think"`) {
		t.Errorf("the settings are\n%s", settings)
	}
}

func TestHookWithAWiderMatcherIsEnough(t *testing.T) {
	for _, matcher := range []string{"", "*", "mcp__think__.*", "Bash|mcp__think__think"} {
		m := newMachine(t)
		m.install("claude-code")
		m.edit(".claude/settings.json", `"matcher": "mcp__think__think`, `"matcher": "`+matcher)
		if changed := m.changedBy(m.install("claude-code")); changed != "" {
			t.Errorf("with %q, install changed %s", matcher, changed)
		}
	}
}

func TestGeminisHookIsMovedBeforeTheTool(t *testing.T) {
	const settings = ".gemini/settings.json"
	const theirs = `{"hooks": [{"command": "lint"}]}`
	m := newMachine(t)
	ours := configfile.Compact(named("gemini").hook.newGroup(m.System))
	m.write(settings, fmt.Sprintf(`{"hooks": {"AfterTool": [%s, %s]}}`, ours, theirs))

	m.install("gemini")
	want := fmt.Sprintf(`{"hooks": {"AfterTool": [%s], "BeforeTool": [%s]}`, theirs, ours)
	if got := m.read(settings); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestClaudeCodesHookNeedsNoShellOnWindows(t *testing.T) {
	format := named("claude-code").hook
	for goos, want := range map[string]string{
		"linux":   `{"type":"command","command":"'/my tools/think-mcp' hook"}`,
		"windows": `{"type":"command","command":"/my tools/think-mcp","args":["hook"]}`,
	} {
		handler := format.newHandler(System{OS: goos, Binary: Binary{Path: "/my tools/think-mcp"}})
		if got := configfile.Compact(handler); got != want {
			t.Errorf("%s: got %s", goos, got)
		}
	}
}

func TestCodexHooksKeepTheirPlaces(t *testing.T) {
	const hooks = ".codex/hooks.json"
	const theirs = `{"hooks": [{"command": "lint"}]}`
	m := newMachine(t)
	m.write(hooks, `{"hooks": {"PostToolUse": []}}`)
	m.install("codex")
	m.edit(hooks, "}]}]", "}]}, "+theirs+"]")
	installed := m.read(hooks)

	plan := m.uninstall("codex")
	m.wantFile(hooks, `{"hooks": {"PostToolUse": [{"matcher":"mcp__think__think","hooks":[]}, `+theirs+`]}}`)
	if len(plan.Notes) != 1 {
		t.Errorf("the notes are %q", plan.Notes)
	}
	m.install("codex")
	m.wantFile(hooks, installed)

	// A place within our own group cannot be held.
	m.edit(hooks, ` hook"}`, ` hook"}, {"command": "audit"}`)
	if notes := fmt.Sprint(m.uninstall("codex").Notes); !strings.Contains(notes, "trust them again") {
		t.Errorf("the notes are %s", notes)
	}
}
