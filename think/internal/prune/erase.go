package prune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"think-mcp/think/internal/disk"
	"think-mcp/think/internal/store"
)

const (
	// inUsePatience is how long, on Windows, a prune waits for another program to close
	// a file. It is less than writers wait for a prune.
	inUsePatience = 1500 * time.Millisecond

	// maxTries is how often it starts on a file that keeps changing under it.
	maxTries = 3
)

var errChanged = errors.New("another program changed it while it was being pruned")

// Apply erases the planned lines that are still there, and returns how many it
// erased, also after an error. Each file is replaced in one step, so nothing else is
// lost even if the process dies. It also removes what such a prune left behind.
func (p *Plan) Apply(ctx context.Context) (Lines, error) {
	var erased Lines
	release, err := store.QueueForPrune(ctx, p.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return erased, nil // there is no log
	}
	if err != nil {
		return erased, err
	}
	defer release()
	if err := p.removeLeftCopies(); err != nil {
		return erased, err
	}

	for _, planned := range p.leastKeptFirst() {
		inFile, err := p.eraseFrom(ctx, planned)
		erased.Thoughts += inFile.Thoughts
		erased.Damaged += inFile.Damaged
		if err != nil {
			return erased, err
		}
	}
	return erased, nil
}

func (p *Plan) pathOf(planned *plannedDay) string { return store.DayPath(p.dir, planned.day) }

// leastKeptFirst begins with the days that need the least room for a copy. On a full
// disk, erasing from them makes room for the others.
func (p *Plan) leastKeptFirst() []*plannedDay {
	kept := map[*plannedDay]int64{}
	for _, planned := range p.days {
		if info, err := disk.Stat(p.pathOf(planned)); err == nil {
			kept[planned] = info.Size() - planned.bytes
		}
	}
	return slices.SortedStableFunc(slices.Values(p.days), func(a, b *plannedDay) int {
		return cmp.Compare(kept[a], kept[b])
	})
}

// removeLeftCopies looks in the log's folder, and wherever its links lead.
func (p *Plan) removeLeftCopies() error {
	dirs := []string{p.dir}
	for _, planned := range p.days {
		dirs = append(dirs, filepath.Dir(store.ResolveLinks(p.pathOf(planned))))
	}
	for _, dir := range slices.Compact(dirs) {
		if err := removeWorkingCopies(dir); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) eraseFrom(ctx context.Context, planned *plannedDay) (erased Lines, err error) {
	slices.Sort(planned.hashes)
	for range maxTries {
		erased, err = p.rewrite(ctx, planned)
		if err == nil {
			return erased, nil
		}
		_, statErr := disk.Stat(p.pathOf(planned))
		if errors.Is(statErr, fs.ErrNotExist) {
			return erased, nil // somebody else has deleted it
		}
		if !errors.Is(err, errChanged) && !errors.Is(err, disk.ErrReplaced) {
			break
		}
	}
	return erased, fmt.Errorf("%s: %w", p.pathOf(planned), err)
}

// rewrite replaces a file with a copy that lacks the planned lines. Writers wait
// only while it takes in what they appended during the copying, and never for the disk.
func (p *Plan) rewrite(ctx context.Context, planned *plannedDay) (Lines, error) {
	path := store.ResolveLinks(p.pathOf(planned)) // replacing a link would leave the text in its target
	file, err := store.OpenFile(path)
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
	// Without this, a power cut could leave an empty file in the original's place.
	if err := next.flush(); err != nil {
		return Lines{}, err
	}
	appended, err := p.replace(ctx, next, parts, disk.IsLink(p.pathOf(planned)))
	if err != nil {
		return Lines{}, err
	}

	if appended.Length() > 0 {
		err = next.flushInPlace()
	}
	disk.SyncDir(filepath.Dir(path))
	return parts.erased, err
}

// replace stops the writers, adds to the copy what they have appended, and puts it in place.
func (p *Plan) replace(ctx context.Context, next *workingCopy, parts division, isLinkedTo bool) (appended store.Span, err error) {
	release, err := store.StopWriters(ctx, p.dir)
	if err != nil {
		return appended, err
	}
	defer release()
	appended, err = appendedTo(next.of, next.path)
	if err != nil {
		return appended, err
	}
	if parts.erasesOpenLine && appended.Length() > 0 {
		return appended, errChanged // a writer may have finished that line
	}
	if err := next.add(appended); err != nil {
		return appended, err
	}
	return appended, next.replaceOriginal(isLinkedTo)
}

// A division is what stays of a file, and what goes.
type division struct {
	kept           []store.Span
	erased         Lines
	erasesOpenLine bool // the last line goes, and has no end yet
}

// divide keeps every byte of a file but those of the lines with the given, sorted hashes.
// If no other line is left, it keeps nothing.
func (p *Plan) divide(file store.DayFile, hashes []uint64) (division, error) {
	var d division
	keepsLines := false
	keepFrom := int64(0)
	// An erased line with no end is either the file's last, or too long to read to its end.
	erasingGoesOn := false
	err := file.EachLine(file.Whole(), func(l store.Line) {
		if erasingGoesOn {
			keepFrom = l.Start
		}
		_, erase := slices.BinarySearch(hashes, maphash.Bytes(p.seed, l.Text))
		erasingGoesOn = erase && !l.Ended
		if !erase {
			keepsLines = true
			return
		}
		d.erased.count(l.IsThought())
		if keepFrom < l.Start {
			d.kept = append(d.kept, store.Span{Start: keepFrom, End: l.Start})
		}
		keepFrom = l.End
	})

	d.erasesOpenLine = erasingGoesOn
	if !keepsLines {
		d.kept = nil
	} else if !d.erasesOpenLine {
		d.kept = append(d.kept, store.Span{Start: keepFrom, End: file.Info.Size()})
	}
	return d, err
}

// appendedTo returns what was added to a file since it was opened at path.
func appendedTo(file store.DayFile, path string) (store.Span, error) {
	now, err := disk.Stat(path)
	if err != nil {
		return store.Span{}, err
	}
	if !os.SameFile(file.Info, now) || now.Size() < file.Info.Size() {
		return store.Span{}, errChanged
	}
	return store.Span{Start: file.Info.Size(), End: now.Size()}, nil
}
