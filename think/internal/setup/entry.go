package setup

import (
	"think-mcp/think/internal/configfile"
)

const (
	serverName = "think" // the key of our entry among a client's servers
	toolName   = "think"
)

// An entryFormat is how a client's config describes a server.
type entryFormat struct {
	servers       string // the key that the entries are under
	kind          string // an entry's "type", if it has one
	commandIsList bool   // "command" is the whole command line, and there is no "args"
}

// newEntry returns an entry that starts this binary.
func (f entryFormat) newEntry(system System, args []string) configfile.Object {
	var object configfile.Object
	if f.kind != "" {
		object = object.With("type", f.kind)
	}
	args = withLogDir(args, system.LogDir)
	if f.commandIsList {
		return object.With("command", commandLine(system.Binary.Path, args))
	}
	return object.With("command", system.Binary.Path).With("args", args)
}

// Snippet returns the config to paste into a client that has no row of its own.
func Snippet(system System) string {
	servers := configfile.Object{}.With(serverName, entryFormat{}.newEntry(system, nil))
	return configfile.Indented(configfile.Object{}.With("mcpServers", servers))
}

// An entry is the place of the server named "think" in one file. It may be empty,
// or hold somebody else's server.
type entry struct {
	format  entryFormat
	file    *configfile.File
	section configfile.Path // the part of the file that it is in, if not the top
}

// path returns the path of the entry, or of a key in it.
func (e entry) path(keys ...string) configfile.Path {
	return e.section.To(e.format.servers, serverName).To(keys...)
}

// serverNames returns the names of all the servers beside the entry, and its own.
func (e entry) serverNames() []string { return e.file.Keys(e.section.To(e.format.servers)) }

func (e entry) exists() bool       { return e.file.Get(e.path()) != nil }
func (e entry) get(key string) any { return e.file.Get(e.path(key)) }

func (e entry) isSwitchedOff() bool { return e.get("enabled") == false || e.get("disabled") == true }

// program returns the entry's command, without its arguments.
func (e entry) program() string {
	if e.format.commandIsList {
		return e.file.String(e.path("command").At(0))
	}
	return e.file.String(e.path("command"))
}

func (e entry) args() []string {
	if e.format.commandIsList {
		line := e.file.Strings(e.path("command"))
		return line[min(1, len(line)):]
	}
	return e.file.Strings(e.path("args"))
}

// variables returns the environment that the entry gives the server.
func (e entry) variables() map[string]string {
	variables := map[string]string{}
	for _, key := range []string{"env", "environment"} {
		for _, name := range e.file.Keys(e.path(key)) {
			variables[name] = e.file.String(e.path(key, name))
		}
	}
	return variables
}

func commandLine(program string, args []string) []string {
	return append([]string{program}, args...)
}
