package web

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/store"
)

const defaultSessions = 100

// An overview is what the sidebar and the menus show. No list in it is narrowed by
// its own filter, so that the person can see what else there is to choose.
type overview struct {
	Days     []choice `json:"days"`
	Projects []choice `json:"projects"`
	Clients  []choice `json:"clients"`
	Project  string   `json:"project"` // the chosen one, in the form to show

	Names map[string]string `json:"names"` // of each repository in the log, by its path as shown

	Thoughts     int       `json:"thoughts"` // in all the sessions
	SessionCount int       `json:"sessionCount"`
	Sessions     []session `json:"sessions"`         // the newest, and the chosen one
	Chosen       *session  `json:"chosen,omitempty"` // the whole of the chosen one

	Damaged    int      `json:"damaged"`
	Newer      int      `json:"newer"`
	Unreadable []string `json:"unreadable"` // an error for each such file
}

// A choice is a value of a filter.
type choice struct {
	Value    string `json:"value"`
	Label    string `json:"label"`
	Thoughts int    `json:"thoughts"`
}

type session struct {
	source
	ID       string `json:"id"`
	Title    string `json:"title"`
	Resume   string `json:"resume"`
	End      string `json:"end"`
	Thoughts int    `json:"thoughts"`
}

func (v *Viewer) overview(r *http.Request) (overview, error) {
	query := r.URL.Query()
	s, err := parseSelection(query)
	if err != nil {
		return overview{}, err
	}
	limit, err := parseCount(query, "sessions", defaultSessions)
	if err != nil {
		return overview{}, err
	}
	all, err := v.wholeLog.update(r.Context())
	if err != nil {
		return overview{}, err
	}
	found := all
	if s.search != "" {
		found, err = v.cacheFor(s.search).update(r.Context())
		if err != nil {
			return overview{}, err
		}
	}

	c := countThoughts(found, s)
	o := overview{
		Days:         choices(c.days, render.Line),
		Projects:     choices(c.repos, v.showRepo),
		Clients:      choices(c.clients, render.Line),
		Project:      v.showPath(s.repo),
		Names:        distinctNames(v.repoPaths(all)),
		Thoughts:     c.thoughts,
		SessionCount: len(c.sessions),
		Unreadable:   []string{},
	}
	o.Sessions, o.Chosen = v.showSessions(c.listSessions(limit, s.session), s.session, all)
	for _, file := range all {
		o.Damaged += file.skipped.Damaged
		o.Newer += file.skipped.Newer
		if file.err != nil {
			o.Unreadable = append(o.Unreadable, render.Line(file.err.Error()))
		}
	}
	return o, nil
}

func (v *Viewer) repoPaths(summaries []*summary) []string {
	repos := map[string]bool{}
	for _, file := range summaries {
		for _, g := range file.groups {
			repos[store.RepoOf(g.thought())] = true
		}
	}
	var paths []string
	for repo := range repos {
		paths = append(paths, v.showPath(repo))
	}
	return paths
}

// counts are the numbers of thoughts behind an overview.
type counts struct {
	days, repos, clients map[string]int
	sessions             map[store.SessionKey]*sessionCount
	thoughts             int
}

// A sessionCount is about the thoughts of a session that the filters select.
type sessionCount struct {
	key      store.SessionKey
	end      time.Time
	thoughts int
}

func countThoughts(summaries []*summary, s selection) counts {
	c := counts{
		days:     map[string]int{},
		repos:    map[string]int{},
		clients:  map[string]int{},
		sessions: map[store.SessionKey]*sessionCount{},
	}
	origins := s.originFilter().Matcher()
	day := s.localDay()
	for _, file := range summaries {
		for _, g := range file.groups {
			thoughts := 0
			for _, part := range g.sessions {
				thoughts += s.count(part)
			}
			c.repos[store.RepoOf(g.thought())] += thoughts
			c.clients[client.Label(g.client)] += thoughts
			if !origins.Match(g.thought()) {
				continue
			}
			c.days[g.day] += thoughts
			if day != "" && g.day != day {
				continue
			}
			c.thoughts += thoughts
			for _, part := range g.sessions {
				c.addToSession(part, s.count(part))
			}
		}
	}
	return c
}

func (c counts) addToSession(part *store.Session, thoughts int) {
	if thoughts == 0 {
		return
	}
	key := store.NewSessionKey(part.ID, part.Client)
	total := c.sessions[key]
	if total == nil {
		total = &sessionCount{key: key}
		c.sessions[key] = total
	}
	total.thoughts += thoughts
	if part.End.After(total.end) {
		total.end = part.End
	}
}

// listSessions returns the newest sessions, and after them the chosen one if it is older.
func (c counts) listSessions(limit int, chosen *store.SessionKey) []*sessionCount {
	list := slices.SortedFunc(maps.Values(c.sessions), func(a, b *sessionCount) int {
		if order := b.end.Compare(a.end); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.key.ID, b.key.ID), cmp.Compare(a.key.Client, b.key.Client))
	})
	var listed []*sessionCount
	for i, session := range list {
		isChosen := chosen != nil && session.key == *chosen
		if i < limit || isChosen {
			listed = append(listed, session)
		}
	}
	return listed
}

// choices returns the values that have thoughts, in the order of their labels.
func choices(thoughts map[string]int, label func(value string) string) []choice {
	list := []choice{}
	for value, count := range thoughts {
		if value != "" && count > 0 {
			list = append(list, choice{Value: value, Label: label(value), Thoughts: count})
		}
	}
	slices.SortFunc(list, func(a, b choice) int {
		byLabel := cmp.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label))
		return cmp.Or(byLabel, cmp.Compare(a.Value, b.Value))
	})
	return list
}

// showSessions describes the listed sessions and the chosen one from the whole
// log, so that no filter changes a session's title or its command.
func (v *Viewer) showSessions(listed []*sessionCount, chosenKey *store.SessionKey, all []*summary) (rows []session, chosen *session) {
	wanted := map[store.SessionKey]bool{}
	for _, count := range listed {
		wanted[count.key] = true
	}
	if chosenKey != nil {
		wanted[*chosenKey] = true
	}
	whole := mergeSessions(all, wanted)

	rows = []session{}
	for _, count := range listed {
		if whole[count.key] == nil { // it began after the whole log was summed up
			continue
		}
		row := v.showSession(whole[count.key])
		row.End = showTime(count.end)
		row.Thoughts = count.thoughts
		rows = append(rows, row)
	}
	if chosenKey != nil && whole[*chosenKey] != nil {
		chosen = new(v.showSession(whole[*chosenKey]))
	}
	return rows, chosen
}

// mergeSessions puts together the wanted sessions from their parts in each file.
func mergeSessions(summaries []*summary, wanted map[store.SessionKey]bool) map[store.SessionKey]*store.Session {
	var parts []*store.Session
	for _, file := range summaries {
		for _, g := range file.groups {
			for _, part := range g.sessions {
				if wanted[store.NewSessionKey(part.ID, part.Client)] {
					parts = append(parts, part)
				}
			}
		}
	}
	// A session takes its client and its project from the first part that has them.
	slices.SortFunc(parts, func(a, b *store.Session) int { return a.Start.Compare(b.Start) })
	var sessions store.Sessions
	for _, part := range parts {
		sessions.Merge(*part)
	}

	byKey := map[store.SessionKey]*store.Session{}
	for _, s := range sessions.List() {
		byKey[store.NewSessionKey(s.ID, s.Client)] = s
	}
	return byKey
}

func (v *Viewer) showSession(s *store.Session) session {
	from := think.Thought{Session: s.ID, Client: s.Client, Project: s.Project, Repo: s.Repo, Branch: s.Branch}
	return session{
		source:   v.showSource(from),
		ID:       render.Line(s.ID),
		Title:    render.Line(s.Title),
		Resume:   client.ResumeCommand(*s),
		End:      showTime(s.End),
		Thoughts: s.Inner + s.Aloud,
	}
}
