package install

import (
	"cmp"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	module     = "think-mcp" // and the binary's name
	serverName = "think"
)

// A System is the machine and the user that clients are set up for.
type System struct {
	OS     string // as in runtime.GOOS
	Home   string
	Getenv func(string) string
	Binary string // the absolute path of think-mcp
	LogDir string // absolute, if the user chose one
	OwnDir string // private; for backups and receipts
}

// dir returns the folder that a variable names, else one in the home directory.
func (s System) dir(variable string, inHome ...string) string {
	return cmp.Or(s.Getenv(variable), filepath.Join(s.Home, filepath.Join(inHome...)))
}

// appData returns where desktop applications keep their settings.
func (s System) appData() string {
	switch s.OS {
	case "darwin":
		return filepath.Join(s.Home, "Library", "Application Support")
	case "windows":
		return s.dir("APPDATA", "AppData", "Roaming")
	}
	return s.dir("XDG_CONFIG_HOME", ".config")
}

// CheckBinary refuses a binary that go run built, which will soon be deleted.
func (s System) CheckBinary() error {
	// The second form is an executable in a build cache of any name.
	if regexp.MustCompile(`/(go-build[^/]*|[0-9a-f]{64}-d)/`).MatchString(filepath.ToSlash(s.Binary)) {
		return fmt.Errorf(`%s is a temporary binary from go run; run "go install ." and then "think-mcp install"`, s.Binary)
	}
	return nil
}

// owns reports whether a command in a config is think-mcp: it has our name, and
// is missing or built from our module. Another server goes by the same name.
func (s System) owns(command string) bool {
	name := func(path string) string {
		return strings.TrimSuffix(strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:]), ".exe")
	}
	if name(command) != module && name(command) != name(s.Binary) {
		return false
	}
	if command == s.Binary {
		return true
	}
	if found, err := exec.LookPath(command); err == nil {
		command = found
	} else if filepath.Base(command) == command {
		return true // on no PATH
	}
	if _, err := os.Stat(command); errors.Is(err, fs.ErrNotExist) {
		return true
	}
	info, err := buildinfo.ReadFile(command)
	return err == nil && info.Main.Path == module
}

// powerShellQuote matches what PowerShell takes for a single quote.
const powerShellQuote = `['‘’‚‛]`

// hookLine returns the shell command that runs binary's hook: for a POSIX shell,
// or on Windows for PowerShell, which is what clients use there.
func (s System) hookLine(binary string) string {
	switch {
	case s.OS == "windows" && regexp.MustCompile(`^[\w:\\.-]+$`).MatchString(binary),
		s.OS != "windows" && regexp.MustCompile(`^[\w/.-]+$`).MatchString(binary):
		return binary + " hook"
	case s.OS == "windows":
		return "& '" + regexp.MustCompile(powerShellQuote).ReplaceAllString(binary, "$0$0") + "' hook"
	}
	return "'" + strings.ReplaceAll(binary, "'", `'\''`) + "' hook"
}

// hookBinary returns the binary of a command like hookLine's, or "".
func hookBinary(line string) string {
	word, ok := strings.CutSuffix(strings.TrimPrefix(line, "& "), " hook")
	last := len(word) - 1
	switch {
	case !ok || last < 1:
		return ""
	case word[0] == '\'' && word[last] == '\'' && line[0] == '&':
		return regexp.MustCompile("("+powerShellQuote+").").ReplaceAllString(word[1:last], "$1")
	case word[0] == '\'' && word[last] == '\'':
		return strings.ReplaceAll(word[1:last], `'\''`, "'")
	case word[0] == '"' && word[last] == '"':
		return word[1:last]
	case strings.Contains(word, " "): // part of a longer command of the user's
		return ""
	}
	return word
}
