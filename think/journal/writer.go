package journal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"think-mcp/think"
)

const (
	lockPatience = 2 * time.Second
	lockRetry    = 20 * time.Millisecond // for later calls, until the lock comes free
	syncDelay    = 500 * time.Millisecond
)

// A Writer is a [think.Recorder] that appends to the log. It is safe for
// concurrent use.
//
// It holds no file open between calls, so the log can be pruned or deleted
// under it, on Windows too.
type Writer struct {
	dir string

	appending sync.Mutex // cheaper for goroutines to wait on than the file lock
	lockedOut bool       // the last call gave up waiting for the file lock

	mu       sync.Mutex
	unsynced []string    // day files written since the last sync
	timer    *time.Timer // starts the next sync

	syncing sync.Mutex
	syncErr error
}

// NewWriter returns a writer for the log in dir. It touches no file until the
// first thought.
func NewWriter(dir string) *Writer { return &Writer{dir: dir} }

// Record gives t an id and the time, and appends it. When it returns nil the
// thought survives the death of the process; within a second it survives a
// power cut. After an error, the next call starts afresh.
func (w *Writer) Record(ctx context.Context, t think.Thought) error {
	if t.Text == "" {
		return think.ErrBlank
	}
	w.appending.Lock()
	defer w.appending.Unlock()

	deadline := time.Now().Add(lockPatience)
	if w.lockedOut {
		deadline = time.Now().Add(lockRetry)
	}
	err := w.append(ctx, t, deadline)
	w.lockedOut = errors.Is(err, errLocked) && ctx.Err() == nil
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(w.dir, dirMode); err == nil {
			err = w.append(ctx, t, deadline)
		}
	}
	return err
}

func (w *Writer) append(ctx context.Context, t think.Thought, deadline time.Time) error {
	switch unlock, err := lock(ctx, filepath.Join(w.dir, writeLock), deadline); {
	case err == nil:
		defer unlock()
	case errors.Is(err, errLocked), errors.Is(err, fs.ErrNotExist):
		return err
	default:
		// The file system has no locks. A record is one write, so append anyway.
	}

	// The time is taken under the lock so that each file is in time order.
	t.ID, t.Time = strings.ToLower(rand.Text()[:12]), time.Now()
	line, err := Marshal(t)
	if err != nil {
		return err
	}
	if len(line) >= maxLine {
		return fmt.Errorf("the thought is over the log's limit of %d MiB", maxLine>>20)
	}
	path := dayPath(w.dir, dayOf(t.Time))
	if err := appendLine(path, line); err != nil {
		return err
	}
	w.syncSoon(path)
	return nil
}

func (w *Writer) syncSoon(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.unsynced) == 0 {
		w.timer = time.AfterFunc(syncDelay, func() { _ = w.Sync() })
	}
	if !slices.Contains(w.unsynced, path) {
		w.unsynced = append(w.unsynced, path)
	}
}

// appendLine adds a line in one write, first ending a last line that was torn.
func appendLine(path string, line []byte) error {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE|quickOpen, fileMode)
	if err != nil {
		return err
	}
	last := []byte{'\n'}
	size, err := f.Seek(0, io.SeekEnd)
	if err == nil && size > 0 {
		_, err = f.ReadAt(last, size-1)
	}
	if err == nil {
		if last[0] != '\n' {
			line = slices.Insert(line, 0, '\n')
		}
		_, err = f.Write(append(line, '\n'))
	}
	return errors.Join(err, f.Close())
}

// Sync flushes what was written to disk now, and reports the first sync that
// ever failed. Call it before the program exits.
func (w *Writer) Sync() error {
	w.syncing.Lock()
	defer w.syncing.Unlock()

	w.mu.Lock()
	paths := w.unsynced
	w.unsynced = nil
	if w.timer != nil {
		w.timer.Stop()
	}
	w.mu.Unlock()

	for _, path := range paths {
		if err := syncFile(path); w.syncErr == nil {
			w.syncErr = err
		}
	}
	return w.syncErr
}

func syncFile(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return ignoreMissing(err)
	}
	defer syncDir(filepath.Dir(path))
	return errors.Join(f.Sync(), f.Close())
}

// Check reports why a thought could not be written now, without creating the log.
func (w *Writer) Check() error {
	today, err := os.OpenFile(dayPath(w.dir, dayOf(time.Now())), os.O_RDWR, 0)
	if err == nil {
		err = today.Close()
	}
	if ignoreMissing(err) != nil {
		return err
	}
	for dir := w.dir; ; dir = filepath.Dir(dir) {
		probe, err := os.CreateTemp(dir, ".think-mcp-check-")
		if err == nil {
			return errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
		if ignoreMissing(err) != nil || dir == filepath.Dir(dir) {
			return err
		}
	}
}
