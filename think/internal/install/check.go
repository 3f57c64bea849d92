package install

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

// LogPart is the finding whose detail is the log folder that an entry names.
const LogPart = "log"

// A Finding is the state of one part of a client's set-up.
type Finding struct {
	Part    string
	Detail  string // a path
	Problem error  // says the remedy too; nil if all is well
}

// Check looks at each part of the client's set-up.
func (c Client) Check(system System) []Finding {
	s, err := c.read(system)
	if err != nil {
		return []Finding{{Part: "config", Problem: err}}
	}
	problem := func(bad bool, format string, args ...any) error {
		if !bad {
			return nil
		}
		return fmt.Errorf("%s; run think-mcp install %s", fmt.Sprintf(format, args...), c.Name)
	}
	runnable := func(binary string) error {
		_, err := exec.LookPath(binary)
		if !filepath.IsAbs(binary) {
			return problem(true, "%s is not an absolute path, and clients may have no PATH", binary)
		}
		return problem(err != nil, "%s is missing or cannot be run", binary)
	}

	switch there, ours := s.server(); {
	case !there:
		return []Finding{{Part: "server", Problem: problem(true, "no entry in %s", s.config.Path)}}
	case !ours:
		return []Finding{{Part: "server", Problem: s.foreignServer()}}
	}
	binary, args := s.command()
	findings := []Finding{{Part: "server", Detail: s.config.Path}, {"binary", binary, runnable(binary)}}
	if s.config.get(s.entry.to("enabled")) == false || s.config.get(s.entry.to("disabled")) == true {
		findings[0].Problem = fmt.Errorf("it is switched off in %s; switch it on there", s.config.Path)
	}
	if i, prefix := findLogDir(args); slices.Contains(args, "--no-log") {
		findings = append(findings, Finding{Part: "logging", Detail: "off, by --no-log"})
	} else if i >= 0 {
		findings = append(findings, Finding{Part: LogPart, Detail: args[i][len(prefix):]})
	}

	if c.allow != "" {
		findings = append(findings, Finding{"permission", s.settings.Path,
			problem(s.allowed() == nil, "%s does not allow %s", s.settings.Path, c.allow)})
	} else if c.grant.key != "" {
		findings = append(findings, Finding{"permission", s.config.Path,
			problem(s.ungranted() != nil, "the entry lacks %s: %s", c.grant.key, encode(c.grant.value, "", ""))})
	}

	if c.hook.event != "" {
		hooks := s.hooks()
		found := Finding{"hook", s.settings.Path, problem(len(hooks) == 0, "none in %s, so aloud thoughts will not show", s.settings.Path)}
		if len(hooks) > 0 {
			found.Problem = runnable(hooks[0].binary)
		}
		if found.Problem == nil && s.settings.get(path{"disableAllHooks"}) == true {
			found.Problem = errors.New("disableAllHooks is set in " + s.settings.Path + "; remove it for aloud thoughts to show")
		}
		findings = append(findings, found)
	}
	return findings
}
