package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/disk"
)

const (
	// A writer waits this long for other writers, and then this long for a prune.
	appendPatience  = time.Second
	replacePatience = 2 * time.Second

	// Every record repeats its origin, so a huge name would swell the whole log.
	maxNameLength = 512
	maxPathLength = 4096
)

// A Writer is a [think.Recorder] that appends to the log. It is safe for
// concurrent use.
//
// It holds no file open between calls, so the log can be pruned or deleted
// under it, on Windows too. Keeping the files open would save only a few
// microseconds a call, and need a second writer for Windows.
type Writer struct {
	dir    string
	syncer syncer

	// mu is held while appending. It is cheaper to wait for than a lock on a file.
	mu sync.Mutex
	// stuck has the locks that the last try waited for in vain. Their holder is
	// probably suspended, so later calls do not wait for them again.
	stuck map[fileLock]bool
}

// NewWriter returns a writer for the log in dir. It touches no file until the
// first thought.
func NewWriter(dir string) *Writer { return &Writer{dir: dir, stuck: map[fileLock]bool{}} }

// Record gives t an id and the time, and appends it. When it returns nil the
// thought survives the death of the process; within a second it survives a
// power cut. After an error, the next call starts afresh.
//
// A name or an id of more than 512 bytes is shortened.
func (w *Writer) Record(ctx context.Context, t think.Thought) error {
	if t.Text == "" {
		return think.ErrBlank
	}
	t = shortenOrigin(t)
	if t.Session == LastSession {
		t.Session += "-run" // or no filter could select it
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	err := w.append(ctx, t)
	if !isMissing(err) {
		return err
	}
	if err := disk.MkdirAll(w.dir, dirMode); err != nil {
		return err
	}
	return w.append(ctx, t)
}

// Sync flushes what was written to disk now, and reports the first sync that
// ever failed. Call it before the program exits.
func (w *Writer) Sync() error { return w.syncer.syncNow() }

func (w *Writer) append(ctx context.Context, t think.Thought) error {
	release, err := w.lock(ctx)
	if err != nil {
		return err
	}
	defer release()

	t.ID = strings.ToLower(rand.Text()[:12])
	t.Time = time.Now() // under the lock, so that each file is in time order
	line, err := Marshal(t)
	if err != nil {
		return err
	}
	if len(line) >= maxLine {
		return fmt.Errorf("the thought is over the log's limit of %d MiB", maxLine>>20)
	}
	path := DayPath(w.dir, dayOf(t.Time))
	if err := appendLine(path, line); err != nil {
		return err
	}
	w.syncer.syncSoon(path)
	return nil
}

// lock keeps prunes from replacing a file until release is called. See lock.go.
func (w *Writer) lock(ctx context.Context) (release func(), err error) {
	release, err = w.take(ctx, fileLock{dir: w.dir, name: appendLock}, appendPatience)
	if err == nil {
		clear(w.stuck) // so no prune is stuck either
		return release, nil
	}

	release, err = w.take(ctx, fileLock{dir: w.dir, name: replaceLock, shared: true}, replacePatience)
	locksWork := err == nil || errors.Is(err, errLocked)
	if locksWork || isMissing(err) {
		return release, err
	}
	// Where neither lock can be had, as on a file system with no locks, no prune can
	// run. A record is one write, which does not mix with other writers' records.
	return func() {}, nil
}

func (w *Writer) take(ctx context.Context, l fileLock, patience time.Duration) (release func(), err error) {
	if w.stuck[l] {
		patience = 0
	}
	release, err = l.take(ctx, patience)
	w.stuck[l] = errors.Is(err, errLocked) && ctx.Err() == nil
	return release, err
}

// appendLine adds a line in one write. If the file's last line was torn, it ends that first.
func appendLine(path string, line []byte) (err error) {
	file, err := disk.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE|quickOpen, fileMode)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if size == 0 {
		disk.CopyOwner(path, filepath.Dir(path))
	}
	ended, err := endsWithNewline(file, size)
	if err != nil {
		return err
	}
	if !ended {
		line = slices.Insert(line, 0, '\n')
	}
	_, err = file.Write(append(line, '\n'))
	return err
}

// endsWithNewline reports whether a file's first size bytes are whole lines.
func endsWithNewline(file io.ReaderAt, size int64) (bool, error) {
	if size == 0 {
		return true, nil
	}
	last := make([]byte, 1)
	_, err := file.ReadAt(last, size-1)
	return last[0] == '\n', err
}

func shortenOrigin(t think.Thought) think.Thought {
	t.Session = shorten(t.Session, maxNameLength)
	t.AgentID = shorten(t.AgentID, maxNameLength)
	t.Agent = shorten(t.Agent, maxNameLength)
	t.Client = shorten(t.Client, maxNameLength)
	t.CallID = shorten(t.CallID, maxNameLength)
	t.Branch = shorten(t.Branch, maxNameLength)
	t.Project = shorten(t.Project, maxPathLength)
	t.Repo = shorten(t.Repo, maxPathLength)
	return t
}

// shorten cuts s to limit bytes. A checksum at the end keeps different ids different.
func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := fmt.Sprintf("…%08x", crc32.ChecksumIEEE([]byte(s)))
	return strings.ToValidUTF8(s[:limit-len(end)], "") + end
}
