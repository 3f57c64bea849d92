package client

import (
	"bytes"

	"github.com/goccy/go-json"

	"think-mcp/think"
)

// beforeTool is the event at which a hook may still change a call's arguments.
const beforeTool = "PreToolUse"

// originArgument is the argument in which the hook tells the server where a call
// comes from. The client passes it to the server, and never shows it to the model.
const originArgument = "_origin"

// The members of that argument.
const (
	originSession = "session"
	originAgentID = "agent_id"
	originAgent   = "agent"
)

// A hookEvent is what a client sends to "think-mcp hook".
type hookEvent struct {
	Name      string `json:"hook_event_name"`
	Tool      string `json:"tool_name"`
	Session   string `json:"session_id"`
	AgentID   string `json:"agent_id"`
	AgentType string `json:"agent_type"`

	// The values stay as they were written, to be given back unchanged.
	Arguments map[string]json.RawMessage `json:"tool_input"`
}

type hookReply struct {
	Message string      `json:"systemMessage,omitempty"` // shown to the person only
	Changes *hookChange `json:"hookSpecificOutput,omitempty"`
}

type hookChange struct {
	Event     string         `json:"hookEventName"`
	Arguments map[string]any `json:"updatedInput"` // replaces all of them
}

// ReplyToHook returns the line to print for a client's hook event, or nil if there
// is nothing to say. The reply shows an aloud thought as narrate words it. Before
// the tool runs, it also adds the ids of the conversation and subagent to the call.
func ReplyToHook(input []byte, narrate func(think.Thought) string) []byte {
	event, ok := parseHookEvent(input)
	if !ok || !event.isForOurTool() {
		return nil
	}
	var reply hookReply
	t, err := event.thought()
	if err == nil && t.Visibility == think.Aloud {
		reply.Message = narrate(t)
	}
	if event.Name == beforeTool {
		reply.Changes = &hookChange{Event: event.Name, Arguments: event.argumentsWithOrigin()}
	}
	if reply == (hookReply{}) {
		return nil
	}
	line, err := json.MarshalWithOption(reply, json.DisableHTMLEscape())
	if err != nil {
		return nil
	}
	return append(line, '\n')
}

// isHookEvent reports whether a message is a hook's event, for any tool. Some editors
// borrow a client's hooks but drop their arguments, and so send events to the server.
func isHookEvent(message []byte) bool {
	var event struct {
		Name          string `json:"hook_event_name"`
		CamelCaseName string `json:"hookEventName"`
		JSONRPC       any    `json:"jsonrpc"`
	}
	err := json.Unmarshal(message, &event)
	isNamed := event.Name != "" || event.CamelCaseName != ""
	return err == nil && isNamed && event.JSONRPC == nil
}

func parseHookEvent(input []byte) (event hookEvent, ok bool) {
	input = bytes.TrimPrefix(input, []byte("\ufeff"))
	err := json.Unmarshal(input, &event)
	return event, err == nil && event.Arguments != nil
}

// isForOurTool is needed since some editors run a borrowed hook for every tool. It
// accepts any client's pair of event and tool, as the event does not say whose it is.
func (e hookEvent) isForOurTool() bool {
	if e.Name == "" && e.Tool == "" {
		return true // a person is trying the command
	}
	for _, c := range known {
		eventFits := e.Name == "" || e.Name == c.hookEvent
		if eventFits && e.Tool != "" && e.Tool == c.hookTool {
			return true
		}
	}
	return false
}

func (e hookEvent) thought() (think.Thought, error) {
	arguments := map[string]any{}
	for name, raw := range e.Arguments {
		var value any
		if err := json.Unmarshal(raw, &value); err != nil {
			return think.Thought{}, err
		}
		arguments[name] = value
	}
	return think.Parse(arguments)
}

// argumentsWithOrigin also replaces an origin that the model has made up.
func (e hookEvent) argumentsWithOrigin() map[string]any {
	arguments := map[string]any{}
	for name, raw := range e.Arguments {
		arguments[name] = raw
	}
	origin := map[string]string{originSession: e.Session}
	// A main agent that was started as a certain type has a type, but no id.
	if e.AgentID != "" {
		origin[originAgentID] = e.AgentID
		origin[originAgent] = e.AgentType
	}
	arguments[originArgument] = origin
	return arguments
}
