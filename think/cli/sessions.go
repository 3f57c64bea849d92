package cli

import (
	"time"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/store"
)

func (a *app) sessionsCommand() *cobra.Command {
	var filter store.Filter
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "sessions [WORD...]",
		Short: "List conversations",
		Long: `List the sessions with thoughts that have all the words and match all the
filters, oldest first. The times and counts are those of these thoughts. The
title is the start of the session's first thought.`,
		Example: `  think-mcp sessions --repo . --since 2w
  think-mcp sessions "stale token" refresh --json`,
		Args: searchWords(&filter),
		RunE: func(*cobra.Command, []string) error { return a.sessions(filter, asJSON) },
	}
	addFilters(cmd, &filter)
	cmd.Flags().BoolVar(&asJSON, "json", false, "one JSON object a line")
	return cmd
}

func (a *app) sessions(filter store.Filter, asJSON bool) error {
	q, err := a.newQuery(filter)
	if err != nil {
		return err
	}
	var matching store.Sessions
	if err := q.eachMatch(matching.Add); err != nil {
		return err
	}
	sessions := matching.List()
	if err := q.useFirstThoughtsAsTitles(sessions); err != nil {
		return err
	}

	switch {
	case asJSON:
		for _, session := range sessions {
			q.out.SessionJSON(session)
		}
	case len(sessions) > 0:
		q.out.Sessions(sessions)
		if filter.Session != "" {
			q.out.SessionDetails(sessions[0])
		}
	}
	return q.finish()
}

// useFirstThoughtsAsTitles looks up each session's first thought, which the filter may
// have left out, so that a session has the same title in every list.
func (q *query) useFirstThoughtsAsTitles(sessions []*store.Session) error {
	if q.filter.IsZero() || len(sessions) == 0 {
		return nil
	}
	latestStart := sessions[len(sessions)-1].Start
	earlier := store.Filter{SessionIDs: map[string]bool{}, Until: latestStart.Add(time.Nanosecond)}
	for _, session := range sessions {
		earlier.SessionIDs[session.ID] = true
	}

	var whole store.Sessions
	_, err := q.log.All(earlier).Each(func(e store.Entry) error {
		whole.Add(e.Thought)
		return nil
	})
	for _, session := range sessions {
		if found := whole.Get(session.Key()); found != nil {
			session.Title = found.Title
		}
	}
	return err
}
