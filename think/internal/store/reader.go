package store

import (
	"context"
	"errors"
	"iter"
	"time"
)

// clockTolerance is how far ahead another machine's clock may be before its
// thoughts count as dated in the future.
const clockTolerance = time.Minute

// A Reader reads the log. It takes no lock and holds only a few blocks of the
// log in memory. Its sequences end after their first error. It is not safe for
// concurrent use, but costs nothing to make.
type Reader struct {
	// Skipped adds up, as each sequence ends, the lines that it could not read.
	Skipped Skipped

	dir string
	ctx context.Context
}

// Skipped counts the lines that a reader could not read in full.
type Skipped struct {
	Damaged int // torn, or not a record
	Newer   int // in a later format; shown if they have a time and a text
}

func (s *Skipped) add(more Skipped) {
	s.Damaged += more.Damaged
	s.Newer += more.Newer
}

// NewReader returns a reader for the log in dir, which need not exist.
func NewReader(dir string) *Reader { return &Reader{dir: dir, ctx: context.Background()} }

// WithContext returns a new reader of the same log, whose sequences end with
// ctx's error soon after ctx is done, even if nothing matches meanwhile.
func (r *Reader) WithContext(ctx context.Context) *Reader { return &Reader{dir: r.dir, ctx: ctx} }

// All returns the thoughts that match f, oldest first.
func (r *Reader) All(f Filter) iter.Seq2[Entry, error] { return r.After(Place{}, f) }

// After returns the thoughts after p that match f, oldest first.
func (r *Reader) After(p Place, f Filter) iter.Seq2[Entry, error] {
	return r.sequence(func(visit visitor) (Skipped, error) { return r.walk(p, forward, f, visit) })
}

// Before returns the thoughts before p that match f, newest first.
func (r *Reader) Before(p Place, f Filter) iter.Seq2[Entry, error] {
	return r.sequence(func(visit visitor) (Skipped, error) { return r.walk(p, backward, f, visit) })
}

// Last returns the last n thoughts that match f, oldest first.
func (r *Reader) Last(n int, f Filter) iter.Seq2[Entry, error] {
	return r.sequence(func(visit visitor) (Skipped, error) { return r.walkLast(n, f, visit) })
}

// InDay returns the thoughts in one of [Reader.Days] that match f, in the file's order.
func (r *Reader) InDay(day Day, f Filter) iter.Seq2[Entry, error] {
	return r.sequence(func(visit visitor) (Skipped, error) {
		s := r.newScan(f, visit)
		err := s.oneDay(day.Date, day.newest)
		return s.skipped, err
	})
}

// Resolve returns f with [LastSession] replaced by that session's id, if there
// is such a session.
func (r *Reader) Resolve(f Filter) (Filter, error) {
	if f.Session != LastSession {
		return f, nil
	}
	choosing := f.choosingLastSession()
	future := time.Now().Add(clockTolerance)
	if choosing.Until.IsZero() || choosing.Until.After(future) {
		choosing.Until = future
	}

	// The latest thought is in the newest file that has any, but may be anywhere in
	// it, as when two machines' files were joined.
	var latest *Entry
	_, err := r.walk(Place{}, backward, choosing, func(e Entry) error {
		if latest != nil && e.Place.day != latest.Place.day {
			return errStop
		}
		if e.Session != "" && (latest == nil || e.Time.After(latest.Time)) {
			latest = new(e)
		}
		return nil
	})
	if latest != nil {
		f.Session = latest.Session
	}
	return f, err
}

// A visitor is called with each thought of a walk. An error from it ends the walk.
type visitor func(Entry) error

// errStop is how a visitor ends a walk when it has seen enough.
var errStop = errors.New("stop")

// sequence turns a walk into an iterator.
func (r *Reader) sequence(walk func(visitor) (Skipped, error)) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		wanted := true
		skipped, err := walk(func(e Entry) error {
			wanted = yield(e, nil)
			if !wanted {
				return errStop
			}
			return nil
		})
		r.Skipped.add(skipped)
		if wanted && err != nil {
			yield(Entry{}, err)
		}
	}
}

func (r *Reader) newScan(f Filter, visit visitor) *scan {
	return &scan{ctx: r.ctx, dir: r.dir, match: f.Matcher(), visit: visit}
}

// walk visits the thoughts beyond a place that match f.
func (r *Reader) walk(from Place, way direction, f Filter, visit visitor) (Skipped, error) {
	f, err := r.Resolve(f)
	if err != nil {
		return Skipped{}, err
	}
	s := r.newScan(f, visit)
	s.place = from
	s.direction = way
	err = s.allDays()
	return s.skipped, ignoreStop(err)
}

// walkLast goes back n matches, and then forward over them, so that it holds none.
func (r *Reader) walkLast(n int, f Filter, visit visitor) (Skipped, error) {
	f, err := r.Resolve(f)
	if err != nil || n <= 0 {
		return Skipped{}, err
	}

	var oldest Entry
	count := 0
	skipped, err := r.walk(Place{}, backward, f, func(e Entry) error {
		oldest = e
		count++
		if count == n {
			return errStop
		}
		return nil
	})
	if err != nil || count == 0 {
		return skipped, err
	}

	// Thoughts that have come since are left out, or there would be more than n.
	left := count
	visitUntilDone := func(e Entry) error {
		if err := visit(e); err != nil {
			return err
		}
		left--
		if left == 0 {
			return errStop
		}
		return nil
	}
	err = visitUntilDone(oldest)
	if err == nil {
		_, err = r.walk(oldest.Place, forward, f, visitUntilDone) // the way back met the same damage
	}
	return skipped, ignoreStop(err)
}

func ignoreStop(err error) error {
	if errors.Is(err, errStop) {
		return nil
	}
	return err
}
