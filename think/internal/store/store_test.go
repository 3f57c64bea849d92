package store

import (
	"crypto/rand"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"think-mcp/think"
	"think-mcp/think/internal/disk"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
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

func write(t *testing.T, w *Writer, texts ...string) {
	t.Helper()
	for _, text := range texts {
		check(t, w.Record(t.Context(), think.Thought{Text: text}))
	}
}

// newLog returns a writer and a reader of an empty log.
func newLog(t *testing.T) (*Writer, *Reader) {
	w := NewWriter(t.TempDir() + "/log")
	t.Cleanup(func() { check(t, w.Sync()) })
	return w, NewReader(w.dir)
}

func appendRaw(t tester, dir, day, raw string) {
	t.Helper()
	check(t, os.MkdirAll(dir, dirMode))
	f, err := os.OpenFile(DayPath(dir, day), os.O_WRONLY|os.O_APPEND|os.O_CREATE, fileMode)
	check(t, err)
	_, err = f.WriteString(raw)
	check(t, err)
	check(t, f.Close())
}

// put stores thoughts at their own times.
func put(t tester, dir string, thoughts ...think.Thought) {
	t.Helper()
	for _, thought := range thoughts {
		thought.ID = rand.Text()[:12]
		line, err := Marshal(thought)
		check(t, err)
		appendRaw(t, dir, dayOf(thought.Time), string(line)+"\n")
	}
}

// at returns a thought that many hours into 2020.
func at(hours int, text string) think.Thought {
	return think.Thought{Time: time.Date(2020, 1, 1, hours, 0, 0, 0, time.UTC), Text: text}
}

func collect(t tester, entries Pass[Entry]) (all []Entry) {
	t.Helper()
	_, err := entries.Each(func(e Entry) error {
		all = append(all, e)
		return nil
	})
	check(t, err)
	return all
}

// wantTexts returns what the pass skipped.
func wantTexts(t tester, entries Pass[Entry], want ...string) Skipped {
	t.Helper()
	var got []string
	skipped, err := entries.Each(func(e Entry) error {
		got = append(got, e.Text)
		return nil
	})
	check(t, err)
	if !slices.Equal(got, want) {
		t.Fatalf("got %d thoughts %.60q, want %d %.60q", len(got), got, len(want), want)
	}
	return skipped
}

// erase replaces each day with a file that lacks the lines that hold text, as a prune does.
func erase(t tester, dir, text string) {
	t.Helper()
	days, err := listDays(dir)
	check(t, err)
	for _, day := range days {
		path := DayPath(dir, day)
		content, err := os.ReadFile(path)
		check(t, err)
		holdsText := func(line string) bool { return strings.Contains(line, text) }
		kept := slices.DeleteFunc(strings.SplitAfter(string(content), "\n"), holdsText)
		check(t, os.WriteFile(path+"~", []byte(strings.Join(kept, "")), fileMode))
		check(t, disk.RetryWhileInUse(time.Second, func() error { return os.Rename(path+"~", path) }))
	}
}

// hold takes a lock as another process would.
func hold(t *testing.T, dir, name string) (release func()) {
	t.Helper()
	release, err := fileLock{dir: dir, name: name}.take(t.Context(), 0)
	check(t, err)
	return release
}

// link makes a symbolic link, or skips the test where that cannot be done.
func link(t *testing.T, target, name string) {
	t.Helper()
	_ = os.Symlink(target, name) // Wine reports success and makes none
	if _, err := os.Readlink(name); err != nil {
		t.Skip("no symbolic links here")
	}
}

func searchFor(texts ...string) Filter { return Filter{Search: texts} }
