package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"think-mcp/think"
)

// In a synctest bubble, the clock starts at the first instant of this day.
const bubbleDay = "2000-01-01"

func TestVersion1SampleReadsWholeAndIsWhatWeWrite(t *testing.T) {
	stored, err := os.ReadFile("../../journal/testdata/v1/2027-01-02.jsonl")
	check(t, err)
	entries := collect(t, NewReader("../../journal/testdata/v1").All(Filter{}))
	want := think.Thought{
		ID: "k3v9q2m7x5c8", Time: time.Date(2027, 1, 2, 9, 14, 3, 512345000, time.UTC),
		Session: "18e63eb1-8cdc-4dd4-8b87-664b42be0142", Client: "claude-code", Project: "/srv/shop",
		CallID: "toolu_01", Visibility: think.Inner, Text: "  a <b> & \"c\"\r\n\t先看配置 \x1b",
	}
	if entries[0].Thought != want {
		t.Errorf("read %+v, want %+v", entries[0].Thought, want)
	}
	var written []byte
	for _, e := range entries {
		line, err := Marshal(e.Thought)
		check(t, err)
		written = append(append(written, line...), '\n')
	}
	if !bytes.Equal(written, stored) {
		t.Errorf("wrote\n%swant\n%s", written, stored)
	}
}

func TestLogIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no Unix modes")
	}
	w, _ := newLog(t)
	write(t, w, "private")
	files, _ := filepath.Glob(w.dir + "/*")
	for _, path := range append(files, w.dir) {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v %v", path, info.Mode(), err)
		}
	}
}

func TestFileCutAtEveryByteCostsOnlyThatLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, _ := newLog(t)
		texts := []string{"first \"é\"\n", "second 💭"}
		write(t, w, texts...)
		path := DayPath(w.dir, bubbleDay)
		whole, err := os.ReadFile(path)
		check(t, err)

		for size := range len(whole) {
			check(t, os.WriteFile(path, whole[:size], fileMode))
			complete := bytes.Count(whole[:size+1], []byte("\n")) // a record is whole without its newline
			torn := 0
			if size > 0 && whole[size-1] != '\n' && whole[size] != '\n' {
				torn = 1
			}
			r := NewReader(w.dir)
			skipped := wantTexts(t, r.All(Filter{}), texts[:complete]...)
			if skipped.Damaged != 0 {
				t.Fatalf("cut at %d: a line that may still be being written counts as damage", size)
			}
			write(t, w, "next")
			skipped = wantTexts(t, r.All(Filter{}), slices.Concat(texts[:complete], []string{"next"})...)
			if skipped.Damaged != torn {
				t.Fatalf("cut at %d: %d damaged lines, want %d", size, skipped.Damaged, torn)
			}
		}
	})
}

func TestZeroFilledTailCostsOneLine(t *testing.T) {
	for _, zeros := range []int{1, 4096, maxLine + 3*blockSize} {
		synctest.Test(t, func(t *testing.T) {
			w, r := newLog(t)
			write(t, w, "before")
			appendRaw(t, w.dir, bubbleDay, strings.Repeat("\x00", zeros))
			write(t, w, "after")
			skipped := wantTexts(t, r.All(Filter{}), "before", "after")
			if skipped.Damaged != 1 {
				t.Errorf("%d zeros: %d damaged lines, want 1", zeros, skipped.Damaged)
			}
		})
	}
}

func TestReadersReadAllThatTheWriterWrites(t *testing.T) {
	w, r := newLog(t)
	largest := strings.Repeat("x", maxLine-200)
	write(t, w, largest, "bad \xff byte")
	if err := w.Record(t.Context(), think.Thought{Text: largest + strings.Repeat("x", 200)}); err == nil {
		t.Error("a line too long to read was written")
	}
	wantTexts(t, r.All(Filter{}), largest, "bad \ufffd byte")
	wantTexts(t, r.Last(2, Filter{}), largest, "bad \ufffd byte")
}

func TestDeletedFolderLosesNoLaterThought(t *testing.T) {
	w, r := newLog(t)
	write(t, w, "gone")
	check(t, os.RemoveAll(w.dir))
	write(t, w, "kept")
	wantTexts(t, r.All(Filter{}), "kept")
}

func TestMidnightStartsANewFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, r := newLog(t)
		time.Sleep(24*time.Hour - time.Microsecond)
		write(t, w, "late")
		time.Sleep(time.Microsecond)
		write(t, w, "early")
		if days, _ := listDays(w.dir); !slices.Equal(days, []string{bubbleDay, "2000-01-02"}) {
			t.Errorf("files for %v", days)
		}
		wantTexts(t, r.All(Filter{Since: time.Now()}), "early")
	})
}

func TestTimeIsTakenUnderTheLock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, r := newLog(t)
		write(t, w, "first")
		time.Sleep(24*time.Hour - time.Second/2)
		time.AfterFunc(time.Second*3/4, hold(t, w.dir, appendLock))
		write(t, w, "waited past midnight")
		if day := collect(t, r.All(Filter{}))[1].Place.day; day != "2000-01-02" {
			t.Errorf("filed under %s", day)
		}
	})
}

func TestSuspendedWriterHoldsUpOthersOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, r := newLog(t)
		write(t, w, "before")
		defer hold(t, w.dir, appendLock)()
		start := time.Now()
		write(t, w, "a", "b", "c")
		if waited := time.Since(start); waited != appendPatience {
			t.Errorf("three calls waited %v; want only the first to wait", waited)
		}
		wantTexts(t, r.All(Filter{}), "before", "a", "b", "c")
	})
}

func TestNothingIsAppendedWhileAPruneReplacesAFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, r := newLog(t)
		write(t, w, "before")
		release, err := StopWriters(t.Context(), w.dir)
		check(t, err)
		start := time.Now()
		for range 5 {
			err := w.Record(t.Context(), think.Thought{Text: "refused"})
			if !errors.Is(err, errLocked) {
				t.Errorf("got %v, want errLocked", err)
			}
		}
		if waited := time.Since(start); waited != appendPatience+replacePatience {
			t.Errorf("five calls waited %v; want only the first to wait", waited)
		}
		if w.Check() == nil {
			t.Error("Check passed a log that takes no thought")
		}
		release()
		write(t, w, "after")

		release, err = StopWriters(t.Context(), w.dir)
		check(t, err)
		time.AfterFunc(appendPatience+replacePatience/2, release)
		write(t, w, "after a slow prune")
		wantTexts(t, r.All(Filter{}), "before", "after", "after a slow prune")
	})
}

func TestSessionCannotBeCalledLast(t *testing.T) {
	w, r := newLog(t)
	check(t, w.Record(t.Context(), think.Thought{Session: LastSession, Text: "x"}))
	wantTexts(t, r.All(Filter{Session: "last-run"}), "x")
}

func TestHugeNamesAreShortenedAndStayDistinct(t *testing.T) {
	w, r := newLog(t)
	for _, end := range []string{"a", "b"} {
		huge := strings.Repeat("é", 1<<20) + end
		thought := think.Thought{Session: huge, AgentID: huge, Agent: huge, Client: huge, Project: huge, CallID: huge, Text: "x"}
		check(t, w.Record(t.Context(), thought))
	}
	got := collect(t, r.All(Filter{}))
	line, _ := Marshal(got[0].Thought)
	if len(line) > 5*maxNameLength+maxPathLength+300 || strings.Contains(string(line), "\ufffd") {
		t.Errorf("stored %d bytes: %.100s", len(line), line)
	}
	if got[0].Session == got[1].Session {
		t.Error("two sessions became one")
	}
}

func TestRecordBesideZerosIsRead(t *testing.T) {
	a, _ := Marshal(at(0, "a"))
	b, _ := Marshal(at(1, "b"))
	for _, layout := range []string{"A\nB0", "A0B\n", "A0\nB", "0A\nB\n", "A\r0B0", "A\n{torn0B\n"} {
		for _, count := range []int{1, 4096, 3 * blockSize} {
			r := NewReader(t.TempDir())
			fill := strings.NewReplacer("A", string(a), "B", string(b), "0", strings.Repeat("\x00", count))
			appendRaw(t, r.dir, "2020-01-01", fill.Replace(layout))
			wantTexts(t, r.All(Filter{}), "a", "b")
			wantTexts(t, r.Last(2, Filter{}), "a", "b")
			wantTexts(t, r.Before(collect(t, r.All(Filter{}))[1].Place, Filter{}), "a")
		}
	}
}

func TestAppendsWhereNoLockCanBeHad(t *testing.T) {
	w, r := newLog(t)
	for _, name := range []string{appendLock, replaceLock} {
		check(t, os.MkdirAll(filepath.Join(w.dir, name), dirMode)) // cannot be opened as a lock
	}
	write(t, w, "anyway")
	wantTexts(t, r.All(Filter{}), "anyway")
}

func TestSyncComesWithinASecondAndNotBeforeTheAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := NewWriter(t.TempDir())
		write(t, w, "x")
		// A folder in the file's place makes the sync fail, and so shows that it ran.
		path := DayPath(w.dir, bubbleDay)
		check(t, errors.Join(os.Remove(path), os.Mkdir(path, dirMode)))
		time.Sleep(time.Second)
		check(t, os.Remove(path))
		if w.Sync() == nil {
			t.Error("no sync ran in the second after the write")
		}
	})
}
