package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
)

// setup times the commands that clients and newcomers wait for.
func (b bench) setup() {
	random, projects := seeded(), map[string]any{}
	for i := range 980 {
		history := make([]any, 100)
		for j := range history {
			history[j] = map[string]any{"display": prose(random, 110), "pastedContents": map[string]any{}}
		}
		projects[fmt.Sprint("/srv/project-", i)] = map[string]any{"history": history}
	}
	config := must(json.MarshalIndent(map[string]any{"projects": projects}, "", "  "))
	check(os.WriteFile(b.path(".claude.json"), config, 0o600))

	jobs := []string{"hook", "install", "doctor", "uninstall"}
	event := fmt.Sprintf(`{"tool_input":{"thoughts":%q,"visibility":"aloud"}}`, prose(random, 1500))
	medians := inTurns(7, len(jobs), func(i int) time.Duration {
		cmd := b.command(b.path("think-mcp"), jobs[i])
		cmd.Stdin = strings.NewReader(event)
		return timed(func() { check(cmd.Run()) })
	})
	header(fmt.Sprintf("With a `~/.claude.json` of %s", megabytes(float64(len(config))/1e6)), "time", "peak memory")
	for i, job := range jobs {
		row("`"+job+"`", duration(medians[i]), megabytes(b.peakOf(b.path("think-mcp"), job)))
	}
}
