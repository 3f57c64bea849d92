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

// An Entry is a thought and its place in the log.
type Entry struct {
	think.Thought
	Place Place
}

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
		if KeyOf(t) == p.key {
			at, found = l.span, true
		} else if t.Time.UnixMicro() > p.key.micros {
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
		if ok && KeyOf(t) == p.key {
			at, found = l.span, true
		}
	})
	return at, found, err
}
