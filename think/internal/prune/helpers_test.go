package prune

import (
	"os"
	"slices"
	"testing"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/disk"
	"think-mcp/think/internal/store"
)

// maxLine is the longest line that the log reads.
const maxLine = 16 << 20

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newLog(t *testing.T) (w *store.Writer, dir string) {
	dir = t.TempDir()
	w = store.NewWriter(dir)
	t.Cleanup(func() { check(t, w.Sync()) })
	return w, dir
}

func write(t *testing.T, w *store.Writer, texts ...string) {
	t.Helper()
	for _, text := range texts {
		check(t, w.Record(t.Context(), think.Thought{Text: text}))
	}
}

func appendRaw(t *testing.T, dir, day, raw string) {
	t.Helper()
	before, _ := os.ReadFile(store.DayPath(dir, day))
	check(t, os.WriteFile(store.DayPath(dir, day), append(before, raw...), 0o600))
}

// put stores thoughts at their own times.
func put(t *testing.T, dir string, thoughts ...think.Thought) {
	t.Helper()
	for _, thought := range thoughts {
		line, _ := store.Marshal(thought)
		appendRaw(t, dir, thought.Time.Format(time.DateOnly), string(line)+"\n")
	}
}

// at returns a thought that many hours into 2020.
func at(hours int, text string) think.Thought {
	return think.Thought{Time: time.Date(2020, 1, 1, hours, 0, 0, 0, time.UTC), Text: text}
}

func searchFor(text string) store.Filter { return store.Filter{Search: []string{text}} }

func wantTexts(t *testing.T, dir string, want ...string) {
	t.Helper()
	wantFound(t, store.NewReader(dir).All(store.Filter{}), want...)
}

func wantFound(t *testing.T, pass store.Pass[store.Entry], want ...string) {
	t.Helper()
	var got []string
	_, err := pass.Each(func(e store.Entry) error {
		got = append(got, e.Text)
		return nil
	})
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %.60q (%v), want %.60q", got, err, want)
	}
}

func plan(t *testing.T, dir string, f store.Filter) *Plan {
	t.Helper()
	p, err := Matching(dir, f, func(think.Thought) {})
	check(t, err)
	return p
}

func apply(t *testing.T, p *Plan) Lines {
	t.Helper()
	erased, err := p.Apply(t.Context())
	check(t, err)
	return erased
}

// prune erases what f matches, and checks that this is what it planned.
func prune(t *testing.T, dir string, f store.Filter) *Plan {
	t.Helper()
	p := plan(t, dir, f)
	if erased := apply(t, p); erased != p.Planned {
		t.Errorf("erased %+v, but planned %+v", erased, p.Planned)
	}
	return p
}

// link makes a symbolic link, or skips the test where that cannot be done.
func link(t *testing.T, target, name string) {
	t.Helper()
	_ = os.Symlink(target, name) // Wine reports success and makes none
	if !disk.IsLink(name) {
		t.Skip("no symbolic links here")
	}
}
