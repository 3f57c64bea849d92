package setup

import (
	"os"
	"strings"
	"testing"
)

const (
	msixPackage = "AppData/Local/Packages/Claude_pzs8sxrjxfjjc"
	msixConfig  = msixPackage + "/LocalCache/Roaming/Claude/claude_desktop_config.json"
	realConfig  = "AppData/Roaming/Claude/claude_desktop_config.json"
)

type locationCase struct {
	client   string
	systems  string
	variable string // is set to the folder x
	existing string // a file that is there already
	want     string // the files that install writes
}

func TestEachClientsFilesOnEachSystem(t *testing.T) {
	const all = "linux darwin windows"
	for _, c := range []locationCase{
		{"claude-code", all, "", "", ".claude.json .claude/settings.json"},
		{"claude-code", all, "CLAUDE_CONFIG_DIR", "", "x/.claude.json x/settings.json"},
		{"codex", all, "", "", ".codex/config.toml .codex/hooks.json"},
		{"codex", all, "CODEX_HOME", "", "x/config.toml x/hooks.json"},
		{"gemini", all, "", "", ".gemini/settings.json"},
		{"gemini", all, "GEMINI_CLI_HOME", "", "x/.gemini/settings.json"},
		{"opencode", all, "", "", ".config/opencode/opencode.json"},
		{"opencode", all, "", ".config/opencode/opencode.jsonc", ".config/opencode/opencode.jsonc"},
		{"opencode", all, "OPENCODE_CONFIG", "", "x"},
		{"opencode", all, "OPENCODE_CONFIG_DIR", "", "x/opencode.json"},
		{"opencode", all, "XDG_CONFIG_HOME", "", "x/opencode/opencode.json"},
		{"cursor", all, "", "", ".cursor/mcp.json"},
		{"claude-desktop", "linux", "", "", ".config/Claude/claude_desktop_config.json"},
		{"claude-desktop", "darwin", "", "", "Library/Application Support/Claude/claude_desktop_config.json"},
		{"claude-desktop", "windows", "APPDATA", "", "x/Claude/claude_desktop_config.json"},
		{"claude-desktop", "windows", "APPDATA", msixPackage + "/file", msixConfig},
		{"claude-desktop", "linux", "", ".config/Claude-3p/file", ".config/Claude/claude_desktop_config.json .config/Claude-3p/claude_desktop_config.json"},
		{"claude-desktop", "windows", "", "AppData/Local/Claude-3p/file", realConfig + " AppData/Local/Claude-3p/claude_desktop_config.json"},
		{"claude-desktop", "windows", "", "AppData/Roaming/Claude-3p/file", realConfig + " AppData/Roaming/Claude-3p/claude_desktop_config.json"},
		{"vscode", "linux", "", "", ".config/Code/User/mcp.json"},
		{"vscode", "linux", "XDG_CONFIG_HOME", "", "x/Code/User/mcp.json"},
		{"vscode", "darwin", "XDG_CONFIG_HOME", "", "Library/Application Support/Code/User/mcp.json"},
		{"vscode", "windows", "", "", "AppData/Roaming/Code/User/mcp.json"},
		{"vscode", "linux", "", ".config/Code - Insiders/User/settings.json", ".config/Code - Insiders/User/mcp.json"},
		{"vscode", "linux", "", ".config/Code/User/profiles/-3a1/settings.json", ".config/Code/User/mcp.json .config/Code/User/profiles/-3a1/mcp.json"},
		{"vscode", "linux", "", ".vscode-server/data/User/file", ".vscode-server/data/User/mcp.json"},
		{"claude-code", all, "", ".claude/.config.json", ".claude/.config.json .claude/settings.json"},
		{"copilot", all, "", "", ".copilot/mcp-config.json"},
		{"copilot", all, "COPILOT_HOME", "", "x/mcp-config.json"},
		{"qwen", all, "", "", ".qwen/settings.json"},
		{"qwen", all, "QWEN_HOME", "", "x/settings.json"},
	} {
		for goos := range strings.FieldsSeq(c.systems) {
			t.Run(c.client+" "+goos+" "+c.variable, func(t *testing.T) { c.run(t, goos) })
		}
	}
}

func (c locationCase) run(t *testing.T, goos string) {
	m := newMachine(t)
	m.OS = goos
	if c.variable != "" {
		m.variables[c.variable] = m.path("x")
	}
	isFound := func() bool { return named(c.client).isFound(m.System) }
	foundByVariable := c.variable == "OPENCODE_CONFIG"

	if isFound() && !foundByVariable {
		t.Error("found in an empty home")
	}
	if c.existing != "" {
		m.write(c.existing, "")
	}

	if got := m.changedBy(m.install(c.client)); got != c.want {
		t.Errorf("wrote %s, want %s", got, c.want)
	}
	if !isFound() {
		t.Error("not found after install")
	}
	if again := m.changedBy(m.install(c.client)); again != "" {
		t.Errorf("a second run changed %s", again)
	}

	m.uninstall(c.client)
	empty := "{}\n"
	if format := named(c.client).entry; !format.mayLackServers {
		empty = "{\n  \"" + format.servers + "\": {}\n}\n"
	}
	for name, content := range m.files() {
		if content != "" && content != empty {
			t.Errorf("uninstall left %q in %s", content, name)
		}
	}
}

func TestBackupsAreInTheCacheFolder(t *testing.T) {
	for goos, cache := range map[string]string{"linux": ".cache", "darwin": "Library/Caches", "windows": "AppData/Local"} {
		m := newMachine(t)
		m.OS = goos
		m.write(".cursor/mcp.json", `{"key": "secret"}`)
		m.install("cursor")
		if backups := glob(m.path(cache), "think-mcp/backups/*"); len(backups) != 1 || exists(m.path(".think-mcp")) {
			t.Errorf("%s has %q", goos, m.files())
		}
	}
}

const usersServers = `{"mcpServers": {"mine": {"command": "x"}}}`

func newMSIXMachine(t *testing.T) *machine {
	m := newMachine(t)
	m.OS = "windows"
	check(t, os.MkdirAll(m.path(msixPackage), 0o700))
	return m
}

func TestMSIXDesktopGetsTheFileThatItReads(t *testing.T) {
	m := newMSIXMachine(t)
	m.write(realConfig, usersServers)
	if got := m.changedBy(m.install("claude-desktop")); got != realConfig {
		t.Fatalf("with no copy in the package, wrote %s", got)
	}

	m.write(msixConfig, "{}")
	if got := m.changedBy(m.install("claude-desktop")); got != msixConfig {
		t.Fatalf("with a copy in the package, wrote %s", got)
	}

	m.uninstall("claude-desktop")
	m.wantFile(realConfig, usersServers)
	m.wantFile(msixConfig, "{\n  \"mcpServers\": {}\n}")
}
