package main

import (
	"math/rand/v2"
	"strings"
)

const words = `the the the a a to to of and and in is it that I so but if not this with for on will should first then before
after test tests config handler request migration column schema cache token retry error value user file function build
check read change option because fails passes missing returns needs looks unclear instead already probably branch index
query queue lock order "strict" src/main.go user_id 404 — café`

// prose returns about size bytes of text like an agent's, with line breaks and
// quotes for JSON to escape.
func prose(random *rand.Rand, size int) string {
	vocabulary := strings.Fields(words)
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(vocabulary[random.IntN(len(vocabulary))])
		text.WriteString([]string{".\n", ". ", ", ", " "}[min(random.IntN(24), 3)])
	}
	return text.String()
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
