package store

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"think-mcp/think"
)

func TestCheckLeavesNothingBehind(t *testing.T) {
	root := t.TempDir()
	check(t, NewWriter(root).Check())
	check(t, NewWriter(filepath.Join(root, "not", "yet")).Check())
	if files, _ := os.ReadDir(root); len(files) > 0 {
		t.Errorf("left %v", files)
	}
}

func TestCheckFailsWhereRecordWould(t *testing.T) {
	for name, spoil := range map[string]func(t *testing.T, dir, today string){
		"a file in the folder's place": func(t *testing.T, dir, _ string) {
			check(t, os.MkdirAll(filepath.Dir(dir), dirMode))
			check(t, os.WriteFile(dir, nil, fileMode))
		},
		"a file above the folder": func(t *testing.T, dir, _ string) {
			check(t, os.WriteFile(filepath.Dir(dir), nil, fileMode))
		},
		"a folder in the day's place": func(t *testing.T, _, today string) {
			check(t, os.MkdirAll(today, dirMode))
		},
		"the folder is a broken link": func(t *testing.T, dir, _ string) {
			check(t, os.MkdirAll(filepath.Dir(dir), dirMode))
			link(t, filepath.Join(t.TempDir(), "unplugged", "log"), dir)
		},
		"the day is a broken link": func(t *testing.T, dir, today string) {
			check(t, os.MkdirAll(dir, dirMode))
			link(t, filepath.Join(t.TempDir(), "unplugged", "day"), today)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := NewWriter(filepath.Join(t.TempDir(), "above", "log"))
				spoil(t, w.dir, DayPath(w.dir, bubbleDay))
				if w.Record(t.Context(), think.Thought{Text: "x"}) == nil {
					t.Fatal("the log took the thought")
				}
				if w.Check() == nil {
					t.Error("Check passed")
				}
			})
		})
	}
}
