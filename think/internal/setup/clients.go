// Package setup knows each MCP client's files. It sets clients up to use think-mcp,
// checks the set-up, and takes it out again.
package setup

import "think-mcp/think/internal/configfile"

// A Client is an MCP client, and what it needs for the tool to work well.
type Client struct {
	Name string // on the command line
	Next string // what is left for the person to do after an install

	// NeedsViewer is set if the client cannot show an aloud thought.
	NeedsViewer bool

	// configs returns the files that may hold its servers, and reads says which count.
	configs func(System) []string
	reads   readingOrder

	// settings returns the file of its permissions and hooks, if that is another one.
	settings func(System) string

	// project names the files by which a project adds to those.
	project projectFiles

	// findBundle looks for think-mcp installed as an extension, which needs no entry.
	findBundle func(configs []string) (bundle, bool)

	entry      entryFormat
	permission permission // nil if it needs none, or if we cannot give it
	hook       hookFormat

	// obstacles look for settings that defeat an install without a word.
	obstacles []obstacle

	// unchecked is what else can do so, but is not in the files that we read.
	unchecked string
}

// All returns the clients that can be set up. To add a client, add a row.
func All() []Client {
	const (
		comment       = configfile.Comment
		trailingComma = configfile.TrailingComma
		byteOrderMark = configfile.ByteOrderMark
	)
	return []Client{{
		Name:     "claude-code",
		Next:     "restart Claude Code",
		configs:  claudeCodeConfigs,
		settings: fileIn("CLAUDE_CONFIG_DIR", ".claude", "settings.json"),
		project: projectFiles{
			config:   ".mcp.json",
			settings: []string{".claude/settings.json", ".claude/settings.local.json"},
			section:  "projects",
		},
		entry:      entryFormat{servers: "mcpServers", kind: "stdio"},
		permission: allowRule("mcp__think__think"),
		hook:       hookFormat{event: "PreToolUse", matcher: "mcp__think__think", noShellOnWindows: true, plainMatcherIsExact: true},
		obstacles: []obstacle{
			cannotParse(comment, trailingComma),
			setting{hookPart, inSettings, keys("disableAllHooks")}.is(true),
			switchedOffInProject("disabledMcpServers"),
			setting{serverPart, inSettingsOfSharedEntry, keys("disabledMcpjsonServers")}.lists(serverName),
		},
		unchecked: "managed settings, and the flags that it is started with",
	}, {
		Name:        "claude-desktop",
		Next:        "quit Claude Desktop and open it again",
		NeedsViewer: true,
		configs:     claudeDesktopConfigs,
		findBundle:  findDesktopBundle,
		entry:       entryFormat{servers: "mcpServers"},
		obstacles:   []obstacle{cannotParse(comment, trailingComma), hidesServers},
		unchecked:   "whether the tool is allowed in the app, and your organisation's policy",
	}, {
		Name:       "codex",
		Next:       "restart Codex, and trust the hook when it asks",
		configs:    oneFile(fileIn("CODEX_HOME", ".codex", "config.toml")),
		settings:   fileIn("CODEX_HOME", ".codex", "hooks.json"),
		entry:      entryFormat{servers: "mcp_servers"},
		permission: entryList{"omit_tools_from", []string{"deferred", "code_mode"}},
		hook:       hookFormat{event: "PostToolUse", matcher: "mcp__think__think", trustedByPosition: true},
		obstacles: []obstacle{
			cannotParse(comment, trailingComma, byteOrderMark),
			setting{toolPart, inConfig, keys("mcp_servers", serverName, "disabled_tools")}.lists(toolName),
			setting{toolPart, inConfig, keys("mcp_servers", serverName, "enabled_tools")}.omits(toolName),
			setting{hookPart, inConfig, keys("features", "hooks")}.is(false),
			codexHooksInTwoFiles,
			codexHookNotTrusted,
		},
		unchecked: "profiles, a project's or a managed config, and whether it trusts a changed hook",
	}, {
		Name:       "gemini",
		Next:       "restart Gemini CLI",
		configs:    oneFile(fileIn("GEMINI_CLI_HOME", "", ".gemini/settings.json")),
		entry:      entryFormat{servers: "mcpServers"},
		permission: entrySwitches{"trust"},
		hook:       hookFormat{event: "BeforeTool", matcher: "mcp_think_think"},
		obstacles: []obstacle{
			cannotParse(trailingComma, byteOrderMark),
			setting{serverPart, inConfig, keys("mcp", "allowed")}.listsOnlyOthers(serverName),
			setting{serverPart, inConfig, keys("mcp", "excluded")}.lists(serverName),
			setting{serverPart, beside("mcp-server-enablement.json"), keys(serverName, "enabled")}.is(false),
			setting{toolPart, inConfig, keys("mcpServers", serverName, "includeTools")}.omits(toolName),
			setting{toolPart, inConfig, keys("mcpServers", serverName, "excludeTools")}.lists(toolName),
			setting{toolPart, inConfig, keys("tools", "exclude")}.lists("mcp_think_think"),
			setting{hookPart, inConfig, keys("hooksConfig", "enabled")}.is(false),
			geminiHookDisabled,
			geminiFolderNotTrusted,
		},
		unchecked: "a project's or the system's settings, and policy files",
	}, {
		Name:       "opencode",
		Next:       "restart OpenCode",
		configs:    openCodeConfigs,
		reads:      allMerged,
		entry:      entryFormat{servers: "mcp", kind: "local", commandIsList: true},
		permission: lastRuleWins("think_think"),
		obstacles: []obstacle{
			setting{toolPart, inConfig, keys("tools")}.switchesOff("think_think"),
		},
		unchecked: "a project's config, and the permissions of single agents",
	}, {
		Name:       "copilot",
		Next:       "restart Copilot CLI",
		configs:    oneFile(fileIn("COPILOT_HOME", ".copilot", "mcp-config.json")),
		entry:      entryFormat{servers: "mcpServers", kind: "local"},
		permission: entryList{"tools", []string{"*"}},
		obstacles: []obstacle{
			setting{serverPart, beside("settings.json"), keys("disabledMcpServers")}.lists(serverName),
		},
		unchecked: "a project's config, and your organisation's policy",
	}, {
		Name:       "qwen",
		Next:       "restart Qwen Code",
		configs:    oneFile(fileIn("QWEN_HOME", ".qwen", "settings.json")),
		entry:      entryFormat{servers: "mcpServers"},
		permission: entrySwitches{"trust", "alwaysLoadTools"},
		obstacles: []obstacle{
			cannotParse(trailingComma),
			setting{serverPart, inConfig, keys("mcp", "allowed")}.omits(serverName),
			setting{serverPart, inConfig, keys("mcp", "excluded")}.lists(serverName),
			setting{toolPart, inConfig, keys("mcpServers", serverName, "includeTools")}.omits(toolName),
			setting{toolPart, inConfig, keys("mcpServers", serverName, "excludeTools")}.lists(toolName),
		},
		unchecked: "a project's or the system's settings, and whether it trusts the folder",
	}, {
		// No permission: creating Cursor's permissions.json would replace the user's allow list.
		Name:        "cursor",
		Next:        "restart Cursor, and allow the tool when it asks",
		NeedsViewer: true,
		configs:     oneFile(fileInHome(".cursor/mcp.json")),
		entry:       entryFormat{servers: "mcpServers"},
		unchecked:   "whether the server is on and the tool is allowed in the app",
	}, {
		Name:    "vscode",
		Next:    "reload VS Code, and trust the server when it asks",
		configs: vsCodeConfigs,
		reads:   eachAlone,
		entry:   entryFormat{servers: "servers", kind: "stdio"},
		obstacles: []obstacle{
			setting{serverPart, inConfig, keys("servers", serverName, "cwd")}.is("${workspaceFolder}"),
			setting{serverPart, beside("settings.json"), keys("chat.mcp.access")}.is("none"),
		},
		unchecked: "whether the server is trusted and on in the app, and other machines' configs",
	}}
}
