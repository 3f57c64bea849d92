package web

import (
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"think-mcp/think/internal/calendar"
	"think-mcp/think/internal/disk"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/store"
)

// A status takes no reading of the log, so the page polls it.
type status struct {
	Revision    int      `json:"revision"` // grows whenever the log may have changed
	Dir         string   `json:"dir"`
	Install     string   `json:"install"`
	Doctor      string   `json:"doctor"`
	Today       string   `json:"today"`
	UnreadFiles []string `json:"unreadFiles"`
}

func (v *Viewer) status(*http.Request) (status, error) {
	revision, err := v.changes.count(v.dir)
	if err != nil {
		return status{}, err
	}
	names, err := store.NewReader(v.dir).UnreadFiles()
	if err != nil {
		return status{}, err
	}
	s := status{
		Revision:    revision,
		Dir:         v.showPath(v.dir),
		Install:     render.Line(v.advice.Install),
		Doctor:      render.Line(v.advice.Doctor),
		Today:       calendar.LocalDay(time.Now()),
		UnreadFiles: []string{},
	}
	for _, name := range names {
		s.UnreadFiles = append(s.UnreadFiles, render.Line(name))
	}
	return s, nil
}

// A changeCounter counts how often it has found the log's files changed.
type changeCounter struct {
	mu      sync.Mutex
	files   []logFile
	changes int
}

func (c *changeCounter) count(dir string) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	files, err := listFiles(dir)
	if err != nil {
		return 0, err
	}
	if !slices.EqualFunc(files, c.files, logFile.looksLike) {
		c.files = files
		c.changes++
	}
	return c.changes, nil
}

// A logFile is a file of the log, as it was at one moment.
type logFile struct {
	store.Day
	isNewest bool // an unfinished last line is damage only in an older file
	isRecent bool // it could change again and keep its time
}

func listFiles(dir string) ([]logFile, error) {
	now := time.Now()
	days, err := store.NewReader(dir).Days()
	files := make([]logFile, len(days))
	for i, day := range days {
		// On Windows, the first comparison finds out which file has the name. That must be now.
		os.SameFile(day.Info, day.Info)
		files[i] = logFile{
			Day:      day,
			isNewest: i == len(days)-1,
			isRecent: now.Sub(day.Info.ModTime()).Abs() <= disk.FileTimeStep,
		}
	}
	return files, err
}

// looksLike reports whether nothing tells f from other. A recent file stops looking
// like itself once it is no longer recent, so a change that kept its time is found then.
func (f logFile) looksLike(other logFile) bool {
	return f.Date == other.Date &&
		f.isNewest == other.isNewest &&
		f.isRecent == other.isRecent &&
		f.Info.Size() == other.Info.Size() &&
		f.Info.Mode() == other.Info.Mode() &&
		f.Info.ModTime().Equal(other.Info.ModTime()) &&
		os.SameFile(f.Info, other.Info)
}
