package configfile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"think-mcp/think/internal/disk"
)

const (
	privateFile   = 0o600
	privateFolder = 0o700

	// patience is how long to wait, on Windows, for a program that has a file open.
	patience = 2 * time.Second

	// maxLinks stops a loop of links, as systems do.
	maxLinks = 40
)

var errReadOnly = errors.New("it is read-only")

func readIfThere(path string) (content []byte, there bool, err error) {
	err = disk.RetryWhileInUse(patience, func() error {
		content, err = os.ReadFile(path)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return content, true, err
}

// checkWritable refuses a file that is not meant to be changed, even though we
// might be able to put another in its place.
func checkWritable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil // writing it will tell
	}
	if info.Mode().Perm()&0o200 == 0 {
		return errReadOnly
	}
	file, err := disk.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return errors.Unwrap(err) // the caller names the file
	}
	return file.Close()
}

// writeConfig writes a file, if lastCheck allows it at the last moment. It replaces
// the file atomically where it can. A file that is a mount, is in a read-only folder
// or is held open on Windows cannot be replaced, and is written in place. So is one
// with a hard link, which would otherwise be split in two.
func writeConfig(path string, content []byte, lastCheck func() error) error {
	info, err := os.Stat(path)
	if err != nil {
		return replace(path, content, privateFile, lastCheck)
	}
	if !isHardLinked(path) {
		err := replace(path, content, info.Mode().Perm(), lastCheck)
		if !cannotBeReplaced(err) {
			return err
		}
	}
	if err := lastCheck(); err != nil {
		return err
	}
	return overwrite(path, content)
}

func cannotBeReplaced(err error) bool {
	_, renameFailed := errors.AsType[*os.LinkError](err)
	return renameFailed || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

// replace writes a draft beside the file, and then gives it the file's name.
func replace(path string, content []byte, mode fs.FileMode, lastCheck func() error) error {
	folder := filepath.Dir(path)
	if err := disk.MkdirAll(folder, privateFolder); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, draftPrefix(path))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	disk.CopyOwner(draft.Name(), folder)
	disk.CopyOwner(draft.Name(), path) // which wins, if the file exists

	_, err = draft.Write(content)
	err = cmp.Or(err, draft.Chmod(mode), draft.Sync(), draft.Close())
	if err != nil {
		return err
	}
	return disk.RetryWhileInUse(patience, func() error {
		if err := lastCheck(); err != nil {
			return err
		}
		return os.Rename(draft.Name(), path)
	})
}

// draftPrefix is how the names of a file's drafts begin.
func draftPrefix(path string) string { return ".think-mcp-draft-" + filepath.Base(path) + "-" }

func deleteDraftsOf(path string) error {
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder) // a missing folder has none
	var failures []error
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix(path)) {
			failures = append(failures, deleteFile(filepath.Join(folder, entry.Name())))
		}
	}
	return errors.Join(failures...)
}

// overwrite writes a file in place. It grows the file first, so that a full disk
// stops it before any old byte is changed.
func overwrite(path string, content []byte) error {
	file, err := disk.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()

	oldSize, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	newSize := int64(len(content))
	overlap := min(oldSize, newSize)
	if _, err := file.WriteAt(content[overlap:], overlap); err != nil {
		_ = file.Truncate(oldSize) // the first error says more
		return err
	}
	_, err = file.WriteAt(content[:overlap], 0)
	return cmp.Or(err, file.Truncate(newSize), file.Sync())
}

// deleteFile deletes a file, if it is there.
func deleteFile(path string) error {
	err := disk.RetryWhileInUse(patience, func() error { return os.Remove(path) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// followLinks returns the file that path stands for, even if that is yet to be made.
func followLinks(path string) string {
	for range maxLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}
