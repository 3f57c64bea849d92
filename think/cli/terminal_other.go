//go:build !windows

package cli

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

func enableColor(*os.File) bool { return true }

func brokenPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// readerLeft reports whether a write would find the pipe broken.
func readerLeft(w io.Writer) bool {
	f, ok := w.(*os.File)
	if !ok {
		return false
	}
	fds := []unix.PollFd{{Fd: int32(f.Fd()), Events: unix.POLLOUT}}
	_, _ = unix.Poll(fds, 0) // after an error, no event is set
	return fds[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}
