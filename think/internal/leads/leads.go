// Package leads guesses which sessions wrote a change, from the rare words that their
// thoughts share with it and from how shortly before it they came.
package leads

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"think-mcp/think/internal/git"
	"think-mcp/think/internal/store"
)

const (
	maxShown = 3                // leads, and thoughts of each
	soon     = 30 * time.Minute // a thought this long before a change counts for seven tenths
	enough   = 2                // the score of a lead that is not weak, in words that one thought alone has
)

// A Lead is a session that may have written a change. It is as good as its best thought.
type Lead struct {
	Best     Clue
	Thoughts []Clue // its best ones, in time order
	Title    string
}

// A Clue is a thought, and how well it fits a change.
type Clue struct {
	store.Entry
	Before  time.Duration
	IsLater bool // than the author's date, so that Before counts to the committer's
	IsWeak  bool
	score   float64
}

// Period selects the week before a commit, and the time until it was last amended.
func Period(c git.Commit) store.Filter {
	last := slices.MaxFunc([]time.Time{c.Authored, c.Committed}, time.Time.Compare)
	return store.Filter{Since: c.Authored.AddDate(0, 0, -7), Until: last.Add(time.Second)} // git leaves out fractions
}

// Find returns the likeliest sessions, and the change's words. It goes through the
// thoughts twice, so that it need hold only the best of each session.
func Find(change git.Change, eachThought func(visit func(store.Entry)) error) ([]Lead, Words, error) {
	words, err := wordsOf(change, eachThought)
	if err != nil {
		return nil, nil, err
	}
	var sessions store.Sessions
	best := map[store.SessionKey][]Clue{}
	err = eachThought(func(e store.Entry) {
		sessions.Add(e.Thought)
		key := store.SessionOf(e.Thought)
		best[key] = append(best[key], clueOf(e, words, change.First))
		slices.SortFunc(best[key], byScore)
		best[key] = best[key][:min(len(best[key]), maxShown)]
	})

	ranked := slices.SortedFunc(maps.Values(best), func(a, b []Clue) int { return byScore(a[0], b[0]) })
	var leads []Lead
	for _, clues := range ranked[:min(len(ranked), maxShown)] {
		lead := Lead{Best: clues[0], Thoughts: clues, Title: sessions.Get(store.SessionOf(clues[0].Thought)).Title}
		slices.SortFunc(lead.Thoughts, func(a, b Clue) int { return a.Time.Compare(b.Time) })
		leads = append(leads, lead)
	}
	return leads, words, err
}

func byScore(a, b Clue) int {
	return cmp.Or(cmp.Compare(b.score, a.score), b.Time.Compare(a.Time), cmp.Compare(a.Session, b.Session))
}

func clueOf(e store.Entry, words Words, c git.Commit) Clue {
	before := c.Authored.Sub(e.Time)
	isLater := before <= -time.Second
	if isLater {
		before = c.Committed.Sub(e.Time)
	}
	_, worth, _ := words.In(e.Text)
	length := 0.7 + float64(len(e.Text))/5000 // 1 for a usual thought; a long one shares more by chance
	match := worth/length + 0.01              // or time could not order those that share nothing
	score := func(soon time.Duration) float64 { return match / math.Sqrt(1+float64(before)/float64(soon)) }
	clue := Clue{Entry: e, Before: max(before, 0), IsLater: isLater, IsWeak: score(soon) < enough, score: score(soon)}

	// Where git cannot date the line, words decide the order. They make no lead strong,
	// since a colleague who works on the same code has them too.
	if c.IsSitesSquash() || c.Hash == "" {
		clue.score = score(24 * time.Hour)
	}
	return clue
}
