package web

import (
	"context"
	"slices"
	"time"

	"think-mcp/think/internal/store"
)

// A period is the time from since up to until. A zero time is no bound.
type period struct {
	since, until time.Time
}

func utcDay(date string) period {
	midnight, _ := time.Parse(time.DateOnly, date) // the store lists only dates
	return period{since: midnight, until: midnight.AddDate(0, 0, 1)}
}

func (p period) contains(t time.Time) bool { return !t.Before(p.since) && t.Before(p.until) }

// periods returns the stretches of the log that can hold what s selects, oldest
// first. They leave out the files that are known to hold nothing of it, or to be
// unreadable. It reads no file, so it does not wait for the first summaries.
func (c *summaryCache) periods(s selection) ([]period, error) {
	files, err := listFiles(c.dir)
	if err != nil {
		return nil, err
	}
	wholeLog := []period{{}}
	origins := s.originFilter().Matcher()
	var periods []period
	leftOutAny, leftOutLast := false, true
	for _, file := range files {
		known := c.lookUp(file)
		switch {
		case known != nil && known.misfiled: // times do not say which file a thought is in
			return wholeLog, nil
		case known != nil && !known.holds(s, origins):
			leftOutAny, leftOutLast = true, true
		case leftOutLast:
			periods = append(periods, utcDay(file.Date))
			leftOutLast = false
		default:
			periods[len(periods)-1].until = utcDay(file.Date).until
		}
	}
	if !leftOutAny {
		return wholeLog, nil
	}
	return periods, nil
}

// holds reports whether the file has a thought that s selects.
func (sum *summary) holds(s selection, origins *store.Matcher) bool {
	day := s.localDay()
	for _, g := range sum.groups {
		isAnotherDay := day != "" && g.day != day
		if isAnotherDay || !s.hasVisibility(g.visibility) || !origins.Match(g.thought()) {
			continue
		}
		for _, session := range g.sessions {
			if s.hasSession(session.Key()) {
				return true
			}
		}
	}
	return false
}

// narrow returns f limited to the period.
func (p period) narrow(f store.Filter) store.Filter {
	if p.since.After(f.Since) {
		f.Since = p.since
	}
	if !p.until.IsZero() && (f.Until.IsZero() || p.until.Before(f.Until)) {
		f.Until = p.until
	}
	return f
}

// A selectedLog reads the thoughts that a selection selects, and only the periods that can hold them.
type selectedLog struct {
	reader    *store.Reader
	selection selection
	periods   []period
}

func (v *Viewer) openLog(ctx context.Context, s selection) (selectedLog, error) {
	periods, err := v.cacheFor(s.search).periods(s)
	return selectedLog{reader: store.NewReader(v.dir).WithContext(ctx), selection: s, periods: periods}, err
}

// before returns up to limit thoughts before a place, oldest first, and whether there are more.
func (l selectedLog) before(place store.Place, limit int) (entries []store.Entry, more bool, err error) {
	newestFirst := slices.Clone(l.periods)
	slices.Reverse(newestFirst)
	entries, more, err = l.take(l.reader.Before, place, newestFirst, limit)
	slices.Reverse(entries)
	return entries, more, err
}

// after returns up to limit thoughts after a place, oldest first, and whether there are more.
func (l selectedLog) after(place store.Place, limit int) (entries []store.Entry, more bool, err error) {
	return l.take(l.reader.After, place, l.periods, limit)
}

// A walk is [store.Reader.Before] or [store.Reader.After].
type walk func(store.Place, store.Filter) store.Pass[store.Entry]

func (l selectedLog) take(read walk, from store.Place, periods []period, limit int) (entries []store.Entry, more bool, err error) {
	collect := func(entry store.Entry) error {
		if !l.selection.hasSession(store.SessionOf(entry.Thought)) {
			return nil
		}
		if len(entries) == limit {
			more = true
			return store.ErrStop
		}
		entries = append(entries, entry)
		return nil
	}
	for _, p := range periods {
		_, err = read(from, p.narrow(l.selection.filter())).Each(collect)
		if more || err != nil {
			break
		}
	}
	return entries, more, err
}
