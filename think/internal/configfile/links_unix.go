//go:build unix

package configfile

import "syscall"

// isHardLinked reports whether a file has another name too.
func isHardLinked(path string) bool {
	var info syscall.Stat_t
	return syscall.Stat(path, &info) == nil && info.Nlink > 1
}
