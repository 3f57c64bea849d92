package setup

import (
	"fmt"

	"think-mcp/think/internal/configfile"
)

// The parts of a set-up, as messages name them.
const (
	configPart     = "config"
	serverPart     = "server"
	binaryPart     = "binary"
	toolPart       = "tool"
	permissionPart = "permission"
	hookPart       = "hook"
)

// A Verdict is how one part of a set-up stands.
type Verdict int

// The verdicts.
const (
	Fine      Verdict = iota
	Caveat            // it works, but not everywhere or not for long
	Unchecked         // the files do not tell
	Problem
)

// A Finding is the state of one part of a client's set-up.
type Finding struct {
	Part    string
	Verdict Verdict
	Text    string // for a problem or a caveat, it says the remedy too

	// If one of these is set, the files are in order, and the rest of the check
	// is to run it.
	Server *Server
	Hook   *Hook
}

func fine(part, text string) Finding { return Finding{Part: part, Text: text} }

func caveat(part, format string, args ...any) Finding {
	return Finding{Part: part, Verdict: Caveat, Text: fmt.Sprintf(format, args...)}
}

func unchecked(part, format string, args ...any) Finding {
	return Finding{Part: part, Verdict: Unchecked, Text: fmt.Sprintf(format, args...)}
}

func problem(part, format string, args ...any) Finding {
	return Finding{Part: part, Verdict: Problem, Text: fmt.Sprintf(format, args...)}
}

// needsInstall returns a problem that install fixes.
func (s *setup) needsInstall(part, format string, args ...any) Finding {
	cause := fmt.Sprintf(format, args...)
	for _, file := range s.project.settings {
		if len(s.ourHooksIn(file)) > 0 {
			return problem(part, "%s; run %s, and remove our hook from %s so that aloud thoughts do not show twice",
				cause, s.installCommand(), s.nameOf(file))
		}
	}
	return problem(part, "%s; run %s", cause, s.installCommand())
}

func (s *setup) installCommand() string { return s.system.Binary.Command("install", s.client.Name) }

// nameOf returns a file's path as a message shows it.
func (s *setup) nameOf(file *configfile.File) string { return s.system.shorten(file.Path) }

// withoutContradictions drops each finding that calls a part fine, if another has a
// problem with that part and nothing is left to run.
func withoutContradictions(findings []Finding) []Finding {
	hasProblem := map[string]bool{}
	for _, f := range findings {
		if f.Verdict == Problem {
			hasProblem[f.Part] = true
		}
	}
	return filter(findings, func(f Finding) bool {
		return f.Verdict != Fine || f.Server != nil || !hasProblem[f.Part]
	})
}
