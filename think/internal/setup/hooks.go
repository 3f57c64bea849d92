package setup

import (
	"regexp"
	"slices"
	"strings"

	"think-mcp/think/internal/configfile"
	"think-mcp/think/internal/shell"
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

	// plainMatcherIsExact is set if a matcher of plain names is no regular expression,
	// and so does not take in a longer name.
	plainMatcherIsExact bool

	// trustedByPosition is set if the client forgets that it trusts a hook when the
	// hook's place in its list changes.
	trustedByPosition bool
}

// usesArgs reports whether the command is a program alone, with "hook" in a list beside it.
func (f hookFormat) usesArgs(system System) bool { return f.noShellOnWindows && system.OS == "windows" }

func (f hookFormat) newHandler(system System) configfile.Object {
	handler := configfile.Object{}.With("type", "command")
	if f.usesArgs(system) {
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

// ourHooks returns the hooks in the user's settings that run think-mcp, at any event.
func (s *setup) ourHooks() []hook { return s.ourHooksIn(s.settings) }

func (s *setup) ourHooksIn(file *configfile.File) []hook {
	isOurs := func(h hook) bool {
		return slices.Contains(s.programs, h.program()) || s.system.owns(h.program())
	}
	var ours []hook
	for _, event := range file.Keys(keys("hooks")) {
		ours = append(ours, filter(hooksIn(file, event), isOurs)...)
	}
	return ours
}

// isUpToDate reports whether a hook of ours has the event and the form that install gives it.
func (s *setup) isUpToDate(h hook) bool {
	format := s.client.hook
	return h.event == format.event && h.hasArgs() == format.usesArgs(s.system)
}

func (h hook) group() configfile.Path   { return groupsOf(h.event).At(h.groupIndex) }
func (h hook) handler() configfile.Path { return h.group().To("hooks").At(h.handlerIndex) }
func (h hook) matcher() string          { return h.file.String(h.group().To("matcher")) }
func (h hook) isAloneInGroup() bool     { return h.file.Len(h.group().To("hooks")) == 1 }

// field returns a string in the handler.
func (h hook) field(key string) string { return h.file.String(h.handler().To(key)) }

func (h hook) isLastInGroup() bool { return h.handlerIndex == h.file.Len(h.group().To("hooks"))-1 }
func (h hook) isInLastGroup() bool { return h.groupIndex == h.file.Len(groupsOf(h.event))-1 }

func (h hook) hasArgs() bool {
	return slices.Equal(h.file.Strings(h.handler().To("args")), []string{"hook"})
}

// program returns PROGRAM if the hook runs "PROGRAM hook" and nothing else, or else "".
func (h hook) program() string {
	command := h.field("command")
	if h.hasArgs() {
		return command
	}
	return programOfHookLine(command)
}

// runsForOurTool reports whether a hook's matcher takes in the tool.
func (s *setup) runsForOurTool(h hook) bool {
	matcher := h.matcher()
	tool := s.client.hook.matcher
	if matcher == "*" {
		return true
	}
	isListOfNames := shell.IsPlainWord(matcher, "|, ") && !strings.Contains(matcher, ".")
	if s.client.hook.plainMatcherIsExact && isListOfNames {
		names := strings.FieldsFunc(matcher, func(r rune) bool { return strings.ContainsRune("|, ", r) })
		return slices.Contains(names, tool)
	}
	fits, _ := regexp.MatchString(matcher, tool)
	return fits
}
