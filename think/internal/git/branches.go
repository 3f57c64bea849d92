package git

import (
	"context"
	"strings"
)

// A Link is how a branch is known to lead to a commit. A greater one tells more: after a
// merge, the branch that was merged into contains the commit too.
type Link int

// The links.
const (
	Unknown  Link = iota
	Contains      // the branch, or a remote's branch of that name, has the commit
	Merged        // the merge that brought the commit in names the branch
)

// Links returns the branches that are known to lead to a commit. They may be gone.
func Links(ctx context.Context, dir string, c Commit) (map[string]Link, error) {
	if c.Hash == "" {
		return map[string]Link{Locate(dir).Branch: Contains}, nil
	}
	refs, err := run(ctx, dir, "for-each-ref", "--format=%(refname)", "--contains", c.Hash, "refs/heads", "refs/remotes")
	if err != nil {
		return nil, err
	}
	links := map[string]Link{}
	for ref := range strings.FieldsSeq(refs) {
		branch, isLocal := strings.CutPrefix(ref, "refs/heads/")
		if !isLocal {
			_, branch, _ = strings.Cut(strings.TrimPrefix(ref, "refs/remotes/"), "/")
		}
		links[branch] = Contains
	}

	subject, err := mergeSubject(ctx, dir, c.Hash)
	if err != nil {
		return nil, err
	}
	for _, branch := range branchesIn(subject) {
		if !IsMainBranch(branch) { // which is merged into others to bring them up to date
			links[branch] = Merged
		}
	}
	return links, nil
}

// IsMainBranch goes by the usual names.
func IsMainBranch(branch string) bool { return branch == "main" || branch == "master" }

// mergeSubject returns the subject of the first merge that brought a commit into a branch
// that did not have it, or "".
func mergeSubject(ctx context.Context, dir, hash string) (string, error) {
	out, err := run(ctx, dir, "rev-list", "--ancestry-path", "--date-order", "--reverse", "--format=%H %P%x00%s",
		"--branches", "--remotes", "HEAD", "^"+hash, "--")
	if err != nil {
		return "", err
	}
	hasCommit := map[string]bool{hash: true}
	for line := range strings.Lines(out) {
		hashes, subject, isFormatted := strings.Cut(line, "\x00")
		if !isFormatted {
			continue
		}
		descendant, parents, _ := strings.Cut(hashes, " ")
		firstParent, _, _ := strings.Cut(parents, " ")
		if !hasCommit[firstParent] {
			return subject, nil
		}
		hasCommit[descendant] = true
	}
	return "", nil
}

// branchesIn returns the words that may be the merged branch in a subject such as
// "Merge branch 'fix' into main" or "Merge pull request #7 from owner/fix". People and
// sites write these in many ways, and a word that is no branch does no harm.
func branchesIn(subject string) []string {
	subject, _, _ = strings.Cut(subject, " into ")
	isFromElsewhere := strings.Contains(subject, " from ") || strings.Contains(subject, " remote-tracking ")
	var names []string
	for word := range strings.FieldsSeq(subject) {
		name := strings.Trim(word, `'",:`)
		names = append(names, name)
		if _, withoutOwner, ok := strings.Cut(name, "/"); ok && isFromElsewhere {
			names = append(names, withoutOwner)
		}
	}
	return names
}
