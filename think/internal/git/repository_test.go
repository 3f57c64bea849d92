package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A playground is a folder, with no links in its path, in which a test runs real git.
type playground struct {
	t    *testing.T
	root string
}

// newPlayground holds one repository, "app", with a commit on main and a subfolder.
func newPlayground(t *testing.T) playground {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := playground{t, root}
	p.git("init -b main app")
	p.write("app/src/deep/file", "text")
	p.git("-C app add .")
	p.git("-C app commit -m first")
	return p
}

func (p playground) path(name string) string { return filepath.Join(p.root, name) }

func (p playground) git(arguments string) {
	p.t.Helper()
	settings := "-c user.name=test -c user.email=test@example.com -c protocol.file.allow=always "
	cmd := exec.Command("git", strings.Fields(settings+arguments)...)
	cmd.Dir = p.root
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.root, "GIT_CONFIG_NOSYSTEM=1"}
	if output, err := cmd.CombinedOutput(); err != nil {
		p.t.Fatalf("git %s: %v\n%s", arguments, err, output)
	}
}

func (p playground) write(name, text string) {
	p.t.Helper()
	if err := os.MkdirAll(filepath.Dir(p.path(name)), 0o700); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(p.path(name), []byte(text), 0o600); err != nil {
		p.t.Fatal(err)
	}
}

func (p playground) remove(name string) {
	p.t.Helper()
	if err := os.RemoveAll(p.path(name)); err != nil {
		p.t.Fatal(err)
	}
}

func (p playground) expect(dir, repo, branch string) {
	p.t.Helper()
	want := Place{Branch: branch}
	if repo != "" {
		want.Repo = p.path(repo)
	}
	if got := Locate(p.path(dir)); got != want {
		p.t.Errorf("%s is in %+v, want %+v", dir, got, want)
	}
}

func TestLocateInSubfoldersAndWorktrees(t *testing.T) {
	p := newPlayground(t)
	p.git("-C app worktree add -b fix/retry ../beside")
	p.git("-C app worktree add -b inner trees/inner")
	p.expect("app", "app", "main")
	p.expect("app/src/deep", "app", "main")
	p.expect("app/.git/refs", "app", "main")
	p.expect("beside/src", "app", "fix/retry")
	p.expect("app/trees/inner", "app", "inner")

	p.git("-C app worktree remove trees/inner")
	p.expect("app/trees/inner/src", "app", "")
}

func TestLocateInSubmodules(t *testing.T) {
	p := newPlayground(t)
	p.git("init -b outer super")
	p.git("-C super submodule add ../app libs/c#")
	p.git("-C super submodule add ../app sparse")
	p.git("-C super/libs/c# worktree add -b topic ../../../beside")
	p.git("-C super/sparse sparse-checkout set src")
	p.expect("super/libs", "super", "outer")
	p.expect("super/libs/c#/src", "super/libs/c#", "main")
	p.expect("beside", "super/libs/c#", "topic")
	p.expect("super/sparse", "super/sparse", "main")
}

func TestLocateInBareRepository(t *testing.T) {
	p := newPlayground(t)
	p.git("clone --bare app bare.git")
	p.git("-C bare.git worktree add -b one ../one")
	p.git("-C bare.git worktree add -b two two")
	p.expect("bare.git", "bare.git", "main")
	p.expect("one/src", "bare.git", "one")
	p.expect("bare.git/two", "bare.git", "two")
}

// Git does not note where such a repository's main worktree is.
func TestLocateWithSeparateGitDir(t *testing.T) {
	p := newPlayground(t)
	p.git("clone --separate-git-dir store app first")
	p.git("-C first worktree add -b topic ../second")
	p.expect("first", "store", "main")
	p.expect("second", "store", "topic")
}

func TestLocateWithRelativePathsAndCRLF(t *testing.T) {
	p := newPlayground(t)
	p.git("-C app worktree add -b topic ../beside")
	p.remove("beside/.git")
	p.write("beside/.git", "gitdir: ../app/.git/worktrees/beside\r\n")
	p.write("app/.git/worktrees/beside/commondir", "../..\r\n")
	p.write("app/.git/worktrees/beside/HEAD", "ref: refs/heads/topic\r\n")
	p.git("-C beside status")
	p.expect("beside/src", "app", "topic")
}

func TestLocateResolvesLinks(t *testing.T) {
	p := newPlayground(t)
	if err := os.Symlink(p.path("app/src"), p.path("link")); err != nil {
		t.Skip(err)
	}
	p.expect("link/deep", "app", "main")
	p.expect("link/gone", "app", "")
}

func TestLocateLeavesOutWhatItCannotTell(t *testing.T) {
	p := newPlayground(t)
	p.git("-C app checkout --detach")
	p.expect("app", "app", "")

	p.write("app/.git/HEAD", "ref: refs/heads/.invalid\n") // as with reftable
	p.expect("app", "app", "")

	p.write("app/orphan/.git", "gitdir: ../gone\n")
	p.expect("app/orphan", "", "")
	p.expect(".", "", "")

	t.Chdir(p.path("app"))
	if got := Locate(""); got != (Place{}) {
		t.Errorf("no folder is in %+v", got)
	}
}

func TestLocatePassesOverWhatIsNotGits(t *testing.T) {
	p := newPlayground(t)
	p.write("app/src/HEAD", "ref: refs/heads/other\n")
	p.expect("app/src", "app", "main")

	p.write("app/huge/.git/objects/file", "")
	p.write("app/huge/.git/HEAD", "ref: refs/heads/"+strings.Repeat("x", maxFileSize))
	p.expect("app/huge", "app", "main")
}

func TestLocateDoesNotWaitOnAPipe(t *testing.T) {
	p := newPlayground(t)
	pipes := []string{p.path("app/src/.git"), p.path("app/src/HEAD")}
	if err := exec.Command("mkfifo", pipes...).Run(); err != nil {
		t.Skip(err)
	}
	p.expect("app/src", "app", "main")
}
