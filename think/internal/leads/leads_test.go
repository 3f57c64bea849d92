package leads

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/git"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
)

var noon = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

func thought(session string, before time.Duration, text string) think.Thought {
	return think.Thought{Session: session, Time: noon.Add(-before), Text: text}
}

func find(t *testing.T, commit git.Commit, thoughts []think.Thought) []Lead {
	commit.Hash = "abc"
	commit.Subject = "Reuse the key when a charge is retried"
	change := git.Change{
		First:     commit,
		Files:     []string{"src/retry.go"},
		Line:      "key := idempotencyKey(order.ID)",
		Neighbors: []string{"// Send the same key, and wait for the gateway.", "key := idempotencyKey(order.ID)"},
	}
	inPeriod := Period(commit).Matcher()
	leads, _, err := Find(change, func(visit func(store.Entry)) error {
		for _, t := range thoughts {
			if inPeriod.Match(t) {
				visit(store.Entry{Thought: t})
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return leads
}

const (
	reason  = "The order id can be the idempotency key."
	related = "The gateway is slow."
	chatter = "The tests pass, and the docs are done."
	day     = 24 * time.Hour
)

func TestRanking(t *testing.T) {
	direct := git.Commit{Authored: noon, Committed: noon}
	amended := git.Commit{Authored: noon, Committed: noon.Add(5 * time.Hour)}
	squash := git.Commit{Authored: noon, Committed: noon, Committer: "a site"}
	wordsOrTime := []think.Thought{thought("words", day, reason), thought("time", time.Minute, related)}
	commonWord := []think.Thought{thought("rare", time.Hour, "gateway"), thought("common", time.Hour, "idempotency")}
	for i := range 300 {
		commonWord = append(commonWord, thought("common", 6*day, fmt.Sprint("idempotency ", i)))
	}

	for _, c := range []struct {
		name     string
		commit   git.Commit
		thoughts []think.Thought
		want     string // the sessions; a ? marks a weak one
	}{
		{"no thoughts", direct, nil, ""},
		{"one short thought", direct, []think.Thought{thought("a", 5*time.Minute, reason)}, "a"},
		{"only the file's name", direct, []think.Thought{thought("a", 5*time.Minute, "Now for retry.go.")}, "a"},
		{"only the subject", direct, []think.Thought{thought("a", 0, "A charge that is retried must reuse it.")}, "a"},
		{"only common words", direct, []think.Thought{thought("a", 0, "Run the tests, and when they pass ask for a review.")}, "a?"},
		{"one topic", direct, slices.Repeat([]think.Thought{thought("a", 5*time.Minute, reason)}, 5), "a"},
		{"words before time", direct, []think.Thought{thought("a", 2*time.Hour, reason), thought("b", 0, chatter)}, "a b?"},
		{"the same words", direct, []think.Thought{thought("a", 2*day, reason), thought("b", time.Minute, reason)}, "b a?"},
		{"no words", direct, []think.Thought{thought("a", time.Hour, "Hm."), thought("b", time.Minute, "So.")}, "b? a?"},
		{"a rare word", direct, commonWord, "rare? common?"},
		{"a long thought", direct, []think.Thought{thought("a", 0, reason+strings.Repeat(" so", 300)), thought("b", time.Minute, reason)}, "b a"},
		{"many thoughts are no better than one", direct, append(slices.Repeat([]think.Thought{thought("a", 0, related)}, 9), thought("b", 0, reason)), "b a?"},
		{"three at most", direct, []think.Thought{thought("a", 4, "."), thought("b", 3, "."), thought("c", 2, "."), thought("d", 1, ".")}, "d? c? b?"},
		{"a week", direct, []think.Thought{thought("a", 7*day+1, reason), thought("b", 7*day, reason), thought("c", -time.Second, reason)}, "b?"},
		{"before an amendment", amended, []think.Thought{thought("a", -299*time.Minute, reason), thought("b", time.Hour, reason)}, "a b"},
		{"a dated line", direct, wordsOrTime, "time? words?"},
		{"a squash", squash, wordsOrTime, "words? time?"},
		{"a script without spaces", direct, []think.Thought{thought("a", 0, "用订单号生成idempotencyKey即可")}, "a"},
	} {
		var got []string
		for _, lead := range find(t, c.commit, c.thoughts) {
			got = append(got, lead.Best.Session+map[bool]string{true: "?"}[lead.Best.IsWeak])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestLeadHasItsBestThoughtsInTimeOrder(t *testing.T) {
	texts := []string{"Plan.", related, reason, chatter, "Edit retry.go.", chatter}
	var thoughts []think.Thought
	for i, text := range texts {
		thoughts = append(thoughts, thought("a", time.Duration(10-i)*time.Minute, text))
	}
	lead := find(t, git.Commit{Authored: noon, Committed: noon}, thoughts)[0]
	var got []string
	for _, clue := range lead.Thoughts {
		got = append(got, clue.Text)
	}
	if want := []string{related, reason, "Edit retry.go."}; !slices.Equal(got, want) || lead.Title != "Plan." {
		t.Errorf("got %q with the title %q", got, lead.Title)
	}
}

func TestWordsOfAText(t *testing.T) {
	for text, want := range map[string]string{
		"The end.":            "end the",
		"api.retryCharge(x)":  "api api.retrycharge charge retry retrycharge",
		"MAX_AGE_2 --dry-run": "age dry dry-run max max_age_2 run",
		"Größe ändern, 修改it":  "größe ändern",
	} {
		var got []string
		eachWord(text, func(word string, name search.Span) {
			got = append(got, word)
			if !strings.Contains(strings.ToLower(text[name.Start:name.End]), word) {
				t.Errorf("%s: %q is not at %v", text, word, name)
			}
		})
		slices.Sort(got)
		if got = slices.Compact(got); strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
