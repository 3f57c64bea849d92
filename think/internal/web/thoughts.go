package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"think-mcp/think"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
)

// defaultLimit is how many thoughts a window has on each side of its place.
const defaultLimit = 50

// A window is the part of the log that the page holds.
type window struct {
	Thoughts []thought `json:"thoughts"` // oldest first
	Middle   int       `json:"middle"`   // the index of the first one that is not before the place
	HasOlder bool      `json:"hasOlder"`
	HasNewer bool      `json:"hasNewer"`
}

type thought struct {
	source
	Key   string  `json:"key"` // unlike its place, it stays the same through a prune
	Place string  `json:"place"`
	Time  string  `json:"time"`
	Agent string  `json:"agent"`
	Aloud bool    `json:"aloud"`
	Body  []block `json:"body"`
	Start int     `json:"start"`          // of the body in the thought, in UTF-16 units as in JavaScript
	Fold  *fold   `json:"fold,omitempty"` // only for a long thought
}

type fold struct {
	Lines      int  `json:"lines"`
	Characters int  `json:"characters"`
	HidesStart bool `json:"hidesStart"`
	HidesEnd   bool `json:"hidesEnd"`
}

// A display is how the page wants the thoughts shown.
type display struct {
	highlight search.Terms
	words     []search.Terms // each term of highlight by itself
	folding   folding
	unfolded  []string // keys
}

func parseDisplay(query url.Values) display {
	terms := searchTerms(cmp.Or(query.Get("search"), query.Get("highlight")))
	d := display{
		highlight: search.New(terms...),
		folding:   foldingToRead,
		unfolded:  query["unfolded"],
	}
	for _, term := range terms {
		d.words = append(d.words, search.New(term))
	}
	if query.Has("search") {
		d.folding = foldingOfHits
	}
	return d
}

// thoughts returns the window around a place, or with no place the newest thoughts.
func (v *Viewer) thoughts(r *http.Request) (window, error) {
	query := r.URL.Query()
	s, err := parseSelection(query)
	if err != nil {
		return window{}, err
	}
	limit, err := parseCount(query, "limit", defaultLimit)
	if err != nil {
		return window{}, err
	}
	place, err := store.ParsePlace(query.Get("place"))
	if err != nil {
		return window{}, fmt.Errorf("%w: %w", errBadRequest, err)
	}
	d := parseDisplay(query)

	w, err := v.readWindow(r.Context(), s, place, limit, d)
	if err == nil || r.Context().Err() != nil {
		return w, err
	}
	// The summaries find out which files are unreadable, and a second try goes round those.
	if _, err := v.cacheFor(s.search).update(r.Context()); err != nil {
		return window{}, err
	}
	return v.readWindow(r.Context(), s, place, limit, d)
}

func (v *Viewer) readWindow(ctx context.Context, s selection, place store.Place, limit int, d display) (window, error) {
	log, err := v.openLog(ctx, s)
	if err != nil {
		return window{}, err
	}
	entries, hasOlder, err := log.before(place, limit)
	if err != nil {
		return window{}, err
	}
	w := window{Thoughts: []thought{}, Middle: len(entries), HasOlder: hasOlder}

	if place != (store.Place{}) {
		// Going on from the thought before the place takes in the one at the place.
		var previous store.Place
		if len(entries) > 0 {
			previous = entries[len(entries)-1].Place
		}
		later, hasNewer, err := log.after(previous, limit)
		if err != nil {
			return window{}, err
		}
		entries = append(entries, later...)
		w.HasNewer = hasNewer
	}

	copies := map[store.Key]int{} // a log that was joined from two may hold a thought twice
	for _, entry := range entries {
		if err := ctx.Err(); err != nil {
			return window{}, err
		}
		identity := store.KeyOf(entry.Thought)
		key := fmt.Sprintf("%s-%d", identity, copies[identity])
		copies[identity]++
		w.Thoughts = append(w.Thoughts, v.showThought(entry, key, d))
	}
	return w, nil
}

func (v *Viewer) showThought(entry store.Entry, key string, d display) thought {
	t := thought{
		source: v.showSource(entry.Thought),
		Key:    key,
		Place:  entry.Place.String(),
		Time:   showTime(entry.Time),
		Agent:  render.Agent(entry.Thought),
		Aloud:  entry.Visibility == think.Aloud,
	}

	text := render.Escape(entry.Text)
	matches := d.highlight.Spans(text)
	whole := search.Span{End: len(text)}
	part := d.folding.excerpt(text, keyMatch(text, d.words))
	if part != whole {
		if slices.Contains(d.unfolded, key) {
			part = whole
		}
		t.Fold = &fold{
			Lines:      strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1,
			Characters: utf8.RuneCountInString(text),
			HidesStart: part.Start > 0,
			HidesEnd:   part.End < len(text),
		}
	}

	t.Body = bodyOf(text, part, matches)
	for _, r := range text[:part.Start] {
		t.Start += utf16.RuneLen(r)
	}
	return t
}
