package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

// date gives every file in the playground one time.
func (p playground) date(when time.Time) {
	p.t.Helper()
	err := filepath.WalkDir(p.root, func(path string, _ fs.DirEntry, _ error) error {
		return os.Chtimes(path, when, when)
	})
	if err != nil {
		p.t.Fatal(err)
	}
}

func TestLocatorSeesEachChangeAtOnce(t *testing.T) {
	p := newPlayground(t)
	p.write("plain/src/file", "")
	for _, step := range []struct{ dir, command, repo, branch string }{
		{"app/src", "-C app switch -c next", "app", "next"},
		{"app/src", "-C app switch --detach", "app", ""},
		{"app/src/deep", "init -b inner app/src", "app/src", "inner"},
		{"plain/src", "init -b first plain", "plain", "first"},
		{"app/tree", "-C app worktree add -b one tree", "app", "one"},
		{"app/tree", "-C app/tree switch -c two", "app", "two"},
		{"app/tree", "-C app worktree remove tree", "app", ""},
		{"app/tree", "-C app worktree add -b three tree", "app", "three"},
	} {
		var locator Locator
		p.date(time.Now().Add(-time.Hour)) // or the first answer would not be kept
		locator.Locate(p.path(step.dir))
		p.git(step.command)
		want := Place{Repo: p.path(step.repo), Branch: step.branch}
		if got := locator.Locate(p.path(step.dir)); got != want {
			t.Errorf("after git %s: got %+v, want %+v", step.command, got, want)
		}
	}
}

func TestLocatorKeepsAnAnswerOnlyOnceFileTimesWouldShowAChange(t *testing.T) {
	coarseTime := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	fineTime := coarseTime.Add(time.Millisecond)
	p := newPlayground(t)
	for _, c := range []struct {
		fileTime time.Time
		age      time.Duration
		want     string
	}{
		{fineTime, time.Millisecond, "next"},
		{fineTime, time.Second, "main"},
		{coarseTime, time.Second, "next"},
		{coarseTime, time.Minute, "main"},
	} {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(time.Until(c.fileTime.Add(c.age)))
			var locator Locator
			var got Place
			for _, branch := range []string{"main", "next"} {
				p.write("app/.git/HEAD", "ref: refs/heads/"+branch)
				p.date(c.fileTime)
				got = locator.Locate(p.path("app"))
			}
			if got.Branch != c.want {
				t.Errorf("%v after %v: got %+v, want %s", c.age, c.fileTime, got, c.want)
			}
		})
	}
}
