// Package prune erases lines from the log's day files, beside running writers and
// readers. It first makes a plan, which changes nothing, and then applies it.
package prune

import (
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"os"
	"regexp"
	"slices"

	"github.com/goccy/go-json"

	"think-mcp/think"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
)

// A Plan is to erase certain lines of the log. It knows them by their exact bytes, so
// whatever is written or pruned meanwhile, it erases no others.
type Plan struct {
	Planned Lines // what it will erase
	Kept    int   // lines that it cannot read, and will keep

	dir  string
	seed maphash.Seed
	days []*plannedDay
	sync func(*os.File) error // flushes a file to disk
}

// Lines counts lines of the log.
type Lines struct {
	Thoughts int
	Damaged  int // lines that cannot be read as a thought
}

func (l *Lines) count(isThought bool) {
	if isThought {
		l.Thoughts++
	} else {
		l.Damaged++
	}
}

// A plannedDay is the lines to erase from one file.
type plannedDay struct {
	day    string
	hashes []uint64 // of the lines
	bytes  int64    // that they take up
}

// Matching plans to erase the thoughts in dir that match f, and passes each to show.
// If f only searches, damaged lines that hold its texts go too, and are shown as
// thoughts with no time.
//
// It refuses the zero filter, and a session's short id that fits more than one.
func Matching(dir string, f store.Filter, show func(think.Thought)) (*Plan, error) {
	if f.IsZero() || slices.Contains(f.Search, "") {
		return nil, errors.New("a prune needs a filter, and no empty search")
	}
	terms := search.New(f.Search...)
	escapes := regexp.MustCompile(`(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+`)
	// Only a damaged line's text can be tested, so no filter but a search can select it.
	isSelected := func(unreadable store.Entry) bool {
		if unreadable.IsNewer() || !f.GoesByTextAlone() {
			return false
		}
		line := []byte(unreadable.Line)
		return terms.AllIn(line) || terms.AllIn(escapes.ReplaceAllFunc(line, unescapeJSON))
	}

	sessions := map[string]bool{}
	plan, err := newPlan(dir, f, isSelected, func(t think.Thought) {
		if f.Session != "" {
			sessions[t.Session] = true
		}
		show(t)
	})
	if len(sessions) > 1 {
		ids := slices.Sorted(maps.Keys(sessions))
		return nil, fmt.Errorf("session %q fits more than one id, %q; give one of them in full", f.Session, ids)
	}
	return plan, err
}

// Everything is like [Matching], but plans to erase every line, whether it can be
// read or not.
func Everything(dir string, show func(think.Thought)) (*Plan, error) {
	return newPlan(dir, store.Filter{}, func(store.Entry) bool { return true }, show)
}

func newPlan(dir string, f store.Filter, isSelected func(unreadable store.Entry) bool, show func(think.Thought)) (*Plan, error) {
	p := &Plan{dir: dir, seed: maphash.MakeSeed(), sync: (*os.File).Sync}
	_, err := store.NewReader(dir).Lines(f).Each(func(e store.Entry) error {
		switch {
		case e.IsThought():
			p.add(e)
			show(e.Thought)
		case isSelected(e):
			p.add(e)
			show(think.Thought{Text: e.Line})
		default:
			p.Kept++
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// add takes the lines in the log's order.
func (p *Plan) add(e store.Entry) {
	isNewDay := len(p.days) == 0 || p.days[len(p.days)-1].day != e.Place.Day()
	if isNewDay {
		p.days = append(p.days, &plannedDay{day: e.Place.Day()})
	}
	planned := p.days[len(p.days)-1]
	planned.hashes = append(planned.hashes, maphash.String(p.seed, e.Line))
	planned.bytes += int64(len(e.Line) + len("\n"))
	p.Planned.count(e.IsThought())
}

func unescapeJSON(escapes []byte) []byte {
	quoted := slices.Concat([]byte(`"`), escapes, []byte(`"`))
	var text string
	_ = json.Unmarshal(quoted, &text) // escapes alone are always a valid string
	return []byte(text)
}
