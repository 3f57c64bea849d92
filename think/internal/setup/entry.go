package setup

import "think-mcp/think/internal/configfile"

// serverName is the key of our entry among a client's servers.
const serverName = "think"

// An entryFormat is how a client's config describes a server.
type entryFormat struct {
	servers       string // the key that the entries are under
	kind          string // an entry's "type", if it has one
	commandIsList bool   // "command" is the whole command line, and there is no "args"

	// mayLackServers is set if the client is known to read a config without that key.
	// Copilot CLI, for one, refuses it.
	mayLackServers bool
}

// newEntry returns an entry that starts this binary.
func (f entryFormat) newEntry(system System) configfile.Object {
	var object configfile.Object
	if f.kind != "" {
		object = object.With("type", f.kind)
	}
	args := system.withOptions(nil)
	if f.commandIsList {
		return object.With("command", commandLine(system.Binary.Path, args))
	}
	return object.With("command", system.Binary.Path).With("args", args)
}

// Snippet returns the config to paste into a client that has no row of its own.
func Snippet(system System) string {
	servers := configfile.Object{}.With(serverName, entryFormat{}.newEntry(system))
	return configfile.Indented(configfile.Object{}.With("mcpServers", servers))
}

// An entry is the place of the server named "think" in one file. It may be empty,
// or hold somebody else's server.
type entry struct {
	format entryFormat
	file   *configfile.File
}

// path returns the path of the entry, or of a key in it.
func (e entry) path(keys ...string) configfile.Path {
	return configfile.Path{e.format.servers, serverName}.To(keys...)
}

func (e entry) exists() bool { return e.file.Get(e.path()) != nil }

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

func commandLine(program string, args []string) []string {
	return append([]string{program}, args...)
}
