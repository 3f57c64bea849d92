package client

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"think-mcp/think"
)

func TestLongLivedServerBeginsASessionAfterAPause(t *testing.T) {
	for name, wantSplit := range map[string]bool{
		"claude-ai":              true,
		"local-agent-mode-think": true,
		"cursor-vscode":          true,
		"gemini-cli-mcp-client":  false,
	} {
		synctest.Test(t, func(t *testing.T) {
			filer := Filer{Dedicated: &Dedicated{}}
			sessionAfter := func(pause time.Duration) string {
				time.Sleep(pause)
				thought := think.Thought{Client: name}
				filer.File(&thought, mcp.CallToolRequest{}, "")
				return thought.Session
			}
			first := sessionAfter(0)
			for range 2 {
				if sessionAfter(29*time.Minute) != first {
					t.Errorf("%s: a short pause began a session", name)
				}
			}
			if split := sessionAfter(30*time.Minute) != first; split != wantSplit {
				t.Errorf("%s: after a long pause, a new session is %t", name, split)
			}
		})
	}
}
