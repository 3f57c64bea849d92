package setup

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"think-mcp/think/internal/configfile"
	"think-mcp/think/internal/disk"
)

// Install plans to add what the client lacks, and to fix what is out of date.
func (s *Setup) Install() (*Plan, error) {
	p := &Plan{Setup: s}
	switch {
	case s.hasBundle && s.system.NoLog:
		return nil, errors.New(hasExtension + ", which --no-log does not reach; turn on Keep no log in the app's settings")
	case s.hasBundle && !s.IsInstalled():
		p.notef("%s, so it needs no entry", hasExtension)
		return p, nil
	case s.hasBundle:
		p.notef("%s too, so the model may get the tool twice; remove that, or run %s",
			hasExtension, s.system.Binary.Command("uninstall", s.client.Name))
	}
	p.keepLinkInUse()

	for _, e := range s.entries {
		switch {
		case !e.exists():
			p.addEntry(e)
		case s.isOurs(e):
			p.updateEntry(e)
		default:
			return nil, fmt.Errorf("%s, which was left alone; rename or remove it, then run %s",
				s.anotherServer(e), s.system.Binary.Command("install", s.client.Name))
		}
	}
	permission := s.client.permission
	for _, file := range filter(s.settings, permission.isLackingIn) {
		p.add(permissionPart, file, permission.path, permission.value)
	}
	if s.client.hook.event != "" {
		p.installHook()
	}
	return p, p.err
}

// keepLinkInUse makes the plan use a link to this binary that an entry has already.
// A link outlasts an upgrade, which the path that we were started by may not.
func (p *Plan) keepLinkInUse() {
	for _, e := range p.entries {
		program := e.program()
		if filepath.IsAbs(program) && disk.SameFile(program, p.system.Binary.Path) && goesThroughLink(program) {
			p.system.Binary.Path = program
			return
		}
	}
}

// Program returns the path that the plan gives the client to start.
func (p *Plan) Program() string { return p.system.Binary.Path }

func (p *Plan) addEntry(e entry) {
	object := slices.Concat(e.format.newEntry(p.system), p.client.permission.entryKeys)
	p.add(serverPart, e.file, e.path(), object)
}

// updateEntry brings our entry up to date, and keeps what the user added to it.
func (p *Plan) updateEntry(e entry) {
	args := p.system.withOptions(e.args())
	if p.system.LogDir != "" && !keepsLog(args) {
		p.notef("its entry has %s, so it keeps no log; to change that, uninstall first", noLogFlag)
	}
	if isMissing(e.program()) {
		p.IsNeeded = true
	}
	if e.format.commandIsList {
		p.updateList(e.file, e.path("command"), commandLine(p.Program(), args))
	} else {
		p.updateString(e.file, e.path("command"), p.Program())
		p.updateList(e.file, e.path("args"), args)
	}
	for _, member := range p.client.permission.entryKeys {
		if !e.file.Has(e.path(member.Key)) {
			p.add(permissionPart, e.file, e.path(member.Key), member.Value)
		}
	}
}

func (p *Plan) updateString(file *configfile.File, at configfile.Path, wanted string) {
	if file.String(at) != wanted {
		p.update(serverPart, file, at, wanted)
	}
}

// updateList changes only the items that differ, so that comments in the list stay.
func (p *Plan) updateList(file *configfile.File, list configfile.Path, wanted []string) {
	if file.Get(list) == nil && len(wanted) > 0 {
		p.update(serverPart, file, list, wanted)
		return
	}
	for i, item := range wanted {
		if i < file.Len(list) {
			p.updateString(file, list.At(i), item)
		} else {
			p.update(serverPart, file, list.To(configfile.End), item)
		}
	}
}

// installHook leaves exactly one hook of ours for the tool, so that no thought shows twice.
func (p *Plan) installHook() {
	format := p.client.hook
	var surplus []hook
	hasOne := false
	for _, h := range p.ourHooks() {
		switch {
		case !h.runsFor(format.matcher): // the user made it
			p.updateHook(h)
		case h.event == format.event && !hasOne:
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
	file := p.hookFile()
	if group := format.findEmptyGroup(file); group != nil {
		p.add(hookPart, file, group.To("hooks", configfile.End), format.newHandler(p.system))
		return
	}
	p.add(hookPart, file, groupsOf(format.event).To(configfile.End), format.newGroup(p.system))
}

// updateHook makes a hook run this binary, in the form that the hook has.
func (p *Plan) updateHook(h hook) {
	if h.program() == p.Program() {
		return
	}
	if isMissing(h.program()) {
		p.IsNeeded = true
	}
	command := p.Program()
	if !h.hasArgs() {
		command = hookLine(p.system.OS, command)
	}
	p.update(hookPart, h.file, h.handler().To("command"), command)
}
