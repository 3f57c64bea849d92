package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A Commit is what git says of one. Its author and subject are untrusted text.
type Commit struct {
	Hash     string // empty for a line that is not committed yet
	Authored time.Time
	Author   string
	Subject  string
}

// Show returns the commit that a revision names in the repository that holds dir.
func Show(ctx context.Context, dir, revision string) (Commit, error) {
	hash, err := run(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if errors.Is(err, errSilent) {
		return Commit{}, notACommit(revision)
	}
	if err != nil {
		return Commit{}, err
	}
	return describe(ctx, dir, hash, revision)
}

func notACommit(revision string) error {
	return fmt.Errorf("git knows no commit %q; give a hash, a branch or a tag, or FILE:LINE", revision)
}

// describe reads the commit with that hash. An error calls it by revision.
func describe(ctx context.Context, dir, hash, revision string) (Commit, error) {
	out, err := run(ctx, dir, "rev-list", "--max-count=1", "--format=%at%n%an%n%s", hash, "--")
	if err != nil {
		return Commit{}, err
	}
	if out == "" { // as for a file's content, or an exclusion such as ^HEAD
		return Commit{}, notACommit(revision)
	}
	header, out, _ := strings.Cut(out, "\n")
	authored, out, _ := strings.Cut(out, "\n")
	author, subject, _ := strings.Cut(out, "\n")
	seconds, err := strconv.ParseInt(authored, 10, 64)
	return Commit{
		Hash:     strings.TrimPrefix(header, "commit "),
		Authored: time.Unix(seconds, 0),
		Author:   author,
		Subject:  subject,
	}, err
}

// Blame returns the commit that last changed a line. One that is not committed yet
// counts as written now.
func Blame(ctx context.Context, path string, line int) (Commit, error) {
	if line < 1 {
		return Commit{}, errors.New("lines are counted from 1")
	}
	dir, name := filepath.Split(path)
	_, err := run(ctx, dir, "ls-files", "--error-unmatch", "--", name)
	if err != nil && strings.Contains(err.Error(), "did not match") {
		return Commit{}, fmt.Errorf("git does not track %s, so it has no commit; git add it first", path)
	}
	if err != nil {
		return Commit{}, err
	}
	out, err := run(ctx, dir, "blame", "--porcelain", "--no-textconv", fmt.Sprintf("-L%d,%d", line, line), "--", name)
	if err != nil {
		return Commit{}, err
	}
	hash, _, _ := strings.Cut(out, " ")
	if strings.Trim(hash, "0") == "" {
		return Commit{Authored: time.Now()}, nil
	}
	return describe(ctx, dir, hash, hash)
}

var errSilent = errors.New("git failed, and did not say why")

// run returns what a git command prints. Give it only commands that read.
func run(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs", "--no-optional-locks"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not on the PATH; install it, or look by time with log --since and --until")
	}
	failure, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return strings.TrimSpace(string(out)), err
	}
	complaint := strings.Join(strings.Fields(string(failure.Stderr)), " ")
	switch {
	case complaint == "":
		return "", errSilent
	case strings.Contains(complaint, "not a git repository"):
		return "", errors.New("that is not in a git repository; run why in one, or name a file in one")
	default:
		return "", errors.New("git: " + strings.TrimPrefix(complaint, "fatal: "))
	}
}
