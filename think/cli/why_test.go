package cli_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

const committed = "2026-03-01T12:00:00Z"

// think logs a thought of the shop's at a time of the commit's day. Its text is its session.
func (w workshop) think(clock, session, branch string) {
	w.put("2026-03-01T"+clock+"Z", fields{"thoughts": session, "session": session, "repo": w.shop, "branch": branch})
}

// twoAgents has each commit in a worktree of its own. The wrong one thinks last.
func twoAgents(t *testing.T) (w workshop, right string) {
	w = newWorkshop(t)
	right = w.addWorktree("fix/retry")
	wrong := w.addWorktree("docs")
	w.think("11:40:00", "right", "fix/retry")
	w.think("11:59:00", "wrong", "docs")
	w.commit(right, "retry.go", "Retry with one key", committed)
	w.commit(wrong, "docs.md", "Write docs", "2026-03-01T12:01:00Z")
	return w, right
}

func (w workshop) deleteBranch(worktree, branch string) {
	w.git(w.shop, "worktree", "remove", worktree)
	w.git(w.shop, "branch", "-D", branch)
}

func TestWhyLeavesOutOtherRepositoriesAndTimes(t *testing.T) {
	w := newWorkshop(t)
	const id = "607c1966-67b8-4c22-b8f3-8d1b376afb43"
	w.put("2026-02-28T11:59:59Z", fields{"thoughts": "too-early", "session": "early", "repo": w.shop, "branch": "main"})
	for _, minute := range []string{"51", "52", "53", "55"} {
		w.put("2026-03-01T11:"+minute+":00Z", fields{"thoughts": "at" + minute, "session": id, "client": "codex-mcp-client", "repo": w.shop, "branch": "main"})
	}
	w.put("2026-03-01T11:59:00Z", fields{"thoughts": "elsewhere", "session": "other", "repo": w.shop + "ping", "branch": "main"})
	w.think("12:00:01", "later", "main")
	w.commit(w.shop, "retry.go", "Retry \x1b[2J with one key", committed)
	hash := w.git(w.shop, "rev-parse", "HEAD")
	w.git(w.shop, "tag", "-m", "One", "v1")

	for _, target := range []string{"retry.go:1", filepath.Join(w.shop, "retry.go") + ":1", "HEAD", hash[:7], "v1", ":/Retry"} {
		w.wantThoughts("at52 at53 at55", "why", target)
	}
	w.wantPrinted([]string{"why", "retry.go:1"}, 0,
		hash[:8]+"  2026-03-01 ", `  Test  Retry \x1b[2J with one key`+"\nThese are leads",
		"Lead 1: 5m before, on a branch that has it\n", " log --session 376afb43\nResume:  codex resume "+id+"\n")
}

func TestWhyPrefersTheBranchThatHasTheCommit(t *testing.T) {
	w, right := twoAgents(t)
	w.wantThoughts("right wrong", "why", "fix/retry")
	w.wantThoughts("right wrong", "why", filepath.Join(right, "retry.go")+":1")
}

func TestWhyAfterAMergeOfABranchThatIsGone(t *testing.T) {
	for _, subject := range []string{"Merge branch 'fix/retry' into main", "Merge pull request #7 from acme/fix/retry", "Merge fix/retry"} {
		w, right := twoAgents(t)
		w.think("11:50:00", "on-main", "main")
		w.git(w.shop, "merge", "--no-ff", "-m", subject, "fix/retry")
		w.git(w.shop, "merge", "--no-ff", "--no-edit", "docs")
		w.deleteBranch(right, "fix/retry")
		w.wantThoughts("right on-main wrong", "why", "retry.go:1")
	}
}

func TestWhyIsNotMisledByALaterMergeOfAnotherBranch(t *testing.T) {
	w, _ := twoAgents(t)
	w.think("11:30:00", "on-main", "main")
	w.commit(w.shop, "main.go", "Work on main", committed)
	w.git(w.shop, "merge", "--no-ff", "--no-edit", "docs")
	w.wantThoughts("on-main wrong right", "why", "main.go:1")
}

func TestWhyAfterARebase(t *testing.T) {
	w, right := twoAgents(t)
	w.git(w.shop, "merge", "--ff-only", "docs")
	w.git(right, "rebase", "main")
	w.git(w.shop, "merge", "--ff-only", "fix/retry")
	w.deleteBranch(right, "fix/retry")
	w.wantThoughts("wrong right", "why", "retry.go:1")

	for _, hour := range []string{"1", "2", "3"} {
		w.think("0"+hour+":00:00", "on-main"+hour, "main")
	}
	w.wantThoughts("on-main3 wrong right", "why", "retry.go:1")
}

func TestWhyIsNotMisledByBringingAnotherBranchUpToDate(t *testing.T) {
	w, _ := twoAgents(t)
	w.think("02:00:00", "on-main", "main")
	w.git(w.shop, "merge", "--ff-only", "fix/retry")
	w.git(w.shop, "switch", "-c", "long", "docs")
	w.git(w.shop, "merge", "--no-edit", "main")
	w.wantThoughts("right on-main wrong", "why", "retry.go:1")
}

func TestWhyTakesTheWholeNameOfAMergedBranch(t *testing.T) {
	w, _ := twoAgents(t)
	w.think("11:58:00", "namesake", "retry")
	w.git(w.shop, "merge", "--no-ff", "--no-edit", "fix/retry")
	w.wantThoughts("right wrong namesake", "why", "retry.go:1")
}

func TestWhySaysThatThereIsNoLog(t *testing.T) {
	newWorkshop(t).wantPrinted([]string{"why", "HEAD"}, 1, "no thoughts in ")
}

func TestWhyWhenTheBranchWasMadeJustBeforeTheCommit(t *testing.T) {
	w := newWorkshop(t)
	for _, session := range []string{"1", "2", "3"} {
		w.think("0"+session+":00:00", "earlier"+session, "main")
	}
	w.think("12:00:00.5", "right", "main")
	w.git(w.shop, "switch", "-c", "late")
	w.commit(w.shop, "retry.go", "Retry", committed)
	w.wantThoughts("right earlier3 earlier2", "why", "HEAD")
}

func TestWhyShowsTheSubagentOnTheCommitsBranch(t *testing.T) {
	w, _ := twoAgents(t)
	w.put("2026-03-01T11:45:00Z", fields{"thoughts": "sub", "session": "team", "agent_id": "a", "repo": w.shop, "branch": "fix/retry"})
	w.think("11:58:00", "team", "main")
	w.wantThoughts("sub right wrong", "why", "fix/retry")
}

func TestWhyHasNoLeadForASquashDaysLater(t *testing.T) {
	w, _ := twoAgents(t)
	w.git(w.shop, "merge", "--squash", "fix/retry")
	w.git(w.shop, "commit", "--date", "2026-03-04T12:00:00Z", "--message", "Retry (#7)")
	w.wantPrinted([]string{"why", "retry.go:1"}, 1, "Retry (#7)\n", "no lead", "log --repo ", " --branch NAME")
	w.wantThoughts("", "why", "retry.go:1")

	w.put("2026-03-03T20:00:00Z", fields{"thoughts": "unrelated", "repo": w.shop, "branch": "main"})
	w.wantPrinted([]string{"why", "retry.go:1"}, 0, "Lead 1: 16h00m before", " --until '2026-03-04T", " --branch NAME")
}

func TestWhyTakesAnUncommittedLineAsWrittenNow(t *testing.T) {
	w := newWorkshop(t)
	now := time.Now().Format(time.RFC3339)
	w.put(now, fields{"thoughts": "here", "session": "z", "repo": w.shop, "branch": "main"})
	w.put(now, fields{"thoughts": "there", "session": "a", "repo": w.shop, "branch": "other"})
	check(t, os.WriteFile(filepath.Join(w.shop, "README"), []byte("Changed\n"), 0o600))
	w.wantThoughts("here there", "why", "README:1")
	w.wantPrinted([]string{"why", "README:1"}, 0, "not committed yet", ", on this branch")
}

func TestWhyRefusals(t *testing.T) {
	w := newWorkshop(t)
	check(t, os.WriteFile(filepath.Join(w.shop, "new.go"), []byte("new\n"), 0o600))
	check(t, os.WriteFile(filepath.Join(w.dir, "outside"), []byte("new\n"), 0o600))
	for target, want := range map[string]string{
		"new.go:1":     "git does not track new.go",
		"README:2":     "README has only 1 line",
		"README:0":     "lines are counted from 1",
		"README":       "or FILE:LINE",
		"missing.go:1": "cannot open missing.go",
		"../outside:1": "not in a git repository",
		"HEAD..main":   "no commit",
		"^HEAD":        "no commit",
		"--output=x":   "no commit",
		"HEAD:README":  "no commit",
	} {
		w.wantPrinted([]string{"why", "--", target}, 2, want)
	}
	w.wantPrinted([]string{"why"}, 2, "one FILE:LINE, or one commit")
	if status := w.git(w.shop, "status", "--porcelain"); status != "?? new.go" {
		t.Errorf("the repository has changed: %s", status)
	}

	w.env = append(w.env, "PATH="+w.dir)
	w.wantPrinted([]string{"why", "HEAD"}, 2, "git is not on the PATH")
}

func TestWhyTakesOddFileNamesAsNames(t *testing.T) {
	w := newWorkshop(t)
	w.think("11:00:00", "right", "main")
	for _, name := range []string{"--reverse", "[a].go", "it's é.go"} {
		w.commit(w.shop, name, "Add", committed)
		w.wantPrinted([]string{"why", "--", name + ":1"}, 0, "Lead 1: 1h00m before")
	}
}
