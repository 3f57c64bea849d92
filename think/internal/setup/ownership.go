package setup

import (
	"cmp"
	"debug/buildinfo"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// programName is the name of the binary, and of its module.
const programName = "think-mcp"

// isOurs reports whether an entry starts think-mcp, or did until the binary was
// moved, renamed or damaged.
func (s *setup) isOurs(e entry) bool {
	program := e.program()
	if s.system.owns(program) {
		return true
	}
	isAsWeWroteIt := program != "" && program == e.file.Receipt.Program
	if isAsWeWroteIt && couldBeOurArguments(e.args()) {
		return true
	}
	// The old name may have been anything. Then only our receipt tells.
	isGone := filepath.IsAbs(program) && isMissing(program)
	return isGone && e.file.WasEdited && couldBeOurArguments(e.args())
}

// couldBeOurArguments is false if they start with a script or a package to run.
func couldBeOurArguments(args []string) bool {
	return len(args) == 0 || args[0] == "serve" || strings.HasPrefix(args[0], "--")
}

// owns reports whether a command is think-mcp: it is built from our module, or is
// missing and has our name. The name alone will not do, as another server shares it.
func (s System) owns(command string) bool {
	if command == s.Binary.Path {
		return true
	}
	expanded := s.expand(command)
	if isBuiltFromOurModule(cmp.Or(lookUp(expanded), expanded)) {
		return true
	}
	return s.hasOurName(command) && isMissing(command)
}

func (s System) hasOurName(command string) bool {
	name := nameOfProgram(command)
	return name == programName || name == nameOfProgram(s.Binary.Path)
}

// nameOfProgram returns "think-mcp" for /bin/think-mcp and for C:\bin\Think-MCP.exe.
func nameOfProgram(command string) string {
	name := command[strings.LastIndexAny(command, `/\`)+1:]
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}

func isBuiltFromOurModule(file string) bool {
	// Opening a pipe or a device could wait for ever.
	stat, err := os.Stat(file)
	if err != nil || !stat.Mode().IsRegular() {
		return false
	}
	info, err := buildinfo.ReadFile(file)
	return err == nil && info.Main.Path == programName
}

// isMissing is true only of a bare name or a plain absolute path. Clients find
// other commands in their own ways.
func isMissing(command string) bool {
	if isBareName(command) {
		return lookUp(command) == ""
	}
	if !filepath.IsAbs(command) || strings.ContainsAny(command, "{%") {
		return false
	}
	_, err := os.Stat(command)
	return errors.Is(err, fs.ErrNotExist) && lookUp(command) == ""
}

func isBareName(command string) bool { return filepath.Base(command) == command }
