package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"think-mcp/think/internal/configfile"
	"think-mcp/think/internal/home"
)

// A System is the machine and the user that clients are set up for.
type System struct {
	OS     string // as in runtime.GOOS
	Home   string
	Getenv func(string) string
	Binary Binary

	UsualLogDir string

	// The user's choices for the log.
	LogDir string // absolute, or "" for the usual folder
	NoLog  bool
}

// Backups returns where backups are kept: in the user's cache folder, and so apart
// from the log, which people sync and hand over.
func (s System) Backups() configfile.Backups {
	return configfile.Backups{Dir: filepath.Join(s.cacheDir(), programName, "backups")}
}

func (s System) cacheDir() string {
	switch s.OS {
	case "darwin":
		return filepath.Join(s.Home, "Library", "Caches")
	case "windows":
		return s.localAppData()
	}
	return s.dir("XDG_CACHE_HOME", ".cache")
}

// dir returns the folder that a variable names, or else one in the home directory.
func (s System) dir(variable, folderInHome string) string {
	return cmp.Or(s.Getenv(variable), filepath.Join(s.Home, folderInHome))
}

// appData returns where desktop applications keep their settings.
func (s System) appData() string {
	switch s.OS {
	case "darwin":
		return filepath.Join(s.Home, "Library", "Application Support")
	case "windows":
		return s.dir("APPDATA", "AppData/Roaming")
	}
	return s.dir("XDG_CONFIG_HOME", ".config")
}

func (s System) localAppData() string { return s.dir("LOCALAPPDATA", "AppData/Local") }

func (s System) shorten(path string) string { return home.Shorten(path, s.Home) }

// expand fills in ~, $NAME and ${NAME:-DEFAULT} in a command, as a shell and most clients do.
func (s System) expand(command string) string {
	if strings.HasPrefix(command, "$") || strings.Contains(command, "${") {
		command = os.Expand(command, func(reference string) string {
			name, fallback, _ := strings.Cut(reference, ":-")
			return cmp.Or(s.Getenv(name), fallback)
		})
	}
	return home.Expand(command, s.Home)
}
