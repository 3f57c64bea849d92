package cli

import (
	"context"
	"fmt"
	"math"
	"net"
	"os"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/httpd"
	"think-mcp/think/internal/web"
)

func (a *app) viewCommand() *cobra.Command {
	var port int
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "view",
		Short: "Read thoughts in the browser",
		Long: `Serve a live page of the log on 127.0.0.1, print its link and open the browser.
There you can search, open a hit in its session, and copy a command to resume
it. The link holds a secret: whoever has it on this machine can read the log
until view stops.`,
		Example: `  think-mcp view
  think-mcp view --port 8766 --no-open`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilStopped(cmd)
			defer stop()
			return a.view(ctx, port, !noOpen)
		},
	}
	cmd.Flags().Var(wholeNumber(&port, math.MaxUint16), "port", "listen on port `N` (default: any free one)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the link")
	return cmd
}

func (a *app) view(ctx context.Context, port int, open bool) error {
	dir, err := a.logDirToRead()
	if err != nil {
		return err
	}
	advice, err := a.adviceForEmptyLog()
	if err != nil {
		return err
	}
	listener, err := listen(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port}, "--port")
	if err != nil {
		return err
	}
	collectLessOften()
	home, _ := os.UserHomeDir() // without one, paths are shown in full
	viewer := web.New(dir, home, advice)
	host := listener.Addr().String()
	fmt.Fprintln(a.stdout, viewer.Link(host))
	a.notef("showing %s; Ctrl-C stops", dir)
	if open {
		go a.openInBrowser(viewer, host)
	}
	return httpd.Serve(ctx, listener, viewer.Handler(), 0)
}

// adviceForEmptyLog names a chosen folder in full, since the commands will be run in
// another terminal, which may have another working directory and environment.
func (a *app) adviceForEmptyLog() (web.Advice, error) {
	dir, err := a.chosenLogDir()
	if dir == "" {
		return web.Advice{Install: ownCommand("install"), Doctor: ownCommand("doctor")}, err
	}
	return web.Advice{Install: ownCommand("install", "--log-dir", dir), Doctor: ownCommand("doctor", "--log-dir", dir)}, err
}

// openInBrowser may not return before the browser is closed.
func (a *app) openInBrowser(viewer *web.Viewer, host string) {
	err := browserCommand(viewer.OneTimeLink(host)).Run()
	if err != nil {
		viewer.Revoke()
		a.notef("could not open a browser (%v); open the link yourself", err)
	}
}

func browserCommand(link string) *exec.Cmd {
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", link)
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
	}
	return exec.Command("xdg-open", link)
}
