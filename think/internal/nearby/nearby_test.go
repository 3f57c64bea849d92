package nearby

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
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

// grow adds thoughts of interleaved sessions, some of which match "hit". They have no
// ids, and share their times, so only their texts tell them apart.
func (l *sampleLog) grow(t *rapid.T) {
	for range rapid.IntRange(0, 25).Draw(t, "count") {
		n := len(l.thoughts)
		thought := think.Thought{
			Time:       time.Date(2020, 1, 1, n/3*9, 0, 0, 0, time.UTC),
			Session:    rapid.SampledFrom([]string{"a", "b", ""}).Draw(t, "session"),
			Client:     rapid.SampledFrom([]string{"one", "two"}).Draw(t, "client"),
			Visibility: rapid.SampledFrom([]think.Visibility{think.Inner, think.Inner, think.Aloud}).Draw(t, "visibility"),
			Text:       rapid.SampledFrom([]string{"hit", "miss", "miss", "miss"}).Draw(t, "text") + fmt.Sprintf(" %03d", n),
		}
		l.add(t, thought)
	}
}

func (l *sampleLog) add(t rapid.TB, thought think.Thought) {
	line, err := store.Marshal(thought)
	check(t, err)
	path := filepath.Join(l.dir, thought.Time.Format(time.DateOnly)+".jsonl")
	before, _ := os.ReadFile(path)
	check(t, os.WriteFile(path, slices.Concat(before, line, []byte("\n")), 0o600))
	l.thoughts = append(l.thoughts, thought)
}

// A trial is a search, and what it was made from.
type trial struct {
	*Search
	filter store.Filter
}

func newTrial(dir string, visibility think.Visibility, distance int) trial {
	filter := store.Filter{Search: []string{"hit"}, Visibility: visibility}
	return trial{New(store.NewReader(dir), filter, distance), filter}
}

func drawTrial(t *rapid.T, dir string) trial {
	visibility := rapid.SampledFrom([]think.Visibility{"", think.Inner}).Draw(t, "filter")
	return newTrial(dir, visibility, rapid.IntRange(0, 3).Draw(t, "distance"))
}

func (s trial) aroundLast(n int) store.Pass[Entry] { return s.Around(s.log.Last(n, s.filter)) }

// A transcript has what is shown of each session, in order.
type transcript map[store.SessionKey][]string

func (shown transcript) add(thought think.Thought, isMatch, afterGap bool) {
	session := store.SessionOf(thought)
	shown[session] = append(shown[session], fmt.Sprintf("%s match=%t gap=%t", thought.Text, isMatch, afterGap))
}

func (shown transcript) run(t rapid.TB, entries store.Pass[Entry]) {
	_, err := entries.Each(func(e Entry) error {
		shown.add(e.Thought, e.IsMatch, e.AfterGap)
		return nil
	})
	check(t, err)
}

func (shown transcript) mustEqual(t rapid.TB, want transcript) {
	t.Helper()
	if !maps.EqualFunc(shown, want, slices.Equal) {
		t.Fatalf("got  %q\nwant %q", shown, want)
	}
}

// want works out the plain way what to show for the last n matches.
func (l *sampleLog) want(s trial, n int) transcript {
	var matches []think.Thought
	bySession := map[store.SessionKey][]think.Thought{}
	for _, thought := range l.thoughts {
		if s.candidates.Matcher().Match(thought) {
			bySession[store.SessionOf(thought)] = append(bySession[store.SessionOf(thought)], thought)
		}
		if s.filter.Matcher().Match(thought) {
			matches = append(matches, thought)
		}
	}
	show := map[think.Thought]bool{}
	for _, match := range matches[max(len(matches)-n, 0):] {
		session := bySession[store.SessionOf(match)]
		at := slices.Index(session, match)
		for _, near := range session[max(at-s.distance, 0):min(at+s.distance+1, len(session))] {
			show[near] = true
		}
	}
	want := transcript{}
	for _, session := range bySession {
		for at, thought := range session {
			if show[thought] {
				want.add(thought, slices.Contains(matches, thought), at == 0 || !show[session[at-1]])
			}
		}
	}
	return want
}

func check(t rapid.TB, err error) {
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
		s := drawTrial(t, log.dir)
		n := rapid.SampledFrom([]int{1, 2, 100}).Draw(t, "n")
		shown := transcript{}
		shown.run(t, s.aroundLast(n))
		shown.mustEqual(t, log.want(s, n))
	})
}

func TestFollowingShowsTheSameThoughtsOnceEach(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		log := newSampleLog(t, root)
		log.grow(t)
		s := drawTrial(t, log.dir)
		poll, err := s.Follow()
		check(t, err)
		log.grow(t)
		shown := transcript{}
		shown.run(t, s.aroundLast(100))
		for range 2 {
			log.grow(t)
			shown.run(t, poll)
		}
		shown.mustEqual(t, log.want(s, 100))
	})
}

func TestFollowingNeitherRepeatsNorShowsWhatIsErased(t *testing.T) {
	log := &sampleLog{dir: t.TempDir()}
	noon := time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)
	s := newTrial(log.dir, "", 2)
	poll, err := s.Follow()
	check(t, err)
	shown := transcript{}
	thinkAndPoll := func(texts ...string) {
		for _, text := range texts {
			log.add(t, think.Thought{Time: noon, Text: text})
		}
		shown.run(t, poll)
	}

	thinkAndPoll("hit 1", "a", "last shown", "secret", "b")
	check(t, os.Remove(filepath.Join(log.dir, "2020-01-01.jsonl")))
	thinkAndPoll("hit 1", "a", "b", "hit 2")
	shown.mustEqual(t, transcript{{}: {
		"hit 1 match=true gap=true", "a match=false gap=false", "last shown match=false gap=false",
		"b match=false gap=false", "hit 2 match=true gap=false",
	}})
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

		s := drawTrial(t, log.dir)
		shown := map[store.Place]bool{}
		_, err := s.Around(s.log.All(s.filter)).Each(func(e Entry) error {
			shown[e.Place] = true
			return nil
		})
		check(t, err)
		_, err = s.log.All(s.filter).Each(func(e store.Entry) error {
			if !shown[e.Place] {
				t.Fatalf("the match %s is not shown", e.Text)
			}
			return nil
		})
		check(t, err)
	})
}
