package cli_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// These tests run the hook as a client does before a call, and check what the server
// makes of its note.

// An event is what a client sends to the hook.
type event map[string]any

func claudeEvent(callID, session, text string) event {
	return event{
		"hook_event_name": "PreToolUse",
		"tool_name":       "mcp__think__think",
		"tool_use_id":     callID,
		"session_id":      session,
		"tool_input":      map[string]string{"thoughts": text},
	}
}

func geminiEvent(session, text string) event {
	return event{
		"hook_event_name": "BeforeTool",
		"tool_name":       "mcp_think_think",
		"session_id":      session,
		"tool_input":      map[string]string{"thoughts": text},
	}
}

func (e event) with(more event) event {
	maps.Copy(e, more)
	return e
}

func (e event) String() string {
	text, _ := json.Marshal(e)
	return string(text)
}

// hook sends the event of an inner thought, from the working directory unless it names another.
func (h home) hook(e event) {
	h.Helper()
	e = event{"cwd": h.workDir}.with(e)
	if out := h.run(e.String(), "hook"); out != "" {
		h.Errorf("the hook printed %q", out)
	}
}

func claudeCall(callID, text string) string {
	meta := fmt.Sprintf(`%s,"claudecode/toolUseId":%q`, modernAs("claude-code"), callID)
	return callWith(fmt.Sprintf(`{"thoughts":%q}`, text), meta)
}

func callAs(client, text string) string {
	return callWith(fmt.Sprintf(`{"thoughts":%q}`, text), modernAs(client))
}

func geminiCall(text string) string { return callAs("gemini-cli-mcp-client", text) }

func (h home) notesDir() string { return filepath.Join(h.dir, ".cache", "think-mcp", "notes") }

func (h home) notes() []string {
	paths, err := filepath.Glob(filepath.Join(h.notesDir(), "*"))
	check(h.T, err)
	return paths
}

func (h home) wantSessions(want ...string) {
	h.Helper()
	var got []string
	for _, r := range h.records() {
		if strings.HasPrefix(r.Session, "run-") {
			r.Session = "the run"
		}
		got = append(got, r.Session)
	}
	if !slices.Equal(got, want) {
		h.Errorf("logged under %q, want %q", got, want)
	}
}

func TestClaudeCodeThroughClearResumeAndSubagents(t *testing.T) {
	h, project := newHome(t, "CLAUDE_CODE_SESSION_ID="+firstID).inProject()
	server := h.start()
	for i, step := range []struct {
		more event
		want record
	}{
		{nil, record{Session: firstID}},
		{nil, record{Session: secondID}},
		{event{"agent_id": "a1", "agent_type": "Explore"}, record{Session: secondID, AgentID: "a1", Agent: "Explore"}},
		{event{"agent_id": "a2", "agent_type": "Explore"}, record{Session: secondID, AgentID: "a2", Agent: "Explore"}},
		{event{"agent_type": "reviewer", "cwd": h.dir}, record{Session: firstID}},
	} {
		want := step.want
		want.Client = "claude-code"
		want.Project = project
		want.CallID = fmt.Sprint("toolu_", i)
		h.hook(claudeEvent(want.CallID, want.Session, "x").with(step.more))
		server.send(claudeCall(want.CallID, "x"))
		server.expect(server.stdout, answerOK)
		if got := h.records()[i].origin(); got != want {
			t.Errorf("logged %+v, want %+v", got, want)
		}
	}
	if left := h.notes(); len(left) > 0 {
		t.Errorf("left %q", left)
	}

	for _, format := range []string{"--oneline", "--markdown", "--session=70472ec8"} {
		out := h.run("", "log", format)
		if !strings.Contains(out, "Explore a1") || !strings.Contains(out, "Explore a2") {
			t.Errorf("log %s does not tell the subagents apart:\n%s", format, out)
		}
	}
	h.run("", "prune", "--session", secondID, "--yes")
	h.wantSessions(firstID, firstID)
}

func TestNoteIsFoundThoughAnotherHookChangesTheText(t *testing.T) {
	h := newHome(t)
	h.hook(claudeEvent("toolu_1", "mine", "The key is sk-123."))
	h.run(claudeCall("toolu_1", "The key is REDACTED."))
	h.wantSessions("mine")
}

func TestParallelCallsWithOneTextKeepTheirOwnIDs(t *testing.T) {
	h := newHome(t)
	for _, id := range []string{"a", "b", "c"} {
		h.hook(claudeEvent("toolu_"+id, id, "same"))
	}
	h.run(claudeCall("toolu_b", "same") + claudeCall("toolu_d", "same") + claudeCall("toolu_a", "same"))
	h.wantSessions("b", "the run", "a")
}

func TestGeminiThroughClearAndADeniedCall(t *testing.T) {
	h := newHome(t)
	h.hook(geminiEvent("first", "allowed"))
	h.hook(geminiEvent("first", "same")) // and denied
	h.hook(geminiEvent("cleared", "same"))
	h.run(geminiCall("allowed") + geminiCall("same") + geminiCall("unannounced"))
	h.wantSessions("first", "cleared", "the run")
}

func TestParallelGeminisWithOneTextKeepTheirOwnIDs(t *testing.T) {
	h := newHome(t)
	shop, _ := h.inProject()
	shop.hook(geminiEvent("shop", "same"))
	shop.hook(geminiEvent("shop", "same"))
	h.hook(geminiEvent("home", "same"))
	shop.run(geminiCall("same") + geminiCall("same"))
	h.run(geminiCall("same"))
	h.wantSessions("shop", "shop", "home")
}

func TestNoteIsOnlyForItsOwnClient(t *testing.T) {
	h := newHome(t)
	h.hook(claudeEvent("toolu_1", "claude's", "same"))
	h.run(geminiCall("same") + callAs("claude-ai", "same") + call(1, "same"))
	if len(h.notes()) != 1 {
		t.Errorf("the note was taken: %+v", h.records())
	}
}

func TestDesktopsCodeTabIsClaudeCode(t *testing.T) {
	for _, meta := range []string{``, `"claudecode/toolUseId":"toolu_1"`} {
		h := newHome(t)
		shop, project := h.inProject()
		shop.hook(claudeEvent("toolu_1", firstID, "x"))
		h.run(initialize("2025-11-25", "local-agent-mode-think") + callWith(`{"thoughts":"x"}`, meta))
		want := record{Session: firstID, Client: "claude-code", Project: project, CallID: "toolu_1"}
		if got := h.records()[0].origin(); got != want {
			t.Errorf("logged %+v, want %+v", got, want)
		}
	}
}

func TestNamedRunWinsOverANote(t *testing.T) {
	h := newHome(t)
	h.hook(claudeEvent("toolu_1", firstID, "x").with(event{"agent_id": "a1"}))
	h.hook(geminiEvent(secondID, "x"))
	h.run(claudeCall("toolu_1", "x")+geminiCall("x"), "--session", "nightly")
	h.wantSessions("nightly", "nightly")
	if got := h.records()[0]; got.AgentID != "a1" || len(h.notes()) > 0 {
		t.Errorf("logged %+v, and left %q", got, h.notes())
	}
}

func TestServerOverHTTPTakesNotes(t *testing.T) {
	h := newHome(t)
	_, endpoint := h.serveHTTP()
	h.hook(claudeEvent("toolu_1", "mine", "x"))
	send("POST", endpoint, callWith(`{"thoughts":"x"}`, `"claudecode/toolUseId":"toolu_1"`), "User-Agent", "claude-code/2")
	h.wantSessions("mine")
}

func TestServerWithoutALogLeavesNoNoteBehind(t *testing.T) {
	h := newHome(t)
	h.hook(claudeEvent("toolu_1", "mine", "x"))
	h.run(claudeCall("toolu_1", "x"), "--no-log")
	if left := h.notes(); len(left) > 0 {
		t.Errorf("left %q", left)
	}
}

func TestModelCannotNameItsSession(t *testing.T) {
	h := newHome(t, "CLAUDE_CODE_SESSION_ID=real")
	h.run(callWith(`{"thoughts":"x","sessionId":"made up","session_id":"made up"}`, modernAs("claude-code")))
	h.wantSessions("real")
}

func TestNoteIsPrivateAndHoldsNoThought(t *testing.T) {
	elsewhere := t.TempDir()
	h := newHome(t, "XDG_CACHE_HOME="+elsewhere, "THINK_MCP_LOG_DIR="+elsewhere)
	callID := "../../" + strings.Repeat(`*\/`, 200)
	h.hook(claudeEvent(callID, "mine", "secret"))

	note := h.notes()[0]
	content, err := os.ReadFile(note)
	check(t, err)
	if strings.Contains(filepath.Base(note)+string(content), "secret") {
		t.Errorf("%s holds %s", note, content)
	}
	for path, want := range map[string]fs.FileMode{note: 0o600, h.notesDir(): 0o700} {
		info, err := os.Stat(path)
		check(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != want {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
	h.run(claudeCall(callID, "secret"))
	h.wantSessions("mine")
}

func TestUntakenNoteExpires(t *testing.T) {
	h := newHome(t)
	leaveAged := func(session string, age time.Duration) {
		h.hook(geminiEvent(session, session))
		notes := h.notes()
		check(t, os.Chtimes(notes[len(notes)-1], time.Time{}, time.Now().Add(-age)))
	}
	leaveAged("waiting", 30*time.Minute)
	leaveAged("denied", 2*time.Hour)
	h.run(geminiCall("denied"))
	h.hook(geminiEvent("next", "next"))
	h.run(geminiCall("waiting") + geminiCall("next"))
	h.wantSessions("the run", "waiting", "next")
	if left := h.notes(); len(left) > 0 {
		t.Errorf("left %q", left)
	}
}

func TestNotesDoNotPileUp(t *testing.T) {
	h := newHome(t)
	h.hook(geminiEvent("waiting", "x"))
	for i := range 300 {
		older := filepath.Join(h.notesDir(), fmt.Sprintf("0%03d.note", i))
		check(t, os.WriteFile(older, nil, 0o600))
	}
	notOurs := filepath.Join(h.notesDir(), "0.txt")
	check(t, os.WriteFile(notOurs, nil, 0o600))

	h.hook(geminiEvent("next", "y"))
	if left := h.notes(); len(left) != 201 || left[0] != notOurs {
		t.Errorf("left %d files, of which the first is %s", len(left), left[0])
	}
	h.run(geminiCall("x"))
	h.wantSessions("waiting")
}

func TestCallGoesOnWhereNoNoteCanBeLeft(t *testing.T) {
	h := newHome(t, "CLAUDE_CODE_SESSION_ID=inherited")
	check(t, os.WriteFile(filepath.Join(h.dir, ".cache"), nil, 0o600))
	aloud := event{"tool_input": map[string]string{"thoughts": "x", "visibility": "aloud"}}
	hook := h.command("hook")
	hook.Stdin = strings.NewReader(claudeEvent("toolu_1", "mine", "x").with(aloud).String())
	out, err := hook.Output()
	if err != nil || !strings.Contains(string(out), "systemMessage") {
		t.Errorf("the hook printed %q and ended with %v", out, err)
	}
	h.run(claudeCall("toolu_1", "x"))
	h.wantSessions("inherited")
}
