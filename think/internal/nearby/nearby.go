// Package nearby adds to the matches of a search the thoughts just before and after
// each of them in its own session, as grep -C does with lines.
//
// Sessions interleave, so each has a window of its own. The thoughts before a match
// come with it, and may be older than one of another session that was just shown.
package nearby

import (
	"slices"

	"think-mcp/think/internal/store"
)

// An Entry is a match, or a thought near one.
type Entry struct {
	store.Entry
	IsMatch  bool
	AfterGap bool // the thought before it in its session is not shown
}

// A Search is for the thoughts that match a filter, each with the thoughts on either
// side of it that match all of that filter but its search. It is good for one run.
type Search struct {
	log        *store.Reader
	candidates store.Filter
	text       *store.Matcher
	distance   int

	windows  map[store.SessionKey]*window
	follower *store.Follower // nil unless it follows the log
}

// A window is where one session stands.
type window struct {
	before    []store.Entry // its latest thoughts that were not shown, oldest first
	joinsOn   bool          // they come right after one that was shown
	afterLeft int           // how many more to show after its latest match

	matchesLeft int // that are known to be still to come
}

// New returns a search that shows up to distance thoughts on either side of a match.
// In f, [store.LastSession] should be resolved.
func New(log *store.Reader, f store.Filter, distance int) *Search {
	text := store.Filter{Search: f.Search}
	f.Search = nil
	return &Search{
		log:        log,
		candidates: f,
		text:       text.Matcher(),
		distance:   distance,
		windows:    map[store.SessionKey]*window{},
	}
}

// Around finds the given matches and the thoughts near them. The matches must be the
// filter's: all of them, or the last few.
func (s *Search) Around(matches store.Pass[store.Entry]) store.Pass[Entry] {
	return func(show func(Entry) error) (store.Skipped, error) {
		// Only the sessions that have a match get a window, and are decoded again.
		var first store.Key
		theirs := s.candidates
		theirs.SessionIDs = map[string]bool{}
		skipped, err := matches.Each(func(e store.Entry) error {
			if len(s.windows) == 0 {
				first = store.KeyOf(e.Thought)
			}
			theirs.SessionIDs[e.Session] = true
			s.open(e).matchesLeft++
			return nil
		})
		if err != nil || len(s.windows) == 0 {
			return skipped, err
		}

		begun := false
		_, err = s.log.All(theirs).Each(func(e store.Entry) error {
			w := s.windows[store.SessionOf(e.Thought)]
			if w == nil {
				return nil
			}
			if s.follower != nil {
				s.follower.MarkSeen(e)
			}
			// With only the last few matches, an earlier one is no more than context.
			begun = begun || store.KeyOf(e.Thought) == first
			isMatch := begun && s.text.Match(e.Thought)
			return s.slide(w, e, isMatch, show)
		})
		return skipped, err
	}
}

// open returns the window of a thought's session, which it makes if need be.
func (s *Search) open(e store.Entry) *window {
	session := store.SessionOf(e.Thought)
	if s.windows[session] == nil {
		s.windows[session] = &window{}
	}
	return s.windows[session]
}

// slide moves a window on by one thought.
func (s *Search) slide(w *window, e store.Entry, isMatch bool, show func(Entry) error) error {
	switch {
	case isMatch:
		w.matchesLeft--
		w.afterLeft = s.distance
	case w.afterLeft > 0:
		w.afterLeft--
	default:
		s.hold(w, e)
		return nil
	}
	for _, due := range append(w.before, e) {
		entry := Entry{Entry: due, IsMatch: s.text.Match(due.Thought), AfterGap: !w.joinsOn}
		if err := show(entry); err != nil {
			return err
		}
		w.joinsOn = true
	}
	w.before = nil
	return nil
}

// hold keeps a thought in case a match follows it. Where none can, it keeps nothing,
// or memory would grow with the number of sessions.
func (s *Search) hold(w *window, e store.Entry) {
	if w.matchesLeft <= 0 && s.follower == nil {
		w.joinsOn = false
		return
	}
	w.before = append(w.before, e)
	if len(w.before) > s.distance {
		w.before = w.before[1:]
		w.joinsOn = false
	}
}

// Follow returns the pass that finds what there is to show since it last ran. What
// [Search.Around] shows between this call and its first run is not repeated.
func (s *Search) Follow() (poll store.Pass[Entry], err error) {
	s.follower, err = s.log.Follow(s.candidates)
	return s.poll, err
}

func (s *Search) poll(show func(Entry) error) (store.Skipped, error) {
	return s.follower.Poll().Each(func(e store.Entry) error {
		isMatch := s.text.Match(e.Thought)
		if isMatch {
			if err := s.refill(e); err != nil {
				return err
			}
		}
		w := s.windows[store.SessionOf(e.Thought)]
		if w == nil {
			return nil
		}
		return s.slide(w, e, isMatch, show)
	})
}

// refill reads the thoughts before a new match from the log. A session's first match
// has no window yet, and a prune may have erased what an older window holds.
func (s *Search) refill(match store.Entry) error {
	session := store.SessionOf(match.Thought)
	isNew := s.windows[session] == nil
	w := s.open(match)
	held := map[store.Key]bool{}
	for _, e := range w.before {
		held[store.KeyOf(e.Thought)] = true
	}

	its := s.candidates
	its.SessionIDs = map[string]bool{match.Session: true}
	w.before = nil
	_, err := s.log.Before(match.Place, its).Each(func(e store.Entry) error {
		if store.SessionOf(e.Thought) != session {
			return nil
		}
		isDue := isNew || held[store.KeyOf(e.Thought)]
		if !isDue || len(w.before) == s.distance {
			return store.ErrStop
		}
		w.before = append(w.before, e)
		return nil
	})
	slices.Reverse(w.before)
	return err
}
