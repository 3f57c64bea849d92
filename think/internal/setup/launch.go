package setup

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"think-mcp/think/internal/home"
)

const (
	logDirFlag     = "--log-dir"
	logDirVariable = "THINK_MCP_LOG_DIR"
)

// A Process is a program as a client starts it.
type Process struct {
	Program string
	Args    []string
	Env     []string // what the client adds, as KEY=VALUE
	Dir     string   // "" if no folder is set
}

// A Server is what a client starts for an entry of ours.
type Server struct {
	Process
	LogDir string // "" for the usual folder
}

// A Hook is what a client runs at each thought.
type Hook struct {
	Process
	Event, Tool string // as the client names them
	AddsIDs     bool   // it should give the call back with the conversation's id in it
}

func (s *setup) serverOf(e entry) *Server {
	server := &Server{}
	server.Program = s.system.expand(e.program())
	for _, arg := range e.args() {
		server.Args = append(server.Args, s.system.expandVariables(arg))
	}

	dir := e.file.String(e.path("cwd"))
	if filepath.IsAbs(dir) && !strings.Contains(dir, "$") {
		server.Dir = dir
	}

	variables := e.variables()
	logDir := cmp.Or(logDirIn(server.Args), s.system.expandVariables(variables[logDirVariable]))
	server.LogDir = home.Expand(logDir, s.system.Home)

	// Variables can make any program do anything, so a project's are left out.
	if !s.isFromProject(e.file) {
		for name, value := range variables {
			server.Env = append(server.Env, name+"="+s.system.expandVariables(value))
		}
	}
	return server
}

// KeepsLog is false if the server is started with --no-log.
func (s Server) KeepsLog() bool {
	noLog := false
	for _, arg := range s.Args {
		name, value, hasValue := strings.Cut(arg, "=")
		if name == "--no-log" {
			isTrue, _ := strconv.ParseBool(value)
			noLog = isTrue || !hasValue
		}
	}
	return !noLog
}

// ServesHTTP reports whether the server is started with --http.
func (s Server) ServesHTTP() bool {
	return slices.ContainsFunc(s.Args, func(arg string) bool {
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
	if i := slices.Index(args, "serve"); i >= 0 {
		args = slices.Delete(args, i, i+1)
	}
	return append([]string{"serve"}, args...)
}

// findLogDir returns the index of the argument that holds the log's folder, or -1,
// and what comes before the folder in that argument.
func findLogDir(args []string) (index int, prefix string) {
	for i, arg := range args {
		if arg == logDirFlag && i+1 < len(args) {
			return i + 1, ""
		}
		if strings.HasPrefix(arg, logDirFlag+"=") {
			return i, logDirFlag + "="
		}
	}
	return -1, ""
}

// logDirIn returns the folder that args give for the log, or "".
func logDirIn(args []string) string {
	index, prefix := findLogDir(args)
	if index < 0 {
		return ""
	}
	return strings.TrimPrefix(args[index], prefix)
}

// withLogDir returns a copy of args with the log in dir, if one was chosen. It goes
// in the arguments because clients strip the environment.
func withLogDir(args []string, dir string) []string {
	args = append([]string{}, args...) // never nil, which JSON would spell as null
	if dir == "" {
		return args
	}
	index, prefix := findLogDir(args)
	if index < 0 {
		return append(args, logDirFlag, dir)
	}
	args[index] = prefix + dir
	return args
}
