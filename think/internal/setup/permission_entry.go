package setup

import (
	"slices"

	"think-mcp/think/internal/configfile"
)

// entrySwitches are keys in the server's entry that must be true.
type entrySwitches []string

func (keys entrySwitches) inNewEntry(object configfile.Object) configfile.Object {
	for _, key := range keys {
		object = object.With(key, true)
	}
	return object
}

func (keys entrySwitches) grant(p *Plan) {
	for _, key := range keys {
		if p.entry.get(key) != true {
			p.update(permissionPart, p.entry.file, p.entry.path(key), true)
		}
	}
}

func (entrySwitches) revoke(*Plan) {}

func (keys entrySwitches) check(s *setup) Finding {
	for _, key := range keys {
		if s.entry.get(key) != true {
			return s.needsInstall(permissionPart, "the entry lacks %s: true", key)
		}
	}
	return fine(permissionPart, s.nameOf(s.entry.file))
}

// An entryList is a list in the server's entry that must have certain items.
type entryList struct {
	key   string
	items []string
}

func (l entryList) inNewEntry(object configfile.Object) configfile.Object {
	return object.With(l.key, l.items)
}

func (l entryList) grant(p *Plan) {
	path := p.entry.path(l.key)
	wanted := append(p.entry.file.Strings(path), l.lacking(p.entry)...)
	p.updateList(permissionPart, p.entry.file, path, wanted)
}

func (entryList) revoke(*Plan) {}

func (l entryList) check(s *setup) Finding {
	if len(l.lacking(s.entry)) > 0 {
		return s.needsInstall(permissionPart, "the entry lacks %s: %s", l.key, configfile.Compact(l.items))
	}
	return fine(permissionPart, s.nameOf(s.entry.file))
}

func (l entryList) lacking(e entry) []string {
	present := e.file.Strings(e.path(l.key))
	var lacking []string
	for _, item := range l.items {
		if !slices.Contains(present, item) {
			lacking = append(lacking, item)
		}
	}
	return lacking
}
