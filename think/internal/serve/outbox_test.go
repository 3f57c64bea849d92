package serve

import (
	"bytes"
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"think-mcp/think"
)

func TestDrainWaitsForASlowReaderButNotForAStoppedOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		defer r.Close()
		o := newOutbox(w)
		o.send(bytes.Repeat([]byte("x"), 30*writeSize))
		go func() {
			for range 20 {
				time.Sleep(readerPatience / 2)
				_, _ = io.CopyN(io.Discard, r, writeSize)
			}
		}()
		start := time.Now()
		o.drain(t.Context(), readerPatience)
		if waited := time.Since(start); waited != 11*readerPatience {
			t.Errorf("waited %v, want all of the reading and one patience more", waited)
		}
	})
}

func TestStdioEndsWithinHalfASecondThoughNobodyReads(t *testing.T) {
	for _, signal := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			r, stuck := io.Pipe()
			defer r.Close()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			in, client := io.Pipe()
			defer client.Close()
			go func() {
				_, _ = io.WriteString(client, call+"\n")
				if synctest.Wait(); signal {
					stop()
				} else {
					client.Close()
				}
			}()
			var thoughts []think.Thought
			s, start := recordTo(&thoughts), time.Now()
			unread, stderr := io.Pipe()
			defer unread.Close()
			s.Stderr = stderr
			err := s.Stdio(ctx, in, stuck, Surroundings{})
			if took := time.Since(start); err != nil || took > 350*time.Millisecond || len(thoughts) != 1 {
				t.Errorf("signal %t: ended with %v after %v", signal, err, took)
			}
		})
	}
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
