// Package journal is the thought log: a folder with one JSON Lines file for each
// UTC day. Any number of processes may append to it and read it at once.
package journal

import "think-mcp/think/internal/store"

// See package store.
type (
	Day        = store.Day
	Entry      = store.Entry
	Filter     = store.Filter
	Follower   = store.Follower
	Lines      = store.Lines
	Matcher    = store.Matcher
	Place      = store.Place
	Prune      = store.Prune
	Reader     = store.Reader
	Session    = store.Session
	SessionKey = store.SessionKey
	Sessions   = store.Sessions
	Skipped    = store.Skipped
	Writer     = store.Writer
)

// LastSession stands for the session of the latest thought.
const LastSession = store.LastSession

// See package store.
var (
	Marshal       = store.Marshal
	NewReader     = store.NewReader
	NewSessionKey = store.NewSessionKey
	NewWriter     = store.NewWriter
	ParsePlace    = store.ParsePlace
	ShortID       = store.ShortID
)
