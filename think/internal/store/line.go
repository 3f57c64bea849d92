package store

import "bytes"

const (
	byteOrderMark = "\ufeff"
	zero          = "\x00"
)

// A Line is a line of a day file that is not blank.
type Line struct {
	Span
	Text  []byte // without a BOM or the space around it; nil if it is over maxLine
	Ended bool   // by a newline, or by zeros in the place of one
}

// IsThought reports whether the line can be read as one.
func (l Line) IsThought() bool { return unmarshal(l.Text).IsThought() }

// splitLines visits the lines in data, which begins at offset in its file.
func splitLines(data []byte, offset int64, visit func(Line)) {
	hasZeros := bytes.IndexByte(data, 0) >= 0
	for rest := range bytes.Lines(data) {
		for len(rest) > 0 {
			raw := rest
			if hasZeros {
				raw = rest[:lengthUpToLostNewline(rest)]
			}
			if l, ok := newLine(raw, offset); ok {
				visit(l)
			}
			offset += int64(len(raw))
			rest = rest[len(raw):]
		}
	}
}

// newLine tidies the bytes of a line. It reports false for a blank one.
func newLine(raw []byte, offset int64) (l Line, ok bool) {
	l.Span = Span{offset, offset + int64(len(raw))}
	last := raw[len(raw)-1]
	l.Ended = last == '\n' || last == 0

	text := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte(byteOrderMark)))
	if len(text) == 0 {
		return l, false
	}
	text = bytes.TrimSpace(bytes.TrimRight(text, zero))
	if len(text) <= maxLine {
		l.Text = text
	}
	return l, true
}

// lengthUpToLostNewline returns the length of the first line in raw, which has no
// newline before its end. After a power cut, a file can have zeros in place of what
// was written last. Where they follow a record, or one follows them, they end a line.
func lengthUpToLostNewline(raw []byte) int {
	end := 0
	for {
		toZeros := bytes.IndexByte(raw[end:], 0)
		if toZeros < 0 {
			return len(raw)
		}
		before := raw[:end+toZeros]
		after := bytes.TrimLeft(raw[len(before):], zero)
		end = len(raw) - len(after)

		besideRecord := bytes.HasSuffix(before, []byte("}")) || bytes.HasPrefix(after, []byte("{"))
		if besideRecord && string(after) != "\n" {
			return end
		}
	}
}
