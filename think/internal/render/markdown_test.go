package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"pgregory.net/rapid"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

func TestMarkdownWrapsProseButNotCodeOrTables(t *testing.T) {
	prose := strings.Repeat("word ", 30)
	text := "- " + prose + "\n\n```go\n// " + prose + "\n```\n| " + prose + "|"
	got := printed(0, false, "", func(l *Log) {
		l.Markdown(Item{Thought: think.Thought{Client: "`a", AgentID: "a1", Visibility: think.Aloud, Text: text}, Role: Match})
	})
	want := "### Mon 0001-01-01 · `\\x60a`\n\n" +
		"**00:00:00** 💭 · `subagent a1` · **◀ match**\n\n" +
		"    - " + strings.Repeat("word ", 16) + "word\n" +
		"      " + strings.Repeat("word ", 12) + "word\n" +
		"\n" +
		"    ```go\n" +
		"    // " + strings.TrimSpace(prose) + " \n" +
		"    ```\n" +
		"    | " + prose + "|\n\n"
	if got != want {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
}

func TestMarkdownWrapsANestedItemButNotIndentedCode(t *testing.T) {
	prose := strings.Repeat("word ", 30)
	for start, wantWhole := range map[string]bool{"    ": true, "    - ": false} {
		got := printed(0, false, "", func(l *Log) { l.Markdown(Item{Thought: think.Thought{Text: start + prose + "end"}}) })
		if strings.Contains(got, prose) != wantWhole {
			t.Errorf("got %q", got)
		}
	}
}

// Some parsers count backticks only up to 80 or 255, which goldmark cannot show. So
// the test also makes sure that nothing rests on a long run of them.
func TestNoFieldCanEscapeFromMarkdown(t *testing.T) {
	hostile := textOf("EVIL", "![x](EVIL)", "<img src=EVIL>", "`", "```", "~~~", strings.Repeat("`", 255),
		"\n", "\n\n", "\r", "\t", " ", "# ", "- ", "|", "\\", "**", "\u2028")
	markdown := parser.New(parser.WithExtensions(extension.NewGFMParser()))
	rapid.Check(t, func(t *rapid.T) {
		field := hostile.Draw(t, "field")
		thought := think.Thought{Client: field, Project: field, AgentID: "EVIL`", Agent: field, Session: "`EVIL", Text: hostile.Draw(t, "text")}
		out := printed(0, false, "", func(l *Log) {
			l.Markdown(Item{Thought: thought})
			l.Markdown(Item{Thought: thought})
			l.MarkdownSession(&store.Session{ID: field})
		})
		for line := range strings.Lines(out) {
			if !strings.HasPrefix(line, codeIndent) && strings.Contains(line, "``") {
				t.Fatalf("a run of backticks outside a code block: %q", line)
			}
		}
		source := []byte(out)
		err := ast.Walk(markdown.Parse(source), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
			switch node := node.(type) {
			case *ast.Document, *ast.Heading, *ast.Paragraph, *ast.CodeBlock, *ast.CodeSpan:
				return ast.WalkContinue, nil
			case *ast.Text:
				if !strings.Contains(node.Value.Value(source), "EVIL") {
					return ast.WalkContinue, nil
				}
			}
			return ast.WalkStop, fmt.Errorf("a field became a %T", node)
		})
		if err != nil {
			t.Fatalf("%v:\n%s", err, out)
		}
	})
}
