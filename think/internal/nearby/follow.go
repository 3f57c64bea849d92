package nearby

import (
	"iter"
	"slices"
	"time"

	"think-mcp/think/internal/store"
)

// A Follower is a [store.Follower] that also returns the thoughts near each match.
// Those before a match come only with it, so they may be older than the last one shown.
type Follower struct {
	search   Search
	match    *store.Matcher
	thoughts *store.Follower // of all that may be shown

	sessions map[store.SessionKey]shown

	// backlogEnd is the time of each session's last thought in the backlog. The first
	// poll may find thoughts that came while the backlog was read, and leaves those out.
	backlogEnd map[store.SessionKey]time.Time
}

// shown is how far a session has been shown.
type shown struct {
	last thoughtKey
	room int // for more thoughts after its latest match
}

// Follow returns a follower of the search from now on.
func (s Search) Follow() (*Follower, error) {
	thoughts, err := s.Log.Follow(s.withoutSearch())
	if err != nil {
		return nil, err
	}
	text := store.Filter{Search: s.Filter.Search}
	return &Follower{
		search:     s,
		match:      text.Matcher(),
		thoughts:   thoughts,
		backlogEnd: map[store.SessionKey]time.Time{},
		sessions:   map[store.SessionKey]shown{},
	}, nil
}

// Backlog returns the last n matches so far, and the thoughts near them. Call it
// before the first Poll.
func (f *Follower) Backlog(n int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for e, err := range f.search.Around(f.search.Log.Last(n, f.search.Filter)) {
			f.backlogEnd[sessionOf(e.Thought)] = e.Time
			f.noteShown(e)
			if !yield(e, err) {
				return
			}
		}
	}
}

// Poll returns what there is to show since the last poll.
func (f *Follower) Poll() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		defer clear(f.backlogEnd)
		for e, err := range f.thoughts.Poll() {
			var entries []Entry
			if err == nil {
				entries, err = f.toShowFor(e)
			}
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, entry := range entries {
				f.noteShown(entry)
				if !yield(entry, nil) {
					return
				}
			}
		}
	}
}

func (f *Follower) noteShown(e Entry) {
	session := sessionOf(e.Thought)
	room := max(f.sessions[session].room-1, 0)
	if e.IsMatch {
		room = f.search.Distance
	}
	f.sessions[session] = shown{last: keyOf(e.Thought), room: room}
}

// toShowFor returns what to show when a new thought comes.
func (f *Follower) toShowFor(e store.Entry) ([]Entry, error) {
	isMatch := f.match.Match(e.Thought)
	session := sessionOf(e.Thought)
	switch {
	case !e.Time.After(f.backlogEnd[session]):
		return nil, nil
	case f.sessions[session].room > 0:
		return []Entry{{Entry: e, IsMatch: isMatch}}, nil
	case isMatch:
		return f.withThoughtsBefore(e)
	default:
		return nil, nil
	}
}

// withThoughtsBefore returns a match, after those before it that were not shown yet.
func (f *Follower) withThoughtsBefore(match store.Entry) ([]Entry, error) {
	session := sessionOf(match.Thought)
	sameSession := f.search.withoutSearch()
	sameSession.SessionIDs = map[string]bool{match.Session: true}

	entries := []Entry{{Entry: match, IsMatch: true}}
	afterGap := true
	for e, err := range f.search.rereader().Before(match.Place, sameSession) {
		if err != nil {
			return nil, err
		}
		if sessionOf(e.Thought) != session {
			continue
		}
		afterGap = keyOf(e.Thought) != f.sessions[session].last
		if !afterGap || len(entries) > f.search.Distance {
			break
		}
		entries = append(entries, Entry{Entry: e, IsMatch: f.match.Match(e.Thought)})
	}
	slices.Reverse(entries)
	entries[0].AfterGap = afterGap
	return entries, nil
}
