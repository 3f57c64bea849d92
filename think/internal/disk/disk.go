// Package disk holds what the log, the viewer and the config editor all need to know
// about files, and what differs there between systems.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// FileTimeStep is how coarse a file's time can be, as it is on FAT. A file that changed
// less than this long ago may change again and keep its time.
const FileTimeStep = 2 * time.Second

// IsLink reports whether path is a symbolic link, even a broken one.
func IsLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// SameFile reports whether two paths lead to one file or folder.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// MkdirAll is [os.MkdirAll], but each folder that it makes gets the owner of its
// parent: see [CopyOwner].
func MkdirAll(dir string, mode fs.FileMode) error {
	parent := filepath.Dir(dir)
	_, err := os.Stat(dir)
	if !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return os.MkdirAll(dir, mode) // makes nothing, but says what is in the way
	}
	if err := MkdirAll(parent, mode); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, mode); err != nil {
		return err
	}
	CopyOwner(dir, parent)
	return nil
}

// SyncDir flushes a folder's list of files to disk, on the systems that can.
func SyncDir(path string) {
	dir, err := os.Open(path)
	if err != nil {
		return
	}
	defer dir.Close()
	_ = dir.Sync()
}
