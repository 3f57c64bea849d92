// Package setup knows each MCP client's files. It sets clients up to use think-mcp,
// tells what a set-up would start, and takes it out again. It keeps no state, and reads
// no project's files.
package setup

import "think-mcp/think/internal/configfile"

// A Client is an MCP client, and what it needs for the tool to work well.
type Client struct {
	Name string // on the command line
	Next string // what is left for the person to do after an install
	Ask  string // how to see whether the client itself has the server

	// Caution is what the person must know before its files are changed.
	Caution string

	// NeedsViewer is set if the client cannot show an aloud thought.
	NeedsViewer bool

	// configs returns the files that may hold its servers.
	configs func(System) []edition

	// mergesConfigs is set if it reads all the files of an edition, and later ones win.
	// Otherwise the first that exists hides the others.
	mergesConfigs bool

	// settings returns the file of its permissions and hooks, if that is not the config.
	settings func(System) string

	// takesBundle is set if it can have think-mcp as an extension, which needs no entry.
	takesBundle bool

	// cannotParse is what makes it drop a JSON file.
	cannotParse []configfile.Quirk

	entry      entryFormat
	permission permission
	hook       hookFormat
}

// All returns the clients that can be set up. To add a client, add a row.
func All() []Client {
	const (
		comment       = configfile.Comment
		trailingComma = configfile.TrailingComma
		byteOrderMark = configfile.ByteOrderMark
	)
	return []Client{{
		Name:        "claude-code",
		Next:        "restart Claude Code",
		Ask:         "claude mcp get think",
		configs:     claudeCodeConfigs,
		settings:    fileIn("CLAUDE_CONFIG_DIR", ".claude", "settings.json"),
		cannotParse: []configfile.Quirk{comment, trailingComma},
		entry:       entryFormat{servers: "mcpServers", kind: "stdio", mayLackServers: true},
		// Without it, Claude Code asks at every thought, and -p refuses.
		permission: permission{path: configfile.Path{"permissions", "allow", configfile.End}, value: "mcp__think__think"},
		hook:       hookFormat{event: "PreToolUse", matcher: "mcp__think__think", noShellOnWindows: true},
	}, {
		Name:        "claude-desktop",
		Next:        "open Claude Desktop",
		Ask:         "Settings > Developer, or for the bundle Settings > Extensions",
		Caution:     "a running Claude Desktop may write its old config back; if it is running, quit it and run this again",
		NeedsViewer: true,
		configs:     claudeDesktopConfigs,
		takesBundle: true,
		cannotParse: []configfile.Quirk{comment, trailingComma},
		entry:       entryFormat{servers: "mcpServers"},
	}, {
		Name:        "codex",
		Next:        "restart Codex, and trust the hook when it asks",
		Ask:         "codex mcp get think",
		configs:     oneFile("CODEX_HOME", ".codex", "config.toml"),
		settings:    fileIn("CODEX_HOME", ".codex", "hooks.json"),
		cannotParse: []configfile.Quirk{comment, trailingComma, byteOrderMark},
		entry:       entryFormat{servers: "mcp_servers", mayLackServers: true},
		// Without it, the model is not offered the tool directly.
		permission: permission{entryKeys: configfile.Object{}.With("omit_tools_from", []string{"deferred", "code_mode"})},
		hook:       hookFormat{event: "PostToolUse", matcher: "mcp__think__think", trustedByPosition: true},
	}, {
		Name:        "gemini",
		Next:        "restart Gemini CLI",
		Ask:         "gemini mcp list",
		configs:     oneFile("GEMINI_CLI_HOME", "", ".gemini/settings.json"),
		cannotParse: []configfile.Quirk{trailingComma, byteOrderMark},
		entry:       entryFormat{servers: "mcpServers", mayLackServers: true},
		// Without it, Gemini CLI asks at every thought, and -p drops the tool.
		permission: permission{entryKeys: configfile.Object{}.With("trust", true)},
		hook:       hookFormat{event: "BeforeTool", matcher: "mcp_think_think"},
	}, {
		Name:          "opencode",
		Next:          "restart OpenCode",
		Ask:           "opencode mcp list",
		configs:       openCodeConfigs,
		mergesConfigs: true,
		entry:         entryFormat{servers: "mcp", kind: "local", commandIsList: true, mayLackServers: true},
		// OpenCode allows a tool that no rule covers. Of several rules, the last one wins.
		permission: permission{
			path:     configfile.Path{"permission", "think_think"},
			value:    "allow",
			onlyWith: configfile.Path{"permission", "*"},
		},
	}, {
		Name:       "copilot",
		Next:       "restart Copilot CLI",
		Ask:        "copilot mcp get think",
		configs:    oneFile("COPILOT_HOME", ".copilot", "mcp-config.json"),
		entry:      entryFormat{servers: "mcpServers", kind: "local"},
		permission: permission{entryKeys: configfile.Object{}.With("tools", []string{"*"})},
	}, {
		Name:        "qwen",
		Next:        "restart Qwen Code",
		Ask:         "qwen mcp list",
		configs:     oneFile("QWEN_HOME", ".qwen", "settings.json"),
		cannotParse: []configfile.Quirk{trailingComma},
		entry:       entryFormat{servers: "mcpServers", mayLackServers: true},
		permission:  permission{entryKeys: configfile.Object{}.With("trust", true).With("alwaysLoadTools", true)},
	}, {
		// No permission: creating Cursor's permissions.json would replace the user's allow list.
		Name:        "cursor",
		Next:        "restart Cursor, and allow the tool when it asks",
		Ask:         "the MCP page of Cursor's settings",
		NeedsViewer: true,
		configs:     oneFile("", ".cursor", "mcp.json"),
		entry:       entryFormat{servers: "mcpServers"},
	}, {
		Name:    "vscode",
		Next:    "reload VS Code, and trust the server when it asks",
		Ask:     "MCP: List Servers, in the Command Palette",
		configs: vsCodeConfigs,
		entry:   entryFormat{servers: "servers", kind: "stdio"},
	}}
}
