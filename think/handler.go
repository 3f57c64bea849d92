package think

import (
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// Handler returns the tool's handler, which passes each accepted thought to r,
// with the session, client and call id that the request gives.
//
// It answers "OK" and nothing else, since an echo would double the tokens. If r
// fails, the agent goes on with "OK (not logged: CAUSE)". A call that [Parse]
// refuses gets a tool error and is not recorded.
func Handler(r Recorder) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		t, err := Parse(request.Params.Arguments)
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		meta := request.Params.Meta
		t.Session = sessionID(ctx, meta)
		t.Client = clientName(ctx, meta)
		t.CallID = metaString(meta, "claudecode/toolUseId", "callId")
		if err := r.Record(ctx, t); err != nil {
			return mcp.NewToolResultText(fmt.Sprintf("OK (not logged: %v)", err)), nil
		}
		return mcp.NewToolResultText("OK"), nil
	}
}

func sessionID(ctx context.Context, meta *mcp.Meta) string {
	if id := metaString(meta, "threadId", "vscode.conversationId"); id != "" {
		return id
	}
	// mcp-go's stdio transport gives every run the id "stdio", which tells nothing apart.
	if session := server.ClientSessionFromContext(ctx); session != nil && session.SessionID() != "stdio" {
		return session.SessionID()
	}
	return ""
}

func clientName(ctx context.Context, meta *mcp.Meta) string {
	info, _ := meta.GetMetaField(mcp.MetaKeyClientInfo).(map[string]any)
	name, _ := info["name"].(string)
	// A modern request speaks for itself: the session holds the last caller's name.
	if name != "" || server.IsModernRequest(ctx) {
		return name
	}
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		return session.GetClientInfo().Name
	}
	return ""
}

// metaString returns the first of the keys that holds a string.
func metaString(meta *mcp.Meta, keys ...string) string {
	for _, key := range keys {
		if value, _ := meta.GetMetaField(key).(string); value != "" {
			return value
		}
	}
	return ""
}
