package setup

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func pick(t *rapid.T, options ...string) string { return rapid.SampledFrom(options).Draw(t, "") }

// A jsonStyle draws the pieces of a JSON file, as people and programs save them.
type jsonStyle struct {
	*rapid.T
	indent string // "" for a file on one line
}

// gap draws what comes before an item or a closing bracket.
func (s jsonStyle) gap(depth int) string {
	if s.indent == "" {
		return pick(s.T, "", " ", " /* c */ ")
	}
	restOfLine := pick(s.T, "", "", "", " // c, }", " /* c */", "\n", "  ")
	return restOfLine + "\n" + strings.Repeat(s.indent, depth)
}

// container draws an object or a list that has some of the items.
func (s jsonStyle) container(brackets string, depth int, items ...string) string {
	opening, closing := brackets[:1], brackets[1:]
	var chosen []string
	for _, item := range items {
		if rapid.Bool().Draw(s.T, "has item") {
			chosen = append(chosen, s.gap(depth+1)+item)
		}
	}
	if len(chosen) == 0 {
		return opening + pick(s.T, "", " ", s.gap(depth)) + closing
	}
	trailingComma := pick(s.T, "", "", ",")
	lastGap := pick(s.T, s.gap(depth), s.gap(depth), "")
	return opening + strings.Join(chosen, ",") + trailingComma + lastGap + closing
}

func drawJSON(t *rapid.T) string {
	s := jsonStyle{t, pick(t, "  ", "    ", "\t", "")}
	orNull := func(text string) string { return pick(t, text, text, text, "null") }

	servers := s.container("{}", 1, `"other": {"command": "x"}`, `"thinker": {}`)
	allowed := s.container("[]", 2, `"Read"`, `"Edit"`)
	groups := s.container("[]", 2, `{"hooks": [{"command": "lint hook"}]}`)
	rules := s.container("{}", 1, `"*": "ask"`, `"edit": "deny"`)
	root := s.container("{}", 0,
		`"big": 12345678901234567890123, "text": "\u00e9 // not a comment"`,
		`"mcpServers": `+orNull(servers),
		`"permissions": `+s.container("{}", 1, `"allow": `+orNull(allowed)),
		`"permission": `+pick(t, rules, `"ask"`),
		`"hooks": `+s.container("{}", 1, `"PreToolUse": `+groups, `"PostToolUse": `+groups),
	)
	start := pick(t, "", "// c\n")
	end := pick(t, "\n", "", "\n// end\n", " // end")
	return start + pick(t, root, root, root, root, "", "/* c */") + end
}

func drawTOML(t *rapid.T) string {
	var text strings.Builder
	for _, part := range []string{
		"# [mcp_servers.think]\n",
		"model = 'x' # c\nn = nan\n",
		"note = '''\n[mcp_servers.think]\n'''\n\n",
		"[mcp_servers]\n",
		"[mcp_servers.other]\n  args = [\n 'a', # c\n]\n",
		"\n[[list]]\nwhen = 2027-01-02\n",
		"\n",
		"# end",
	} {
		text.WriteString(pick(t, "", part))
	}
	return text.String()
}

func drawFile(t *rapid.T, name string) string {
	draw := drawJSON
	if filepath.Ext(name) == ".toml" {
		draw = drawTOML
	}
	byteOrderMark := pick(t, "", "\ufeff")
	lineBreak := pick(t, "\n", "\r\n")
	return byteOrderMark + strings.ReplaceAll(draw(t), "\n", lineBreak)
}

func TestUninstallGivesBackEveryByte(t *testing.T) {
	filesOf := map[string][]string{
		"claude-code": {".claude.json", ".claude/settings.json"},
		"codex":       {".codex/config.toml", ".codex/hooks.json"},
		"gemini":      {".gemini/settings.json"},
		"opencode":    {".config/opencode/opencode.jsonc"},
	}
	rapid.Check(t, func(run *rapid.T) {
		m := newMachine(t)
		m.t = run
		client := pick(run, "claude-code", "codex", "gemini", "opencode")
		for _, name := range filesOf[client] {
			m.write(name, drawFile(run, name))
		}
		before := m.files()

		// An install from when the hook had another event.
		if older := named(client); older.hook.event == "PreToolUse" && rapid.Bool().Draw(run, "upgrade") {
			older.hook.event = "PostToolUse"
			plan, err := older.Install(m.System)
			check(run, err)
			check(run, plan.Save())
		}
		m.install(client)
		if problems := m.findings(client, Problem); strings.Contains(problems, "install") {
			run.Fatalf("after install: %s", problems)
		}
		for name, content := range before {
			after := m.read(name)
			hasBareLineFeed := strings.Count(after, "\n") != strings.Count(after, "\r\n")
			if strings.Contains(content, "\r\n") && hasBareLineFeed {
				run.Fatalf("mixed line ends: %q", after)
			}
		}

		m.moveBinary("bin/my tools/think-mcp")
		m.LogDir = m.path("logs")
		m.install(client)
		m.uninstall(client)
		if after := m.files(); !maps.Equal(after, before) {
			run.Fatalf("the files were\n%q\nand are\n%q", before, after)
		}
	})
}
