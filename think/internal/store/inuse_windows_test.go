package store

import (
	"testing"
	"time"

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
	w, r := newLog(t)
	write(t, w, "secret")
	follower, err := r.Follow(Filter{})
	check(t, err)
	day := dayPath(w.dir, collect(t, r.All(Filter{}))[0].Place.day)

	holdBriefly(t, day)
	write(t, w, "a")
	holdBriefly(t, fileLock{dir: w.dir, name: appendLock}.path())
	write(t, w, "b")
	holdBriefly(t, day)
	wantTexts(t, follower.Poll(), "a", "b")

	p := plan(t, r, searchFor("secret"))
	applyAround(t, p, func() { holdBriefly(t, day) })
	holdBriefly(t, day)
	wantTexts(t, r.All(Filter{}), "a", "b")
}
