package store

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"think-mcp/think"
	"think-mcp/think/internal/git"
)

// RepoOf returns the repository that a thought is from. A record that names none goes
// by its project: the repository that holds that folder now, or else the folder itself.
func RepoOf(t think.Thought) string { return cmp.Or(knownRepo(t), t.Project) }

// RepoHolding returns the [Filter.Repo] for a folder that a person names. A folder that
// is gone stands for itself, so that a deleted repository does not select one above it.
func RepoHolding(dir string) string {
	if dir == "" {
		return ""
	}
	dir, _ = filepath.Abs(dir)
	if _, err := os.Stat(dir); err != nil {
		return ResolveLinks(dir)
	}
	return cmp.Or(git.Locate(dir).Repo, ResolveLinks(dir))
}

// repoOfProject spares looking at the same folder for each of its records.
var repoOfProject sync.Map

func knownRepo(t think.Thought) string {
	// A path from another system is not absolute here, and leads nowhere.
	if t.Repo != "" || !filepath.IsAbs(t.Project) {
		return t.Repo
	}
	repo, ok := repoOfProject.Load(t.Project)
	if !ok {
		repo = git.Locate(t.Project).Repo
		repoOfProject.Store(strings.Clone(t.Project), repo)
	}
	return repo.(string)
}
