package setup

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"think-mcp/think/internal/home"
)

const logDirVariable = "THINK_MCP_LOG_DIR"

// A Server is what a client starts for an entry of ours.
type Server struct {
	Config  string // the entry's file, as a message names it
	Command string // as the entry has it
	Program string // the file that it stands for, or ""
	Args    []string
	Env     []string // what the client adds, as KEY=VALUE
	Dir     string   // "" if the entry names no folder that we can tell
	LogDir  string   // relative only if the entry has it so
}

// Servers returns what the client starts for each entry of ours.
func (s *Setup) Servers() []Server {
	var servers []Server
	for _, e := range filter(s.entries, s.isOurs) {
		servers = append(servers, s.system.serverOf(e))
	}
	return servers
}

func (s System) serverOf(e entry) Server {
	server := Server{
		Config:  s.shorten(e.file.Path),
		Command: e.program(),
		Program: findProgram(e.program()), // no shell starts a server, so a ~ in its command stays
		Args:    e.args(),
	}

	dir := e.file.String(e.path("cwd"))
	if filepath.IsAbs(dir) && !strings.Contains(dir, "$") {
		server.Dir = dir
	}

	var inEnvironment string
	for _, key := range []string{"env", "environment"} {
		for _, name := range e.file.Keys(e.path(key)) {
			value := e.file.String(e.path(key, name))
			server.Env = append(server.Env, name+"="+value)
			if name == logDirVariable {
				inEnvironment = value
			}
		}
	}
	logDir := cmp.Or(logDirIn(server.Args), inEnvironment, s.UsualLogDir)
	server.LogDir = home.Expand(logDir, s.Home)
	return server
}

// HasVariables reports whether the client may fill in something such as ${NAME}. Each
// does that in its own way, or not at all.
func (s Server) HasVariables() bool {
	hasVariable := func(text string) bool { return strings.Contains(text, "{") }
	return hasVariable(s.Command) || hasVariable(s.LogDir) || slices.ContainsFunc(s.Args, hasVariable)
}

// KeepsLog is false if the server is started with --no-log.
func (s Server) KeepsLog() bool { return keepsLog(s.Args) }

// ServesHTTP reports whether the server is started with --http.
func (s Server) ServesHTTP() bool {
	return slices.ContainsFunc(withoutValues(s.Args), func(arg string) bool {
		return arg == "--http" || strings.HasPrefix(arg, "--http=")
	})
}

// TrialArgs returns the arguments with the log in another folder. They start with
// "serve", so that an entry cannot make a trial run any other command.
func (s Server) TrialArgs(logDir string) []string {
	index, _ := findLogDir(s.Args)
	valueIsEmpty := index >= 0 && logDirIn(s.Args) == ""
	if valueIsEmpty {
		logDir = "" // which keeps it so: the server refuses that, and the trial must show it
	}
	args := withLogDir(s.Args, logDir)
	if i := slices.Index(withoutValues(args), "serve"); i >= 0 {
		args = slices.Delete(args, i, i+1)
	}
	return append([]string{"serve"}, args...)
}
