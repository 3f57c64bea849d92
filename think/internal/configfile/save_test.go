package configfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"think-mcp/think/internal/disk"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A folder is a throwaway home with backups. Its methods take paths relative to it.
type folder struct {
	*testing.T
	dir     string
	backups Backups
}

func newFolder(t *testing.T) folder {
	dir := t.TempDir()
	return folder{t, dir, Backups{Dir: filepath.Join(dir, "cache")}}
}

func (d folder) path(name string) string { return filepath.Join(d.dir, name) }

func (d folder) write(name, content string) {
	check(d.T, os.MkdirAll(filepath.Dir(d.path(name)), 0o700))
	check(d.T, os.WriteFile(d.path(name), []byte(content), 0o600))
}

func (d folder) want(name, want string) {
	d.Helper()
	got, err := os.ReadFile(d.path(name))
	if err != nil || string(got) != want {
		d.Errorf("%s is %q (%v), want %q", name, got, err, want)
	}
}

func (d folder) wantAlone(name string) {
	d.Helper()
	entries, _ := os.ReadDir(filepath.Dir(d.path(name)))
	if len(entries) != 1 {
		d.Errorf("%s is among %v", name, entries)
	}
}

func (d folder) link(name, target string) {
	_ = os.Symlink(filepath.FromSlash(target), d.path(name))
	if !disk.IsLink(d.path(name)) {
		d.Skip("cannot make symbolic links")
	}
}

// edited opens a file and sets x in it.
func (d folder) edited(name string) *File {
	f, err := Open(d.path(name))
	check(d.T, err)
	check(d.T, f.Set(Path{"x"}, true))
	return f
}

func (d folder) set(name string) { check(d.T, SaveAll([]*File{d.edited(name)}, d.backups)) }

const (
	original = `{"a": 1}`
	withX    = `{"a": 1, "x": true}`
)

func TestSaveFollowsLinks(t *testing.T) {
	d := newFolder(t)
	d.write("dotfiles/config.json", original)
	d.link("config.json", "dotfiles/config.json")
	d.set("config.json")
	d.want("dotfiles/config.json", withX)
	d.wantAlone("dotfiles/config.json")

	check(t, os.Remove(d.path("dotfiles/config.json")))
	d.set("config.json")
	d.want("dotfiles/config.json", "{\n  \"x\": true\n}\n")
}

func TestSaveKeepsTheModeAndBacksUpPrivately(t *testing.T) {
	d := newFolder(t)
	d.write("config.json", original)
	check(t, os.Chmod(d.path("config.json"), 0o640))
	d.set("config.json")

	backup := Backups{Dir: "cache"}.pathFor(d.path("config.json"))
	d.want(backup, original)
	if runtime.GOOS == "windows" {
		return // which has no modes
	}
	for name, want := range map[string]fs.FileMode{"config.json": 0o640, backup: 0o600, "cache": 0o700} {
		info, err := os.Stat(d.path(name))
		check(t, err)
		if info.Mode().Perm() != want {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}

func TestHardLinkedFileStaysOneFile(t *testing.T) {
	d := newFolder(t)
	d.write("dotfiles/config.json", original)
	check(t, os.Link(d.path("dotfiles/config.json"), d.path("config.json")))
	d.set("config.json")
	d.want("config.json", withX)
	d.want("dotfiles/config.json", withX)
}

func TestDraftsOfAKilledSaveAreDeleted(t *testing.T) {
	d := newFolder(t)
	d.write("dotfiles/config.json", original)
	d.link("config.json", "dotfiles/config.json")
	d.set("config.json")
	backup := Backups{Dir: "cache"}.pathFor(d.path("config.json"))
	for _, name := range []string{"dotfiles/config.json", backup} {
		d.write(filepath.Join(filepath.Dir(name), draftPrefix(name)+"123"), original)
	}

	check(t, DeleteDrafts(d.path("config.json"), d.backups))
	d.wantAlone("dotfiles/config.json")
	d.wantAlone(backup)
	d.want("config.json", withX)
}

func TestUndoKeepsWhatAnotherProgramWroteMeanwhile(t *testing.T) {
	d := newFolder(t)
	d.write("old.json", original)
	for _, name := range []string{"old.json", "new.json"} {
		f := d.edited(name)
		check(t, f.save())
		d.write(name, `{"newer": 1}`)

		err := undo([]*File{f}, errReadOnly)
		if !errors.Is(err, errReadOnly) || !errors.Is(err, ErrChanged) {
			t.Errorf("got %v", err)
		}
		d.want(name, `{"newer": 1}`)
	}
}

func TestSaveThatFailsHalfwayIsUndone(t *testing.T) {
	d := newFolder(t)
	d.write("a/config.json", original)
	d.write("c/config.json", original)
	files := []*File{d.edited("a/config.json"), d.edited("b/config.json"), d.edited("c/config.json")}
	d.write("c/config.json", `{"newer": 1}`)

	if err := SaveAll(files, d.backups); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	d.want("a/config.json", original)
	d.want("c/config.json", `{"newer": 1}`)
	d.wantAlone("c/config.json")
	if _, err := os.Stat(d.path("b/config.json")); err == nil {
		t.Error("the new file is still there")
	}
}

func TestReadOnlyFileStopsAllOfThem(t *testing.T) {
	d := newFolder(t)
	d.write("a.json", original)
	d.write("b.json", original)
	check(t, os.Chmod(d.path("b.json"), 0o400))
	defer os.Chmod(d.path("b.json"), 0o600) //nolint:errcheck // so that Windows can delete it

	err := SaveAll([]*File{d.edited("a.json"), d.edited("b.json")}, d.backups)
	if !errors.Is(err, errReadOnly) {
		t.Errorf("got %v", err)
	}
	d.want("a.json", original)
	d.want("b.json", original)
}

// Windows does not let an open file be replaced.
func TestFileThatAnotherProgramHoldsOpenIsSaved(t *testing.T) {
	d := newFolder(t)
	d.write("app/config.json", original)
	held, err := os.Open(d.path("app/config.json"))
	check(t, err)
	defer held.Close()

	d.set("app/config.json")
	d.want("app/config.json", withX)
	d.wantAlone("app/config.json")
}

func TestOverwriteGrowsAndShrinks(t *testing.T) {
	d := newFolder(t)
	for _, content := range []string{"a longer text", "tiny", ""} {
		d.write("file", "the old")
		check(t, overwrite(d.path("file"), []byte(content)))
		d.want("file", content)
	}
}
