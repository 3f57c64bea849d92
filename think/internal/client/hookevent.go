package client

import (
	"bytes"

	"github.com/goccy/go-json"

	"think-mcp/think"
)

// A hookEvent is what a client sends to "think-mcp hook".
type hookEvent struct {
	Name      string `json:"hook_event_name"`
	Tool      string `json:"tool_name"`
	Arguments any    `json:"tool_input"`
	CallID    string `json:"tool_use_id"`
	Session   string `json:"session_id"`
	AgentID   string `json:"agent_id"`
	AgentType string `json:"agent_type"`
	Dir       string `json:"cwd"`
}

// A Hook answers the events that clients send for each call of the tool. It never
// changes a call.
type Hook struct {
	Notes   Notes
	Narrate func(think.Thought) string // words an aloud thought for the person
}

// Answer returns the line to print for an event, which is nil unless the thought is
// aloud. Before a call, it also leaves the server a note. The error is that of leaving
// the note, and the line is good even then.
func (h Hook) Answer(input []byte) (line []byte, err error) {
	var event hookEvent
	input = bytes.TrimPrefix(input, []byte("\ufeff"))
	if json.Unmarshal(input, &event) != nil || !event.isForOurTool() {
		return nil, nil
	}
	t, refusal := think.Parse(event.Arguments)
	if refusal != nil {
		return nil, nil // the server tells the model
	}
	if t.Visibility == think.Aloud {
		line = messageToPerson(h.Narrate(t))
	}
	return line, h.leaveNote(event, t.Text)
}

func messageToPerson(text string) []byte {
	reply := map[string]string{"systemMessage": text}
	line, _ := json.MarshalWithOption(reply, json.DisableHTMLEscape()) // strings always encode
	return append(line, '\n')
}

func (h Hook) leaveNote(event hookEvent, text string) error {
	if event.Session == "" {
		return nil
	}
	content := note{Session: event.Session, CallID: event.CallID, Dir: event.Dir}
	// A main agent that was started as a certain type has a type, but no id.
	if event.AgentID != "" {
		content.AgentID = event.AgentID
		content.Agent = event.AgentType
	}
	for _, c := range known {
		isItsEvent := event.Name == c.hookEvent && event.Tool == c.hookTool
		if isItsEvent && c.notesFrom == c.label {
			return h.Notes.leave(c.label, text, content)
		}
	}
	return nil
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
