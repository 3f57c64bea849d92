// Package nearby adds to the matches of a search the thoughts just before and after
// each of them in its own session.
//
// Sessions interleave, and a match may come long after the thoughts before it. Keeping
// every session's latest thoughts in case one follows would take memory in proportion
// to the log. So the log is read backward to plan which runs of thoughts to show, and
// then forward to show them.
package nearby

import (
	"hash/maphash"
	"iter"
	"sync"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

// An Entry is a match, or a thought near one.
type Entry struct {
	store.Entry
	IsMatch  bool
	AfterGap bool // the thought before it in its session is not shown
}

// A Search is for the thoughts that match Filter, each with up to Distance thoughts
// on either side of it that match all of Filter but its search.
type Search struct {
	Log      *store.Reader
	Filter   store.Filter // with [store.LastSession] resolved
	Distance int
}

func sessionOf(t think.Thought) store.SessionKey { return store.NewSessionKey(t.Session, t.Client) }

// A thoughtKey tells thoughts apart, even after a prune has moved them. It is a hash,
// since a plan may have very many.
type thoughtKey uint64

var keySeed = sync.OnceValue(maphash.MakeSeed)

func keyOf(t think.Thought) thoughtKey {
	type identity struct {
		id, session, client string
		nanos               int64
		size                int
	}
	return thoughtKey(maphash.Comparable(keySeed(), identity{t.ID, t.Session, t.Client, t.Time.UnixNano(), len(t.Text)}))
}

// Around returns, in the log's order, the given matches and the thoughts near them.
// The matches must be those of s.Filter: all of them, or the last few.
func (s Search) Around(matches iter.Seq2[store.Entry, error]) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		p, err := s.newPlan(matches)
		if err == nil && p != nil {
			err = s.findRuns(p)
		}
		if err != nil {
			yield(Entry{}, err)
		} else if p != nil {
			s.showRuns(p, yield)
		}
	}
}

// A plan says which thoughts to show.
type plan struct {
	candidates  store.Filter // the thoughts of the sessions that have a match
	oldestMatch store.Place

	lengths map[thoughtKey]int // of each run, from its first thought to its last match
	after   store.Place        // all runs begin after this
}

// A run is consecutive thoughts of one session. It grows backward while it is planned.
type run struct {
	first  thoughtKey
	length int
	room   int // for more thoughts before its earliest match
}

// newPlan returns a plan that has no runs yet, or nil if there are no matches.
func (s Search) newPlan(matches iter.Seq2[store.Entry, error]) (*plan, error) {
	var p *plan
	for e, err := range matches {
		if err != nil {
			return nil, err
		}
		if p == nil {
			p = &plan{candidates: s.withoutSearch(), oldestMatch: e.Place, lengths: map[thoughtKey]int{}}
			p.candidates.SessionIDs = map[string]bool{}
		}
		p.candidates.SessionIDs[e.Session] = true
	}
	return p, nil
}

// add allows for a log that was joined from two, and has a run's first thought twice.
func (p *plan) add(r run) { p.lengths[r.first] = max(p.lengths[r.first], r.length) }

func (s Search) findRuns(p *plan) error {
	match := s.Filter.Matcher()
	open := map[store.SessionKey]run{}
	pastOldestMatch := false
	for e, err := range s.rereader().Before(store.Place{}, p.candidates) {
		if err != nil {
			return err
		}
		if pastOldestMatch && len(open) == 0 {
			p.after = e.Place
			break
		}
		session := sessionOf(e.Thought)
		r, isOpen := open[session]
		switch {
		case !pastOldestMatch && match.Match(e.Thought):
			open[session] = run{first: keyOf(e.Thought), length: r.length + 1, room: s.Distance}
			pastOldestMatch = e.Place == p.oldestMatch
		case r.room > 0:
			open[session] = run{first: keyOf(e.Thought), length: r.length + 1, room: r.room - 1}
		case isOpen:
			p.add(r)
			delete(open, session)
		}
	}
	for _, r := range open {
		p.add(r)
	}
	return nil
}

func (s Search) showRuns(p *plan, yield func(Entry, error) bool) {
	match := s.Filter.Matcher()
	toShow := map[store.SessionKey]int{} // has a session for as long as its thoughts follow without a gap
	for e, err := range s.rereader().After(p.after, p.candidates) {
		if err != nil {
			yield(Entry{}, err)
			return
		}
		session := sessionOf(e.Thought)
		left, followsShown := toShow[session]
		if length, beginsRun := p.lengths[keyOf(e.Thought)]; beginsRun {
			left = max(left, length+s.Distance)
		}
		if left == 0 {
			delete(toShow, session)
			continue
		}
		toShow[session] = left - 1
		if !yield(Entry{Entry: e, IsMatch: match.Match(e.Thought), AfterGap: !followsShown}, nil) {
			return
		}
	}
}

func (s Search) withoutSearch() store.Filter {
	f := s.Filter
	f.Search = nil
	return f
}

// rereader returns a reader for further passes over the log, so that s.Log counts each
// damaged line once.
func (s Search) rereader() *store.Reader { return new(*s.Log) }
