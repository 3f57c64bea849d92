package setup

import (
	"fmt"
	"path/filepath"

	"think-mcp/think/internal/configfile"
	"think-mcp/think/internal/disk"
)

// Install plans to add what the client lacks, and to fix what is out of date.
func (c Client) Install(system System) (*Plan, error) {
	p, err := c.newPlan(system)
	if err != nil {
		return nil, err
	}
	_, hasExtension := p.bundle()
	if hasExtension && !p.wasInstalled {
		p.notef("it has think-mcp as an extension, so it needs no entry")
		return p, nil
	}
	p.keepLinkInUse()

	var args []string // for a new entry
	if p.stray != nil {
		args = p.stray.args()
		p.remove(serverPart, p.stray.file, p.stray.path())
	}
	for _, e := range p.entries {
		switch {
		case !e.exists():
			p.addEntry(e, args)
		case p.isOurs(e):
			p.updateEntry(e)
		default:
			return nil, p.foreignServer(e)
		}
		e.file.Receipt.Program = p.Program()
	}
	if c.permission != nil {
		c.permission.grant(p)
	}
	if c.hook.event != "" {
		p.installHook()
	}
	return p, p.err
}

// keepLinkInUse makes the plan use a link to this binary that an entry has already.
// A link outlasts an upgrade, which the path that we were started by may not.
func (p *Plan) keepLinkInUse() {
	for _, program := range p.programs {
		if filepath.IsAbs(program) && disk.SameFile(program, p.system.Binary.Path) && goesThroughLink(program) {
			p.system.Binary.Path = program
			return
		}
	}
}

// Program returns the path that the plan gives the client to start.
func (p *Plan) Program() string { return p.system.Binary.Path }

func (s *setup) foreignServer(e entry) error {
	return fmt.Errorf("%s has another server named %q, which was left alone; rename or remove it, then run %s",
		s.nameOf(e.file), serverName, s.installCommand())
}

func (p *Plan) addEntry(e entry, args []string) {
	object := e.format.newEntry(p.system, args)
	if p.client.permission != nil {
		object = p.client.permission.inNewEntry(object)
	}
	p.add(serverPart, e.file, e.path(), object)
}

// updateEntry brings our entry up to date, and keeps what the user added to it.
func (p *Plan) updateEntry(e entry) {
	program := p.system.Binary.Path
	args := withLogDir(e.args(), p.system.LogDir)
	if e.format.commandIsList {
		p.updateList(serverPart, e.file, e.path("command"), commandLine(program, args))
		return
	}
	if program != e.program() {
		p.update(serverPart, e.file, e.path("command"), program)
	}
	p.updateList(serverPart, e.file, e.path("args"), args)
}

// installHook leaves exactly one hook of ours for the tool, so that no thought shows twice.
func (p *Plan) installHook() {
	var surplus []hook
	hasOne := false
	for _, h := range p.ourHooks() {
		switch {
		case !p.runsForOurTool(h): // the user made it, for a server of another name
			p.updateHook(h)
		case p.isUpToDate(h) && !hasOne:
			p.updateHook(h)
			hasOne = true
		default:
			surplus = append(surplus, h)
		}
	}
	// Adding first keeps "hooks" from being emptied, and so from losing its place.
	if !hasOne {
		p.addHook()
	}
	p.removeHooks(surplus)
}

func (p *Plan) addHook() {
	format := p.client.hook
	if group := format.findEmptyGroup(p.settings); group != nil {
		p.update(hookPart, p.settings, group.To("hooks", configfile.End), format.newHandler(p.system))
		return
	}
	p.add(hookPart, p.settings, groupsOf(format.event).To(configfile.End), format.newGroup(p.system))
}

// updateHook makes a hook run this binary, in the form that the hook has.
func (p *Plan) updateHook(h hook) {
	program := p.system.Binary.Path
	if program == h.program() {
		return
	}
	command := program
	if !h.hasArgs() {
		command = hookLine(p.system.OS, program)
	}
	p.update(hookPart, h.file, h.handler().To("command"), command)
}
