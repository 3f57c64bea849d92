package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A workshop is a home with a git repository in its folder "shop".
type workshop struct {
	home
	shop string
}

func newWorkshop(t *testing.T) workshop {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Skip("needs git")
	}
	h := newHome(t, "PATH="+filepath.Dir(git)+string(os.PathListSeparator)+filepath.Dir(binary), "TZ=UTC", "GIT_CONFIG_NOSYSTEM=1")
	w := workshop{home: h, shop: filepath.Join(h.dir, "shop")}
	w.git(h.dir, "init", "--initial-branch=main", w.shop)
	w.commit(w.shop, "README", "Begin", "2026-01-01T00:00:00Z")
	w.workDir = w.shop
	return w
}

func (w workshop) git(dir string, args ...string) string {
	w.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = dir
	cmd.Env = w.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("git %s: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// commit adds a file of one line.
func (w workshop) commit(dir, file, subject, when string) {
	w.Helper()
	w.commitText(dir, file, subject+"\n", subject, when)
}

func (w workshop) commitText(dir, file, text, subject, when string, options ...string) {
	w.Helper()
	check(w.T, os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o700))
	check(w.T, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600))
	w.git(dir, "add", "--", file)
	w.at(when).git(dir, append([]string{"commit", "--message", subject}, options...)...)
}

// at sets git's clock.
func (w workshop) at(when string) workshop {
	w.env = slices.Concat(w.env, []string{"GIT_AUTHOR_DATE=" + when, "GIT_COMMITTER_DATE=" + when})
	return w
}

// addWorktree returns the folder of a new branch.
func (w workshop) addWorktree(branch string) string {
	dir := filepath.Join(w.dir, "shop-"+filepath.Base(branch))
	w.git(w.shop, "worktree", "add", "-b", branch, dir)
	return dir
}

// fields are those of a record.
type fields map[string]string

// put adds a record to the log.
func (h home) put(at string, record fields) {
	h.Helper()
	when, err := time.Parse(time.RFC3339, at)
	check(h.T, err)
	record["time"] = at
	line, _ := json.Marshal(record)
	check(h.T, os.MkdirAll(h.logDir(), 0o700))
	path := filepath.Join(h.logDir(), when.UTC().Format(time.DateOnly)+".jsonl")
	before, _ := os.ReadFile(path)
	check(h.T, os.WriteFile(path, []byte(string(before)+string(line)+"\n"), 0o600))
}

// try returns all that a command prints, and its exit code.
func (h home) try(args ...string) (string, int) {
	cmd := h.command(args...)
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.ExitCode()
}

// wantThoughts runs a command with --json, and compares its thoughts, joined by spaces.
func (h home) wantThoughts(want string, args ...string) {
	h.Helper()
	out, _ := h.command(append(args, "--json")...).Output()
	var got []string
	for _, r := range decodeAll[record](h.T, string(out)) {
		got = append(got, r.Thoughts)
	}
	if strings.Join(got, " ") != want {
		h.Errorf("%s found %q, want %q", args, got, want)
	}
}

// wantPrinted runs a command, and checks its exit code and parts of what it prints.
func (h home) wantPrinted(args []string, code int, parts ...string) {
	h.Helper()
	out, gotCode := h.try(args...)
	for _, part := range parts {
		if gotCode != code || !strings.Contains(out, part) {
			h.Errorf("%q: want exit %d and %q, got exit %d and:\n%s", args, code, part, gotCode, out)
		}
	}
}

func TestRepoFilterSpansWorktreesAndOlderRecords(t *testing.T) {
	w := newWorkshop(t)
	fix := w.addWorktree("fix-retry")
	nested := filepath.Join(w.shop, "vendor")
	w.git(w.dir, "init", nested)
	deleted := filepath.Join(w.shop, "deleted")
	const at = "2026-03-01T10:00:00Z"
	w.put(at, fields{"thoughts": "main", "project": w.shop, "repo": w.shop, "branch": "main", "session": "one"})
	w.put(at, fields{"thoughts": "removed", "project": w.shop + "-gone", "repo": w.shop, "branch": "fix-retry", "session": "two"})
	w.put(at, fields{"thoughts": "old-worktree", "project": fix})
	w.put(at, fields{"thoughts": "old-subfolder", "project": filepath.Join(w.shop, "gone", "api")})
	w.put(at, fields{"thoughts": "old-nested", "project": nested})
	w.put(at, fields{"thoughts": "deleted", "project": deleted, "repo": deleted, "branch": "fix-retry"})
	w.put(at, fields{"thoughts": "old-deleted", "project": filepath.Join(w.dir, "gone", "api")})
	w.put(at, fields{"thoughts": "nowhere"})

	for _, dir := range []string{".", fix} {
		w.wantThoughts("main removed old-worktree old-subfolder", "log", "--repo", dir)
	}
	w.wantThoughts("removed", "log", "--repo", ".", "--branch", "fix-retry")
	w.wantThoughts("deleted", "log", "--repo", deleted)
	w.wantThoughts("old-deleted", "log", "--repo", filepath.Join(w.dir, "gone"))
	w.wantThoughts("old-worktree", "log", "--project", fix)

	w.wantPrinted([]string{"log", "--project", fix, "--search", "removed"}, 0, "try --repo in place of --project")
	w.wantPrinted([]string{"log", "--project", fix, "--search", "absent"}, 0, "try fewer filters")
	w.wantPrinted([]string{"log", "--session", "two"}, 0, "shop-gone (fix-retry) · two\n")
	w.wantPrinted([]string{"log", "--session", "two", "--markdown"}, 0, "shop-gone (fix-retry)` · `two`\n")
	w.wantPrinted([]string{"sessions", "--branch", "main"}, 0, " BRANCH ", "shop   main ")
	w.wantPrinted([]string{"sessions", "--branch", "main", "--json"}, 0, `shop","branch":"main"`)
	w.wantPrinted([]string{"stats", "--by", "repo", "--json"}, 0, `shop","thoughts":4}`)
}

func TestRepositoryAtHomeDoesNotTakeInTheProjectsBelowIt(t *testing.T) {
	w := newWorkshop(t)
	w.git(w.dir, "init", "--initial-branch=dotfiles")
	const at = "2026-03-01T10:00:00Z"
	root := filepath.VolumeName(w.dir) + string(filepath.Separator)
	w.put(at, fields{"thoughts": "dotfiles", "repo": w.dir})
	for _, name := range []string{"a", "b"} {
		w.workDir = filepath.Join(w.dir, "code", name)
		check(t, os.MkdirAll(w.workDir, 0o700))
		w.put(at, fields{"thoughts": "home-" + name, "project": w.workDir, "repo": w.dir})
		w.put(at, fields{"thoughts": "root-" + name, "project": w.workDir, "repo": root})
		w.put(at, fields{"thoughts": "gone-" + name, "project": filepath.Join(w.dir, "gone", name), "repo": w.dir})
		w.run(call(1, "new-"+name))
	}
	if filed := w.run("", "log", "--json", "new-"); strings.Contains(filed, `"repo"`) || strings.Contains(filed, `"branch"`) {
		t.Errorf("filed %s", filed)
	}

	w.wantThoughts("dotfiles", "log", "--repo", w.dir)
	w.wantThoughts("", "log", "--repo", root)
	w.wantThoughts("gone-b", "log", "--repo", filepath.Join(w.dir, "gone", "b"))
	w.wantPrinted([]string{"prune", "--repo", "~/code/a", "--yes"}, 0, "3 thoughts")
	w.wantThoughts("dotfiles gone-a home-b root-b gone-b new-b", "log")
}
