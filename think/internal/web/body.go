package web

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"think-mcp/think/internal/markup"
	"think-mcp/think/internal/search"
)

const (
	// A browser takes seconds to lay out a megabyte, so a text above maxStyled comes in
	// plain chunks, of which it lays out only those in view.
	maxStyled  = 100_000
	chunkBytes = 4000
)

// A block is lines that look alike. The runs of a thought's blocks are all of the text
// that is shown, in order.
type block struct {
	Class string `json:"class"`
	Runs  []run  `json:"runs"`
}

type run struct {
	Text    string `json:"text"`
	Class   string `json:"class,omitempty"`
	IsMatch bool   `json:"isMatch,omitempty"`
}

// bodyOf styles a part of a text, and marks the matches in it.
func bodyOf(text string, part search.Span, matches []search.Span) []block {
	b := bodyWriter{part: part, matches: matches}
	text = text[:part.End]
	if part.End-part.Start > maxStyled {
		for b.at < len(text) {
			b.blocks = append(b.blocks, block{Class: "chunk"})
			b.write("chunk", firstChunk(text[b.at:]), "")
		}
		return b.blocks
	}

	lines := markup.Lines(text)
	prose := "prose"
	if slices.ContainsFunc(lines, isOfDiff) {
		prose = "aligned"
	}
	classes := map[markup.Kind]string{markup.Fence: "fenced", markup.Fenced: "fenced", markup.Table: "aligned"}
	for _, line := range lines {
		if b.at+len(line.Text) <= part.Start {
			b.at += len(line.Text)
			continue
		}
		for _, r := range line.Runs() {
			b.write(cmp.Or(classes[line.Kind], prose), r.Text, classOf(r))
		}
	}
	return b.blocks
}

// isOfDiff finds a diff outside a fence, whose signs would shift its lines in the usual font.
func isOfDiff(line markup.Line) bool {
	return line.Kind == markup.Prose && (strings.HasPrefix(line.Text, "+") || strings.HasPrefix(line.Text, "-  "))
}

func classOf(r markup.Run) string {
	var names []string
	if r.IsCode {
		names = append(names, "code")
	}
	if r.IsBold {
		names = append(names, "bold")
	}
	if r.IsMark {
		names = append(names, "faint")
	}
	return strings.Join(names, " ")
}

// firstChunk ends after a line where it can.
func firstChunk(text string) string {
	if len(text) <= chunkBytes {
		return text
	}
	end := cmp.Or(strings.LastIndexByte(text[:chunkBytes], '\n')+1, chunkBytes)
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// A bodyWriter is given a text piece by piece, and keeps what lies in its part.
type bodyWriter struct {
	part    search.Span
	matches []search.Span // that it has not passed yet
	at      int
	blocks  []block
}

func (b *bodyWriter) write(blockClass, text, class string) {
	for text != "" {
		for len(b.matches) > 0 && b.matches[0].End <= b.at {
			b.matches = b.matches[1:]
		}
		r := run{Class: class}
		end := b.at + len(text)
		switch {
		case b.at < b.part.Start:
			end = min(end, b.part.Start)
		case len(b.matches) == 0:
		case b.at < b.matches[0].Start:
			end = min(end, b.matches[0].Start)
		default:
			end = min(end, b.matches[0].End)
			r.IsMatch = true
		}
		r.Text, text = text[:end-b.at], text[end-b.at:]
		b.at = end
		if end > b.part.Start {
			b.add(blockClass, r)
		}
	}
}

func (b *bodyWriter) add(blockClass string, r run) {
	if len(b.blocks) == 0 || b.blocks[len(b.blocks)-1].Class != blockClass {
		b.blocks = append(b.blocks, block{Class: blockClass})
	}
	last := &b.blocks[len(b.blocks)-1]
	last.Runs = append(last.Runs, r)
}
