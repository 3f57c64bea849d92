package cli

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// enableColor asks the console to act on escape sequences, which older ones do not by default.
func enableColor(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

func readerLeft(io.Writer) bool { return false } // the next write will tell

func brokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}
