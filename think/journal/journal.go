// Package journal writes and reads the thought log: a folder with one JSON Lines file
// for each UTC day. Any number of processes may append to it and read it at once.
package journal

import (
	"context"
	"iter"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/store"
)

// A Writer is a [think.Recorder] that appends to the log. It is safe for concurrent use.
type Writer struct {
	log *store.Writer
}

// NewWriter returns a writer for the log in dir. It touches no file until the first thought.
func NewWriter(dir string) *Writer { return &Writer{log: store.NewWriter(dir)} }

// Record gives t an id and the time, and appends it. When it returns nil, the thought
// survives the death of the process; within a second it survives a power cut.
func (w *Writer) Record(ctx context.Context, t think.Thought) error { return w.log.Record(ctx, t) }

// Sync flushes what was written to disk now, and reports the first sync that ever
// failed. Call it before the program exits.
func (w *Writer) Sync() error { return w.log.Sync() }

// LastSession stands, in a filter, for the session of the latest thought.
const LastSession = store.LastSession

// A Filter selects the thoughts that meet all of its fields, as the command's flags of
// the same names do. The zero Filter selects every thought.
type Filter struct {
	Since      time.Time // included
	Until      time.Time // not included
	Session    string    // an id, its [ShortID], or [LastSession]
	Project    string    // this folder and those below it
	Repo       string    // the repository that holds this folder
	Branch     string
	Client     string // in any letter case
	Visibility think.Visibility
	Search     []string // literal texts, in any letter case
}

// A Reader reads the log, and holds only a little of it in memory. It is safe for
// concurrent use.
type Reader struct {
	log *store.Reader
}

// NewReader returns a reader for the log in dir, which need not exist.
func NewReader(dir string) *Reader { return &Reader{log: store.NewReader(dir)} }

// An Entry is a thought that was read from the log.
type Entry struct {
	think.Thought
}

// All returns the thoughts that match f, oldest first. It passes over damaged lines,
// and ends after its first error.
func (r *Reader) All(f Filter) iter.Seq2[Entry, error] {
	thoughts := r.log.All(store.Filter{
		Since:       f.Since,
		Until:       f.Until,
		Session:     f.Session,
		Project:     f.Project,
		Repo:        store.RepoHolding(f.Repo),
		Branch:      f.Branch,
		Client:      f.Client,
		ClientAlias: client.Label,
		Visibility:  f.Visibility,
		Search:      f.Search,
	})
	return func(yield func(Entry, error) bool) {
		_, err := thoughts.Each(func(e store.Entry) error {
			if !yield(Entry{e.Thought}, nil) {
				return store.ErrStop
			}
			return nil
		})
		if err != nil {
			yield(Entry{}, err)
		}
	}
}

// A Session sums up one conversation: its ID, Title, Client, Project, Repo and last
// Branch, its Start and End, and how many thoughts were Inner and Aloud.
type Session = store.Session

// Sessions gathers thoughts by session. The zero value is ready to use.
type Sessions struct {
	all store.Sessions
}

// Add counts t.
func (s *Sessions) Add(t think.Thought) { s.all.Add(t) }

// List returns the sessions in the order in which they began.
func (s *Sessions) List() []*Session { return s.all.List() }

// ShortID returns the name by which the commands show a session.
func ShortID(session string) string { return store.ShortID(session) }
