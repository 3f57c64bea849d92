package serve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"think-mcp/think"
)

// serveUnread starts a server that has had one call and the end of its input, and
// whose answer nobody has read an hour later.
func serveUnread(ctx context.Context, t *testing.T) (answers *io.PipeReader, ended <-chan error) {
	answers, out := io.Pipe()
	t.Cleanup(func() { answers.Close() })
	result := make(chan error, 1)
	go func() { result <- recordTo(new([]think.Thought)).Stdio(ctx, strings.NewReader(call), out) }()
	time.Sleep(time.Hour)
	if len(result) > 0 {
		t.Fatal("it ended before its answer was read")
	}
	return answers, result
}

func TestEndOfInputWaitsForALateReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answers, ended := serveUnread(t.Context(), t)
		answer, _ := bufio.NewReader(answers).ReadString('\n')
		if err := <-ended; err != nil || !strings.Contains(answer, `"OK"`) {
			t.Errorf("answered %q and ended with %v", answer, err)
		}
	})
}

func TestClosedPipeEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answers, ended := serveUnread(t.Context(), t)
		answers.Close()
		if err := <-ended; !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("ended with %v", err)
		}
	})
}

func TestClosedPipeEndsItThoughTheInputGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, client := io.Pipe()
		defer client.Close()
		answers, out := io.Pipe()
		go func() {
			fmt.Fprintln(client, call)
			time.Sleep(time.Second)
			answers.Close()
		}()
		err := recordTo(new([]think.Thought)).Stdio(t.Context(), in, out)
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("ended with %v", err)
		}
	})
}

func TestSignalEndsTheWaitBeforeClientsKill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, signal := context.WithCancel(t.Context())
		_, ended := serveUnread(ctx, t)
		signal()
		start := time.Now()
		err := <-ended
		if took := time.Since(start); err != nil || took > 250*time.Millisecond {
			t.Errorf("ended with %v after %v", err, took)
		}
	})
}

func TestUnreadOutputIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		defer r.Close()
		o, sent := newOutbox(w), make(chan struct{}, 100)
		go func() {
			for range cap(sent) {
				o.send(make([]byte, 1<<20))
				sent <- struct{}{}
			}
		}()
		synctest.Wait()
		if len(sent) != maxUnread>>20+1 {
			t.Errorf("%d MiB were queued for a reader that takes nothing", len(sent))
		}
	})
}

// A server that is stopped between two writes then leaves no torn line.
func TestEachWriteIsWholeLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe() // a read takes from one write only
		defer r.Close()
		o := newOutbox(w)
		line := strings.Repeat("x", 999) + "\n"
		for range 100 {
			o.send([]byte(line))
		}
		buffer := make([]byte, 100*len(line))
		for unread := len(buffer); unread > 0; {
			size, err := r.Read(buffer)
			if err != nil || size%len(line) != 0 || size > writeSize {
				t.Fatalf("one write had %d bytes (%v)", size, err)
			}
			unread -= size
		}
	})
}
