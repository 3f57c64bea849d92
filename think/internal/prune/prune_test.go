package prune

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gofrs/flock"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %.300q (%v), want %.300q", path, got, err, want)
	}
}

func TestPruneErasesWhatItShowedAndNoMore(t *testing.T) {
	w, dir := newLog(t)
	write(t, w, "other", "secret one", "plain")
	var shown []string
	p, err := Matching(dir, searchFor("secret"), func(t think.Thought) { shown = append(shown, t.Text) })
	check(t, err)
	write(t, w, "secret one", "secret two")
	prune(t, dir, searchFor("other")) // moves every line
	erased := apply(t, p)

	if len(shown) != 1 || erased.Thoughts != 1 {
		t.Errorf("showed %q and erased %d", shown, erased.Thoughts)
	}
	wantTexts(t, dir, "plain", "secret one", "secret two")
}

func TestPruneKeepsEveryOtherByte(t *testing.T) {
	dir := t.TempDir()
	kept := "\ufeff{ \"thoughts\": \"a\", \"time\": \"2020-01-01T00:00:00Z\", \"extra\": 1e400 }\r\n\r\ndamage\n" +
		strings.Repeat("\x00", maxLine+1) + "\n"
	appendRaw(t, dir, "2020-01-01", kept)
	put(t, dir, at(1, "secret"), at(24, "secret"))
	appendRaw(t, dir, "2020-01-01", "torn")

	p := prune(t, dir, searchFor("SECRET"))
	if p.Planned.Thoughts != 2 || p.Kept != 3 {
		t.Errorf("erased %d and kept %d unreadable lines, want 2 and 3", p.Planned.Thoughts, p.Kept)
	}
	wantFile(t, store.DayPath(dir, "2020-01-01"), kept+"torn")
	if days, _ := store.NewReader(dir).Days(); len(days) != 1 {
		t.Errorf("the emptied file is still there: %v", days)
	}
}

func TestOnlyASearchAloneErasesDamage(t *testing.T) {
	dir := t.TempDir()
	const newer = `{"v":2,"text":"p\"ß/1"}` + "\n"
	const damage = `{"thoughts":"the key is p\"ß/1 and` + "\n" + `ughts":"P\u0022\u00df\/1"}` + "\nunrelated\n" + newer + `raw p"ß/1, unfinished`
	appendRaw(t, dir, "2020-01-01", damage)
	prune(t, dir, store.Filter{Search: []string{`p"ß/1`}, Client: "any"})
	wantFile(t, store.DayPath(dir, "2020-01-01"), damage)

	p := prune(t, dir, searchFor(`p"ß/1`))
	if p.Planned.Damaged != 3 || p.Kept != 2 {
		t.Errorf("erased %d damaged lines and kept %d, want 3 and 2", p.Planned.Damaged, p.Kept)
	}
	wantFile(t, store.DayPath(dir, "2020-01-01"), "unrelated\n"+newer)
}

func TestPruneClearsUpAfterAKilledOne(t *testing.T) {
	dir := t.TempDir()
	left := filepath.Join(dir, workingCopyPrefix+"123")
	check(t, os.WriteFile(left, []byte("secret"), 0o600))
	prune(t, dir, searchFor("secret"))
	if _, err := os.Stat(left); err == nil {
		t.Error("the working copy is still there")
	}
}

func TestPruneRefusals(t *testing.T) {
	dir := t.TempDir()
	a, b := at(0, "a"), at(1, "b")
	a.Session, b.Session = "019b7e2a-1111-7000-8000-00000123abcd", "019b7e2a-2222-7000-8000-00000123abcd"
	put(t, dir, a, b)
	for _, f := range []store.Filter{{}, searchFor(""), {Session: "0123abcd"}} {
		p, err := Matching(dir, f, func(think.Thought) {})
		if err == nil || p != nil {
			t.Errorf("%+v was not refused", f)
		}
	}
}

func TestPruneReachesThroughALink(t *testing.T) {
	archive, dir := t.TempDir(), t.TempDir()
	put(t, archive, at(0, "secret"), at(1, "plain"))
	link(t, store.DayPath(archive, "2020-01-01"), store.DayPath(dir, "2020-01-01"))
	prune(t, dir, searchFor("secret"))
	wantTexts(t, archive, "plain")
	prune(t, dir, searchFor("plain"))
	wantFile(t, store.DayPath(dir, "2020-01-01"), "")
}

// applyAround applies a plan, and runs meanwhile once the working copy is made.
func applyAround(t *testing.T, p *Plan, meanwhile func()) Lines {
	t.Helper()
	once := sync.OnceFunc(meanwhile)
	p.sync = func(*os.File) error {
		once()
		return nil
	}
	return apply(t, p)
}

func TestPruneStartsAgainOnAFileThatWasReplacedUnderIt(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, at(0, "secret"), at(1, "old"))
	path := store.DayPath(dir, "2020-01-01")
	applyAround(t, plan(t, dir, searchFor("secret")), func() {
		content, err := os.ReadFile(path)
		check(t, err)
		added, _ := store.Marshal(at(2, "synced"))
		check(t, os.WriteFile(path+"~", append(content, added...), 0o600))
		check(t, os.Rename(path+"~", path))
	})
	wantTexts(t, dir, "old", "synced")
}

func TestCopyIsOnDiskBeforeItReplacesTheDayAndItsEndSoonAfter(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, at(0, "secret"), at(1, "old"))
	p := plan(t, dir, searchFor("secret"))
	var synced []string
	p.sync = func(file *os.File) error {
		if synced == nil {
			wantTexts(t, dir, "secret", "old")
			put(t, dir, at(2, "appended during the copying"))
		}
		content, err := os.ReadFile(file.Name())
		synced = append(synced, string(content))
		return err
	}
	apply(t, p)
	if len(synced) != 2 || !strings.Contains(synced[0], "old") {
		t.Fatalf("synced %q", synced)
	}
	wantFile(t, store.DayPath(dir, "2020-01-01"), synced[1])
	wantTexts(t, dir, "old", "appended during the copying")
}

func TestWritersDoNotWaitForASlowDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, dir := newLog(t)
		write(t, w, "secret", "old")
		p := plan(t, dir, searchFor("secret"))
		want := []string{"old"}
		p.sync = func(*os.File) error {
			for range 10 {
				time.Sleep(400 * time.Millisecond)
				write(t, w, "during a sync")
				want = append(want, "during a sync")
			}
			return nil
		}
		apply(t, p)
		wantTexts(t, dir, want...)
	})
}

func TestWholeDaysGoThoughNoCopyCanBeWritten(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, at(0, "secret"), at(1, "plain"), at(24, "secret"), at(25, "secret"))
	appendRaw(t, dir, "2020-01-02", "\r\n")
	p := plan(t, dir, searchFor("secret"))
	diskFull := errors.New("no space left")
	p.sync = func(*os.File) error { return diskFull }

	erased, err := p.Apply(t.Context())
	if !errors.Is(err, diskFull) || erased.Thoughts != 2 {
		t.Errorf("erased %+v with the error %v", erased, err)
	}
	wantTexts(t, dir, "secret", "plain")
}

func TestLineFinishedDuringAPruneIsKeptAndNotCounted(t *testing.T) {
	line, _ := store.Marshal(at(1, "secret, and the rest"))
	start, rest := string(line[:len(line)-10]), string(line[len(line)-10:])+"\n"
	for _, whileCopying := range []bool{false, true} {
		dir := t.TempDir()
		put(t, dir, at(0, "plain"))
		appendRaw(t, dir, "2020-01-01", start)
		p := plan(t, dir, searchFor("secret"))
		finish := sync.OnceFunc(func() { appendRaw(t, dir, "2020-01-01", rest) })
		if !whileCopying {
			finish()
		}
		erased := applyAround(t, p, finish)
		if p.Planned.Damaged != 1 || erased != (Lines{}) {
			t.Errorf("planned %+v and erased %+v", p.Planned, erased)
		}
		wantTexts(t, dir, "plain", "secret, and the rest")
	}
}

func TestPruneWaitsForASuspendedWriterAndChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, dir := newLog(t)
		write(t, w, "secret", "plain")
		p := plan(t, dir, searchFor("secret"))
		suspended := flock.New(filepath.Join(dir, ".lock"))
		check(t, suspended.Lock())
		defer suspended.Close()
		failed := make(chan error)
		go func() {
			_, err := p.Apply(t.Context())
			failed <- err
		}()
		synctest.Wait()
		write(t, w, "while the prune waits")
		if err := <-failed; !strings.Contains(fmt.Sprint(err), "probably a suspended server") {
			t.Errorf("the prune ended with %v", err)
		}
		wantTexts(t, dir, "secret", "plain", "while the prune waits")
	})
}

func TestPruneAllErasesEveryKindOfLine(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, at(0, "old"), at(24*365*70, "dated by a wrong clock"))
	appendRaw(t, dir, "2020-01-01", "damage\n"+`{"v":2}`+"\n"+strings.Repeat("x", 2*maxLine)+"\n")
	p, err := Everything(dir, func(think.Thought) {})
	check(t, err)
	late := at(1, "came while it asked")
	line, _ := store.Marshal(late)
	appendRaw(t, dir, "2020-01-01", string(line)+"\n")

	if erased := apply(t, p); erased != (Lines{Thoughts: 2, Damaged: 3}) {
		t.Errorf("erased %+v", erased)
	}
	wantFile(t, store.DayPath(dir, "2020-01-01"), string(line)+"\n")
	wantTexts(t, dir, late.Text)
}

func TestPrunedLogStaysPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no Unix modes")
	}
	w, dir := newLog(t)
	write(t, w, "kept", "erased")
	prune(t, dir, searchFor("erased"))
	files, _ := filepath.Glob(dir + "/*")
	for _, path := range files {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v %v", path, info.Mode(), err)
		}
	}
}

func TestPruneFindsAccentsHoweverTheyAreStored(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, at(0, "caf\u00e9"), at(1, "cafe\u0301"), at(2, "cafes"))
	appendRaw(t, dir, "2020-01-01", `torn cafe\u0301`)
	for _, wanted := range []string{"CAF\u00c9", "cafe\u0301"} {
		if planned := plan(t, dir, searchFor(wanted)).Planned; planned != (Lines{Thoughts: 2, Damaged: 1}) {
			t.Errorf("a prune of %+q plans %+v", wanted, planned)
		}
	}
}

func TestRecordBesideZerosIsErasedAlone(t *testing.T) {
	a, _ := store.Marshal(at(0, "a"))
	b, _ := store.Marshal(at(1, "b"))
	for _, layout := range []string{"A\nB0", "A0B\n", "A0\nB", "0A\nB\n", "A\r0B0", "A\n{torn0B\n"} {
		for _, count := range []int{1, 4096, 1 << 19} {
			dir := t.TempDir()
			fill := strings.NewReplacer("A", string(a), "B", string(b), "0", strings.Repeat("\x00", count))
			appendRaw(t, dir, "2020-01-01", fill.Replace(layout))
			prune(t, dir, store.Filter{Until: at(1, "").Time})
			wantTexts(t, dir, "b")
		}
	}
}
