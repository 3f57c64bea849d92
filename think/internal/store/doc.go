// Package store is the thought log: a folder with one JSON Lines file for each
// UTC day. Any number of processes may append to it, read it and prune it at once.
//
// A [Writer] appends. A [Reader] finds the thoughts that match a [Filter], and follows
// new ones. [Sessions] sums thoughts up by conversation.
//
// To learn how it works, read the files in this order:
//
//   - record.go and folder.go: the format
//   - lock.go and writer.go: writing
//   - filter.go, matcher.go, dayfile.go, scan.go and reader.go: reading
//   - follow.go: reading what is new
package store
