package markup

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// titleLength is the most characters that a title takes from its thought.
	titleLength = 100

	// titleSource is how many bytes of the thought it may look at for them.
	titleSource = 2000

	// enoughBytes of plain text fill a title, even if half of them are blank.
	enoughBytes = 2 * utf8.UTFMax * titleLength
)

// Title returns the start of text as one line, without its marks. It runs on past a
// line break, since a first line is often just "Plan:".
func Title(text string) string {
	text = strings.TrimSpace(text)
	text = text[:min(len(text), titleSource)]

	var plain strings.Builder
	for _, line := range Lines(text) {
		for _, run := range line.Runs() {
			if !run.IsMark {
				plain.WriteString(run.Text)
			}
		}
		if plain.Len() > enoughBytes {
			break
		}
	}
	return cmp.Or(firstWords(plain.String()), firstWords(text))
}

// firstWords returns as much of text as a title takes, with one space between words.
func firstWords(text string) string {
	line := make([]rune, 0, titleLength+2)
	spaceDue := false
	for _, r := range text {
		if unicode.IsSpace(r) {
			spaceDue = len(line) > 0
			continue
		}
		if spaceDue {
			line = append(line, ' ')
			spaceDue = false
		}
		line = append(line, r)
		if len(line) > titleLength {
			return string(line[:titleLength-1]) + "…"
		}
	}
	return string(line)
}
