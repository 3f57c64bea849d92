package client

import (
	"testing"

	"think-mcp/think/internal/store"
)

func TestResumeCommand(t *testing.T) {
	const id = "18e63eb1-8cdc-4dd4-8b87-664b42be0142"
	for _, c := range []struct {
		goos, client, id, project, want string
	}{
		{"linux", "claude-code", id, "/srv/shop", "cd /srv/shop && claude --resume " + id},
		{"linux", "claude-code", id, "/srv/it's $(here)", `cd '/srv/it'\''s $(here)' && claude --resume ` + id},
		{"windows", "claude-code", id, `C:\it's [here]`, `Set-Location -LiteralPath 'C:\it''s [here]'; claude --resume ` + id},
		{"linux", "claude-code", id, "", "claude --resume " + id},
		{"linux", "codex-mcp-client", id, "/srv/shop", "codex resume " + id},
		{"linux", "claude-code", id, "/srv/\x1b[2J", ""},
		{"linux", "claude-code", "--dangerously-skip-permissions", "/srv/shop", ""},
		{"linux", "codex-mcp-client", "nightly-42", "/srv/shop", ""},
		{"linux", "codex-mcp-client", "run-" + id, "/srv/shop", ""},
		{"linux", "codex-mcp-client/0.177.4", id, "", "codex resume " + id},
		{"linux", "claude-ai", id, "", ""},
	} {
		got := resumeCommand(c.goos, store.Session{ID: c.id, Client: c.client, Project: c.project})
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
