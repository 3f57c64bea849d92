package store

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"think-mcp/think"
)

func TestFollowerMissesAndRepeatsNothing(t *testing.T) {
	outer := t
	rapid.Check(t, func(t *rapid.T) {
		r := NewReader(outer.TempDir() + "/not yet")
		follower, err := r.Follow(searchFor("wanted"))
		check(t, err)
		var written int
		var due []string
		t.Repeat(map[string]func(*rapid.T){
			"write": func(t *rapid.T) {
				written++
				text := fmt.Sprintf("%s <%d>", rapid.SampledFrom([]string{"wanted", "other"}).Draw(t, "kind"), written)
				// Midnight comes often, and within a day the clock jumps to and fro.
				put(t, r.dir, at(written/5*24+rapid.IntRange(0, 23).Draw(t, "hour"), text))
				if strings.HasPrefix(text, "wanted") {
					due = append(due, text)
				}
			},
			"prune": func(t *rapid.T) {
				tag := fmt.Sprintf("<%d>", written-rapid.IntRange(0, 3).Draw(t, "back"))
				erase(t, r.dir, tag)
				due = slices.DeleteFunc(due, func(text string) bool { return strings.HasSuffix(text, tag) })
			},
			"delete": func(t *rapid.T) {
				check(t, os.RemoveAll(r.dir))
				due = nil
			},
			"poll": func(t *rapid.T) {
				wantTexts(t, follower.Poll(), due...)
				due = nil
			},
		})
	})
}

func TestBacklogMeetsPollWithoutGapOrOverlap(t *testing.T) {
	w, r := newLog(t)
	put(t, w.dir, at(0, "old"), at(24*365*70, "dated by a wrong clock"))
	write(t, w, "a", "b")
	follower, err := r.Follow(Filter{})
	check(t, err)
	write(t, w, "between")
	wantTexts(t, follower.Backlog(3), "b", "between", "dated by a wrong clock")
	write(t, w, "new")
	wantTexts(t, follower.Poll(), "new")
	wantTexts(t, follower.Poll())
}

func TestFollowerWaitsForTheRestOfALine(t *testing.T) {
	r := NewReader(t.TempDir())
	follower, err := r.Follow(Filter{})
	check(t, err)
	line, _ := Marshal(at(0, "slow"))
	appendRaw(t, r.dir, "2020-01-01", string(line[:20]))
	skipped := wantTexts(t, follower.Poll())
	appendRaw(t, r.dir, "2020-01-01", string(line[20:]))
	wantTexts(t, follower.Poll(), "slow")
	appendRaw(t, r.dir, "2020-01-01", "\n")
	wantTexts(t, follower.Poll())
	if skipped.Damaged > 0 {
		t.Error("it was counted as damage")
	}
}

func TestFollowerStaysWithALastSessionThatCameLater(t *testing.T) {
	w, r := newLog(t)
	follower, err := r.Follow(Filter{Session: LastSession})
	check(t, err)
	for _, step := range []struct {
		session string
		want    []string
	}{{"", nil}, {"a", []string{"a"}}, {"b", nil}, {"a", []string{"a"}}} {
		check(t, w.Record(t.Context(), think.Thought{Session: step.session, Text: cmp.Or(step.session, "none")}))
		wantTexts(t, follower.Poll(), step.want...)
	}
}

// On such a file system, a prune and a new thought can leave a file's size and time as they were.
func TestFollowerWithCoarseFileTimes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, r := newLog(t)
		path := DayPath(w.dir, bubbleDay)
		step := time.Now()
		write(t, w, "kept", "old")
		check(t, os.Chtimes(path, step, step))
		follower, err := r.Follow(Filter{})
		check(t, err)

		time.Sleep(time.Second)
		erase(t, r.dir, `"old"`)
		write(t, w, "new")
		check(t, os.Chtimes(path, step, step))
		wantTexts(t, follower.Poll(), "new")
	})
}
