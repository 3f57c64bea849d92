package cli_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	committed = "2026-03-01T12:00:00Z"
	merged    = "2026-03-11T12:00:00Z"

	retryCode = "func charge(order Order) {\n\tkey := idempotencyKey(order.ID, 'first')\n}\n"
	reason    = "The order id can be the idempotency key."
)

// think logs a thought of the shop's.
func (w workshop) think(at, session, text string) {
	w.put(at, fields{"thoughts": text, "session": session, "repo": w.shop, "branch": "main"})
}

// wantLead checks which session is the first lead, and that it is not weak.
func (w workshop) wantLead(session, target string, parts ...string) {
	w.Helper()
	w.wantPrinted([]string{"why", target}, 0, append(parts, "Lead 1: ", " log --session "+session+"\n")...)
}

// written has retry.go on the branch "fix", and a bystander who thinks ten days later.
func written(t *testing.T) workshop {
	w := newWorkshop(t)
	w.think("2026-03-01T11:50:00Z", "author", reason)
	w.think("2026-03-11T11:59:00Z", "bystander", "The tests pass.")
	w.git(w.shop, "switch", "-c", "fix")
	w.commitText(w.shop, "retry.go", retryCode, "Retry", committed)
	return w
}

func (w workshop) squash() {
	w.git(w.shop, "switch", "main")
	w.git(w.shop, "merge", "--squash", "fix")
	w.at(merged).git(w.shop, "commit", "--message", "Payments (#7)")
}

func TestWhyPrintsOneScreen(t *testing.T) {
	w := newWorkshop(t)
	const id = "607c1966-67b8-4c22-b8f3-8d1b376afb43"
	filler := strings.Repeat("Let me look at it once more.\n", 100)
	for minute, text := range map[string]string{"51": filler + reason + "\n" + filler, "52": "Edit retry.go \x1b[2J", "53": "Now charge.", "55": "Tests pass."} {
		w.put("2026-03-01T11:"+minute+":00Z", fields{"thoughts": text, "session": id, "client": "codex-mcp-client", "repo": w.shop})
	}
	w.think("2026-03-01T09:00:00Z", "other", "Write the docs.")
	w.think("2026-03-01T12:00:01Z", "later", reason)
	w.put("2026-03-01T11:59:00Z", fields{"thoughts": reason, "session": "elsewhere", "repo": w.shop + "ping"})
	w.commitText(w.shop, "retry.go", retryCode, "Retry \x1b[2J", committed)

	want := w.git(w.shop, "rev-parse", "--short=8", "HEAD") + `  2026-03-01 12:00:00  Test  Retry \x1b[2J

Lead 1: 8m before, shares retry.go, retry
Sun 2026-03-01 · codex · 376afb43
11:51:00     … The order id can be the idempotency key. ` + strings.Repeat("Let me look at it once more. ", 6) + `Let me look at it once…
11:52:00     Edit retry.go \x1b[2J
11:53:00     Now charge.

Read:    think-mcp log --session 376afb43
Resume:  codex resume ` + id + `

Lead 2 (weak): 3h00m before  other  Write the docs.
`
	if got := w.run("", "why", "retry.go:2"); got != want && runtime.GOOS != "windows" { // which ignores TZ
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	w.wantThoughts(filler+reason+"\n"+filler+" Edit retry.go \x1b[2J Now charge. Write the docs.", "why", "retry.go:2")
}

func TestWhyTakesTheFormsThatEditorsGive(t *testing.T) {
	w := written(t)
	w.think("2026-03-01T11:00:00Z", "author", "Edit retry.go")
	w.git(w.shop, "tag", "-m", "One", "v1")
	hash := w.git(w.shop, "rev-parse", "HEAD")
	for _, target := range []string{
		"retry.go:2", "retry.go:2:7", "retry.go:2:", "retry.go:2:7:", "retry.go:1-30", "retry.go#L2", "retry.go#L1-L3", "retry.go#L1C2-L3C1",
		filepath.Join(w.shop, "retry.go") + ":2", "HEAD", hash[:7], "v1", ":/Retry",
	} {
		w.wantLead("author", target, hash[:8])
	}
}

func TestWhyReadsTheFileNamesOfAFirstCommitAndOfAMerge(t *testing.T) {
	w := newWorkshop(t)
	w.think("2025-12-31T23:59:00Z", "founder", "Write a README.")
	w.git(w.shop, "config", "log.showRoot", "false")
	w.wantLead("founder", "HEAD", "shares readme\n")

	w.git(w.shop, "switch", "-c", "fix")
	w.commit(w.shop, "src/ledger.go", "One", committed)
	w.git(w.shop, "switch", "main")
	w.commit(w.shop, "invoices.go", "Two", committed)
	w.think("2026-03-11T11:58:00Z", "merger", "Bring in ledger.go.")
	w.think("2026-03-11T11:59:00Z", "bystander", "Look at invoices.go.")
	w.at(merged).git(w.shop, "merge", "fix", "--message", "Three")
	w.wantLead("merger", "HEAD")
}

func TestWhyAfterASquash(t *testing.T) {
	w := written(t)
	first := "First written in " + w.git(w.shop, "rev-parse", "--short=8", "HEAD")
	w.squash()
	w.git(w.shop, "reflog", "expire", "--expire=all", "--all")
	w.wantLead("author", "retry.go:2", "Payments (#7)\n"+first)

	w.at(merged).git(w.shop, "switch", "fix")
	w.at(merged).git(w.shop, "switch", "main")
	w.git(w.shop, "branch", "-D", "fix")
	w.wantLead("author", "retry.go:2", first)

	w.git(w.shop, "reflog", "expire", "--expire=all", "--all")
	w.wantPrinted([]string{"why", "retry.go:2"}, 0, "Payments (#7)\n\nLead 1 (weak): ")
}

func TestWhyDoesNotTakeACommonLineForAStrangers(t *testing.T) {
	w := written(t)
	w.think("2026-02-20T11:59:00Z", "stranger", "Refund in retry.go.")
	w.git(w.shop, "switch", "-c", "refunds", "main")
	w.commitText(w.shop, "retry.go", "func refund() {\n}\n", "Refund", "2026-02-20T12:00:00Z")
	w.squash()
	w.wantLead("author", "retry.go:3")
}

func TestWhyDoesNotTakeALineThatTheFileHasTwiceForAnothers(t *testing.T) {
	const common = "\treturn fmt.Errorf(\"failed: %w\", err)\n"
	w := written(t)
	w.commitText(w.shop, "retry.go", common+retryCode+common, "Retry", committed, "--amend")
	w.git(w.shop, "switch", "-c", "refunds", "main")
	w.commitText(w.shop, "retry.go", common, "Refund", "2026-02-20T12:00:00Z")
	w.squash()
	w.wantLead("author", "retry.go:5")
}

func TestWhyPassesOverAStrangersBranchAndARemoval(t *testing.T) {
	w := written(t)
	stranger := w
	stranger.env = slices.Concat(w.env, []string{"GIT_AUTHOR_NAME=Other", "GIT_COMMITTER_NAME=Other"})
	w.git(w.shop, "switch", "-c", "other", "main")
	stranger.commitText(w.shop, "retry.go", retryCode, "The same by chance", "2026-02-20T12:00:00Z")
	w.commitText(w.shop, "retry.go", "", "Remove it", "2026-02-21T12:00:00Z")
	w.git(w.shop, "switch", "fix")
	w.wantLead("author", "retry.go:2", "Retry\n\nLead 1")
}

func TestWhyDatesAShortLineAndARangeByThemselves(t *testing.T) {
	w := written(t)
	const short = "const maxRetries = 3\n"
	w.think("2026-03-03T11:55:00Z", "short", "Set maxRetries.")
	w.commitText(w.shop, "retry.go", retryCode+short, "Cap", "2026-03-03T12:00:00Z")
	w.wantLead("author", "retry.go:1-4")
	w.commitText(w.shop, "retry.go", retryCode+short+"// "+strings.Repeat("long ", 20)+"\n", "Comment", "2026-03-05T12:00:00Z")
	w.wantLead("author", "retry.go:2-5")
	w.squash()
	w.wantLead("short", "retry.go:4")
	w.wantLead("author", "retry.go:1-3")
}

func TestWhyAfterARebaseAndARename(t *testing.T) {
	w := written(t)
	w.git(w.shop, "switch", "main")
	w.commit(w.shop, "docs.md", "Docs", merged)
	w.at(merged).git(w.shop, "rebase", "main", "fix")
	w.git(w.shop, "mv", "retry.go", "é.go")
	w.at(merged).git(w.shop, "commit", "--message", "Rename")
	w.wantLead("author", "é.go:2", "First written in ")
}

func TestWhyCountsAnAmendedCommitUpToItsCommittersDate(t *testing.T) {
	w := written(t)
	w.think("2026-03-01T16:55:00Z", "amender", "Double the backoff after a timeout.")
	w.commitText(w.shop, "retry.go", retryCode+"var backoffAfterTimeout = 2 * time.Second\n", "Retry", "2026-03-01T17:00:00Z", "--amend")
	w.wantLead("amender", "retry.go:4", "5m before it was amended")
	w.wantLead("author", "retry.go:2")
}

func TestWhyLooksPastWhiteSpaceAndIgnoredCommits(t *testing.T) {
	w := written(t)
	w.squash()
	indented := strings.ReplaceAll(retryCode, "\t", "    ")
	w.commitText(w.shop, "retry.go", indented, "Indent", "2026-03-12T12:00:00Z")
	w.wantLead("author", "retry.go:2")

	w.commitText(w.shop, "retry.go", strings.ReplaceAll(indented, "'", `"`), "Quote", "2026-03-13T12:00:00Z")
	w.wantPrinted([]string{"why", "retry.go:2"}, 0, "Quote\n\nLead 1 (weak)")
	hash := w.git(w.shop, "rev-parse", "HEAD")
	for _, list := range []string{hash, "\ufeff" + hash[:9] + " # quotes\r\n\r\n# gone\r\n" + strings.Repeat("1", 40) + "\r\nnonsense\r\n"} {
		check(t, os.WriteFile(filepath.Join(w.shop, ".git-blame-ignore-revs"), []byte(list), 0o600))
		w.wantLead("author", "retry.go:2")
	}
}

func TestWhyIncludesAgentsInWorktreesAndAboveTheRepository(t *testing.T) {
	for name, origin := range map[string]func(outer, repo string) fields{
		"worktree":     func(_, repo string) fields { return fields{"project": repo + "-gone", "repo": repo} },
		"folder":       func(outer, _ string) fields { return fields{"project": outer} },
		"superproject": func(outer, _ string) fields { return fields{"project": filepath.Join(outer, "app"), "repo": outer} },
	} {
		w := newWorkshop(t)
		outer := filepath.Join(w.dir, "code")
		w.workDir = filepath.Join(outer, "libs", "pay")
		w.git(w.dir, "init", w.workDir)
		w.commitText(w.workDir, "retry.go", retryCode, "Retry", committed)
		w.put("2026-03-01T11:59:00Z", fields{"thoughts": "beside", "project": filepath.Join(outer, "other")})
		w.put("2026-03-01T11:59:00Z", fields{"thoughts": "nowhere"})
		record := origin(outer, w.workDir)
		record["thoughts"] = name
		w.put("2026-03-01T11:00:00Z", record)
		w.wantThoughts(name, "why", "retry.go:2")
		w.wantThoughts(name, "why", "HEAD")
	}
}

func TestWhyWithNoLead(t *testing.T) {
	w := newWorkshop(t)
	w.wantPrinted([]string{"why", "HEAD"}, 1, "no thoughts in ")
	w.think(committed, "later", reason)
	w.wantPrinted([]string{"why", "HEAD"}, 1, "Begin\n", "no lead")
}

func TestWhyTakesAnUncommittedLineAsWrittenNow(t *testing.T) {
	w := written(t)
	w.think(time.Now().Format(time.RFC3339), "today", "Double the backoff after a timeout.")
	check(t, os.WriteFile(filepath.Join(w.shop, "retry.go"), []byte("var backoffAfterTimeout = 2\nvar jitterPercent = 5\n"), 0o600))
	w.wantLead("today", "retry.go:1", "not committed yet")

	w.think(time.Now().Add(-12*time.Hour).Format(time.RFC3339), "morning", "Add jitterPercent.")
	w.wantPrinted([]string{"why", "retry.go:2"}, 0, "Lead 1 (weak): 12h00m before")
}

func TestWhyBlamesWhatALinkLeadsTo(t *testing.T) {
	if !canLink(t) {
		t.Skip("needs links")
	}
	w := written(t)
	check(t, os.Symlink("retry.go", filepath.Join(w.shop, "link.go")))
	w.git(w.shop, "add", "link.go")
	w.at(merged).git(w.shop, "commit", "--message", "Link")
	w.wantLead("author", "link.go:1")
}

func TestWhyAsAGitAliasInAWorktree(t *testing.T) {
	w := written(t)
	tree := w.addWorktree("other")
	w.commitText(tree, "src/pay.go", retryCode, "Pay", committed)
	w.workDir = tree
	want := strings.TrimSpace(w.run("", "why", "src/pay.go:2"))
	for dir, target := range map[string]string{tree: "src/pay.go:2", filepath.Join(tree, "src"): "pay.go:2"} {
		if got := w.git(dir, "-c", "alias.why=!think-mcp why", "why", target); got != want {
			t.Errorf("in %s, got\n%s\nwant\n%s", dir, got, want)
		}
	}
}

func TestWhyWorksWhereverBlameDoes(t *testing.T) {
	w := written(t)
	w.at(committed).git(w.shop, "commit", "--amend", "--message", "Größe")
	w.git(w.shop, "reflog", "expire", "--expire=all", "--all")
	w.squash()
	for _, setting := range []string{"i18n.logOutputEncoding ISO-8859-1", "log.showSignature true", "log.follow true", "color.ui always"} {
		w.git(w.shop, strings.Fields("config "+setting)...)
	}
	check(t, os.WriteFile(filepath.Join(w.shop, ".git/refs/heads/main 2"), []byte(w.git(w.shop, "rev-parse", "HEAD")+"\n"), 0o600))
	w.wantLead("author", "retry.go:2", "Test  Größe\n")
}

func TestWhyRunsNothingThatAClonedFolderNames(t *testing.T) {
	w := written(t)
	fx := filepath.Join(w.shop, "fx")
	ran := filepath.Join(w.dir, "ran")
	for name, text := range map[string]string{
		"HEAD":         "ref: refs/heads/main\n",
		"objects/keep": "",
		"refs/keep":    "",
		"config":       "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = \"touch " + filepath.ToSlash(ran) + " #\"\n",
		"n.txt":        retryCode,
	} {
		w.commitText(w.shop, "fx/"+name, text, "Add a fixture", committed)
	}
	w.wantPrinted([]string{"why", "fx/n.txt:1"}, 0, "Add a fixture")
	w.workDir = fx
	w.wantPrinted([]string{"why", "n.txt:1"}, 0, "Add a fixture")
	w.wantPrinted([]string{"why", "HEAD"}, 2, "not in a git repository's worktree")
	if _, err := os.Stat(ran); err == nil {
		t.Error("the folder's command ran")
	}
}

func TestWhyRefusals(t *testing.T) {
	w := newWorkshop(t)
	check(t, os.WriteFile(filepath.Join(w.shop, "new.go"), []byte("new\n"), 0o600))
	check(t, os.WriteFile(filepath.Join(w.dir, "outside"), []byte("new\n"), 0o600))
	for target, want := range map[string]string{
		"new.go:1":     "git does not track new.go",
		"README:2":     "README has only 1 line",
		"README:0":     "lines are counted from 1",
		"README":       "add a line to the file's name, as in README:42",
		"README:3-2":   "a range goes upwards",
		"README:2-3":   "README has only 1 line",
		"README/x:1":   "cannot open README/x: ",
		"nonsense":     "or FILE:LINE",
		"missing.go:1": "cannot open missing.go",
		"../outside:1": "not in a git repository",
		"HEAD..main":   "no commit",
		"":             "no commit",
		"^HEAD":        "no commit",
		"--output=x":   "no commit",
		"HEAD:README":  "no commit",
	} {
		out, code := w.try("why", "--", target)
		if code != 2 || !strings.Contains(out, want) || strings.Contains(out, "%!") {
			t.Errorf("%s: want exit 2 and %q, got exit %d and %s", target, want, code, out)
		}
	}
	w.wantPrinted([]string{"why"}, 2, "one FILE:LINE, or one commit")
	if status := w.git(w.shop, "status", "--porcelain"); status != "?? new.go" {
		t.Errorf("the repository has changed: %s", status)
	}

	w.env = append(w.env, "PATH="+w.dir)
	w.wantPrinted([]string{"why", "HEAD"}, 2, "git is not on the PATH")
}

func TestWhyFindsTheFirstCommitOfAFileWithAnOddName(t *testing.T) {
	w := newWorkshop(t)
	w.think("2026-03-01T11:50:00Z", "author", reason)
	w.git(w.shop, "switch", "-c", "fix")
	w.commitText(w.shop, "it's é.go", retryCode, "Retry", committed)
	w.squash()
	w.wantLead("author", "it's é.go:2", "First written in ")
}

func TestWhyTakesOddFileNamesAsNames(t *testing.T) {
	w := newWorkshop(t)
	w.think("2026-03-01T11:00:00Z", "author", reason)
	for _, name := range []string{"--reverse", "[a].go", "it's é.go"} {
		w.commit(w.shop, name, "Add", committed)
		w.wantPrinted([]string{"why", "--", name + ":1"}, 0, ": 1h00m before")
	}
}
