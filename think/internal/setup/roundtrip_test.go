package setup

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func pick(t *rapid.T, options ...string) string { return rapid.SampledFrom(options).Draw(t, "") }

// A jsonStyle draws the pieces of a JSON file, as people and programs save them.
type jsonStyle struct {
	*rapid.T
	indent string // "" for a file on one line

	mayBeEmpty bool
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
	for i, item := range items {
		isRequired := i == 0 && !s.mayBeEmpty
		if isRequired || rapid.Bool().Draw(s.T, "has item") {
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

func drawJSON(t *rapid.T, mayBeEmpty bool) string {
	s := jsonStyle{t, pick(t, "  ", "    ", "\t", ""), mayBeEmpty}
	orElse := func(text string, blanks ...string) string {
		if !mayBeEmpty {
			return text
		}
		return pick(t, text, text, pick(t, blanks...))
	}

	servers := s.container("{}", 1, `"other": {"command": "x"}`, `"thinker": {}`)
	allowed := s.container("[]", 2, `"Read"`, `"Edit"`)
	groups := s.container("[]", 2, `{"hooks": [{"command": "lint hook"}]}`)
	rules := s.container("{}", 1, `"*": "ask"`, `"edit": "deny"`)
	root := s.container("{}", 0,
		`"big": 12345678901234567890123, "text": "\u00e9 // not a comment"`,
		`"mcpServers": `+orElse(servers, "null"),
		`"permissions": `+s.container("{}", 1, `"allow": `+orElse(allowed, "null")),
		`"permission": `+pick(t, rules, `"ask"`),
		`"hooks": `+s.container("{}", 1, `"PreToolUse": `+groups, `"PostToolUse": `+groups),
	)
	start := pick(t, "", "// c\n")
	end := pick(t, "\n", "", "\n// end\n", " // end")
	return start + orElse(root, "", "/* c */") + end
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

func drawFile(t *rapid.T, name string, mayBeEmpty bool) string {
	var text string
	if filepath.Ext(name) == ".toml" {
		text = drawTOML(t)
	} else {
		text = drawJSON(t, mayBeEmpty)
	}
	byteOrderMark := pick(t, "", "\ufeff")
	lineBreak := pick(t, "\n", "\r\n")
	return byteOrderMark + strings.ReplaceAll(text, "\n", lineBreak)
}

// usersText returns the words and comments of a file, less those of the containers that we fill.
func usersText(content string) []string {
	containers := []string{"mcpServers", "permissions", "allow", "hooks", "PreToolUse", "PostToolUse", "null"}
	words := regexp.MustCompile(`[\w/*#]+`).FindAllString(content, -1)
	return filter(words, func(word string) bool { return !slices.Contains(containers, word) })
}

// Containers that were empty before may go too, but no comment may.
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
		mayBeEmpty := rapid.Bool().Draw(run, "may be empty")
		for _, name := range filesOf[client] {
			m.write(name, drawFile(run, name, mayBeEmpty))
		}
		before := m.files()

		m.install(client)
		if again := m.changedBy(m.install(client)); again != "" {
			run.Fatalf("a second run changed %s", again)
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
		isRestored := func(after, before string) bool { return after == before }
		if mayBeEmpty {
			isRestored = func(after, before string) bool { return slices.Equal(usersText(after), usersText(before)) }
		}
		if after := m.files(); !maps.EqualFunc(after, before, isRestored) {
			run.Fatalf("the files were\n%q\nand are\n%q", before, after)
		}
	})
}

func TestUninstallKeepsTheKeyThatAClientMayNeed(t *testing.T) {
	for _, client := range []string{"copilot", "cursor", "claude-desktop", "vscode"} {
		m := newMachine(t)
		config := m.changedBy(m.install(client))
		key := `"` + named(client).entry.servers + `"`
		m.uninstall(client)
		m.wantFile(config, "{\n  "+key+": {}\n}\n")

		for _, own := range []string{`{` + key + `: {}}`, "{\r\n\t" + key + ": {},\r\n\t\"theme\": 1\r\n}"} {
			m.write(config, own)
			m.install(client)
			m.uninstall(client)
			m.wantFile(config, own)
		}
	}
}
