package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"

	"github.com/mark3labs/mcp-go/mcp"
)

// isBatch reports whether text is a list of messages, which revision 2025-03-26
// allows and mcp-go does not take.
func isBatch(text []byte) bool {
	return bytes.HasPrefix(text, []byte("[")) && json.Valid(text)
}

// batchRefusal returns the error for a batch that is not to be served, or nil. revision
// is the one that the transport names, if any.
func batchRefusal(batch []byte, revision string) []byte {
	inside := batch[1 : len(batch)-1]
	if len(bytes.TrimSpace(inside)) == 0 {
		return failure(nil, mcp.INVALID_REQUEST, "Empty batch")
	}
	if mcp.IsModernProtocol(revision) || hasModernMessage(batch) {
		return failure(nil, mcp.INVALID_REQUEST, "Batches are not allowed from revision 2026-07-28 on; send each message by itself")
	}
	return nil
}

func hasModernMessage(batch []byte) bool {
	for message := range messagesOf(batch) {
		var request struct {
			Params struct {
				Meta struct {
					Revision string `json:"io.modelcontextprotocol/protocolVersion"`
				} `json:"_meta"`
			}
		}
		_ = json.Unmarshal(message, &request) // what is no request names no revision
		if mcp.IsModernProtocol(request.Params.Meta.Revision) {
			return true
		}
	}
	return false
}

// messagesOf decodes one message at a time, since a batch may hold millions.
func messagesOf(batch []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		messages := json.NewDecoder(bytes.NewReader(batch))
		_, _ = messages.Token() // the opening bracket
		for messages.More() {
			var message json.RawMessage
			_ = messages.Decode(&message) // the batch is valid JSON
			if !yield(message) {
				return
			}
		}
	}
}

// answerBatch passes each message of a batch to answer, and the list of their answers
// to write. It writes piece by piece, since that list may be far larger than the
// batch. If no message has an answer, it writes nothing.
func answerBatch(ctx context.Context, batch []byte, answer func(message []byte) []byte, write func([]byte)) {
	begun := false
	for message := range messagesOf(batch) {
		if ctx.Err() != nil {
			break
		}
		reply := answer(message)
		if reply == nil {
			continue
		}
		separator := "["
		if begun {
			separator = ","
		}
		write(append([]byte(separator), reply...))
		begun = true
	}
	if begun {
		write([]byte("]\n"))
	}
}
