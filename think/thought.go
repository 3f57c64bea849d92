// Package think is an MCP tool that gives an agent a scratchpad between
// actions. Add it to an mcp-go server with [Tool] and [Handler]; a [Recorder]
// decides what becomes of each thought.
package think

import (
	"context"
	"time"
)

// Visibility says whom a thought is for. Neither kind is secret: clients keep
// every call in their own transcripts.
type Visibility string

const (
	// Inner is silent reasoning, which goes to the log and nowhere else.
	Inner Visibility = "inner"
	// Aloud is narration for the person who watches the agent.
	Aloud Visibility = "aloud"
)

// A Thought is one accepted call of the tool. Its strings come from a model or
// a client: treat them as untrusted text. What is not known is left empty.
type Thought struct {
	ID         string    // random; set by the log
	Time       time.Time // set by the log
	Session    string    // the conversation
	AgentID    string    // the subagent that thought it; empty for the main agent
	Agent      string    // the subagent's kind, such as "Explore"
	Client     string    // the MCP client's name
	Project    string    // the folder that the agent works in
	Repo       string    // the main folder of the git repository that it works in
	Branch     string    // the branch that is checked out where it works
	CallID     string    // finds the call in the client's transcript
	Visibility Visibility
	Text       string // as it came, untrimmed
}

// A Recorder keeps thoughts. The agent gets its answer once Record returns.
// Servers that handle calls concurrently call Record concurrently.
type Recorder interface {
	Record(ctx context.Context, t Thought) error
}

// RecorderFunc makes a function a [Recorder].
type RecorderFunc func(ctx context.Context, t Thought) error

// Record calls f.
func (f RecorderFunc) Record(ctx context.Context, t Thought) error { return f(ctx, t) }
