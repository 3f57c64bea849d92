package web

import (
	"context"
	"sync"

	"think-mcp/think"
	"think-mcp/think/internal/calendar"
	"think-mcp/think/internal/store"
)

// A summary says what one file of the log holds.
type summary struct {
	file     logFile
	groups   []group
	skipped  store.Skipped
	misfiled bool  // it has a thought of another UTC day, as after an edit by hand
	err      error // why it could not be read
}

// A group is the thoughts in one file that have the same origin, by session.
type group struct {
	origin
	sessions []*store.Session
}

// An origin is what the sidebar counts and filters by, apart from sessions.
type origin struct {
	day, client, project, repo string // the day is local
	visibility                 think.Visibility
}

// thought returns one of that origin, to match or to ask for its repository.
func (o origin) thought() think.Thought {
	return think.Thought{Client: o.client, Project: o.project, Repo: o.repo}
}

// summarize reads the thoughts in a file that a search finds.
func summarize(ctx context.Context, dir string, file logFile, search string) *summary {
	s := &summary{file: file}
	whole := utcDay(file.Date)
	byOrigin := map[origin]*store.Sessions{}
	var origins []origin // in the file's order, which decides between thoughts of one instant
	reader := store.NewReader(dir).WithContext(ctx)
	skipped, err := reader.InDay(file.Day, store.Filter{Search: searchTerms(search)}).Each(func(entry store.Entry) error {
		o := origin{day: calendar.LocalDay(entry.Time), client: entry.Client, project: entry.Project, repo: entry.Repo, visibility: entry.Visibility}
		if byOrigin[o] == nil {
			byOrigin[o] = &store.Sessions{}
			origins = append(origins, o)
		}
		byOrigin[o].Add(entry.Thought)
		if !whole.contains(entry.Time) {
			s.misfiled = true
		}
		return nil
	})
	if err != nil {
		return &summary{file: file, err: err}
	}
	for _, o := range origins {
		s.groups = append(s.groups, group{origin: o, sessions: byOrigin[o].List()})
	}
	s.skipped = skipped
	return s
}

// A summaryCache remembers the summary of each file for one search, which may be
// empty, so that only the files that change are read again. It is safe for concurrent use.
type summaryCache struct {
	dir, search string

	reading sync.Mutex // held through an update, so that no two read the same files
	mu      sync.Mutex // guards byDate
	byDate  map[string]*summary
}

func newSummaryCache(dir, search string) *summaryCache {
	return &summaryCache{dir: dir, search: search, byDate: map[string]*summary{}}
}

// cacheFor returns the cache for a search. Of all searches, only the last is remembered.
func (v *Viewer) cacheFor(search string) *summaryCache {
	if search == "" {
		return v.wholeLog
	}
	cache := v.lastSearch.Load()
	if cache == nil || cache.search != search {
		cache = newSummaryCache(v.dir, search)
		v.lastSearch.Store(cache)
	}
	return cache
}

// lookUp returns the summary of a file, or nil if it has none or may have changed since.
func (c *summaryCache) lookUp(file logFile) *summary {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.byDate[file.Date]
	if s == nil || !s.file.looksLike(file) {
		return nil
	}
	if file.isRecent && s.err == nil {
		return nil
	}
	return s
}

// update returns a summary of every file. If ctx ends first, what it has read so far is kept.
func (c *summaryCache) update(ctx context.Context) ([]*summary, error) {
	c.reading.Lock()
	defer c.reading.Unlock()
	files, err := listFiles(c.dir)
	if err != nil {
		return nil, err
	}
	summaries := make([]*summary, len(files))
	for i, file := range files {
		s := c.lookUp(file)
		if s == nil || s.err != nil {
			s = summarize(ctx, c.dir, file, c.search)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			c.store(s)
		}
		summaries[i] = s
	}
	c.keepOnly(summaries)
	return summaries, nil
}

func (c *summaryCache) store(s *summary) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byDate[s.file.Date] = s
}

func (c *summaryCache) keepOnly(summaries []*summary) {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.byDate)
	for _, s := range summaries {
		c.byDate[s.file.Date] = s
	}
}
