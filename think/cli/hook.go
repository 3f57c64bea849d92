package cli

import (
	"bytes"
	"io"

	"github.com/goccy/go-json"
	"github.com/spf13/cobra"

	"think-mcp/think"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/serve"
)

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook",
		Short: "Show an aloud thought in a client (install sets this up)",
		Long: `Read a client's after-tool event on stdin and, if it holds an aloud thought,
print the message that puts the thought on screen. For anything else it prints
nothing. It exits 0, since clients give other codes meanings of their own.`,
		Example:            `  echo '{"tool_input":{"thoughts":"Hello","visibility":"aloud"}}' | think-mcp hook`,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		Run:                func(*cobra.Command, []string) { a.hook() },
	}
}

func (a *app) hook() {
	if _, ok := terminal(a.stdin); ok {
		a.notef("waiting for a client's event on stdin; Ctrl-C stops; see think-mcp hook --help")
	}
	// An event holds the call's arguments, in the client's own spelling, and more.
	input, _ := io.ReadAll(io.LimitReader(a.stdin, 4*serve.MaxMessage))
	_, _ = io.Copy(io.Discard, a.stdin) // or the client sees a broken pipe
	var event struct {
		ToolInput any `json:"tool_input"`
	}
	if json.Unmarshal(bytes.TrimPrefix(input, []byte("\ufeff")), &event) != nil {
		return
	}
	if t, err := think.Parse(event.ToolInput); err == nil && t.Visibility == think.Aloud {
		out := json.NewEncoder(a.stdout)
		out.SetEscapeHTML(false)
		_ = out.Encode(map[string]string{"systemMessage": render.Bubble + " " + render.Text(t.Text)})
	}
}
