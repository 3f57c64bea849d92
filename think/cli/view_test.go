package cli_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"think-mcp/think"
)

func TestViewFromEmptyToLiveToStopped(t *testing.T) {
	h := newHome(t)
	tab, p := openViewer(h)
	tab.awaitTrue(`shown('#first-run') && location.hash === ''`)

	h.run(call(1, "first") + call(2, "a secret"))
	tab.await(`texts()`, "first,a secret")
	tab.await(`texts('#all-sessions .count')`, "2 thoughts")
	tab.await(`shown('#first-run')`, "false")

	// What happens while the page cannot reach the server shows once it can.
	tab.run(`
		window.realFetch = fetch;
		window.fetch = () => Promise.reject(new TypeError());`)
	tab.await(`[shown('#alert'), texts('#status')]`, "true,Not updating")
	h.run("", "prune", "--search", "secret", "--yes")
	h.run(call(1, "longer than what was erased"))
	tab.run(`window.fetch = realFetch`)
	tab.await(`[texts(), shown('#alert')]`, "first,longer than what was erased,false")

	h.run(calls("t", 200)) // more than the page holds, as after a sleep
	tab.await(`texts().at(-1)`, "t199")
	tab.do(chromedp.EmulateViewport(400, 500))
	tab.awaitTrue(`inView(withText('t199'))`)

	check(t, os.WriteFile(filepath.Join(h.logDir(), "2020-01-01 (copy).jsonl"), nil, 0o600))
	tab.await(`texts('#skipped')`, "Did not read 2020-01-01 (copy).jsonl.")

	check(t, p.Process.Kill())
	tab.awaitTrue(`shown('#alert') && /stopped.*think-mcp view/.test(texts('#alert'))`)
}

func TestViewGoesFromAHitToItsSessionAndItsCommand(t *testing.T) {
	const id = "0199aaaa-bbbb-7ccc-8ddd-eeeeffff0000"
	thoughts := numbered(300)
	for i := 0; i < len(thoughts); i += 2 {
		thoughts[i].Session = id
		thoughts[i].Client = "codex-mcp-client"
	}
	thoughts[0].Text = "Plan:\nlook around"
	thoughts[100].Text = "drop the table"
	thoughts[98].Agent, thoughts[98].AgentID = "Explore", "one"
	thoughts[102].Agent, thoughts[102].AgentID = "Explore", "two"
	tab, _ := openViewer(homeWithLog(t, thoughts...))

	tab.do(chromedp.KeyEvent("/" + kb.Backspace + "DROP")) // chromedp types the slash even though the page prevents it
	tab.await(`[texts(), texts('mark')]`, "drop the table,drop")
	tab.await(`texts('.session .title')`, "Plan: look around")

	tab.click("mark")
	tab.await(`texts('[aria-current] .text')`, "drop the table")
	tab.awaitTrue(`[withText('98'), $('mark'), withText('102')].every(inView) && !withText('99')`)
	tab.await(`texts('.agent:not([hidden])')`, "Explore one,Explore two")
	tab.await(`texts('#card :is(h2, .source, code)')`, "Plan: look around,codex · 150 thoughts,"+id+",codex resume "+id)
	tab.awaitCopy("#resume button", "codex resume "+id)

	tab.click("#back")
	tab.await(`[texts(), $('#search').value, shown('#card')]`, "drop the table,DROP,false")
}

func TestViewSearchesByWords(t *testing.T) {
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Session: "a", Text: "Check what **chargeCard** returns"},
		think.Thought{Time: noon(1), Session: "b", Text: "a deadlock in renewLease"},
		think.Thought{Time: noon(2), Session: "c", Text: "renewLease deadlock"},
	))
	for _, c := range []struct{ search, marks, sessions string }{
		{"Check what chargeCard returns", "Check,what,chargeCard,returns", "1"},
		{" renewlease  deadlock ", "deadlock,renewLease,renewLease,deadlock", "2"},
		{`"renewLease deadlock"`, "renewLease deadlock", "1"},
		{"“renewLease deadlock”", "renewLease deadlock", "1"},
		{"renewLease returns", "", "0"},
		{`""`, "", "3"},
		{`renew "deadlock in`, "deadlock in,renew", "1"},
	} {
		tab.search(c.search)
		tab.await(`texts('mark') + '|' + texts('#session-count')`, c.marks+"|"+c.sessions)
	}
	tab.click("mark")
	tab.await(`[shown('#card'), texts('mark')]`, "true,deadlock in,renew")
}

func TestViewFilters(t *testing.T) {
	const longPath = "/srv/clients/northern-region/platform/services/customer-portal-frontend"
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Session: "s1", Client: "a", Project: longPath, Visibility: think.Aloud, Text: "old"},
		think.Thought{Time: noon(1), Session: "s2", Client: "b", Visibility: think.Aloud, Text: "new"},
		think.Thought{Time: noon(1), Session: "s2", Client: "b", Text: "detail"},
		think.Thought{Time: noon(2), Client: "script", Text: "alone"},
	))
	clearFilters := func() {
		tab.click("#clear")
		tab.await(`texts()`, "old,new,detail,alone")
		tab.awaitLoaded()
	}

	// The rows add up, with one for the thoughts that have no session.
	tab.await(`texts('#sessions :is(.title, .count)')`, "All sessions,4 thoughts,No session,1,new,2,old,1")
	tab.click(".session")
	tab.await(`texts()`, "alone")
	clearFilters()

	tab.click(".session:nth-child(2)")
	tab.pick("#visibility", "aloud")
	tab.await(`texts()`, "new")
	tab.do(chromedp.Reload())
	tab.await(`[texts(), $('#visibility').value, texts('#card h2')]`, "new,aloud,new")
	clearFilters()

	tab.pick("#client", "b")
	tab.await(`texts()`, "new,detail")
	clearFilters()

	tab.do(chromedp.EmulateViewport(400, 700))
	tab.pick("#project", longPath)
	tab.await(`texts()`, "old")
	tab.awaitTrue(`$('#project').selectedOptions[0].label.startsWith('customer-portal-frontend')`)
	tab.awaitTrue(`box($('#project-chip bdi')).left < 0 && box($('#project-chip bdi')).right < box($('#project-chip')).right`)
	clearFilters()

	// In a narrow window, a choice from the menu hands the focus to the thoughts.
	tab.do(chromedp.Focus("#menu"), chromedp.KeyEvent(kb.Enter))
	tab.do(chromedp.Focus("#all-sessions"), chromedp.KeyEvent(kb.End), chromedp.KeyEvent(kb.Enter))
	tab.await(`[texts(), document.activeElement.id, shown('#sidebar')]`, "old,reader,false")
}

func TestViewChart(t *testing.T) {
	const labelsAreUnderBars = `all('#chart .label:not([hidden])').every((label) => {
		const middle = (element) => (box(element).left + box(element).right) / 2;
		return Math.abs(middle(label) - middle(label.parentElement)) < 1;
	})`
	var thoughts []think.Thought
	for day := range 731 {
		thoughts = append(thoughts, think.Thought{Time: noon(day), Text: noon(day).Format("2 Jan 2006")})
	}
	h := homeWithLog(t, thoughts...)
	tab, _ := openViewer(h)
	tab.awaitTrue(labelsAreUnderBars)

	// The arrow keys go on past the edge of a page.
	tab.click("h1") // a window that was never used has no focus to give
	tab.pick("#month", "2020-03")
	tab.do(chromedp.Focus("#chart button:first-child"))
	tab.await(`texts('#chart-note')`, "1 Mar 2020: 1 thought")
	tab.do(chromedp.KeyEvent(kb.ArrowLeft))
	tab.await(`texts('#chart-note')`, "29 Feb 2020: 1 thought")
	tab.do(chromedp.KeyEvent(kb.Enter))
	tab.await(`texts()`, "29 Feb 2020")
	tab.do(chromedp.Reload())
	tab.await(`$('#chart [aria-pressed=true]').ariaLabel`, "29 Feb 2020: 1 thought")

	for _, thought := range thoughts[2:] {
		check(t, os.Remove(h.fileOfDay(thought.Time)))
	}
	tab.await(`texts('#chart .label')`, "1 Jan 2020,2 Jan 2020")
	tab.awaitTrue(labelsAreUnderBars)
}

func TestViewLabelsMoveOnAtMidnight(t *testing.T) {
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Session: "a", Text: "first"},
		think.Thought{Time: noon(1), Session: "b", Text: "second"},
	))
	tab.run(`
		const realFetch = fetch;
		window.fetch = async (url, options) => {
			const response = await realFetch(url, options);
			return url.includes('status') ? Response.json({ ...(await response.json()), today }) : response;
		};
		window.today = '2020-01-02';`)
	const labels = `[texts('#chart .label'), texts('.when'), texts('.heading .day')].join(' | ')`
	tab.await(labels, "Yesterday,Today | Today 12:00,Yesterday 12:00 | Yesterday,Today")

	tab.run(`window.today = '2020-01-03'`)
	tab.await(labels, "1 Jan,Yesterday | Yesterday 12:00,1 Jan 12:00 | 1 Jan,Yesterday")
	tab.run(`withText('Yesterday', '#chart button').click()`)
	tab.await(`[texts(), texts('#day-chip')]`, "second,Yesterday")
	tab.run(`window.today = '2020-01-04'`)
	tab.await(`texts('#day-chip')`, "2 Jan")
}

func TestViewStylesMarkdownAndCopiesWhatWasTyped(t *testing.T) {
	text := "\n  \n# Plan\n- use `Vec<Item>` in pkg/__init__.py\n\n| a | b |\n|---|---|\n| **c** | d |\n\n```\ne\n```\n" +
		strings.Repeat("more\n", 50) + " \n"
	tab, _ := openViewer(homeWithLog(t, think.Thought{Time: noon(0), Text: text}))
	tab.await(`texts('.text :is(.bold, .code:not(.faint), .fenced)')`, "Plan\n,Vec<Item>,c,```\ne\n```\n")
	tab.awaitCopy(".copy", text)
	tab.click(".fold")
	tab.await(`texts()`, text)
}

func TestViewSelectionCopiesEveryCharacter(t *testing.T) {
	texts := []string{"paths:\n  - '**.js'\n  - '**.ts'", "-x = 'a'\n+x = `'a'`", "# debug = true\nport = 1"}
	fragments := []string{"\n", "\n\n", " ", "\t", "word", "# ", "+", "**b**", "`c`", "\n```\n", "\n| a |\n", "|"}
	random := rand.New(rand.NewPCG(1, 2))
	for len(texts) < 50 {
		text := "a"
		for range 12 {
			text += fragments[random.IntN(len(fragments))]
		}
		texts = append(texts, text+"z")
	}
	thoughts := numbered(len(texts))
	for i, text := range texts {
		thoughts[i].Text = text
	}
	tab, _ := openViewer(homeWithLog(t, thoughts...))
	for i, text := range texts {
		got := tab.run(fmt.Sprintf(`getSelection().selectAllChildren(all('.text')[%d]); return getSelection();`, i))
		if got != text {
			t.Errorf("selected %q, want %q", got, text)
		}
	}
}

func TestViewKeepsIndentation(t *testing.T) {
	const yaml = "steps:\n  - name: b\n    with:\n      k: v\n  # off: 1\nother: 1"
	const diff = "- if x:\n-     a()\n-   b()"
	tab, _ := openViewer(homeWithLog(t,
		think.Thought{Time: noon(0), Text: yaml},
		think.Thought{Time: noon(1), Text: diff},
		think.Thought{Time: noon(2), Text: "| iii | UP |\n| WWW | DOWN |"},
		think.Thought{Time: noon(3), Text: " jobs:\n   build:\n\n+  ADDED:\n-  GONE:"},
	))
	tab.run(`window.left = (word) => {
		const text = all('.text > div').flatMap((block) => [...block.childNodes]).find((node) => node.data?.includes(word));
		const range = new Range();
		range.setStart(text, text.data.indexOf(word));
		range.setEnd(text, text.data.indexOf(word) + 1);
		return box(range).left;
	}`)
	tab.awaitTrue(`left('other') === left('steps') && left('other') < left('#') && left('#') === left('- name')`)
	tab.awaitTrue(`left('- name') < left('with') && left('with') < left('k:')`)
	tab.awaitTrue(`left('if') < left('b()') && left('b()') < left('a()')`)
	tab.awaitTrue(`['ADDED', 'GONE'].every((word) => Math.abs(left(word) - left('build')) < 0.5)`)
	tab.awaitTrue(`Math.abs(left('UP') - left('DOWN')) < 0.5`)

	tab.run(`getSelection().selectAllChildren($('.text'))`)
	tab.await(`getSelection().toString().trimEnd()`, yaml)
}

func TestViewShowsMarkupAsText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)><b>x ![y](x) [z](javascript:z)`
	tab, _ := openViewer(homeWithLog(t, think.Thought{
		Time: noon(0), ID: markup, Session: markup, Agent: markup, AgentID: "1", Client: markup, Project: markup,
		Branch: markup, Text: markup,
	}))
	tab.search("<b")
	tab.click("mark")
	for _, selector := range []string{".text", "#client option:last-child", ".session .title", "#card h2", "#session-id code"} {
		tab.await(fmt.Sprintf("texts(%q)", selector), markup)
	}
	tab.await(`[texts('mark'), all('a, b, [src=x]').length]`, "<b,0")
}

func TestViewAbandonsASearchThatIsReplaced(t *testing.T) {
	tab, _ := openViewer(homeWithLog(t, numbered(3)...))
	tab.run(`
		const realFetch = fetch;
		window.fetch = (url, options) => {
			if (!url.includes('search=slow')) return realFetch(url, options);
			window.slowSearch = options.signal;
			return new Promise(() => {});
		};`)
	tab.do(chromedp.SendKeys("#search", "slow"))
	tab.await(`[slowSearch.aborted, texts('#status')]`, "false,Loading")
	tab.search("1")
	tab.await(`[slowSearch.aborted, texts()]`, "true,1")
}

func TestViewOpensTheBrowserWithATokenThatWorksOnce(t *testing.T) {
	needs(t, "linux")
	bin := t.TempDir()
	opened := filepath.Join(bin, "opened")
	check(t, os.WriteFile(filepath.Join(bin, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" > "+opened), 0o700))
	h := newHome(t, "PATH="+bin)
	h.run(call(1, "private"))
	tab := newTab(h)
	p := h.start("view")
	printed := p.expect(p.stdout, "#secret=")
	base, secret, _ := strings.Cut(printed, "#secret=")

	var link string
	tab.awaitValue("whether the browser has been given a link", func() string {
		content, _ := os.ReadFile(opened)
		link = string(content)
		return fmt.Sprint(strings.HasSuffix(link, "\n"))
	}, "true")
	if strings.Contains(link, secret) {
		t.Fatal("the secret is on the browser's command line")
	}
	tab.do(chromedp.Navigate(link))
	tab.await(`[texts(), document.cookie, localStorage.length]`, "private,,0")

	for _, url := range []string{link, base} {
		tab.run(`sessionStorage.clear()`)
		tab.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
		tab.awaitTrue(`/does not open the log/.test(texts('#alert')) && texts().length === 0`)
	}
	tab.run(fmt.Sprintf(`location.href = %q`, printed)) // the right link, pasted into the same tab
	tab.await(`texts()`, "private")
}
