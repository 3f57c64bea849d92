package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"pgregory.net/rapid"

	"think-mcp/think"
)

// tricky draws text from few characters, so that searches hit: those that JSON
// escapes, and letters whose cases differ in number or in length.
func tricky(most int) *rapid.Generator[string] {
	return rapid.StringOfN(rapid.SampledFrom([]rune("aAnu0kK\u212asSſσςΣéÉİıiß先💭\"\\/<\n\t\x1b\u2028\ufffd @`")), 1, most, -1)
}

// resave returns a record as another tool might write it.
func resave(t *rapid.T, line []byte) string {
	text := string(line)
	switch rapid.IntRange(0, 5).Draw(t, "spelling") {
	case 0: // other key order, spaces, HTML escapes
		var fields map[string]any
		check(t, json.Unmarshal(line, &fields))
		spaced, _ := json.MarshalIndent(fields, "", " ")
		return strings.ReplaceAll(string(spaced), "\n", "")
	case 1:
		return regexp.MustCompile(`[^\x00-\x7f]|[AK]`).ReplaceAllStringFunc(text, func(s string) (escaped string) {
			for _, unit := range utf16.Encode([]rune(s)) {
				escaped += fmt.Sprintf(`\u%04X`, unit)
			}
			return escaped
		})
	case 2:
		return strings.ReplaceAll(text, "/", `\/`)
	case 3:
		return "\ufeff" + text + "\r\n\r"
	}
	return text
}

func TestEveryWayOfReadingFindsWhatPlainDecodingFinds(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		check(t, err)
		defer os.RemoveAll(dir)
		hour := rapid.IntRange(0, 60)
		f := Filter{Search: rapid.SliceOfN(tricky(3), 0, 2).Draw(t, "search")}
		if rapid.Bool().Draw(t, "since") {
			f.Since = at(hour.Draw(t, "since"), "").Time
		}
		if rapid.Bool().Draw(t, "until") {
			f.Until = at(hour.Draw(t, "until"), "").Time
		}

		// Times come in any order, as after a clock was set back.
		byDay := make([][]string, 3)
		for i := range rapid.IntRange(0, 40).Draw(t, "count") {
			padding := rapid.SampledFrom([]int{0, 0, 0, 0, 0, blockSize / 3, blockSize * 2}).Draw(t, "padding")
			thought := at(hour.Draw(t, "hour"), tricky(30).Draw(t, "text")+strings.Repeat("-", padding))
			thought.ID = fmt.Sprintf("%012d", i)
			line, _ := Marshal(thought)
			appendRaw(t, dir, dayOf(thought.Time), resave(t, line)+"\n")

			matches := !thought.Time.Before(f.Since) && (f.Until.IsZero() || thought.Time.Before(f.Until))
			for _, text := range f.Search {
				matches = matches && regexp.MustCompile("(?i)"+regexp.QuoteMeta(text)).MatchString(strings.TrimRight(thought.Text, "-"))
			}
			if day := thought.Time.Day() - 1; matches {
				byDay[day] = append(byDay[day], thought.Text)
			}
		}
		want := slices.Concat(byDay...)

		r := NewReader(dir)
		skipped := wantTexts(t, r.All(f), want...)
		n := rapid.IntRange(0, 10).Draw(t, "n")
		wantTexts(t, r.Last(n, f), want[max(len(want)-n, 0):]...)
		if len(want) > 0 {
			i := rapid.IntRange(0, len(want)-1).Draw(t, "from")
			place, err := ParsePlace(collect(t, r.All(f))[i].Place.String())
			check(t, err)
			wantTexts(t, r.After(place, f), want[i+1:]...)
			slices.Reverse(want[:i])
			wantTexts(t, r.Before(place, f), want[:i]...)
		}
		if skipped != (Skipped{}) {
			t.Fatalf("skipped %+v", skipped)
		}
	})
}

func TestLinesThatEndAroundABlockBoundary(t *testing.T) {
	empty, _ := Marshal(at(0, ""))
	for slack := -2; slack <= 2; slack++ {
		dir := t.TempDir()
		long := strings.Repeat("x", blockSize-len(empty)+slack)
		line, _ := Marshal(at(0, long))
		appendRaw(t, dir, "2020-01-01", strings.Repeat(string(line)+"\n", 3))
		wantTexts(t, NewReader(dir).All(Filter{}), long, long, long)
		wantTexts(t, NewReader(dir).Before(Place{}, Filter{}), long, long, long)
	}
}

func TestPlaceOutlivesAPrune(t *testing.T) {
	r := NewReader(t.TempDir())
	put(t, r.dir, at(0, "a"), at(1, "b"), at(2, "c"), at(3, "d"))
	place := collect(t, r.All(searchFor("c")))[0].Place
	for _, erased := range []string{"a", "c"} { // the first moves it, and the second is itself
		erase(t, r.dir, `"`+erased+`"`)
		wantTexts(t, r.Before(place, Filter{}), "b")
		wantTexts(t, r.After(place, Filter{}), "d")
	}
}

func TestLastAcrossFilesCountsDamageOnce(t *testing.T) {
	dir := t.TempDir()
	var texts []string
	for i := range 14 {
		texts = append(texts, fmt.Sprint(i, strings.Repeat("x", 1<<20)))
		put(t, dir, at(i*5, texts[i]))
	}
	appendRaw(t, dir, "2020-01-03", "damage\n")
	r := NewReader(dir)
	skipped := wantTexts(t, r.Last(12, Filter{}), texts[2:]...)
	if skipped.Damaged != 1 {
		t.Errorf("counted %d damaged lines, want 1", skipped.Damaged)
	}
}

func TestWhatAReaderSkipsAndIgnores(t *testing.T) {
	dir := t.TempDir()
	appendRaw(t, dir, "2020-01-01", `{"time":"2020-01-01T09:00:00+09:00","thoughts":"bare"}
{"v":1,"time":"2020-01-01T01:00:00Z","session":7,"mood":{"thoughts":"no"},"thoughts":"odd fields"}
{"v":2,"time":"2020-01-01T02:00:00Z","thoughts":"newer"}
{"v":2,"time":5,"text":"newer and unreadable"}
{"time":"yesterday","thoughts":"bad time"}
{"time":"2020-01-01T03:00:00Z"}
null
{"v":1,"id":"abc","time":"2020-01-01T04:00:00.000000Z","thoughts":"torn, and no writer will come back to an old d`)
	put(t, dir, at(24, "next day"))
	appendRaw(t, dir, "notes", "not a day\n")
	check(t, os.Mkdir(DayPath(dir, "2020-01-05"), dirMode))

	for _, f := range []Filter{{}, searchFor("e")} {
		r := NewReader(dir)
		skipped := wantTexts(t, r.All(f), "bare", "odd fields", "newer", "next day")
		if want := (Skipped{Damaged: 4, Newer: 2}); skipped != want {
			t.Errorf("skipped %+v, want %+v", skipped, want)
		}
	}
}

func TestFilters(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	shop := filepath.Join(root, "shop")
	check(t, os.Mkdir(shop, dirMode))
	const one, two = "019b7e2a-1111-7000-8000-00000000aaaa", "019b7e2a-2222-7000-8000-00000000bbbb"
	for i, thought := range []think.Thought{
		{Text: "a", Session: one, Client: "Codex", Project: shop, Visibility: think.Aloud},
		{Text: "b", Session: two, Client: "codex", Project: filepath.Join(shop, "deleted", "api")},
		{Text: "c", Session: "a session by another name", Client: "n8n", Project: shop + "ping"},
		{Text: "d"},
	} {
		thought.Time = at(i, "").Time
		put(t, root, thought)
	}
	codexAlias := strings.NewReplacer("Codex", "alias", "codex", "alias").Replace
	for want, filters := range map[string][]Filter{
		"a":   {{Session: one}, {Session: "0000aaaa"}, {Visibility: think.Aloud}, {Session: LastSession, Until: at(1, "").Time}},
		"b":   {{Session: LastSession, Client: "CODEX"}, {SessionIDs: map[string]bool{two: true}}},
		"c":   {{Session: LastSession}, {Session: "a session by another name"}},
		"ab":  {{Project: shop}, {Client: "codex"}, {Client: "alias", ClientAlias: codexAlias}},
		"abc": {{Project: filepath.VolumeName(root) + string(filepath.Separator)}},
		"":    {{Session: "019b7e2a"}, {Session: LastSession, Client: "nobody"}, {Search: []string{"a", "b"}}, {Session: LastSession, Search: []string{"a"}}, {Session: LastSession, Visibility: think.Aloud}},
	} {
		for _, f := range filters {
			t.Run(fmt.Sprint(f), func(t *testing.T) { wantTexts(t, NewReader(root).All(f), strings.Split(want, "")...) })
		}
	}
}

func TestProjectIsFoundThroughALink(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	shop := filepath.Join(root, "shop")
	check(t, os.Mkdir(shop, dirMode))
	link(t, shop, filepath.Join(root, "link"))
	thought := at(0, "a")
	thought.Project = filepath.Join(shop, "deleted", "api")
	put(t, root, thought)
	wantTexts(t, NewReader(root).All(Filter{Project: filepath.Join(root, "link")}), "a")
	wantTexts(t, NewReader(root).All(Filter{Project: filepath.Join(root, "link", "deleted")}), "a")
}

func TestProjectsLetterCaseMattersAsItDoesToTheSystem(t *testing.T) {
	stored := filepath.FromSlash("/Users/Zoë/Shop/api")
	typed := filepath.FromSlash("/users/ZOË/shop")
	if !within(stored, typed, true) || within(stored, typed, false) {
		t.Error("within does not heed ignoreCase")
	}
	found := Filter{Project: typed}.Matcher().Match(think.Thought{Project: stored})
	if want := runtime.GOOS == "windows" || runtime.GOOS == "darwin"; found != want {
		t.Errorf("found is %t on %s", found, runtime.GOOS)
	}
}

func TestLastSessionGoesByTimeAndIgnoresTheFuture(t *testing.T) {
	r := NewReader(t.TempDir())
	for _, c := range []struct {
		session string
		time    time.Time
	}{
		{"earlier day", at(0, "").Time},
		{"latest", at(40, "").Time},
		{"from the other machine", at(30, "").Time},
		{"", at(41, "").Time},
		{"an hour ahead", time.Now().Add(time.Hour)},
		{"years ahead", time.Now().AddDate(5, 0, 0)},
	} {
		put(t, r.dir, think.Thought{Session: c.session, Time: c.time, Text: "of " + c.session})
	}
	wantTexts(t, r.All(Filter{Session: LastSession}), "of latest")
}

func TestSearchFindsAccentsHoweverTheyAreStored(t *testing.T) {
	r := NewReader(t.TempDir())
	put(t, r.dir, at(0, "caf\u00e9"), at(1, "cafe\u0301"), at(2, "cafes"))
	for _, wanted := range []string{"CAF\u00c9", "cafe\u0301"} {
		wantTexts(t, r.All(searchFor(wanted)), "caf\u00e9", "cafe\u0301")
	}
}

func TestPausedReaderNeitherStopsAPruneNorSuffersFromIt(t *testing.T) {
	r := NewReader(t.TempDir())
	var kept []string
	for i := range 3 * maxBlocksAhead {
		kept = append(kept, fmt.Sprint(i, strings.Repeat("x", blockSize)))
		put(t, r.dir, at(0, "secret"), at(0, kept[i]))
	}
	var read []string
	_, err := r.All(searchFor("x")).Each(func(e Entry) error {
		if read == nil {
			erase(t, r.dir, "secret")
		}
		read = append(read, e.Text)
		return nil
	})
	check(t, err)
	if !slices.Equal(read, kept) {
		t.Errorf("read %d thoughts, want %d", len(read), len(kept))
	}
}

func TestCancelledSearchStops(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, at(0, "a"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := NewReader(dir).WithContext(ctx).All(searchFor("absent")).Any()
	if !errors.Is(err, context.Canceled) {
		t.Errorf("ended with %v", err)
	}
}

// Whatever a file holds, both directions agree, a search finds what a test of
// every thought finds, and the next thought is not lost.
func FuzzReader(f *testing.F) {
	sample, err := os.ReadFile("../../journal/testdata/v1/2027-01-02.jsonl")
	check(f, err)
	f.Add(sample, "配置")
	f.Add(sample[:100], "a")
	f.Add(append(bytes.ReplaceAll(sample, []byte("\n"), []byte("\r\n\n")), 0, 0), "\"C\"\r")
	f.Add([]byte("\ufeff{\"time\":\"2027-01-02T00:00:00Z\",\"thoughts\":\"\\u0041\xff\\ud800\"}"), "a\ufffd")
	f.Fuzz(func(t *testing.T, content []byte, wanted string) {
		dir := t.TempDir()
		appendRaw(t, dir, "2020-01-01", string(content))
		line, _ := Marshal(at(0, "next"))
		check(t, appendLine(DayPath(dir, "2020-01-01"), line))

		r, m := NewReader(dir), searchFor(wanted).Matcher()
		var all, matching []string
		for _, e := range collect(t, r.Before(Place{}, Filter{})) {
			all = slices.Insert(all, 0, e.Text)
			if m.Match(e.Thought) {
				matching = slices.Insert(matching, 0, e.Text)
			}
		}
		wantTexts(t, r.All(Filter{}), all...)
		wantTexts(t, r.All(searchFor(wanted)), matching...)
		wantTexts(t, r.Last(1, Filter{}), "next")
	})
}

func TestLastGivesNoMoreThanAskedWhileTheLogGrows(t *testing.T) {
	w, r := newLog(t)
	write(t, w, "a", "b", "c")
	var got []string
	_, err := r.Last(2, Filter{}).Each(func(e Entry) error {
		got = append(got, e.Text)
		write(t, w, "came meanwhile")
		return nil
	})
	check(t, err)
	if !slices.Equal(got, []string{"b", "c"}) {
		t.Errorf("got %q", got)
	}
}

func TestSessionWhoseIDIsEscapedIsFound(t *testing.T) {
	r := NewReader(t.TempDir())
	ids := []string{`CORP\nightly`, `say "hi"`, `CORP\\nightly`}
	for i, id := range ids {
		thought := at(i, id)
		thought.Session = id
		put(t, r.dir, thought)
	}
	for _, id := range ids {
		wantTexts(t, r.All(Filter{Session: id}), id)
	}
}

// In the line, the accent follows the n of \n, with which it would make one letter.
func TestSearchThatBeginsWithAnAccent(t *testing.T) {
	r := NewReader(t.TempDir())
	put(t, r.dir, at(0, "one\n\u0301 cafe\u0301"))
	wantTexts(t, r.All(searchFor("\u0301 caf\u00e9")), "one\n\u0301 cafe\u0301")
}

func TestRecordsWithNoIDAtOneTimeKeepTheirPlaces(t *testing.T) {
	r := NewReader(t.TempDir())
	for _, text := range []string{"a", "b", "c", "d"} {
		appendRaw(t, r.dir, "2020-01-01", `{"time":"2020-01-01T00:00:00Z","thoughts":"`+text+`"}`+"\n")
	}
	place := collect(t, r.All(searchFor(`c`)))[0].Place
	erase(t, r.dir, `"b"`)
	wantTexts(t, r.Before(place, Filter{}), "a")
	wantTexts(t, r.After(place, Filter{}), "d")
}
