// Package client knows how each MCP client behaves while it runs: what it calls itself,
// how its calls are filed, what its hook is told, and how a conversation is resumed.
package client

import (
	"cmp"
	"strings"
)

// A client is how an MCP client shows up in its calls, and what that tells about
// the conversation and the project that a thought belongs to.
type client struct {
	label string // the name that install takes

	// names are what the client calls itself in MCP. A final * stands for any ending.
	names []string

	// sessionVariable names the environment variable that holds the id of the
	// conversation in which the client started the server.
	sessionVariable string

	// longLivedServer is set if one server lives through many conversations, and
	// the calls do not say which one they belong to.
	longLivedServer bool

	// noProject is set if no folder that the client names, or starts the server in,
	// is a project of the user's.
	noProject bool

	// narrationKey is a key in a call's _meta. Where a call has it, the client keeps
	// the call's last progress message on screen.
	narrationKey string

	// resume is the command that reopens a conversation, without the id.
	resume []string

	// resumeInProject is set if that command works only in the project's folder.
	resumeInProject bool

	// hookEvent and hookTool are the event and the tool that its hook is told of.
	hookEvent, hookTool string
}

// known has a row for each client. Package setup has its files.
var known = []client{{
	label:           "claude-code",
	names:           []string{"claude-code"},
	sessionVariable: "CLAUDE_CODE_SESSION_ID",
	resume:          []string{"claude", "--resume"},
	resumeInProject: true,
	hookEvent:       beforeTool,
	hookTool:        "mcp__think__think",
}, {
	label:           "claude-desktop",
	names:           []string{"claude-ai", "local-agent-mode-*"}, // the second is Cowork
	longLivedServer: true,
	noProject:       true,
}, {
	label:     "codex",
	names:     []string{"codex-mcp-client"},
	resume:    []string{"codex", "resume"},
	hookEvent: "PostToolUse",
	hookTool:  "mcp__think__think",
}, {
	label:     "gemini",
	names:     []string{"gemini-cli-mcp-client"},
	hookEvent: "AfterTool",
	hookTool:  "mcp_think_think",
}, {
	label: "opencode",
	names: []string{"opencode"},
}, {
	label: "copilot",
	names: []string{"copilot-cli"},
}, {
	label: "qwen",
	names: []string{"qwen-cli-mcp-client*"}, // it adds the server's name
}, {
	label:           "cursor",
	names:           []string{"cursor-vscode"},
	longLivedServer: true,
}, {
	label:        "vscode",
	names:        []string{"Visual Studio Code*", "code-server"},
	narrationKey: "vscode.conversationId",
}}

var unknown client

// Label returns the name that people know a client by, which is the one that
// install takes, given the name that it calls itself. An unknown client keeps its own.
func Label(name string) string { return cmp.Or(byOwnName(name).label, name) }

// byOwnName returns the client that calls itself name. For an unknown name it returns
// a client of which nothing is known.
func byOwnName(name string) *client {
	name, _, _ = strings.Cut(name, "/") // over HTTP it may be a User-Agent, with a version
	for i := range known {
		if known[i].hasName(name) {
			return &known[i]
		}
	}
	return &unknown
}

func (c *client) hasName(name string) bool {
	for _, pattern := range c.names {
		start, anyEnding := strings.CutSuffix(pattern, "*")
		if name == pattern || (anyEnding && strings.HasPrefix(name, start)) {
			return true
		}
	}
	return false
}
