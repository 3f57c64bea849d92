package cli

import (
	"errors"
	"slices"
	"strings"

	"think-mcp/think"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/store"
)

// maxNamedFiles is how many unread files a note names before it counts the rest.
const maxNamedFiles = 20

// A query is a reading command at work: the log, a filter, and the screen.
type query struct {
	*app
	log    *store.Reader
	dir    string
	filter store.Filter
	out    *render.Screen

	found   int           // thoughts, so far
	skipped store.Skipped // by the last pass, until that is reported
}

func (a *app) newQuery(f store.Filter) (*query, error) {
	collectLessOften()
	if !f.Until.IsZero() && f.Since.After(f.Until) {
		return nil, errors.New("no time is in that range; --since must be before --until")
	}
	dir, err := a.logDirToRead()
	if err != nil {
		return nil, err
	}
	log := store.NewReader(dir)
	// Once only, so that a command that reads twice stays with one session.
	f, err = log.Resolve(f)
	return &query{app: a, log: log, dir: dir, filter: f, out: a.screen()}, err
}

// eachMatch visits all the thoughts that the filter selects.
func (q *query) eachMatch(visit func(think.Thought)) error {
	return each(q, q.log.All(q.filter), func(e store.Entry) { visit(e.Thought) })
}

// each visits thoughts until they end, or nobody reads the output any more.
func each[T any](q *query, thoughts store.Pass[T], visit func(T)) (err error) {
	q.skipped, err = thoughts.Each(func(t T) error {
		q.found++
		visit(t)
		return q.out.Err()
	})
	if err != nil {
		_ = q.out.Flush() // what came before the error is still right
	}
	return err
}

// flush prints the results so far, and then how many lines could not be read.
func (q *query) flush() error {
	if err := q.out.Flush(); err != nil {
		return err
	}
	skipped := q.skipped
	q.skipped = store.Skipped{}
	if skipped.Damaged > 0 {
		q.notef("skipped %s in %s", render.Count(skipped.Damaged, "damaged line"), q.dir)
	}
	if skipped.Newer > 0 {
		q.notef("found %s in a newer format version; upgrade think-mcp to read everything", render.Count(skipped.Newer, "line"))
	}
	return nil
}

// finish ends a query: it says what was not read, and explains an empty result.
func (q *query) finish() error {
	if err := q.flush(); err != nil {
		return err
	}
	q.noteUnreadFiles()
	if q.found == 0 {
		q.noteNoMatch()
	}
	return nil
}

func (q *query) noteUnreadFiles() {
	names, _ := q.log.UnreadFiles() // reading the days meets the same error
	if len(names) > 0 {
		q.notef("did not read %s in %s; only files named YYYY-MM-DD.jsonl are read", nameFiles(names), q.dir)
	}
}

// nameFiles lists files as in: "a", "b" and 3 more files.
func nameFiles(names []string) string {
	named := names[:min(len(names), maxNamedFiles)]
	list := `"` + strings.Join(named, `", "`) + `"`
	if more := len(names) - len(named); more > 0 {
		list += " and " + render.Count(more, "more file")
	}
	return list
}

func (q *query) logIsEmpty() bool {
	days, _ := q.log.Days() // it only chooses a message
	return !slices.ContainsFunc(days, func(day store.Day) bool { return day.Info.Size() > 0 })
}

func (q *query) noteNoMatch() {
	if q.filter.IsZero() || q.logIsEmpty() {
		q.notef("no thoughts in %s yet; %s sets up your clients, %s checks them, and --log-dir reads another folder",
			q.dir, ownCommand("install"), ownCommand("doctor"))
		return
	}
	q.notef("no thoughts in %s match; %s", q.dir, q.adviceOnNoMatch())
}

func (q *query) adviceOnNoMatch() string {
	advice := "try fewer filters, or " + q.commandOnThisLog("sessions") + " to see what is there"
	switch {
	case q.repoWouldMatch():
		return "some from other folders or worktrees of that repository do, so try --repo in place of --project"
	case q.filter.Session != "":
		return advice + " (a session goes by its full id, or the short one in that list)"
	case q.filter.Project != "" || q.filter.Repo != "":
		return advice + " (thoughts from Claude Desktop, over HTTP or from the home folder have no project)"
	default:
		return advice
	}
}

// repoWouldMatch reports whether --repo would find what --project does not.
func (q *query) repoWouldMatch() bool {
	if q.filter.Project == "" || q.filter.Repo != "" {
		return false
	}
	wider := q.filter
	wider.Project = ""
	wider.Repo = store.RepoHolding(q.filter.Project)
	found, _, _ := q.log.Before(store.Place{}, wider).Any() // it is only advice
	return found
}
