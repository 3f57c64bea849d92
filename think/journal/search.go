package journal

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A needle is a text to find in any letter case, by Unicode's simple folding.
//
// It looks for its rarest character with bytes.Index and compares outward from
// each hit, which is many times faster than a regexp or than folding the text.
type needle struct {
	anchors       [][]byte // the rarest character, in each of its cases
	before, after []rune
}

func newNeedle(text string) needle {
	const commonFirst = " etaoinsrhldcumfpgwyb,.vk" // in English
	rarity := func(r rune) uint { return uint(strings.IndexRune(commonFirst, unicode.ToLower(r))) }

	runes := []rune(text)
	rarest := slices.MaxFunc(runes, func(a, b rune) int { return cmp.Compare(rarity(a), rarity(b)) })
	i := slices.Index(runes, rarest)
	n := needle{anchors: [][]byte{utf8.AppendRune(nil, rarest)}, before: runes[:i], after: runes[i+1:]}
	for r := unicode.SimpleFold(rarest); r != rarest; r = unicode.SimpleFold(r) {
		n.anchors = append(n.anchors, utf8.AppendRune(nil, r))
	}
	return n
}

// find calls found with the span of each match, in no particular order, until
// it returns false. It reports whether it was stopped.
func (n needle) find(text []byte, found func(start, end int) bool) bool {
	for _, anchor := range n.anchors {
		for at := 0; ; {
			i := bytes.Index(text[at:], anchor)
			if i < 0 {
				break
			}
			at += i + len(anchor)
			if start, end, ok := n.around(text, at-len(anchor), at); ok && !found(start, end) {
				return true
			}
		}
	}
	return false
}

// around widens text[start:end], an anchor, to the whole needle if it is there.
func (n needle) around(text []byte, start, end int) (int, int, bool) {
	for _, want := range n.after {
		r, size := utf8.DecodeRune(text[end:])
		if end += size; size == 0 || !equalFold(r, want) {
			return 0, 0, false
		}
	}
	for _, want := range slices.Backward(n.before) {
		r, size := utf8.DecodeLastRune(text[:start])
		if start -= size; size == 0 || !equalFold(r, want) {
			return 0, 0, false
		}
	}
	return start, end, true
}

func equalFold(a, b rune) bool {
	if a|b < utf8.RuneSelf && a|0x20 != b|0x20 { // the usual miss, told quickly
		return false
	}
	for r := a; r != b; {
		if r = unicode.SimpleFold(r); r == a {
			return false
		}
	}
	return true
}

func containsAll(text []byte, needles []needle) bool {
	for _, n := range needles {
		if !n.find(text, func(int, int) bool { return false }) {
			return false
		}
	}
	return true
}

// Highlights tells, for each byte of text, whether it is part of a match of the
// filter's search. It returns nil if none is.
func (m *Matcher) Highlights(text string) (marks []bool) {
	for _, n := range m.needles {
		n.find([]byte(text), func(start, end int) bool {
			if marks == nil {
				marks = make([]bool, len(text))
			}
			for i := start; i < end; i++ {
				marks[i] = true
			}
			return true
		})
	}
	return marks
}
