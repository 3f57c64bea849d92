package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"think-mcp/think/internal/configfile"
)

// An allowRule is the tool's name in the settings' list permissions.allow.
type allowRule string

func rules(list string) configfile.Path { return configfile.Path{"permissions", list} }

func (allowRule) inNewEntry(object configfile.Object) configfile.Object { return object }

func (tool allowRule) grant(p *Plan) {
	if tool.indexIn(p.settings) < 0 {
		p.settings.Receipt.HadPermission = false
		p.add(permissionPart, p.settings, rules("allow").To(configfile.End), string(tool))
	} else if !p.wasInstalled {
		p.settings.Receipt.HadPermission = true
	}
}

func (tool allowRule) revoke(p *Plan) {
	index := tool.indexIn(p.settings)
	if index >= 0 && !p.settings.Receipt.HadPermission {
		p.remove(permissionPart, p.settings, rules("allow").At(index))
	}
}

func (tool allowRule) check(s *setup) Finding {
	for _, file := range s.allSettings() {
		for _, list := range []string{"deny", "ask"} {
			overruling := filter(file.Strings(rules(list)), tool.isCoveredBy)
			if len(overruling) > 0 {
				return problem(permissionPart, "%s in %s has %q, which overrules it; remove that",
					rules(list), s.nameOf(file), overruling[0])
			}
		}
	}
	for _, file := range s.allSettings() {
		if !slices.ContainsFunc(file.Strings(rules("allow")), tool.isCoveredBy) {
			continue
		}
		if s.isFromProject(file) && !s.projectIsTrusted() {
			return caveat(permissionPart, "%s counts only once you trust the folder; until then, pass --allowedTools %s",
				s.nameOf(file), tool)
		}
		return fine(permissionPart, s.nameOf(file))
	}
	return s.needsInstall(permissionPart, "%s does not allow %s", s.nameOf(s.settings), tool)
}

// projectIsTrusted reports whether the user has said that they trust the working
// folder, or one above it.
func (s *setup) projectIsTrusted() bool {
	return slices.ContainsFunc(foldersUpFrom(s.system.WorkDir), func(folder string) bool {
		answer := keys(s.client.project.section, filepath.ToSlash(folder), "hasTrustDialogAccepted")
		return s.entry.file.Get(answer) == true
	})
}

func (tool allowRule) indexIn(settings *configfile.File) int {
	return slices.Index(settings.Strings(rules("allow")), string(tool))
}

// isCoveredBy reports whether a rule names the tool, by a pattern or by its server.
func (tool allowRule) isCoveredBy(rule string) bool {
	return matches(rule, string(tool)) || strings.HasPrefix(string(tool), rule+"__")
}
