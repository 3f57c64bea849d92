package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"think-mcp/think"
	"think-mcp/think/internal/calendar"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/store"
	"think-mcp/think/internal/tally"
)

type statsOptions struct {
	filter store.Filter
	by     string
	json   bool
}

func (a *app) statsCommand() *cobra.Command {
	var o statsOptions
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Count thoughts and estimate their tokens",
		Long: `Count the matching thoughts for each local day, project, repository or client,
and estimate their tokens at one for every four bytes of text. That leaves out
the tool's definition, and that a model rereads its earlier thoughts each turn.`,
		Example: `  think-mcp stats --since 2w
  think-mcp stats --by repo --json`,
		Args: noArgs,
		RunE: func(*cobra.Command, []string) error { return a.stats(o) },
	}
	addFilters(cmd, &o.filter)
	cmd.Flags().StringVar(&o.by, "by", "day", "`KEY`: day, project, repo or client")
	cmd.Flags().BoolVar(&o.json, "json", false, "one JSON object a line")
	completeWith(cmd, "by", "day", "project", "repo", "client")
	return cmd
}

func (a *app) stats(o statsOptions) error {
	groupOf, err := o.grouping()
	if err != nil {
		return err
	}
	q, err := a.newQuery(o.filter)
	if err != nil {
		return err
	}
	totals := tally.Totals{}
	err = q.eachMatch(func(t think.Thought) { totals.Add(groupOf(t), t) })
	if err != nil {
		return err
	}

	rows := totals.List()
	if o.by != "day" {
		mostTokensFirst := func(a, b *tally.Total) int { return cmp.Compare(b.Tokens, a.Tokens) }
		slices.SortStableFunc(rows, mostTokensFirst)
	}
	switch {
	case o.json:
		for _, row := range rows {
			q.out.TotalJSON(o.by, row)
		}
	case len(rows) > 0:
		q.out.Totals(o.by, rows)
	}
	return q.finish()
}

// grouping returns the function that tells which row a thought counts toward.
func (o statsOptions) grouping() (func(think.Thought) string, error) {
	switch {
	case o.by == "day":
		return func(t think.Thought) string { return calendar.LocalDay(t.Time) }, nil
	case o.by == "project":
		return func(t think.Thought) string { return t.Project }, nil
	case o.by == "repo":
		return store.RepoOf, nil
	case o.by == "client" && o.json:
		return func(t think.Thought) string { return t.Client }, nil
	case o.by == "client":
		return func(t think.Thought) string { return client.Label(t.Client) }, nil
	default:
		return nil, fmt.Errorf("cannot group by %q; --by takes day, project, repo or client", o.by)
	}
}
