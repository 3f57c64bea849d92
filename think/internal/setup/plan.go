package setup

import (
	"fmt"
	"slices"
	"strings"

	"think-mcp/think/internal/configfile"
)

// The parts of a set-up, as messages name them.
const (
	serverPart     = "server"
	permissionPart = "permission"
	hookPart       = "hook"
)

// A Plan is the edits that one client needs. Nothing is written until it is saved,
// so a fault in any one file leaves all of them alone.
type Plan struct {
	Edits []Edit
	Notes []string // what the person should know besides

	// IsNeeded is set if a part is lacking or out of place. Otherwise the edits only
	// choose another binary or another log.
	IsNeeded bool

	*Setup
	err error // of the first change that failed
}

// An Edit is the changes to one file.
type Edit struct {
	File    *configfile.File
	Changes []Change
}

// A Change is about an entry of ours only, so it is safe to show.
type Change struct {
	Verb  string // add, update or remove
	Part  string // server, permission or hook
	Where string // the keys that lead to it
	Value string // as JSON; empty for a server that is removed

	// Fragment is, for an addition, a config with just that in it, to be merged by hand.
	Fragment string
}

// Save writes all of the edits, or none.
func (p *Plan) Save() error {
	var files []*configfile.File
	for _, edit := range p.Edits {
		files = append(files, edit.File)
	}
	return configfile.SaveAll(files, p.system.Backups())
}

func (p *Plan) notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *Plan) add(part string, file *configfile.File, at configfile.Path, value any) {
	p.set("add", part, file, at, value)
}

func (p *Plan) update(part string, file *configfile.File, at configfile.Path, value any) {
	p.set("update", part, file, at, value)
}

func (p *Plan) set(verb, part string, file *configfile.File, at configfile.Path, value any) {
	if p.err != nil {
		return
	}
	p.err = file.Set(at, value)

	where := strings.TrimSuffix(at.String(), "."+configfile.End)
	change := Change{Verb: verb, Part: part, Where: where, Value: configfile.Compact(value)}
	if verb == "add" {
		change.Fragment = file.Fragment(at, value)
	}
	p.record(file, change)
}

func (p *Plan) remove(part string, file *configfile.File, at configfile.Path) {
	if p.err != nil {
		return
	}
	change := Change{Verb: "remove", Part: part, Where: at.String()}
	// An index does not tell a person which item is meant. An entry may hold their secrets.
	if part != serverPart {
		change.Value = configfile.Compact(file.Get(at))
	}
	var kept configfile.Path
	if part == serverPart && !p.client.entry.mayLackServers {
		kept = at.Parent()
	}
	p.err = file.Remove(at, kept)
	p.record(file, change)
}

func (p *Plan) record(file *configfile.File, change Change) {
	if change.Verb != "update" {
		p.IsNeeded = true
	}
	index := slices.IndexFunc(p.Edits, func(e Edit) bool { return e.File == file })
	if index < 0 {
		index = len(p.Edits)
		p.Edits = append(p.Edits, Edit{File: file})
	}
	p.Edits[index].Changes = append(p.Edits[index].Changes, change)
}
