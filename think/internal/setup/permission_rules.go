package setup

import (
	"slices"

	"think-mcp/think/internal/configfile"
)

// lastRuleWins is the tool's name among rules for patterns of names, of which the
// last that fits applies. With no such rule, the tool is allowed.
//
//	{"permission": {"*": "ask", TOOL: "allow"}}
//	{"permission": "ask"}, which is short for {"permission": {"*": "ask"}}
type lastRuleWins string

const (
	rulesKey = "permission"
	anyTool  = "*"
	allow    = "allow"
)

// A rule is what one config does with the tools that fit a pattern.
type rule struct {
	file            *configfile.File
	pattern, action string
}

func (lastRuleWins) inNewEntry(object configfile.Object) configfile.Object { return object }

func (tool lastRuleWins) path() configfile.Path { return keys(rulesKey, string(tool)) }

// ruleThatApplies goes through the configs in the order in which they are merged.
func (tool lastRuleWins) ruleThatApplies(s *setup) rule {
	last := rule{s.entry.file, anyTool, allow}
	for _, candidate := range s.candidates {
		file := candidate.file
		if shorthand := file.String(keys(rulesKey)); shorthand != "" {
			last = rule{file, anyTool, shorthand}
		}
		for _, pattern := range file.Keys(keys(rulesKey)) {
			action := file.String(keys(rulesKey, pattern))
			if action != "" && matches(pattern, string(tool)) {
				last = rule{file, pattern, action}
			}
		}
	}
	return last
}

// isUsersChoice reports whether a rule is about this tool alone.
func (tool lastRuleWins) isUsersChoice(r rule) bool { return r.pattern == string(tool) }

func (tool lastRuleWins) grant(p *Plan) {
	applies := tool.ruleThatApplies(p.setup)
	file := applies.file
	if applies.action == allow || tool.isUsersChoice(applies) {
		return
	}
	if file.Get(tool.path()) == nil {
		file.Receipt.AddedRule = true
	} else { // it is there, but too early to apply
		p.remove(permissionPart, file, tool.path())
	}
	if file.String(keys(rulesKey)) != "" {
		file.Receipt.HadShorthand = true
		inFull := configfile.Object{}.With(anyTool, applies.action).With(string(tool), allow)
		p.update(permissionPart, file, keys(rulesKey), inFull)
		return
	}
	p.add(permissionPart, file, tool.path(), allow)
}

func (tool lastRuleWins) revoke(p *Plan) {
	for _, candidate := range p.candidates {
		file := candidate.file
		if !file.Receipt.AddedRule || file.Get(tool.path()) != allow {
			continue
		}
		p.remove(permissionPart, file, tool.path())
		onlyShorthandIsLeft := slices.Equal(file.Keys(keys(rulesKey)), []string{anyTool})
		if file.Receipt.HadShorthand && onlyShorthandIsLeft {
			p.update(permissionPart, file, keys(rulesKey), file.String(keys(rulesKey, anyTool)))
		}
	}
}

func (tool lastRuleWins) check(s *setup) Finding {
	applies := tool.ruleThatApplies(s)
	name := s.nameOf(applies.file)
	switch {
	case applies.action == allow:
		return fine(permissionPart, name)
	case tool.isUsersChoice(applies):
		return problem(permissionPart, "%s in %s is %q; make it %q", tool.path(), name, applies.action, allow)
	}
	return s.needsInstall(permissionPart, "%s says %q for %q, and so for the tool", name, applies.action, applies.pattern)
}
