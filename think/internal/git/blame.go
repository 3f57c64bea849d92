package git

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	reach        = 10                  // lines on each side that count as neighbors
	branchLife   = 30 * 24 * time.Hour // how long before the blamed commit a line is looked for
	distinctSize = 15                  // characters without spaces, which is more than "return nil, err" has
)

// A blamedLine is a line of a file, and where its commit has it.
type blamedLine struct {
	text, hash, pathThen string
	number, numberThen   int
}

// Blame returns the change that wrote most of the lines from first to last. The path is
// absolute, and has no links. A line that is not committed yet counts as written now.
func Blame(ctx context.Context, path string, first, last int) (Change, error) {
	top := filepath.Dir(path)
	for !exists(filepath.Join(top, ".git")) {
		if top == filepath.Dir(top) {
			return Change{}, errNoWorktree
		}
		top = filepath.Dir(top)
	}
	name, _ := filepath.Rel(top, path)
	args := []string{"blame", "-w", "--line-porcelain", "--no-textconv"}
	args = append(args, fmt.Sprintf("-L%d,%d", first, last), fmt.Sprintf("-L%d,%d", max(first-reach, 1), last+reach))
	out, err := run(ctx, top, "", slices.Concat(args, ignoredCommits(ctx, top), []string{"--", name})...)
	if err != nil && strings.Contains(err.Error(), "no such path") {
		return Change{}, fmt.Errorf("git does not track %s, so it has no commit; git add it first", name)
	}
	if err != nil {
		return Change{}, err
	}

	lines := parseBlame(out)
	asked := slices.DeleteFunc(slices.Clone(lines), func(l blamedLine) bool { return l.number < first || l.number > last })
	counts := map[string]int{}
	for _, line := range asked {
		counts[line.hash]++
	}
	line := slices.MaxFunc(asked, func(a, b blamedLine) int { // the longest of the commit that has the most
		return cmp.Or(counts[a.hash]-counts[b.hash], len(a.text)-len(b.text))
	})
	now := Commit{Authored: time.Now(), Committed: time.Now()}
	change := Change{Commit: now, First: now, Files: []string{name}, Line: line.text}
	for _, other := range lines {
		if other.hash == line.hash {
			change.Neighbors = append(change.Neighbors, other.text)
		}
	}
	commits, err := describe(ctx, top, line.hash)
	if len(commits) == 1 { // none for a line that is not committed
		change.Commit = commits[0]
		change.First = firstCommit(ctx, top, line, commits[0])
	}
	return change, err
}

// ignoredCommits returns an option for each commit in the project's list. Given the file
// itself, git would stop at a byte order mark or a short hash.
func ignoredCommits(ctx context.Context, top string) (options []string) {
	list := strings.TrimPrefix(read(filepath.Join(top, ".git-blame-ignore-revs")), "\ufeff")
	hashes := regexp.MustCompile(`(?m)^[0-9a-f]{7,}`).FindAllString(list, -1)
	if len(hashes) == 0 {
		return nil
	}
	known, _ := run(ctx, top, strings.Join(hashes, "\n"), "rev-list", "--no-walk", "--ignore-missing", "--stdin")
	for hash := range strings.FieldsSeq(known) {
		options = append(options, "--ignore-rev="+hash)
	}
	return options
}

func parseBlame(out string) (lines []blamedLine) {
	var line blamedLine
	for row := range strings.SplitSeq(out, "\n") {
		switch {
		case line.hash == "":
			_, _ = fmt.Sscan(row, &line.hash, &line.numberThen, &line.number) // the last row is empty
		case strings.HasPrefix(row, "filename "):
			line.pathThen = strings.TrimPrefix(row, "filename ")
			if unquoted, err := strconv.Unquote(line.pathThen); err == nil {
				line.pathThen = unquoted
			}
		case strings.HasPrefix(row, "\t"):
			line.text = strings.TrimSpace(row)
			lines = append(lines, line)
			line = blamedLine{}
		}
	}
	return lines
}

// firstCommit looks on all branches and in the reflog for the commit that had the line
// before a squash or a rebase. If git fails, as in a partial clone that is offline, the
// blamed commit stands.
func firstCommit(ctx context.Context, top string, line blamedLine, blamed Commit) Commit {
	fileIn := func(hash string) string {
		file, _ := run(ctx, top, "", "cat-file", "blob", hash+":"+line.pathThen)
		return file
	}
	code := distinctCode(fileIn(line.hash), line.numberThen-1)
	if code == "" {
		return blamed
	}
	// Listing the commits first spares git a look at the file in all the later ones.
	since := "--since=" + blamed.Authored.Add(-branchLife).Format(time.RFC3339)
	until := "--until=" + blamed.Committed.Format(time.RFC3339)
	others, _ := run(ctx, top, "", "rev-list", "--all", "--reflog", since, until, "--not", line.hash+"^@", "--")
	commits, _ := describe(ctx, top, others+line.hash, "-S"+code, "--", line.pathThen)
	commits = slices.DeleteFunc(commits, func(c Commit) bool {
		// Only a site's squash may have another name for the same person.
		isStrangers := c.Author != blamed.Author && c.Committer != blamed.Committer && !blamed.IsSitesSquash()
		if isStrangers || c.Hash == blamed.Hash {
			return true
		}
		return !strings.Contains(fileIn(c.Hash), code) // -S finds removals too
	})
	return slices.MinFunc(slices.Insert(commits, 0, blamed), func(a, b Commit) int {
		return cmp.Or(a.Authored.Compare(b.Authored), a.Committed.Compare(b.Committed))
	})
}

// distinctCode returns a line of a file, with as many lines around it as tell it from
// any other, or "". Anybody's commit may have a line such as "}".
func distinctCode(file string, index int) string {
	lines := strings.Split(file, "\n")
	for around := 0; around <= reach && index < len(lines); around++ {
		start, end := max(index-around, 0), min(index+around+1, len(lines))
		code := strings.TrimSpace(strings.Join(lines[start:end], "\n"))
		size := len(strings.Join(strings.Fields(code), ""))
		if size >= distinctSize && strings.Count(file, code) == 1 {
			return code
		}
	}
	return ""
}
