package store

import (
	"errors"
	"io/fs"
	"maps"
	"time"

	"think-mcp/think/internal/disk"
)

// A Follower finds the thoughts that are added to the log, each of them once,
// across midnight and through prunes. It polls, which works on every file system.
//
// Nothing rests on the order of times, so a clock that was wrong hides no thought
// and repeats none.
type Follower struct {
	reader *Reader
	filter Filter
	match  *Matcher

	oldestDay string // older files no longer grow, and are not followed
	days      map[string]*followedDay
}

// A followedDay is how far one file has been read.
type followedDay struct {
	info fs.FileInfo // of the file when it was last read to its end
	last Place       // to go on from

	// seen has the key of each of its thoughts. They tell what is new when a prune
	// has moved the lines, and the file has to be read from its start.
	seen map[Key]bool
}

// Follow returns a follower of the thoughts that match f from now on. If there is
// no [LastSession] yet, it follows the first that comes.
func (r *Reader) Follow(f Filter) (*Follower, error) {
	days, err := listDays(r.dir)
	if err != nil {
		return nil, err
	}
	f, err = r.Resolve(f)
	if err != nil {
		return nil, err
	}
	follower := &Follower{
		reader: r,
		filter: f,
		match:  f.Matcher(),
		days:   map[string]*followedDay{},
	}
	follower.forgetOldDays(days)
	_, err = follower.walkNew(func(Entry) error { return nil }) // what is there now is not new
	return follower, err
}

// Backlog finds the last n matches so far, which Poll will not repeat. Run it
// before the first Poll.
func (f *Follower) Backlog(n int) Pass[Entry] {
	return func(visit func(Entry) error) (Skipped, error) {
		return f.reader.Last(n, f.filter).Each(func(e Entry) error {
			f.MarkSeen(e)
			return visit(e)
		})
	}
}

// Poll finds the matches that were added since it last ran. While the log is quiet,
// it opens none of its files.
func (f *Follower) Poll() Pass[Entry] {
	return func(visit func(Entry) error) (Skipped, error) {
		return f.walkNew(func(e Entry) error {
			f.chooseLastSession(e)
			if !f.match.Match(e.Thought) {
				return nil
			}
			return visit(e)
		})
	}
}

// chooseLastSession makes a new thought's session the last one, if there was none.
func (f *Follower) chooseLastSession(e Entry) {
	if f.filter.Session != LastSession || e.Session == "" {
		return
	}
	if f.filter.choosingLastSession().Matcher().Match(e.Thought) {
		f.filter.Session = e.Session
		f.match = f.filter.Matcher()
	}
}

// walkNew visits every thought that it has not seen before, matching or not.
func (f *Follower) walkNew(visit func(Entry) error) (Skipped, error) {
	var skipped Skipped
	days, err := listDays(f.reader.dir)
	if err != nil {
		return skipped, err
	}
	for i, day := range days {
		if day < f.oldestDay {
			continue
		}
		inDay, err := f.walkNewInDay(day, i == len(days)-1, visit)
		skipped.add(inDay)
		prunedMeanwhile := isMissing(err) || errors.Is(err, disk.ErrReplaced)
		if err != nil && !prunedMeanwhile { // the next poll finds what is left of a pruned file
			return skipped, err
		}
	}
	f.forgetOldDays(days)
	return skipped, nil
}

func (f *Follower) walkNewInDay(day string, growing bool, visit func(Entry) error) (Skipped, error) {
	followed := f.day(day)
	info, err := disk.Stat(DayPath(f.reader.dir, day))
	if err != nil {
		return Skipped{}, err
	}
	looksUnchanged := followed.looksLike(info)
	if looksUnchanged && time.Since(info.ModTime()).Abs() > disk.FileTimeStep {
		return Skipped{}, nil
	}

	file, err := openDay(f.reader.dir, day, growing)
	if err != nil {
		return Skipped{}, err
	}
	defer file.Close()
	_, unmoved, err := file.findUnmoved(followed.last)
	if err != nil {
		return Skipped{}, err
	}

	s := f.reader.newScan(Filter{}, func(e Entry) error {
		followed.last = e.Place
		isNew := f.MarkSeen(e)
		if !isNew {
			return nil
		}
		return visit(e)
	})
	if unmoved {
		s.place = followed.last
	}
	if err := s.oneFile(file); err != nil {
		return s.skipped, err
	}
	followed.info = info
	if looksUnchanged {
		return Skipped{}, nil // the last poll counted its damage
	}
	return s.skipped, nil
}

func (d *followedDay) looksLike(info fs.FileInfo) bool {
	return d.info != nil && d.info.Size() == info.Size() && d.info.ModTime().Equal(info.ModTime())
}

// MarkSeen keeps Poll from finding a thought, and reports whether it was new.
func (f *Follower) MarkSeen(e Entry) (isNew bool) {
	if e.Place.day < f.oldestDay {
		return false
	}
	seen := f.day(e.Place.day).seen
	isNew = !seen[e.Place.key]
	seen[e.Place.key] = true
	return isNew
}

func (f *Follower) day(day string) *followedDay {
	if f.days[day] == nil {
		f.days[day] = &followedDay{seen: map[Key]bool{}}
	}
	return f.days[day]
}

// forgetOldDays stops following the files before yesterday's, except the newest.
func (f *Follower) forgetOldDays(days []string) {
	if len(days) == 0 {
		return
	}
	newest := days[len(days)-1]
	yesterday := dayOf(time.Now().Add(-24 * time.Hour))
	f.oldestDay = max(f.oldestDay, min(newest, yesterday))
	maps.DeleteFunc(f.days, func(day string, _ *followedDay) bool { return day < f.oldestDay })
}
