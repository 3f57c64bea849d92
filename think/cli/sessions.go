package cli

import (
	"github.com/spf13/cobra"

	"think-mcp/think/journal"
)

func (a *app) sessionsCommand() *cobra.Command {
	var filter journal.Filter
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "sessions",
		Short: "List conversations",
		Long: `List the sessions that have matching thoughts, oldest first. The times and
counts are those of the thoughts that match.`,
		Example: `  think-mcp sessions --project . --since 2w
  think-mcp sessions --search "stale token" --json`,
		Args: noArgs,
		RunE: func(*cobra.Command, []string) error { return a.sessions(filter, asJSON) },
	}
	addFilters(cmd, &filter)
	cmd.Flags().BoolVar(&asJSON, "json", false, "one JSON object a line")
	return cmd
}

func (a *app) sessions(filter journal.Filter, asJSON bool) error {
	q, err := a.query(filter)
	if err != nil {
		return err
	}
	var sessions journal.Sessions
	if err := q.each(q.log.All(filter), sessions.Add); err != nil {
		return err
	}
	if asJSON {
		for _, session := range sessions.List() {
			q.out.SessionJSON(session)
		}
	} else if q.found > 0 {
		q.out.Sessions(sessions.List())
	}
	return q.finish()
}
