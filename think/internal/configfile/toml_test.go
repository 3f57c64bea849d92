package configfile

import "testing"

func TestTOMLThatMeansSomethingElseIsRefused(t *testing.T) {
	const before = "n = nan\n[a]\nk = 1\n"
	for text, meansTheSame := range map[string]bool{
		"n = nan\nx = 'new' # c\n[a]\nk = 1\n": true,
		"n = nan\n[a]\nk = 1\nx = 'new'\n":     false, // in the wrong table
		"n = nan\nx = 'new'\n[a]\nk = 2\n":     false,
		"n = nan\n# x = 'new'\n[a]\nk = 1\n":   false,
		"n = nan\nx = new\n[a]\nk = 1\n":       false,
	} {
		d, err := parseTOML([]byte(before))
		check(t, err)
		d.tree.set(Path{"x"}, "new")
		err = d.accept(Path{"x"}, []byte(text))
		if (err == nil) != meansTheSame {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

// The text stays valid, but still has the value.
func TestRemovalFromAnInlineTableIsRefused(t *testing.T) {
	d, err := parseTOML([]byte("a = { x = 1, y = 2 }\n"))
	check(t, err)
	if d.remove(Path{"a", "x"}, nil) == nil {
		t.Errorf("got no error, and the text %s", d.text())
	}
}
