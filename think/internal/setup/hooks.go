package setup

import (
	"regexp"
	"slices"

	"think-mcp/think/internal/configfile"
)

// A hookFormat is how a client is told to run "think-mcp hook" at each thought.
// Its settings have a list of groups for each event:
//
//	{"hooks": {EVENT: [{"matcher": TOOL, "hooks": [HANDLER, ...]}, ...]}}
type hookFormat struct {
	event   string // "" if the client gets no hook
	matcher string // the client's name for the tool

	// The command is one line for a shell, which also suits the editors that borrow
	// a client's hooks and drop "args". noShellOnWindows is set if the shell there
	// may be Git Bash or PowerShell, which quote differently.
	noShellOnWindows bool

	// trustedByPosition is set if the client forgets that it trusts a hook when the
	// hook's place in its list changes.
	trustedByPosition bool
}

func (f hookFormat) newHandler(system System) configfile.Object {
	handler := configfile.Object{}.With("type", "command")
	if f.noShellOnWindows && system.OS == "windows" {
		return handler.With("command", system.Binary.Path).With("args", []string{"hook"})
	}
	return handler.With("command", hookLine(system.OS, system.Binary.Path))
}

func (f hookFormat) newGroup(system System) configfile.Object {
	return configfile.Object{}.With("matcher", f.matcher).With("hooks", []any{f.newHandler(system)})
}

// findEmptyGroup returns a group that uninstall left to hold our place, or nil.
func (f hookFormat) findEmptyGroup(file *configfile.File) configfile.Path {
	groups := groupsOf(f.event)
	for index := range file.Len(groups) {
		group := groups.At(index)
		if file.String(group.To("matcher")) == f.matcher && file.Len(group.To("hooks")) == 0 {
			return group
		}
	}
	return nil
}

func groupsOf(event string) configfile.Path { return configfile.Path{"hooks", event} }

// A hook is one handler in a client's settings.
type hook struct {
	file         *configfile.File
	event        string
	groupIndex   int
	handlerIndex int
}

// hooksIn returns the handlers that a file has for an event.
func hooksIn(file *configfile.File, event string) []hook {
	var hooks []hook
	groups := groupsOf(event)
	for groupIndex := range file.Len(groups) {
		for handlerIndex := range file.Len(groups.At(groupIndex).To("hooks")) {
			hooks = append(hooks, hook{file, event, groupIndex, handlerIndex})
		}
	}
	return hooks
}

func (s *Setup) hookFile() *configfile.File { return s.settings[0] }

// ourHooks returns the hooks that run think-mcp, at any event.
func (s *Setup) ourHooks() []hook {
	isOurs := func(h hook) bool { return s.system.owns(h.program()) }
	var ours []hook
	for _, event := range s.hookFile().Keys(configfile.Path{"hooks"}) {
		ours = append(ours, filter(hooksIn(s.hookFile(), event), isOurs)...)
	}
	return ours
}

func (h hook) group() configfile.Path   { return groupsOf(h.event).At(h.groupIndex) }
func (h hook) handler() configfile.Path { return h.group().To("hooks").At(h.handlerIndex) }

func (h hook) isAloneInGroup() bool { return h.file.Len(h.group().To("hooks")) == 1 }
func (h hook) isLastInGroup() bool  { return h.handlerIndex == h.file.Len(h.group().To("hooks"))-1 }
func (h hook) isInLastGroup() bool  { return h.groupIndex == h.file.Len(groupsOf(h.event))-1 }

func (h hook) hasArgs() bool {
	return slices.Equal(h.file.Strings(h.handler().To("args")), []string{"hook"})
}

// program returns PROGRAM if the hook runs "PROGRAM hook" and nothing else, or else "".
func (h hook) program() string {
	command := h.file.String(h.handler().To("command"))
	if h.hasArgs() {
		return command
	}
	return programOfHookLine(command)
}

// runsFor reports whether the hook's matcher takes in the whole name of a tool.
func (h hook) runsFor(tool string) bool {
	matcher := h.file.String(h.group().To("matcher"))
	fits, _ := regexp.MatchString("^("+matcher+")$", tool)
	return fits || matcher == "" || matcher == "*"
}
