package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/client"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/serve"
)

// maxHookEvent leaves room for a client that escapes more than the server's sender would.
const maxHookEvent = 4 * serve.MaxMessage

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook",
		Short: "Answer a client's hook event (install sets this up)",
		Long: `Read a client's hook event on stdin. If it is for an aloud thought, print the
message that puts the thought on screen. In Claude Code, also add to the call
the ids of its conversation and subagent, which the model does not see.

It prints nothing for another tool's event. It always exits 0, since a client
takes any other code as a reason to block the call.`,
		Example: `  echo '{"tool_input":{"thoughts":"Hello","visibility":"aloud"}}' | think-mcp hook`,
		// A bad flag would be an error, and so would block the call.
		DisableFlagParsing: true,
		Run: func(cmd *cobra.Command, args []string) {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				_ = cmd.Help()
				return
			}
			a.hook()
		},
	}
}

func (a *app) hook() {
	defer func() {
		if cause := recover(); cause != nil { // a panic would exit 2
			a.notef("the hook failed through a bug in think-mcp: %v", cause)
		}
	}()
	if isTerminal(a.stdin) {
		a.notef("waiting for a client's event on stdin; Ctrl-C stops; see %s", ownCommand("hook", "--help"))
	}
	event, _ := io.ReadAll(io.LimitReader(a.stdin, maxHookEvent))
	_, _ = io.Copy(io.Discard, a.stdin) // or the client would see a broken pipe
	if serve.HasTooManyValues(event) {
		return // the server is going to refuse the call
	}
	reply := client.ReplyToHook(event, render.Narration)
	if reply != nil {
		_, _ = a.stdout.Write(reply)
	}
}
