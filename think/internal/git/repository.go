// Package git tells which repository and branch a folder belongs to, from git's files
// alone, and asks git itself for the commit behind a line.
package git

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"think-mcp/think/internal/home"
)

// maxFileSize is the most that one of git's files may hold and still be read. They may
// have come with a stranger's project.
const maxFileSize = 64 << 10

// A Place is where a folder stands in git. What cannot be told is empty.
type Place struct {
	// Repo is the folder of the repository's main worktree, with links resolved. It is
	// git's own folder if that names no worktree, as in a bare repository.
	Repo string
	// Branch is the branch that is checked out in the folder.
	Branch string
}

// Locate returns the place of dir, without starting git. A folder that is gone belongs
// to the repository above it, but has no branch: it may have been a worktree. A repository
// at ~ or /, as for dotfiles, does not take in the folders below it.
func Locate(dir string) Place { return new(trail).locate(dir) }

func (t *trail) locate(dir string) Place {
	if dir == "" {
		return Place{}
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Place{}
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err == nil {
		return t.walkUp(resolved)
	}
	t.unsettled = true // the folder may be made again
	parent := filepath.Dir(dir)
	if home.IsHomeOrRoot(parent) {
		return Place{}
	}
	return Place{Repo: t.locate(parent).Repo}
}

// walkUp looks in dir, which has no links, and then in each folder above it.
func (t *trail) walkUp(dir string) Place {
	dotGit := filepath.Join(dir, ".git")
	if place := t.readPlace(dotGit); place.Repo != "" {
		return place
	}
	t.mark(dotGit)
	if target, ok := strings.CutPrefix(read(dotGit), "gitdir: "); ok {
		place := t.readPlace(resolve(dir, target))
		if place.Repo == "" {
			t.unsettled = true // git may be about to make the target
		}
		return place
	}
	if place := t.readPlace(dir); place.Repo != "" { // a bare repository
		return place
	}
	parent := filepath.Dir(dir)
	if home.IsHomeOrRoot(parent) {
		return Place{}
	}
	return t.walkUp(parent)
}

// readPlace returns an empty place if gitDir is not a folder of git's.
func (t *trail) readPlace(gitDir string) Place {
	headPath := filepath.Join(gitDir, "HEAD")
	if !exists(headPath) {
		return Place{}
	}
	t.mark(headPath)
	head := read(headPath)
	commonDir := resolve(gitDir, read(filepath.Join(gitDir, "commondir")))
	if head == "" || !exists(filepath.Join(commonDir, "objects")) {
		return Place{}
	}
	return Place{Repo: mainWorktree(commonDir), Branch: branchOf(head)}
}

// mainWorktree returns a repository's folder, given the one that its worktrees share.
func mainWorktree(commonDir string) string {
	if filepath.Base(commonDir) == ".git" {
		return filepath.Dir(commonDir)
	}
	// A submodule names its worktree. A sparse checkout moves that to the second file.
	for _, name := range []string{"config", "config.worktree"} {
		config := read(filepath.Join(commonDir, name))
		if worktree := worktreeSetting(config); worktree != "" {
			return resolve(commonDir, worktree)
		}
	}
	return commonDir
}

// worktreeSetting finds core.worktree in a config file, in the form that git writes.
func worktreeSetting(config string) string {
	for line := range strings.Lines(config) {
		value, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree = ")
		if !ok {
			continue
		}
		if unquoted, err := strconv.Unquote(value); err == nil {
			return unquoted
		}
		return value
	}
	return ""
}

func branchOf(head string) string {
	const reftablePlaceholder = ".invalid"
	branch, ok := strings.CutPrefix(head, "ref: refs/heads/")
	if !ok || branch == reftablePlaceholder {
		return ""
	}
	return branch
}

// resolve returns where path leads from dir, with links resolved if it exists.
func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return filepath.Clean(path)
	}
	return resolved
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// read returns the text of a small, regular file without its last line ending, and ""
// for anything else.
func read(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	// Some files of the kernel's have no size, and yet never end.
	if info.Size() == 0 || info.Size() > maxFileSize {
		return ""
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return strings.TrimRight(string(text), "\r\n")
}
