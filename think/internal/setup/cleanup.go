package setup

import (
	"errors"
	"slices"

	"think-mcp/think/internal/configfile"
)

// Backups and drafts hold whatever keys their files did.

// DeleteBackups deletes the backups of the client's files.
func (c Client) DeleteBackups(s System) error { return c.forEachFile(s, s.Backups().Delete) }

// DeleteDrafts deletes the copies of the client's files that a killed run left.
func (c Client) DeleteDrafts(s System) error {
	return c.forEachFile(s, func(path string) error { return configfile.DeleteDrafts(path, s.Backups()) })
}

func (c Client) forEachFile(s System, do func(path string) error) error {
	paths := slices.Concat(c.configs(s)...)
	if c.settings != nil {
		paths = append(paths, c.settings(s))
	}
	var failures []error
	for _, path := range paths {
		failures = append(failures, do(path))
	}
	return errors.Join(failures...)
}
