package journal

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"think-mcp/think"
)

// A Session sums up one conversation.
type Session struct {
	ID           string // empty for a client's thoughts that have no session
	Client       string
	Project      string
	Start, End   time.Time
	Inner, Aloud int
}

// Sessions gathers thoughts by session. The zero value is ready to use.
type Sessions struct {
	byID map[[2]string]*Session
}

// Add counts t.
func (ss *Sessions) Add(t think.Thought) {
	key := [2]string{t.Session}
	if t.Session == "" {
		key[1] = t.Client
	}
	s := ss.byID[key]
	if s == nil {
		if ss.byID == nil {
			ss.byID = map[[2]string]*Session{}
		}
		s = &Session{ID: t.Session, Start: t.Time, End: t.Time}
		ss.byID[key] = s
	}
	s.Client, s.Project = cmp.Or(s.Client, t.Client), cmp.Or(s.Project, t.Project)
	if t.Time.Before(s.Start) {
		s.Start = t.Time
	}
	if t.Time.After(s.End) {
		s.End = t.Time
	}
	if t.Visibility == think.Aloud {
		s.Aloud++
	} else {
		s.Inner++
	}
}

// List returns the sessions in the order in which they began.
func (ss *Sessions) List() []*Session {
	return slices.SortedFunc(maps.Values(ss.byID), func(a, b *Session) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Client, b.Client))
	})
}

// A Total is how much was thought under one key, such as a day or a project.
type Total struct {
	Key      string
	Thoughts int
	Tokens   int // estimated: one for every four bytes of text
}

// LocalDay returns t's date in the local time zone, a key that sorts in time order.
func LocalDay(t think.Thought) string { return t.Time.Local().Format(time.DateOnly) }

// Totals adds up thoughts by key.
type Totals map[string]*Total

// Add counts t under key.
func (ts Totals) Add(key string, t think.Thought) {
	total := ts[key]
	if total == nil {
		total = &Total{Key: key}
		ts[key] = total
	}
	total.Thoughts++
	total.Tokens += (len(t.Text) + 3) / 4
}

// List returns the totals in the order of their keys.
func (ts Totals) List() []*Total {
	return slices.SortedFunc(maps.Values(ts), func(a, b *Total) int { return cmp.Compare(a.Key, b.Key) })
}
