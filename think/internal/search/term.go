package search

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A term is one text to look for. Unicode can write é as one character, or as an e
// and a combining accent. So a term and a text are compared in the composed form (NFC).
type term struct {
	needle  *needle
	isASCII bool
}

func newTerm(text string) *term {
	isASCII := utf8.RuneCountInString(text) == len(text)
	return &term{needle: newNeedle(norm.NFC.String(text)), isASCII: isASCII}
}

func (t *term) isIn(text []byte) bool {
	// Composing is slow. It can only take an ASCII term's match away, by putting an accent on it.
	if t.isASCII {
		found := t.needle.isIn(text)
		if !found || !mayHaveAccent(text) {
			return found
		}
	}
	return t.needle.isIn(norm.NFC.Bytes(text))
}

// mayHaveAccent looks for the first bytes of U+0300 to U+037F, among which are all the
// accents that combine with a character of ASCII.
func mayHaveAccent(text []byte) bool {
	return bytes.IndexByte(text, 0xcc) >= 0 || bytes.IndexByte(text, 0xcd) >= 0
}

// spans returns where the term is in text, in order.
func (t *term) spans(text string) []Span {
	composed := norm.NFC.String(text)
	matches := t.needle.spans(composed)
	if composed == text {
		return matches
	}
	var spans []Span
	offsets := offsetMap{text: text}
	for _, match := range matches {
		start := offsets.original(match.Start)
		end := offsets.original(match.End)
		if start < end {
			spans = append(spans, Span{Start: start, End: end})
		}
	}
	return spans
}

// An offsetMap walks through a text and its composed form side by side.
type offsetMap struct {
	text               string
	inText, inComposed int
}

// original turns an offset in the composed form into one in the text, rounded up to
// a whole character. Offsets must be asked for in order.
func (m *offsetMap) original(offset int) int {
	for m.inComposed < offset && m.inText < len(m.text) {
		rest := m.text[m.inText:]
		character := rest[:norm.NFC.NextBoundaryInString(rest, true)]
		m.inText += len(character)
		m.inComposed += len(norm.NFC.String(character))
	}
	return m.inText
}
