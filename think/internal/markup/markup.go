// Package markup guesses which parts of a thought are Markdown. A thought is often not
// Markdown at all, so the package only cuts it into pieces, which add up to all of it.
package markup

import (
	"regexp"
	"strings"
	"sync"
)

// A Kind is what a line is taken for.
type Kind int

// The kinds.
const (
	Prose Kind = iota
	Heading
	Table
	Fence
	Fenced // between fences
)

// A Line is a line of a thought, with its line break.
type Line struct {
	Text string
	Kind Kind
}

// Lines cuts a text into lines.
func Lines(text string) []Line {
	texts := strings.SplitAfter(text, "\n")
	lines := make([]Line, len(texts))
	fence := "" // that opened the code that we are in
	kind := Prose
	for i, line := range texts {
		content := strings.TrimSpace(line)
		isAboveRule := i+1 < len(texts) && isTableRule(texts[i+1])
		mayBeRow := kind == Table || isAboveRule || strings.HasPrefix(content, "|")
		opening := openingFence(content)
		switch {
		case fence != "" && closesFence(content, fence):
			kind, fence = Fence, ""
		case fence != "":
			kind = Fenced
		case opening != "":
			kind, fence = Fence, opening
		case headingMark(line) != "":
			kind = Heading
		case mayBeRow && strings.Contains(content, "|"):
			kind = Table
		default:
			kind = Prose
		}
		lines[i] = Line{line, kind}
	}
	return lines
}

// openingFence returns the backticks or tildes with which a line begins code, or "". It
// may follow a list's marker. More than three tildes are how compilers underline.
func openingFence(content string) string {
	content = strings.TrimLeft(content, "-*0123456789.) ")
	if info, ok := strings.CutPrefix(content, "~~~"); ok && !strings.ContainsAny(info, "~^") {
		return "~~~"
	}
	info := strings.TrimLeft(content, "`")
	fence := strings.TrimSuffix(content, info)
	if len(fence) < 3 || strings.Contains(info, "`") {
		return ""
	}
	return fence
}

func closesFence(content, fence string) bool {
	return strings.HasPrefix(content, fence) && strings.Trim(content, fence) == ""
}

// isTableRule reports whether a line is like the "|---|:-:|" below a table's header.
func isTableRule(line string) bool {
	return strings.Trim(line, "|-: \r\n") == "" && strings.Contains(line, "-") && strings.Contains(line, "|")
}

// headingMark returns the "## " at the very start of a line, or "".
func headingMark(line string) string {
	level := len(line) - len(strings.TrimLeft(line, "#"))
	if level == 0 || !strings.HasPrefix(line[level:], " ") {
		return ""
	}
	return line[:level+1]
}

// A Run is a piece of a line that has one style.
type Run struct {
	Text                   string
	IsCode, IsBold, IsMark bool // a mark is a backtick, a star, a # or a fence
}

// inline finds code, and bold text. That has to be whole words, so that 2**8 and
// src/**/*.go are not bold. No part reads past the next mark, which keeps it quick.
var inline = sync.OnceValue(func() *regexp.Regexp {
	const code = "`[^`]+`"
	const doubleCode = "``(?:[^`]|`[^`])+``"
	const edge = "(?:[^*`\\s/.]|" + code + ")"
	const middle = "(?:[^*`]|" + code + ")*"
	return regexp.MustCompile(doubleCode + "|" + code + `|\B\*\*` + edge + "(?:" + middle + "(?:" + edge + `|\.))?\*\*\B`)
})

// Runs cuts a line into runs, some of which may be empty.
func (l Line) Runs() []Run {
	switch l.Kind {
	case Fence, Fenced:
		return []Run{{Text: l.Text, IsMark: l.Kind == Fence}}
	case Heading:
		mark := headingMark(l.Text)
		return appendRuns([]Run{{Text: mark, IsMark: true}}, l.Text[len(mark):], true)
	default:
		return appendRuns(nil, l.Text, false)
	}
}

func appendRuns(runs []Run, text string, isBold bool) []Run {
	if !strings.ContainsAny(text, "`*") {
		return append(runs, Run{Text: text, IsBold: isBold})
	}
	done := 0
	for _, at := range inline().FindAllStringIndex(text, -1) {
		found := text[at[0]:at[1]]
		size := 1
		if found[0] == found[1] {
			size = 2
		}
		mark := Run{Text: found[:size], IsCode: found[0] == '`', IsMark: true}
		content := found[size : len(found)-size]

		runs = append(runs, Run{Text: text[done:at[0]], IsBold: isBold}, mark)
		if mark.IsCode {
			runs = append(runs, Run{Text: content, IsCode: true, IsBold: isBold})
		} else {
			runs = appendRuns(runs, content, true)
		}
		runs = append(runs, mark)
		done = at[1]
	}
	return append(runs, Run{Text: text[done:], IsBold: isBold})
}
