package store

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"think-mcp/think"
	"think-mcp/think/internal/git"
	"think-mcp/think/internal/home"
)

// RepoOf returns the repository that a thought is from. A record that names none, or one
// at ~ or /, goes by its project: the repository that holds that folder now, or else the
// folder itself.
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

// IsInOrAbove reports whether a thought's agent was in a repository, or was started
// above it or above dir, which is a folder of one of its worktrees.
func IsInOrAbove(t think.Thought, repo, dir string) bool {
	holds := func(outer, inner string) bool { return outer != "" && within(inner, outer, pathsIgnoreCase) }
	return holds(RepoOf(t), repo) || holds(t.Project, dir)
}

// folders are those that a record names.
type folders struct{ project, repo string }

// knownRepos spares looking at the same folders for each of their records.
var knownRepos sync.Map

func knownRepo(t think.Thought) string {
	// A path from another system is not absolute here, and leads nowhere.
	if !filepath.IsAbs(t.Project) || t.Repo == t.Project {
		return t.Repo
	}
	if repo, ok := knownRepos.Load(folders{t.Project, t.Repo}); ok {
		return repo.(string)
	}
	named := folders{strings.Clone(t.Project), strings.Clone(t.Repo)}
	repo := named.repo
	if repo == "" || home.IsHomeOrRoot(repo) {
		repo = git.Locate(named.project).Repo
	}
	knownRepos.Store(named, repo)
	return repo
}
