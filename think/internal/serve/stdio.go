package serve

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/google/uuid"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"think-mcp/think"
)

// Claude Code kills a server half a second after asking it to stop.
const (
	readerPatience = 250 * time.Millisecond // at the end of input, for a client that has stopped reading
	stopPatience   = 50 * time.Millisecond  // after a signal, for the last answers
)

// Surroundings is what the process that a client started knows about its thoughts.
type Surroundings struct {
	Dir           string // the working directory, with links resolved
	ClaudeSession string // the value of CLAUDE_CODE_SESSION_ID
}

// Stdio serves one client, a message at a time and in order, until in ends, out
// breaks or ctx is done.
//
// It stands in for mcp-go's own stdio transport, which reorders calls, drops them
// under load and at the end of input, and has no size limit.
func (s Server) Stdio(ctx context.Context, in io.Reader, out io.Writer, around Surroundings) error {
	c := &connection{
		around:        around,
		run:           uuid.NewString(),
		out:           newOutbox(out),
		notifications: make(chan mcp.JSONRPCNotification, 16),
	}
	core, warnings := s.start(c)
	defer warnings.flush()
	c.core = core
	core.Use(c.restoreArguments)

	done := make(chan error, 1)
	go func() { done <- c.serve(core.WithContext(ctx, c), bufio.NewReaderSize(in, 128<<10)) }()
	select {
	case err := <-done:
		c.out.drain(ctx, readerPatience)
		if ctx.Err() == nil {
			if unsent, _ := c.out.state(); unsent {
				warnings.warn("every call was handled, but the last answers were dropped, as nobody was reading stdout")
			}
			return err
		}
	case <-ctx.Done():
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopPatience)
	defer cancel()
	c.out.drain(last, stopPatience)
	return nil
}

// A connection is the one client of a stdio server, and its [server.ClientSession].
type connection struct {
	core          *server.MCPServer
	around        Surroundings
	run           string // the session of thoughts that have no other
	out           *outbox
	notifications chan mcp.JSONRPCNotification

	client    string         // from the handshake
	arguments map[string]any // lifted out of the message in hand
}

func (c *connection) serve(ctx context.Context, in *bufio.Reader) error {
	for ctx.Err() == nil {
		f, err := readFrame(in)
		switch {
		case f.tooLarge:
			c.out.send(append(failure(f.id, mcp.INVALID_REQUEST, fmt.Sprintf(
				"Message is over the limit of %d MiB (%d bytes); send a shorter one", MaxMessage>>20, MaxMessage)), '\n'))
		case bytes.HasPrefix(f.text, []byte("[")) && json.Valid(f.text):
			c.serveBatch(ctx, f.text)
		case len(f.text) > 0:
			answer := c.answer(ctx, f.text)
			c.sendNotifications()
			if answer != nil {
				c.out.send(append(answer, '\n'))
			}
		}
		if _, broken := c.out.state(); broken || errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return fmt.Errorf("reading stdin: %w", err)
		}
	}
	return nil
}

// serveBatch answers an array of messages, which revision 2025-03-26 allows. The
// answers go out one by one, since they may be far larger than the batch.
func (c *connection) serveBatch(ctx context.Context, batch []byte) {
	messages := json.NewDecoder(bytes.NewReader(batch))
	if _, _ = messages.Token(); !messages.More() {
		c.out.send(append(failure(nil, mcp.INVALID_REQUEST, "Empty batch"), '\n'))
		return
	}
	separator := "["
	for messages.More() && ctx.Err() == nil {
		var message json.RawMessage
		_ = messages.Decode(&message) // the batch is valid JSON
		if answer := c.answer(ctx, message); answer != nil {
			c.out.send(append([]byte(separator), answer...))
			separator = ","
		}
	}
	if separator == "," {
		c.out.send([]byte("]\n"))
	}
	c.sendNotifications()
}

// answer handles one message. It returns nil if that needs no answer.
func (c *connection) answer(ctx context.Context, message []byte) (answer []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = failure(requestID(message, lastBytes(message)), mcp.INTERNAL_ERROR, fmt.Sprint("Internal error: ", cause))
		}
		c.arguments = nil
	}()
	var rest []byte
	rest, c.arguments = liftArguments(message)
	response := c.core.HandleMessage(ctx, rest)
	if response == nil {
		return nil
	}
	return encode(response)
}

// restoreArguments gives a tool the arguments that were lifted out of its call.
func (c *connection) restoreArguments(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if c.arguments != nil {
			request.Params.Arguments = c.arguments
		}
		return next(ctx, request)
	}
}

func (c *connection) sendNotifications() {
	for len(c.notifications) > 0 {
		c.out.send(append(encode(<-c.notifications), '\n'))
	}
}

func failure(id json.RawMessage, code int, message string) []byte {
	return encode(mcp.NewJSONRPCError(mcp.NewRequestId(id), code, message, nil))
}

// encode panics on a message that has no JSON form, which would be a bug.
func encode(message any) []byte {
	text, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return text
}

func (c *connection) initialized(_ context.Context, client string) { c.client = client }

func (c *connection) complete(ctx context.Context, t *think.Thought) {
	if !server.IsModernRequest(ctx) {
		t.Client = cmp.Or(t.Client, c.client)
	}
	// Any client started from Claude Code inherits the variable, but not the conversation.
	if t.Client == "claude-code" {
		t.Session = cmp.Or(t.Session, c.around.ClaudeSession)
	}
	t.Session = cmp.Or(t.Session, c.run)
	// The root, and wherever Claude Desktop starts its servers, is no project.
	if dir := c.around.Dir; dir != filepath.Dir(dir) && t.Client != "claude-ai" {
		t.Project = dir
	}
}

func (c *connection) Initialize()       {}
func (c *connection) Initialized() bool { return true }
func (c *connection) SessionID() string { return "" }

func (c *connection) NotificationChannel() chan<- mcp.JSONRPCNotification { return c.notifications }
