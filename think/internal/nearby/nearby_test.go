package nearby

import (
	"bytes"
	"flag"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// A sampleLog is a log on disk, and the same thoughts in memory.
type sampleLog struct {
	dir      string
	thoughts []think.Thought
}

func newSampleLog(t *rapid.T, root string) *sampleLog {
	dir, err := os.MkdirTemp(root, "")
	check(t, err)
	return &sampleLog{dir: dir}
}

// grow adds thoughts of interleaved sessions, some of which match "hit".
func (l *sampleLog) grow(t *rapid.T) {
	for range rapid.IntRange(0, 25).Draw(t, "count") {
		n := len(l.thoughts)
		thought := think.Thought{
			ID:         fmt.Sprint(n),
			Time:       time.Date(2020, 1, 1, 3*n, 0, 0, 0, time.UTC),
			Session:    rapid.SampledFrom([]string{"a", "b", ""}).Draw(t, "session"),
			Client:     rapid.SampledFrom([]string{"one", "two"}).Draw(t, "client"),
			Visibility: rapid.SampledFrom([]think.Visibility{think.Inner, think.Inner, think.Aloud}).Draw(t, "visibility"),
			Text:       rapid.SampledFrom([]string{"hit", "miss", "miss", "miss"}).Draw(t, "text"),
		}
		line, err := store.Marshal(thought)
		check(t, err)
		path := filepath.Join(l.dir, thought.Time.Format(time.DateOnly)+".jsonl")
		before, _ := os.ReadFile(path)
		check(t, os.WriteFile(path, slices.Concat(before, line, []byte("\n")), 0o600))
		l.thoughts = append(l.thoughts, thought)
	}
}

// want works out the plain way what to show for the last n matches.
func (l *sampleLog) want(s Search, n int) []string {
	var selected, matches []think.Thought
	bySession := map[store.SessionKey][]think.Thought{}
	for _, thought := range l.thoughts {
		if s.withoutSearch().Matcher().Match(thought) {
			selected = append(selected, thought)
			bySession[sessionOf(thought)] = append(bySession[sessionOf(thought)], thought)
		}
		if s.Filter.Matcher().Match(thought) {
			matches = append(matches, thought)
		}
	}
	show := map[think.Thought]bool{}
	for _, match := range matches[max(len(matches)-n, 0):] {
		session := bySession[sessionOf(match)]
		at := slices.Index(session, match)
		for _, near := range session[max(at-s.Distance, 0):min(at+s.Distance+1, len(session))] {
			show[near] = true
		}
	}
	var want []string
	for _, thought := range selected {
		session := bySession[sessionOf(thought)]
		at := slices.Index(session, thought)
		if show[thought] {
			want = append(want, describe(thought.ID, thought.Text == "hit", at == 0 || !show[session[at-1]]))
		}
	}
	return want
}

func describe(id string, isMatch, afterGap bool) string {
	return fmt.Sprintf("%s match=%t gap=%t", id, isMatch, afterGap)
}

func describeAll(t *rapid.T, entries iter.Seq2[Entry, error]) []string {
	var all []string
	for e, err := range entries {
		check(t, err)
		all = append(all, describe(e.ID, e.IsMatch, e.AfterGap))
	}
	return all
}

func drawSearch(t *rapid.T, dir string) Search {
	visibility := rapid.SampledFrom([]think.Visibility{"", think.Inner}).Draw(t, "filter")
	return Search{
		Log:      store.NewReader(dir),
		Filter:   store.Filter{Search: []string{"hit"}, Visibility: visibility},
		Distance: rapid.IntRange(0, 3).Draw(t, "distance"),
	}
}

func check(t *rapid.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAroundShowsWhatThePlainWayDoes(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		log := newSampleLog(t, root)
		log.grow(t)
		s := drawSearch(t, log.dir)
		n := rapid.SampledFrom([]int{1, 2, 100}).Draw(t, "n")
		got := describeAll(t, s.Around(s.Log.Last(n, s.Filter)))
		if want := log.want(s, n); !slices.Equal(got, want) {
			t.Fatalf("got  %q\nwant %q", got, want)
		}
	})
}

func TestFollowerShowsTheSameThoughtsOnceEach(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		log := newSampleLog(t, root)
		log.grow(t)
		s := drawSearch(t, log.dir)
		follower, err := s.Follow()
		check(t, err)
		log.grow(t)
		got := describeAll(t, follower.Backlog(100))
		for range 2 {
			log.grow(t)
			got = append(got, describeAll(t, follower.Poll())...)
		}
		want := log.want(s, 100)
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("got  %q\nwant %q", got, want)
		}
	})
}

func TestNoMatchIsLostInALogThatHasThoughtsTwice(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		log := newSampleLog(t, root)
		log.grow(t)
		days, _ := filepath.Glob(filepath.Join(log.dir, "*.jsonl"))
		for _, path := range days {
			content, err := os.ReadFile(path)
			check(t, err)
			firstLine := content[:bytes.IndexByte(content, '\n')+1]
			check(t, os.WriteFile(path, slices.Concat(content, firstLine), 0o600))
		}

		s := drawSearch(t, log.dir)
		shown := map[store.Place]bool{}
		for e, err := range s.Around(s.Log.All(s.Filter)) {
			check(t, err)
			shown[e.Place] = true
		}
		for e, err := range s.Log.All(s.Filter) {
			check(t, err)
			if !shown[e.Place] {
				t.Fatalf("the match %s is not shown", e.ID)
			}
		}
	})
}
