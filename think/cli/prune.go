package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"think-mcp/think"
	"think-mcp/think/internal/prune"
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
With --search alone it also erases damaged lines that hold the text.

It changes only the log's day files, and names all else that is in their folder.
Clients keep every call in their own transcripts, which it does not touch.`,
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
	if plan.Kept > 0 {
		q.notef("keeping %s that cannot be read; --search alone erases damaged ones that hold its text", render.Count(plan.Kept, "line"))
	}

	isEmpty := plan.Planned == (prune.Lines{})
	switch {
	case isEmpty:
		q.noteNoMatch()
		if !o.dryRun {
			_, err = plan.Apply(ctx) // even an empty plan clears up after a prune that was killed
		}
		return cmp.Or(err, q.printUntouched())
	case o.dryRun:
		fmt.Fprintf(q.out, "Would erase %s.\n", describeLines(plan.Planned))
		return q.printUntouched()
	case o.yes:
		return q.erase(ctx, plan)
	}

	_ = q.printUntouched() // a reader that leaves early must not stop the erasing
	agreed, err := a.confirm(fmt.Sprintf("Erase %s for good?", describeLines(plan.Planned)))
	if !agreed {
		return err
	}
	return q.erase(ctx, plan)
}

// planAndPreview shows what will be erased: of many thoughts, the first few and the last.
func (q *query) planAndPreview(o pruneOptions) (plan *prune.Plan, err error) {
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
		plan, err = prune.Everything(q.dir, show)
	} else {
		plan, err = prune.Matching(q.dir, q.filter, show)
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

// printUntouched names all else that is in the log's folder, since any of it may hold
// the same thoughts.
func (q *query) printUntouched() error {
	names, err := q.log.OtherFiles()
	if err != nil {
		return err
	}
	if len(names) > 0 {
		fmt.Fprintf(q.out, "Not read and not touched, in %s:\n", q.out.Path(q.dir))
	}
	for _, name := range names {
		fmt.Fprintln(q.out, " ", render.Line(name))
	}
	return q.flush()
}

// erase reports what was really erased, which may be less than was planned.
func (q *query) erase(ctx context.Context, plan *prune.Plan) error {
	erased, err := plan.Apply(ctx)
	if err != nil {
		return fmt.Errorf("the prune stopped after erasing %s: %w; nothing else is lost, so fix that and run it again", describeLines(erased), err)
	}
	fmt.Fprintf(q.out, "Erased %s.\n", describeLines(erased))
	if len(q.filter.Search) > 0 {
		fmt.Fprintln(q.out, "Your clients' transcripts still have the text. Replace a key that has leaked.")
	}
	err = q.printUntouched()

	missed := plan.Planned.Thoughts + plan.Planned.Damaged - erased.Thoughts - erased.Damaged
	if missed > 0 {
		q.notef("%s changed or went away meanwhile; run the prune again to see what is left", render.Count(missed, "line"))
	}
	return err
}

func describeLines(lines prune.Lines) string {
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
