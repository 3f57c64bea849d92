package setup

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// version1 lays out a home as the first release left it after an install. It also
// returns the files from before that install.
func version1(t *testing.T) (m *machine, before map[string]string) {
	const sampleHome = "/home/user/"
	archive, err := txtar.ParseFile("testdata/version1.txtar")
	check(t, err)
	m = newMachine(t)
	m.OS = "linux"

	// The names of backups and receipts hold a hash of the config's path.
	hash := func(path string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(path)))[:8] }
	replacements := []string{sampleHome + "bin/think-mcp", filepath.ToSlash(m.Binary.Path)}
	m.Binary.Path = filepath.ToSlash(m.Binary.Path)
	for _, file := range archive.Files {
		_, name, _ := strings.Cut(file.Name, "/")
		replacements = append(replacements, hash(sampleHome+name), hash(m.path(name)))
	}
	forThisHome := strings.NewReplacer(replacements...)

	before = map[string]string{}
	for _, file := range archive.Files {
		stage, name, _ := strings.Cut(file.Name, "/")
		if stage == "before" {
			before[name] = string(file.Data)
		} else {
			m.write(forThisHome.Replace(name), forThisHome.Replace(string(file.Data)))
		}
	}
	return m, before
}

func (m *machine) wantUninstallToRestore(before map[string]string) {
	m.t.Helper()
	for _, client := range Found(m.System) {
		m.uninstall(client.Name)
	}
	if after := m.files(); !maps.Equal(after, before) {
		m.t.Fatalf("the files were\n%q\nand are\n%q", before, after)
	}
}

func TestInstallOfVersion1IsUninstalled(t *testing.T) {
	m, before := version1(t)
	check(t, m.Store().MoveFormerFiles())
	m.wantUninstallToRestore(before)
}

func TestInstallOfVersion1IsUpgraded(t *testing.T) {
	m, before := version1(t)
	m.wantFinding("claude-code", Problem, "the PostToolUse hook in ~/.claude/settings.json is out of date")

	check(t, m.Store().MoveFormerFiles())
	for _, client := range Found(m.System) {
		m.install(client.Name)
		m.wantNo(client.Name, Problem)
	}
	settings := m.read(".claude/settings.json")
	if strings.Contains(settings, "PostToolUse") || strings.Count(settings, `"type": "command"`) != 1 {
		t.Errorf("the settings are\n%s", settings)
	}
	m.wantUninstallToRestore(before)
}

func TestBackupsOfVersion1LeaveTheLogsFolder(t *testing.T) {
	m, _ := version1(t)
	m.write(".think-mcp/backups/my-notes.bak", "the user's own")
	backupsAndReceipts := len(m.Store().FormerFiles())

	check(t, m.Store().MoveFormerFiles())
	left := glob(m.Home, ".think-mcp/*/*")
	moved := glob(m.Home, ".cache/think-mcp/*/*")
	if len(left) != 1 || len(moved) != backupsAndReceipts || len(moved) != 9 {
		t.Errorf("left %q, moved %q", left, moved)
	}
}
