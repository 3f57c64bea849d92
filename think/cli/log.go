package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/nearby"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
)

const (
	// defaultLast is how many thoughts are shown where all of them would flood the screen.
	defaultLast = 20

	notGiven = -1
)

type logOptions struct {
	filter                  store.Filter
	last                    int // or notGiven
	context                 int // or notGiven
	follow, quiet           bool
	oneline, json, markdown bool
}

func (a *app) logCommand() *cobra.Command {
	o := logOptions{last: notGiven, context: notGiven}
	cmd := &cobra.Command{
		Use:   "log [WORD...]",
		Short: "Print thoughts",
		Long: `Print the thoughts that have all the words and match all the filters, oldest
first. A quoted argument is a phrase. Aloud thoughts are marked 💭.

With -f, or with no filter on a terminal, it starts from the last 20. With
--session, it ends with the command that resumes that conversation.`,
		Example: `  think-mcp log renewLease deadlock -C 2
  think-mcp log --session 70472ec8
  think-mcp log --project . --since yesterday --until today
  think-mcp log -f --visibility aloud
  think-mcp log --session last --markdown`,
		Args: searchWords(&o.filter),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := atMostOne(cmd, "oneline", "json", "markdown"); err != nil {
				return err
			}
			if o.context != notGiven && len(o.filter.Search) == 0 {
				return errors.New("-C shows the thoughts around each match, so it needs a word or --search TEXT")
			}
			return a.log(cmd, o)
		},
	}
	addFilters(cmd, &o.filter)
	flags := cmd.Flags()
	flags.VarP(wholeNumber(&o.context, math.MaxInt32), "context", "C", "also `N` thoughts of its session around each match")
	flags.VarP(wholeNumber(&o.last, math.MaxInt32), "last", "n", "keep only the last `N` matches")
	flags.BoolVarP(&o.follow, "follow", "f", false, "go on printing thoughts as they come")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print nothing; exit 0 if one matches, else 1")
	flags.BoolVar(&o.oneline, "oneline", false, "one row for each thought")
	flags.BoolVar(&o.json, "json", false, "the stored records, one a line")
	flags.BoolVar(&o.markdown, "markdown", false, "a transcript to paste into a pull request")
	return cmd
}

func (a *app) log(cmd *cobra.Command, o logOptions) error {
	q, err := a.newQuery(o.filter)
	if err != nil {
		return err
	}
	switch {
	case o.follow:
		return q.followUntilStopped(cmd, o)
	case o.quiet:
		return q.anyMatch()
	default:
		return q.print(o)
	}
}

// anyMatch returns errNo if no thought matches.
func (q *query) anyMatch() error {
	q.noteUnreadFiles()
	found, skipped, err := q.log.Before(store.Place{}, q.filter).Any()
	if found || err != nil {
		return err
	}
	q.skipped = skipped
	_ = q.flush() // which tells of damaged lines, since the match may have been one of them
	return errNo
}

func (q *query) print(o logOptions) error {
	if o.last == 0 {
		return nil
	}
	wouldFlood := o.last == notGiven && q.filter.IsZero() && q.out.Width > 0
	if wouldFlood {
		o.last = defaultLast
	}

	log := q.newLog()
	show := o.format(log)
	var sessions store.Sessions
	lastSession := ""
	err := each(q, q.items(o), func(item render.Item) {
		show(item)
		lastSession = cmp.Or(item.Session, lastSession)
		if q.filter.Session != "" {
			sessions.Add(item.Thought)
		}
	})
	if err != nil {
		return err
	}
	for _, session := range sessions.List() { // more than one only if their short ids are the same
		o.printSessionEnd(log, session)
	}
	if err := q.finish(); err != nil {
		return err
	}

	if wouldFlood && q.found == defaultLast {
		q.notef("these are the last %d thoughts; -n or a filter such as --since today shows more", defaultLast)
	}
	q.suggestNextStep(o, lastSession)
	return nil
}

// suggestNextStep leads a person from a search to the conversation.
func (q *query) suggestNextStep(o logOptions, session string) {
	isForPerson := q.out.Width > 0 && !o.json && !o.markdown
	isSearch := len(q.filter.Search) > 0 && q.filter.Session == ""
	if isForPerson && isSearch && session != "" {
		q.notef("to read or resume the last of these conversations, run:")
		fmt.Fprintln(q.stderr, " ", render.Line(q.commandOnThisLog("log", "--session", store.ShortID(session))))
	}
}

// items finds the thoughts to print.
func (q *query) items(o logOptions) store.Pass[render.Item] {
	matches := q.log.All(q.filter)
	if o.last != notGiven {
		matches = q.log.Last(o.last, q.filter)
	}
	if o.context == notGiven {
		return asItems(matches, plainItem)
	}
	return asItems(nearby.New(q.log, q.filter, o.context).Around(matches), nearbyItem)
}

func asItems[T any](entries store.Pass[T], convert func(T) render.Item) store.Pass[render.Item] {
	return func(visit func(render.Item) error) (store.Skipped, error) {
		return entries.Each(func(e T) error { return visit(convert(e)) })
	}
}

func plainItem(e store.Entry) render.Item { return render.Item{Thought: e.Thought, Version: e.Version} }

func nearbyItem(e nearby.Entry) render.Item {
	item := plainItem(e.Entry)
	item.AfterGap = e.AfterGap
	item.Role = render.Context
	if e.IsMatch {
		item.Role = render.Match
	}
	return item
}

func (q *query) newLog() *render.Log {
	return &render.Log{Screen: q.out, Search: search.New(q.filter.Search...)}
}

func (o logOptions) format(log *render.Log) func(render.Item) {
	switch {
	case o.oneline:
		return log.Oneline
	case o.json:
		return log.JSON
	case o.markdown:
		return log.Markdown
	default:
		return log.Full
	}
}

func (o logOptions) printSessionEnd(log *render.Log, session *store.Session) {
	switch {
	case o.oneline, o.json: // scripts count on one thought a line
	case o.markdown:
		log.MarkdownSession(session)
	default:
		log.SessionDetails(session)
	}
}
