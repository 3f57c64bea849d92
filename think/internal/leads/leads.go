// Package leads guesses which sessions wrote a commit, from when they were thinking and
// on which branch. It reads no thought's text.
package leads

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"think-mcp/think/internal/git"
	"think-mcp/think/internal/store"
)

const (
	maxLeads    = 3
	maxThoughts = 3 // of each lead
)

// A Lead is a session that may have written a commit.
type Lead struct {
	Thoughts []store.Entry // its last before the commit, oldest first
	Link     git.Link      // from their branch to the commit
}

// Last returns the thought that is nearest to the commit.
func (l Lead) Last() store.Entry { return l.Thoughts[len(l.Thoughts)-1] }

func (l Lead) withoutMainLink() Lead {
	if git.IsMainBranch(l.Last().Branch) {
		l.Link = git.Unknown
	}
	return l
}

// DayBefore selects a repository's thoughts in the day before a commit was authored.
func DayBefore(repo string, c git.Commit) store.Filter {
	// git leaves out the fraction of a second.
	return store.Filter{Repo: repo, Since: c.Authored.Add(-24 * time.Hour), Until: c.Authored.Add(time.Second)}
}

// A thinker is a session's main agent, or one of its subagents, which may each have a worktree.
type thinker struct {
	session store.SessionKey
	agentID string
}

// A Finder gathers thoughts, and ranks their sessions.
type Finder map[thinker][]store.Entry

// Add takes a thought from before the commit.
func (f Finder) Add(e store.Entry) {
	who := thinker{store.SessionOf(e.Thought), e.AgentID}
	f[who] = latest(append(f[who], e))
}

// Best returns the likeliest sessions: first those whose last branch is known to lead to
// the commit, and then the nearest in time.
func (f Finder) Best(links map[string]git.Link) []Lead {
	leads := slices.SortedFunc(maps.Values(f.bySession(links)), byLikelihood)
	if len(leads) <= maxLeads {
		return leads
	}

	// Every commit ends up on the main branch, so that earns only the first place.
	// Otherwise its sessions would crowd out one whose branch was rebased and deleted.
	slices.SortFunc(leads[1:], func(a, b Lead) int { return byLikelihood(a.withoutMainLink(), b.withoutMainLink()) })
	best := leads[:maxLeads]
	slices.SortFunc(best, byLikelihood)
	return best
}

// bySession makes each session's lead from those of its agents that have the best link.
func (f Finder) bySession(links map[string]git.Link) map[store.SessionKey]Lead {
	leads := map[store.SessionKey]Lead{}
	for who, thoughts := range f {
		lead := Lead{Thoughts: thoughts}
		if branch := lead.Last().Branch; branch != "" {
			lead.Link = links[branch]
		}
		known, isKnown := leads[who.session]
		switch {
		case !isKnown || lead.Link > known.Link:
			leads[who.session] = lead
		case lead.Link == known.Link:
			lead.Thoughts = latest(slices.Concat(known.Thoughts, thoughts))
			leads[who.session] = lead
		}
	}
	return leads
}

func byLikelihood(a, b Lead) int {
	return cmp.Or(
		cmp.Compare(b.Link, a.Link),
		b.Last().Time.Compare(a.Last().Time),
		cmp.Compare(a.Last().Session, b.Last().Session),
	)
}

// latest goes by time, since two machines' logs may have been joined.
func latest(thoughts []store.Entry) []store.Entry {
	slices.SortStableFunc(thoughts, func(a, b store.Entry) int { return a.Time.Compare(b.Time) })
	return slices.Delete(thoughts, 0, max(len(thoughts)-maxThoughts, 0))
}
