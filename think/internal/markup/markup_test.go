package markup

import (
	"strings"
	"testing"
)

func TestKindsOfLines(t *testing.T) {
	want := []Line{
		{"```inline``` prose\n", Prose},
		{"- ```sh\n", Fence},
		{"  # a comment\n", Fenced},
		{"  ```\r\n", Fence},
		{"## Plan\n", Heading},
		{"  # a comment\n", Prose},
		{"#12 | with a pipe\n", Prose},
		{"a | b\n", Table},
		{"--- | ---\n", Table},
		{"c | d\n", Table},
		{"  ~~~~~^\n", Prose},
		{"~~~\n", Fence},
		{"~~~\n", Fence},
		{"````\n", Fence},
		{"```\n", Fenced},
		{"| never closed", Fenced},
	}
	var text strings.Builder
	for _, line := range want {
		text.WriteString(line.Text)
	}
	for i, got := range Lines(text.String()) {
		if got != want[i] {
			t.Errorf("got %+v, want %+v", got, want[i])
		}
	}
}

func TestTitleLosesOnlyMarks(t *testing.T) {
	for text, want := range map[string]string{
		"## Options\n\n| A | B |":                           "Options | A | B |",
		"Check what **`chargeCard`** returns, **a** **b.**": "Check what chargeCard returns, a b.",
		"Run:\r\n```sh\r\n# first\r\nls | wc\r\n```\r\n":    "Run: # first ls | wc",
		"Add `|| true` and `**kwargs**`, **not `**x**`**":   "Add || true and **kwargs**, not **x**",
		"| `a || true` | ``b`c`` |":                         "| a || true | b`c |",
		"```":                                               "```",
	} {
		if got := Title(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{
		"#12: f(**a, **b) || 2**3 + 4**5, one ` mark",
		"Test src/**/test/**/*.go and **/gen/**",
		"paths: ['**.js', '**.ts']",
	} {
		if got := Title(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
