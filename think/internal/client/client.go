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

	// sendsSessionID is set if the sessionId in a call's _meta is the client's own id
	// for the conversation. From any other caller it is a name that someone chose.
	sendsSessionID bool

	// notesFrom is the label of the client whose hook leaves notes about its calls.
	notesFrom string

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

	// resumeInProject is set if the conversation goes on in the folder where that
	// command is run, and resumeNeedsProject if it is not even found from another.
	resumeInProject, resumeNeedsProject bool

	// hookEvent is the event that our hook answers, and hookTool what that calls our tool.
	// If the client leaves notes, the event must come before the call.
	hookEvent, hookTool string
}

// known has a row for each client, or for each part of one that behaves in its own way.
// Package setup has its files.
var known = []client{{
	label:           "claude-code",
	names:           []string{"claude-code"},
	sessionVariable: "CLAUDE_CODE_SESSION_ID",
	notesFrom:       "claude-code",
	resume:          []string{"claude", "--resume"},
	resumeInProject: true,
	hookTool:        "mcp__think__think",
	hookEvent:       "PreToolUse",
}, {
	label:           "claude-desktop",
	names:           []string{"claude-ai"},
	longLivedServer: true,
	noProject:       true,
}, {
	label:           "claude-desktop", // Cowork, and the Code tab, which runs Claude Code's hooks
	names:           []string{"local-agent-mode-*"},
	notesFrom:       "claude-code",
	longLivedServer: true,
	noProject:       true,
}, {
	label:          "codex",
	names:          []string{"codex-mcp-client"},
	sendsSessionID: true,
	resume:         []string{"codex", "resume"},
	hookTool:       "mcp__think__think",
	hookEvent:      "PostToolUse",
}, {
	label:              "gemini",
	names:              []string{"gemini-cli-mcp-client"},
	notesFrom:          "gemini",
	resume:             []string{"gemini", "--resume"},
	resumeInProject:    true,
	resumeNeedsProject: true,
	hookTool:           "mcp_think_think",
	hookEvent:          "BeforeTool",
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
