package git

import (
	"io/fs"
	"os"
	"sync"
	"time"

	"think-mcp/think/internal/disk"
)

// A Locator is [Locate] for a server, which is asked about one folder again and again.
// It keeps the last answer for as long as the files behind it stay as they are.
// The zero value is ready, and is safe for concurrent use.
type Locator struct {
	mu    sync.Mutex
	dir   string
	place Place
	trail trail
}

// Locate returns the place of dir.
func (l *Locator) Locate(dir string) Place {
	if dir == "" {
		return Place{}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if dir != l.dir || !l.trail.isUnchanged() {
		l.dir = dir
		l.trail = trail{}
		l.place = l.trail.locate(dir)
	}
	return l.place
}

// A trail is a search for a place. It marks the files that decide it, as they were just
// before they were read: HEAD, and each .git on the way that is missing or points elsewhere.
type trail struct {
	marks []mark

	// unsettled is set if the place could change and leave the marks as they are.
	unsettled bool
}

type mark struct {
	path string
	info fs.FileInfo // nil if nothing was there
}

func (t *trail) mark(path string) {
	info, err := os.Stat(path)
	if err == nil && mayChangeUnseen(info) {
		t.unsettled = true
	}
	t.marks = append(t.marks, mark{path, info})
}

// mayChangeUnseen reports whether a file is so new that a change would keep its time.
func mayChangeUnseen(info fs.FileInfo) bool {
	step := 50 * time.Millisecond // a few ticks of the kernel's clock
	if info.ModTime().Nanosecond() == 0 {
		step = disk.FileTimeStep
	}
	return time.Since(info.ModTime()).Abs() < step
}

func (t *trail) isUnchanged() bool {
	if t.unsettled {
		return false
	}
	for _, m := range t.marks {
		if !m.isUnchanged() {
			return false
		}
	}
	return true
}

func (m mark) isUnchanged() bool {
	now, _ := os.Stat(m.path)
	if now == nil || m.info == nil {
		return now == nil && m.info == nil
	}
	return now.ModTime().Equal(m.info.ModTime()) && now.Size() == m.info.Size()
}
