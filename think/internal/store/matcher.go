package store

import (
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unicode"

	"think-mcp/think"
	"think-mcp/think/internal/home"
	"think-mcp/think/internal/search"
)

// pathsIgnoreCase tells whether this system's usual file systems do.
const pathsIgnoreCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// A Matcher is a filter made ready to test many thoughts. It is safe for
// concurrent use.
type Matcher struct {
	filter   Filter
	projects []string // the ways in which the log may have the filter's project
	terms    search.Terms

	repoIsHomeOrRoot bool

	// These are looked for in a line before it is decoded.
	plainTerms    search.Terms // the parts of the terms that JSON stores as they are
	unicodeEscape search.Terms
}

// Matcher prepares f. Only a [Reader] can resolve [LastSession].
func (f Filter) Matcher() *Matcher {
	m := &Matcher{filter: f}
	if f.Project != "" {
		// The log holds resolved paths, but a folder may have become a link since.
		absolute, _ := filepath.Abs(f.Project)
		m.projects = []string{f.Project, absolute, ResolveLinks(absolute)}
	}
	if f.Repo != "" {
		m.repoIsHomeOrRoot = home.IsHomeOrRoot(f.Repo)
	}
	if len(f.Search) > 0 {
		var plain []string
		for _, text := range f.Search {
			plain = append(plain, longestPlainPart(text))
		}
		m.terms = search.New(f.Search...)
		m.plainTerms = search.New(plain...)
		m.unicodeEscape = search.New(`\u`)
	}
	return m
}

// Match reports whether the filter selects t.
func (m *Matcher) Match(t think.Thought) bool {
	return m.matchTime(t.Time) &&
		m.matchSession(t.Session) &&
		m.matchProject(t.Project) &&
		m.matchRepo(t) &&
		m.matchBranch(t.Branch) &&
		m.matchClient(t.Client) &&
		m.matchVisibility(t.Visibility) &&
		m.matchText(t.Text)
}

func (m *Matcher) matchTime(t time.Time) bool {
	tooEarly := !m.filter.Since.IsZero() && t.Before(m.filter.Since)
	tooLate := !m.filter.Until.IsZero() && !t.Before(m.filter.Until)
	return !tooEarly && !tooLate
}

func (m *Matcher) matchSession(id string) bool {
	if m.filter.SessionIDs != nil && !m.filter.SessionIDs[id] {
		return false
	}
	wanted := m.filter.Session
	mayBeShortID := strings.HasSuffix(id, wanted) // which is quicker to tell
	return wanted == "" || wanted == id || (mayBeShortID && wanted == ShortID(id))
}

func (m *Matcher) matchProject(project string) bool {
	for _, dir := range m.projects {
		if within(project, dir, pathsIgnoreCase) {
			return true
		}
	}
	return len(m.projects) == 0
}

func (m *Matcher) matchRepo(t think.Thought) bool {
	wanted := m.filter.Repo
	if wanted == "" {
		return true
	}
	repo := knownRepo(t)
	if repo == "" { // the repository may have been deleted
		return !m.repoIsHomeOrRoot && within(t.Project, wanted, pathsIgnoreCase)
	}
	return repo == wanted || (pathsIgnoreCase && strings.EqualFold(repo, wanted))
}

func (m *Matcher) matchBranch(branch string) bool {
	return m.filter.Branch == "" || m.filter.Branch == branch
}

func (m *Matcher) matchClient(stored string) bool {
	wanted := m.filter.Client
	if wanted == "" || strings.EqualFold(wanted, stored) {
		return true
	}
	alias := m.filter.ClientAlias
	return alias != nil && strings.EqualFold(wanted, alias(stored))
}

func (m *Matcher) matchVisibility(v think.Visibility) bool {
	return m.filter.Visibility == "" || m.filter.Visibility == v
}

func (m *Matcher) matchText(text string) bool {
	return m.terms.IsEmpty() || m.terms.AllIn([]byte(text))
}

// rulesOut reports whether a line is certain not to match. It is a shortcut:
// decoding a line takes several times as long.
func (m *Matcher) rulesOut(line []byte) bool {
	afterTime, ok := cutHead(line)
	return ok && (m.rulesOutSession(afterTime) || m.rulesOutText(line))
}

func (m *Matcher) rulesOutSession(afterTime []byte) bool {
	if !m.filter.hasSessions() {
		return false
	}
	session, ok := peekSession(afterTime)
	return ok && !m.matchSession(string(session))
}

func (m *Matcher) rulesOutText(line []byte) bool {
	if m.plainTerms.AllIn(line) {
		return false
	}
	// JSON may write any character as \uXXXX, so a line with one has to be decoded.
	return !m.unicodeEscape.AllIn(line)
}

// longestPlainPart returns the longest part of text that JSON can write in only
// one way, apart from \uXXXX.
func longestPlainPart(text string) string {
	longest := ""
	for part := range strings.FieldsFuncSeq(text, mayBeEscaped) {
		// In the line, an accent at the start would combine with the n of a \n before it.
		part = strings.TrimLeftFunc(part, unicode.IsMark)
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

// mayBeEscaped includes the replacement character, which invalid bytes are read as.
func mayBeEscaped(r rune) bool {
	return r < ' ' || r == '"' || r == '\\' || r == '/' || r == unicode.ReplacementChar
}

// within reports whether path is dir or lies below it.
func within(path, dir string, ignoreCase bool) bool {
	const separator = string(filepath.Separator)
	if ignoreCase {
		path = strings.ToUpper(path)
		dir = strings.ToUpper(dir)
	}
	rest, ok := strings.CutPrefix(path, dir)
	if !ok {
		return false
	}
	return rest == "" || strings.HasPrefix(rest, separator) || strings.HasSuffix(dir, separator)
}
