package client

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/google/uuid"
	"github.com/mark3labs/mcp-go/mcp"

	"think-mcp/think"
	"think-mcp/think/internal/git"
	"think-mcp/think/internal/home"
)

// sessionGap is the pause after which a thought is taken to be of a new conversation,
// in a client that gives no way to tell.
const sessionGap = 30 * time.Minute

// A Filer works out the conversation, subagent, project and branch that a thought belongs to.
type Filer struct {
	// RunName is the session of calls that do not name their own. It may be empty.
	RunName string

	Notes Notes

	// Dedicated is set if the client started the server for itself. Calls must then
	// come one at a time. It is nil for a server that many clients share.
	Dedicated *Dedicated

	places git.Locator
}

// Dedicated is what a server can tell from having been started by its one client.
type Dedicated struct {
	Dir    string // the working directory
	Getenv func(string) string

	guessedSession string
	lastThought    time.Time

	lastFolder, lastProject string // spares resolving the same folder at each call
}

// File fills in what the call's _meta did not tell [think.Handler]. openFolder is the
// folder that the client says it has open, if any. If nothing tells the session,
// File leaves it empty.
func (f *Filer) File(t *think.Thought, call mcp.CallToolRequest, openFolder string) {
	c := byOwnName(t.Client)
	var folder string
	if f.Dedicated != nil && !c.noProject {
		folder = cmp.Or(openFolder, f.Dedicated.Dir)
	}

	noted, hasNote := f.takeNote(c, *t, folder)
	if hasNote {
		t.AgentID = noted.AgentID
		t.Agent = noted.Agent
		t.CallID = noted.CallID
	}
	if hasNote && c.notesFrom != c.label { // c only passed on another client's call
		t.Client = c.notesFrom
		folder = noted.Dir
	}

	t.Session = cmp.Or(chosenSession(c, call), f.RunName, noted.Session, t.Session)
	if f.Dedicated != nil {
		if t.Session == "" {
			t.Session = f.Dedicated.session(c)
		}
		t.Project = f.Dedicated.project(folder)
	}

	// A note's folder follows the agent, also into a worktree of its own.
	place := f.places.Locate(cmp.Or(noted.Dir, t.Project))
	t.Repo = place.Repo
	t.Branch = place.Branch
}

// takeNote goes by the text only if the call has no id, since another hook may change it.
func (f *Filer) takeNote(c *client, t think.Thought, folder string) (note, bool) {
	if c.notesFrom == "" {
		return note{}, false
	}
	if t.CallID != "" {
		return f.Notes.take(callKey(c.notesFrom, t.CallID), folder)
	}
	return f.Notes.take(textKey(c.notesFrom, t.Text), folder)
}

// chosenSession returns the name that the caller gave to this call's session, if any.
func chosenSession(c *client, call mcp.CallToolRequest) string {
	if c.sendsSessionID {
		return ""
	}
	name, _ := call.Params.Meta.GetMetaField("sessionId").(string)
	return name
}

// ShowsProgress reports whether the client keeps this call's progress message on
// screen. Others must get none: a late one can make a client drop the connection.
func (*Filer) ShowsProgress(call mcp.CallToolRequest) bool {
	for _, c := range known {
		key := c.narrationKey
		if key != "" && call.Params.Meta.GetMetaField(key) != nil {
			return true
		}
	}
	return false
}

// IsStray reports whether a message that is not MCP should get no error either.
func (*Filer) IsStray(message []byte) bool { return isHookEvent(message) }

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
	if folder == "" {
		return ""
	}
	if folder == d.lastFolder {
		return d.lastProject
	}
	project, err := filepath.EvalSymlinks(folder)
	if err != nil {
		project = filepath.Clean(folder) // it may be on another machine
	}
	// Clients start servers in the root or the home folder for want of a better place.
	if home.IsHomeOrRoot(project) {
		project = ""
	}
	d.lastFolder = folder
	d.lastProject = project
	return project
}
