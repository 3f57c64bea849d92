package configfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A tomlDocument is TOML. It can add a table, and set a string, a boolean or a list
// of strings in a table that is there.
type tomlDocument struct {
	source []byte
	tree   tree
}

func parseTOML(source []byte) (*tomlDocument, error) {
	values := map[string]any{}
	err := toml.Unmarshal(source, &values)
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := decodeErr.Position()
		message := strings.TrimPrefix(err.Error(), "toml: ")
		err = fmt.Errorf("line %d, column %d: %s", line, column, message)
	}
	return &tomlDocument{source: source, tree: values}, err
}

func (d *tomlDocument) text() []byte   { return d.source }
func (d *tomlDocument) get(p Path) any { return d.tree.get(p) }

// accept takes source as the document's text if it says what the tree does.
func (d *tomlDocument) accept(edited Path, source []byte) error {
	after, err := parseTOML(source)
	// The trees are compared as text, since NaN does not equal itself.
	want, _ := toml.Marshal(d.tree)
	got, _ := toml.Marshal(after.tree)
	if err != nil || !bytes.Equal(got, want) {
		return fmt.Errorf("%s cannot be edited safely as the file is laid out (it needs a [table] of its own)", edited)
	}
	d.source = source
	return nil
}

func (d *tomlDocument) set(p Path, value any) error {
	d.tree.set(p, value)
	if table, ok := value.(Object); ok {
		return d.accept(p, d.withTable(p, table))
	}
	return d.accept(p, d.withValue(p, value))
}

// withTable returns the source with a new table at its end.
func (d *tomlDocument) withTable(p Path, table Object) []byte {
	lineBreak := newline(d.source)
	lines := []string{"[" + p.String() + "]"}
	for _, member := range table {
		lines = append(lines, member.Key+" = "+tomlValue(member.Value))
	}
	text := strings.Join(lines, lineBreak)

	end := len(d.source)
	switch {
	case end == 0:
		return []byte(text + lineBreak)
	case d.source[end-1] == '\n':
		return insertAt(d.source, end, lineBreak+text+lineBreak)
	}
	return insertAt(d.source, end, lineBreak+lineBreak+text)
}

// withValue returns the source with the value at p replaced, or else added after
// the last of its siblings.
func (d *tomlDocument) withValue(p Path, value any) []byte {
	text := tomlValue(value)
	var sibling statement
	for _, s := range statementsOf(d.source) {
		if !s.isHeader && slices.Equal(s.path, p) {
			return splice(d.source, s.valueStart, s.end, text)
		}
		inSubtable := len(s.table) >= len(p)
		if s.path.hasPrefix(p.Parent()) && !inSubtable {
			sibling = s
		}
	}

	isFirstInList := p.last() == End && slices.Equal(sibling.path, p.Parent())
	if isFirstInList {
		return insertAt(d.source, sibling.valueStart+len("["), text)
	}
	if p.last() != End {
		key := p[len(sibling.table):]
		text = key.String() + " = " + text
	}
	if sibling.isInline {
		return insertAt(d.source, sibling.end, ", "+text)
	}
	line := newline(d.source) + indentAt(d.source, sibling.start) + text
	return insertAt(d.source, lineEnd(d.source, sibling.end), line)
}

// tomlValue relies on JSON's strings and booleans being TOML's too.
func tomlValue(value any) string {
	list, ok := value.([]string)
	if !ok {
		return Compact(value)
	}
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = Compact(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (d *tomlDocument) remove(p, _ Path) error {
	source := d.source
	for _, s := range slices.Backward(statementsOf(d.source)) {
		if s.isInline || !s.path.hasPrefix(p) {
			continue
		}
		start := s.start
		if s.isHeader {
			start = withBlankLineAbove(source, start)
		}
		source = withoutLines(source, start, s.end)
	}

	d.tree.remove(p)
	// A parent that only the removed table implied is gone with it.
	after, _ := parseTOML(source)
	siblings, _ := d.get(p.Parent()).(map[string]any)
	if len(siblings) == 0 && after.get(p.Parent()) == nil {
		d.tree.remove(p.Parent())
	}
	return d.accept(p, source)
}

// withBlankLineAbove moves the start of a line up by one line, if that one is blank.
func withBlankLineAbove(source []byte, start int) int {
	endOfLineAbove := beforeLineBreak(source, start)
	if endOfLineAbove == lineStart(source, endOfLineAbove) {
		return endOfLineAbove
	}
	return start
}
