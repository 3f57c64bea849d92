package setup

import "strings"

func (s *setup) checkHook() []Finding {
	hooks := s.hooksThatRun()
	if len(hooks) == 0 {
		return []Finding{s.noHook()}
	}
	if len(hooks) > 1 {
		return []Finding{s.hookTwice(hooks[0], hooks[1])}
	}

	h := hooks[0]
	format := s.client.hook
	name := s.nameOf(h.file)
	installEditsIt := h.file == s.settings
	switch {
	case installEditsIt && !s.isUpToDate(h):
		return []Finding{s.needsInstall(hookPart, "the %s hook in %s is out of date", h.event, name)}
	case h.event != format.event:
		return []Finding{problem(hookPart, "the %s hook in %s is out of date; move it to %s", h.event, name, format.event)}
	}

	finding := s.checkProgram(hookPart, h.file, h.program(), !installEditsIt)
	if finding.Verdict != Fine {
		return []Finding{finding}
	}
	finding.Text = name
	process := Process{Program: s.system.expand(h.program()), Args: []string{"hook"}}
	finding.Hook = &Hook{Process: process, Event: format.event, Tool: format.matcher, AddsIDs: format.event == "PreToolUse"}
	if h.hasArgs() && strings.Contains(h.program(), " ") {
		return []Finding{finding, caveat(hookPart,
			"editors that borrow this hook cannot run it, as its path has a space; move the binary and run install again")}
	}
	return []Finding{finding}
}

func (s *setup) noHook() Finding {
	if forOtherTools := s.ourHooks(); len(forOtherTools) > 0 {
		return s.needsInstall(hookPart, "its matcher in %s is %q, not %q",
			s.nameOf(s.settings), forOtherTools[0].matcher(), s.client.hook.matcher)
	}
	finding := s.needsInstall(hookPart, "none in %s, so aloud thoughts will not show", s.nameOf(s.settings))
	if !s.entry.exists() { // the server is a project's, which leaves the hook to each person
		finding.Verdict = Caveat
	}
	return finding
}

func (s *setup) hookTwice(first, second hook) Finding {
	if second.file == s.settings {
		return s.needsInstall(hookPart, "%s has it more than once, so aloud thoughts can show twice", s.nameOf(s.settings))
	}
	return problem(hookPart, "it is in both %s and %s, so aloud thoughts can show twice; remove it from the second",
		s.nameOf(first.file), s.nameOf(second.file))
}

// hooksThatRun returns our hooks for the tool, in all the files that the client takes hooks from.
func (s *setup) hooksThatRun() []hook {
	var hooks []hook
	for _, file := range s.allFiles() {
		hooks = append(hooks, s.ourHooksIn(file)...)
	}
	return filter(hooks, s.runsForOurTool)
}
