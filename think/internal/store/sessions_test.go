package store

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"think-mcp/think"
)

func TestTitleIsTheStartOfTheEarliestThoughtOnOneLine(t *testing.T) {
	var sessions Sessions
	sessions.Add(at(2, "Later."))
	sessions.Add(at(1, "\nPlan:\r\n\r\n1. Back up.\n2.\t"+strings.Repeat("先", 200)))
	sessions.Add(at(3, "Last."))
	want := "Plan: 1. Back up. 2. " + strings.Repeat("先", 78) + "…"
	if got := sessions.List()[0].Title; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyGeneratedIDsAreShortened(t *testing.T) {
	const id = "019b7e2a-1111-7000-8000-3d1f42be0142"
	for _, generated := range []string{id, "run-" + id} {
		if got := ShortID(generated); got != "42be0142" {
			t.Errorf("%s became %s", generated, got)
		}
	}
	for _, name := range []string{"build-20270102", "nightly-build-42", "run-20270102", "deploy-" + id, strings.Repeat("ab", 20)} {
		if got := ShortID(name); got != name {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestMergedPartsEqualTheWhole(t *testing.T) {
	var whole, merged Sessions
	for hour := range 5 {
		thought := at(hour, fmt.Sprint(hour, strings.Repeat(" word", 50)))
		thought.Session = fmt.Sprint(hour % 2)
		whole.Add(thought)
		var part Sessions
		part.Add(thought)
		merged.Merge(*part.List()[0])
	}
	if !reflect.DeepEqual(whole.List(), merged.List()) || len(whole.List()) != 2 {
		t.Errorf("merged %+v, want %+v", merged.List(), whole.List())
	}
}

func TestSessionsPlaceIsThatOfOneThoughtOfItsMainAgent(t *testing.T) {
	for want, places := range map[string][]think.Thought{
		"/b /b two":     {{Project: "/a", Repo: "/a", Branch: "one"}, {Project: "/b", Repo: "/b", Branch: "two"}},
		"/a /a main":    {{Project: "/a", Repo: "/a", Branch: "main"}, {Project: "/a", Repo: "/a", Branch: "tree", AgentID: "1"}},
		"/a /a ":        {{Project: "/a", Repo: "/a"}, {Project: "/a", Repo: "/a", Branch: "tree", AgentID: "1"}},
		"/a /a rebased": {{Project: "/a", Repo: "/a", Branch: "rebased"}, {Project: "/a", Repo: "/a"}},
		"/a /a tree":    {{Project: "/a", Repo: "/a", Branch: "tree", AgentID: "1"}, {}},
	} {
		for _, order := range [][]int{{0, 1}, {1, 0}} {
			var sessions Sessions
			for _, i := range order {
				places[i].Time = at(i, "").Time
				sessions.Add(places[i])
			}
			if s := sessions.List()[0]; s.Project+" "+s.Repo+" "+s.Branch != want {
				t.Errorf("got %+v, want %s", s, want)
			}
		}
	}
}
