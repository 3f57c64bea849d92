package setup

import (
	"strings"
	"testing"
)

func TestGoRunBinariesAreRefused(t *testing.T) {
	for binary, refused := range map[string]bool{
		"/tmp/go-build123/b001/exe/think-mcp":                    true,
		"/cache/ab/" + strings.Repeat("ab", 32) + "-d/think-mcp": true,
		"/usr/local/bin/think-mcp":                               false,
	} {
		err := Binary{Path: binary}.RefuseGoRun()
		if (err != nil) != refused {
			t.Errorf("%s: %v", binary, err)
		}
	}
}

func TestPlacesWhereABinaryWillNotStay(t *testing.T) {
	system := System{Home: "/home/user", Getenv: func(string) string { return "" }}
	for program, place := range map[string]string{
		"/home/user/Downloads/think-mcp_1.0/think-mcp": "Downloads",
		"/tmp/think-mcp": "a temporary folder",
		"/opt/homebrew/Cellar/think-mcp/1.0/bin/think-mcp": "one version",
		"/home/user/tmp/think-mcp":                         "",
		"/home/user/Downloads2/think-mcp":                  "",
		"/opt/homebrew/bin/think-mcp":                      "",
	} {
		warning := system.WarnOfPlace(program)
		if (warning == "") != (place == "") || !strings.Contains(warning, place) {
			t.Errorf("%s: got %q, want %q", program, warning, place)
		}
	}
}
