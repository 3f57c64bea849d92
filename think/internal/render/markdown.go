package render

import (
	"fmt"
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/markup"
	"think-mcp/think/internal/store"
)

// In Markdown, all untrusted text is code: the one form in which a site such as GitHub
// makes no links, mentions or images of it.

const (
	// markdownWidth fits a pull request's comment without scrolling.
	markdownWidth = 88

	// A block that is made by indenting has no closing fence for its text to imitate.
	codeIndent = "    "
)

// Markdown prints a thought as part of a transcript.
func (l *Log) Markdown(item Item) {
	h := l.headingOf(item.Thought)
	if h != l.last || item.AfterGap {
		l.last = h
		parts := []string{h.day}
		for _, part := range l.originOf(h) {
			parts = append(parts, codeSpan(part))
		}
		fmt.Fprintf(l, "### %s\n\n", strings.Join(parts, " · "))
	}
	fmt.Fprintf(l, "%s\n\n", l.markdownLabel(item))
	l.printCodeBlock(expandTabs(Text(item.Text)))
}

// MarkdownSession ends the transcript of one session. The command that resumes it is
// left out, as it would work for no other reader.
func (l *Log) MarkdownSession(s *store.Session) {
	fmt.Fprintf(l, "Session %s\n", codeSpan(Line(s.ID)))
}

func (l *Log) markdownLabel(item Item) string {
	label := item.Time.In(l.Zone).Format(time.TimeOnly)
	if item.Visibility == think.Aloud {
		label = "**" + label + "** " + bubble
	}
	if agent := Agent(item.Thought); agent != "" {
		label += " · " + codeSpan(agent)
	}
	if item.Role == Match {
		label += " · **◀ match**"
	}
	return label
}

// printCodeBlock wraps prose, which the page would not do. It leaves the thought's own
// code and tables as they are.
func (l *Log) printCodeBlock(text string) {
	for _, marked := range markup.Lines(text) {
		line := strings.TrimSuffix(marked.Text, "\n")
		width := markdownWidth
		if marked.Kind == markup.Fenced || marked.Kind == markup.Table || isIndentedCode(line) {
			width = 0
		}
		for _, r := range wrap(line, width) {
			if r.Start < r.End {
				l.WriteString(codeIndent + strings.Repeat(" ", r.indent) + line[r.Start:r.End])
			}
			l.WriteByte('\n')
		}
	}
	l.WriteByte('\n')
}

func isIndentedCode(line string) bool {
	firstWord, _, _ := strings.Cut(strings.TrimLeft(line, " "), " ")
	return strings.HasPrefix(line, codeIndent) && !isListMarker(firstWord)
}

// codeSpan spells out backticks. A longer run of them around the text would not do,
// since parsers count only so far.
func codeSpan(line string) string { return "`" + strings.ReplaceAll(line, "`", `\x60`) + "`" }
