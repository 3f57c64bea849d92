package setup

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Found returns the clients that seem to be on the system.
func Found(s System) []Client {
	return filter(All(), func(c Client) bool { return c.isFound(s) })
}

// isFound reports whether the client has a config, or a folder of its own.
func (c Client) isFound(s System) bool {
	configs := c.configs(s)
	if slices.ContainsFunc(configs, exists) {
		return true
	}
	// The folder of a config may be the home directory, which proves nothing.
	if c.settings != nil {
		return folderExists(c.settings(s))
	}
	return slices.ContainsFunc(configs, folderExists)
}

// fileIn locates a file in the folder that a variable names, or else in a folder of
// the home directory.
func fileIn(variable, folderInHome, name string) func(System) string {
	return func(s System) string { return filepath.Join(s.dir(variable, folderInHome), name) }
}

func fileInHome(name string) func(System) string {
	return func(s System) string { return filepath.Join(s.Home, name) }
}

func oneFile(locate func(System) string) func(System) []string {
	return func(s System) []string { return []string{locate(s)} }
}

func claudeCodeConfigs(s System) []string {
	usual := fileIn("CLAUDE_CONFIG_DIR", "", ".claude.json")(s)
	legacy := fileIn("CLAUDE_CONFIG_DIR", ".claude", ".config.json")(s)
	if exists(legacy) {
		return []string{legacy, usual}
	}
	return []string{usual}
}

// claudeDesktopConfigs allows for an MSIX install on Windows. That reads its package's
// copy of the file if there is one, and otherwise the file in the real AppData.
func claudeDesktopConfigs(s System) []string {
	const name = "claude_desktop_config.json"
	var configs []string
	if s.OS == "windows" {
		for _, folder := range glob(s.localAppData(), "Packages/Claude_*") {
			configs = append(configs, filepath.Join(folder, "LocalCache", "Roaming", "Claude", name))
		}
	}
	return append(configs, filepath.Join(s.appData(), "Claude", name))
}

func openCodeConfigs(s System) []string {
	if file := s.Getenv("OPENCODE_CONFIG"); file != "" {
		return []string{filepath.Clean(file)}
	}
	usualDir := filepath.Join(s.dir("XDG_CONFIG_HOME", ".config"), "opencode")
	dir := cmp.Or(s.Getenv("OPENCODE_CONFIG_DIR"), usualDir)
	return []string{filepath.Join(dir, "opencode.json"), filepath.Join(dir, "opencode.jsonc")}
}

// vsCodeConfigs returns a config for each edition that is there, and for each of its profiles.
func vsCodeConfigs(s System) []string {
	userFolders := []string{
		filepath.Join(s.appData(), "Code", "User"),
		filepath.Join(s.appData(), "Code - Insiders", "User"),
		filepath.Join(s.Home, ".vscode-server", "data", "User"), // on the far side of a remote window
		filepath.Join(s.Home, ".vscode-server-insiders", "data", "User"),
	}
	present := filter(userFolders, exists)
	if len(present) == 0 {
		present = userFolders[:1]
	}

	var configs []string
	for _, folder := range present {
		configs = append(configs, filepath.Join(folder, "mcp.json"))
		for _, profile := range filter(glob(folder, "profiles/*"), isUsersProfile) {
			configs = append(configs, filepath.Join(profile, "mcp.json"))
		}
	}
	return configs
}

func isUsersProfile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && info.Name() != "builtin"
}

// glob returns the paths in dir that match a pattern. Unlike [filepath.Glob], it
// takes dir literally.
func glob(dir, pattern string) []string {
	matches, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, match := range matches {
		matches[i] = filepath.Join(dir, match)
	}
	return matches
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func folderExists(file string) bool { return exists(filepath.Dir(file)) }
