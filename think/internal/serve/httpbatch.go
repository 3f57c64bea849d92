package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
)

// serveBatch passes each message of a batch to mcp-go as a request of its own, so
// that all of its checks apply, and joins the answers.
func (e *endpoint) serveBatch(w http.ResponseWriter, r *http.Request, batch []byte) {
	revision := r.Header.Get(mcp.HeaderProtocolVersion)
	if refusal := batchRefusal(batch, revision); refusal != nil {
		writeJSON(w, http.StatusBadRequest, refusal)
		return
	}
	ctx, stop := context.WithCancel(r.Context())
	defer stop()

	var refusal *bufferedResponse
	answer := func(message []byte) []byte {
		response := &bufferedResponse{header: http.Header{}, status: http.StatusOK}
		e.serveMessage(response, r, message)
		text := bytes.TrimSpace(response.body.Bytes())
		if len(text) == 0 {
			return nil
		}
		// mcp-go answers in plain text only if it rejects the headers, which all the messages share.
		if !json.Valid(text) {
			refusal = response
			stop()
			return nil
		}
		return text
	}

	answered := false
	answerBatch(ctx, batch, answer, func(piece []byte) {
		w.Header().Set("Content-Type", "application/json")
		answered = true
		_, _ = w.Write(piece) // if the client has gone, ctx ends
	})
	switch {
	case answered:
	case refusal != nil:
		http.Error(w, string(bytes.TrimSpace(refusal.body.Bytes())), refusal.status)
	default:
		w.WriteHeader(http.StatusAccepted) // it held only notifications
	}
}

// A bufferedResponse keeps what a handler writes. As it cannot be flushed, mcp-go
// answers in plain JSON, never with a stream of events.
type bufferedResponse struct {
	header http.Header
	status int
	body   bytes.Buffer
}

func (b *bufferedResponse) Header() http.Header            { return b.header }
func (b *bufferedResponse) WriteHeader(status int)         { b.status = status }
func (b *bufferedResponse) Write(data []byte) (int, error) { return b.body.Write(data) }
