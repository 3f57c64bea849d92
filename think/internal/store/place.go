package store

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
	"time"

	"think-mcp/think"
)

// A Key is equal for two records of the same thought, wherever they stand.
type Key struct {
	micros int64
	sum    uint64
}

// KeyOf goes by a thought's time and id. Where it has no id, its origin and its text
// stand in for that.
func KeyOf(t think.Thought) Key {
	sum := fnv.New64a()
	if t.ID != "" {
		sum.Write([]byte(t.ID))
	} else {
		sum.Write([]byte(t.Session + zero + t.Client + zero + t.Text))
	}
	return Key{micros: t.Time.UnixMicro(), sum: sum.Sum64()}
}

func (k Key) String() string { return fmt.Sprintf("%d_%x", k.micros, k.sum) }

// A Place is where a thought stands in the log. It stays good when the log is
// pruned, even of that thought. The zero Place is beyond either end.
type Place struct {
	day    string
	offset int64 // only a hint, since a prune moves lines
	key    Key
}

// Day returns the date of the file that p is in.
func (p Place) Day() string { return p.day }

// String returns p in the form that [ParsePlace] reads.
func (p Place) String() string { return fmt.Sprintf("%s_%d_%s", p.day, p.offset, p.key) }

// ParsePlace reads what [Place.String] wrote. Empty means the zero Place.
func ParsePlace(s string) (Place, error) {
	if s == "" {
		return Place{}, nil
	}
	invalid := fmt.Errorf("%q is not a place in the log", s)
	parts := strings.Split(s, "_")
	if len(parts) != 4 {
		return Place{}, invalid
	}
	_, dayErr := time.Parse(time.DateOnly, parts[0])
	offset, offsetErr := strconv.ParseUint(parts[1], 10, 62) // with room to add to it
	micros, timeErr := strconv.ParseInt(parts[2], 10, 64)
	sum, sumErr := strconv.ParseUint(parts[3], 16, 64)
	if cmp.Or(dayErr, offsetErr, timeErr, sumErr) != nil {
		return Place{}, invalid
	}
	return Place{day: parts[0], offset: int64(offset), key: Key{micros, sum}}, nil
}

// locate returns the bytes that p's line takes up now. If that line was erased,
// it returns the empty span before the first later thought.
func (f DayFile) locate(p Place) (Span, error) {
	at, found, err := f.findUnmoved(p)
	if found || err != nil {
		return at, err
	}
	firstLater := f.size
	err = f.EachLine(f.Whole(), func(l Line) {
		e := unmarshal(l.Text)
		if !e.IsThought() || found {
			return
		}
		if KeyOf(e.Thought) == p.key {
			at, found = l.Span, true
		} else if e.Time.UnixMicro() > p.key.micros {
			firstLater = min(firstLater, l.Start)
		}
	})
	if !found {
		at = Span{firstLater, firstLater}
	}
	return at, err
}

// findUnmoved returns the bytes of p's line, if that is still where it was.
func (f DayFile) findUnmoved(p Place) (at Span, found bool, err error) {
	err = f.EachLine(Span{p.offset, p.offset + 1}, func(l Line) {
		e := unmarshal(l.Text)
		if e.IsThought() && KeyOf(e.Thought) == p.key {
			at, found = l.Span, true
		}
	})
	return at, found, err
}
