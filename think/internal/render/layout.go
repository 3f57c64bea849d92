package render

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"think-mcp/think/internal/search"
)

const ellipsis = "…"

// A measure gives the size of a text.
type measure func(text string) int

func inColumns(text string) int { return displaywidth.String(text) }
func inRunes(text string) int   { return utf8.RuneCountInString(text) }

// fit returns the length in bytes of as many whole characters of s as fit in limit.
// A character, as a person sees one, may be several runes.
func fit(s string, limit int, size measure) int {
	length := 0
	characters := displaywidth.StringGraphemes(s)
	for characters.Next() {
		limit -= size(characters.Value())
		if limit < 0 {
			break
		}
		length += len(characters.Value())
	}
	return length
}

// cut shortens s to limit, ending it with an ellipsis if it was longer.
func cut(s string, limit int, size measure) string {
	if size(s) <= limit {
		return s
	}
	return s[:fit(s, limit-1, size)] + ellipsis
}

// excerpt returns the start of a text, safe to print on one line of that size.
func excerpt(text string, limit int, size measure) string {
	var line strings.Builder
	used := 0
	for word := range strings.FieldsSeq(text) {
		if used > 0 {
			line.WriteByte(' ')
		}
		if used > limit { // the rest of a long text need not be looked at
			line.WriteString(ellipsis)
			break
		}
		line.WriteString(Line(word))
		used += size(word) + 1
	}
	return cut(line.String(), limit, size)
}

// A row is the part of a line of text that goes on one row of the screen.
type row struct {
	search.Span
	indent int // columns to leave before it
}

// wrap splits a line, which has no tabs, into rows of at most width columns. It
// breaks at spaces where it can, and lines the later rows up with the text of an
// indented line or a list item. A width of 0 means no limit.
func wrap(line string, width int) []row {
	if width == 0 {
		return []row{{Span: search.Span{End: len(line)}}}
	}
	laterIndent := hangingIndent(line)
	if laterIndent > width/2 {
		laterIndent = 0
	}

	var rows []row
	rest, indent := line, 0
	for {
		start := len(line) - len(rest)
		length := rowLength(rest, width-indent)
		shown := strings.TrimRight(rest[:length], " ")
		rows = append(rows, row{search.Span{Start: start, End: start + len(shown)}, indent})

		rest = strings.TrimLeft(rest[length:], " ")
		indent = laterIndent
		if rest == "" {
			return rows
		}
	}
}

// rowLength returns how many bytes of text go on a row of width columns.
func rowLength(text string, width int) int {
	length := fit(text, width, inColumns)
	if length == len(text) {
		return length
	}
	// A space far back, as in Chinese, would leave the row mostly empty.
	lastSpace := strings.LastIndexByte(text[:length+1], ' ')
	if lastSpace > length/3 {
		length = lastSpace
	}
	const widestCharacter = 2
	return max(length, fit(text, widestCharacter, inColumns))
}

// hangingIndent returns the column at which a line's text begins, past any list marker.
func hangingIndent(line string) int {
	text := strings.TrimLeft(line, " ")
	indent := len(line) - len(text)
	firstWord, _, _ := strings.Cut(text, " ")
	if isListMarker(firstWord) {
		return indent + len(firstWord) + 1
	}
	return indent
}

func isListMarker(word string) bool {
	afterNumber := strings.TrimLeft(word, "0123456789")
	if afterNumber == word {
		return word == "-" || word == "*"
	}
	return afterNumber == "." || afterNumber == ")"
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }
