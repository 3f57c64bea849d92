package setup

import (
	"fmt"
	"slices"

	"think-mcp/think/internal/configfile"
)

// A Setup is one client's files on one system, read into memory. Making a plan edits
// them there, so ask any questions first.
type Setup struct {
	client Client
	system System

	candidates []entry // one for each config file
	entries    []entry // those that should hold our server: one for each edition
	hasBundle  bool

	// settings hold the permission. The hook is in the first.
	settings []*configfile.File
}

// Read reads the client's files.
func (c Client) Read(system System) (*Setup, error) {
	s := &Setup{client: c, system: system}
	for _, paths := range c.configs(system) {
		if err := s.readEdition(paths); err != nil {
			return nil, err
		}
	}
	if c.settings == nil {
		s.settings = filesOf(s.candidates)
		return s, nil
	}
	settings, err := configfile.Open(c.settings(system))
	if err != nil {
		return nil, err
	}
	s.settings = []*configfile.File{settings}
	return s, nil
}

func (s *Setup) readEdition(paths edition) error {
	var candidates []entry
	for _, path := range paths {
		file, err := configfile.Open(path)
		if err != nil {
			return err
		}
		candidates = append(candidates, entry{format: s.client.entry, file: file})
		if s.client.takesBundle && hasBundleBeside(path) {
			s.hasBundle = true
		}
	}
	s.candidates = append(s.candidates, candidates...)
	s.entries = append(s.entries, s.chooseEntry(candidates))
	return nil
}

// chooseEntry returns the one of an edition's candidates that the client goes by.
func (s *Setup) chooseEntry(candidates []entry) entry {
	withEntry := filter(candidates, entry.exists)
	if s.client.mergesConfigs && len(withEntry) > 0 {
		return withEntry[len(withEntry)-1]
	}
	firstFile := slices.IndexFunc(candidates, func(e entry) bool { return e.file.Existed })
	return candidates[max(firstFile, 0)]
}

// IsInstalled reports whether the client has an entry or a hook of ours.
func (s *Setup) IsInstalled() bool {
	return slices.ContainsFunc(s.candidates, s.isOurs) || len(s.ourHooks()) > 0
}

// NotOurs describes what stands in the place of our entry: the bundle, or a server
// of our name that we did not write. It returns "" if nothing does.
func (s *Setup) NotOurs() string {
	for _, e := range s.entries {
		if e.exists() && !s.isOurs(e) {
			return s.anotherServer(e)
		}
	}
	if s.hasBundle && !s.IsInstalled() {
		return hasExtension
	}
	return ""
}

func (s *Setup) anotherServer(e entry) string {
	return fmt.Sprintf("%s has a %q entry that install did not write", s.nameOf(e.file), serverName)
}

// Unreadable describes each thing that makes the client drop a file that we edit.
func (s *Setup) Unreadable() []string {
	files := filesOf(s.entries)
	if s.client.settings != nil {
		files = append(files, s.settings...)
	}
	var faults []string
	for _, file := range files {
		for _, quirk := range s.client.cannotParse {
			if line := file.LineOf(quirk); line > 0 {
				faults = append(faults, fmt.Sprintf(
					"line %d of %s has %s, which the client cannot read; take that out", line, s.nameOf(file), quirk))
			}
		}
	}
	return faults
}

// nameOf returns a file's path as a message shows it.
func (s *Setup) nameOf(file *configfile.File) string { return s.system.shorten(file.Path) }

func filesOf(entries []entry) []*configfile.File {
	files := make([]*configfile.File, len(entries))
	for i, e := range entries {
		files[i] = e.file
	}
	return files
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
