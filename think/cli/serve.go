package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"think-mcp/think"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/home"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/serve"
	"think-mcp/think/internal/store"
)

type serveOptions struct {
	noLog           bool
	runName         string
	descriptionFile string
	address         string
}

func (a *app) serveCommand() *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the MCP server (the default)",
		Long: `Run the MCP server: on stdin and stdout, or with --http at http://ADDR/mcp.

Over HTTP it listens only on loopback, unless THINK_MCP_TOKEN is set. Every
call then needs that value as a bearer token.

Each thought is logged with its conversation, project, git repository and
branch, as far as they can be told. A harness can name the session with
--session, or for one call with _meta.sessionId.`,
		Example: `  think-mcp serve --log-dir ./thoughts --session nightly-42
  think-mcp serve --http :8765
  THINK_MCP_TOKEN=$(cat token) think-mcp serve --http 0.0.0.0:8765`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilStopped(cmd)
			defer stop()
			return a.serve(ctx, o)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.noLog, "no-log", false, "answer calls, but keep no log")
	flags.Var(runName(&o.runName), "session", "log every conversation as the session `NAME`")
	flags.Var(text(&o.descriptionFile), "description-file", "describe the tool with the text in `FILE`")
	flags.Var(text(&o.address), "http", "serve Streamable HTTP on `ADDR`, such as :8765")
	return cmd
}

func runName(to *string) flagValue {
	return once(func(name string) error {
		if name == store.LastSession {
			return errors.New("that word stands for the latest session; choose another name")
		}
		*to = name
		return nil
	})
}

func (a *app) serve(ctx context.Context, o serveOptions) error {
	description, err := readDescription(o.descriptionFile)
	if err != nil {
		return err
	}
	recorder, finishLog := a.recorder(o.noLog)
	defer finishLog()

	server := serve.Server{
		Version:     buildVersion(),
		Description: description,
		Recorder:    recorder,
		Narrate:     render.Narration,
		Stderr:      a.stderr,
		Remedy:      func() string { return "run " + ownCommand("doctor") },
	}
	filer := &client.Filer{RunName: o.runName, Notes: hookNotes()}
	server.Filer = filer
	if o.address != "" {
		return a.serveHTTP(ctx, server, o.address)
	}
	filer.Dedicated = thisProcess()
	return a.serveStdio(ctx, server)
}

// recorder returns where thoughts go, and the function to call after the last one.
func (a *app) recorder(noLog bool) (r think.Recorder, finish func()) {
	if noLog {
		return alwaysReturn(nil), func() {}
	}
	dir, err := a.logDir()
	if err != nil { // the agent still goes on, and is told why nothing is logged
		return alwaysReturn(err), func() {}
	}
	log := store.NewWriter(dir)
	return log, func() {
		if err := log.Sync(); err != nil {
			a.notef("the latest thoughts may not be on disk: %v", err)
		}
	}
}

func alwaysReturn(err error) think.Recorder {
	return think.RecorderFunc(func(context.Context, think.Thought) error { return err })
}

// thisProcess leaves out what it cannot find, which only makes the project unknown.
func thisProcess() *client.Dedicated {
	dir, _ := os.Getwd()
	return &client.Dedicated{Dir: dir, Getenv: os.Getenv}
}

func (a *app) serveStdio(ctx context.Context, server serve.Server) error {
	if isTerminal(a.stdin) {
		a.notef("waiting for an MCP client to send JSON-RPC on stdin; Ctrl-C stops")
		a.notef("you may want %s, %s or %s", ownCommand("install"), ownCommand("doctor"), ownCommand("--help"))
	}
	server.Recorder = tuneForStdio(server.Recorder)
	return server.Stdio(ctx, a.stdin, a.stdout)
}

func readDescription(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	path, err := home.Absolute(path)
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("%w; give --description-file the absolute path of a text file", err)
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if err != nil || bytes.ContainsAny(content, "\ufffd\x00") {
		return "", fmt.Errorf("%s is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8", path)
	}
	description := strings.TrimSpace(strings.ReplaceAll(string(content), "\r\n", "\n"))
	if description == "" {
		return "", fmt.Errorf("%s is empty; write the tool's description in it, or leave out --description-file", path)
	}
	return description, nil
}
