package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"think-mcp/think/internal/git"
	"think-mcp/think/internal/leads"
	"think-mcp/think/internal/store"
)

// Change prints the commits of a change, a line each.
func (s *Screen) Change(c git.Change) {
	if c.Commit.Hash == "" {
		fmt.Fprintln(s, "That line is not committed yet, so it counts as written now.")
		return
	}
	s.commit("", c.Commit)
	if c.First.Hash != c.Commit.Hash {
		s.commit("First written in ", c.First)
	}
}

func (s *Screen) commit(label string, c git.Commit) {
	authored := c.Authored.In(s.Zone).Format(time.DateTime)
	fmt.Fprintf(s, "%s%.8s  %s  %s  %s\n", label, Line(c.Hash), authored, Line(c.Author), Line(c.Subject))
}

func (s *Screen) oneRow(style Style, text string) {
	fmt.Fprintln(s, s.Paint(style, cut(Line(text), cmp.Or(s.Width, pipeRowLength), inColumns)))
}

// Leads prints a passage of each of the first lead's thoughts and the commands that open
// its session, and then a row for each other lead.
func (s *Screen) Leads(all []leads.Lead, words leads.Words, readCommand string) {
	best := all[0].Best
	shared, _, _ := words.In(best.Text)
	shared = slices.DeleteFunc(shared, func(word string) bool { return words[word] < leads.Telling })
	slices.SortStableFunc(shared, func(a, b string) int { return cmp.Compare(words[b], words[a]) })
	evidence := strings.Join(shared[:min(len(shared), 4)], ", ")
	fmt.Fprintln(s)
	s.oneRow(Bold, leadHeading(1, best)+", shares "+cmp.Or(evidence, "no rare word"))
	log := Log{Screen: s}
	for _, clue := range all[0].Thoughts {
		item := Item{Thought: clue.Thought}
		item.Text = s.passage(Line(strings.Join(strings.Fields(clue.Text), " ")), words)
		_, _, item.Marks = words.In(item.Text)
		log.Full(item)
	}
	if best.Session != "" {
		fmt.Fprintf(s, "\n%s    %s\n", s.Paint(Bold, "Read:"), Line(readCommand))
	}
	s.resumeCommand(store.Session{ID: best.Session, Client: best.Client, Project: best.Project})

	for i, lead := range all[1:] {
		if i == 0 {
			fmt.Fprintln(s)
		}
		s.oneRow(Plain, leadHeading(i+2, lead.Best)+"  "+cmp.Or(store.ShortID(lead.Best.Session), "-")+"  "+lead.Title)
	}
}

func leadHeading(rank int, best leads.Clue) string {
	doubt := ""
	if best.IsWeak {
		doubt = " (weak)"
	}
	heading := fmt.Sprintf("Lead %d%s: %s before", rank, doubt, duration(best.Before))
	if best.IsLater {
		return heading + " it was amended or rebased"
	}
	return heading
}

// passage returns about three rows of a text: those that match best. They begin a little
// before a shared word, with its sentence if that is near.
func (s *Screen) passage(text string, words leads.Words) string {
	size := 3 * max(min(cmp.Or(s.Width, 100), 120)-20, 20)
	best := 0
	_, most, _ := words.In(text[:min(size, len(text))])
	_, _, marks := words.In(text)
	for _, mark := range marks[:min(len(marks), 1000)] {
		before := text[max(mark.Start-size/3, 0):mark.Start]
		firstSpace := strings.Index(before+" ", " ")
		sentenceEnd := strings.LastIndex(before, ". ") + 1
		start := mark.Start - len(before) + max(firstSpace, sentenceEnd)
		_, worth, _ := words.In(text[start:min(start+size, len(text))])
		if worth > most {
			best, most = start, worth
		}
	}
	if best > 0 {
		text = ellipsis + text[best:]
	}
	return cut(text, size, inColumns)
}
