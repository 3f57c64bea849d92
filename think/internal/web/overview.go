package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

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
	sessions := slices.Collect(c.sessions.All())
	o := overview{
		Days:         choices(c.days, render.Line),
		Projects:     choices(c.repos, v.showRepo),
		Clients:      choices(c.clients, render.Line),
		Project:      v.repoPath(s.repo),
		Names:        distinctNames(v.repoPaths(all)),
		Thoughts:     c.thoughts,
		SessionCount: len(sessions),
		Unreadable:   []string{},
	}
	o.Sessions, o.Chosen = v.showSessions(newest(sessions, limit, s.session), s.session, all)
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
		paths = append(paths, v.repoPath(repo))
	}
	return paths
}

// counts are the numbers of thoughts behind an overview.
type counts struct {
	days, repos, clients map[string]int
	sessions             store.Sessions // of the thoughts that the filters select
	thoughts             int
}

func countThoughts(summaries []*summary, s selection) counts {
	c := counts{
		days:    map[string]int{},
		repos:   map[string]int{},
		clients: map[string]int{},
	}
	origins := s.originFilter().Matcher()
	day := s.localDay()
	for _, file := range summaries {
		for _, g := range file.groups {
			if !s.hasVisibility(g.visibility) {
				continue
			}
			thoughts := 0
			for _, part := range g.sessions {
				thoughts += part.Inner + part.Aloud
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
				c.sessions.Merge(*part)
			}
		}
	}
	return c
}

// newest returns the sessions that thought last, and after them the chosen one if it is older.
func newest(sessions []*store.Session, limit int, chosen *store.SessionKey) []*store.Session {
	slices.SortFunc(sessions, func(a, b *store.Session) int {
		if order := b.End.Compare(a.End); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Client, b.Client))
	})
	var listed []*store.Session
	for i, session := range sessions {
		isChosen := chosen != nil && session.Key() == *chosen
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

// showSessions takes each row's title from the whole log, so that no filter changes
// it, and all that it says of the chosen session.
func (v *Viewer) showSessions(listed []*store.Session, chosenKey *store.SessionKey, all []*summary) (rows []session, chosen *session) {
	wanted := map[store.SessionKey]bool{}
	for _, s := range listed {
		wanted[s.Key()] = true
	}
	if chosenKey != nil {
		wanted[*chosenKey] = true
	}
	whole := mergeSessions(all, wanted)

	rows = []session{}
	for _, s := range listed {
		if found := whole.Get(s.Key()); found != nil { // or it began after the whole log was summed up
			s.Title = found.Title
		}
		rows = append(rows, v.showSession(s))
	}
	if chosenKey != nil && whole.Get(*chosenKey) != nil {
		chosen = new(v.showSession(whole.Get(*chosenKey)))
	}
	return rows, chosen
}

// mergeSessions puts together the wanted sessions from their parts in each file.
func mergeSessions(summaries []*summary, wanted map[store.SessionKey]bool) (sessions store.Sessions) {
	for _, file := range summaries {
		for _, g := range file.groups {
			for _, part := range g.sessions {
				if wanted[part.Key()] {
					sessions.Merge(*part)
				}
			}
		}
	}
	return sessions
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
