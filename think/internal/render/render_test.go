package render

import (
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
	"pgregory.net/rapid"

	"think-mcp/think"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
	"think-mcp/think/internal/tally"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

const sampleID = "18e63eb1-8cdc-4dd4-8b87-664b42be0142"

const family = "👨‍👩‍👧"

func textOf(pieces ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 150), func(s []string) string { return strings.Join(s, "") })
}

func prose() *rapid.Generator[string] {
	return textOf("a", "word", " ", " ", "  ", "\n", "\t", "- ", "12. ", "先看", family, "e\u0301", "🇯🇵", "1️⃣", strings.Repeat("long", 12))
}

func printed(width int, color bool, wanted string, draw func(*Log)) string {
	var out strings.Builder
	s := NewScreen(&out)
	s.Width, s.Color, s.Zone = width, color, time.UTC
	draw(&Log{Screen: s, Search: search.New(wanted)})
	_ = s.Flush()
	return out.String()
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := "x"+prose().Draw(t, "text"), rapid.IntRange(20, 120).Draw(t, "width")
		full := func(l *Log) { l.Full(Item{Thought: think.Thought{Text: text}}) }
		out := printed(width, false, "", full)
		for line := range strings.SplitSeq(out, "\n") {
			if displaywidth.String(line) > width || strings.Count(line, "👨") != strings.Count(line, family) {
				t.Fatalf("a row is too wide, or ends inside a character: %q", line)
			}
		}
		_, body, _ := strings.Cut(out, "00:00:00")
		if got, want := strings.Join(strings.Fields(body), ""), strings.Join(strings.Fields(text), ""); got != want {
			t.Fatalf("printed %q, want %q", got, want)
		}
		if plain := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(printed(width, true, "D A", full), ""); plain != out {
			t.Fatalf("styles changed the layout:\n%s\n%s", plain, out)
		}
	})
}

func TestOnelineIsCutBetweenCharacters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := prose().Draw(t, "text"), rapid.OneOf(rapid.Just(0), rapid.IntRange(4, 120)).Draw(t, "width")
		row := strings.TrimSuffix(printed(width, false, "", func(l *Log) {
			l.Oneline(Item{Thought: think.Thought{Time: time.Unix(0, 0), Text: text, Visibility: think.Aloud}})
		}), "\n")
		tooLong := width == 0 && utf8.RuneCountInString(row) > 200 || width > 0 && displaywidth.String(row) > width
		if tooLong || strings.Contains(row, "\n") || strings.Count(row, "👨") != strings.Count(row, family) {
			t.Fatalf("printed %q", row)
		}
	})
}

func TestOnelineShowsTheMatchAndUsesItsRoom(t *testing.T) {
	for _, c := range []struct {
		width      int
		text, want string
	}{
		{60, "an early needle and much more text", "1970-01-01 00:00:00  -            an early needle and much …"},
		{60, strings.Repeat("word ", 100) + "needle at the end", "1970-01-01 00:00:00  -            …word needle at the end"},
		{30, "short", "01-01 00:00    short"},
		{0, strings.Repeat("先看 ", 50), "1970-01-01 00:00:00  -            " + strings.Repeat("先看 ", 49) + "先看"},
	} {
		if got := printed(c.width, false, "needle", func(l *Log) { l.Oneline(Item{Thought: think.Thought{Time: time.Unix(0, 0), Text: c.text}}) }); got != c.want+"\n" {
			t.Errorf("got  %swant %s", got, c.want)
		}
	}
}

func TestLayout(t *testing.T) {
	got := printed(40, false, "", func(l *Log) {
		l.Full(Item{Thought: think.Thought{Client: "a", Text: "\n\nSteps:\r\n\r\n1. Read the schema and then the handler.\n"}})
		l.Full(Item{Thought: think.Thought{Client: "a", Visibility: think.Aloud, Text: "先看配置，再跑测试，然后修复问题。"}})
		l.Full(Item{Thought: think.Thought{Client: "b", Text: "Done."}})
	})
	const want = `Mon 0001-01-01 · a
00:00:00     Steps:

             1. Read the schema and then
                the handler.

00:00:00  💭 先看配置，再跑测试，然后修
             复问题。

Mon 0001-01-01 · b
00:00:00     Done.
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMatchIsHighlightedAcrossRowsAndInnerIsFaint(t *testing.T) {
	got := printed(23, true, "STALE TOKEN", func(l *Log) { l.Full(Item{Thought: think.Thought{Text: "the stale token"}}) })
	if want := "\x1b[2mthe \x1b[0m\x1b[30;43mstale\x1b[0m\n             \x1b[30;43mtoken\x1b[0m\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end %q", got, want)
	}
}

func TestNoFieldCanCommandTheTerminal(t *testing.T) {
	hostile := textOf("x", "\x1b[2J", "\x1b]0;t\a", "\r", "\n", "\b", "\x00", "\x7f", "\u009b", "\u0085", "\u202e", "\u2066", "\u2028", "\x9b")
	command := regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f-\x{9f}\x{2028}-\x{202e}\x{2066}-\x{2069}]`)
	rapid.Check(t, func(t *rapid.T) {
		text := hostile.Draw(t, "text")
		thought := think.Thought{ID: text, AgentID: text, Agent: text, Session: text[:min(len(text), 12)], Client: text, Project: text, CallID: text, Text: text}
		session := &store.Session{ID: thought.Session, Client: text, Project: text, Title: text}
		resumable := &store.Session{ID: sampleID, Client: "claude-code", Project: text}
		out := printed(rapid.SampledFrom([]int{0, 80}).Draw(t, "width"), false, "", func(l *Log) {
			l.Full(Item{Thought: thought})
			l.Oneline(Item{Thought: thought})
			l.last = heading{}
			l.Markdown(Item{Thought: thought})
			l.JSON(Item{Thought: thought})
			l.Sessions([]*store.Session{session})
			l.SessionJSON(session)
			l.SessionDetails(session)
			l.SessionDetails(resumable)
			l.MarkdownSession(session)
			l.Totals("client", []*tally.Total{{Key: text}})
			l.TotalJSON("client", &tally.Total{Key: text})
		})
		if command.MatchString(out) || !utf8.ValidString(out) {
			t.Fatalf("printed %q", out)
		}

		var stored struct{ Thoughts string }
		err := json.Unmarshal([]byte(printed(0, false, "", func(l *Log) { l.JSON(Item{Thought: thought}) })), &stored)
		if err != nil || stored.Thoughts != string([]rune(text)) {
			t.Fatalf("JSON holds %q (%v)", stored.Thoughts, err)
		}
	})
}

func TestMatchStandsOutFromItsContext(t *testing.T) {
	items := []Item{
		{Thought: think.Thought{Text: "before"}, Role: Context},
		{Thought: think.Thought{Text: "the match"}, Role: Match},
		{Thought: think.Thought{Text: "later"}, Role: Context, AfterGap: true},
	}
	got := printed(0, true, "", func(l *Log) {
		for _, item := range items {
			l.Full(item)
		}
	})
	const heading, clock = "\x1b[36mMon 0001-01-01\x1b[0m\n", "\x1b[2m00:00:00\x1b[0m     "
	want := heading +
		"  " + clock + "\x1b[2mbefore\x1b[0m\n" +
		"\x1b[30;43m>\x1b[0m " + clock + "the match\n" +
		"\n" + heading +
		"  " + clock + "\x1b[2mlater\x1b[0m\n"
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
