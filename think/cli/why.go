package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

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
		Long: `Ask git when the line was first written, and rank the thoughts of the week
before by the rare words that they share with it, and by how near they came.

It prints up to three sessions. These are leads, not proof, and one with little
evidence is called weak. It exits 1 if there is none.

FILE:42:7, FILE:10-20 and FILE#L42 work too.`,
		Example: `  think-mcp why src/retry.go:42
  think-mcp why HEAD~2 --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(cmd, errors.New("why takes one FILE:LINE, or one commit"))
			}
			return a.why(cmd.Context(), args[0], asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "only the leads' thoughts, as log --json prints them")
	return cmd
}

func (a *app) why(ctx context.Context, target string, asJSON bool) error {
	// Git starts an alias at the top of the worktree, and ties it to that repository. Undo both.
	_ = os.Chdir(os.Getenv("GIT_PREFIX"))
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"} {
		_ = os.Unsetenv(name)
	}
	dir, change, err := findChange(ctx, target)
	if err != nil {
		return err
	}
	q, err := a.newQuery(leads.Period(change.First))
	if err != nil {
		return err
	}
	repo := store.RepoHolding(dir)
	best, words, err := leads.Find(change, func(visit func(store.Entry)) error {
		return each(q, q.log.All(q.filter), func(e store.Entry) {
			if store.IsInOrAbove(e.Thought, repo, dir) {
				visit(e)
			}
		})
	})
	if err != nil {
		return err
	}
	q.noteUnreadFiles()
	if !asJSON {
		q.out.Change(change)
	}

	switch {
	case len(best) == 0:
		_ = q.flush() // the exit code matters more
		q.noteNoLead()
		return errNo
	case asJSON:
		for _, lead := range best {
			for _, clue := range lead.Thoughts {
				q.newLog().JSON(plainItem(clue.Entry))
			}
		}
	default:
		q.out.Leads(best, words, q.commandOnThisLog("log", "--session", store.ShortID(best[0].Best.Session)))
	}
	return q.flush()
}

func (q *query) noteNoLead() {
	if q.logIsEmpty() {
		q.noteNoMatch()
		return
	}
	q.notef("no lead: no session was thinking in or above this repository in the week before that; try %s", q.commandOnThisLog("log", "WORD"))
}

// findChange returns the change that target stands for, and a folder of its repository.
func findChange(ctx context.Context, target string) (dir string, change git.Change, err error) {
	// As in FILE:42, FILE:42:7:, FILE:10-20 and FILE#L10C3-L20C9.
	parts := regexp.MustCompile(`^(.+?)(?::|#L)(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9}))?(?:[:C]\d+)?:?$`).FindStringSubmatch(target)
	here, _ := os.Getwd() // git says so if that is gone
	here = store.ResolveLinks(here)
	if parts == nil {
		change, err = git.Show(ctx, target)
		return here, change, err
	}

	first, _ := strconv.Atoi(parts[2])
	last, _ := strconv.Atoi(cmp.Or(parts[3], parts[2]))
	if first < 1 || last < first {
		return "", change, errors.New("lines are counted from 1, and a range goes upwards, as in FILE:10-20")
	}
	path, err := filepath.EvalSymlinks(parts[1]) // git would blame the link itself
	if err != nil {
		return "", change, fmt.Errorf("cannot open %s: %w", parts[1], cmp.Or(errors.Unwrap(err), err))
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(here, path)
	}
	change, err = git.Blame(ctx, path, first, last)
	return filepath.Dir(path), change, err
}
