package store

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
	"think-mcp/think/internal/disk"
)

// A Prune is a plan to erase certain lines of the log. It knows them by their
// content, so whatever is written or pruned meanwhile, it erases no others.
type Prune struct {
	Planned Lines // what it will erase
	Kept    int   // lines that it cannot read, and will keep

	dir   string
	seed  maphash.Seed
	files []plannedFile
	sync  func(*os.File) error // flushes a file to disk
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

// A plannedFile is the lines to erase from one file.
type plannedFile struct {
	path   string
	hashes []uint64 // of the lines, sorted
	whole  bool     // they are all of its lines
}

// PlanPrune plans to erase the thoughts that match f, and passes each to show. If f
// only searches, damaged lines that hold its texts go too, and are shown as thoughts
// with no time. It changes nothing and takes no lock.
//
// It refuses the zero filter, and a session's short id that fits more than one.
func (r *Reader) PlanPrune(f Filter, show func(think.Thought)) (*Prune, error) {
	if f.IsZero() || slices.Contains(f.Search, "") {
		return nil, errors.New("a prune needs a filter, and no empty search")
	}
	f, err := r.Resolve(f)
	if err != nil {
		return nil, err
	}
	p := r.newPlanner(f, show)
	if err := p.planFolder(); err != nil {
		return nil, err
	}
	if len(p.sessions) > 1 {
		ids := slices.Sorted(maps.Keys(p.sessions))
		return nil, fmt.Errorf("session %q fits more than one id, %q; give one of them in full", f.Session, ids)
	}
	return p.plan, nil
}

// PlanPruneAll is like [Reader.PlanPrune], but plans to erase every line, whether it
// can be read or not.
func (r *Reader) PlanPruneAll(show func(think.Thought)) (*Prune, error) {
	p := r.newPlanner(Filter{}, show)
	if err := p.planFolder(); err != nil {
		return nil, err
	}
	return p.plan, nil
}

// A planner works out a [Prune].
type planner struct {
	reader *Reader
	filter Filter
	match  *Matcher
	show   func(think.Thought)

	jsonEscapes *regexp.Regexp
	sessions    map[string]bool // the ids that the filter's session has turned out to fit
	plan        *Prune
}

func (r *Reader) newPlanner(f Filter, show func(think.Thought)) *planner {
	return &planner{
		reader:      r,
		filter:      f,
		match:       f.Matcher(),
		show:        show,
		jsonEscapes: regexp.MustCompile(`(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+`),
		sessions:    map[string]bool{},
		plan:        &Prune{dir: r.dir, seed: maphash.MakeSeed(), sync: (*os.File).Sync},
	}
}

func (p *planner) planFolder() error {
	days, err := listDays(p.reader.dir)
	if err != nil {
		return err
	}
	for _, day := range days {
		if !p.filter.mayMatchOn(day) {
			continue
		}
		if err := p.planFile(dayPath(p.reader.dir, day)); err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) planFile(path string) error {
	planned := plannedFile{path: path}
	keptBefore := p.plan.Kept
	err := p.planLines(&planned)
	// On Windows, another prune ends the reading of the old file.
	for errors.Is(err, disk.ErrReplaced) {
		p.plan.Kept = keptBefore
		err = p.planLines(&planned)
	}
	if len(planned.hashes) > 0 {
		p.plan.files = append(p.plan.files, planned)
	}
	return ignoreMissing(err)
}

// planLines reads a file from its start, and adds the lines that are not planned yet.
func (p *planner) planLines(planned *plannedFile) error {
	file, err := openFile(planned.path)
	if err != nil {
		return err
	}
	defer file.Close()

	known := planned.hashes
	planned.whole = true
	err = file.eachLine(file.whole(), func(l line) {
		hash := maphash.Bytes(p.plan.seed, l.text)
		if _, isKnown := slices.BinarySearch(known, hash); isKnown {
			return
		}
		if p.planLine(l.text) {
			planned.hashes = append(planned.hashes, hash)
		} else {
			planned.whole = false
		}
	})
	slices.Sort(planned.hashes)
	return err
}

// planLine reports whether to erase a line, and if so counts it and shows it.
func (p *planner) planLine(text []byte) (erase bool) {
	t, newer, isThought := unmarshal(text)
	if isThought && !p.match.Match(t) {
		return false
	}
	if !isThought && !p.erasesUnreadable(text, newer) {
		p.plan.Kept++
		return false
	}

	if !isThought {
		t = think.Thought{Text: string(text)}
	}
	if p.filter.Session != "" {
		p.sessions[t.Session] = true
	}
	p.plan.Planned.count(isThought)
	p.show(t)
	return true
}

// erasesUnreadable reports whether to erase a line that is not a thought. Only its
// text can be tested, so no filter but a search can select it.
func (p *planner) erasesUnreadable(text []byte, newer bool) bool {
	if p.filter.IsZero() {
		return true
	}
	if newer || !p.filter.goesByTextAlone() {
		return false
	}
	if p.match.terms.AllIn(text) {
		return true
	}
	unescaped := p.jsonEscapes.ReplaceAllFunc(text, unescapeJSON)
	return p.match.terms.AllIn(unescaped)
}

func unescapeJSON(escapes []byte) []byte {
	quoted := slices.Concat([]byte(`"`), escapes, []byte(`"`))
	var text string
	_ = json.Unmarshal(quoted, &text) // escapes alone are always a valid string
	return []byte(text)
}
