package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"think-mcp/think/internal/disk"
)

// probeSize is more than a file system stores without taking a block of the disk.
const probeSize = 8 << 10

// Check reports why a thought could not be written now. It writes a scratch file
// where the thought would go, and leaves nothing behind, not even the log's folder.
func (w *Writer) Check() error {
	path := nearestExisting(DayPath(w.dir, dayOf(time.Now())))
	info, err := os.Stat(path)
	if isMissing(err) {
		return fmt.Errorf("%s is a link to something that does not exist", path)
	}
	if err != nil {
		return err
	}

	dir := path
	isTodaysFile := filepath.Dir(path) == filepath.Clean(w.dir)
	if isTodaysFile {
		if err := checkDayFile(path, info); err != nil {
			return err
		}
		dir = filepath.Dir(ResolveLinks(path))
	} else if !info.IsDir() {
		return fmt.Errorf("%s is a file, not a directory", path)
	}
	if err := writeProbe(dir); err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, withoutPath(err))
	}
	return w.checkNoPruneIsStuck()
}

// nearestExisting returns path if something is there, else the nearest folder above
// it where something is.
func nearestExisting(path string) string {
	for {
		_, err := os.Lstat(path)
		parent := filepath.Dir(path)
		if err == nil || parent == path {
			return path
		}
		path = parent
	}
}

func checkDayFile(path string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	file, err := disk.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func writeProbe(dir string) error {
	probe, err := os.CreateTemp(dir, ".think-mcp-check-")
	if err != nil {
		return err
	}
	defer os.Remove(probe.Name())
	defer probe.Close()
	if _, err := probe.Write(make([]byte, probeSize)); err != nil {
		return err
	}
	return probe.Sync()
}

// withoutPath leaves the scratch file's name out of an error, as it would only confuse.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (w *Writer) checkNoPruneIsStuck() error {
	lock := fileLock{dir: w.dir, name: replaceLock, shared: true}
	if _, err := os.Stat(lock.path()); err != nil {
		return nil // no prune has ever run here
	}
	release, err := lock.take(context.Background(), replacePatience)
	if errors.Is(err, errLocked) {
		return fmt.Errorf("%w, probably a suspended prune", err)
	}
	if err == nil {
		release()
	}
	return nil
}
