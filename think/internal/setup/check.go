package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"think-mcp/think/internal/configfile"
	"think-mcp/think/internal/disk"
)

// Check looks at each part of the client's set-up, as the client would find it if it
// were started in the working folder. It only reads.
func (c Client) Check(system System) []Finding {
	s, err := c.read(system)
	if err == nil {
		err = s.readProject()
	}
	if err != nil {
		return []Finding{problem(configPart, "%v", err)}
	}

	findings, hasOurServer := s.checkServers()
	if !hasOurServer {
		return findings
	}
	if c.permission != nil {
		findings = append(findings, c.permission.check(s))
	}
	if c.hook.event != "" {
		findings = append(findings, s.checkHook()...)
	}
	findings = append(findings, underAnotherName(s)...)
	for _, look := range c.obstacles {
		findings = append(findings, look(s)...)
	}
	findings = append(findings, unchecked("not checked", "%s", c.unchecked))
	return withoutContradictions(findings)
}

// checkServers checks each entry, and reports whether any of them is ours.
func (s *setup) checkServers() (findings []Finding, hasOurServer bool) {
	if s.stray != nil {
		hides := s.needsInstall(configPart, "%s, which an earlier install made, hides your servers in %s",
			s.nameOf(s.stray.file), s.nameOf(s.entry.file))
		return []Finding{hides}, false
	}
	extension, hasExtension := s.bundle()
	extensionIsMeantToServe := extension.enabled || !s.entry.exists()
	if hasExtension && extensionIsMeantToServe {
		return s.checkBundle(extension), false
	}

	entries := s.entries
	if inProject := s.entryInProject(); inProject != nil {
		// The user's own entry is not needed here, but is for other folders.
		entries = append(filter(entries, entry.exists), *inProject)
	}
	for _, e := range entries {
		findings = append(findings, s.checkEntry(e)...)
	}
	return findings, slices.ContainsFunc(entries, s.isOurs)
}

func (s *setup) checkBundle(b bundle) []Finding {
	if !b.enabled {
		return []Finding{problem(serverPart, "the think-mcp extension is switched off; switch it on in the app's settings")}
	}
	if s.isOurs(s.entry) {
		return []Finding{problem(serverPart, "it is there twice, as an extension and in %s; run %s",
			s.nameOf(s.entry.file), s.system.Binary.Command("uninstall", s.client.Name))}
	}
	return []Finding{
		fine(serverPart, "an extension, in "+s.system.shorten(b.folder)),
		unchecked("not checked", "whether the extension starts"),
	}
}

func (s *setup) checkEntry(e entry) []Finding {
	name := s.nameOf(e.file)
	switch {
	case !e.exists():
		return []Finding{s.needsInstall(serverPart, "no entry in %s", name)}
	case !s.isOurs(e) && s.isBeyondInstall(e):
		return []Finding{problem(serverPart,
			"%s has another server named %q, which takes our place and our permission in this project; rename it", name, serverName)}
	case !s.isOurs(e):
		return []Finding{problem(serverPart, "%v", s.foreignServer(e))}
	case e.isSwitchedOff():
		return []Finding{problem(serverPart, "it is switched off in %s; switch it on there", name)}
	}

	binary := s.checkProgram(binaryPart, e.file, e.program(), s.isBeyondInstall(e))
	if binary.Verdict != Fine {
		return []Finding{fine(serverPart, name), binary}
	}
	binary.Server = s.serverOf(e)
	return append([]Finding{fine(serverPart, name), binary}, s.checkLasting(e.program())...)
}

// isBeyondInstall reports whether an entry is for one project only, so that install does not touch it.
func (s *setup) isBeyondInstall(e entry) bool { return e.section != nil || s.isFromProject(e.file) }

// checkProgram checks that a command of ours can be run.
func (s *setup) checkProgram(part string, file *configfile.File, program string, forProject bool) Finding {
	if forProject {
		return s.checkProjectProgram(part, file, program)
	}
	expanded := s.system.expand(program)
	// A hook's shell expands ~, but clients start a server without a shell.
	tildeStays := part == binaryPart && strings.HasPrefix(program, "~")
	if !filepath.IsAbs(expanded) || tildeStays {
		return s.needsInstall(part, "%s is not an absolute path, and clients may have no PATH", program)
	}
	if lookUp(expanded) == "" {
		return s.needsInstall(part, "%s is missing or cannot be run", program)
	}
	return fine(part, s.system.shorten(expanded))
}

// checkProjectProgram allows a bare name, since a team's machines differ.
func (s *setup) checkProjectProgram(part string, file *configfile.File, program string) Finding {
	expanded := s.system.expand(program)
	found := lookUp(expanded)
	switch {
	case found == "" && isBareName(expanded):
		return problem(part, "%s runs %s, which is not on the PATH; add %s to the PATH",
			s.nameOf(file), program, filepath.Dir(s.system.Binary.Path))
	case found == "":
		return problem(part, "%s runs %s, which is missing; correct the path there", s.nameOf(file), program)
	case s.isFromProject(file) && !isBareName(expanded) && !disk.SameFile(found, s.system.Binary.Path):
		return unchecked(part, "%s was not started, since only the project vouches for it", program)
	}
	return fine(part, s.system.shorten(found))
}

// checkLasting looks for a path that works today, but will soon stop working.
func (s *setup) checkLasting(program string) []Finding {
	stable := s.system.Binary.Path
	if disk.SameFile(program, stable) && goesThroughLink(stable) && !goesThroughLink(program) {
		return []Finding{caveat(binaryPart, "an upgrade may move it, unlike the link %s; run %s", stable, s.installCommand())}
	}
	if warning := s.system.WarnOfPlace(program); warning != "" {
		return []Finding{caveat(binaryPart, "%s", warning)}
	}
	return nil
}

// allFiles returns each file in use once, starting with the user's settings.
func (s *setup) allFiles() []*configfile.File {
	files := s.allSettings()
	for _, e := range s.entries {
		if e.file != s.settings {
			files = append(files, e.file)
		}
	}
	if s.project.shared != nil {
		files = append(files, s.project.shared.file)
	}
	return files
}
