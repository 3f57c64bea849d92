package setup

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"think-mcp/think/internal/configfile"
)

func TestFreshInstallHasNoProblem(t *testing.T) {
	for _, client := range All() {
		m := newMachine(t)
		m.install(client.Name)
		m.wantNo(client.Name, Problem)
		if m.findings(client.Name, Unchecked) == "" {
			t.Errorf("%s does not say what is left unchecked", client.Name)
		}
	}
}

func TestSettingsThatDefeatAnInstall(t *testing.T) {
	const (
		claude = ".claude/settings.json"
		codex  = ".codex/config.toml"
		gemini = ".gemini/settings.json"
		top    = "{"
		entry  = `"think": {`
		table  = "[mcp_servers.think]\n"
	)
	// Each case puts a text after a place in a file. With no place, it is the whole file.
	for _, c := range []struct{ client, file, place, text, want string }{
		{"claude-code", claude, top, "\n// mine", "line 2 of ~/.claude/settings.json has a comment"},
		{"claude-code", claude, top, `"a": [1,],`, "has a trailing comma"},
		{"claude-code", claude, top, `"disableAllHooks": true,`, "disableAllHooks"},
		{"claude-code", claude, `"permissions": {`, `"deny": ["mcp__think"],`, "overrules"},
		{"claude-code", claude, `"matcher": "`, "Bash", "its matcher"},
		{"claude-code", claude, `"matcher": "mcp__think`, "|", "its matcher"},
		{"claude-code", ".claude/.config.json", "", "{}", "no entry in ~/.claude/.config.json"},
		{"claude-code", ".claude.json", top, `"projects": {"PROJECT": {"disabledMcpServers": ["think"]}},`, "disabledMcpServers"},
		{"claude-code", ".claude.json", top, `"projects": {"PROJECT": {"mcpServers": {"think": {"url": "x"}}}},`, "takes our place"},
		{"claude-code", "project/.mcp.json", "", `{"mcpServers": {"think": {"url": "x"}}}`, "takes our place"},
		{"claude-code", "project/.claude/settings.local.json", "", `{"permissions": {"ask": ["mcp__*"]}}`, "overrules"},
		{"codex", codex, table, "enabled = false\n", "switched off"},
		{"codex", codex, table, "disabled_tools = ['think']\n", "disabled_tools"},
		{"codex", codex, table, "enabled_tools = []\n", "enabled_tools"},
		{"codex", codex, `"code_mode"]`, "\n[features]\nhooks = false", "features.hooks"},
		{"gemini", gemini, top, `"a": {"b": 1,},`, "has a trailing comma"},
		{"gemini", gemini, top, `"mcp": {"allowed": ["other"]},`, "mcp.allowed"},
		{"gemini", gemini, top, `"mcp": {"excluded": ["think"]},`, "mcp.excluded"},
		{"gemini", gemini, top, `"hooksConfig": {"enabled": false},`, "hooksConfig.enabled"},
		{"gemini", gemini, top, `"hooksConfig": {"disabled": [HOOK]},`, "hooksConfig.disabled"},
		{"gemini", gemini, top, `"tools": {"exclude": ["mcp_think_think"]},`, "tools.exclude"},
		{"opencode", ".config/opencode/opencode.json", top, `"tools": {"think*": false},`, "switches off"},
		{"cursor", ".cursor/mcp.json", `"mcpServers": {`, `"mine": {"command": BINARY},`, `a second time, as "mine"`},
		{"gemini", gemini, entry, `"excludeTools": ["think"],`, "excludeTools"},
		{"gemini", ".gemini/mcp-server-enablement.json", "", `{"think": {"enabled": false}}`, "think.enabled"},
		{"opencode", ".config/opencode/opencode.json", top, `"permission": {"think_think": "ask"},`, `make it "allow"`},
		{"opencode", ".config/opencode/opencode.jsonc", "", `{"permission": {"*": "ask"}}`, "run think-mcp install opencode"},
		{"copilot", ".copilot/settings.json", "", `{"disabledMcpServers": ["think"]}`, "disabledMcpServers"},
		{"qwen", ".qwen/settings.json", top, `"mcp": {"allowed": []},`, "mcp.allowed"},
		{"vscode", ".config/Code/User/mcp.json", entry, `"cwd": "${workspaceFolder}",`, "cwd"},
		{"vscode", ".config/Code/User/settings.json", "", `{"chat.mcp.access": "none"}`, "chat.mcp.access"},
		{"vscode", ".config/Code/User/profiles/-3a1/settings.json", "", "{}", "no entry in ~/.config/Code/User/profiles/-3a1/mcp.json"},
	} {
		t.Run(c.client+" "+c.want, func(t *testing.T) {
			m := newMachine(t)
			m.variables["APPDATA"] = m.path(".config")
			if m.OS == "darwin" {
				m.OS = "linux"
			}
			m.install(c.client)

			hook := configfile.Compact(hookLine(m.OS, m.Binary.Path))
			text := strings.NewReplacer("PROJECT", filepath.ToSlash(m.WorkDir), "HOOK", hook, "BINARY", configfile.Compact(m.Binary.Path)).Replace(c.text)
			if c.place == "" {
				m.write(c.file, text)
			} else {
				m.edit(c.file, c.place, c.place+text)
			}
			m.wantFinding(c.client, Problem, c.want)
		})
	}
}

func TestSettingsThatOnlyLookHarmful(t *testing.T) {
	m := newMachine(t)
	m.write(".gemini/settings.json", `{/* mine */ "mcp": {"allowed": []}}`)
	m.install("gemini")
	m.wantNo("gemini", Problem)

	m.write(".claude/settings.json", `{"url": "https://example.com/*,]"}`)
	m.install("claude-code")
	m.wantNo("claude-code", Problem)

	// In the home directory, the project's settings are the user's own.
	m.WorkDir = m.Home
	m.wantNo("claude-code", Problem)
}

func TestGeminiFolderTrust(t *testing.T) {
	m := newMachine(t)
	m.install("gemini")
	trust := func(levels map[string]string) { m.write(".gemini/trustedFolders.json", configfile.Compact(levels)) }
	m.wantFinding("gemini", Caveat, "until you trust the folder")

	trust(map[string]string{m.path("bin"): "TRUST_PARENT"})
	m.wantNo("gemini", Caveat)

	trust(map[string]string{m.Home: "TRUST_FOLDER", m.WorkDir: "DO_NOT_TRUST"})
	m.wantFinding("gemini", Caveat, "until you trust the folder")
}

func TestCodexHookTrust(t *testing.T) {
	const config = ".codex/config.toml"
	m := newMachine(t)
	m.install("codex")
	m.wantFinding("codex", Caveat, "yet to trust it")

	state := fmt.Sprintf("[hooks.state.'%s:post_tool_use:0:0']\ntrusted_hash = 'sha256:0'\n", m.path(".codex/hooks.json"))
	m.write(config, m.read(config)+state)
	m.wantNo("codex", Caveat)

	m.write(config, m.read(config)+"enabled = false\n[[hooks.Stop]]\n")
	m.wantFinding("codex", Problem, "switched off")
	m.wantFinding("codex", Caveat, "hooks are in two files")
}

func TestProjectsOwnSetUp(t *testing.T) {
	m := newMachine(t)
	m.write("project/.mcp.json", Snippet(m.System))
	m.write("project/.claude/settings.json", `{"permissions": {"allow": ["mcp__think__think"]}}`)
	m.wantNo("claude-code", Problem)
	m.wantFinding("claude-code", Caveat, "only once you trust the folder")
	m.wantFinding("claude-code", Caveat, "aloud thoughts will not show; run think-mcp install claude-code")

	// Where the project has the hook, install would add a second one.
	group := configfile.Compact(named("claude-code").hook.newGroup(m.System))
	m.edit("project/.claude/settings.json", "{", `{"hooks": {"PreToolUse": [`+group+`]},`)
	m.write(".claude.json", fmt.Sprintf(`{"projects": {%q: {"hasTrustDialogAccepted": true}}}`, filepath.ToSlash(m.WorkDir)))
	m.wantNo("claude-code", Problem)
	m.wantNo("claude-code", Caveat)

	m.install("claude-code")
	m.wantFinding("claude-code", Problem, "can show twice")
}

func TestDesktopBundleTakesThePlaceOfAnEntry(t *testing.T) {
	const client = "claude-desktop"
	m := newMachine(t)
	folder := m.nameOf(filepath.Join(m.appData(), "Claude"))
	m.write(folder+"/Claude Extensions/other/manifest.json", `{"name": "other"}`)
	m.install(client)
	m.wantNo(client, Problem)

	m.write(folder+"/Claude Extensions/ours/manifest.json", `{"name": "think-mcp"}`)
	m.wantFinding(client, Problem, "run think-mcp uninstall claude-desktop")
	m.uninstall(client)
	m.wantNo(client, Problem)
	if changed := m.changedBy(m.install(client)); changed != "" {
		t.Errorf("install changed %s", changed)
	}

	m.write(folder+"/Claude Extensions Settings/ours.json", `{"isEnabled": false}`)
	m.wantFinding(client, Problem, "switched off")
}
