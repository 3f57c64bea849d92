package setup

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"think-mcp/think/internal/disk"
	"think-mcp/think/internal/shell"
)

// A Binary is the think-mcp that is running.
type Binary struct {
	// Path is absolute. It goes through a link if there is one, because package
	// managers keep the link and move its target at each upgrade.
	Path string

	// OnPath is set if a shell finds this binary under the name think-mcp.
	OnPath bool
}

// FindBinary returns the running binary.
func FindBinary() (Binary, error) {
	executable, err := os.Executable()
	if err != nil {
		return Binary{}, err
	}
	startedAs := lookUp(os.Args[0])
	onPath := lookUp(programName)

	binary := Binary{Path: executable, OnPath: disk.SameFile(onPath, executable)}
	for _, path := range []string{startedAs, onPath} {
		if disk.SameFile(path, executable) && goesThroughLink(path) {
			binary.Path = path
			break
		}
	}
	return binary, nil
}

// Command returns a line that runs the binary when it is pasted into a shell,
// which on Windows is PowerShell.
func (b Binary) Command(args ...string) string {
	program := b.Path
	if b.OnPath {
		program = programName
	}
	return shell.Command(runtime.GOOS, slices.Concat([]string{program}, args)...)
}

// lookUp returns the absolute path of the file that a command runs, or "".
func lookUp(command string) string {
	found, err := exec.LookPath(command)
	if err != nil {
		return ""
	}
	absolute, _ := filepath.Abs(found)
	return absolute
}

func goesThroughLink(path string) bool {
	resolved, err := filepath.EvalSymlinks(path)
	return err == nil && resolved != filepath.Clean(path)
}

// RefuseGoRun refuses a binary that go run built, which will soon be deleted.
func (b Binary) RefuseGoRun() error {
	// The second form is an executable in a build cache of any name.
	goRunFolder := regexp.MustCompile(`/(go-build[^/]*|[0-9a-f]{64}-d)/`)
	if goRunFolder.MatchString(filepath.ToSlash(b.Path)) {
		return fmt.Errorf(`%s is a temporary binary from go run; run "go install ." and then install with the binary that it makes`, b.Path)
	}
	return nil
}

// WarnOfPlace returns a warning if a program is somewhere that it will not stay, or else "".
func (s System) WarnOfPlace(program string) string {
	const moveIt = "move it to where it can stay, and run install from there"
	const useLink = "run install through the package manager's link to it"
	temporary := cmp.Or(s.Getenv("TMPDIR"), s.Getenv("TEMP"), "/tmp")
	beforeCellar, _, _ := strings.Cut(filepath.ToSlash(program), "/Cellar/") // Homebrew's, wherever that is
	places := []struct{ folder, name, remedy string }{
		{filepath.Join(s.Home, "Downloads"), "Downloads", moveIt},
		{temporary, "a temporary folder", moveIt},
		{beforeCellar + "/Cellar", "a folder for one version", useLink},
		{"/nix/store", "a folder for one version", useLink},
	}
	for _, place := range places {
		// Where the whole home is in such a place, as in a sandbox, the configs will go too.
		if isIn(program, place.folder) && !isIn(s.Home, place.folder) {
			return fmt.Sprintf("%s is in %s, and clients will fail once it is gone; %s", s.shorten(program), place.name, place.remedy)
		}
	}
	return ""
}

func isIn(path, folder string) bool {
	rest, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rest)
}
