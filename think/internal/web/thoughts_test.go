package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"think-mcp/think"
	"think-mcp/think/internal/calendar"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
)

func TestWindowSurroundsItsPlace(t *testing.T) {
	var thoughts []think.Thought
	for day := 1; day <= 7; day++ {
		thoughts = append(thoughts, think.Thought{Time: january(day), Text: fmt.Sprint(day)})
	}
	v := viewerOf(t, t.TempDir(), thoughts...)
	all := get[window](t, v, "thoughts").Thoughts

	for _, c := range []struct{ place, want string }{
		{"", "[6 7] middle 2, older true, newer false"},
		{all[0].Place, "[1 2] middle 0, older false, newer true"},
		{all[3].Place, "[2 3 4 5] middle 2, older true, newer true"},
		{all[6].Place, "[5 6 7] middle 2, older true, newer false"},
	} {
		w := get[window](t, v, "thoughts?limit=2&place="+c.place)
		got := fmt.Sprintf("%v middle %d, older %v, newer %v", w.texts(), w.Middle, w.HasOlder, w.HasNewer)
		expect(t, "the window at "+c.place, got, c.want)
	}
}

func TestEqualThoughtsHaveDifferentKeys(t *testing.T) {
	twin := think.Thought{ID: "a", Time: january(1), Text: "twice"}
	w := get[window](t, viewerOf(t, t.TempDir(), twin, twin), "thoughts")
	if w.Thoughts[0].Key == w.Thoughts[1].Key {
		t.Error("the page would show only one of them")
	}
}

func TestThoughtInTheFileOfAnotherDayIsFound(t *testing.T) {
	v := viewerOf(t, t.TempDir(), think.Thought{Time: january(1), Session: "a", Text: "in place"})
	writeFile(t, fileOf(v, january(9)), think.Thought{Time: january(5), Session: "b", Text: "astray"})
	get[overview](t, v, "overview")
	expect(t, "thoughts", get[window](t, v, "thoughts?session=b").texts(), []string{"astray"})
}

// The summaries let a request pass over files, which must never change its answer.
func TestAnySelectionGetsExactlyItsThoughts(t *testing.T) {
	sessions := []string{"", "last", "/a", "00000000-0000-0000-0000-0000abcdef12", "abcdef12"}
	visibilities := []think.Visibility{think.Inner, think.Aloud}
	rapid.Check(t, func(r *rapid.T) {
		var thoughts []think.Thought
		when := january(1)
		for i := range rapid.IntRange(1, 12).Draw(r, "count") {
			when = when.Add(time.Duration(rapid.IntRange(1, 30).Draw(r, "hours")) * time.Hour)
			thoughts = append(thoughts, think.Thought{
				Time:       when,
				Session:    rapid.SampledFrom(sessions).Draw(r, "session"),
				Client:     rapid.SampledFrom([]string{"a", "b"}).Draw(r, "client"),
				Visibility: rapid.SampledFrom(visibilities).Draw(r, "visibility"),
				Text:       fmt.Sprint(rapid.SampledFrom([]string{"red", "blue"}).Draw(r, "word"), i),
			})
		}
		valuesOf := func(t think.Thought) map[string]string {
			return map[string]string{
				"session":    formatSessionKey(store.SessionOf(t)),
				"client":     t.Client,
				"visibility": string(t.Visibility),
				"day":        calendar.LocalDay(t.Time),
				"search":     strings.TrimRight(t.Text, "0123456789"),
			}
		}
		model := valuesOf(rapid.SampledFrom(thoughts).Draw(r, "model"))
		names := rapid.SliceOf(rapid.SampledFrom([]string{"session", "client", "visibility", "day", "search"}))
		query := url.Values{}
		for _, name := range names.Draw(r, "filters") {
			query.Set(name, model[name])
		}
		want := []string{}
		for _, thought := range thoughts {
			selected := true
			for name := range query {
				selected = selected && valuesOf(thought)[name] == model[name]
			}
			if selected {
				want = append(want, thought.Text)
			}
		}

		v := viewerOf(r, t.TempDir(), thoughts...)
		before := get[window](r, v, "thoughts?"+query.Encode())
		expect(r, "without summaries", before.texts(), want)
		o := get[overview](r, v, "overview?"+query.Encode())
		if !query.Has("session") {
			expect(r, "the count", o.Thoughts, len(want))
		}
		expect(r, "with summaries", get[window](r, v, "thoughts?"+query.Encode()).texts(), want)
		query.Set("place", rapid.SampledFrom(before.Thoughts).Draw(r, "place").Place)
		expect(r, "around a place", get[window](r, v, "thoughts?"+query.Encode()).texts(), want)
	})
}

func TestLongThoughtIsSentOnlyWhenUnfolded(t *testing.T) {
	text := "\n\n" + strings.Repeat("line\n", 200_000) + "\x1b  \n"
	v := viewerOf(t, t.TempDir(), think.Thought{Time: january(1), Text: text})
	folded := get[window](t, v, "thoughts").Thoughts[0]
	expect(t, "lines shown", strings.Count(textOf(folded.Body), "line"), foldingToRead.shown.lines)
	expect(t, "lines in all", folded.Fold.Lines, 200_003)

	whole := get[window](t, v, "thoughts?unfolded="+folded.Key).texts()[0]
	if whole != strings.Replace(text, "\x1b", `\x1b`, 1) {
		t.Errorf("got %q … %q", whole[:10], whole[len(whole)-10:])
	}
}

func TestFoldedHitShowsTheWordThatTurnsUpLast(t *testing.T) {
	text := strings.Repeat("the lock\n", 50) + "a zebra\n" + strings.Repeat("the lock\n", 50)
	v := viewerOf(t, t.TempDir(), think.Thought{Time: january(1), Text: text})
	for _, words := range []string{"the+zebra", "zebra+the"} {
		excerpt := get[window](t, v, "thoughts?search="+words).texts()[0]
		expect(t, words, strings.Contains(excerpt, "lock\na zebra"), true)
	}
}

func TestExcerptIsShortAndHoldsTheFirstMatch(t *testing.T) {
	filler := rapid.Custom(func(t *rapid.T) string {
		unit := rapid.SampledFrom([]string{"\n", "word ", "語", "a line of text\n", "💭 "}).Draw(t, "unit")
		return strings.Repeat(unit, rapid.IntRange(0, 1500).Draw(t, "times"))
	})
	rapid.Check(t, func(t *rapid.T) {
		text := filler.Draw(t, "start") + filler.Draw(t, "before") + "needle" + filler.Draw(t, "after")
		f := rapid.SampledFrom([]folding{foldingToRead, foldingOfHits}).Draw(t, "folding")
		part := f.excerpt(text, keyMatch(text, []search.Terms{search.New("needle")}))
		excerpt := text[part.Start:part.End]
		isShort := len(excerpt) <= f.above.bytes && strings.Count(excerpt, "\n") < f.above.lines
		if !isShort || !utf8.ValidString(excerpt) || !strings.Contains(excerpt, "needle") {
			t.Fatalf("got %q", excerpt)
		}
	})
}
