package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/git"
	"think-mcp/think/internal/leads"
	"think-mcp/think/internal/store"
)

func (a *app) whyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "why FILE:LINE | COMMIT",
		Short: "Find the sessions that may have written a line or a commit",
		Long: `Ask git for the commit, and print up to three sessions that were thinking in
that repository in the day before it was authored, the likeliest first.

These are leads, found by time and branch. It exits 1 if there is none.`,
		Example: `  think-mcp why src/retry.go:42
  think-mcp why HEAD~2 --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(cmd, errors.New("why takes one FILE:LINE, or one commit"))
			}
			return a.why(cmd.Context(), args[0], asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "only the thoughts, as log --json prints them")
	return cmd
}

func (a *app) why(ctx context.Context, target string, asJSON bool) error {
	dir, commit, err := findCommit(ctx, target)
	if err != nil {
		return err
	}
	q, err := a.newQuery(leads.DayBefore(store.RepoHolding(dir), commit))
	if err != nil {
		return err
	}
	finder := leads.Finder{}
	if err := each(q, q.log.All(q.filter), finder.Add); err != nil {
		return err
	}
	q.noteUnreadFiles()
	if !asJSON {
		q.out.Commit(commit)
	}
	if q.found == 0 {
		_ = q.flush() // the exit code matters more
		q.noteNoLead()
		return errNo
	}

	links, err := git.Links(ctx, dir, commit)
	if err != nil {
		return err
	}
	best := finder.Best(links)
	if asJSON {
		q.printLeadsAsJSON(best)
		return q.flush()
	}
	q.printLeads(best, commit)
	err = q.flush()
	isWeakLead := commit.Authored.Sub(best[0].Last().Time) > time.Hour
	if isWeakLead {
		q.pointToBranch()
	}
	return err
}

func (q *query) noteNoLead() {
	if q.logIsEmpty() {
		q.noteNoMatch()
		return
	}
	q.notef("no lead: no session was thinking in this repository in the day before that")
	q.pointToBranch()
}

func (q *query) pointToBranch() {
	command := q.commandOnThisLog("log", "--repo", q.filter.Repo, "--branch", "NAME")
	q.notef("for work that was squashed or committed later, run %s", command)
}

func (q *query) printLeadsAsJSON(best []leads.Lead) {
	log := q.newLog()
	for _, lead := range best {
		for _, e := range lead.Thoughts {
			log.JSON(plainItem(e))
		}
	}
}

func (q *query) printLeads(best []leads.Lead, commit git.Commit) {
	fmt.Fprintln(q.out, "These are leads, found by time and branch alone.")
	for i, lead := range best {
		read := []string{"log", "--session", store.ShortID(lead.Last().Session)}
		if lead.Last().Session == "" {
			since := q.filter.Since.Format(time.RFC3339)
			until := q.filter.Until.Format(time.RFC3339)
			read = []string{"log", "--repo", q.filter.Repo, "--since", since, "--until", until}
		}
		q.out.Lead(i+1, lead, commit, q.commandOnThisLog(read...))
	}
}

// findCommit returns the commit that target stands for, and a folder of its repository.
func findCommit(ctx context.Context, target string) (dir string, commit git.Commit, err error) {
	colon := strings.LastIndexByte(target, ':')
	line, err := strconv.Atoi(target[colon+1:])
	if colon <= 0 || err != nil {
		commit, err = git.Show(ctx, ".", target)
		return ".", commit, err
	}

	path, err := filepath.EvalSymlinks(target[:colon]) // git would blame the link itself
	if err != nil {
		return "", commit, fmt.Errorf("cannot open %s: %w", target[:colon], errors.Unwrap(err))
	}
	commit, err = git.Blame(ctx, path, line)
	return filepath.Dir(path), commit, err
}
