package client

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"think-mcp/think/internal/setup" //nolint:depguard // the two tables must agree
)

type hookRow struct{ event, tool string }

// installedHook returns the hook that install gives a client, if any.
func installedHook(t *testing.T, c setup.Client) hookRow {
	home := t.TempDir()
	s, err := c.Read(setup.System{
		OS:     runtime.GOOS,
		Home:   home,
		Getenv: func(string) string { return "" },
		Binary: setup.Binary{Path: filepath.Join(home, "think-mcp")},
	})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := s.Install()
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range plan.Edits {
		for _, change := range edit.Changes {
			var group struct{ Matcher string }
			if change.Part == "hook" && json.Unmarshal([]byte(change.Value), &group) == nil {
				return hookRow{strings.TrimPrefix(change.Where, "hooks."), group.Matcher}
			}
		}
	}
	return hookRow{}
}

func TestTableAgreesWithSetup(t *testing.T) {
	installed := map[string]hookRow{}
	for _, c := range setup.All() {
		installed[c.Name] = installedHook(t, c)
	}
	answered := map[string]hookRow{}
	for _, c := range known {
		answered[c.label] = hookRow{c.hookEvent, c.hookTool}
		if c.notesFrom != "" && installed[c.notesFrom] == (hookRow{}) {
			t.Errorf("%s takes notes from %q, which has no hook", c.label, c.notesFrom)
		}
	}
	if !maps.Equal(answered, installed) {
		t.Errorf("package client has\n%v\nand package setup has\n%v", answered, installed)
	}
}
