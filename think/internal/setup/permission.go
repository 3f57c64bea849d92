package setup

import "think-mcp/think/internal/configfile"

// A permission is what a client needs before it lets the model use the tool without
// asking. Each type that implements it is one way in which clients keep it.
type permission interface {
	// inNewEntry returns a new entry with as much of the permission as belongs there.
	inNewEntry(object configfile.Object) configfile.Object
	// grant plans to add what is lacking.
	grant(p *Plan)
	// revoke plans to take out what does not go with the entry.
	revoke(p *Plan)
	check(s *setup) Finding
}
