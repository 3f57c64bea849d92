package store

import (
	"cmp"
	"strings"
	"time"

	"github.com/google/uuid"

	"think-mcp/think"
)

// LastSession stands for the session of the latest thought that the rest of a
// filter selects. Its search and visibility play no part in that choice,
// so that a search tells whether that very session has a match. Nor do thoughts
// that a wrong clock has dated in the future.
const LastSession = "last"

// A Filter selects the thoughts that meet all of its fields. The zero Filter
// selects every thought.
type Filter struct {
	Since      time.Time // included
	Until      time.Time // not included
	Session    string    // an id, its [ShortID], or [LastSession]
	Project    string    // this folder and those below it, even if since deleted
	Repo       string    // as [RepoOf] or [RepoHolding] gives it
	Branch     string
	Client     string // in any letter case
	Visibility think.Visibility
	Search     []string // literal texts, in any letter case

	// SessionIDs, if not nil, selects only the sessions with these full ids.
	SessionIDs map[string]bool

	// ClientAlias, if set, gives a stored client name a second name, which Client
	// may use in its place.
	ClientAlias func(stored string) string
}

// IsZero reports whether f selects every thought.
func (f Filter) IsZero() bool { return f.GoesByTextAlone() && len(f.Search) == 0 }

// GoesByTextAlone reports whether f asks for nothing but its search.
func (f Filter) GoesByTextAlone() bool {
	goesByOrigin := f.hasSessions() || cmp.Or(f.Project, f.Repo, f.Branch, f.Client) != ""
	goesByTime := !f.Since.IsZero() || !f.Until.IsZero()
	return !goesByOrigin && !goesByTime && f.Visibility == ""
}

func (f *Filter) hasSessions() bool { return f.Session != "" || f.SessionIDs != nil }

// mayMatchOn reports whether a day's file can hold a match.
func (f Filter) mayMatchOn(day string) bool {
	if day < dayOf(f.Since) {
		return false
	}
	return f.Until.IsZero() || day <= dayOf(f.Until.Add(-time.Nanosecond))
}

// choosingLastSession returns the part of f that says which session is the last.
func (f Filter) choosingLastSession() Filter {
	f.Session = ""
	f.Visibility = ""
	f.Search = nil
	return f
}

// ShortID returns the last eight characters of a generated id: a UUID, which may follow
// "run-". Its start would not do, since some clients put the time there. Any other
// session has a name that somebody chose, and keeps it.
func ShortID(session string) string {
	const uuidLength, shortLength = 36, 8
	id := strings.TrimPrefix(session, "run-")
	if len(id) != uuidLength || uuid.Validate(id) != nil {
		return session
	}
	return id[uuidLength-shortLength:]
}
