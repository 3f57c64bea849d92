package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/google/uuid"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

const (
	logDays            = 200
	logProjects        = 12
	thoughtsPerSession = 30

	// One thought in matchEvery ends with the words that the benchmark searches for.
	matchEvery    = 1000
	searchedWords = "Deadlock, or retention."
	minThoughts   = 10 * matchEvery
)

// A sampleLog is a log that the benchmark wrote.
type sampleLog struct {
	files  []string
	newest time.Time
}

// writeSampleLog spreads the thoughts evenly over logDays days. The first of its
// projects is repo.
func writeSampleLog(dir, repo string, thoughts int) sampleLog {
	check(os.MkdirAll(dir, 0o700))
	random := seededRandom()
	perDay := thoughts / logDays
	interval := 24 * time.Hour / time.Duration(perDay)

	projects := []string{repo}
	for len(projects) < logProjects {
		projects = append(projects, fmt.Sprint("/srv/project-", len(projects)))
	}

	var sample sampleLog
	var session, project string
	for day := range logDays {
		midnight := time.Date(2026, time.January, 1+day, 0, 0, 0, 0, time.UTC)
		var lines []byte
		for i := range perDay {
			if i%thoughtsPerSession == 0 {
				session = uuid.NewString()
				project = projects[random.IntN(logProjects)]
			}
			thought := randomThought(random)
			thought.Session = session
			thought.Project = project
			thought.Repo = project
			thought.Branch = "main"
			thought.Time = midnight.Add(time.Duration(i) * interval)
			sample.newest = thought.Time

			lines = append(lines, must(store.Marshal(thought))...)
			lines = append(lines, '\n')
		}
		file := filepath.Join(dir, midnight.Format(time.DateOnly)+".jsonl")
		check(os.WriteFile(file, lines, 0o600))
		// The viewer does not cache a file that has only just changed.
		check(os.Chtimes(file, sample.newest, sample.newest))
		sample.files = append(sample.files, file)
	}
	return sample
}

// randomThought returns a thought of about 1 KB. One in five is aloud.
func randomThought(random *rand.Rand) think.Thought {
	thought := think.Thought{
		ID:         fmt.Sprintf("%012x", random.Uint64()>>16),
		CallID:     fmt.Sprintf("toolu_%016x", random.Uint64()),
		Client:     "claude-code",
		Visibility: think.Inner,
	}
	if random.IntN(5) == 0 {
		thought.Visibility = think.Aloud
	}
	size := 200 + random.IntN(1600)
	thought.Text = prose(random, size)
	if random.IntN(matchEvery) == 0 {
		thought.Text += searchedWords
	}
	return thought
}
