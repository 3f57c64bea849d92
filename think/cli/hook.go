package cli

import (
	"io"
	"os"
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
message that puts the thought on screen. In Claude Code and Gemini CLI, also
leave the server a note of the call's conversation, subagent and folder, in
~/.cache/think-mcp/notes. A note holds none of the thought's text.

It never changes a call, and prints nothing for an inner thought or another
tool. It always exits 0, since any other code could block the call.`,
		Example: `  echo '{"tool_input":{"thoughts":"Hello","visibility":"aloud"}}' |
    think-mcp hook`,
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
	hook := client.Hook{Notes: hookNotes(), Narrate: render.Narration}
	reply, err := hook.Answer(event)
	if reply != nil {
		_, _ = a.stdout.Write(reply)
	}
	if err != nil {
		a.notef("the server may not learn this thought's conversation: %v", err)
	}
}

func hookNotes() client.Notes {
	homeDir, _ := os.UserHomeDir() // with no home there are no notes
	return client.NotesIn(homeDir)
}
