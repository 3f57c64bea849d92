package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"think-mcp/think/internal/disk"
)

const (
	dirMode  = 0o700
	fileMode = 0o600

	daySuffix = ".jsonl"
)

// dayOf returns the day whose file a time belongs in. Days sort in time order.
func dayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// DayPath returns the path of a day's file.
func DayPath(dir, day string) string { return filepath.Join(dir, day+daySuffix) }

// dayOfFile returns the day that a file in the log's folder holds, if it holds one.
func dayOfFile(file fs.DirEntry) (day string, ok bool) {
	isFileOrLink := file.Type().IsRegular() || file.Type() == fs.ModeSymlink
	day, hasSuffix := strings.CutSuffix(file.Name(), daySuffix)
	if !isFileOrLink || !hasSuffix {
		return "", false
	}
	_, err := time.Parse(time.DateOnly, day)
	return day, err == nil
}

// listDays returns the days that have a file, oldest first. A missing folder is
// an empty log.
func listDays(dir string) ([]string, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, ignoreMissing(err)
	}
	var days []string
	for _, file := range files {
		if day, ok := dayOfFile(file); ok {
			days = append(days, day)
		}
	}
	return days, nil
}

// A Day is one file of the log.
type Day struct {
	Date string      // in UTC, such as 2027-01-02
	Info fs.FileInfo // of the file itself, if the day's name is a link

	newest bool
}

// Days lists the log's files, oldest first, without reading them.
func (r *Reader) Days() ([]Day, error) {
	dates, err := listDays(r.dir)
	if err != nil {
		return nil, err
	}
	var days []Day
	for _, date := range dates {
		info, err := disk.Stat(DayPath(r.dir, date))
		if isMissing(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		days = append(days, Day{Date: date, Info: info, newest: date == dates[len(dates)-1]})
	}
	return days, nil
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// ignoreMissing drops the error of a file that is gone: the log may be pruned or
// deleted at any moment.
func ignoreMissing(err error) error {
	if isMissing(err) {
		return nil
	}
	return err
}

// ResolveLinks resolves the symbolic links in as much of path as still exists.
func ResolveLinks(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(ResolveLinks(parent), filepath.Base(path))
}
