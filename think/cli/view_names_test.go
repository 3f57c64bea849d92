package cli_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"think-mcp/think"
)

// These tests check that the page says which one it means.

func TestViewTellsProjectsOfOneNameApart(t *testing.T) {
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Session: "a", Project: "/srv/acme/app", Text: "one"},
		think.Thought{Time: noon(1), Session: "z", Project: "/srv/zenith/app", Text: "two"},
		think.Thought{Time: noon(2), Session: "s", Project: "/srv/shop", Text: "three"},
	))
	tab.await(`texts('.session .source')`, "shop,zenith/app,acme/app")
	tab.await(`texts('.heading .source')`, "acme/app · a,zenith/app · z,shop · s")
	tab.search("two")
	tab.await(`texts('.session .source, .heading .source')`, "zenith/app,zenith/app · z")
}

func TestViewGoesByRepositoryAndShowsBranches(t *testing.T) {
	const repo = "/srv/shop"
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Session: "a", Project: repo, Text: "no repository"},
		think.Thought{Time: noon(1), Session: "b", Project: repo, Repo: repo, Branch: "main", Text: "before"},
		think.Thought{Time: noon(1), Session: "b", Project: repo, Repo: repo, Branch: "tax", Text: "after"},
		think.Thought{Time: noon(2), Session: "c", Project: "/srv/trees/one", Repo: repo, Branch: "fix", Text: "worktree"},
		think.Thought{Time: noon(3), Session: "d", Project: repo + "/api", Repo: repo, Branch: "main", Text: "subfolder"},
		think.Thought{Time: noon(4), Session: "e", Project: repo + "/lib", Repo: repo + "/lib", Text: "submodule"},
	))
	tab.await(`texts('#project option')`, "All projects,lib · /srv/shop,shop · /srv")
	tab.pick("#project", repo)
	tab.await(`texts()`, "no repository,before,after,worktree,subfolder")
	tab.await(`texts('.session :is(.source, .branch)')`, "shop/api,main,shop,fix,shop,tax,shop,")
	tab.await(`texts('.heading:not([hidden]) .source')`, "shop · a,shop (main) · b,shop (tax) · b,shop (fix) · c,shop/api (main) · d")
	tab.click(".session:nth-child(2)")
	tab.await(`texts('#card .source')`, "/srv/trees/one (fix) · 1 thought")
}

func TestViewTellsLongBranchesApart(t *testing.T) {
	const repo = "/srv/customer-billing-service"
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Session: "a", Client: "claude-code", Repo: repo, Branch: "feature/BILL-1234-retry", Text: "a"},
		think.Thought{Time: noon(1), Session: "b", Client: "claude-code", Repo: repo, Branch: "feature/BILL-1235-refunds", Text: "b"},
	))
	tab.await(`texts('.branch')`, "feature/BILL-1235-refunds,feature/BILL-1234-retry")
	tab.awaitTrue(`all('.branch').every((branch) => branch.clientWidth > 0 && branch.scrollWidth <= branch.clientWidth)`)
}

func TestViewHasRoomForLongNames(t *testing.T) {
	const title = "Upgrade the tax library, and then compare all of last month's invoices with it, line by line"
	long := strings.Repeat("nightly-build-", 8)
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Session: "nightly-build-42", Project: "/srv/" + long, Branch: long, Text: "## " + title},
	))
	tab.click(".session")
	tab.await(`$('.session').title.split('\n')[0]`, title)
	tab.awaitTrue(`all('.session, .heading .source').every((element) => element.title.includes('` + long + `)'))`)
	for _, width := range []int64{1200, 400} {
		tab.do(chromedp.EmulateViewport(width, 700))
		tab.awaitTrue(`shown('#card') && all('html, #reader, #card, #session-scroll').every((e) => e.scrollWidth <= e.clientWidth)`)
	}
}

func TestViewNamesTheSubagentOfADeepHit(t *testing.T) {
	thoughts := numbered(40)
	thoughts[20].Agent, thoughts[20].AgentID = "Explore", "one"
	thoughts[20].Text = longThought(35)
	tab, _ := openViewer(homeWithLog(t, thoughts...))
	tab.search("n33.")
	tab.click("mark")
	tab.awaitTrue(`shown('#card') && inView($('mark')) && !inView(withText('n1.', '.code'))`)
	tab.awaitTrue(`inView(withText('Explore one', '.agent'))`)
}

func TestViewAdvisesCommandsForItsOwnLog(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "elsewhere")
	for _, c := range []struct {
		h     home
		flags []string
		want  string
	}{
		{newHome(t), nil, ""},
		{newHome(t), []string{"--log-dir", dir}, " --log-dir " + dir},
		{newHome(t, "THINK_MCP_LOG_DIR="+dir), nil, " --log-dir " + dir},
	} {
		tab, _ := openViewer(c.h, c.flags...)
		tab.await(`texts('#first-run code').map((text) => text.match(/ (install|doctor).*/)[0])`, " install"+c.want+", doctor"+c.want)
	}
}

func TestViewChartPicksTheNearestBar(t *testing.T) {
	var thoughts []think.Thought
	for day := range 30 {
		thoughts = append(thoughts, think.Thought{Time: noon(2 * day), Text: fmt.Sprint(day)})
	}
	tab, _ := openViewer(homeWithLog(t, thoughts...))
	for _, c := range []struct {
		bar   int
		aside float64 // pixels from its middle; a bar is less than five wide
	}{{0, -10}, {10, 3.3}, {11, -3.3}, {29, 10}} {
		x, y := tab.middleOf(fmt.Sprintf(`all('#chart button')[%d]`, c.bar))
		tab.do(chromedp.MouseClickXY(x+c.aside, y))
		tab.await(`texts()`, fmt.Sprint(c.bar))
	}
}
