package cli

import (
	"iter"

	"think-mcp/think"
	"think-mcp/think/internal/render"
	"think-mcp/think/journal"
)

// A query is a reading command at work: the log, a filter, and the screen.
type query struct {
	*app
	*journal.Reader
	dir    string
	filter journal.Filter
	out    *render.Screen
	found  int
}

func (a *app) query(f journal.Filter) (*query, error) {
	collectLessOften()
	dir, err := a.logDir()
	return &query{app: a, Reader: journal.NewReader(dir), dir: dir, filter: f, out: a.screen()}, err
}

// each visits thoughts until they end, or nobody reads the output any more.
func (q *query) each(thoughts iter.Seq2[journal.Entry, error], visit func(think.Thought)) error {
	for e, err := range thoughts {
		if err != nil {
			_ = q.out.Flush()
			return err
		}
		q.found++
		if visit(e.Thought); q.out.Err() != nil {
			return q.out.Err()
		}
	}
	return nil
}

// flush prints the results so far, then what could not be read.
func (q *query) flush() error {
	if err := q.out.Flush(); err != nil {
		return err
	}
	if n := q.Skipped.Damaged; n > 0 {
		q.notef("skipped %s in %s", render.Count(n, "damaged line"), q.dir)
	}
	if n := q.Skipped.Newer; n > 0 {
		q.notef("met %s in a newer format version; upgrade think-mcp to read everything", render.Count(n, "line"))
	}
	q.Skipped = journal.Skipped{}
	return nil
}

// finish ends a query, and explains an empty result.
func (q *query) finish() error {
	if err := q.flush(); err != nil || q.found > 0 {
		return err
	}
	if usage, _ := q.Usage(); q.filter.IsZero() || usage.Bytes == 0 {
		q.notef("no thoughts in %s yet; think-mcp install sets up your clients, think-mcp doctor checks them", q.dir)
	} else {
		q.notef("no thoughts in %s match; try fewer filters, or think-mcp sessions to see what is there", q.dir)
	}
	return nil
}
