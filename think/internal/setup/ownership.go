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

func (s *Setup) isOurs(e entry) bool { return s.system.owns(e.program()) }

// owns reports whether a command is think-mcp: it is built from our module, or is
// missing and named like it. The name alone will not do, as another server shares it.
func (s System) owns(command string) bool {
	if command == s.Binary.Path || isBuiltFromOurModule(findProgram(s.expand(command))) {
		return true
	}
	name := strings.ToLower(filepath.Base(command))
	return strings.HasPrefix(name, programName) && isMissing(command)
}

// findProgram returns the file that a command stands for, or "". A relative path stands
// for none, since it would lead into whatever project we are run in.
func findProgram(command string) string {
	switch {
	case isBareName(command):
		return lookUp(command)
	case filepath.IsAbs(command):
		return cmp.Or(lookUp(command), command)
	}
	return ""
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

// isMissing is true only of a plain absolute path, which is what install writes. Clients
// find other commands in their own ways, and may have another PATH than we do.
func isMissing(command string) bool {
	if !filepath.IsAbs(command) || strings.ContainsAny(command, "{%") {
		return false
	}
	_, err := os.Stat(findProgram(command))
	return errors.Is(err, fs.ErrNotExist)
}

func isBareName(command string) bool { return filepath.Base(command) == command }
