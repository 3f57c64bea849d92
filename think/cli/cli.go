// Package cli is the think-mcp command: its flags, its wiring and its exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/render"
)

// version is set by a release build's linker.
var version string

// errNo is the answer "no", exit code 1, from a command that has said all it has to.
var errNo = errors.New("no")

// An app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	logDirFlag     string
}

// Run runs the command and returns its exit code: 0 on success, 1 if why or
// log -q finds nothing or doctor finds a problem, 2 on an error.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	signal.Ignore(syscall.SIGPIPE) // so that a write to a closed pipe returns an error
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(args)
	err := root.Execute()
	switch {
	case err == nil, brokenPipe(err):
		return 0
	case errors.Is(err, errNo):
		return 1
	default:
		a.notef("%v", err)
		return 2
	}
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // or cobra lists all processes at each start on Windows

	root := a.serveCommand() // with no command it serves, since that is how clients start it
	root.Use = "think-mcp"
	root.Long = `A scratchpad tool for AI agents, and a log of what they thought.

With no command, think-mcp is an MCP server on stdin and stdout.`
	root.Example = `  think-mcp install                 set up the MCP clients on this machine
  think-mcp doctor                  check their set-up
  think-mcp why FILE:LINE           find the reasoning behind a line of code
  think-mcp log -f                  watch thoughts as they come
  think-mcp log WORD... -C 2        find thoughts, and those around them
  think-mcp view                    do the same in the browser`
	root.Args = noUnknownCommand
	root.SuggestionsMinimumDistance = 2
	root.Version = buildVersion()
	root.SilenceErrors = true // Run prints them
	root.SilenceUsage = true
	root.SetFlagErrorFunc(usageError)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentFlags().Var(text(&a.logDirFlag), "log-dir", "the log's `DIR` (default $THINK_MCP_LOG_DIR,\nelse ~/.think-mcp)")
	_ = root.MarkPersistentFlagDirname("log-dir")
	root.AddCommand(
		a.serveCommand(),
		a.whyCommand(), a.logCommand(), a.sessionsCommand(), a.statsCommand(), a.pruneCommand(), a.viewCommand(),
		a.installCommand(), a.uninstallCommand(), a.doctorCommand(), a.hookCommand(),
	)
	return root
}

func noUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	suggestions := cmd.SuggestionsFor(args[0])
	if args[0] == "version" {
		suggestions = []string{"--version"}
	}
	if len(suggestions) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %q?", args[0], suggestions[0])
	}
	return usageError(cmd, fmt.Errorf("unknown command %q", args[0]))
}

func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	err := fmt.Errorf("unexpected argument %q", args[0])
	if cmd.Flags().Lookup("search") != nil {
		err = fmt.Errorf("%w; use --search to look for it", err)
	}
	return usageError(cmd, err)
}

// usageError points to a command's help.
func usageError(cmd *cobra.Command, err error) error {
	subcommand := strings.Fields(cmd.CommandPath())[1:]
	return fmt.Errorf("%w; see %s", err, ownCommand(append(subcommand, "--help")...))
}

// notef tells the person something that is not a result.
func (a *app) notef(format string, args ...any) {
	fmt.Fprintln(a.stderr, "think-mcp:", render.Line(fmt.Sprintf(format, args...)))
}

// untilStopped returns a context that ends at SIGINT or SIGTERM.
func untilStopped(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}

func buildVersion() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "devel"
}
