package cli

import (
	"time"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/nearby"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/store"
)

const pollInterval = 100 * time.Millisecond

// followUntilStopped runs log -f.
func (q *query) followUntilStopped(cmd *cobra.Command, o logOptions) error {
	ctx, stop := untilStopped(cmd)
	defer stop()
	q.noteUnreadFiles()

	follow := q.follow
	if o.quiet {
		follow = q.waitForMatch
	}
	// It runs apart, since a write to a pipe that nobody reads cannot be interrupted.
	finished := make(chan error, 1)
	go func() { finished <- follow(o) }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
	}
	if o.quiet {
		return errNo
	}
	return nil
}

// follow prints thoughts as they come, for as long as somebody reads them.
func (q *query) follow(o logOptions) error {
	items, poll, err := q.startFollowing(o)
	if err != nil {
		return err
	}
	if o.last == notGiven {
		q.notef("following %s, starting from the last %d thoughts that match; Ctrl-C stops", q.dir, defaultLast)
	}
	show := o.format(q.newLog())
	for !readerLeft(q.stdout) {
		q.out.Width = q.width() // the window may have been resized
		if err := each(q, items, show); err != nil {
			return err
		}
		if err := q.flush(); err != nil {
			return err
		}
		time.Sleep(pollInterval)
		items = poll
	}
	return nil
}

func (q *query) waitForMatch(o logOptions) error {
	o.context = notGiven
	items, poll, err := q.startFollowing(o)
	if err != nil {
		return err
	}
	for {
		found, _, err := items.Any()
		if found || err != nil {
			return err
		}
		time.Sleep(pollInterval)
		items = poll
	}
}

// startFollowing returns the thoughts to begin with, and a pass that gives the new
// ones each time that it is run.
func (q *query) startFollowing(o logOptions) (backlog, poll store.Pass[render.Item], err error) {
	last := o.last
	if last == notGiven {
		last = defaultLast
	}
	if o.context != notGiven {
		search := nearby.New(q.log, q.filter, o.context)
		news, err := search.Follow()
		return asItems(search.Around(q.log.Last(last, q.filter)), nearbyItem), asItems(news, nearbyItem), err
	}
	follower, err := q.log.Follow(q.filter)
	if err != nil {
		return nil, nil, err
	}
	return asItems(follower.Backlog(last), plainItem), asItems(follower.Poll(), plainItem), nil
}
