package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

// bubble marks an aloud thought.
const bubble = "💭"

// Narration returns an aloud thought as a client should show it.
func Narration(t think.Thought) string { return bubble + " " + Text(t.Text) }

// Agent names the subagent that had a thought, as in "Explore 5c9e01ab", safe to
// print. It returns "" for the main agent.
func Agent(t think.Thought) string {
	if t.AgentID == "" {
		return ""
	}
	id := store.ShortID(t.AgentID)
	isGenerated := len(id) >= 16 && strings.Trim(id, "0123456789abcdef") == ""
	if isGenerated {
		id = id[len(id)-8:]
	}
	return Line(cmp.Or(t.Agent, "subagent") + " " + id)
}

// Count returns "1 thought" or "1,200 thoughts".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// duration returns a length of time as in "45s", "12m", "5h30m" or "1d02h".
func duration(d time.Duration) string {
	minutes := int(d.Minutes())
	hours := int(d.Hours())
	switch {
	case minutes < 1:
		return fmt.Sprintf("%ds", int(d.Seconds()))
	case hours < 1:
		return fmt.Sprintf("%dm", minutes)
	case hours < 24:
		return fmt.Sprintf("%dh%02dm", hours, minutes%60)
	default:
		return fmt.Sprintf("%dd%02dh", hours/24, hours%24)
	}
}
