package web

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"think-mcp/think/internal/search"
)

// outline writes a body as class{…} for a block, class[…] for a run and <…> for a match.
func outline(body []block) string {
	var out strings.Builder
	for _, b := range body {
		out.WriteString(b.Class + "{")
		for _, r := range b.Runs {
			if r.IsMatch {
				r.Text = "<" + r.Text + ">"
			}
			if r.Class != "" {
				r.Text = fmt.Sprintf("%s[%s]", r.Class, r.Text)
			}
			out.WriteString(r.Text)
		}
		out.WriteString("}")
	}
	return out.String()
}

func TestStyles(t *testing.T) {
	for text, want := range map[string]string{
		"a **Hit** `b`":          "prose{a faint[**]bold[<Hit>]faint[**] code faint[`]code[b]code faint[`]}",
		"# off: 1\nx":            "prose{faint[# ]bold[off: 1\n]x}",
		"a\n```go\n**b**\n```\n": "prose{a\n}fenced{faint[```go\n]**b**\nfaint[```\n]}",
		"a\n| b |\n\nc":          "prose{a\n}aligned{| b |\n}prose{\nc}",
		" a\n+b":                 "aligned{ a\n+b}",
		"- '**.js'\n- '**.ts'":   "prose{- '**.js'\n- '**.ts'}",
	} {
		body := bodyOf(text, search.Span{End: len(text)}, search.New("hit").Spans(text))
		expect(t, text, outline(body), want)
	}
}

func TestPartKeepsTheStyleOfTheWhole(t *testing.T) {
	const text = "```\none\ntwo\nthree\n```"
	expect(t, "the part", outline(bodyOf(text, search.Span{Start: 8, End: 11}, nil)), "fenced{two}")
}

func TestEveryCharacterIsShownInOrder(t *testing.T) {
	fragments := rapid.SliceOf(rapid.SampledFrom([]string{
		"\n", "\n\n", " ", "\t", "word", "é", "💭", `\`, "# ", "#", "- ", "+", "1. ", "~~~", ".", "/",
		"*", "**", " **b** ", "`", "``", "`c`", "\n```", "|", "\n|---|\n",
	}))
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			draw := func() string { return strings.Join(fragments.Draw(t, "fragments"), "") }
			before, shown, after := draw(), draw(), draw()
			text := before + shown + after
			body := bodyOf(text, search.Span{Start: len(before), End: len(before + shown)}, search.New("word", "* `").Spans(text))
			expect(t, "the text of "+text, textOf(body), shown)
		}
	})
}

func TestHugeThoughtComesWholeInChunks(t *testing.T) {
	text := strings.Repeat("語", maxStyled/2) + strings.Repeat("`a`\n", maxStyled/4)
	body := bodyOf(text, search.Span{End: len(text)}, nil)
	expect(t, "it is whole", textOf(body) == text, true)
	expect(t, "chunks", len(body), 63)
}
