package configfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// A jsonDocument is JSON that may have comments and trailing commas. The parser
// only finds places in it. Each edit is a splice, after which it is parsed again.
type jsonDocument struct {
	source []byte
	root   hujson.Value // holds no value if the source has none
	tree   tree
}

func parseJSON(source []byte) (*jsonDocument, error) {
	d := &jsonDocument{}
	return d, d.load(source)
}

func (d *jsonDocument) text() []byte   { return d.source }
func (d *jsonDocument) get(p Path) any { return d.tree.get(p) }

// load makes source the document's text.
func (d *jsonDocument) load(source []byte) error {
	d.source = source
	d.root = hujson.Value{}
	d.tree = tree{}

	// The parser needs a line break after a last comment.
	terminated := slices.Concat(source, []byte("\n"))
	root, err := hujson.Parse(terminated)
	if err != nil && holdsNoValue(terminated) {
		return nil
	}
	if err != nil {
		return withoutQuotedText(err)
	}
	if root.Value.Kind() != '{' {
		return errors.New("line 1: it is not a JSON object")
	}
	d.root = root

	standard := d.standardJSON()
	for _, it := range itemsOf(&d.root) {
		d.tree[it.step] = undecoded(standard[it.value.StartOffset:it.value.EndOffset])
	}
	return nil
}

// standardJSON returns the source with spaces for its comments and trailing commas.
func (d *jsonDocument) standardJSON() []byte {
	if d.root.IsStandard() { // as the files that grow to many megabytes are
		return d.source
	}
	// It works in place, so it gets a copy. That has been parsed before, so it cannot fail.
	standard, _ := hujson.Standardize(slices.Concat(d.source, []byte("\n")))
	return standard
}

// holdsNoValue reports whether source is nothing but space and comments.
func holdsNoValue(source []byte) bool {
	probe, err := hujson.Parse(slices.Concat(source, []byte("0")))
	return err == nil && probe.StartOffset == len(source)
}

// withoutQuotedText keeps the place and the kind of a parser's error. The rest
// quotes the file, which may show a secret.
func withoutQuotedText(err error) error {
	message := strings.TrimPrefix(err.Error(), "hujson: ")
	parts := strings.Split(message, ": ")
	placeAndKind := parts[:min(len(parts), 2)]
	return errors.New(strings.Join(placeAndKind, ": "))
}

// accept takes source as the document's text if it says what the tree does.
func (d *jsonDocument) accept(edited Path, source []byte) error {
	intended := d.tree
	err := d.load(source)
	if err != nil || !d.tree.equals(intended) {
		return fmt.Errorf("%s cannot be edited safely as the file is laid out (is a key there twice?)", edited)
	}
	return nil
}

func (d *jsonDocument) set(p Path, value any) error {
	if d.root.Value == nil {
		if err := d.accept(p, d.withEmptyRoot()); err != nil {
			return err
		}
	}
	source, err := d.withValue(p, value)
	if err != nil {
		return err
	}
	d.tree.set(p, value)
	return d.accept(p, source)
}

// withValue returns the source with value at p.
func (d *jsonDocument) withValue(p Path, value any) ([]byte, error) {
	node, reached := d.walk(p)
	if len(reached) == len(p) {
		return d.withReplaced(node, value), nil
	}

	// Wrap the value in the containers that are missing, from the inside out.
	for len(p) > len(reached)+1 {
		value = containerOf(p.last(), value)
		p = p.Parent()
	}

	kind := node.Value.Kind()
	switch {
	case kind == 'n':
		return d.withReplaced(node, containerOf(p.last(), value)), nil
	case kind == '[' && p.last() == End:
		return d.withLastItem(node, "", value), nil
	case kind == '{' && p.last() != End:
		return d.withLastItem(node, Compact(p.last())+": ", value), nil
	}
	return nil, fmt.Errorf("line %d: %s is of the wrong type", lineNumber(d.source, node.StartOffset), reached)
}

// containerOf returns a list or an object in which step leads to value.
func containerOf(step string, value any) any {
	if step == End {
		return []any{value}
	}
	return Object{{step, value}}
}

func (d *jsonDocument) remove(p, kept Path) error {
	if _, reached := d.walk(p); len(reached) < len(p) {
		return nil
	}
	for len(p) > len(kept)+1 && d.isAlone(p) {
		p = p.Parent()
	}
	source := d.withoutItem(d.itemAt(p))
	if d.isAlone(p) {
		emptied, _ := d.walk(kept)
		source = splice(d.source, emptied.StartOffset, emptied.EndOffset, "{}")
	}
	d.tree.remove(p)
	return d.accept(p, source)
}

// isAlone reports whether the container of the item at p has no other item, and no comment.
func (d *jsonDocument) isAlone(p Path) bool {
	items, _ := d.itemAt(p)
	if len(items) > 1 {
		return false
	}
	container, _ := d.walk(p.Parent())
	start := container.StartOffset
	if len(p) > 1 { // a comment may stand between a key and its value
		outer, index := d.itemAt(p.Parent())
		start = outer[index].start
	}
	before := d.source[start:items[0].start]
	after := d.source[items[0].value.EndOffset:container.EndOffset]
	return !bytes.Contains(before, []byte("/")) && !bytes.Contains(after, []byte("/"))
}

// itemAt returns the items among which p leads to one, and that one's index.
func (d *jsonDocument) itemAt(p Path) (items []item, index int) {
	parent, _ := d.walk(p.Parent())
	items = itemsOf(parent)
	return items, indexOf(items, p.last())
}

// walk follows p as far as it leads, and returns the node there and its path.
func (d *jsonDocument) walk(p Path) (node *hujson.Value, reached Path) {
	node = &d.root
	for depth, step := range p {
		items := itemsOf(node)
		index := indexOf(items, step)
		if index < 0 {
			return node, p[:depth]
		}
		node = items[index].value
	}
	return node, p
}

// An item is a member of an object or an element of a list.
type item struct {
	step  string // its key or its index
	start int    // of its key, if it has one
	value *hujson.Value
}

func itemsOf(node *hujson.Value) []item {
	var items []item
	switch container := node.Value.(type) {
	case *hujson.Object:
		for i, member := range container.Members {
			key := member.Name.Value.(hujson.Literal).String()
			items = append(items, item{key, member.Name.StartOffset, &container.Members[i].Value})
		}
	case *hujson.Array:
		for i, element := range container.Elements {
			items = append(items, item{strconv.Itoa(i), element.StartOffset, &container.Elements[i]})
		}
	}
	return items
}

// indexOf finds a step among items, or returns -1. Of repeated keys, the last one counts.
func indexOf(items []item, step string) int {
	for i, it := range slices.Backward(items) {
		if it.step == step {
			return i
		}
	}
	return -1
}
