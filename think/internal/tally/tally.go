// Package tally counts thoughts, and estimates their tokens, by a key such as the day.
package tally

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"think-mcp/think"
)

// bytesPerToken is about right for English and for code.
const bytesPerToken = 4

// A Total is how much was thought under one key, such as a day or a project.
type Total struct {
	Key      string
	Thoughts int
	Tokens   int // estimated
}

// Totals adds up thoughts by key.
type Totals map[string]*Total

// Add counts t under key.
func (totals Totals) Add(key string, t think.Thought) {
	total := totals[key]
	if total == nil {
		total = &Total{Key: key}
		totals[key] = total
	}
	total.Thoughts++
	total.Tokens += tokens(len(t.Text))
}

// List returns the totals in the order of their keys.
func (totals Totals) List() []*Total {
	return slices.SortedFunc(maps.Values(totals), func(a, b *Total) int { return cmp.Compare(a.Key, b.Key) })
}

// DefinitionTokens estimates, to the nearest ten, what the tool's definition takes.
func DefinitionTokens() int {
	definition, _ := json.Marshal(think.Tool()) // a test measures it, so it encodes
	return (tokens(len(definition)) + 5) / 10 * 10
}

// tokens rounds up.
func tokens(bytes int) int { return (bytes + bytesPerToken - 1) / bytesPerToken }
