package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OtherFiles names all that is in the log's folder, and is neither a day that is read
// nor a lock. A folder's name ends in a separator.
func (r *Reader) OtherFiles() ([]string, error) {
	files, err := os.ReadDir(r.dir)
	if err != nil {
		return nil, ignoreMissing(err)
	}
	var names []string
	for _, file := range files {
		name := file.Name()
		if isReadAsDay(r.dir, file) || isLock(name) {
			continue
		}
		if file.IsDir() {
			name += string(filepath.Separator)
		}
		names = append(names, name)
	}
	return names, nil
}

// UnreadFiles names those of [Reader.OtherFiles] that have a date and ".jsonl" in
// their names, as a sync tool's copy of a day has, or a compressed one.
func (r *Reader) UnreadFiles() ([]string, error) {
	names, err := r.OtherFiles()
	isUnlikeADay := func(name string) bool {
		fits, _ := filepath.Match("*[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*"+daySuffix+"*", strings.ToLower(name))
		return !fits
	}
	return slices.DeleteFunc(names, isUnlikeADay), err
}

func isReadAsDay(dir string, file fs.DirEntry) bool {
	day, ok := dayOfFile(file)
	if ok && file.Type() == fs.ModeSymlink {
		_, err := os.Stat(DayPath(dir, day))
		return !isMissing(err)
	}
	return ok
}

func isLock(name string) bool {
	return name == appendLock || name == replaceLock || name == pruneQueueLock
}
