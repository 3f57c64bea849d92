package store

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// UnreadFiles names the files in the log's folder that look like days, but that a
// reader passes over: a sync tool's copy of a day, a compressed one, a broken link.
func (r *Reader) UnreadFiles() ([]string, error) {
	files, err := os.ReadDir(r.dir)
	if err != nil {
		return nil, ignoreMissing(err)
	}
	var names []string
	for _, file := range files {
		if !isReadAsDay(r.dir, file) && looksLikeDay(filepath.Join(r.dir, file.Name())) {
			names = append(names, file.Name())
		}
	}
	return names, nil
}

func isReadAsDay(dir string, file fs.DirEntry) bool {
	day, ok := dayOfFile(file)
	if ok && file.Type() == fs.ModeSymlink {
		_, err := os.Stat(dayPath(dir, day))
		return !isMissing(err)
	}
	return ok
}

// looksLikeDay goes by a date in a file's name, and then by its ending or its content.
// So it passes over a person's own notes.
func looksLikeDay(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	hasDate, _ := filepath.Match("*[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*", name)
	if !hasDate {
		return false
	}
	for _, ending := range []string{daySuffix, ".gz", ".tgz", ".tar", ".zip", ".zst", ".xz", ".bz2", ".7z"} {
		if strings.Contains(name, ending) {
			return true
		}
	}
	return isPlainCopy(path)
}

// isPlainCopy reports whether a file has our records near its start. Its name alone
// does not tell: it may be compressed, or another program's.
func isPlainCopy(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := openFile(path)
	if err != nil {
		return false
	}
	defer file.Close()

	// An archive may hold records as they are, but then after a binary header.
	start, err := file.readMore(nil, span{0, 64})
	if err != nil || bytes.IndexByte(start, 0) >= 0 {
		return false
	}
	hasRecord := false
	err = file.eachLine(span{0, blockSize}, func(l line) {
		_, _, ok := unmarshal(l.text)
		hasRecord = hasRecord || ok
	})
	return err == nil && hasRecord
}
