package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"think-mcp/think/internal/store"
)

const (
	// pipeRowLength is the most characters in a row where the screen has no width.
	pipeRowLength = 200

	// narrowWidth is the width below which a row leaves out the year and the session.
	narrowWidth = 60
)

// Oneline prints a thought as one row, which shows the first match of a search.
// A thought with no time stands for a damaged line.
func (l *Log) Oneline(item Item) {
	limit, size := l.Width, measure(inColumns)
	if limit == 0 {
		limit, size = pipeRowLength, inRunes
	}
	limit -= pointerWidth(item) + size(mark(item)+" ")

	label := l.rowLabel(item)
	agent := ""
	if name := Agent(item.Thought); name != "" {
		agent = "[" + name + "] "
	}
	room := limit - size(label+agent)
	if room < 1 {
		label, agent = "", ""
		room = max(limit, 1)
	}
	text := excerpt(l.fromFirstMatch(item.Text, room, size), room, size)

	l.WriteString(l.pointer(item) + l.Paint(Faint, label) + mark(item) + " " + l.Paint(accent, agent))
	l.newPainter(text, item).print(0, len(text))
	l.WriteByte('\n')
}

func (l *Log) rowLabel(item Item) string {
	when := item.Time.In(l.Zone)
	switch {
	case item.Time.IsZero():
		return "(damaged line) "
	case l.Width > 0 && l.Width < narrowWidth:
		return when.Format("01-02 15:04 ")
	default:
		session := cmp.Or(Line(store.ShortID(item.Session)), "-")
		return fmt.Sprintf("%s  %-8s  ", when.Format(time.DateTime), session)
	}
}

// fromFirstMatch returns text, less as much of its start as would push the first
// match out of the room.
func (l *Log) fromFirstMatch(text string, room int, size measure) string {
	matches := l.Search.Spans(text)
	if len(matches) == 0 {
		return text
	}
	first := matches[0]
	if first.End <= fit(text, room-size(ellipsis), size) {
		return text
	}
	before := text[max(first.Start-room/3, 0):first.Start]
	_, wholeWords, _ := strings.Cut(before, " ")
	return ellipsis + text[first.Start-len(wholeWords):]
}
