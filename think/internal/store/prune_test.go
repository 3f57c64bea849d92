package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"think-mcp/think"
)

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %.300q (%v), want %.300q", path, got, err, want)
	}
}

func TestPruneErasesWhatItShowedAndNoMore(t *testing.T) {
	w, r := newLog(t)
	write(t, w, "other", "secret one", "plain")
	var shown []string
	p, err := r.PlanPrune(searchFor("secret"), func(t think.Thought) { shown = append(shown, t.Text) })
	check(t, err)
	write(t, w, "secret one", "secret two")
	prune(t, r, searchFor("other")) // moves every line
	erased := apply(t, p)

	if len(shown) != 1 || erased.Thoughts != 1 {
		t.Errorf("showed %q and erased %d", shown, erased.Thoughts)
	}
	wantTexts(t, r.All(Filter{}), "plain", "secret one", "secret two")
}

func TestPruneKeepsEveryOtherByte(t *testing.T) {
	r := NewReader(t.TempDir())
	kept := "\ufeff{ \"thoughts\": \"a\", \"time\": \"2020-01-01T00:00:00Z\", \"extra\": 1e400 }\r\n\r\ndamage\n" +
		strings.Repeat("\x00", maxLine+1) + "\n"
	appendRaw(t, r.dir, "2020-01-01", kept)
	put(t, r.dir, at(1, "secret"), at(24, "secret"))
	appendRaw(t, r.dir, "2020-01-01", "torn")

	p := prune(t, r, searchFor("SECRET"))
	if p.Planned.Thoughts != 2 || p.Kept != 3 {
		t.Errorf("erased %d and kept %d unreadable lines, want 2 and 3", p.Planned.Thoughts, p.Kept)
	}
	wantFile(t, dayPath(r.dir, "2020-01-01"), kept+"torn")
	if days, _ := listDays(r.dir); len(days) != 1 {
		t.Errorf("the emptied file is still there: %v", days)
	}
}

func TestOnlyASearchAloneErasesDamage(t *testing.T) {
	r := NewReader(t.TempDir())
	const newer = `{"v":2,"text":"p\"ß/1"}` + "\n"
	const damage = `{"thoughts":"the key is p\"ß/1 and` + "\n" + `ughts":"P\u0022\u00df\/1"}` + "\nunrelated\n" + newer + `raw p"ß/1, unfinished`
	appendRaw(t, r.dir, "2020-01-01", damage)
	prune(t, r, Filter{Search: []string{`p"ß/1`}, Client: "any"})
	wantFile(t, dayPath(r.dir, "2020-01-01"), damage)

	p := prune(t, r, searchFor(`p"ß/1`))
	if p.Planned.Damaged != 3 || p.Kept != 2 {
		t.Errorf("erased %d damaged lines and kept %d, want 3 and 2", p.Planned.Damaged, p.Kept)
	}
	wantFile(t, dayPath(r.dir, "2020-01-01"), "unrelated\n"+newer)
}

func TestPruneClearsUpAfterAKilledOne(t *testing.T) {
	r := NewReader(t.TempDir())
	left := filepath.Join(r.dir, WorkingCopyPrefix+"123")
	check(t, os.WriteFile(left, []byte("secret"), fileMode))
	prune(t, r, searchFor("secret"))
	if _, err := os.Stat(left); err == nil {
		t.Error("the working copy is still there")
	}
}

func TestPruneRefusals(t *testing.T) {
	r := NewReader(t.TempDir())
	a, b := at(0, "a"), at(1, "b")
	a.Session, b.Session = "first-session-0123abcd", "other-session-0123abcd"
	put(t, r.dir, a, b)
	for _, f := range []Filter{{}, searchFor(""), {Session: "0123abcd"}} {
		p, err := r.PlanPrune(f, func(think.Thought) {})
		if err == nil || p != nil {
			t.Errorf("%+v was not refused", f)
		}
	}
}

func TestPruneReachesThroughALink(t *testing.T) {
	archive, r := t.TempDir(), NewReader(t.TempDir())
	put(t, archive, at(0, "secret"), at(1, "plain"))
	link(t, dayPath(archive, "2020-01-01"), dayPath(r.dir, "2020-01-01"))
	prune(t, r, searchFor("secret"))
	wantTexts(t, NewReader(archive).All(Filter{}), "plain")
	prune(t, r, searchFor("plain"))
	wantFile(t, dayPath(r.dir, "2020-01-01"), "")
}

// applyAround applies a plan, and runs meanwhile once the working copy is made.
func applyAround(t *testing.T, p *Prune, meanwhile func()) Lines {
	t.Helper()
	once := sync.OnceFunc(meanwhile)
	p.sync = func(*os.File) error {
		once()
		return nil
	}
	return apply(t, p)
}

func TestPruneStartsAgainOnAFileThatWasReplacedUnderIt(t *testing.T) {
	r := NewReader(t.TempDir())
	put(t, r.dir, at(0, "secret"), at(1, "old"))
	path := dayPath(r.dir, "2020-01-01")
	applyAround(t, plan(t, r, searchFor("secret")), func() {
		content, err := os.ReadFile(path)
		check(t, err)
		added, _ := Marshal(at(2, "synced"))
		check(t, os.WriteFile(path+"~", append(content, added...), fileMode))
		check(t, os.Rename(path+"~", path))
	})
	wantTexts(t, r.All(Filter{}), "old", "synced")
}

func TestWorkingCopyIsOnDiskBeforeItReplacesTheDay(t *testing.T) {
	r := NewReader(t.TempDir())
	put(t, r.dir, at(0, "secret"), at(1, "old"))
	p := plan(t, r, searchFor("secret"))
	var synced []byte
	p.sync = func(file *os.File) (err error) {
		if synced == nil {
			put(t, r.dir, at(2, "appended during the copying"))
		}
		synced, err = os.ReadFile(file.Name()) // fails once it has been renamed
		return err
	}
	apply(t, p)
	wantFile(t, dayPath(r.dir, "2020-01-01"), string(synced))
	wantTexts(t, r.All(Filter{}), "old", "appended during the copying")
}

func TestWholeDaysGoThoughNoCopyCanBeWritten(t *testing.T) {
	r := NewReader(t.TempDir())
	put(t, r.dir, at(0, "secret"), at(1, "plain"), at(24, "secret"), at(25, "secret"))
	appendRaw(t, r.dir, "2020-01-02", "\r\n")
	p := plan(t, r, searchFor("secret"))
	diskFull := errors.New("no space left")
	p.sync = func(*os.File) error { return diskFull }

	erased, err := p.Apply(t.Context())
	if !errors.Is(err, diskFull) || erased.Thoughts != 2 {
		t.Errorf("erased %+v with the error %v", erased, err)
	}
	wantTexts(t, r.All(Filter{}), "secret", "plain")
}

func TestLineFinishedDuringAPruneIsKeptAndNotCounted(t *testing.T) {
	line, _ := Marshal(at(1, "secret, and the rest"))
	start, rest := string(line[:len(line)-10]), string(line[len(line)-10:])+"\n"
	for _, whileCopying := range []bool{false, true} {
		r := NewReader(t.TempDir())
		put(t, r.dir, at(0, "plain"))
		appendRaw(t, r.dir, "2020-01-01", start)
		p := plan(t, r, searchFor("secret"))
		finish := sync.OnceFunc(func() { appendRaw(t, r.dir, "2020-01-01", rest) })
		if !whileCopying {
			finish()
		}
		erased := applyAround(t, p, finish)
		if p.Planned.Damaged != 1 || erased != (Lines{}) {
			t.Errorf("planned %+v and erased %+v", p.Planned, erased)
		}
		wantTexts(t, r.All(Filter{}), "plain", "secret, and the rest")
	}
}

func TestPruneWaitsForASuspendedWriterAndChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, r := newLog(t)
		write(t, w, "secret", "plain")
		p := plan(t, r, searchFor("secret"))
		defer hold(t, r.dir, appendLock)()
		failed := make(chan error)
		go func() {
			_, err := p.Apply(t.Context())
			failed <- err
		}()
		synctest.Wait()
		write(t, w, "while the prune waits")
		if err := <-failed; !errors.Is(err, errLocked) {
			t.Errorf("the prune ended with %v", err)
		}
		wantTexts(t, r.All(Filter{}), "secret", "plain", "while the prune waits")
	})
}

func TestPruneAllErasesEveryKindOfLine(t *testing.T) {
	r := NewReader(t.TempDir())
	put(t, r.dir, at(0, "old"), at(24*365*70, "dated by a wrong clock"))
	appendRaw(t, r.dir, "2020-01-01", "damage\n"+`{"v":2}`+"\n"+strings.Repeat("x", 2*maxLine)+"\n")
	p, err := r.PlanPruneAll(func(think.Thought) {})
	check(t, err)
	late := at(1, "came while it asked")
	line, _ := Marshal(late)
	appendRaw(t, r.dir, "2020-01-01", string(line)+"\n")

	if erased := apply(t, p); erased != (Lines{Thoughts: 2, Damaged: 3}) {
		t.Errorf("erased %+v", erased)
	}
	wantFile(t, dayPath(r.dir, "2020-01-01"), string(line)+"\n")
	wantTexts(t, r.All(Filter{}), late.Text)
}
