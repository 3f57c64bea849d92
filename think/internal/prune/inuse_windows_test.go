package prune

import (
	"path/filepath"
	"testing"
	"time"

	"think-mcp/think/internal/store"

	"golang.org/x/sys/windows"
)

// holdBriefly opens a file as a backup program may: for 100 ms, sharing it with nobody.
func holdBriefly(t *testing.T, path string) {
	name, err := windows.UTF16PtrFromString(path)
	check(t, err)
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, 0, nil, windows.OPEN_EXISTING, 0, 0)
	check(t, err)
	time.AfterFunc(100*time.Millisecond, func() { _ = windows.CloseHandle(handle) })
}

func TestFileThatAnotherProgramHoldsIsWaitedFor(t *testing.T) {
	w, dir := newLog(t)
	write(t, w, "secret")
	follower, err := store.NewReader(dir).Follow(store.Filter{})
	check(t, err)
	days, _ := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	day := days[0]

	holdBriefly(t, day)
	write(t, w, "a")
	holdBriefly(t, filepath.Join(dir, ".lock"))
	write(t, w, "b")
	holdBriefly(t, day)
	wantFound(t, follower.Poll(), "a", "b")

	p := plan(t, dir, searchFor("secret"))
	applyAround(t, p, func() { holdBriefly(t, day) })
	holdBriefly(t, day)
	wantTexts(t, dir, "a", "b")
}
