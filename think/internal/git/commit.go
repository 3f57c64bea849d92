package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Commit is what git says of one. Its author and subject are untrusted text.
type Commit struct {
	Hash                       string // empty for a line that is not committed yet
	Authored, Committed        time.Time
	Author, Committer, Subject string
}

// IsSitesSquash is a guess. A site commits one in the author's name, dated when it is merged.
func (c Commit) IsSitesSquash() bool { return c.Committer != c.Author && c.Committed.Equal(c.Authored) }

// A Change is a line or a commit, and where it came from.
type Change struct {
	Commit    Commit // the one that was named, or that git blames
	First     Commit // the earliest that has the line, which may be the same
	Files     []string
	Line      string
	Neighbors []string // the lines near it that the same commit wrote, and itself
}

// Show returns the commit that a revision names in the current folder's repository.
func Show(ctx context.Context, revision string) (Change, error) {
	hash, err := run(ctx, ".", "", "rev-parse", "--revs-only", "--end-of-options", revision)
	if err != nil {
		return Change{}, err
	}
	commits, _ := describe(ctx, ".", hash)
	if hash == "" || len(commits) != 1 { // as for a file's content, or a range
		if exists(revision) {
			return Change{}, fmt.Errorf("add a line to the file's name, as in %s:42", revision)
		}
		return Change{}, fmt.Errorf("git knows no commit %q; give a hash, a branch or a tag, or FILE:LINE", revision)
	}
	names, err := run(ctx, ".", "", "diff-tree", "-r", "-z", "--root", "--name-only", "--no-commit-id", "--diff-merges=first-parent", commits[0].Hash)
	return Change{Commit: commits[0], First: commits[0], Files: strings.Split(names, "\x00")}, err
}

// describe reads those of the commits, one a line, that exist and that the options of git log select.
func describe(ctx context.Context, dir, hashes string, options ...string) ([]Commit, error) {
	log := []string{"log", "--no-walk", "--ignore-missing", "--stdin", "--format=%H%x00%at%x00%ct%x00%an%x00%cn%x00%s"}
	whateverIsConfigured := []string{"--no-show-signature", "--no-follow", "--no-textconv"}
	out, err := run(ctx, dir, hashes, slices.Concat(log, whateverIsConfigured, options)...)
	var commits []Commit
	for line := range strings.SplitSeq(out, "\n") {
		f := strings.Split(line, "\x00")
		if len(f) == 6 {
			commits = append(commits, Commit{f[0], unixTime(f[1]), unixTime(f[2]), f[3], f[4], f[5]})
		}
	}
	return commits, err
}

func unixTime(digits string) time.Time {
	seconds, _ := strconv.ParseInt(digits, 10, 64)
	return time.Unix(seconds, 0)
}

var errNoWorktree = errors.New("that is not in a git repository's worktree; run why in one, or name a file in one")

// run returns what a git command prints. Give it only commands that read.
func run(ctx context.Context, dir, stdin string, args ...string) (string, error) {
	// A cloned folder that is laid out as a bare repository could name commands to run.
	options := []string{"-c", "safe.bareRepository=explicit"}
	options = append(options, "-c", "i18n.logOutputEncoding=UTF-8", "--literal-pathspecs", "--no-optional-locks")
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Env = append(os.Environ(), "LC_ALL=C", "GIT_REF_PARANOIA=0") // which passes over broken refs
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not on the PATH; install it, or look by time with log --since and --until")
	}
	failure, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return string(out), err
	}
	complaint := strings.Join(strings.Fields(string(failure.Stderr)), " ")
	if strings.Contains(complaint, "not a git repository") || strings.Contains(complaint, "safe.bareRepository") {
		return "", errNoWorktree
	}
	return "", errors.New("git: " + cmp.Or(strings.TrimPrefix(complaint, "fatal: "), err.Error()))
}
