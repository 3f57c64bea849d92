package store

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"think-mcp/think"
)

// An Entry is a thought and its place in the log.
type Entry struct {
	think.Thought
	Place Place
}

// A Place is where a thought stands in the log. It stays good when the log is
// pruned, even of that thought. The zero Place is beyond either end.
type Place struct {
	day    string
	offset int64 // only a hint, since a prune moves lines
	micros int64 // the thought's time
	id     string
}

func (f dayFile) entry(l line, t think.Thought) Entry {
	place := Place{day: f.day, offset: l.start, micros: t.Time.UnixMicro(), id: t.ID}
	return Entry{Thought: t, Place: place}
}

// String returns p in the form that [ParsePlace] reads.
func (p Place) String() string {
	return fmt.Sprintf("%s_%d_%d_%s", p.day, p.offset, p.micros, p.id)
}

// ParsePlace reads what [Place.String] wrote. Empty means the zero Place.
func ParsePlace(s string) (Place, error) {
	if s == "" {
		return Place{}, nil
	}
	invalid := fmt.Errorf("%q is not a place in the log", s)
	parts := strings.SplitN(s, "_", 4)
	if len(parts) != 4 {
		return Place{}, invalid
	}
	_, dayErr := time.Parse(time.DateOnly, parts[0])
	offset, offsetErr := strconv.ParseUint(parts[1], 10, 62) // with room to add to it
	micros, timeErr := strconv.ParseInt(parts[2], 10, 64)
	if cmp.Or(dayErr, offsetErr, timeErr) != nil {
		return Place{}, invalid
	}
	return Place{day: parts[0], offset: int64(offset), micros: micros, id: parts[3]}, nil
}

func (p Place) isOf(t think.Thought) bool { return t.Time.UnixMicro() == p.micros && t.ID == p.id }

// locate returns the bytes that p's line takes up now. If that line was erased,
// it returns the empty span before the first later thought.
func (f dayFile) locate(p Place) (span, error) {
	at, found, err := f.findUnmoved(p)
	if found || err != nil {
		return at, err
	}
	firstLater := f.size
	err = f.eachLine(f.whole(), func(l line) {
		t, _, ok := unmarshal(l.text)
		if !ok || found {
			return
		}
		if p.isOf(t) {
			at, found = l.span, true
		} else if t.Time.UnixMicro() > p.micros {
			firstLater = min(firstLater, l.start)
		}
	})
	if !found {
		at = span{firstLater, firstLater}
	}
	return at, err
}

// findUnmoved returns the bytes of p's line, if that is still where it was.
func (f dayFile) findUnmoved(p Place) (at span, found bool, err error) {
	err = f.eachLine(span{p.offset, p.offset + 1}, func(l line) {
		t, _, ok := unmarshal(l.text)
		if ok && p.isOf(t) {
			at, found = l.span, true
		}
	})
	return at, found, err
}
