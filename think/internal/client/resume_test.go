package client

import (
	"os"
	"testing"

	"think-mcp/think/internal/store"
)

func TestResumeCommand(t *testing.T) {
	const id = "18e63eb1-8cdc-4dd4-8b87-664b42be0142"
	t.Chdir(t.TempDir())
	for _, folder := range []string{"shop", "it's $(here)", "it's [here]", "\u202ereversed"} {
		if err := os.Mkdir(folder, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		goos, client, id, project, want string
	}{
		{"linux", "claude-code", id, "shop", "cd shop && claude --resume " + id},
		{"linux", "claude-code", id, "it's $(here)", `cd 'it'\''s $(here)' && claude --resume ` + id},
		{"windows", "claude-code", id, `it's [here]`, `Set-Location -LiteralPath 'it''s [here]'; claude --resume ` + id},
		{"linux", "claude-code", id, "", "claude --resume " + id},
		{"linux", "claude-code", id, "gone", "claude --resume " + id},
		{"linux", "claude-code", id, "\u202ereversed", "claude --resume " + id},
		{"linux", "claude-code", "--dangerously-skip-permissions", "shop", ""},
		{"linux", "codex-mcp-client", id, "shop", "codex resume " + id},
		{"linux", "codex-mcp-client", "nightly-42", "shop", ""},
		{"linux", "codex-mcp-client", "run-" + id, "shop", ""},
		{"linux", "codex-mcp-client/0.177.4", id, "", "codex resume " + id},
		{"linux", "gemini-cli-mcp-client", id, "shop", "cd shop && gemini --resume " + id},
		{"linux", "gemini-cli-mcp-client", id, "gone", ""},
		{"linux", "claude-ai", id, "", ""},
	} {
		got := resumeCommand(c.goos, store.Session{ID: c.id, Client: c.client, Project: c.project})
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
