//go:build unix

package journal

import (
	"os"
	"syscall"
)

// adopt gives path the owner of like, so that a prune by root does not shut the
// log's owner out. For anyone else there is nothing to do, and it may fail.
func adopt(path, like string) {
	if info, err := os.Stat(like); err == nil {
		owner := info.Sys().(*syscall.Stat_t)
		_ = os.Lchown(path, int(owner.Uid), int(owner.Gid))
	}
}

func whenNotInUse(replace func() error) error { return replace() }
