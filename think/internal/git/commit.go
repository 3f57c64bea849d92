package git

import (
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
	hash, err := run(ctx, ".", "", "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if err != nil && !errors.Is(err, errSilent) {
		return Change{}, err
	}
	commits, _ := describe(ctx, ".", hash)
	if hash == "" || len(commits) != 1 { // as for a file's content, or an exclusion such as ^HEAD
		if exists(revision) {
			return Change{}, fmt.Errorf("add a line to the file's name, as in %s:42", revision)
		}
		return Change{}, fmt.Errorf("git knows no commit %q; give a hash, a branch or a tag, or FILE:LINE", revision)
	}
	names, err := run(ctx, ".", hash, logCommand("--format=", "--name-only", "-z", "-m", "--first-parent")...)
	return Change{Commit: commits[0], First: commits[0], Files: strings.Split(names, "\x00")}, err
}

// logCommand is a git log of just the commits on its stdin, whatever the user's settings are.
func logCommand(options ...string) []string {
	return append([]string{"log", "--no-walk", "--stdin", "--no-show-signature", "--no-follow", "--no-textconv"}, options...)
}

// describe reads those of the commits, one a line, that the options of git log select.
func describe(ctx context.Context, dir, hashes string, options ...string) ([]Commit, error) {
	options = slices.Insert(options, 0, "--format=%H%x00%at%x00%ct%x00%an%x00%cn%x00%s")
	out, err := run(ctx, dir, hashes, logCommand(options...)...)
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

var (
	errSilent     = errors.New("git failed, and did not say why")
	errNoWorktree = errors.New("that is not in a git repository's worktree; run why in one, or name a file in one")
)

// run returns what a git command prints. Give it only commands that read.
func run(ctx context.Context, dir, stdin string, args ...string) (string, error) {
	// A cloned folder that is laid out as a bare repository could name commands to run.
	options := []string{"-c", "safe.bareRepository=explicit"}
	options = append(options, "-c", "i18n.logOutputEncoding=UTF-8", "-c", "diff.relative=false", "--literal-pathspecs", "--no-optional-locks")
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Env = slices.DeleteFunc(os.Environ(), choosesRepository)
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_REF_PARANOIA=0") // which passes over broken refs
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not on the PATH; install it, or look by time with log --since and --until")
	}
	failure, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return string(out), err
	}
	complaint := strings.Join(strings.Fields(string(failure.Stderr)), " ")
	switch {
	case complaint == "":
		return "", errSilent
	case strings.Contains(complaint, "not a git repository"), strings.Contains(complaint, "safe.bareRepository"):
		return "", errNoWorktree
	default:
		return "", errors.New("git: " + strings.TrimPrefix(complaint, "fatal: "))
	}
}

// choosesRepository is true of the variables that git gives to its aliases and hooks.
func choosesRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"}, name)
}
