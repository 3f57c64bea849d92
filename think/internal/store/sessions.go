package store

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/markup"
)

// A Session sums up one conversation.
type Session struct {
	ID           string // empty for a client's thoughts that have no session
	Title        string // the start of its first thought, as one line of plain text
	Client       string
	Project      string
	Repo         string
	Branch       string // of its latest thought that has one
	Start, End   time.Time
	Inner, Aloud int
}

// Sessions gathers thoughts by session. The zero value is ready to use.
type Sessions struct {
	byKey map[SessionKey]*Session
}

// A SessionKey tells sessions apart: by their id or, for thoughts that have none, by
// their client.
type SessionKey struct {
	ID, Client string
}

// NewSessionKey returns the key of a thought with that session and client.
func NewSessionKey(id, client string) SessionKey {
	if id == "" {
		return SessionKey{Client: client}
	}
	return SessionKey{ID: id}
}

// SessionOf returns the key of a thought's session.
func SessionOf(t think.Thought) SessionKey { return NewSessionKey(t.Session, t.Client) }

// Add counts t.
func (all *Sessions) Add(t think.Thought) {
	part := Session{
		ID:      t.Session,
		Client:  t.Client,
		Project: t.Project,
		Repo:    t.Repo,
		Branch:  t.Branch,
		Start:   t.Time,
		End:     t.Time,
	}
	if t.Visibility == think.Aloud {
		part.Aloud = 1
	} else {
		part.Inner = 1
	}
	known := all.byKey[SessionOf(t)]
	if known == nil || t.Time.Before(known.Start) {
		part.Title = markup.Title(t.Text) // only where it is needed, as it is slow
	}
	all.Merge(part)
}

// Merge counts a part of a session that was summed up elsewhere, such as one day of it.
func (all *Sessions) Merge(part Session) {
	s, isNew := all.find(part)
	if isNew || part.Start.Before(s.Start) {
		s.Start = part.Start
		s.Title = part.Title
	}
	if isNew || !part.End.Before(s.End) {
		s.End = part.End
		s.Branch = cmp.Or(part.Branch, s.Branch)
	}
	s.Client = cmp.Or(s.Client, part.Client)
	s.Project = cmp.Or(s.Project, part.Project)
	s.Repo = cmp.Or(s.Repo, part.Repo)
	s.Branch = cmp.Or(s.Branch, part.Branch)
	s.Inner += part.Inner
	s.Aloud += part.Aloud
}

// find returns the session that part belongs to, which it adds if need be.
func (all *Sessions) find(part Session) (s *Session, isNew bool) {
	key := NewSessionKey(part.ID, part.Client)
	if s, ok := all.byKey[key]; ok {
		return s, false
	}
	if all.byKey == nil {
		all.byKey = map[SessionKey]*Session{}
	}
	s = &Session{ID: key.ID}
	all.byKey[key] = s
	return s, true
}

// Get returns a session, or nil if it has none of its thoughts.
func (all *Sessions) Get(key SessionKey) *Session { return all.byKey[key] }

// List returns the sessions in the order in which they began.
func (all *Sessions) List() []*Session {
	return slices.SortedFunc(maps.Values(all.byKey), func(a, b *Session) int {
		if order := a.Start.Compare(b.Start); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Client, b.Client))
	})
}
