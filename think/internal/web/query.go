package web

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/calendar"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/store"
)

var errBadRequest = errors.New("bad request")

// A selection is what the person has chosen in the page. An empty field selects everything.
type selection struct {
	search     string
	repo       string // the page calls it a project, since it may be a plain folder
	client     string // as client.Label gives it
	visibility think.Visibility
	day        time.Time // the first instant of a local day
	session    *store.SessionKey
}

func parseSelection(query url.Values) (selection, error) {
	s := selection{
		search:     query.Get("search"),
		repo:       query.Get("project"),
		client:     query.Get("client"),
		visibility: think.Visibility(query.Get("visibility")),
	}
	if query.Has("day") {
		date, err := time.Parse(time.DateOnly, query.Get("day"))
		if err != nil {
			return s, fmt.Errorf("%w: %w", errBadRequest, err)
		}
		s.day = calendar.StartOfDay(date.Year(), date.Month(), date.Day(), time.Local)
	}
	if query.Has("session") {
		key, err := parseSessionKey(query.Get("session"))
		if err != nil {
			return s, fmt.Errorf("%w: %w", errBadRequest, err)
		}
		s.session = &key
	}
	return s, nil
}

// originFilter selects by repository and client alone.
func (s selection) originFilter() store.Filter {
	return store.Filter{Repo: s.repo, Client: s.client, ClientAlias: client.Label}
}

// filter selects by everything but the session. A store.Filter cannot ask for the
// thoughts that have none, and would take an id for a short id or for "last".
func (s selection) filter() store.Filter {
	f := s.originFilter()
	f.Visibility = s.visibility
	f.Search = searchTerms(s.search)
	if !s.day.IsZero() {
		f.Since = s.day
		f.Until = calendar.StartOfDay(s.day.Year(), s.day.Month(), s.day.Day()+1, time.Local)
	}
	return f
}

// localDay returns the chosen day as calendar.LocalDay does, or "".
func (s selection) localDay() string {
	if s.day.IsZero() {
		return ""
	}
	return calendar.LocalDay(s.day)
}

func (s selection) hasSession(key store.SessionKey) bool {
	return s.session == nil || *s.session == key
}

func (s selection) hasVisibility(v think.Visibility) bool {
	return s.visibility == "" || s.visibility == v
}

// searchTerms splits what is in the search box into words, and phrases in double
// quotes, straight or curly. A quote that is not closed yet runs to the end.
func searchTerms(search string) []string {
	search = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(search)
	var terms []string
	for i, part := range strings.Split(search, `"`) {
		isQuoted := i%2 == 1
		if !isQuoted {
			terms = append(terms, strings.Fields(part)...)
		} else if part != "" {
			terms = append(terms, part)
		}
	}
	return terms
}

// formatSessionKey returns the escaped id, or else a slash and the client.
func formatSessionKey(k store.SessionKey) string {
	if k.ID == "" {
		return "/" + k.Client
	}
	return url.PathEscape(k.ID)
}

func parseSessionKey(text string) (store.SessionKey, error) {
	if client, ok := strings.CutPrefix(text, "/"); ok {
		return store.SessionKey{Client: client}, nil
	}
	id, err := url.PathUnescape(text)
	return store.SessionKey{ID: id}, err
}

// parseCount reads a parameter that says how many of something to send.
func parseCount(query url.Values, name string, byDefault int) (int, error) {
	if !query.Has(name) {
		return byDefault, nil
	}
	count, err := strconv.ParseUint(query.Get(name), 10, 16)
	if err != nil {
		return 0, fmt.Errorf("%w: %s: %w", errBadRequest, name, err)
	}
	return int(count), nil
}
