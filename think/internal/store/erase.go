package store

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"path/filepath"
	"slices"
	"time"

	"think-mcp/think/internal/disk"
)

const (
	// prunePatience is how long a prune waits for a lock.
	prunePatience = 10 * time.Second

	// inUsePatience is how long, on Windows, it waits for another program to close
	// a file. It is less than writers wait for a prune.
	inUsePatience = 1500 * time.Millisecond

	// maxTries is how often it starts on a file that keeps changing under it.
	maxTries = 3
)

var errChanged = errors.New("another program changed it while it was being pruned")

// Apply erases the planned lines that are still there, and returns how many it
// erased, also after an error. Each file is replaced in one step, so nothing else is
// lost even if the process dies. It also removes what such a prune left behind.
func (p *Prune) Apply(ctx context.Context) (Lines, error) {
	var erased Lines
	release, err := fileLock{dir: p.dir, name: pruneQueueLock}.take(ctx, prunePatience)
	if err != nil {
		return erased, ignoreMissing(err)
	}
	defer release()
	if err := p.removeLeftCopies(); err != nil {
		return erased, err
	}

	for _, planned := range wholeFilesFirst(p.files) {
		inFile, err := p.eraseFrom(ctx, planned)
		if err != nil {
			return erased, err
		}
		erased.Thoughts += inFile.Thoughts
		erased.Damaged += inFile.Damaged
	}
	return erased, nil
}

// wholeFilesFirst puts first the files that need no copy. On a full disk, deleting
// them makes room to copy the others.
func wholeFilesFirst(files []plannedFile) []plannedFile {
	var whole, partial []plannedFile
	for _, file := range files {
		if file.whole {
			whole = append(whole, file)
		} else {
			partial = append(partial, file)
		}
	}
	return append(whole, partial...)
}

// removeLeftCopies looks in the log's folder, and wherever its links lead.
func (p *Prune) removeLeftCopies() error {
	dirs := []string{p.dir}
	for _, planned := range p.files {
		dirs = append(dirs, filepath.Dir(ResolveLinks(planned.path)))
	}
	for _, dir := range slices.Compact(dirs) {
		if err := removeWorkingCopies(dir); err != nil {
			return err
		}
	}
	return nil
}

func (p *Prune) eraseFrom(ctx context.Context, planned plannedFile) (Lines, error) {
	var err error
	for range maxTries {
		var erased Lines
		erased, err = p.rewrite(ctx, planned)
		if err == nil {
			return erased, nil
		}
		if _, statErr := disk.Stat(planned.path); isMissing(statErr) {
			return Lines{}, nil // somebody else has deleted it
		}
		if !errors.Is(err, errChanged) && !errors.Is(err, disk.ErrReplaced) {
			break
		}
	}
	return Lines{}, fmt.Errorf("%s: %w", planned.path, err)
}

// rewrite replaces a file with a copy that lacks the planned lines. Writers wait
// only while it takes in what they appended during the copying.
func (p *Prune) rewrite(ctx context.Context, planned plannedFile) (Lines, error) {
	path := ResolveLinks(planned.path) // replacing a link would leave the text in its target
	file, err := openFile(path)
	if err != nil {
		return Lines{}, err
	}
	defer file.Close()
	parts, err := p.divide(file, planned.hashes)
	if err != nil || parts.erased == (Lines{}) {
		return Lines{}, err
	}

	next := &workingCopy{of: file, path: path, sync: p.sync}
	defer next.discard()
	if err := next.add(parts.kept...); err != nil {
		return Lines{}, err
	}

	defer syncDir(filepath.Dir(path)) // after the release, so that writers do not wait for it
	release, err := p.stopWriters(ctx)
	if err != nil {
		return Lines{}, err
	}
	defer release()
	appended, err := appendedTo(file, path)
	if err != nil {
		return Lines{}, err
	}
	if parts.erasesOpenLine && appended.length() > 0 {
		return Lines{}, errChanged // a writer may have finished that line
	}
	if err := next.add(appended); err != nil {
		return Lines{}, err
	}
	return parts.erased, next.replaceOriginal(disk.IsLink(planned.path))
}

// A division is what stays of a file, and what goes.
type division struct {
	kept           []span
	erased         Lines
	erasesOpenLine bool // the last line goes, and has no end yet
}

// divide keeps every byte of a file but those of the lines with the given hashes.
// If no other line is left, it keeps nothing.
func (p *Prune) divide(file dayFile, hashes []uint64) (division, error) {
	var d division
	keepsLines := false
	keepFrom := int64(0)
	// An erased line with no end is either the file's last, or too long to read to its end.
	erasingGoesOn := false
	err := file.eachLine(file.whole(), func(l line) {
		if erasingGoesOn {
			keepFrom = l.start
		}
		_, erase := slices.BinarySearch(hashes, maphash.Bytes(p.seed, l.text))
		erasingGoesOn = erase && !l.ended
		if !erase {
			keepsLines = true
			return
		}
		_, _, isThought := unmarshal(l.text)
		d.erased.count(isThought)
		if keepFrom < l.start {
			d.kept = append(d.kept, span{keepFrom, l.start})
		}
		keepFrom = l.end
	})

	d.erasesOpenLine = erasingGoesOn
	if !keepsLines {
		d.kept = nil
	} else if !d.erasesOpenLine {
		d.kept = append(d.kept, span{keepFrom, file.size})
	}
	return d, err
}

// stopWriters takes both of the locks that a writer may append under. See lock.go.
func (p *Prune) stopWriters(ctx context.Context) (release func(), err error) {
	explain := func(err error) error {
		if errors.Is(err, errLocked) {
			return fmt.Errorf("%w, probably a suspended server; resume it or end it", err)
		}
		return err
	}
	releaseAppend, err := fileLock{dir: p.dir, name: appendLock}.take(ctx, prunePatience)
	if err != nil {
		return nil, explain(err)
	}
	releaseReplace, err := fileLock{dir: p.dir, name: replaceLock}.take(ctx, prunePatience)
	if err != nil {
		releaseAppend()
		return nil, explain(err)
	}
	return func() {
		releaseReplace()
		releaseAppend()
	}, nil
}

// appendedTo returns what was added to a file since it was opened at path.
func appendedTo(file dayFile, path string) (span, error) {
	now, err := disk.Stat(path)
	if err != nil {
		return span{}, err
	}
	if !os.SameFile(file.info, now) || now.Size() < file.size {
		return span{}, errChanged
	}
	return span{file.size, now.Size()}, nil
}
