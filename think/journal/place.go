package journal

import (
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
	offset int64 // only a hint: a prune moves lines
	micros int64
	id     string
}

func (f dayFile) entry(l line, t think.Thought) Entry {
	return Entry{t, Place{day: f.day, offset: l.start, micros: t.Time.UnixMicro(), id: t.ID}}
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
	if parts := strings.SplitN(s, "_", 4); len(parts) == 4 {
		_, dayErr := time.Parse(time.DateOnly, parts[0])
		offset, offsetErr := strconv.ParseUint(parts[1], 10, 62)
		micros, timeErr := strconv.ParseInt(parts[2], 10, 64)
		if dayErr == nil && offsetErr == nil && timeErr == nil {
			return Place{day: parts[0], offset: int64(offset), micros: micros, id: parts[3]}, nil
		}
	}
	return Place{}, fmt.Errorf("%q is not a place in the log", s)
}

func (p Place) holds(t think.Thought) bool { return t.Time.UnixMicro() == p.micros && t.ID == p.id }

// lineAt returns the end of p's line, if that is still where it was.
func (f dayFile) lineAt(p Place) (end int64, ok bool) {
	_ = f.eachLine(p.offset, p.offset+1, func(l line) { // the next read meets the same error
		t, _, read := unmarshal(l.text)
		end, ok = l.end, read && p.holds(t)
	})
	return end, ok
}

// locate returns the bytes that p's line takes up now. If that line was erased,
// it returns the empty span before the first later thought.
func (f dayFile) locate(p Place) (start, end int64, err error) {
	if end, ok := f.lineAt(p); ok {
		return p.offset, end, nil
	}
	start, end = f.size, f.size
	err = f.eachLine(0, f.size, func(l line) {
		switch t, _, ok := unmarshal(l.text); {
		case !ok || start < end: // found already
		case p.holds(t):
			start, end = l.start, l.end
		case t.Time.UnixMicro() > p.micros && l.start < start:
			start, end = l.start, l.start
		}
	})
	return start, end, err
}
