package store

import (
	"cmp"
	"iter"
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
	Start, End   time.Time
	Inner, Aloud int

	// These three are from one thought: the latest of those with the highest placeRank.
	Project, Repo, Branch string
	placeRank             int
	placeTime             time.Time
}

// placeRank tells how well a thought's folder and branch stand for its session. The main
// agent's come first, and then those with a branch.
func placeRank(t think.Thought) int {
	if t.Project == "" && t.Repo == "" && t.Branch == "" {
		return 0
	}
	rank := 1
	if t.Branch != "" {
		rank++
	}
	if t.AgentID == "" { // a subagent may have a worktree of its own
		rank += 2
	}
	return rank
}

// Key returns what tells the session from others.
func (s *Session) Key() SessionKey { return newSessionKey(s.ID, s.Client) }

// Sessions gathers thoughts by session. The zero value is ready to use.
type Sessions struct {
	byKey map[SessionKey]*Session
}

// A SessionKey tells sessions apart: by their id or, for thoughts that have none, by
// their client.
type SessionKey struct {
	ID, Client string
}

// newSessionKey returns the key of a thought with that session and client.
func newSessionKey(id, client string) SessionKey {
	if id == "" {
		return SessionKey{Client: client}
	}
	return SessionKey{ID: id}
}

// SessionOf returns the key of a thought's session.
func SessionOf(t think.Thought) SessionKey { return newSessionKey(t.Session, t.Client) }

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

		placeRank: placeRank(t),
		placeTime: t.Time,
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
		s.Client = cmp.Or(part.Client, s.Client)
	}
	if isNew || part.End.After(s.End) {
		s.End = part.End
	}
	hasBetterPlace := cmp.Or(part.placeRank-s.placeRank, part.placeTime.Compare(s.placeTime)) >= 0
	if hasBetterPlace {
		s.Project, s.Repo, s.Branch = part.Project, part.Repo, part.Branch
		s.placeRank, s.placeTime = part.placeRank, part.placeTime
	}
	s.Client = cmp.Or(s.Client, part.Client)
	s.Inner += part.Inner
	s.Aloud += part.Aloud
}

// find returns the session that part belongs to, which it adds if need be.
func (all *Sessions) find(part Session) (s *Session, isNew bool) {
	key := part.Key()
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

// All returns the sessions in no order.
func (all *Sessions) All() iter.Seq[*Session] { return maps.Values(all.byKey) }

// List returns the sessions in the order in which they began.
func (all *Sessions) List() []*Session {
	return slices.SortedFunc(all.All(), func(a, b *Session) int {
		if order := a.Start.Compare(b.Start); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Client, b.Client))
	})
}
