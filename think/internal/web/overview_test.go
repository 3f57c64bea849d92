package web

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

func TestSessionIsDescribedFromTheWholeLog(t *testing.T) {
	const id = "0199aaaa-bbbb-7ccc-8ddd-eeeeffff0000"
	v := viewerOf(t, t.TempDir(),
		think.Thought{Time: january(1), Session: id, Client: "codex-mcp-client", Text: "Plan:\nread"},
		think.Thought{Time: january(5), Session: id, Client: "codex-mcp-client", Text: "done", Visibility: think.Aloud},
	)
	for _, filter := range []string{"search=done", "visibility=aloud", "day=2020-01-05"} {
		o := get[overview](t, v, "overview?session="+id+"&"+filter)
		expect(t, filter+": titles", o.titles(), []string{"Plan: read"})
		expect(t, filter+": thoughts in the row", o.Sessions[0].Thoughts, 1)
		expect(t, filter+": thoughts in the card", o.Chosen.Thoughts, 2)
		expect(t, filter+": command", o.Chosen.Resume, "codex resume "+id)
	}
}

func TestThoughtsOfOneInstantKeepTheirOrder(t *testing.T) {
	thoughts := []think.Thought{{Time: january(1), Session: "s", Visibility: think.Aloud, Text: "first"}}
	for name := range strings.FieldsSeq("a b c d e f g h i j k l m last") {
		thoughts = append(thoughts, think.Thought{Time: january(1), Session: "s", Repo: "/srv/" + name, Text: name})
	}
	for range 10 { // so that a random order cannot pass by chance
		row := get[overview](t, viewerOf(t, t.TempDir(), thoughts...), "overview").Sessions[0]
		expect(t, "title and place", row.Title+" "+row.RepoName, "first last")
	}
}

func TestNamesOfOneClientAreOneChoice(t *testing.T) {
	v := viewerOf(t, t.TempDir(),
		think.Thought{Time: january(1), Client: "Visual Studio Code", Text: "one"},
		think.Thought{Time: january(2), Client: "code-server", Text: "two"},
		think.Thought{Time: january(3), Client: "other", Text: "three"},
	)
	want := []choice{{Value: "other", Label: "other", Thoughts: 1}, {Value: "vscode", Label: "vscode", Thoughts: 2}}
	expect(t, "clients", get[overview](t, v, "overview").Clients, want)
	expect(t, "thoughts", get[window](t, v, "thoughts?client=vscode").texts(), []string{"one", "two"})
}

// Each case changes a text to another of the same length, and leaves the file's time as it was.
func TestChangesThatKeepSizeAndTime(t *testing.T) {
	first := think.Thought{Time: january(1), Session: "s", Text: "old"}
	second := think.Thought{Time: january(1), Session: "s", Text: "new"}
	titles := func(v *Viewer) []string { return get[overview](t, v, "overview").titles() }

	t.Run("an old file that looks the same is not read again", func(t *testing.T) {
		v := viewerOf(t, t.TempDir(), first)
		titles(v)
		writeFile(t, fileOf(v, first.Time), second)
		expect(t, "titles", titles(v), []string{"old"})
	})

	t.Run("a file that was replaced is", func(t *testing.T) {
		v := viewerOf(t, t.TempDir(), first)
		titles(v)
		revision := get[status](t, v, "status").Revision
		expect(t, "the revision before", get[status](t, v, "status").Revision, revision)

		replacement := filepath.Join(v.dir, "replacement")
		writeFile(t, replacement, second)
		check(t, os.Rename(replacement, fileOf(v, first.Time)))
		expect(t, "titles", titles(v), []string{"new"})
		expect(t, "the revision after", get[status](t, v, "status").Revision, revision+1)
	})

	t.Run("a recent file is", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { // in which the clock stands still
			v := New(t.TempDir(), "", Advice{})
			now := time.Now()
			for _, thought := range []think.Thought{first, second} {
				writeFile(t, fileOf(v, thought.Time), thought)
				check(t, os.Chtimes(fileOf(v, thought.Time), now, now))
				expect(t, "titles", titles(v), []string{thought.Text})
			}
		})
	})
}

func TestWhatIsNotReadIsReported(t *testing.T) {
	v := New(t.TempDir(), "", Advice{})
	check(t, os.WriteFile(fileOf(v, january(1)), []byte("torn\n"+`{"v":2}`+"\n"), 0o600))
	check(t, os.WriteFile(fileOf(v, january(2))+".gz", nil, 0o600))
	for _, query := range []string{"overview", "overview", "overview?search=x"} {
		o := get[overview](t, v, query)
		expect(t, query+": damaged and newer lines", [2]int{o.Damaged, o.Newer}, [2]int{1, 1})
	}
	expect(t, "unread files", get[status](t, v, "status").UnreadFiles, []string{"2020-01-02.jsonl.gz"})
}

func TestAbandonedSearchStopsAndLeavesNoWrongSummary(t *testing.T) {
	v := viewerOf(t, t.TempDir(), think.Thought{Time: january(1), Session: "s", Text: "found"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	_, err := v.cacheFor("found").update(ctx)
	expect(t, "the summaries stop", errors.Is(err, context.Canceled), true)
	_, err = v.readWindow(ctx, selection{search: "absent"}, store.Place{}, 1, display{})
	expect(t, "the thoughts stop", errors.Is(err, context.Canceled), true)
	expect(t, "titles", get[overview](t, v, "overview?search=found").titles(), []string{"found"})
}

func TestRowHasThePlaceOfTheThoughtsThatTheFiltersSelect(t *testing.T) {
	v := viewerOf(t, t.TempDir(),
		think.Thought{Time: january(1), Session: "s", Repo: "/srv/shop", Branch: "release/1.2", Text: "one"},
		think.Thought{Time: january(2), Session: "s", Repo: "/srv/shop", Branch: "aloud", Text: "two", Visibility: think.Aloud},
		think.Thought{Time: january(2).Add(1e9), Session: "s", Repo: "/srv/shop", Branch: "hotfix/tax", Text: "three"},
		think.Thought{Time: january(3), Session: "s", Repo: "/srv/docs", Branch: "main", Text: "four"},
		think.Thought{Time: january(4), Session: "s", Repo: "/srv/docs", Branch: "tree", AgentID: "1", Text: "five"},
	)
	for filter, want := range map[string]string{
		"":                  "docs main",
		"day=2020-01-01":    "shop release/1.2",
		"project=/srv/shop": "shop hotfix/tax",
		"visibility=aloud":  "shop aloud",
		"search=one":        "shop release/1.2",
	} {
		row := get[overview](t, v, "overview?"+filter).Sessions[0]
		expect(t, filter, row.RepoName+" "+row.Branch, want)
	}
}

func TestBareRepositoryGoesByTheFolderThatHoldsIt(t *testing.T) {
	v := viewerOf(t, t.TempDir(), think.Thought{Time: january(1), Project: "/srv/shop/fix", Repo: "/srv/shop/.bare", Text: "one"})
	o := get[overview](t, v, "overview")
	row := o.Sessions[0]
	expect(t, "names", []string{row.RepoName + row.Subfolder, o.Names[row.Repo], o.Projects[0].Label}, []string{"shop", "shop", "shop · /srv"})
	expect(t, "thoughts", get[window](t, v, "thoughts?project="+o.Projects[0].Value).texts(), []string{"one"})
}
