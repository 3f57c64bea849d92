package markdown

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// syntax parses the part of Markdown that code and prose are seldom mistaken for.
// It leaves out lists and indented code (YAML, diffs), HTML (Vec<Item>), links
// (handlers[0](event)), quotes (>= 5), rules, underlined headings, italics (*.go)
// and underscores (__init__.py), which so stay as they were typed.
var syntax = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewATXHeadingParser(), 1),
			util.Prioritized[parser.BlockParser](backtickFences{parser.NewFencedCodeBlockParser()}, 2),
			util.Prioritized[parser.BlockParser](paragraphs{parser.NewParagraphParser()}, 3),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1),
			util.Prioritized(parser.NewEmphasisParser(parser.WithParseDelimiterFunc(parseBoldMarker)), 2),
		),
		parser.WithExtensions(extension.NewTableParser()),
	)
})

// Beyond these limits, the parser's work can grow with the square of the text.
const (
	maxBytes            = 100_000
	maxLines            = 2_000
	maxEscapedBackticks = 100
	maxTableCells       = 50_000
)

// isAffordable reports whether source is sure to be parsed quickly.
func isAffordable(source string) bool {
	if len(source) > maxBytes {
		return false
	}
	// Each of these can send the parser through the whole paragraph in search of a partner.
	if strings.Count(source, "\\`") > maxEscapedBackticks {
		return false
	}
	// The parser fills up every row of a table to the width of its header.
	rows, columns := 0, 0
	for line := range strings.Lines(source) {
		rows++
		columns = max(columns, strings.Count(line, "|"))
	}
	return rows <= maxLines && rows*columns <= maxTableCells
}

// paragraphs parses paragraphs however far they are indented.
type paragraphs struct{ parser.BlockParser }

func (paragraphs) CanAcceptIndentedLine() bool { return true }

// backtickFences parses fenced code however far it is indented, but not ~~~, with
// which compilers underline errors.
type backtickFences struct{ parser.BlockParser }

func (backtickFences) Trigger() []byte             { return []byte{'`'} }
func (backtickFences) CanAcceptIndentedLine() bool { return true }

// Continue lets the closing fence be indented as far as the opening one.
func (p backtickFences) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	opening := node.Pos() - (bytes.LastIndexByte(reader.Source()[:node.Pos()], '\n') + 1)
	line, _ := reader.PeekLine()
	indentation := len(line) - len(bytes.TrimLeft(line, " \t"))
	reader.Advance(min(indentation, opening))
	return p.BlockParser.Continue(node, reader, pc)
}

const boldMarker = "**"

// parseBoldMarker accepts ** only around whole words, so that 2**8 and src/**/*.go stay text.
func parseBoldMarker(block text.Reader, _ int, processor parser.DelimiterProcessor, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	rest, isMarker := bytes.CutPrefix(line, []byte(boldMarker))
	if !isMarker {
		return nil
	}
	before := block.PrecedingCharacter()
	after := '\n'
	if len(rest) > 0 {
		after, _ = utf8.DecodeRune(rest)
	}
	opens := isBetweenWords(before) && isEdgeOfPhrase(after)
	closes := isEdgeOfPhrase(before) && isBetweenWords(after)
	if !opens && !closes {
		return nil
	}

	marker := parser.NewDelimiter(opens, closes, len(boldMarker), '*', processor)
	marker.Value = text.NewSingleLineValueFromSegment(segment.WithStop(segment.Start+len(boldMarker)), block.Decoder())
	block.Advance(len(boldMarker))
	pc.PushDelimiter(marker)
	return marker
}

// globCharacters beside ** make it part of a path or a pattern.
const globCharacters = `*/\`

func isBetweenWords(r rune) bool {
	return !strings.ContainsRune(globCharacters, r) && (unicode.IsSpace(r) || unicode.IsPunct(r))
}

func isEdgeOfPhrase(r rune) bool {
	return !strings.ContainsRune(globCharacters, r) && !unicode.IsSpace(r)
}
