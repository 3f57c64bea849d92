package setup

import (
	"path"
	"slices"

	"think-mcp/think/internal/configfile"
)

// A permission is what a client needs before it lets the model use the tool without
// asking. A key that is there already is the user's choice, and keeps its value.
type permission struct {
	entryKeys configfile.Object // for the server's entry

	// path is a key in the settings that gets the value, or the end of a list that does.
	path  configfile.Path
	value string

	// onlyWith, if set, is a key without which the settings do not need the value.
	onlyWith configfile.Path
}

// placeIn returns the key or the item that the settings have for the permission, or nil.
func (p permission) placeIn(settings *configfile.File) configfile.Path {
	if settings.Has(p.path) {
		return p.path
	}
	list := p.path.Parent()
	index := slices.Index(settings.Strings(list), p.value)
	if index < 0 {
		return nil
	}
	return list.At(index)
}

func (p permission) isLackingIn(settings *configfile.File) bool {
	isNeeded := p.path != nil && (p.onlyWith == nil || settings.Has(p.onlyWith))
	return isNeeded && p.placeIn(settings) == nil && !p.hasUsersRuleIn(settings)
}

// hasUsersRuleIn looks for a pattern such as "think_*" beside our key, which ours would overrule.
func (p permission) hasUsersRuleIn(settings *configfile.File) bool {
	tool := p.path[len(p.path)-1]
	isForOurTool := func(pattern string) bool {
		fits, _ := path.Match(pattern, tool)
		return fits && pattern != "*"
	}
	return slices.ContainsFunc(settings.Keys(p.path.Parent()), isForOurTool)
}

// grantIn returns where the settings give the permission, or nil.
func (p permission) grantIn(settings *configfile.File) configfile.Path {
	if p.path == nil {
		return nil
	}
	place := p.placeIn(settings)
	if place == nil || settings.String(place) != p.value {
		return nil
	}
	return place
}
