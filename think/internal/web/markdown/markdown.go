// Package markdown turns a thought into a tree of elements for the page to draw.
//
// A thought is untrusted, and often not Markdown at all. So the tree holds nothing
// but pieces of the thought's own text, in their order, and all that is left out
// between them is the markup of headings, code, tables and bold text, and the blank
// lines between blocks. Every line keeps the indentation that it was typed with.
package markdown

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"think-mcp/think/internal/search"
)

// A Node is an HTML element, or without a tag a piece of text.
type Node struct {
	Tag      string `json:"tag,omitempty"`
	Class    string `json:"class,omitempty"`
	Children []Node `json:"children,omitempty"`

	Text string `json:"text,omitempty"`
	At   int    `json:"at,omitempty"` // where Text begins in the thought, in UTF-16 units as in JavaScript
}

// Format returns a part of text as formatted Markdown, with the matches marked. It
// returns what [Raw] does if formatting would take long, would lose text, or would
// show nothing or none of the matches. The text must be valid UTF-8.
func Format(text string, part search.Span, matches []search.Span) []Node {
	blocks, ok := parse(text)
	if !ok {
		return Raw(text, part, matches)
	}
	w := writer{text: text, part: part, matches: matches}
	nodes := w.write(blocks)
	hidesMatches := len(matches) > 0 && !w.marked
	if len(nodes) == 0 || hidesMatches {
		return Raw(text, part, matches)
	}
	return nodes
}

// Raw returns a part of text as it was typed, with the matches marked.
func Raw(text string, part search.Span, matches []search.Span) []Node {
	content := []element{{end: len(text)}}
	if part.End-part.Start > maxBytes {
		content = chunks(text)
	}
	block := element{tag: "pre", class: "raw", end: len(text), children: content}
	w := writer{text: text, part: part, matches: matches}
	return w.write([]element{block})
}

const chunkBytes = 4000

// chunks cuts a huge text into blocks, after a line where it can. The browser lays out
// only those in view, since a megabyte at once can take it many seconds.
func chunks(text string) []element {
	var blocks []element
	for start := 0; start < len(text); {
		end := chunkEnd(text, start)
		piece := element{start: start, end: end}
		blocks = append(blocks, element{tag: "div", class: "chunk", start: start, end: end, children: []element{piece}})
		start = end
	}
	return blocks
}

func chunkEnd(text string, start int) int {
	end := start + chunkBytes
	if end >= len(text) {
		return len(text)
	}
	if lineBreak := strings.LastIndexByte(text[start:end], '\n'); lineBreak >= 0 {
		return start + lineBreak + 1
	}
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// An element is a [Node] that only points at its bytes of the text.
type element struct {
	tag, class string
	start, end int
	children   []element
}

// isText tells a block of the thought's own lines from a heading, code or a table.
func (e element) isText() bool { return e.tag == "p" && e.class == "" }

// A writer turns the elements in one part of a text into nodes.
type writer struct {
	text    string
	part    search.Span
	matches []search.Span // those that it has not passed yet
	marked  bool          // whether it has written a match

	bytesPassed, unitsPassed int // the same length of text, in UTF-8 and in UTF-16
}

func (w *writer) write(elements []element) []Node {
	var nodes []Node
	for _, e := range elements {
		if e.end <= w.part.Start || e.start > w.part.End {
			continue
		}
		if e.tag == "" {
			nodes = w.appendText(nodes, max(e.start, w.part.Start), min(e.end, w.part.End))
		} else {
			nodes = append(nodes, Node{Tag: e.tag, Class: e.class, Children: w.write(e.children)})
		}
	}
	return nodes
}

// appendText adds the text from start up to end, with a mark around each match.
func (w *writer) appendText(nodes []Node, start, end int) []Node {
	for start < end {
		match := w.nextMatch(start)
		if start < match.Start {
			stop := min(match.Start, end)
			nodes = append(nodes, w.piece(start, stop))
			start = stop
			continue
		}
		stop := min(match.End, end)
		nodes = append(nodes, Node{Tag: "mark", Children: []Node{w.piece(start, stop)}})
		w.marked = true
		start = stop
	}
	return nodes
}

// nextMatch returns the first match that ends after offset, or else the end of the text.
func (w *writer) nextMatch(offset int) search.Span {
	for len(w.matches) > 0 && w.matches[0].End <= offset {
		w.matches = w.matches[1:]
	}
	if len(w.matches) == 0 {
		return search.Span{Start: len(w.text), End: len(w.text)}
	}
	return w.matches[0]
}

func (w *writer) piece(start, end int) Node {
	for _, r := range w.text[w.bytesPassed:start] {
		w.unitsPassed += utf16.RuneLen(r)
	}
	w.bytesPassed = start
	return Node{Text: w.text[start:end], At: w.unitsPassed}
}
