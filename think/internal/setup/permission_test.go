package setup

import (
	"fmt"
	"strings"
	"testing"

	"think-mcp/think/internal/configfile"
)

func TestKeyThatTheUserWroteKeepsItsValue(t *testing.T) {
	for _, c := range []struct{ client, name, key string }{
		{"gemini", ".gemini/settings.json", `"trust": false`},
		{"gemini", ".gemini/settings.json", `"trust": null`},
		{"copilot", ".copilot/mcp-config.json", `"tools": []`},
		{"qwen", ".qwen/settings.json", `"trust": false, "alwaysLoadTools": false`},
	} {
		m := newMachine(t)
		servers := fmt.Sprintf(`{"mcpServers": {"think": {"command": %s, %s}}`, configfile.Compact(m.Binary.Path), c.key)
		m.write(c.name, servers+"}")
		m.install(c.client)
		if got := m.read(c.name); !strings.HasPrefix(got, servers) {
			t.Errorf("%s became %s", c.key, got)
		}
	}
}

func TestKeyThatIsAbsentIsAdded(t *testing.T) {
	const config = `{"mcpServers": {"think": {"command": %s, "trust": false%s}}}`
	m := newMachine(t)
	binary := configfile.Compact(m.Binary.Path)
	m.write(".qwen/settings.json", fmt.Sprintf(config, binary, ""))
	m.install("qwen")
	m.wantFile(".qwen/settings.json", fmt.Sprintf(config, binary, `, "alwaysLoadTools": true`))
}

func TestOpenCodeGetsARuleOnlyBesideOneForAllTools(t *testing.T) {
	const config = ".config/opencode/opencode.json"
	for before, want := range map[string]string{
		`{"*": "ask"}`:                                   `{"*": "ask", "think_think": "allow"}`,
		`{"*": "ask", "think_think": "deny"}`:            `{"*": "ask", "think_think": "deny"}`,
		`{"*": "ask", "think_*": "deny"}`:                `{"*": "ask", "think_*": "deny"}`,
		`{"*": "ask", "*_th?nk": "deny"}`:                `{"*": "ask", "*_th?nk": "deny"}`,
		`{"*": "ask", "sequential-thinking_*": "allow"}`: `{"*": "ask", "sequential-thinking_*": "allow", "think_think": "allow"}`,
		`{"edit": "ask"}`:                                `{"edit": "ask"}`,
		`"ask"`:                                          `"ask"`,
	} {
		m := newMachine(t)
		m.write(config, `{"permission": `+before+`}`)
		m.install("opencode")
		if got := m.read(config); !strings.HasPrefix(got, `{"permission": `+want+`, "mcp"`) {
			t.Errorf("%s became %s", before, got)
		}
		m.uninstall("opencode")
		m.wantFile(config, `{"permission": `+before+`}`)
	}
}

func TestOpenCodesRuleGoesInTheFileThatNeedsIt(t *testing.T) {
	const second = ".config/opencode/opencode.jsonc"
	m := newMachine(t)
	m.write(".config/opencode/opencode.json", "{}")
	m.write(second, `{"permission": {"*": "ask"}}`)
	m.install("opencode")
	m.wantFile(second, `{"permission": {"*": "ask", "think_think": "allow"}}`)
	m.uninstall("opencode")
	m.wantFile(second, `{"permission": {"*": "ask"}}`)
}
