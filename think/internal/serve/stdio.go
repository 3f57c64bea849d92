package serve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// stopPatience is how long the last answers may take after a signal. Claude Code
// kills a server half a second after asking it to stop.
const stopPatience = 50 * time.Millisecond

const inputBufferSize = 128 << 10

// Stdio serves one client, a message at a time and in order. At the end of in, it
// waits until every answer is written. It stops at once when ctx is done, and
// returns the error if a write to out fails.
//
// It stands in for mcp-go's own stdio transport, which reorders calls, drops them
// under load and at the end of input, and has no size limit.
func (s Server) Stdio(ctx context.Context, in io.Reader, out io.Writer) error {
	c := s.newConnection(out)
	defer c.service.warnings.flush()

	// A read cannot be interrupted, so it is left behind if the server stops first.
	finished := make(chan error, 1)
	go func() { finished <- c.serve(ctx, bufio.NewReaderSize(in, inputBufferSize)) }()
	select {
	case err := <-finished:
		c.out.drain(ctx)
		if ctx.Err() == nil {
			return errors.Join(err, c.out.writeError())
		}
	case <-c.out.broken:
		return c.out.writeError()
	case <-ctx.Done():
	}

	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopPatience)
	defer cancel()
	c.out.drain(stopping)
	return nil
}

// A connection is the one client of a stdio server. It is both our transport and
// mcp-go's [server.ClientSession].
type connection struct {
	service       *service
	out           *outbox
	notifications chan mcp.JSONRPCNotification

	runID  string // the session of thoughts that have no other
	client string // from the handshake
	roots  roots
}

func (s Server) newConnection(out io.Writer) *connection {
	c := &connection{
		out:           newOutbox(out),
		notifications: make(chan mcp.JSONRPCNotification, 16),
		runID:         newSessionID(),
	}
	c.service = s.start(c)
	askForRoots := func(context.Context, mcp.JSONRPCNotification) { c.roots.markOutdated() }
	c.service.protocol.AddNotificationHandler(string(mcp.MethodNotificationInitialized), askForRoots)
	c.service.protocol.AddNotificationHandler(mcp.MethodNotificationRootsListChanged, askForRoots)
	return c
}

func (c *connection) serve(ctx context.Context, in *bufio.Reader) error {
	ctx = c.service.protocol.WithContext(ctx, c)
	for ctx.Err() == nil && c.out.writeError() == nil {
		line, err := readFrame(in)
		c.serveFrame(ctx, line)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("reading stdin: %w", err)
		}
	}
	return nil
}

func (c *connection) serveFrame(ctx context.Context, line frame) {
	switch {
	case line.tooLarge:
		c.out.sendLine(tooLarge(line.id))
	case isBatch(line.text):
		c.serveBatch(ctx, line.text)
	case len(line.text) > 0:
		answer := c.answer(ctx, line.text)
		c.sendNotifications()
		if answer != nil {
			c.out.sendLine(answer)
		}
	}
	request := c.roots.nextRequest()
	if request != nil {
		c.out.sendLine(request)
	}
}

func (c *connection) serveBatch(ctx context.Context, batch []byte) {
	if refusal := batchRefusal(batch, ""); refusal != nil {
		c.out.sendLine(refusal)
		return
	}
	answer := func(message []byte) []byte { return c.answer(ctx, message) }
	answerBatch(ctx, batch, answer, c.out.send)
	c.sendLateNotifications()
}

// answer handles one message. It returns nil if that needs no answer.
func (c *connection) answer(ctx context.Context, message []byte) (answer []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = c.service.reportPanic(cause, message)
		}
	}()
	if HasTooManyValues(message) {
		return tooComplex(requestID(message))
	}

	ctx, rest := moveArguments(ctx, message)
	response := c.service.protocol.HandleMessage(ctx, rest)
	if response == nil {
		c.roots.takeAnswer(message) // mcp-go passes over a client's answers
		return nil
	}
	_, failed := response.(mcp.JSONRPCError)
	if failed && c.service.Filer.IsStray(message) {
		return nil
	}
	return encode(response)
}

// sendNotifications sends what mcp-go has queued.
func (c *connection) sendNotifications() {
	for len(c.notifications) > 0 {
		c.out.sendLine(encode(<-c.notifications))
	}
}

// sendLateNotifications leaves out progress, which must not follow its call's answer.
func (c *connection) sendLateNotifications() {
	for len(c.notifications) > 0 {
		notification := <-c.notifications
		if notification.Method != string(mcp.MethodNotificationProgress) {
			c.out.sendLine(encode(notification))
		}
	}
}

func (c *connection) handshake(_ context.Context, request *mcp.InitializeRequest) {
	c.client = request.Params.ClientInfo.Name
	c.roots.offered = request.Params.Capabilities.Roots != nil
}

func (c *connection) caller(ctx context.Context) caller {
	if server.IsModernRequest(ctx) { // it may be from another client than the handshake was
		return caller{session: c.runID}
	}
	return caller{client: c.client, session: c.runID, openFolder: c.roots.first}
}

func (c *connection) Initialize()       {}
func (c *connection) Initialized() bool { return true }
func (c *connection) SessionID() string { return "" }

func (c *connection) NotificationChannel() chan<- mcp.JSONRPCNotification { return c.notifications }
