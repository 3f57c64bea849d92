package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"think-mcp/think/internal/disk"
)

const syncDelay = 500 * time.Millisecond

// A syncer flushes a writer's files to disk in the background, since waiting for
// the disk would take far longer than the rest of a call.
type syncer struct {
	mu      sync.Mutex
	pending []string    // the files written since the last sync
	timer   *time.Timer // starts the next sync

	syncing  sync.Mutex // held during a sync, so that syncNow waits for one under way
	firstErr error
}

// syncSoon has path flushed within syncDelay.
func (s *syncer) syncSoon(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pending) == 0 {
		s.timer = time.AfterFunc(syncDelay, func() { _ = s.syncNow() })
	}
	if !slices.Contains(s.pending, path) {
		s.pending = append(s.pending, path)
	}
}

// syncNow flushes the pending files, and returns the first error of any sync so far.
func (s *syncer) syncNow() error {
	s.syncing.Lock()
	defer s.syncing.Unlock()
	for _, path := range s.takePending() {
		err := syncFile(path)
		if s.firstErr == nil {
			s.firstErr = err
		}
	}
	return s.firstErr
}

func (s *syncer) takePending() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Stop()
	}
	paths := s.pending
	s.pending = nil
	return paths
}

func syncFile(path string) error {
	file, err := disk.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return ignoreMissing(err)
	}
	err = errors.Join(file.Sync(), file.Close())
	disk.SyncDir(filepath.Dir(path))
	return err
}
