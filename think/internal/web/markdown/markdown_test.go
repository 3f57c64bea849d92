package markdown

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"

	"think-mcp/think/internal/search"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	m.Run()
}

func format(text string, terms ...string) []Node {
	return Format(text, search.Span{End: len(text)}, search.New(terms...).Spans(text))
}

// outline writes nodes as tag.class[content].
func outline(nodes []Node) string {
	var out strings.Builder
	for _, node := range nodes {
		if node.Tag == "" {
			out.WriteString(node.Text)
			continue
		}
		name := strings.TrimSuffix(node.Tag+"."+node.Class, ".")
		fmt.Fprintf(&out, "%s[%s]", name, outline(node.Children))
	}
	return out.String()
}

func TestMarkdownIsFormatted(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{" \n\n  one\ntwo\n\nthree\n", "p[  one\ntwo]p[three]"},
		{"# Plan\n\n#### C #\n#     b()", "h3[Plan]h6[C #]h3[    b()]"},
		{"**Note:** use `a_b` and (**`c`**)", "p[strong[Note:] use code[a_b] and (strong[code[c]])]"},
		{"1. **a**\n\n    - `b`", "p[1. strong[a]]p[    - code[b]]"},
		{"```go\nif a {\n\tb()\n}\n```\n\n  end", "p.language[go]pre[if a {\n\tb()\n}\n]p[  end]"},
		{"- a\n  ```\n  b\n    c\n  ```", "p[- a]pre[  b\n    c\n]"},
		{"- a\n      ```\n      b\n\n      ```\n- `c`", "p[- a]pre[      b\n\n]p[- code[c]]"},
		{"```\na\n    ```\n```", "pre[a\n    ```\n]"},
		{"Costs:\n| a | b |\n|:-|-:|\n| | `2` |", "p[Costs:]div.table[span[]table[tr[th.left[a]th.right[b]]tr[td.left[]td.right[code[2]]]]]"},
		{"  a|b\n  :-|-:\n- **c**\n  d|e", "div.table[span[  ]table[tr[th.left[a]th.right[b]]]]p[- strong[c]\n  d|e]"},
		{"`a`: 1\n---\n`b`: 2", "p[code[a]: 1\n---\ncode[b]: 2]"},
		{" \n", "pre.raw[ \n]"},
	} {
		if got := outline(format(c.text)); got != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestWhatOnlyLooksLikeMarkdownStaysAsTyped(t *testing.T) {
	for _, text := range []string{
		"Vec<Item> in pkg/__init__.py, __main__ and _private_",
		"<script>alert(1)</script> <!-- note --> &lt; &#65;",
		"[the docs](https://example.com) ![x](https://example.com/p.png) handlers[0](event)",
		"[1]: https://example.com",
		"2*3*4, 2**8**2, *.go and *.js, src/**/a/**/*.ts, f(*args, **kwargs), ***, rm *tmp*",
		`C:\dir\_x \* \\server\share and a last one \` + "\nnext",
		">= 5\n>>> print(1)",
		"  def f():\n      return 1",
		"~~gone~~\n~~~~~^\nerror",
		"an odd ` here\nand another ` there",
		"title\n--\nbody",
		"steps:\n  - name: b\n    with:\n      k: v\nother: 1",
		"a:\n  # a comment\n  b: 1\n      c: 2\n\td",
		"#",
		"```",
	} {
		if got, want := outline(format(text)), "p["+text+"]"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTableWithTooManyCellsIsShownRaw(t *testing.T) {
	const text = "| a | b |\n|---|---|\n| `x|y` | kept |"
	if got, want := outline(format(text)), "pre.raw["+text+"]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMatchesAreMarked(t *testing.T) {
	for _, c := range []struct{ text, term, want string }{
		{"a **Plan** b", "plan", "p[a strong[mark[Plan]] b]"},
		{"use `go` now", "e `go` n", "p[usmark[e ]code[mark[go]]mark[ n]ow]"},
		{"a **b**", "**", "pre.raw[a mark[**]bmark[**]]"},
	} {
		if got := outline(format(c.text, c.term)); got != c.want {
			t.Errorf("%q in %q:\n got %q\nwant %q", c.term, c.text, got, c.want)
		}
	}
}

func TestPartKeepsTheFormatOfTheWhole(t *testing.T) {
	const text = "# Title\n```\none\ntwo\nthree\n```\nend"
	start := strings.Index(text, "two")
	part := search.Span{Start: start, End: start + len("two")}
	if got, want := outline(Format(text, part, nil)), "pre[two]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// pieces returns the nodes that hold text, in order.
func pieces(nodes []Node) []Node {
	var found []Node
	for _, node := range nodes {
		if node.Tag == "" {
			found = append(found, node)
		}
		found = append(found, pieces(node.Children)...)
	}
	return found
}

// markupOf lists the characters that the elements among nodes are written with.
func markupOf(nodes []Node) string {
	byTag := map[string]string{
		"h3": "#", "h4": "#", "h5": "#", "h6": "#",
		"code": "`", "pre": "`", "strong": "*", "table": "|:-",
	}
	markup := ""
	for _, node := range nodes {
		markup += byTag[node.Tag] + markupOf(node.Children)
	}
	return markup
}

func TestNoCharacterOrIndentationIsLost(t *testing.T) {
	fragment := rapid.SampledFrom([]string{
		"\n", "\n", "\n\n", " ", "  ", "    ", "\t", "word", "é", "💭", "Vec<Item>", "__init__", `\`, "&amp;",
		"# ", "#", "- ", "+ ", "* ", "1. ", "12) ", "> ", "---", "===", "~~~", "*", "**", " **b** ", "`", "`c`", "```", "\n```",
		"[", "](", ")", "|", `\|`, ":", "\n| a | b |\n|---|:-:|\n", "| c | d |",
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := strings.Join(rapid.SliceOfN(fragment, 1, 40).Draw(t, "fragments"), "")
			nodes := format(text, "word")
			checkNothingIsLost(t, text, nodes)
			checkIndentationIsKept(t, text, nodes)
		}
	})
}

// checkNothingIsLost checks that the nodes hold text in its order, less the markup of their elements.
func checkNothingIsLost(t *rapid.T, text string, nodes []Node) {
	units := utf16.Encode([]rune(text))
	between := func(start, end int) string { return string(utf16.Decode(units[start:end])) }

	hidden, position := "", 0
	for _, piece := range pieces(nodes) {
		end := piece.At + len(utf16.Encode([]rune(piece.Text)))
		if piece.At < position || between(piece.At, end) != piece.Text {
			t.Fatalf("%q: %q is not at %d", text, piece.Text, piece.At)
		}
		hidden += between(position, piece.At)
		position = end
	}
	hidden += between(position, len(units))

	markup := markupOf(nodes)
	if lost := strings.Trim(hidden, markup+blank); lost != "" {
		t.Fatalf("%q lost %q: %q", text, lost, outline(nodes))
	}
}

// checkIndentationIsKept passes over fences and the lines of tables, which are not drawn as lines.
func checkIndentationIsKept(t *rapid.T, text string, nodes []Node) {
	isShown := map[int]bool{}
	for _, piece := range pieces(nodes) {
		for i := range utf16.Encode([]rune(piece.Text)) {
			isShown[piece.At+i] = true
		}
	}
	lineStart := 0
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, blank)
		isText := content != "" && !strings.HasPrefix(content, "```") && !strings.Contains(content, "|")
		for i := range len(line) - len(content) {
			if isText && !isShown[lineStart+i] {
				t.Fatalf("%q lost the indentation of %q: %q", text, line, outline(nodes))
			}
		}
		lineStart += len(utf16.Encode([]rune(line)))
	}
}

// awkwardTexts are of about size bytes each, and are slow for a naive parser or a browser.
func awkwardTexts(size int) map[string]string {
	fill := func(unit string) string { return strings.Repeat(unit, size/2/len(unit)) }
	lines := strings.Repeat(strings.Repeat("a", size/maxLines/2)+"\n", maxLines*9/10)
	var longerAndLonger strings.Builder
	for n := 1; longerAndLonger.Len() < size/2; n++ {
		longerAndLonger.WriteString("a" + strings.Repeat("`", n))
	}
	return map[string]string{
		"unpaired backticks": longerAndLonger.String() + lines,
		"indented fence":     fill(" ") + "```\n" + lines,
		"nested quotes":      fill("> ") + fill(">"),
		"nested bold":        fill("**a ") + fill("a** "),
		"open bold":          fill(" **a") + fill(" **a"),
		"brackets":           fill("[a](") + fill("[["),
		"backticks":          fill("\\``a") + fill("\\``a"),
		"some backticks":     strings.Repeat("\\``a", maxEscapedBackticks) + lines,
		"wide table":         strings.Repeat("|a", size/8) + "\n" + strings.Repeat("|-", size/8) + fill("\na"),
		"long table":         "a|b\n-|-\n" + fill("a|b\n") + fill("a|b\n"),
		"much bold":          fill("**a** ") + fill("**a** "),
		"many paragraphs":    fill("a\n\n") + fill("# a\n"),
	}
}

func measure(nodes []Node) (count, depth int) {
	for _, node := range nodes {
		below, levels := measure(node.Children)
		count += 1 + below
		depth = max(depth, 1+levels)
	}
	return count, depth
}

func TestAwkwardTextMakesASmallTree(t *testing.T) {
	for _, size := range []int{maxBytes / 10, maxBytes * 9 / 10, 1 << 20} {
		for name, text := range awkwardTexts(size) {
			count, depth := measure(format(text))
			if count > maxElements || depth > 50 {
				t.Errorf("%s of %d bytes: %d nodes, %d deep", name, size, count, depth)
			}
		}
	}
}

func TestHugeTextComesInChunks(t *testing.T) {
	text := strings.Repeat("語", maxBytes) + strings.Repeat("a line\n", maxBytes)
	var joined strings.Builder
	for _, piece := range pieces(format(text)) {
		if len(piece.Text) > chunkBytes || !utf8.ValidString(piece.Text) {
			t.Fatalf("a bad chunk of %d bytes at %d", len(piece.Text), piece.At)
		}
		joined.WriteString(piece.Text)
	}
	if joined.String() != text {
		t.Error("the chunks are not the text")
	}
}

func BenchmarkAwkwardText(b *testing.B) {
	for name, text := range awkwardTexts(maxBytes * 9 / 10) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				format(text)
			}
		})
	}
}

func TestAllTextOfAThoughtWithAnUnfencedDiffIsMarked(t *testing.T) {
	for text, want := range map[string]string{
		"- if x:\n-     a()\n-\n-   b()": "p.diff[- if x:\n-     a()\n-\n-   b()]",
		" a:\n\n+  b:":                   "p.diff[ a:]p.diff[+  b:]",
		"- a\n```\n+ b\n```":             "p[- a]pre[+ b\n]",
	} {
		if got := outline(format(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
