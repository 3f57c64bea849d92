package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"think-mcp/think/internal/disk"
)

// A prune erases lines by putting a new file in a day's place. A thought that was
// appended to the old file just then would be lost, and these locks prevent that.
// They are files of their own, since the day files get replaced.
const (
	// appendLock is held by a writer while it appends, which also keeps a file in
	// time order.
	appendLock = ".lock"

	// replaceLock is held by a prune, together with appendLock, while it replaces a
	// file. A writer that cannot get appendLock, because another one was suspended
	// while holding it, shares this lock instead, and so is still safe from prunes.
	replaceLock = ".prune.lock"

	// pruneQueueLock makes prunes take turns.
	pruneQueueLock = ".prune.queue"
)

// quickOpen means nothing for a regular file, but spares package os four system
// calls to set the flag and unset it.
const quickOpen = syscall.O_NONBLOCK

const (
	lockPollInterval = time.Millisecond

	// prunePatience is how long a prune waits for a lock.
	prunePatience = 10 * time.Second
)

var errLocked = errors.New("locked by another process")

// A fileLock is one of the locks of a log's folder.
type fileLock struct {
	dir, name string
	shared    bool // with others who share it
}

// take waits for the lock for up to patience, and returns the function that releases it.
func (l fileLock) take(ctx context.Context, patience time.Duration) (release func(), err error) {
	file := flock.New(l.path(), flock.SetFlag(os.O_RDONLY|quickOpen))
	deadline := time.Now().Add(patience)
	for {
		held, err := l.try(file)
		if err != nil {
			return nil, err
		}
		if held {
			return func() { _ = file.Unlock() }, nil
		}
		if ctx.Err() != nil || !time.Now().Before(deadline) {
			return nil, fmt.Errorf("%s is %w", l.path(), errLocked)
		}
		time.Sleep(lockPollInterval)
	}
}

// try takes the lock if it is free, making its file if need be.
func (l fileLock) try(file *flock.Flock) (held bool, err error) {
	tryLock := file.TryLock
	if l.shared {
		tryLock = file.TryRLock
	}
	held, err = tryLock()
	if err == nil {
		return held, nil
	}
	if err := l.create(); err != nil {
		return false, err
	}
	return tryLock()
}

func (l fileLock) create() error {
	file, err := disk.OpenFile(l.path(), os.O_RDONLY|os.O_CREATE, fileMode)
	if err != nil {
		return err
	}
	disk.CopyOwner(l.path(), l.dir)
	return file.Close()
}

func (l fileLock) path() string { return filepath.Join(l.dir, l.name) }

// QueueForPrune waits until no other prune is at work in dir.
func QueueForPrune(ctx context.Context, dir string) (release func(), err error) {
	return fileLock{dir: dir, name: pruneQueueLock}.take(ctx, prunePatience)
}

// StopWriters takes both of the locks that a writer may append under.
func StopWriters(ctx context.Context, dir string) (release func(), err error) {
	explain := func(err error) error {
		if errors.Is(err, errLocked) {
			return fmt.Errorf("%w, probably a suspended server; resume it or end it", err)
		}
		return err
	}
	releaseAppend, err := fileLock{dir: dir, name: appendLock}.take(ctx, prunePatience)
	if err != nil {
		return nil, explain(err)
	}
	releaseReplace, err := fileLock{dir: dir, name: replaceLock}.take(ctx, prunePatience)
	if err != nil {
		releaseAppend()
		return nil, explain(err)
	}
	return func() {
		releaseReplace()
		releaseAppend()
	}, nil
}
