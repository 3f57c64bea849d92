package setup

import "slices"

// Uninstall plans to take out what Install adds.
func (s *Setup) Uninstall() (*Plan, error) {
	p := &Plan{Setup: s}
	if s.hasBundle {
		p.notef("%s; remove that in the app's settings", hasExtension)
	}
	// Where nothing else is ours, the permission is for some other server.
	permissionIsOurs := s.IsInstalled()
	for _, e := range s.candidates {
		p.removeEntry(e)
	}
	if permissionIsOurs {
		p.removePermission()
	}
	p.removeHooks(s.ourHooks())
	return p, p.err
}

func (p *Plan) removeEntry(e entry) {
	if p.isOurs(e) {
		p.remove(serverPart, e.file, e.path())
	} else if e.exists() {
		p.notef("%s, which was left alone", p.anotherServer(e))
	}
}

func (p *Plan) removePermission() {
	for _, file := range p.settings {
		if grant := p.client.permission.grantIn(file); grant != nil {
			p.remove(permissionPart, file, grant)
		}
	}
}

// removeHooks goes backwards, so that a removal does not move the hooks still to come.
func (p *Plan) removeHooks(hooks []hook) {
	for _, h := range slices.Backward(hooks) {
		p.removeHook(h)
	}
}

func (p *Plan) removeHook(h hook) {
	positionMatters := p.client.hook.trustedByPosition
	switch {
	case !h.isAloneInGroup():
		if positionMatters && !h.isLastInGroup() {
			p.notef("your hooks that followed ours in its group in %s will not run until you trust them again", p.nameOf(h.file))
		}
		p.remove(hookPart, h.file, h.handler())
	case positionMatters && !h.isInLastGroup():
		p.notef("an empty group stays in %s, so that your hooks after it stay trusted", p.nameOf(h.file))
		p.update(hookPart, h.file, h.group().To("hooks"), []any{})
	default:
		p.remove(hookPart, h.file, h.group())
	}
}
