package journal_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"think-mcp/think"
	"think-mcp/think/journal"
)

// Assert in an agent's test that it thought before it acted.
func Example() {
	dir, err := os.MkdirTemp("", "thoughts") // in a test, t.TempDir()
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)

	// The agent runs against "think-mcp --log-dir DIR", or against a server of
	// your own with think.Handler(w). This stands in for it.
	w := journal.NewWriter(dir)
	if err := w.Record(context.Background(), think.Thought{Text: "Plan: back up, then migrate."}); err != nil {
		log.Panic(err)
	}
	if err := w.Sync(); err != nil {
		log.Panic(err)
	}
	acted := time.Now().Add(time.Microsecond) // when it first called the tool that migrates

	planned := journal.Filter{Until: acted, Search: []string{"back up"}}
	for e, err := range journal.NewReader(dir).All(planned) {
		if err != nil {
			log.Panic(err)
		}
		fmt.Println("before acting:", e.Text)
	}
	// Output: before acting: Plan: back up, then migrate.
}

func ExampleSessions() {
	var sessions journal.Sessions
	for e, err := range journal.NewReader("testdata/v1").All(journal.Filter{Client: "claude-code"}) {
		if err != nil {
			log.Panic(err)
		}
		sessions.Add(e.Thought)
	}
	for _, s := range sessions.List() {
		fmt.Println(journal.ShortID(s.ID), s.Project, s.Inner, s.Aloud)
	}
	// Output: 42be0142 /srv/shop 1 0
}
