package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
)

// maxElements is as many as a browser draws without a noticeable pause.
const maxElements = 10_000

// parse returns the blocks of source, unless it is better shown as it was typed.
func parse(source string) (blocks []element, ok bool) {
	if !isAffordable(source) {
		return nil, false
	}
	b := builder{source: source}
	b.beginText()
	b.format(syntax().ParseStringSource(source))
	b.endText(len(source))
	b.markDiff()
	return b.blocks, !b.lostText && b.count <= maxElements
}

// A builder goes through the source once, guided by the parser's tree, and either
// shows or skips each byte. The parser drops things that we keep, such as
// backslashes and indentation, so we take only positions from it.
type builder struct {
	source   string
	position int
	blocks   []element // the finished ones
	current  element   // receives what is shown
	count    int       // of elements
	lostText bool      // something other than markup was skipped
}

const blank = " \t\n"

// skipTo leaves out the source up to end, which should be only markup and blank space.
func (b *builder) skipTo(end int, markup string) {
	if end <= b.position {
		return
	}
	if strings.Trim(b.source[b.position:end], markup+blank) != "" {
		b.lostText = true
	}
	b.position = end
}

// showTo adds the source up to end as text.
func (b *builder) showTo(end int) {
	if end > b.position {
		b.add(element{start: b.position, end: end})
		b.position = end
	}
}

// beginText follows a block. It skips blank lines, but not the next line's indentation.
func (b *builder) beginText() {
	b.blocks = append(b.blocks, b.current.children...)
	next := len(b.source) - len(strings.TrimLeft(b.source[b.position:], blank))
	b.skipTo(b.lineStart(next), "")
	b.current = element{tag: "p", start: b.position}
}

// endText shows what comes before a block, and goes to the start of the block's line.
func (b *builder) endText(block int) {
	b.showTo(len(strings.TrimRight(b.source[:block], blank)))
	if len(b.current.children) > 0 {
		b.current.end = b.position
		b.blocks = append(b.blocks, b.current)
	}
	b.skipTo(b.lineStart(block), "")
	b.current = element{}
}

// markDiff asks for a font of even width if there is a diff outside a fence. In another
// font, the sign before a line would shift it against the lines that have a space there.
func (b *builder) markDiff() {
	isDiff := func(e element) bool {
		text := "\n" + b.source[e.start:e.end]
		return e.isText() && (strings.Contains(text, "\n+") || strings.Contains(text, "\n-  "))
	}
	if !slices.ContainsFunc(b.blocks, isDiff) {
		return
	}
	for i, e := range b.blocks {
		if e.isText() {
			b.blocks[i].class = "diff"
		}
	}
}

// within adds an element that holds whatever fill shows.
func (b *builder) within(tag, class string, fill func()) {
	parent := b.current
	b.current = element{tag: tag, class: class, start: b.position}
	fill()
	child := b.current
	child.end = b.position
	b.current = parent
	b.add(child)
}

func (b *builder) add(e element) {
	b.current.children = append(b.current.children, e)
	b.count++
}

func (b *builder) lineStart(offset int) int {
	return strings.LastIndexByte(b.source[:offset], '\n') + 1
}

// lineEnd returns the position of the line break that follows offset, or the end of the source.
func (b *builder) lineEnd(offset int) int {
	line, _, _ := strings.Cut(b.source[offset:], "\n")
	return offset + len(line)
}

// indentation returns what is before offset in its line.
func (b *builder) indentation(offset int) string {
	return b.source[b.lineStart(offset):offset]
}

// format adds the elements below parent. The text between them is shown as it was typed.
func (b *builder) format(parent ast.Node) {
	for node := range parent.Children() {
		switch node := node.(type) {
		case *ast.Paragraph:
			b.paragraph(node)
		case *ast.Heading:
			b.heading(node)
		case *ast.CodeBlock:
			b.code(node)
		case *tableast.Table:
			b.table(node)
		case *ast.CodeSpan:
			b.codeSpan(node)
		case *ast.Strong:
			b.bold(node)
		default:
			b.format(node)
		}
	}
}

func (b *builder) paragraph(node *ast.Paragraph) {
	if node.HasBlankPreviousLines() {
		b.endText(node.Source()[0].Start)
		b.beginText()
	}
	b.format(node)
}

func (b *builder) heading(node *ast.Heading) {
	isComment := b.indentation(node.Pos()) != "" // as in YAML or Python
	if isComment || len(node.Source()) == 0 {
		return
	}
	b.endText(node.Pos())
	b.skipTo(node.Pos()+node.Level+len(" "), "#")
	level := min(node.Level+2, 6) // the page has h1 and h2 for itself
	b.within("h"+strconv.Itoa(level), "", func() {
		b.format(node)
		b.showTo(b.lineEnd(node.Pos()))
	})
	b.beginText()
}

func (b *builder) code(node *ast.CodeBlock) {
	lines := node.Value.Segments()
	if len(lines) == 0 {
		return
	}
	b.endText(node.Pos())
	if !node.Info.IsEmpty() {
		language := node.Info.Index()
		b.skipTo(language.Start, "`")
		b.within("p", "language", func() { b.showTo(language.Stop) })
	}
	b.skipTo(b.lineEnd(node.Pos())+len("\n"), "`")
	b.within("pre", "", func() { b.showTo(lines[len(lines)-1].Stop) })
	b.skipTo(b.lineEnd(b.position), "`")
	b.beginText()
}

func (b *builder) table(node *tableast.Table) {
	header := node.FirstChild()
	if header.ChildCount() == 1 { // any line above a few dashes passes for that
		b.format(node)
		return
	}
	var rows []ast.Node
	if body := header.NextSibling(); body != nil {
		rows = slices.Collect(body.Children())
	}

	b.endText(header.Pos())
	b.within("div", "table", func() {
		b.within("span", "", func() { b.showTo(header.Pos()) }) // its indentation
		b.within("table", "", func() {
			b.row(header, "th")
			b.skipTo(b.lineEnd(b.position+len("\n")), "|:-")
			for len(rows) > 0 && b.continuesTable(rows[0], header) {
				b.row(rows[0], "td")
				rows = rows[1:]
			}
		})
	})
	b.beginText()
	for _, line := range rows {
		b.format(line)
	}
}

// continuesTable is stricter than the parser, which takes every line up to a blank one for a row.
func (b *builder) continuesTable(row, header ast.Node) bool {
	hasCells := strings.Contains(b.source[row.Pos():b.lineEnd(row.Pos())], "|")
	return hasCells && b.indentation(row.Pos()) == b.indentation(header.Pos())
}

func (b *builder) row(node ast.Node, cellTag string) {
	b.skipTo(node.Pos(), "")
	b.within("tr", "", func() {
		for cell := range node.Children() {
			b.cell(cell.(*tableast.TableCell), cellTag)
		}
		b.skipTo(b.lineEnd(node.Pos()), "|")
	})
}

func (b *builder) cell(node *tableast.TableCell, tag string) {
	if len(node.Source()) == 0 { // the row is shorter than the header
		return
	}
	content := node.Source()[0]
	b.skipTo(content.Start, "|")
	b.within(tag, node.Alignment.String(), func() {
		b.format(node)
		b.showTo(content.Stop)
	})
}

// codeSpan leaves backticks on different lines as they are, since those are seldom a pair.
func (b *builder) codeSpan(node *ast.CodeSpan) {
	if node.Value.IsOwned() { // the parser rewrote it, and has lost its position
		return
	}
	content := node.Value.Index()
	if len(node.Value.Indices()) > 1 || strings.Contains(b.source[content.Start:content.Stop], "\n") {
		return
	}
	rest := b.source[content.Stop:]
	backticks := len(rest) - len(strings.TrimLeft(rest, "`"))
	b.showTo(content.Start - backticks)
	b.skipTo(content.Start, "`")
	b.within("code", "", func() { b.showTo(content.Stop) })
	b.skipTo(content.Stop+backticks, "`")
}

func (b *builder) bold(node *ast.Strong) {
	if b.current.tag == "strong" { // it could nest without end
		return
	}
	b.showTo(node.Pos())
	b.skipTo(b.position+len(boldMarker), "*")
	b.within("strong", "", func() {
		b.format(node)
		if text, ok := node.LastChild().(*ast.Text); ok {
			b.showTo(text.Value.Index().Stop)
		}
	})
	b.skipTo(b.position+len(boldMarker), "*")
}
