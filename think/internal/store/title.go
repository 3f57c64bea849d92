package store

import (
	"regexp"
	"strings"
	"sync"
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

// title returns the start of text as one line, without the marks of Markdown. It runs
// on past a line break, since a first line is often just "Plan:".
func title(text string) string {
	text = strings.TrimSpace(text)
	text = text[:min(len(text), titleSource)]

	var plain []string
	size := 0
	inCode := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if isFence(line) {
			inCode = !inCode
			continue
		}
		if !inCode {
			line = withoutMarkup(line)
		}
		plain = append(plain, line)
		size += len(line)
		if size > enoughBytes {
			break
		}
	}
	words := firstWords(strings.Join(plain, " "))
	if words == "" { // it is all markup
		return firstWords(text)
	}
	return words
}

func isFence(line string) bool {
	opens := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
	return opens && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

var (
	bold       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\B\*\*([^\s*/](?:.*?[^\s/])??)\*\*\B`) })
	inlineCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`+([^`]+)`+") })
)

// withoutMarkup takes out of a line the marks of headings, tables, bold and inline code.
func withoutMarkup(line string) string {
	isRule := strings.Contains(line, "--") && strings.Trim(line, "|-: ") == ""
	if isRule {
		return ""
	}
	if heading := strings.TrimLeft(line, "#"); strings.HasPrefix(heading, " ") {
		line = heading
	}
	if strings.HasPrefix(line, "|") {
		line = strings.ReplaceAll(line, "|", " ")
	}
	if strings.Contains(line, "**") {
		line = bold().ReplaceAllString(line, "$1")
	}
	if strings.Contains(line, "`") {
		line = inlineCode().ReplaceAllString(line, "$1")
	}
	return line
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
