package configfile

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"

	"github.com/goccy/go-json"
)

// A tree is what a file means: its values, decoded into maps and lists.
//
// Each edit is made twice, to the text and to the tree, and stands only if the
// new text decodes to the new tree.
type tree map[string]any

// An undecoded is the JSON of a value at the top of a tree, until that is needed.
// Some configs have many megabytes under keys that we never look at.
type undecoded []byte

// top returns the value of one of the tree's own keys.
func (t tree) top(key string) any {
	if text, ok := t[key].(undecoded); ok {
		var value any
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()        // so that no number is too large
		_ = decoder.Decode(&value) // it has been parsed before
		t[key] = value
	}
	return t[key]
}

func (t tree) equals(other tree) bool {
	for key, value := range t {
		otherValue, exists := other[key]
		if !exists {
			return false
		}
		if sameText(value, otherValue) {
			continue
		}
		if !reflect.DeepEqual(t.top(key), other.top(key)) {
			return false
		}
	}
	return len(t) == len(other)
}

func sameText(a, b any) bool {
	textA, okA := a.(undecoded)
	textB, okB := b.(undecoded)
	return okA && okB && bytes.Equal(textA, textB)
}

// get returns the value at p, or nil.
func (t tree) get(p Path) any {
	if len(p) == 0 {
		for key := range t {
			t.top(key)
		}
		return map[string]any(t)
	}
	node := t.top(p[0])
	for _, step := range p[1:] {
		node = child(node, step)
	}
	return node
}

// set puts value at p, and adds the objects and lists that lead to it.
func (t tree) set(p Path, value any) {
	var decoded any
	_ = json.Unmarshal([]byte(Compact(value)), &decoded) // our own JSON is valid
	t[p[0]] = withValue(t.top(p[0]), p[1:], decoded)
}

// remove takes out the value at p.
func (t tree) remove(p Path) {
	if len(p) == 1 {
		delete(t, p[0])
		return
	}
	switch parent := t.get(p.Parent()).(type) {
	case map[string]any:
		delete(parent, p.last())
	case []any:
		if i, ok := indexIn(parent, p.last()); ok {
			t[p[0]] = withValue(t[p[0]], p.Parent()[1:], slices.Delete(parent, i, i+1))
		}
	}
}

func child(node any, step string) any {
	switch container := node.(type) {
	case map[string]any:
		return container[step]
	case []any:
		if i, ok := indexIn(container, step); ok {
			return container[i]
		}
	}
	return nil
}

// withValue returns node with value put at p.
func withValue(node any, p Path, value any) any {
	if len(p) == 0 {
		return value
	}
	step := p[0]
	value = withValue(child(node, step), p[1:], value)

	list, _ := node.([]any)
	if step == End {
		return append(list, value)
	}
	if i, ok := indexIn(list, step); ok {
		list[i] = value
		return list
	}
	object, ok := node.(map[string]any)
	if !ok {
		object = map[string]any{}
	}
	object[step] = value
	return object
}

// indexIn returns the index that a step stands for, if the list has such an item.
func indexIn(list []any, step string) (index int, ok bool) {
	index, err := strconv.Atoi(step)
	return index, err == nil && index >= 0 && index < len(list)
}
