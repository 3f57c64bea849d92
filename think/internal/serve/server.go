// Package serve carries the think tool over stdio and Streamable HTTP. All protocol
// logic is mcp-go's, and all that is particular to a client comes from a [Filer].
package serve

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/google/uuid"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"think-mcp/think"
)

// A Server is what both transports need.
type Server struct {
	Version     string
	Description string // replaces the tool's own, if set
	Recorder    think.Recorder
	Filer       Filer
	Narrate     func(think.Thought) string // words an aloud thought for the person
	Stderr      io.Writer                  // is told of failures
	Remedy      func() string              // says what to do when thoughts cannot be recorded
}

// A Filer knows the ways of particular clients.
type Filer interface {
	// File fills in where a call's thought comes from, as far as that can be told.
	// openFolder is the client's first root, if it has named one.
	File(t *think.Thought, call mcp.CallToolRequest, openFolder string)

	// ShowsProgress reports whether a progress message for this call stays on screen.
	ShowsProgress(call mcp.CallToolRequest) bool

	// IsStray reports whether a message that is not MCP should get no error either.
	IsStray(message []byte) bool
}

// A transport is a way of serving the tool.
type transport interface {
	// handshake is told of a client's initialize request, before that is answered.
	handshake(ctx context.Context, request *mcp.InitializeRequest)

	// caller returns what the transport knows about the sender of the request in hand.
	caller(ctx context.Context) caller
}

// A caller is what a transport can tell where a call itself does not.
type caller struct {
	client     string
	session    string
	openFolder string
}

// A service is the tool, being served over one transport.
type service struct {
	Server
	via      transport
	protocol *server.MCPServer
	warnings *warner
}

// start returns the service. The caller flushes its warnings when it is done.
func (s Server) start(via transport) *service {
	var hooks server.Hooks
	hooks.AddAfterInitialize(func(ctx context.Context, _ any, request *mcp.InitializeRequest, _ *mcp.InitializeResult) {
		via.handshake(ctx, request)
	})
	protocol := server.NewMCPServer("think-mcp", s.Version,
		server.WithInstructions(think.Instructions),
		server.WithToolCapabilities(false), // or subscriptions/listen would never return
		server.WithHooks(&hooks),
	)
	running := &service{Server: s, via: via, protocol: protocol, warnings: newWarner(s.Stderr)}

	tool := think.Tool()
	tool.Description = cmp.Or(s.Description, tool.Description)
	protocol.AddTool(tool, running.handleCall)
	return running
}

func (s *service) handleCall(ctx context.Context, call mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if arguments, ok := decodedArguments(ctx); ok {
		call.Params.Arguments = arguments
	}
	accept := func(ctx context.Context, t think.Thought) error {
		s.file(ctx, &t, call)
		s.narrate(ctx, t, call)
		return s.record(ctx, t)
	}
	return think.Handler(think.RecorderFunc(accept))(ctx, call)
}

// file completes a thought's origin.
func (s *service) file(ctx context.Context, t *think.Thought, call mcp.CallToolRequest) {
	from := s.via.caller(ctx)
	t.Client = cmp.Or(t.Client, from.client)
	s.Filer.File(t, call, from.openFolder)
	t.Session = cmp.Or(t.Session, from.session)
}

// narrate shows an aloud thought as the call's progress, in a client that keeps that
// on screen. The model gets only the result.
func (s *service) narrate(ctx context.Context, t think.Thought, call mcp.CallToolRequest) {
	if t.Visibility != think.Aloud || call.Params.Meta == nil || !s.Filer.ShowsProgress(call) {
		return
	}
	progress := mcp.NewProgressNotification(call.Params.Meta.ProgressToken, 1, nil, new(s.Narrate(t)))
	_ = s.protocol.SendProgressNotificationToClient(ctx, progress) // the thought is logged all the same
}

func (s *service) record(ctx context.Context, t think.Thought) error {
	err := s.Recorder.Record(ctx, t)
	if err == nil {
		s.warnings.allIsWell()
	} else if ctx.Err() == nil {
		s.warnings.warn(fmt.Sprintf("thoughts are not being logged: %q; %s", err, s.Remedy()))
	}
	return err
}

// reportPanic tells stderr of a panic, and returns the answer to the message that caused it.
func (s *service) reportPanic(cause any, message []byte) []byte {
	s.warnings.warn(fmt.Sprintf("a call failed through a bug in think-mcp: %q", fmt.Sprint(cause)))
	return failure(requestID(message), mcp.INTERNAL_ERROR, fmt.Sprint("Internal error: ", cause))
}

// newSessionID is for a session that has no id from its client. The prefix keeps it from
// being taken for the id of a conversation that can be resumed.
func newSessionID() string { return "run-" + uuid.NewString() }
