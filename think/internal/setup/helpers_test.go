package setup

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}

// A tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// A machine is a system with a throwaway home. Its methods take paths relative to that.
type machine struct {
	System
	t         tester
	variables map[string]string
}

func newMachine(t *testing.T) *machine {
	home, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	m := &machine{t: t, variables: map[string]string{}}
	m.System = System{OS: runtime.GOOS, Home: home, Getenv: func(name string) string { return m.variables[name] }}
	m.Binary = Binary{Path: m.addProgram("bin/think-mcp"), OnPath: true}
	return m
}

func (m *machine) path(name string) string { return filepath.Join(m.Home, name) }

// addProgram makes a file that passes for a program, and returns its path.
func (m *machine) addProgram(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	m.write(name, "")
	check(m.t, os.Chmod(m.path(name), 0o700))
	return m.path(name)
}

func (m *machine) moveBinary(name string) {
	check(m.t, os.Remove(m.Binary.Path))
	m.Binary.Path = m.addProgram(name)
}

func (m *machine) write(name, content string) {
	m.t.Helper()
	check(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o700))
	check(m.t, os.WriteFile(m.path(name), []byte(content), 0o600))
}

func (m *machine) read(name string) string {
	m.t.Helper()
	content, err := os.ReadFile(m.path(name))
	check(m.t, err)
	return string(content)
}

// edit replaces text that a file must have.
func (m *machine) edit(name, old, replacement string) {
	m.t.Helper()
	if !strings.Contains(m.read(name), old) {
		m.t.Fatalf("%s lacks %q:\n%s", name, old, m.read(name))
	}
	m.write(name, strings.Replace(m.read(name), old, replacement, 1))
}

func (m *machine) wantFile(name, want string) {
	m.t.Helper()
	if got := m.read(name); got != want {
		m.t.Fatalf("%s is\n%q\nwant\n%q", name, got, want)
	}
}

func (m *machine) nameOf(path string) string {
	name, err := filepath.Rel(m.Home, path)
	check(m.t, err)
	return filepath.ToSlash(name)
}

// files returns the content of every file in the home, except for the programs.
func (m *machine) files() map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(m.Home), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "bin/") {
			files[name] = m.read(name)
		}
		return err
	})
	check(m.t, err)
	return files
}

func named(name string) Client {
	index := slices.IndexFunc(All(), func(c Client) bool { return c.Name == name })
	return All()[index]
}

func (m *machine) setup(client string) *Setup {
	m.t.Helper()
	s, err := named(client).Read(m.System)
	check(m.t, err)
	return s
}

func (m *machine) install(client string) *Plan {
	m.t.Helper()
	plan, err := m.setup(client).Install()
	check(m.t, err)
	check(m.t, plan.Save())
	return plan
}

func (m *machine) uninstall(client string) *Plan {
	m.t.Helper()
	plan, err := m.setup(client).Uninstall()
	check(m.t, err)
	check(m.t, plan.Save())
	check(m.t, named(client).DeleteBackups(m.System))
	return plan
}

// changedBy returns the names of the files that a plan changed, with spaces between.
func (m *machine) changedBy(plan *Plan) string {
	var names []string
	for _, edit := range plan.Edits {
		names = append(names, m.nameOf(edit.File.Path))
	}
	return strings.Join(names, " ")
}
