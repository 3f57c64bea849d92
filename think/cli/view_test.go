package cli_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tab is a page in a real browser.
type tab struct {
	*testing.T
	ctx context.Context
}

func newTab(h home) tab {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("THINK_MCP_TEST_BROWSER") == "required" {
		h.Fatal(err)
	} else if err != nil {
		h.Skip(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.WindowSize(1200, 800),
		chromedp.Flag("disable-component-update", true), chromedp.NoInheritEnv, chromedp.Env("HOME="+h.TempDir(), "PATH=/usr/bin:/bin"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ = chromedp.NewContext(ctx)
	h.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		stopBrowser()
	})
	return tab{h.T, ctx}
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	check(t.T, chromedp.Do(t.ctx, steps...))
}

const helpers = `const $ = (s) => document.querySelector(s), all = (s) => [...document.querySelectorAll(s)],
	texts = (s = '.text') => all(s).map((e) => e.textContent), shown = (s) => $(s).checkVisibility();`

func (t tab) eval(expression string) string {
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[string](
		"(async () => {"+helpers+"return String(await ("+expression+"))})()", chromedp.EvalAwaitPromise))
	if err != nil {
		return err.Error()
	}
	return value
}

// await waits for an expression to have a value.
func (t tab) await(expression, want string) {
	t.Helper()
	for giveUp := time.Now().Add(30 * time.Second); t.eval(expression) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("%s is %.300q, want %q", expression, t.eval(expression), want)
		}
	}
}

// view opens the viewer of h's log in a browser.
func view(h home) (tab, process) {
	t := newTab(h)
	p := h.start("view", "--no-open")
	t.do(chromedp.Navigate(p.expect(p.stdout, "http://127.0.0.1:")))
	return t, p
}

func (h home) writeDay(day string, lines ...string) {
	check(h.T, os.MkdirAll(h.logDir(), 0o700))
	check(h.T, os.WriteFile(filepath.Join(h.logDir(), day+".jsonl"), []byte(strings.Join(lines, "\n")+"\n"), 0o600))
}

func TestViewFromEmptyToLiveToStopped(t *testing.T) {
	h := newHome(t)
	tab, p := view(h)
	tab.await(`shown('#first-run') && location.hash === ''`, "true")

	h.run(call(1, "first") + call(2, "a secret"))
	tab.await(`[texts(), shown('#first-run'), texts('.session .count').at(-1)]`, "first,a secret,false,2 thoughts")

	// What happens while the page cannot reach the server shows once it can.
	tab.eval(`window.realFetch = fetch, window.fetch = () => Promise.reject(new TypeError())`)
	tab.await(`shown('#alert')`, "true")
	h.run("", "prune", "--search", "secret", "--yes")
	h.run(call(1, "longer than what was erased"))
	tab.eval(`window.fetch = realFetch`)
	tab.await(`[texts(), shown('#alert')]`, "first,longer than what was erased,false")
	h.run("", "prune", "--search", "longer", "--yes")
	tab.await(`texts()`, "first")

	h.run(calls("t", 200)) // more than a page at once, as after a sleep
	tab.await(`texts().at(-1)`, "t199")

	tab.do(chromedp.EmulateViewport(400, 500)) // and the end stays in view in a smaller window
	h.run(call(1, strings.Repeat("long ", 1000)))
	tab.await(`[texts().at(-1).length, all('.unfold').at(-1).getBoundingClientRect().bottom < innerHeight]`, "4001,true")
	tab.await(`[all('.unfold').at(-1).click(), texts().at(-1).length]`, ",4999")

	check(t, p.Process.Kill())
	tab.await(`shown('#alert') && /stopped.*think-mcp view/.test($('#alert').textContent)`, "true")
}

func TestViewPagesThroughALongLogWithoutHoldingIt(t *testing.T) {
	h := newHome(t)
	h.run(calls("", 700))
	tab, _ := view(h)
	const inOrder = `texts().every((text, i, list) => i === 0 || +text === +list[i - 1] + 1) && texts().length <= 350`
	tab.await(`[texts().length, texts().at(-1), all('.text').at(-1).getBoundingClientRect().bottom < innerHeight]`, "50,699,true")

	// A new thought does not move what is being read.
	const position = `Math.round(all('.text').find((e) => e.textContent === '680').getBoundingClientRect().top)`
	tab.eval(`$('#reader').scrollTop -= 500, new Promise(requestAnimationFrame)`)
	before := tab.eval(position)
	h.run(call(1, "700"))
	tab.await(`[texts().at(-1), shown('#jump'), `+position+`]`, "700,true,"+before)

	// Nor does a reload, or a prune of something else.
	tab.do(chromedp.Reload())
	tab.await(position, before)
	h.run(call(1, "other"))
	tab.await(`texts().at(-1)`, "other")
	h.run("", "prune", "--search", "other", "--yes")
	tab.await(`[texts().at(-1), `+position+`]`, "700,"+before)

	tab.await(`[$('#reader').scrollTop = 0, texts()[0], `+inOrder+`]`, "0,0,true")
	tab.await(`[($('#reader').scrollTop = 1e6) && texts().at(-1), `+inOrder+`]`, "700,true")
}

func TestViewFiltersAndSurvivesAReload(t *testing.T) {
	h := newHome(t, "TZ=UTC")
	line := func(day, session, client, visibility, text string) string {
		return fmt.Sprintf(`{"time":"%sT12:00:00Z","session":%q,"client":%q,"project":"/%[3]s","visibility":%q,"thoughts":%q}`, day, session, client, visibility, text)
	}
	h.writeDay("2020-01-01", line("2020-01-01", "s1", "a", "inner", "Old Plan"))
	h.writeDay("2020-01-02", line("2020-01-02", "s2", "b", "aloud", "new plan"), line("2020-01-02", "s2", "b", "inner", "detail"))
	tab, _ := view(h)
	const everything = "Old Plan,new plan,detail"
	tab.await(`[texts(), texts('.aloud .mark'), all('#chart button').length]`, everything+",💭,2")

	tab.do(chromedp.KeyEvent("/" + kb.Backspace + "PLAN")) // chromedp types the slash even though the page prevents it
	tab.await(`[texts(), texts('mark')]`, "Old Plan,new plan,Plan,plan")
	tab.do(chromedp.Focus("#chart button"), chromedp.KeyEvent(kb.ArrowLeft), chromedp.KeyEvent(kb.Enter))
	tab.await(`texts()`, "Old Plan")
	tab.do(chromedp.Reload())
	tab.await(`[texts(), $('#search').value]`, "Old Plan,PLAN")

	for choose, want := range map[string]string{
		`$('[data-value=s2]').click()`:                                  "new plan,detail",
		`$('#client').value = 'a', $('#client').onchange()`:             "Old Plan",
		`$('#project').value = '/b', $('#project').onchange()`:          "new plan,detail",
		`$('#visibility').value = 'aloud', $('#visibility').onchange()`: "new plan",
	} {
		tab.do(chromedp.Click("#clear"))
		tab.await(`[texts(), all('.session').length, all('#client option').length]`, everything+",3,3")
		tab.eval(choose)
		tab.await(`texts()`, want)
	}

	tab.eval(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
	tab.do(chromedp.Click(".copy"))
	tab.await(`window.copied === texts()[0]`, "true")
}

func TestViewShowsMarkupAsText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)><b>x</b>`
	h := newHome(t)
	h.writeDay("2020-01-01", fmt.Sprintf(`{"time":"2020-01-01T00:00:00Z","id":%q,"session":"<b>","client":%[1]q,"project":%[1]q,"thoughts":%[1]q}`, markup))
	tab, _ := view(h)
	tab.await(`[texts(), texts('#client option')[1], all('.session').length]`, markup+","+markup+",2")
	tab.do(chromedp.SendKeys("#search", "<b"))
	tab.await(`[texts('mark'), all('b, [src=x]').length]`, "<b,0")
}

func TestViewOpensTheBrowserWithATokenThatWorksOnce(t *testing.T) {
	needs(t, "linux")
	bin := t.TempDir()
	opened := filepath.Join(bin, "opened")
	check(t, os.WriteFile(filepath.Join(bin, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" > "+opened), 0o700))
	h := newHome(t, "PATH="+bin)
	h.run(call(1, "private"))
	tab, p := newTab(h), h.start("view")
	printed := p.expect(p.stdout, "#secret=")
	base, secret, _ := strings.Cut(printed, "#secret=")
	var link []byte
	for !strings.HasSuffix(string(link), "\n") {
		time.Sleep(time.Millisecond)
		link, _ = os.ReadFile(opened)
	}
	if strings.Contains(string(link), secret) {
		t.Fatal("the secret is on the browser's command line")
	}
	tab.do(chromedp.Navigate(string(link)))
	tab.await(`[texts(), document.cookie, localStorage.length]`, "private,,0")

	for _, url := range []string{string(link), base} {
		tab.eval(`sessionStorage.clear()`)
		tab.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
		tab.await(`[/does not open the log/.test($('#alert').textContent), texts().length]`, "true,0")
	}
	tab.eval(fmt.Sprintf(`location.href = %q`, printed)) // the right link, pasted into the same tab
	tab.await(`texts()`, "private")
}
