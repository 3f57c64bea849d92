package store

import (
	"bytes"
	"errors"
	"time"

	"github.com/goccy/go-json"

	"think-mcp/think"
)

const (
	formatVersion = 1
	timeLayout    = "2006-01-02T15:04:05.000000Z"

	// maxLine bounds what a writer writes and a reader holds. A message of 4 MiB
	// can triple when stored, if each of its bytes becomes U+FFFD.
	maxLine = 16 << 20
)

// A record is a thought as a line of the log has it.
type record struct {
	V          int    `json:"v"`
	ID         string `json:"id,omitempty"`
	Time       string `json:"time"`
	Session    string `json:"session,omitempty"`
	AgentID    string `json:"agent_id,omitempty"`
	Agent      string `json:"agent,omitempty"`
	Client     string `json:"client,omitempty"`
	Project    string `json:"project,omitempty"`
	Repo       string `json:"repo,omitempty"`
	Branch     string `json:"branch,omitempty"`
	CallID     string `json:"call_id,omitempty"`
	Visibility string `json:"visibility,omitempty"`
	Thoughts   string `json:"thoughts"`
}

// An Entry is a thought as the log has it.
type Entry struct {
	think.Thought
	Version int // of the record's format
	Place   Place
	Line    string // as it is stored; only [Reader.Lines] gives it
}

// IsThought is false only for a line that [Reader.Lines] could not read.
func (e Entry) IsThought() bool { return e.Text != "" }

// IsNewer reports whether the record claims a later version of the format.
func (e Entry) IsNewer() bool { return e.Version > formatVersion }

// Marshal returns t as the log stores it: one line of JSON, without the newline.
func Marshal(t think.Thought) ([]byte, error) { return MarshalAs(formatVersion, t) }

// MarshalAs is [Marshal] for a thought that was read, and keeps a later version's number.
func MarshalAs(version int, t think.Thought) ([]byte, error) {
	r := record{
		V:          max(version, formatVersion),
		ID:         t.ID,
		Time:       t.Time.UTC().Format(timeLayout),
		Session:    t.Session,
		AgentID:    t.AgentID,
		Agent:      t.Agent,
		Client:     t.Client,
		Project:    t.Project,
		Repo:       t.Repo,
		Branch:     t.Branch,
		CallID:     t.CallID,
		Visibility: string(t.Visibility),
		Thoughts:   t.Text,
	}
	return json.MarshalOf(r, json.DisableHTMLEscape())
}

// unmarshal reads one line. It is a thought if it has a time and a text.
func unmarshal(text []byte) Entry {
	var r record
	err := json.UnmarshalOf(text, &r)
	if err != nil && !isWrongType(err) {
		return Entry{}
	}
	when, err := time.Parse(time.RFC3339, r.Time)
	if err != nil || r.Thoughts == "" {
		return Entry{Version: r.V}
	}
	visibility, err := think.ParseVisibility(r.Visibility)
	if err != nil {
		visibility = think.Inner
	}
	t := think.Thought{
		ID:         r.ID,
		Time:       when,
		Session:    r.Session,
		AgentID:    r.AgentID,
		Agent:      r.Agent,
		Client:     r.Client,
		Project:    r.Project,
		Repo:       r.Repo,
		Branch:     r.Branch,
		CallID:     r.CallID,
		Visibility: visibility,
		Text:       r.Thoughts,
	}
	return Entry{Thought: t, Version: r.V}
}

// isWrongType reports whether err is about the type of one field. The decoder has
// then still read the others.
func isWrongType(err error) bool {
	_, ok := errors.AsType[*json.UnmarshalTypeError](err)
	return ok
}

// cutHead returns what follows a line's time, without decoding the line. It does so
// only if the line begins and ends as Marshal's do. Others must not be passed over
// undecoded, so that torn lines and those of a newer format are still counted.
func cutHead(text []byte) (rest []byte, ok bool) {
	_, rest, hasID := cutField(text, `{"v":1,"id":"`)
	_, rest, hasTime := cutField(rest, `,"time":"`)
	return rest, hasID && hasTime && bytes.HasSuffix(text, []byte(`"}`))
}

// peekSession returns the session at the start of what follows a line's time, unless
// only decoding the line can tell it.
func peekSession(rest []byte) (session []byte, ok bool) {
	session, _, ok = cutField(rest, `,"session":"`)
	isEscaped := bytes.IndexByte(session, '\\') >= 0
	return session, ok && !isEscaped
}

// cutField returns what lies between opening, at the start of text, and the next quote.
func cutField(text []byte, opening string) (value, rest []byte, ok bool) {
	if len(text) < len(opening) || string(text[:len(opening)]) != opening {
		return nil, nil, false
	}
	text = text[len(opening):]
	end := bytes.IndexByte(text, '"')
	if end < 0 {
		return nil, nil, false
	}
	return text[:end], text[end+1:], true
}
