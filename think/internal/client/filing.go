package client

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/google/uuid"
	"github.com/mark3labs/mcp-go/mcp"

	"think-mcp/think"
	"think-mcp/think/internal/disk"
)

// sessionGap is the pause after which a thought is taken to be of a new conversation,
// in a client that gives no way to tell.
const sessionGap = 30 * time.Minute

// A Filer works out the conversation, subagent and project that a thought belongs to.
type Filer struct {
	// RunName is the session of calls that do not name their own. It may be empty.
	RunName string

	// Dedicated is set if the client started the server for itself. Calls must then
	// come one at a time. It is nil for a server that many clients share.
	Dedicated *Dedicated
}

// Dedicated is what a server can tell from having been started by its one client.
type Dedicated struct {
	Dir    string // the working directory
	Home   string
	Getenv func(string) string

	guessedSession string
	lastThought    time.Time

	lastFolder, lastProject string // spares resolving the same folder at each call
}

// File fills in what the call's _meta did not tell [think.Handler]. openFolder is the
// folder that the client says it has open, if any. If nothing tells the session,
// File leaves it empty.
func (f Filer) File(t *think.Thought, call mcp.CallToolRequest, openFolder string) {
	c := byOwnName(t.Client)
	if c.hookEvent == beforeTool {
		takeHookOrigin(t, call)
	}
	t.Session = cmp.Or(t.Session, f.RunName)
	if f.Dedicated == nil {
		return
	}
	if t.Session == "" {
		t.Session = f.Dedicated.session(c)
	}
	if !c.noProject {
		t.Project = f.Dedicated.project(cmp.Or(openFolder, f.Dedicated.Dir))
	}
}

// ShowsProgress reports whether the client keeps this call's progress message on
// screen. Others must get none: a late one can make a client drop the connection.
func (Filer) ShowsProgress(call mcp.CallToolRequest) bool {
	for _, c := range known {
		key := c.narrationKey
		if key != "" && call.Params.Meta.GetMetaField(key) != nil {
			return true
		}
	}
	return false
}

// IsStray reports whether a message that is not MCP should get no error either.
func (Filer) IsStray(message []byte) bool { return isHookEvent(message) }

// takeHookOrigin reads what [ReplyToHook] added to a call.
func takeHookOrigin(t *think.Thought, call mcp.CallToolRequest) {
	origin, _ := call.GetArguments()[originArgument].(map[string]any)
	session, _ := origin[originSession].(string)
	if session == "" {
		return
	}
	t.Session = session
	t.AgentID, _ = origin[originAgentID].(string)
	t.Agent, _ = origin[originAgent].(string)
}

// session goes by the client's own variable only. Any client that is started from
// another inherits that one's variables, but not its conversation.
func (d *Dedicated) session(c *client) string {
	if c.longLivedServer {
		return d.guessSession()
	}
	if c.sessionVariable != "" {
		return d.Getenv(c.sessionVariable)
	}
	return ""
}

func (d *Dedicated) guessSession() string {
	now := time.Now().Round(0) // the wall clock, since the other one stops while a laptop sleeps
	if d.guessedSession == "" || now.Sub(d.lastThought) >= sessionGap {
		d.guessedSession = uuid.NewString()
	}
	d.lastThought = now
	return d.guessedSession
}

// project returns folder with its links resolved, or "" if it is no project.
func (d *Dedicated) project(folder string) string {
	if folder == d.lastFolder {
		return d.lastProject
	}
	project, err := filepath.EvalSymlinks(folder)
	if err != nil {
		project = filepath.Clean(folder) // it may be on another machine
	}
	// Clients start servers in the root or the home folder for want of a better place.
	isRoot := project == filepath.Dir(project)
	if isRoot || disk.SameFile(project, d.Home) {
		project = ""
	}
	d.lastFolder = folder
	d.lastProject = project
	return project
}
