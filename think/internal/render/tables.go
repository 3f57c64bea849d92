package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/clipperhouse/displaywidth"
	"github.com/goccy/go-json"

	"think-mcp/think/journal"
)

// Sessions prints a table of sessions.
func (s *Screen) Sessions(sessions []*journal.Session) {
	rows := [][]string{{"SESSION", "START", "LENGTH", "CLIENT", "PROJECT", "INNER", "ALOUD"}}
	for _, session := range sessions {
		rows = append(rows, []string{
			Line(journal.ShortID(session.ID)),
			session.Start.In(s.Zone).Format("2006-01-02 15:04"),
			length(session.End.Sub(session.Start)),
			Line(session.Client),
			s.Path(session.Project),
			number(session.Inner),
			number(session.Aloud),
		})
	}
	columns := []column{{style: accent}, {}, {right: true}, {elastic: true}, {elastic: true}, {right: true}, {right: true}}
	s.table(columns, rows)
}

// Totals prints a table of totals, each with a bar for its tokens, and their sum.
func (s *Screen) Totals(title string, totals []*journal.Total) {
	var sum journal.Total
	most := 1
	for _, t := range totals {
		sum.Thoughts += t.Thoughts
		sum.Tokens += t.Tokens
		most = max(most, t.Tokens)
	}
	rows := [][]string{{strings.ToUpper(title), "THOUGHTS", "TOKENS (EST.)", ""}}
	for _, t := range totals {
		rows = append(rows, []string{s.Path(t.Key), number(t.Thoughts), number(t.Tokens), bar(t.Tokens, most)})
	}
	rows = append(rows, []string{"total", number(sum.Thoughts), number(sum.Tokens), ""})
	s.table([]column{{elastic: true}, {right: true}, {right: true}, {style: accent}}, rows)
	fmt.Fprintln(s, s.Paint(Faint, "\nTokens are an estimate: one for every four bytes of text."))
}

// SessionJSON prints a session as a line of JSON.
func (s *Screen) SessionJSON(session *journal.Session) {
	s.json(struct {
		ID      string    `json:"session,omitempty"`
		ShortID string    `json:"short_id,omitempty"`
		Start   time.Time `json:"start"`
		End     time.Time `json:"end"`
		Seconds float64   `json:"seconds"`
		Client  string    `json:"client,omitempty"`
		Project string    `json:"project,omitempty"`
		Inner   int       `json:"inner"`
		Aloud   int       `json:"aloud"`
	}{
		session.ID, journal.ShortID(session.ID), session.Start.UTC(), session.End.UTC(),
		session.End.Sub(session.Start).Seconds(), session.Client, session.Project, session.Inner, session.Aloud,
	})
}

// TotalJSON prints a total as a line of JSON, with its key under the given name.
func (s *Screen) TotalJSON(name string, t *journal.Total) {
	s.json(map[string]any{name: t.Key, "thoughts": t.Thoughts, "estimated_tokens": t.Tokens})
}

func (s *Screen) json(value any) {
	line, _ := json.MarshalWithOption(value, json.DisableHTMLEscape()) // our own types always encode
	s.Write(JSON(line))
	s.WriteByte('\n')
}

type column struct {
	right   bool // aligned so
	elastic bool // gives up room on a narrow screen
	style   Style
}

// table prints rows, of which the first holds the titles.
func (s *Screen) table(columns []column, rows [][]string) {
	const gap, narrowest, widestInPipe = "  ", 8, 120
	widths := make([]int, len(columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(displaywidth.String(cell), widestInPipe))
		}
	}
	excess := len(gap)*(len(columns)-1) - s.Width
	for _, width := range widths {
		excess += width
	}
	for ; s.Width > 0 && excess > 0; excess-- {
		widest := -1
		for i, c := range columns {
			if c.elastic && widths[i] > narrowest && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}

	for n, row := range rows {
		var line strings.Builder
		for i, c := range columns {
			cell := row[i]
			if c.elastic && s.Width > 0 {
				cell = shorten(cell, widths[i])
			}
			if i < len(columns)-1 {
				cell = cmp.Or(cell, "-")
			}
			pad := strings.Repeat(" ", max(widths[i]-displaywidth.String(cell), 0))
			if n == 0 {
				c.style = Bold
			}
			if c.right {
				line.WriteString(pad + s.Paint(c.style, cell) + gap)
			} else {
				line.WriteString(s.Paint(c.style, cell) + pad + gap)
			}
		}
		fmt.Fprintln(s, strings.TrimRight(line.String(), " "))
	}
}

// shorten fits a cell to width. A path keeps its end, which tells it apart.
func shorten(cell string, width int) string {
	if displaywidth.String(cell) <= width {
		return cell
	}
	for i := max(len(cell)-4*width, 0); i < len(cell); i++ {
		if slices.Contains([]byte(`/\`), cell[i]) && displaywidth.String(cell[i:]) < width {
			return "…" + cell[i:]
		}
	}
	return cut(cell, width, inColumns)
}

func bar(value, most int) string {
	const width = 24
	eighths := max(value*width*8/most, 1)
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func length(d time.Duration) string {
	switch minutes, hours := int(d.Minutes()), int(d.Hours()); {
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
