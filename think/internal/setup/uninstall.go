package setup

import (
	"slices"
)

// Uninstall plans to take out what Install adds.
func (c Client) Uninstall(system System) (*Plan, error) {
	p, err := c.newPlan(system)
	if err != nil {
		return nil, err
	}
	hooks := p.ourHooks()
	for _, e := range p.candidates {
		p.removeEntry(e)
	}
	if _, installed := p.bundle(); installed {
		p.notef("it has think-mcp as an extension; remove that in the app's settings")
	}
	// Where nothing else is ours, the permission is for some other server.
	if c.permission != nil && p.wasInstalled {
		c.permission.revoke(p)
	}
	p.removeHooks(hooks)
	return p, p.err
}

func (p *Plan) removeEntry(e entry) {
	if p.isOurs(e) {
		p.remove(serverPart, e.file, e.path())
	} else if e.exists() {
		p.notef("%s has another server named %q, which was left alone", p.nameOf(e.file), serverName)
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
	mustHoldPlace := positionMatters && !h.isInLastGroup()
	if h.isAloneInGroup() && !mustHoldPlace {
		p.remove(hookPart, h.file, h.group())
		return
	}
	if h.isAloneInGroup() {
		p.notef("an empty group stays in %s, so that your hooks after it stay trusted", p.nameOf(h.file))
	} else if positionMatters && !h.isLastInGroup() {
		p.notef("your hooks that followed ours in its group in %s will not run until you trust them again", p.nameOf(h.file))
	}
	p.remove(hookPart, h.file, h.handler())
}
