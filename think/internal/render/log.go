package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
)

// A Log prints thoughts to a screen. Each of its formats is a method.
type Log struct {
	*Screen
	Search search.Terms // to highlight

	last heading // of the thought before
}

// An Item is a thought to print.
type Item struct {
	think.Thought
	Version  int // of its record
	Role     Role
	AfterGap bool // thoughts before it were left out, so it gets a heading of its own

	Marks []search.Span // to highlight in place of the search; the text must then be one safe line
}

// A Role tells a match from its context, where both are printed.
type Role int

// The roles.
const (
	Unmarked Role = iota // no context is being printed
	Match
	Context
)

// A heading is what a run of thoughts has in common.
type heading struct {
	day, client, project, branch, session string
}

func (l *Log) headingOf(t think.Thought) heading {
	day := t.Time.In(l.Zone).Format("Mon 2006-01-02")
	return heading{day: day, client: t.Client, project: t.Project, branch: t.Branch, session: t.Session}
}

// originOf returns the known parts of a heading after its day, safe to print.
func (l *Log) originOf(h heading) []string {
	place := l.Path(h.project)
	if h.branch != "" {
		place = strings.TrimSpace(place + " (" + Line(h.branch) + ")")
	}
	parts := []string{Line(client.Label(h.client)), place, Line(store.ShortID(h.session))}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// minTextWidth is kept even on a screen that is too narrow for it.
const minTextWidth = 4

// Full prints a thought whole, wrapped if the screen has a width. Its text is
// indented, so that it cannot pass for a heading.
func (l *Log) Full(item Item) {
	h := l.headingOf(item.Thought)
	if h != l.last || item.AfterGap {
		l.printHeading(h)
	} else if l.Width > 0 {
		l.WriteByte('\n')
	}

	clock := item.Time.In(l.Zone).Format(time.TimeOnly)
	firstMargin := l.pointer(item) + l.Paint(Faint, clock) + "  " + mark(item) + " "
	marginWidth := pointerWidth(item) + len(clock) + len("  ") + markWidth + len(" ")

	if agent := Agent(item.Thought); agent != "" {
		l.WriteString(firstMargin + l.Paint(accent, "["+agent+"]") + "\n")
		firstMargin = strings.Repeat(" ", marginWidth)
	}

	text := Text(item.Text)
	width := 0
	if l.Width > 0 {
		text = expandTabs(text)
		width = max(l.Width-marginWidth, minTextWidth)
	}
	painter := l.newPainter(text, item)
	lineStart := 0
	for line := range strings.SplitSeq(text, "\n") {
		for _, r := range wrap(line, width) {
			start, end := lineStart+r.Start, lineStart+r.End
			if start == 0 {
				l.WriteString(firstMargin)
			} else if start < end {
				l.WriteString(strings.Repeat(" ", marginWidth+r.indent))
			}
			painter.print(start, end)
			l.WriteByte('\n')
		}
		lineStart += len(line) + len("\n")
	}
}

func (l *Log) printHeading(h heading) {
	if l.last != (heading{}) {
		l.WriteByte('\n')
	}
	l.last = h
	title := strings.Join(slices.Concat([]string{h.day}, l.originOf(h)), " · ")
	for _, r := range wrap(title, l.Width) {
		l.WriteString(l.Paint(accent, title[r.Start:r.End]) + "\n")
	}
}

// JSON prints a thought as the log stores it. Beside context, it gains the field "match".
func (l *Log) JSON(item Item) {
	line, _ := store.MarshalAs(item.Version, item.Thought) // strings always encode
	if item.Role != Unmarked {
		line = bytes.TrimSuffix(line, []byte("}"))
		line = fmt.Appendf(line, `,"match":%t}`, item.Role == Match)
	}
	l.printJSONLine(line)
}

// pointer returns what begins a thought's first row, to tell a match from its context.
func (l *Log) pointer(item Item) string {
	switch item.Role {
	case Match:
		return l.Paint(highlight, ">") + " "
	case Context:
		return "  "
	default:
		return ""
	}
}

func pointerWidth(item Item) int {
	if item.Role == Unmarked {
		return 0
	}
	return len("> ")
}

const markWidth = 2 // columns

func mark(item Item) string {
	if item.Visibility == think.Aloud {
		return bubble
	}
	return "  "
}

// styleOf makes the less important thoughts faint: the context of a match, or else inner ones.
func styleOf(item Item) Style {
	isQuiet := item.Role == Unmarked && item.Visibility != think.Aloud
	if isQuiet || item.Role == Context {
		return Faint
	}
	return Plain
}

// A painter prints the parts of one text in order, with its matches highlighted.
type painter struct {
	*Screen
	text    string
	style   Style
	matches []search.Span // that are not yet printed to their end
}

func (l *Log) newPainter(text string, item Item) *painter {
	p := &painter{Screen: l.Screen, text: text, style: styleOf(item), matches: item.Marks}
	if l.Color && p.matches == nil {
		p.matches = l.Search.Spans(text)
	}
	return p
}

func (p *painter) print(start, end int) {
	for len(p.matches) > 0 && p.matches[0].Start < end {
		match := p.matches[0]
		from := max(match.Start, start)
		to := max(min(match.End, end), from)
		p.WriteString(p.Paint(p.style, p.text[start:from]))
		p.WriteString(p.Paint(highlight, p.text[from:to]))
		start = to
		if match.End > end {
			break // it goes on in the next part
		}
		p.matches = p.matches[1:]
	}
	p.WriteString(p.Paint(p.style, p.text[start:end]))
}
