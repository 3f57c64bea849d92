package render

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"think-mcp/think/internal/client"
	"think-mcp/think/internal/store"
)

const minSessionWidth = 24 // only a long name is cut

// Sessions prints a table of sessions.
func (s *Screen) Sessions(sessions []*store.Session) {
	hasBranches := slices.ContainsFunc(sessions, func(session *store.Session) bool { return session.Branch != "" })
	columns := []column{
		{title: "SESSION", minWidth: minSessionWidth, style: accent},
		{title: "START", dropOrder: 7},
		{title: "LENGTH", alignRight: true, dropOrder: 1},
		{title: "CLIENT", minWidth: minColumnWidth, dropOrder: 4},
		{title: "PROJECT", minWidth: minColumnWidth, isPath: true, dropOrder: 6},
		{title: "BRANCH", minWidth: max(s.Width/6, minColumnWidth), isPath: true, dropOrder: 5, hidden: !hasBranches},
		{title: "INNER", alignRight: true, dropOrder: 3},
		{title: "ALOUD", alignRight: true, dropOrder: 2},
		{title: "TITLE", minWidth: s.Width * 9 / 20},
	}
	s.table(columns, len(sessions), func(i int) []string {
		session := sessions[i]
		return []string{
			cmp.Or(Line(store.ShortID(session.ID)), "-"),
			session.Start.In(s.Zone).Format("2006-01-02 15:04"),
			duration(session.End.Sub(session.Start)),
			cmp.Or(Line(client.Label(session.Client)), "-"),
			cmp.Or(s.Path(session.Project), "-"),
			cmp.Or(Line(session.Branch), "-"),
			number(session.Inner),
			number(session.Aloud),
			Line(session.Title),
		}
	})
}

// SessionDetails prints a session's full id, and the command that resumes it. Neither
// is wrapped, so that they can be copied.
func (s *Screen) SessionDetails(session *store.Session) {
	fmt.Fprintf(s, "\n%s %s\n", s.Paint(Bold, "Session:"), Line(session.ID))
	s.resumeCommand(*session)
}

func (s *Screen) resumeCommand(session store.Session) {
	if command := client.ResumeCommand(session); command != "" {
		fmt.Fprintf(s, "%s  %s\n", s.Paint(Bold, "Resume:"), command)
	}
}

type sessionJSON struct {
	ID      string    `json:"session,omitempty"`
	ShortID string    `json:"short_id,omitempty"`
	Start   time.Time `json:"start"`
	End     time.Time `json:"end"`
	Seconds float64   `json:"seconds"`
	Client  string    `json:"client,omitempty"`
	Project string    `json:"project,omitempty"`
	Repo    string    `json:"repo,omitempty"`
	Branch  string    `json:"branch,omitempty"`
	Inner   int       `json:"inner"`
	Aloud   int       `json:"aloud"`
	Title   string    `json:"title"`
	Resume  string    `json:"resume,omitempty"`
}

// SessionJSON prints a session as a line of JSON.
func (s *Screen) SessionJSON(session *store.Session) {
	s.printJSON(sessionJSON{
		ID:      session.ID,
		ShortID: store.ShortID(session.ID),
		Start:   session.Start.UTC(),
		End:     session.End.UTC(),
		Seconds: session.End.Sub(session.Start).Seconds(),
		Client:  session.Client,
		Project: session.Project,
		Repo:    session.Repo,
		Branch:  session.Branch,
		Inner:   session.Inner,
		Aloud:   session.Aloud,
		Title:   session.Title,
		Resume:  client.ResumeCommand(*session),
	})
}
