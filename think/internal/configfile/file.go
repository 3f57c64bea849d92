// Package configfile edits JSON and TOML files that belong to the user. Every byte
// outside an edit stays as it is.
package configfile

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

const byteOrderMark = "\ufeff"

// A document is a file's text, in one of the formats.
type document interface {
	get(p Path) any
	set(p Path, value any) error
	remove(p, kept Path) error
	text() []byte
}

// A File is a config file, read into memory. Edits stay there until it is saved.
// After an edit has failed, it must be thrown away.
type File struct {
	Path    string
	Existed bool

	document document
	original []byte
}

// Open reads a file, which is TOML if its name says so and otherwise JSON. A file
// that is missing is empty.
func Open(path string) (*File, error) {
	original, existed, err := readIfThere(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, Existed: existed, original: original}
	if isUTF16(original) {
		return nil, fmt.Errorf("%s is in UTF-16, so it was left alone; save it as UTF-8 and try again", path)
	}
	f.document, err = parse(path, original)
	if err != nil {
		return nil, f.leftAlone(err)
	}
	return f, nil
}

func parse(path string, content []byte) (document, error) {
	source := bytes.TrimPrefix(content, []byte(byteOrderMark))
	if isTOML(path) {
		return parseTOML(source)
	}
	return parseJSON(source)
}

// Get returns the value at p, or nil. An object is a map[string]any, and a list an []any.
func (f *File) Get(p Path) any { return f.document.get(p) }

// Has reports whether an object has the key at p, even if its value is null.
func (f *File) Has(p Path) bool { return slices.Contains(f.Keys(p.Parent()), p.last()) }

// String returns the string at p, or "" if there is none.
func (f *File) String(p Path) string {
	text, _ := f.Get(p).(string)
	return text
}

// Len returns the length of the list at p, or 0 if there is none.
func (f *File) Len(p Path) int {
	list, _ := f.Get(p).([]any)
	return len(list)
}

// Keys returns the keys of the object at p, sorted.
func (f *File) Keys(p Path) []string {
	object, _ := f.Get(p).(map[string]any)
	return slices.Sorted(maps.Keys(object))
}

// Strings returns the items of the list at p, with "" for any that is not a string.
func (f *File) Strings(p Path) []string {
	items := make([]string, f.Len(p))
	for i := range items {
		items[i] = f.String(p.At(i))
	}
	return items
}

// Set puts value at p, and adds the objects and lists that lead to it. The value is
// made of strings, booleans, lists and [Object]s.
func (f *File) Set(p Path, value any) error { return f.leftAlone(f.document.set(p, value)) }

// Remove takes out the value at p, and the objects and lists that held nothing else,
// not even a comment. The object at kept stays, which is p's parent or further up; nil
// is the top. So does the header of a TOML table.
func (f *File) Remove(p, kept Path) error { return f.leftAlone(f.document.remove(p, kept)) }

// Fragment returns the text of a file in this one's format that has only value at p.
func (f *File) Fragment(p Path, value any) string {
	empty, _ := parse(f.Path, nil)
	_ = empty.set(p, value) // nothing is in the way
	return strings.TrimSpace(string(empty.text()))
}

// content returns the file's bytes, with its edits.
func (f *File) content() []byte {
	if bytes.HasPrefix(f.original, []byte(byteOrderMark)) {
		return append([]byte(byteOrderMark), f.document.text()...)
	}
	return f.document.text()
}

func (f *File) leftAlone(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w; it was left alone, so fix it and try again", f.Path, err)
}

func isTOML(path string) bool { return filepath.Ext(path) == ".toml" }

// isUTF16 looks for a byte order mark, or for the zero in an ASCII character.
func isUTF16(content []byte) bool {
	start := string(content[:min(2, len(content))])
	return start == "\xff\xfe" || start == "\xfe\xff" || strings.Count(start, "\x00") == 1
}
