package configfile

import (
	"strings"
	"testing"
)

func mustParseJSON(t *testing.T, source string) *jsonDocument {
	t.Helper()
	d, err := parseJSON([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestRemoveKeepsTheLayoutAroundIt(t *testing.T) {
	for before, want := range map[string]string{
		`{"x": 1, "b": 2}`:                         `{"b": 2}`,
		`{"a": 1, "x": 1, "b": 2}`:                 `{"a": 1, "b": 2}`,
		"{\n  \"x\": 1,\n  \"b\": 2\n}":            "{\n  \"b\": 2\n}",
		"{ // c\n  \"x\": 1, \"b\": 2\n}":          "{ // c\n  \"b\": 2\n}",
		"{\n  \"a\": 1, // c\n  \"x\": 1}":         "{\n  \"a\": 1 // c\n  }",
		"{\n  \"a\": 1,\n  \"x\": 1 // mine\n}":    "{\n  \"a\": 1\n  // mine\n}",
		"{\n  \"a\": 1\n, \"x\": 1\n, \"b\": 2\n}": "{\n  \"a\": 1\n,\n \"b\": 2\n}",
	} {
		d := mustParseJSON(t, before)
		err := d.remove(Path{"x"}, nil)
		if err != nil || string(d.text()) != want {
			t.Errorf("%q became %q (%v), want %q", before, d.text(), err, want)
		}
	}
}

func TestRemoveTakesTheContainersThatItEmpties(t *testing.T) {
	for before, want := range map[string]string{
		`{"k": 1, "a": {"b": ["x"]}}`:       `{"k": 1}`,
		`{"a": {"k": {}, "b": ["x",]}}`:     `{"a": {"k": {}}}`,
		"{\n  \"a\": {\"b\": [\"x\"]}\n}\n": "{}\n",
		`{"a": {"b": ["x" /* mine */]}}`:    `{"a": {"b": [ /* mine */]}}`,
		`{"a": /* mine */ {"b": ["x"]}}`:    `{"a": /* mine */ {}}`,
		`{/* mine */ "a": {"b": ["x"]}}`:    `{/* mine */}`,
	} {
		d := mustParseJSON(t, before)
		err := d.remove(Path{"a", "b", "0"}, nil)
		if err != nil || string(d.text()) != want {
			t.Errorf("%q became %q (%v), want %q", before, d.text(), err, want)
		}
	}
}

func TestRemoveThatWouldUncoverARepeatedKeyIsRefused(t *testing.T) {
	d := mustParseJSON(t, `{"x": "hidden", "x": "in use"}`)
	err := d.remove(Path{"x"}, nil)
	if err == nil || !strings.Contains(err.Error(), "twice") {
		t.Errorf("got %v, and the text %s", err, d.text())
	}
}

func TestTextThatMeansSomethingElseIsRefused(t *testing.T) {
	for text, meansTheSame := range map[string]bool{
		`{"n": 12345678901234567890, "x": "new"} // c`: true,
		`{"n": 12345678901234567891, "x": "new"}`:      false,
		`{"n": 12345678901234567890 /* "x": "new" */}`: false,
		`{"n": 12345678901234567890 "x": "new"}`:       false,
	} {
		d := mustParseJSON(t, `{"n": 12345678901234567890}`)
		d.tree.set(Path{"x"}, "new")
		err := d.accept(Path{"x"}, []byte(text))
		if (err == nil) != meansTheSame {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
