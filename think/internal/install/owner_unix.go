//go:build unix

package install

import (
	"os"
	"syscall"
)

// keepOwner gives next the owner of the file that it replaces, which matters under sudo.
func keepOwner(next *os.File, replaced string) {
	var old syscall.Stat_t
	if syscall.Stat(replaced, &old) == nil {
		_ = next.Chown(int(old.Uid), int(old.Gid)) // only root may, or needs to
	}
}
