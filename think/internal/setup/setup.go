package setup

import (
	"slices"

	"think-mcp/think/internal/configfile"
)

// A readingOrder says which of a client's config files count.
type readingOrder int

const (
	firstThatExists readingOrder = iota // and it hides the others
	allMerged                           // so an entry in any one will do
	eachAlone                           // each is for one edition or profile
)

// A setup is one client's files on one system, read into memory.
type setup struct {
	client Client
	system System

	candidates []entry // one for each config file
	entries    []entry // those of the candidates that should hold our server
	entry      entry   // the first of the entries

	// stray is a config that only we made and wrote to, and that hides the user's own.
	stray *entry

	settings *configfile.File // holds the permissions and hooks; may be the entry's file
	programs []string         // that our entries started, before any edit
	project  project          // read only for a check
}

func (c Client) read(system System) (*setup, error) {
	s := &setup{client: c, system: system}
	for _, path := range c.configs(system) {
		file, err := system.Store().Open(path)
		if err != nil {
			return nil, err
		}
		candidate := entry{format: c.entry, file: file}
		s.candidates = append(s.candidates, candidate)
		if s.isOurs(candidate) {
			s.programs = append(s.programs, candidate.program())
		}
	}
	s.entries = s.chooseEntries()
	s.entry = s.entries[0]

	if c.settings == nil {
		s.settings = s.entry.file
		return s, nil
	}
	var err error
	s.settings, err = system.Store().Open(c.settings(system))
	return s, err
}

// chooseEntries picks the candidates that should hold our server, and notes a stray.
func (s *setup) chooseEntries() []entry {
	if s.client.reads == eachAlone {
		return s.candidates
	}
	existing := filter(s.candidates, func(e entry) bool { return e.file.Existed })
	if len(existing) == 0 {
		return s.candidates[:1]
	}
	if s.client.reads == allMerged {
		withEntry := slices.IndexFunc(existing, entry.exists)
		return []entry{existing[max(withEntry, 0)]}
	}
	if len(existing) > 1 && s.holdsOnlyOurs(existing[0]) {
		s.stray = &existing[0]
		return existing[1:2]
	}
	return existing[:1]
}

// holdsOnlyOurs reports whether we made an entry's file, and nobody has added to it.
func (s *setup) holdsOnlyOurs(e entry) bool {
	hasOneKey := len(e.file.Keys(nil)) == 1
	hasOneServer := len(e.serverNames()) == 1
	return e.file.Receipt.NoFile && hasOneKey && hasOneServer && s.isOurs(e)
}

// bundle returns think-mcp installed as an extension of the client, if it is.
func (s *setup) bundle() (bundle, bool) {
	if s.client.findBundle == nil {
		return bundle{}, false
	}
	return s.client.findBundle(s.client.configs(s.system))
}

// filter returns the items for which keep is true.
func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
