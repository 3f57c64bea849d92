package configfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// ErrChanged means that a file is no longer as it was read.
var ErrChanged = errors.New("another program changed it meanwhile; try again")

// SaveAll writes all of the files, or none. It first backs up each file as it was.
func SaveAll(files []*File, backups Backups) error {
	for _, f := range files {
		if err := checkWritable(f.Path); err != nil {
			return f.cannot("write", err)
		}
	}
	for _, f := range files {
		if err := backups.keep(f); err != nil {
			return f.cannot("back up", err)
		}
	}
	for i, f := range files {
		if err := f.save(); err != nil {
			return undo(files[:i], f.cannot("write", err))
		}
	}
	return nil
}

// DeleteDrafts deletes the copies of a file that a save left when it was killed.
func DeleteDrafts(path string, backups Backups) error {
	besideFile := deleteDraftsOf(followLinks(path))
	besideBackup := deleteDraftsOf(backups.pathFor(path))
	return errors.Join(besideFile, besideBackup)
}

func (f *File) cannot(action string, err error) error {
	return fmt.Errorf("cannot %s %s: %w", action, f.Path, err)
}

func (f *File) save() error {
	isAsWeReadIt := func() error { return f.checkHolds(f.original) }
	err := writeConfig(followLinks(f.Path), f.content(), isAsWeReadIt)
	if errors.Is(err, ErrChanged) {
		return f.checkHolds(f.content()) // two profiles may share the file, through a link
	}
	return err
}

func (f *File) checkHolds(content []byte) error {
	now, _, err := readIfThere(f.Path)
	if err == nil && !bytes.Equal(now, content) {
		return ErrChanged
	}
	return err
}

// undo puts back the files that were saved before a failure, and returns that failure.
func undo(saved []*File, failure error) error {
	for _, f := range slices.Backward(saved) {
		if err := f.restore(); err != nil {
			failure = fmt.Errorf("%w, and %w", failure, f.cannot("undo the change to", err))
		}
	}
	return failure
}

// restore undoes a save, unless another program has changed the file since.
func (f *File) restore() error {
	target := followLinks(f.Path)
	isAsWeWroteIt := func() error { return f.checkHolds(f.content()) }
	if f.Existed && writeConfig(target, f.original, isAsWeWroteIt) == nil {
		return nil
	}
	if err := isAsWeWroteIt(); err != nil {
		return err
	}
	if !f.Existed {
		return deleteFile(target)
	}
	// On a full disk there is no room for a draft, but there is in the file itself.
	return overwrite(target, f.original)
}
