package store

import (
	"context"
	"errors"
	"time"
)

// clockTolerance is how far ahead another machine's clock may be before its
// thoughts count as dated in the future.
const clockTolerance = time.Minute

// A Reader reads the log. It takes no lock, holds only a few blocks of the log in
// memory, and keeps nothing from one pass to the next.
type Reader struct {
	dir string
	ctx context.Context
}

// NewReader returns a reader for the log in dir, which need not exist.
func NewReader(dir string) *Reader { return &Reader{dir: dir, ctx: context.Background()} }

// WithContext returns a reader of the same log, whose passes end with ctx's error
// soon after ctx is done, even if nothing matches meanwhile.
func (r *Reader) WithContext(ctx context.Context) *Reader { return &Reader{dir: r.dir, ctx: ctx} }

// A Pass reads the log anew each time that it is run, and calls visit with what it
// finds. An error from visit ends it. It returns the lines that it could not read.
type Pass[T any] func(visit func(T) error) (Skipped, error)

// ErrStop is how a visitor ends a pass when it has seen enough.
var ErrStop = errors.New("stop")

// Each runs the pass. To end with [ErrStop] is no error.
func (p Pass[T]) Each(visit func(T) error) (Skipped, error) {
	skipped, err := p(visit)
	if errors.Is(err, ErrStop) {
		return skipped, nil
	}
	return skipped, err
}

// Any runs the pass until it finds something.
func (p Pass[T]) Any() (found bool, skipped Skipped, err error) {
	skipped, err = p.Each(func(T) error {
		found = true
		return ErrStop
	})
	return found, skipped, err
}

// Skipped counts the lines that a pass could not read in full.
type Skipped struct {
	Damaged int // torn, or not a record
	Newer   int // in a later format; shown if they have a time and a text
}

func (s *Skipped) add(more Skipped) {
	s.Damaged += more.Damaged
	s.Newer += more.Newer
}

// All finds the thoughts that match f, oldest first.
func (r *Reader) All(f Filter) Pass[Entry] { return r.After(Place{}, f) }

// After finds the thoughts after p that match f, oldest first.
func (r *Reader) After(p Place, f Filter) Pass[Entry] { return r.pass(f, course{place: p}) }

// Before finds the thoughts before p that match f, newest first.
func (r *Reader) Before(p Place, f Filter) Pass[Entry] {
	return r.pass(f, course{place: p, direction: backward})
}

// pass returns the pass that scans all the days.
func (r *Reader) pass(f Filter, start course) Pass[Entry] {
	return func(visit func(Entry) error) (Skipped, error) {
		f, err := r.Resolve(f)
		if err != nil {
			return Skipped{}, err
		}
		s := r.newScan(f, visit)
		s.course = start
		err = s.allDays()
		return s.skipped, err
	}
}

// Lines is [Reader.All] for a prune. Each entry has its line, and those that are not
// thoughts come too, unless they are certain not to match.
func (r *Reader) Lines(f Filter) Pass[Entry] {
	return r.pass(f, course{withLines: true})
}

// InDay finds the thoughts in one of [Reader.Days] that match f, in the file's order.
func (r *Reader) InDay(day Day, f Filter) Pass[Entry] {
	return func(visit func(Entry) error) (Skipped, error) {
		s := r.newScan(f, visit)
		err := s.oneDay(day.Date, day.newest)
		return s.skipped, err
	}
}

func (r *Reader) newScan(f Filter, visit func(Entry) error) *scan {
	return &scan{ctx: r.ctx, dir: r.dir, match: f.Matcher(), visit: visit}
}

// Last finds the last n thoughts that match f, oldest first. It goes back n matches,
// and then forward over them, so that it holds none.
func (r *Reader) Last(n int, f Filter) Pass[Entry] {
	return func(visit func(Entry) error) (Skipped, error) {
		f, err := r.Resolve(f)
		if err != nil || n <= 0 {
			return Skipped{}, err
		}
		var oldest Entry
		count := 0
		skipped, err := r.Before(Place{}, f).Each(stopAfter(n, func(e Entry) error {
			oldest = e
			count++
			return nil
		}))
		if err != nil || count == 0 {
			return skipped, err
		}

		// Thoughts that have come since are left out, or there would be more than n.
		visit = stopAfter(count, visit)
		if err := visit(oldest); err != nil {
			return skipped, err
		}
		_, err = r.After(oldest.Place, f).Each(visit) // the way back met the same damage
		return skipped, err
	}
}

func stopAfter(n int, visit func(Entry) error) func(Entry) error {
	return func(e Entry) error {
		if err := visit(e); err != nil {
			return err
		}
		n--
		if n == 0 {
			return ErrStop
		}
		return nil
	}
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
	_, err := r.Before(Place{}, choosing).Each(func(e Entry) error {
		if latest != nil && e.Place.day != latest.Place.day {
			return ErrStop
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
