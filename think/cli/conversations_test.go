package cli_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// These tests replay what real clients send, and check where each thought is filed.

const (
	firstID  = "18e63eb1-8cdc-4dd4-8b87-664b42be0142"
	secondID = "7c1d09a4-52be-4f0e-9d33-0a7770472ec8"
)

// inProject returns h working in a new folder of its home, and that folder.
func (h home) inProject() (home, string) {
	h.workDir = filepath.Join(h.dir, "shop")
	check(h.T, os.MkdirAll(h.workDir, 0o700))
	return h, h.workDir
}

func callWith(arguments, meta string) string {
	return request(1, "tools/call", `"name":"think","arguments":`+arguments+`,"_meta":{`+meta+`}`)
}

// origin returns a record with only the fields that say where it came from.
func (r record) origin() record {
	return record{Session: r.Session, AgentID: r.AgentID, Agent: r.Agent, Client: r.Client, Project: r.Project, CallID: r.CallID}
}

func TestEachThoughtIsFiledUnderItsOrigin(t *testing.T) {
	const runID = "this run's id"
	codex := modernAs("codex-mcp-client")
	for _, c := range []struct {
		name, flag, handshake, meta string
		want                        record
	}{
		{name: "script", want: record{Session: runID}},
		{name: "Claude Code without the hook", meta: modernAs("claude-code") + `,"claudecode/toolUseId":"toolu_1"`,
			want: record{Session: "inherited", Client: "claude-code", CallID: "toolu_1"}},
		{name: "older Claude Code", handshake: "claude-code", want: record{Session: "inherited", Client: "claude-code"}},
		{name: "Codex", meta: codex + `,"sessionId":"main","threadId":"main","callId":"call_1"`,
			want: record{Session: "main", Client: "codex-mcp-client", CallID: "call_1"}},
		{name: "Codex's subagent", meta: codex + `,"sessionId":"main","threadId":"helper"`,
			want: record{Session: "main", AgentID: "helper", Client: "codex-mcp-client"}},
		{name: "older Codex", meta: codex + `,"threadId":"thread"`, want: record{Session: "thread", Client: "codex-mcp-client"}},
		{name: "VS Code", handshake: "code-server", meta: `"vscode.conversationId":"chat"`, want: record{Session: "chat", Client: "code-server"}},
		{name: "ids of the wrong type", handshake: "gemini", meta: `"threadId":7,"callId":{}`, want: record{Session: runID, Client: "gemini"}},
		{name: "anonymous after a handshake", handshake: "claude-code", meta: modern, want: record{Session: runID}},
		{name: "a named run", flag: "nightly", handshake: "claude-code", want: record{Session: "nightly", Client: "claude-code"}},
		{name: "Codex in a named run", flag: "nightly", meta: codex + `,"sessionId":"main","threadId":"helper"`,
			want: record{Session: "nightly", AgentID: "helper", Client: "codex-mcp-client"}},
		{name: "VS Code in a named run", flag: "nightly", meta: `"vscode.conversationId":"chat"`, want: record{Session: "nightly"}},
		{name: "a named call in a named run", flag: "nightly", meta: `"sessionId":"task-7"`, want: record{Session: "task-7"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			h, project := newHome(t, "CLAUDE_CODE_SESSION_ID=inherited").inProject()
			input := callWith(`{"thoughts":"x"}`, modernAs("a neighbour")) + callWith(`{"thoughts":"x"}`, c.meta)
			if c.handshake != "" {
				input = initialize("2025-11-25", c.handshake) + input
			}
			args := []string{"serve"}
			if c.flag != "" {
				args = append(args, "--session", c.flag)
			}
			h.run(input, args...)

			got := h.records()
			want := c.want
			want.Project = project
			if want.Session == runID {
				want.Session = got[0].Session
			}
			if got[1].origin() != want || want.Session == "" {
				t.Errorf("logged %+v, want %+v", got[1].origin(), want)
			}
		})
	}
}

func TestEachRunHasASessionOfItsOwn(t *testing.T) {
	h := newHome(t)
	h.run(call(1, "a"))
	h.run(call(1, "b"))
	if got := h.records(); got[0].Session == got[1].Session {
		t.Errorf("logged %+v", got)
	}
}

// startEditor starts a server as an editor does: in the home folder, offering roots.
func (h home) startEditor(client string) process {
	p := h.start()
	p.send(strings.Replace(initialize("2025-11-25", client), `"capabilities":{}`, `"capabilities":{"roots":{"listChanged":true}}`, 1))
	p.expect(p.stdout, `"id":"hello"`)
	p.send(notification("notifications/initialized"))
	return p
}

func notification(method string) string { return `{"jsonrpc":"2.0","method":"` + method + `"}` + "\n" }

// expectRootsRequest returns the id of the server's request.
func (p process) expectRootsRequest() string {
	p.t.Helper()
	line := p.expect(p.stdout, `"roots/list"`)
	return string(decodeAll[struct{ ID json.RawMessage }](p.t, line)[0].ID)
}

func (p process) answerRoots(id string, folders ...string) {
	var roots []string
	for _, folder := range folders {
		uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/")}
		roots = append(roots, fmt.Sprintf(`{"uri":%q}`, &uri))
	}
	p.send(`{"jsonrpc":"2.0","id":` + id + `,"result":{"roots":[` + strings.Join(roots, ",") + "]}}\n")
}

func TestEditorsProjectIsItsOpenFolder(t *testing.T) {
	h := newHome(t)
	shop, blog := filepath.Join(h.dir, "my shop"), filepath.Join(h.dir, "blog")
	p := h.startEditor("Visual Studio Code - Insiders")
	var want []string
	thinkIn := func(project string) {
		p.send(call(1, "x"))
		p.expect(p.stdout, answerOK)
		want = append(want, project)
	}
	changeRoots := func() (requestID string) {
		p.send(notification("notifications/roots/list_changed"))
		return p.expectRootsRequest()
	}

	id := p.expectRootsRequest()
	thinkIn("") // a call does not wait for the answer
	p.answerRoots(id, shop, blog)
	thinkIn(shop)

	stale, latest := changeRoots(), changeRoots()
	p.answerRoots(latest, blog)
	p.answerRoots(stale, shop)
	thinkIn(blog)

	stale, latest = changeRoots(), changeRoots()
	p.answerRoots(stale, blog)
	thinkIn("")
	p.answerRoots(latest, shop)
	thinkIn(shop)

	p.answerRoots(changeRoots(), h.dir)
	thinkIn("")

	for i, r := range h.records() {
		if r.Project != want[i] {
			t.Errorf("thought %d has the project %q, want %q", i, r.Project, want[i])
		}
	}
}

func TestClaudeDesktopHasNoProject(t *testing.T) {
	for _, client := range []string{"claude-ai", "local-agent-mode-think"} {
		h, project := newHome(t).inProject()
		p := h.startEditor(client)
		p.answerRoots(p.expectRootsRequest(), project)
		p.send(call(1, "x"))
		p.expect(p.stdout, answerOK)
		if got := h.records()[0]; got.Project != "" || got.Session == "" {
			t.Errorf("logged %+v", got)
		}
	}
}

func TestOnlyVSCodeGetsAnAloudThoughtAsProgress(t *testing.T) {
	const (
		aloud  = `{"thoughts":"See __init__.py\u001b","visibility":"aloud"}`
		chat   = `"vscode.conversationId":"chat"`
		token  = `"progressToken":"t1"`
		notice = `{"jsonrpc":"2.0","method":"notifications/progress","params":{"message":"💭 See __init__.py\\x1b","progress":1,"progressToken":"t1"}}`
	)
	h := newHome(t)
	p := h.start()
	p.send(callWith(aloud, chat+","+token))
	p.expect(p.stdout, notice)
	p.expect(p.stdout, answerOK)

	for _, quiet := range []string{callWith(`{"thoughts":"inner"}`, chat+","+token), callWith(aloud, chat), callWith(aloud, token)} {
		p.send(quiet)
		p.expect(p.stdout, answerOK)
	}
}

func TestNamedRunOverHTTP(t *testing.T) {
	h := newHome(t)
	_, endpoint := h.serveHTTP("--session", "nightly")
	send("POST", endpoint, call(1, "x"), "Mcp-Session-Id", "issued by the server")
	send("POST", endpoint, callWith(`{"thoughts":"x"}`, `"sessionId":"task-7"`), "Mcp-Session-Id", "issued by the server")
	if got := h.records(); got[0].Session != "nightly" || got[1].Session != "task-7" {
		t.Errorf("logged %+v", got)
	}
}

func TestResumeCommandRunsAsPrinted(t *testing.T) {
	needs(t, "linux", "darwin")
	h := newHome(t)
	h.workDir = filepath.Join(h.dir, "it's $(touch oops) `here`")
	check(t, os.Mkdir(h.workDir, 0o700))
	h.hook(claudeEvent("toolu_1", firstID, "x"))
	h.run(claudeCall("toolu_1", "x"))

	command := decodeAll[struct{ Resume string }](t, h.run("", "sessions", "--json"))[0].Resume
	if view := h.run("", "log", "--session", "last"); !strings.HasSuffix(view, command+"\n") {
		t.Errorf("the session's view does not end with %q:\n%s", command, view)
	}
	out, err := exec.Command("sh", "-c", `claude() { echo "$PWD $*"; }; `+command).Output()
	if want := h.workDir + " --resume " + firstID + "\n"; err != nil || string(out) != want {
		t.Errorf("%s printed %q (%v), want %q", command, out, err, want)
	}
}

func TestThoughtKnowsItsRepositoryAndBranch(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	h, project := newHome(t).inProject()
	git := func(arguments string) {
		cmd := exec.Command("git", strings.Fields(arguments)...)
		cmd.Dir = project
		cmd.Env = h.env
		check(t, cmd.Run())
	}
	server := h.start()
	expect := func(call, repo, branch string) {
		t.Helper()
		server.send(call)
		server.expect(server.stdout, answerOK)
		type place struct{ Project, Repo, Branch string }
		got := decodeAll[place](t, h.run("", "log", "--json", "-n", "1"))[0]
		if want := (place{project, repo, branch}); got != want {
			t.Errorf("logged %+v, want %+v", got, want)
		}
	}

	expect(call(1, "x"), "", "")
	git("init -b main")
	expect(call(1, "x"), project, "main")
	git("switch -c fix-retry")
	expect(call(1, "x"), project, "fix-retry")

	git("-c user.name=test -c user.email=test@example.com commit --allow-empty -m first")
	git("worktree add -b helper ../tree")
	h.hook(claudeEvent("toolu_1", firstID, "x").with(event{"cwd": filepath.Join(h.dir, "tree")}))
	expect(claudeCall("toolu_1", "x"), project, "helper")
	expect(claudeCall("toolu_2", "x"), project, "fix-retry")
}
