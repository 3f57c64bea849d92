package journal

import (
	"io/fs"
	"iter"
	"os"
	"time"
)

// A Follower finds the thoughts that are added to the log, each of them once,
// across midnight and through prunes. It polls, which works on every file system.
type Follower struct {
	reader *Reader
	filter Filter
	first  string // the oldest day that can still grow

	// Each file has its own place, so one dated by a wrong clock hides no other.
	places map[string]Place
	seen   map[string]fs.FileInfo // each file when it was last read to its end
}

// Follow returns a follower of the thoughts that match f from now on.
func (r *Reader) Follow(f Filter) (*Follower, error) {
	days, err := listDays(r.dir)
	if err != nil {
		return nil, err
	}
	if f, err = r.Resolve(f); err != nil {
		return nil, err
	}
	fl := &Follower{reader: r, filter: f, places: map[string]Place{}, seen: map[string]fs.FileInfo{}}
	if len(days) > 0 {
		fl.first = min(days[len(days)-1], dayOf(time.Now().Add(-24*time.Hour)))
	}
	return fl, r.eachDay(Filter{}, fl.first, forward, func(file dayFile) error {
		for e, err := range sequence(func(visit func(Entry) error) error {
			return NewReader(r.dir).scan(file, Place{}, &Matcher{}, backward, visit)
		}) {
			fl.places[file.day] = e.Place
			return err
		}
		return nil
	})
}

// Backlog returns the last n matches so far, which Poll will not repeat. Call it
// before the first Poll.
func (fl *Follower) Backlog(n int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for e, err := range fl.reader.Last(n, fl.filter) {
			if p := fl.places[e.Place.day]; e.Place.offset > p.offset || e.Place.micros > p.micros {
				fl.places[e.Place.day] = e.Place
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

// Poll returns the matches that were added since the last poll. If there are
// none, it opens no file of the log.
func (fl *Follower) Poll() iter.Seq2[Entry, error] {
	return sequence(func(visit func(Entry) error) error {
		days, err := listDays(fl.reader.dir)
		for i, day := range days {
			if day >= fl.first {
				if err := fl.pollDay(day, i == len(days)-1, visit); ignoreMissing(err) != nil {
					return err
				}
			}
		}
		return err
	})
}

func (fl *Follower) pollDay(day string, newest bool, visit func(Entry) error) error {
	info, err := os.Stat(dayPath(fl.reader.dir, day))
	if err != nil {
		return err
	}
	if old := fl.seen[day]; old != nil && old.Size() == info.Size() && old.ModTime().Equal(info.ModTime()) {
		return nil
	}
	file, err := openDay(fl.reader.dir, day, newest)
	if err != nil {
		return err
	}
	defer file.Close()
	if fl.filter, err = fl.reader.Resolve(fl.filter); err != nil { // the last session may only now exist
		return err
	}
	m := fl.filter.Matcher()
	err = fl.reader.scan(file, fl.places[day], &Matcher{}, forward, func(e Entry) error {
		fl.places[day] = e.Place // whether it matches or not, so it is read only once
		if !m.Match(e.Thought) {
			return nil
		}
		return visit(e)
	})
	if err == nil {
		fl.seen[day] = info
	}
	return err
}
