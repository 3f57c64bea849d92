package configfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Backups is a private folder that holds each file as it was before its last edit.
// A backup is never kept beside the file, which may be in a repository of dotfiles.
type Backups struct{ Dir string }

// pathFor tells apart files of the same name in different folders.
func (b Backups) pathFor(path string) string {
	name := strings.TrimPrefix(filepath.Base(path), ".")
	sum := sha256.Sum256([]byte(path))
	return filepath.Join(b.Dir, fmt.Sprintf("%s-%x.bak", name, sum[:4]))
}

func (b Backups) keep(f *File) error {
	if !f.Existed {
		return nil
	}
	return replace(b.pathFor(f.Path), f.original, privateFile, func() error { return nil })
}

// Delete deletes the backup of a file, if it has one.
func (b Backups) Delete(path string) error { return deleteFile(b.pathFor(path)) }

// DeleteAll deletes the backups of all files. What has another name is the user's, and stays.
func (b Backups) DeleteAll() error {
	pattern := "*-" + strings.Repeat("[0-9a-f]", 8) + ".bak"
	names, _ := fs.Glob(os.DirFS(b.Dir), pattern)
	var failures []error
	for _, name := range names {
		failures = append(failures, deleteFile(filepath.Join(b.Dir, name)))
	}
	return errors.Join(failures...)
}
