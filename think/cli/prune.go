package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"think-mcp/think"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/store"
)

// previewRows is how many thoughts a prune lists before it skips to the last one.
const previewRows = 19

type pruneOptions struct {
	filter           store.Filter
	all, dryRun, yes bool
}

func (a *app) pruneCommand() *cobra.Command {
	var o pruneOptions
	cmd := &cobra.Command{
		Use:   "prune FILTERS",
		Short: "Erase thoughts from the log",
		Long: `Erase the thoughts that match all the filters, after showing them and asking.
With --search alone it also erases damaged lines that hold the text. It also
erases from plain copies of days in the log's folder, such as a sync tool leaves.

Clients keep every call in their own transcripts, which this does not touch.`,
		Example: `  think-mcp prune --until 90d
  think-mcp prune --session last --dry-run
  think-mcp prune --search hunter2 --yes
  think-mcp prune --all`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.prune(cmd.Context(), o) },
	}
	addFilters(cmd, &o.filter)
	flags := cmd.Flags()
	flags.BoolVar(&o.all, "all", false, "erase everything, damaged lines too")
	flags.BoolVar(&o.dryRun, "dry-run", false, "list all that would be erased, and erase nothing")
	flags.BoolVarP(&o.yes, "yes", "y", false, "do not ask")
	return cmd
}

func (a *app) prune(ctx context.Context, o pruneOptions) error {
	if o.filter.IsZero() && !o.all {
		return errors.New("prune needs a filter, such as --until 90d, --session ID or --search TEXT, or else --all")
	}
	if !o.filter.IsZero() && o.all {
		return errors.New("--all erases everything, so it cannot go together with a filter; choose one")
	}
	q, err := a.newQuery(o.filter)
	if err != nil {
		return err
	}
	plan, err := q.planAndPreview(o)
	if err != nil {
		return err
	}
	q.noteLeftAlone(plan)

	if plan.Planned == (store.Lines{}) {
		q.noteNoMatch()
		if o.dryRun {
			return nil
		}
		_, err := plan.Apply(ctx) // even an empty plan clears up after a prune that was killed
		return err
	}
	if o.dryRun {
		fmt.Fprintf(q.out, "Would erase %s.\n", describeLines(plan.Planned))
		return q.flush()
	}
	if !o.yes {
		agreed, err := a.confirm(fmt.Sprintf("Erase %s for good?", describeLines(plan.Planned)))
		if !agreed {
			return err
		}
	}
	return q.erase(ctx, plan)
}

// planAndPreview shows what will be erased: of many thoughts, the first few and the last.
func (q *query) planAndPreview(o pruneOptions) (plan *store.Prune, err error) {
	log := q.newLog()
	var last think.Thought
	rows := 0
	show := func(t think.Thought) {
		rows++
		last = t
		if o.dryRun || rows <= previewRows {
			log.Oneline(render.Item{Thought: t})
		}
	}
	if o.all {
		plan, err = q.log.PlanPruneAll(show)
	} else {
		plan, err = q.log.PlanPrune(q.filter, show)
	}
	if err != nil {
		return nil, err
	}

	if !o.dryRun && rows > previewRows {
		if skipped := rows - previewRows - 1; skipped > 0 {
			fmt.Fprintf(q.out, "… %s, which --dry-run lists …\n", render.Count(skipped, "more row"))
		}
		log.Oneline(render.Item{Thought: last})
	}
	_ = q.flush() // a reader that leaves early must not stop the erasing
	return plan, nil
}

func (q *query) noteLeftAlone(plan *store.Prune) {
	if plan.Kept > 0 {
		q.notef("keeping %s that cannot be read; --search alone erases damaged ones that hold its text", render.Count(plan.Kept, "line"))
	}
	if len(plan.Unread) > 0 {
		q.notef("did not read %s in %s, and erases nothing there; unpack or delete such files yourself", nameFiles(plan.Unread), q.dir)
	}
}

// erase reports what was really erased, which may be less than was planned.
func (q *query) erase(ctx context.Context, plan *store.Prune) error {
	erased, err := plan.Apply(ctx)
	if err != nil {
		return fmt.Errorf("the prune stopped after erasing %s: %w; nothing else is lost, so fix that and run it again", describeLines(erased), err)
	}
	report := "Erased " + describeLines(erased)
	if len(plan.Unread) > 0 {
		report += ", but did not read " + render.Count(len(plan.Unread), "file")
	}
	fmt.Fprintln(q.out, report+".")
	err = q.flush()

	missed := plan.Planned.Thoughts + plan.Planned.Damaged - erased.Thoughts - erased.Damaged
	if missed > 0 {
		q.notef("%s changed or went away meanwhile; run the prune again to see what is left", render.Count(missed, "line"))
	}
	return err
}

func describeLines(lines store.Lines) string {
	text := render.Count(lines.Thoughts, "thought")
	if lines.Damaged > 0 {
		text += " and " + render.Count(lines.Damaged, "damaged line")
	}
	return text
}

func (a *app) confirm(question string) (bool, error) {
	fmt.Fprintf(a.stderr, "%s [y/N] ", question)
	line, err := bufio.NewReader(a.stdin).ReadString('\n')
	answer := strings.ToLower(strings.TrimSpace(line))
	if answer == "y" || answer == "yes" {
		return true, nil
	}
	if err != nil && answer == "" {
		fmt.Fprintln(a.stderr)
		return false, errors.New("no answer, so nothing was erased; pass --yes to erase without being asked")
	}
	a.notef("nothing was erased")
	return false, nil
}
