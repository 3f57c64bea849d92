// Package home knows the user's home directory, and turns ~ into it and back.
package home

import (
	"os"
	"path/filepath"
	"strings"

	"think-mcp/think/internal/disk"
)

// IsHomeOrRoot reports whether dir is one of the folders that hold all of a user's
// projects, and so is not a project itself.
func IsHomeOrRoot(dir string) bool {
	home, _ := os.UserHomeDir() // with none, only the root counts
	isRoot := filepath.IsAbs(dir) && dir == filepath.Dir(dir)
	return isRoot || disk.SameFile(dir, home)
}

// Expand replaces a leading ~ in path with dir.
func Expand(path, dir string) string {
	rest, ok := cutFolder(path, "~")
	if !ok {
		return path
	}
	return filepath.Join(dir, rest)
}

// Shorten writes a path that is in dir with a leading ~.
func Shorten(path, dir string) string {
	rest, ok := cutFolder(path, dir)
	if !ok {
		return path
	}
	return "~" + rest
}

// Absolute is [filepath.Abs] that also expands a leading ~, since no shell reads
// the arguments in a client's config.
func Absolute(path string) (string, error) {
	if _, ok := cutFolder(path, "~"); ok {
		dir, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = Expand(path, dir)
	}
	return filepath.Abs(path)
}

// cutFolder returns what follows folder in path, if path is that folder or in it.
func cutFolder(path, folder string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, folder)
	if !ok || folder == "" {
		return "", false
	}
	return rest, rest == "" || os.IsPathSeparator(rest[0])
}
