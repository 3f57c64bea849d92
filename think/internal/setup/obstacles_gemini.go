package setup

import (
	"cmp"
	"path/filepath"

	"think-mcp/think/internal/disk"
)

// geminiHookDisabled looks at a list of hooks, which go by their name or else by their command.
func geminiHookDisabled(s *setup) (findings []Finding) {
	disabled := setting{hookPart, inConfig, keys("hooksConfig", "disabled")}
	for _, h := range s.ourHooks() {
		name := cmp.Or(h.field("name"), h.field("command"))
		findings = append(findings, disabled.lists(name)(s)...)
	}
	return findings
}

// geminiFolderNotTrusted is only a caveat, since Gemini CLI may never be used in the working folder.
func geminiFolderNotTrusted(s *setup) []Finding {
	checksTrust := s.entry.file.Get(keys("security", "folderTrust", "enabled")) != false
	trustsAll := s.system.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true"
	if !checksTrust || trustsAll || geminiTrustsWorkDir(s) {
		return nil
	}
	return []Finding{caveat("folder", "Gemini CLI starts no server in %s until you trust the folder; it asks when you start it there",
		s.system.shorten(s.system.WorkDir))}
}

// geminiTrustsWorkDir follows the rule for the nearest folder that has one.
func geminiTrustsWorkDir(s *setup) bool {
	usualFile := filepath.Join(filepath.Dir(s.entry.file.Path), "trustedFolders.json")
	var levels map[string]string
	readJSON(cmp.Or(s.system.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), usualFile), &levels)

	for _, folder := range foldersUpFrom(s.system.WorkDir) {
		for subject, level := range levels {
			if level == "TRUST_PARENT" {
				subject = filepath.Dir(subject)
			}
			if disk.SameFile(subject, folder) {
				return level != "DO_NOT_TRUST"
			}
		}
	}
	return false
}
