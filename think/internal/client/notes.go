package client

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"think-mcp/think/internal/disk"
)

// A note is never taken if its call is denied, or goes to a server on another machine.
const (
	noteLifetime = time.Hour // a person may take a while to allow a call
	maxNotes     = 200
)

const noteExtension = ".note"

// A note is what a client tells the hook about a call, and does not tell the server.
// It cannot travel in the call: of several hooks that change one, only the last counts.
type note struct {
	Session string `json:"session"`
	AgentID string `json:"agent_id,omitempty"`
	Agent   string `json:"agent,omitempty"`
	CallID  string `json:"call_id,omitempty"`
	Dir     string `json:"dir,omitempty"` // where the agent's shell is

	path string // of the file that it was read from
}

// Notes is the folder in which the hook leaves a note for the server before each call.
// The zero value holds none and takes none.
//
// A note's name is the time, a random number, and two keys by which its call finds it:
// one made of the call's id, and one of the thought's text.
type Notes struct {
	dir string
}

// NotesIn returns the notes of the user with that home folder. No variable moves them,
// since clients give the hook and the server different ones. They are not beside the
// log, which people sync.
func NotesIn(home string) Notes {
	if home == "" {
		return Notes{}
	}
	return Notes{dir: filepath.Join(home, ".cache", "think-mcp", "notes")}
}

func callKey(label, callID string) string { return digest(label, "call", callID) }
func textKey(label, text string) string   { return digest(label, "text", text) }

// digest makes untrusted text fit for a file's name, and does not give the text away.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:16])
}

// leave writes the note for a call with that text, from the client with that label.
func (n Notes) leave(label, text string, content note) error {
	if n.dir == "" {
		return nil
	}
	if err := disk.MkdirAll(n.dir, 0o700); err != nil {
		return err
	}
	n.sweep()

	name := fmt.Sprintf("%d-*-%s-%s", time.Now().UnixNano(), callKey(label, content.CallID), textKey(label, text))
	file, err := os.CreateTemp(n.dir, name+noteExtension)
	if err != nil {
		return err
	}
	defer file.Close()
	return json.NewEncoder(file).Encode(content)
}

// sweep deletes the notes that have expired, and makes room for one more.
func (n Notes) sweep() {
	for i, entry := range n.newestFirst() {
		if i+1 >= maxNotes || hasExpired(entry) {
			_ = os.Remove(filepath.Join(n.dir, entry.Name())) // the next sweep tries again
		}
	}
}

// take deletes and returns the note that has the key. Of several it takes one that was
// left in folder, and then the newest, as an older one may be of a call that was denied.
func (n Notes) take(key, folder string) (note, bool) {
	var here, elsewhere []note
	for _, entry := range n.newestFirst() {
		if !strings.Contains(entry.Name(), key) || hasExpired(entry) {
			continue
		}
		found, err := readNote(filepath.Join(n.dir, entry.Name()))
		switch {
		case err != nil: // another call's, which is being written or was just taken
		case disk.SameFile(found.Dir, folder):
			here = append(here, found)
		default:
			elsewhere = append(elsewhere, found)
		}
	}
	for _, found := range slices.Concat(here, elsewhere) {
		err := os.Remove(found.path)
		takenMeanwhile := errors.Is(err, fs.ErrNotExist)
		if !takenMeanwhile {
			return found, true
		}
	}
	return note{}, false
}

func (n Notes) newestFirst() []fs.DirEntry {
	entries, _ := os.ReadDir(n.dir) // where there is no folder, there are no notes
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return !entry.Type().IsRegular() || filepath.Ext(entry.Name()) != noteExtension
	})
	slices.Reverse(entries)
	return entries
}

func hasExpired(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err != nil || time.Since(info.ModTime()) > noteLifetime
}

func readNote(path string) (note, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return note{}, err
	}
	found := note{path: path}
	err = json.Unmarshal(content, &found)
	return found, err
}
