package web

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"think-mcp/think/internal/search"
)

// A size is an amount of text. It ends at whichever limit comes first.
type size struct {
	lines, bytes int
}

// A folding says which thoughts are folded, and how much of them is shown.
type folding struct {
	above, shown size
}

var (
	foldingToRead = folding{above: size{lines: 40, bytes: 4000}, shown: size{lines: 24, bytes: 2400}}
	foldingOfHits = folding{above: size{lines: 10, bytes: 700}, shown: size{lines: 7, bytes: 500}}

	// beforeMatch is how much an excerpt shows before a match that is far into the text.
	beforeMatch = size{lines: 3, bytes: 160}
)

// excerpt returns the part of text to show while it is folded: its start, or else
// the match, which may be empty. For a short text, that is all of it.
func (f folding) excerpt(text string, match search.Span) search.Span {
	if len(f.above.head(text)) == len(text) {
		return search.Span{End: len(text)}
	}
	blankStart := strings.TrimSuffix(text, strings.TrimLeft(text, " \t\n"))
	start := strings.LastIndexByte(blankStart, '\n') + 1
	end := start + len(f.shown.head(text[start:]))
	if match.End > end {
		start = match.Start - len(beforeMatch.tail(text[:match.Start]))
		end = start + len(f.shown.head(text[start:]))
	}
	return search.Span{Start: start, End: end}
}

// keyMatch returns the first match of the word that turns up last. That is likely to be
// the rarest, while a common word is found at the start of any text.
func keyMatch(text string, words []search.Terms) search.Span {
	var key search.Span
	for _, word := range words {
		matches := word.Spans(text)
		if len(matches) > 0 && matches[0].End > key.End {
			key = matches[0]
		}
	}
	return key
}

// longestWord is how far an excerpt's edge moves so as not to cut a word.
const longestWord = 30

// head returns as much of the start of text as fits.
func (s size) head(text string) string {
	if len(text) > s.bytes {
		end := s.bytes
		for !utf8.RuneStart(text[end]) {
			end--
		}
		space := strings.LastIndexFunc(text[:end], unicode.IsSpace)
		if space >= end-longestWord {
			end = space
		}
		text = text[:end]
	}
	lines := strings.SplitN(text, "\n", s.lines+1)
	return strings.Join(lines[:min(s.lines, len(lines))], "\n")
}

// tail returns as much of the end of text as fits, from the start of a line if it can.
func (s size) tail(text string) string {
	if len(text) > s.bytes {
		start := len(text) - s.bytes
		for !utf8.RuneStart(text[start]) {
			start++
		}
		lineBreak := strings.IndexByte(text[start:], '\n')
		space := strings.IndexByte(text[start:], ' ')
		if lineBreak >= 0 {
			start += lineBreak + 1
		} else if space >= 0 && space <= longestWord {
			start += space + 1
		}
		text = text[start:]
	}
	lines := strings.Split(text, "\n")
	return strings.Join(lines[max(len(lines)-s.lines, 0):], "\n")
}
