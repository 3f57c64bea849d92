package cli

import (
	"os"

	"golang.org/x/term"

	"think-mcp/think/internal/render"
)

// terminal returns the file behind a stream, if that is a terminal.
func terminal(stream any) (*os.File, bool) {
	f, ok := stream.(*os.File)
	return f, ok && term.IsTerminal(int(f.Fd()))
}

// screen returns stdout, ready for results. The caller flushes it.
func (a *app) screen() *render.Screen {
	s := render.NewScreen(a.stdout)
	s.Home, _ = os.UserHomeDir()
	s.Width = a.width()
	if f, ok := terminal(a.stdout); ok {
		s.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(f)
	}
	return s
}

// width returns the terminal's width at this moment, or 0 in a pipe.
func (a *app) width() int {
	f, ok := terminal(a.stdout)
	if !ok {
		return 0
	}
	if width, _, _ := term.GetSize(int(f.Fd())); width > 0 {
		return width
	}
	return 80
}
