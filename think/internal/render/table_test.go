package render

import (
	"strings"
	"testing"
	"time"

	"think-mcp/think/internal/store"
	"think-mcp/think/internal/tally"
)

func sessionsAt(width int) string {
	return printed(width, false, "", func(l *Log) {
		l.Sessions([]*store.Session{
			{ID: "one", Client: "客户端", Project: "/a/very/long/way/down/to/shop", Inner: 1200, Title: "Plan: read src/orders.go, then move the key to the order"},
			{Start: time.Time{}.Add(time.Hour), End: time.Time{}.Add(27 * time.Hour), Client: "codex-mcp-client", Aloud: 1, Title: "Short."},
		})
	})
}

func TestTitleOutlastsTheOtherColumns(t *testing.T) {
	for width, want := range map[int]string{
		110: `
SESSION  START             CLIENT  PROJECT         INNER  TITLE
one      0001-01-01 00:00  客户端  …/down/to/shop  1,200  Plan: read src/orders.go, then move the key to the …
-        0001-01-01 01:00  codex   -                   0  Short.
`,
		80: `
SESSION  START             PROJECT        TITLE
one      0001-01-01 00:00  …/to/shop      Plan: read src/orders.go, then move t…
-        0001-01-01 01:00  -              Short.
`,
		50: `
SESSION  START             TITLE
one      0001-01-01 00:00  Plan: read src/orders.…
-        0001-01-01 01:00  Short.
`,
		30: `
SESSION  TITLE
one      Plan: read src/order…
-        Short.
`,
	} {
		if got := "\n" + sessionsAt(width); got != want {
			t.Errorf("at %d columns, got%swant%s", width, got, want)
		}
	}
}

func TestLongFolderKeepsItsEnd(t *testing.T) {
	got := column{isPath: true, width: 12}.shorten("~/Documents/clients/payments-service")
	if want := "…nts-service"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTableFitsAnyScreen(t *testing.T) {
	for width := 20; width <= 160; width++ {
		for line := range strings.Lines(sessionsAt(width)) {
			if inColumns(strings.TrimSuffix(line, "\n")) > width {
				t.Fatalf("wider than %d columns: %q", width, line)
			}
		}
	}
}

func TestNarrowTotalsLoseTheirBars(t *testing.T) {
	got := printed(44, false, "", func(l *Log) {
		l.Totals("project", []*tally.Total{{Key: "/srv/projects/shop", Thoughts: 1, Tokens: 9}})
	})
	const want = `PROJECT             THOUGHTS  TOKENS (EST.)
/srv/projects/shop         1              9
total                      1              9

`
	if !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant it to begin\n%s", got, want)
	}
}

func TestTitleGetsHalfOfTheWidthAndUniformColumnsGoFirst(t *testing.T) {
	title := "The user wants me to " + strings.Repeat("go on and ", 8)
	got := printed(120, false, "", func(l *Log) {
		l.Sessions([]*store.Session{
			{ID: "one", Client: "claude-code", Project: "/srv/customer-billing-service", Branch: "feature/BILL-1234-retry", Inner: 1, Title: title},
			{ID: "two", Client: "claude-code", Project: "/srv/customer-billing-service", Branch: "feature/BILL-1235-refunds", Inner: 2, Title: title},
		})
	})
	for text, want := range map[string]bool{"CLIENT": false, "PROJECT": false, "1234-retry": true, "1235-refunds": true, title[:60]: true} {
		if strings.Contains(got, text) != want {
			t.Errorf("%q is there: want %t, got\n%s", text, want, got)
		}
	}
}
