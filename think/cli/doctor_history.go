package cli

import (
	"time"

	"think-mcp/think/internal/client"
	"think-mcp/think/internal/store"
)

// A history tells when each client last wrote to a log. It goes back only as far as it
// must, and only once: a client that has never logged takes it through the whole log.
type history struct {
	log     *store.Reader
	reached store.Place
	last    map[string]time.Time // by the client's label
}

func newHistory(dir string) *history {
	return &history{log: store.NewReader(dir), last: map[string]time.Time{}}
}

// lastThoughtOf returns the zero time if the client has none.
func (h *history) lastThoughtOf(wanted string) (time.Time, error) {
	if last, seen := h.last[wanted]; seen {
		return last, nil
	}
	_, err := h.log.Before(h.reached, store.Filter{}).Each(func(entry store.Entry) error {
		h.reached = entry.Place
		label := client.Label(entry.Client)
		if _, seen := h.last[label]; !seen {
			h.last[label] = entry.Time
		}
		if label == wanted {
			return store.ErrStop
		}
		return nil
	})
	return h.last[wanted], err
}
