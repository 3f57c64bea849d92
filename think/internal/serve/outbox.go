package serve

import (
	"bytes"
	"context"
	"io"
	"runtime"
	"sync"
	"time"
)

const (
	// maxUnread is how far a reader may fall behind before the sender waits.
	maxUnread = 16 << 20
	// writeSize is small so that even a slow reader is seen to make progress.
	writeSize = 4 << 10
)

// An outbox writes in the background, so that a client that does not read cannot
// stop the server from taking its calls or from noticing their end.
type outbox struct {
	w        io.Writer
	progress chan struct{} // signalled after each write

	mu      sync.Mutex
	queue   []byte
	writing bool
	err     error
}

func newOutbox(w io.Writer) *outbox {
	return &outbox{w: w, progress: make(chan struct{}, 1)}
}

// send queues data. It is not for concurrent use.
func (o *outbox) send(data []byte) {
	o.mu.Lock()
	for len(o.queue) > maxUnread {
		o.mu.Unlock()
		<-o.progress
		o.mu.Lock()
	}
	o.queue = append(o.queue, data...)
	idle := !o.writing
	o.writing = true
	o.mu.Unlock()
	if idle {
		go o.write()
		runtime.Gosched() // lets it write before the sender blocks this thread in a read
	}
}

func (o *outbox) write() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue) > 0 {
		data := o.queue[:min(len(o.queue), writeSize)]
		if i := bytes.LastIndexByte(data, '\n'); i >= 0 { // so that giving up tears no line
			data = data[:i+1]
		}
		o.mu.Unlock()
		_, err := o.w.Write(data)
		o.mu.Lock()
		if o.queue = o.queue[len(data):]; err != nil {
			o.queue, o.err = nil, err
		}
		select {
		case o.progress <- struct{}{}:
		default:
		}
	}
	o.writing = false
}

// state reports whether anything waits to be written, and whether a write failed.
func (o *outbox) state() (pending, broken bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.queue) > 0, o.err != nil
}

// drain waits until all is written, or the reader has taken nothing for patience.
func (o *outbox) drain(ctx context.Context, patience time.Duration) {
	for pending, _ := o.state(); pending; pending, _ = o.state() {
		select {
		case <-o.progress:
		case <-time.After(patience):
			return
		case <-ctx.Done():
			return
		}
	}
}
