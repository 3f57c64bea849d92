package cli_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestExampleConfigIsWhatInstallPrints(t *testing.T) {
	example, err := os.ReadFile("../../claude_desktop_config.example.json")
	check(t, err)
	quoted, _ := json.Marshal(binary)
	want := strings.Replace(string(example), `"/absolute/path/to/think-mcp"`, string(quoted), 1)
	if got := newHome(t).run("", "install", "--print"); got != want {
		t.Errorf("printed\n%swant\n%s", got, want)
	}
}
