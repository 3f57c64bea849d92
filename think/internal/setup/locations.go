package setup

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An edition is the config files that one edition or profile of a client looks for.
// Each edition needs an entry of its own.
type edition []string

// Found returns the clients that seem to be on the system.
func Found(s System) []Client {
	return filter(All(), func(c Client) bool { return c.isFound(s) })
}

// isFound reports whether the client has a config, or a folder of its own.
func (c Client) isFound(s System) bool {
	configs := slices.Concat(c.configs(s)...)
	if slices.ContainsFunc(configs, exists) {
		return true
	}
	// The folder of a config may be the home directory, which proves nothing.
	if c.settings != nil {
		return folderExists(c.settings(s))
	}
	return slices.ContainsFunc(configs, folderExists)
}

// MayBeSetUp is for a client whose files cannot be parsed. It is false if its configs
// can be read, and none mentions think-mcp.
func (c Client) MayBeSetUp(s System) bool {
	configs := slices.Concat(c.configs(s)...)
	for _, path := range filter(configs, exists) {
		content, err := os.ReadFile(path)
		text := strings.ReplaceAll(string(content), "\x00", "") // in UTF-16, a zero follows each letter
		if err != nil || strings.Contains(text, programName) {
			return true
		}
	}
	return false
}

// fileIn locates a file in the folder that a variable names, if there is one, or else
// in a folder of the home directory.
func fileIn(variable, folderInHome, name string) func(System) string {
	return func(s System) string { return filepath.Join(s.dir(variable, folderInHome), name) }
}

// oneFile is fileIn for a client's only config.
func oneFile(variable, folderInHome, name string) func(System) []edition {
	locate := fileIn(variable, folderInHome, name)
	return func(s System) []edition { return []edition{{locate(s)}} }
}

func claudeCodeConfigs(s System) []edition {
	usual := fileIn("CLAUDE_CONFIG_DIR", "", ".claude.json")(s)
	older := fileIn("CLAUDE_CONFIG_DIR", ".claude", ".config.json")(s)
	if exists(older) {
		return []edition{{older, usual}}
	}
	return []edition{{usual}}
}

// claudeDesktopConfigs has a second edition where the app has been used with another
// provider's models, for which it keeps a folder named Claude-3p.
func claudeDesktopConfigs(s System) []edition {
	const name = "claude_desktop_config.json"
	roaming := withPackageCopies(s, "Roaming", s.appData())
	var local []string
	if s.OS == "windows" {
		local = withPackageCopies(s, "Local", s.localAppData())
	}

	var usual, thirdParty edition
	for _, folder := range roaming {
		usual = append(usual, filepath.Join(folder, "Claude", name))
	}
	for _, folder := range slices.Concat(local, roaming) {
		thirdParty = append(thirdParty, filepath.Join(folder, "Claude-3p", name))
	}
	thirdParty = filter(thirdParty, folderExists)
	if len(thirdParty) == 0 {
		return []edition{usual}
	}
	return []edition{usual, thirdParty}
}

// withPackageCopies allows for Claude Desktop as an MSIX package on Windows. That reads
// its package's copy of a file in AppData if there is one, and otherwise the real file.
func withPackageCopies(s System, partOfAppData, realFolder string) []string {
	var folders []string
	if s.OS == "windows" {
		for _, folder := range glob(s.localAppData(), "Packages/Claude_*") {
			folders = append(folders, filepath.Join(folder, "LocalCache", partOfAppData))
		}
	}
	return append(folders, realFolder)
}

func openCodeConfigs(s System) []edition {
	if file := s.Getenv("OPENCODE_CONFIG"); file != "" {
		return []edition{{filepath.Clean(file)}}
	}
	usualDir := filepath.Join(s.dir("XDG_CONFIG_HOME", ".config"), "opencode")
	dir := cmp.Or(s.Getenv("OPENCODE_CONFIG_DIR"), usualDir)
	return []edition{{filepath.Join(dir, "opencode.json"), filepath.Join(dir, "opencode.jsonc")}}
}

// vsCodeConfigs returns a config for each edition that is there, and for each of its profiles.
func vsCodeConfigs(s System) []edition {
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

	var editions []edition
	for _, folder := range present {
		editions = append(editions, edition{filepath.Join(folder, "mcp.json")})
		for _, profile := range filter(glob(folder, "profiles/*"), isUsersProfile) {
			editions = append(editions, edition{filepath.Join(profile, "mcp.json")})
		}
	}
	return editions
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
