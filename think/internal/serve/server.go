// Package serve carries the think tool over stdio and Streamable HTTP. All
// protocol logic is mcp-go's.
package serve

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"think-mcp/think"
)

// MaxMessage is the size of the largest message that is accepted, in bytes.
const MaxMessage = 4 << 20

// A Server is what both transports need.
type Server struct {
	Version     string
	Description string // replaces the tool's own, if set
	Recorder    think.Recorder
	Stderr      io.Writer // hears of thoughts that could not be recorded
}

// A transport is what a way of serving adds to the tool.
type transport interface {
	// initialized hears of a client's handshake, before it is answered.
	initialized(ctx context.Context, client string)
	// complete fills in what the request did not say about a thought.
	complete(ctx context.Context, t *think.Thought)
}

// start returns the protocol server, and a warner to flush when it is done.
func (s Server) start(via transport) (*server.MCPServer, *warner) {
	var hooks server.Hooks
	hooks.AddAfterInitialize(func(ctx context.Context, _ any, r *mcp.InitializeRequest, _ *mcp.InitializeResult) {
		via.initialized(ctx, r.Params.ClientInfo.Name)
	})
	core := server.NewMCPServer("think-mcp", s.Version,
		server.WithInstructions(think.Instructions),
		server.WithToolCapabilities(false), // else subscriptions/listen never returns
		server.WithHooks(&hooks),
	)

	warnings := &warner{out: newOutbox(s.Stderr)}
	tool := think.Tool()
	tool.Description = cmp.Or(s.Description, tool.Description)
	core.AddTool(tool, think.Handler(think.RecorderFunc(func(ctx context.Context, t think.Thought) error {
		via.complete(ctx, &t)
		err := s.Recorder.Record(ctx, t)
		if err != nil && ctx.Err() == nil {
			warnings.warn(fmt.Sprintf("thoughts are not being logged: %q; run think-mcp doctor", err))
		}
		return err
	})))
	return core, warnings
}

// A warner reports a failure once, however often it repeats: some clients show
// every line of stderr as an error.
type warner struct {
	out  *outbox
	mu   sync.Mutex
	last string
}

func (w *warner) warn(message string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if message != w.last {
		w.last = message
		w.out.send([]byte("think-mcp: " + message + "\n"))
	}
}

func (w *warner) flush() { w.out.drain(context.Background(), 50*time.Millisecond) }
