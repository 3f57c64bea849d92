package journal

import (
	"hash/maphash"
	"io/fs"
	"iter"
	"maps"
	"os"
	"time"
)

// A Follower finds the thoughts that are added to the log, each of them once,
// across midnight and through prunes. It polls, which works on every file system.
type Follower struct {
	reader *Reader
	filter Filter
	match  *Matcher // of all the filter but a LastSession that does not exist yet
	seed   maphash.Seed
	first  string // the oldest day that can still grow
	days   map[string]*followedDay
}

// A followedDay is how far one file has been read. Nothing rests on the order of
// times, so a clock that was wrong hides no thought and repeats none.
type followedDay struct {
	info fs.FileInfo         // when it was last read to its end
	last Place               // to go on from, unless a prune has moved it
	seen map[uint64]struct{} // for then: the hashes of all its thoughts
}

// Follow returns a follower of the thoughts that match f from now on.
func (r *Reader) Follow(f Filter) (*Follower, error) {
	days, err := listDays(r.dir)
	if err == nil {
		f, err = r.Resolve(f)
	}
	if err != nil {
		return nil, err
	}
	fl := &Follower{reader: NewReader(r.dir), filter: f, seed: maphash.MakeSeed(), days: map[string]*followedDay{}}
	if f.Session == LastSession {
		f.Session = ""
	}
	fl.match = f.Matcher()
	fl.forgetOldDays(days)
	err = fl.poll(func(Entry) error { return nil })
	fl.reader = r // only now, as old damage is none of its business
	return fl, err
}

// Backlog returns the last n matches so far, which Poll will not repeat. Call it
// before the first Poll.
func (fl *Follower) Backlog(n int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for e, err := range fl.reader.Last(n, fl.filter) {
			if e.Place.day >= fl.first {
				fl.see(e)
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

// Poll returns the matches that were added since the last poll. While the log
// is quiet, it opens none of its files.
func (fl *Follower) Poll() iter.Seq2[Entry, error] { return sequence(fl.poll) }

func (fl *Follower) poll(visit func(Entry) error) error {
	days, err := listDays(fl.reader.dir)
	for i, day := range days {
		if day >= fl.first {
			if err := fl.pollDay(day, i == len(days)-1, visit); ignoreMissing(err) != nil {
				return err
			}
		}
	}
	fl.forgetOldDays(days)
	return err
}

func (fl *Follower) pollDay(day string, newest bool, visit func(Entry) error) error {
	d := fl.day(day)
	info, err := os.Stat(dayPath(fl.reader.dir, day))
	if err != nil {
		return err
	}
	reader := fl.reader
	if d.info != nil && d.info.Size() == info.Size() && d.info.ModTime().Equal(info.ModTime()) {
		// File times are coarse, so a file that changed just now may have done so again unseen.
		if time.Since(info.ModTime()).Abs() > 2*time.Second {
			return nil
		}
		reader = NewReader(reader.dir) // not to count its damage twice
	}
	file, err := openDay(fl.reader.dir, day, newest)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, unmoved := file.lineAt(d.last); !unmoved {
		d.last = Place{}
	}
	err = reader.scan(file, d.last, &Matcher{}, forward, func(e Entry) error {
		if d.last = e.Place; fl.see(e) && fl.selects(e) {
			return visit(e)
		}
		return nil
	})
	if err == nil {
		d.info = info
	}
	return err
}

// selects tests a new thought. If there was no last session to follow, the first
// that matches becomes it.
func (fl *Follower) selects(e Entry) bool {
	if !fl.match.Match(e.Thought) {
		return false
	}
	if fl.filter.Session == LastSession && e.Session != "" {
		fl.filter.Session = e.Session
		fl.match = fl.filter.Matcher()
	}
	return fl.filter.Session != LastSession
}

// see notes a thought, and reports whether it is new.
func (fl *Follower) see(e Entry) bool {
	seen := fl.day(e.Place.day).seen
	count := len(seen)
	seen[maphash.Comparable(fl.seed, [3]any{e.ID, e.Place.micros, e.Text})] = struct{}{}
	return len(seen) > count
}

func (fl *Follower) day(day string) *followedDay {
	if fl.days[day] == nil {
		fl.days[day] = &followedDay{seen: map[uint64]struct{}{}}
	}
	return fl.days[day]
}

// forgetOldDays stops following the files before yesterday's, but for the newest.
func (fl *Follower) forgetOldDays(days []string) {
	if len(days) > 0 {
		fl.first = max(fl.first, min(days[len(days)-1], dayOf(time.Now().Add(-24*time.Hour))))
		maps.DeleteFunc(fl.days, func(day string, _ *followedDay) bool { return day < fl.first })
	}
}
