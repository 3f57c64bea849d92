package setup

import (
	"cmp"
	"path/filepath"
	"slices"

	"think-mcp/think/internal/configfile"
)

// An obstacle looks for one way in which a client's settings defeat an install
// without a word. It returns nothing if they do not.
type obstacle func(s *setup) []Finding

// cannotParse looks for what a client's JSON parser refuses.
func cannotParse(quirks ...configfile.Quirk) obstacle {
	return func(s *setup) (findings []Finding) {
		for _, file := range s.allFiles() {
			for _, quirk := range quirks {
				if line := file.LineOf(quirk); line > 0 {
					findings = append(findings, problem(configPart,
						"line %d of %s has %s, which the client cannot read; take that out", line, s.nameOf(file), quirk))
				}
			}
		}
		return findings
	}
}

// A setting is a value that can switch off a part of the set-up.
type setting struct {
	part  string
	files func(*setup) []*configfile.File
	path  configfile.Path
}

func keys(path ...string) configfile.Path { return path }

func inSettings(s *setup) []*configfile.File { return s.allSettings() }

func inConfig(s *setup) (files []*configfile.File) {
	for _, e := range s.entries {
		files = append(files, e.file)
	}
	return files
}

// inSettingsOfSharedEntry is for settings that bear only on a project's own entry.
func inSettingsOfSharedEntry(s *setup) []*configfile.File {
	if s.project.shared == nil || s.entry.exists() {
		return nil
	}
	return s.allSettings()
}

// beside is for a file in the config's folder. If it is damaged, the client will say so.
func beside(name string) func(*setup) []*configfile.File {
	return func(s *setup) []*configfile.File {
		file, err := s.system.Store().Open(filepath.Join(filepath.Dir(s.entry.file.Path), name))
		if err != nil {
			return nil
		}
		return []*configfile.File{file}
	}
}

// is looks for the setting with a value.
func (t setting) is(value any) obstacle {
	isSo := func(file *configfile.File) bool { return file.Get(t.path) == value }
	return t.blocksIf(isSo, "is "+configfile.Compact(value), "remove that")
}

// lists looks for an item in a list of what is forbidden.
func (t setting) lists(item string) obstacle {
	isListed := func(file *configfile.File) bool { return slices.Contains(file.Strings(t.path), item) }
	return t.blocksIf(isListed, "has "+configfile.Compact(item), "remove that")
}

// switchesOff looks at an object of patterns, of which the last that fits an item counts.
func (t setting) switchesOff(item string) obstacle {
	isOff := func(file *configfile.File) bool {
		off := false
		for _, pattern := range file.Keys(t.path) {
			if matches(pattern, item) {
				off = file.Get(t.path.To(pattern)) == false
			}
		}
		return off
	}
	return t.blocksIf(isOff, "switches off "+configfile.Compact(item), "remove that")
}

// omits looks for a list of all that is allowed, which lacks an item.
func (t setting) omits(item string) obstacle { //nolint:unparam // the server and the tool share a name
	isOmitted := func(file *configfile.File) bool { return file.Get(t.path) != nil && !t.allows(file, item) }
	return t.blocksIf(isOmitted, "lacks "+configfile.Compact(item), "add it")
}

// listsOnlyOthers is like omits, for a list that allows everything while it is empty.
func (t setting) listsOnlyOthers(item string) obstacle {
	isOmitted := func(file *configfile.File) bool { return file.Len(t.path) > 0 && !t.allows(file, item) }
	return t.blocksIf(isOmitted, "lacks "+configfile.Compact(item), "add it")
}

func (t setting) allows(file *configfile.File, item string) bool {
	return slices.ContainsFunc(file.Strings(t.path), func(pattern string) bool { return matches(pattern, item) })
}

func (t setting) blocksIf(blocks func(*configfile.File) bool, state, remedy string) obstacle {
	return func(s *setup) (findings []Finding) {
		for _, file := range filter(t.files(s), blocks) {
			findings = append(findings, problem(t.part,
				"%s in %s %s, which stops the %s; %s", t.path, s.nameOf(file), state, t.part, remedy))
		}
		return findings
	}
}

// switchedOffInProject looks at a list in the project's section of the user's config.
func switchedOffInProject(list string) obstacle {
	return func(s *setup) []Finding {
		return setting{serverPart, inConfig, s.project.section.To(list)}.lists(serverName)(s)
	}
}

// hidesServers looks for the user's servers in a config that another one hides.
func hidesServers(s *setup) (findings []Finding) {
	inUse := s.entry.serverNames()
	isHidden := func(name string) bool { return !slices.Contains(inUse, name) }
	for _, other := range s.candidates {
		hidden := filter(other.serverNames(), isHidden)
		if len(hidden) > 0 {
			findings = append(findings, caveat(configPart, "%s hides %s, and so the servers %s; copy any that you need",
				s.nameOf(s.entry.file), s.nameOf(other.file), configfile.Compact(hidden)))
		}
	}
	return findings
}

// underAnotherName looks for a second entry that starts think-mcp, as one made by hand may.
func underAnotherName(s *setup) (findings []Finding) {
	for _, e := range s.entries {
		for _, name := range e.serverNames() {
			command := e.section.To(e.format.servers, name, "command")
			program := cmp.Or(e.file.String(command), e.file.String(command.At(0)))
			if name != serverName && s.system.hasOurName(program) && s.system.owns(program) {
				findings = append(findings, problem(serverPart,
					"%s has think-mcp a second time, as %q, so the model gets the tool twice; remove that entry", s.nameOf(e.file), name))
			}
		}
	}
	return findings
}

// matches reports whether a name fits a pattern with * and ?.
func matches(pattern, name string) bool {
	fits, _ := filepath.Match(pattern, name)
	return fits
}
