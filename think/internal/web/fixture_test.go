package web

import (
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")           // the command line overrides it
	time.Local = time.FixedZone("", 10*60*60) // so that local days are not those of the files
	m.Run()
}

// A failer is a test, or one run of a property test.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func expect[T any](t failer, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// january returns the start of a day in January 2020, in UTC.
func january(day int) time.Time { return time.Date(2020, 1, day, 0, 0, 0, 0, time.UTC) }

func fileOf(v *Viewer, t time.Time) string {
	return filepath.Join(v.dir, t.Format(time.DateOnly)+".jsonl")
}

// writeFile replaces a file of the log. Its time is long ago, so that it is remembered.
func writeFile(t failer, path string, thoughts ...think.Thought) {
	var lines []byte
	for _, thought := range thoughts {
		line, err := store.Marshal(thought)
		check(t, err)
		lines = append(append(lines, line...), '\n')
	}
	check(t, os.WriteFile(path, lines, 0o600))
	check(t, os.Chtimes(path, january(1), january(1)))
}

// viewerOf returns a viewer of a new log in dir.
func viewerOf(t failer, dir string, thoughts ...think.Thought) *Viewer {
	v := New(dir, "", Advice{})
	byFile := map[string][]think.Thought{}
	for _, thought := range thoughts {
		path := fileOf(v, thought.Time)
		byFile[path] = append(byFile[path], thought)
	}
	for path, thoughts := range byFile {
		writeFile(t, path, thoughts...)
	}
	return v
}

func get[T any](t failer, v *Viewer, query string) T {
	t.Helper()
	w := request(v, "GET", "http://localhost/api/"+query, v.secret)
	if w.Code != http.StatusOK {
		t.Fatalf("%s: %d %s", query, w.Code, w.Body)
	}
	var value T
	check(t, json.Unmarshal(w.Body.Bytes(), &value))
	return value
}

func textOf(body []block) string {
	var text strings.Builder
	for _, b := range body {
		for _, r := range b.Runs {
			text.WriteString(r.Text)
		}
	}
	return text.String()
}

func (w window) texts() []string {
	texts := []string{}
	for _, t := range w.Thoughts {
		texts = append(texts, textOf(t.Body))
	}
	return texts
}

func (o overview) titles() []string {
	var titles []string
	for _, s := range o.Sessions {
		titles = append(titles, s.Title)
	}
	return titles
}
