package render

import (
	"fmt"
	"time"

	"think-mcp/think/internal/git"
	"think-mcp/think/internal/leads"
	"think-mcp/think/internal/store"
)

// Commit prints a commit in one line.
func (s *Screen) Commit(c git.Commit) {
	if c.Hash == "" {
		fmt.Fprintln(s, "That line is not committed yet, so it counts as written now.")
		return
	}
	authored := c.Authored.In(s.Zone).Format(time.DateTime)
	fmt.Fprintf(s, "%s  %s  %s  %s\n", s.Paint(Bold, Line(c.Hash[:8])), authored, Line(c.Author), Line(c.Subject))
}

// Lead prints a lead's last thoughts, and the commands that open its session.
func (s *Screen) Lead(rank int, lead leads.Lead, c git.Commit, readCommand string) {
	last := lead.Last()
	evidence := map[git.Link]string{
		git.Unknown:  "",
		git.Contains: ", on a branch that has it",
		git.Merged:   ", on the branch that it was merged from",
	}
	if c.Hash == "" {
		evidence[git.Contains] = ", on this branch"
	}
	before := duration(max(c.Authored.Sub(last.Time), 0))
	fmt.Fprintf(s, "\n%s\n", s.Paint(Bold, fmt.Sprintf("Lead %d: %s before%s", rank, before, evidence[lead.Link])))

	log := Log{Screen: s}
	for _, e := range lead.Thoughts {
		log.Full(Item{Thought: e.Thought})
	}
	fmt.Fprintf(s, "\n%s    %s\n", s.Paint(Bold, "Read:"), Line(readCommand))
	s.resumeCommand(store.Session{ID: last.Session, Client: last.Client, Project: last.Project})
}
