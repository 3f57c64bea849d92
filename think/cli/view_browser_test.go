package cli_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"think-mcp/think"
	"think-mcp/think/internal/store"
)

// This file holds what the tests of the viewer share.

// A tab is a page in a real browser.
type tab struct {
	*testing.T
	ctx context.Context
}

func newTab(h home) tab {
	if testing.Short() {
		h.Skip("a browser is slow")
	}
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("THINK_MCP_TEST_BROWSER") == "required" {
		h.Fatal(err)
	}
	if err != nil {
		h.Skip(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium),
		chromedp.WindowSize(1200, 800),
		chromedp.WSURLReadTimeout(pagePatience),
		chromedp.Flag("disable-component-update", true),
		chromedp.NoInheritEnv,
		chromedp.Env("HOME="+h.TempDir(), "PATH=/usr/bin:/bin"),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	withDeadline, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	allocator, stopBrowser := chromedp.NewExecAllocator(withDeadline, options...)
	ctx, _ := chromedp.NewContext(allocator)
	h.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		stopBrowser()
		cancel()
	})
	return tab{h.T, ctx}
}

// openViewer shows h's log in a browser, and waits until the page has loaded it.
func openViewer(h home, flags ...string) (tab, process) {
	t := newTab(h)
	p := h.start(append([]string{"view", "--no-open"}, flags...)...)
	t.do(chromedp.Navigate(p.expect(p.stdout, "http://127.0.0.1:")))
	t.awaitLoaded()
	return t, p
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	check(t.T, chromedp.Do(t.ctx, steps...))
}

// pageHelpers can be used in every script.
const pageHelpers = `
	const $ = (selector) => document.querySelector(selector);
	const all = (selector) => [...document.querySelectorAll(selector)];
	const texts = (selector = '.text') => all(selector).map((element) => element.textContent);
	const withText = (text, selector = '.text') => all(selector).find((element) => element.textContent === text);
	const shown = (selector) => $(selector).checkVisibility();
	const box = (element) => element.getBoundingClientRect();
	const inView = (element) => box(element).top >= box($('#reader')).top && box(element).bottom <= innerHeight;
	const nextFrame = () => new Promise(requestAnimationFrame);
	const scrollTo = (element) => {
		element.scrollIntoView();
		return nextFrame();
	};
`

func (t tab) evaluate(script string) (string, error) {
	wrapped := "(async () => {" + pageHelpers + script + "})().then(String)"
	return chromedp.Run(t.ctx, chromedp.Evaluate[string](wrapped, chromedp.EvalAwaitPromise))
}

// run runs statements in the page, and returns what they return.
func (t tab) run(script string) string {
	t.Helper()
	value, err := t.evaluate(script)
	check(t.T, err)
	return value
}

const pagePatience = 30 * time.Second

// awaitValue waits until get returns what is wanted.
func (t tab) awaitValue(what string, get func() string, want string) {
	t.Helper()
	deadline := time.Now().Add(pagePatience)
	for {
		got := get()
		if got == want {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s is %.300q, want %q", what, got, want)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// await waits for an expression to have a value. It goes on through errors, since
// what the expression looks at may not be there yet.
func (t tab) await(expression, want string) {
	t.Helper()
	t.awaitValue(expression, func() string {
		value, err := t.evaluate("return " + expression)
		if err != nil {
			return err.Error()
		}
		return value
	}, want)
}

func (t tab) awaitTrue(condition string) {
	t.Helper()
	t.await(condition, "true")
}

func (t tab) awaitLoaded() {
	t.Helper()
	t.awaitTrue(`['Live', 'Incomplete'].includes($('#status').textContent)`)
}

// remember notes how far down the window an element is. The function that it
// returns waits for the element to be there again.
func (t tab) remember(element string) (awaitUnmoved func()) {
	t.Helper()
	top := t.run("return box(" + element + ").top")
	return func() {
		t.Helper()
		t.await(fmt.Sprintf("Math.floor(Math.abs(box(%s).top - %s) / 2)", element, top), "0")
	}
}

// middleOf returns where to point at an element, once the page has loaded.
func (t tab) middleOf(element string) (x, y float64) {
	t.Helper()
	t.awaitLoaded()
	middle := t.run(`
		const { x, y, width, height } = box(` + element + `);
		return [x + width / 2, y + height / 2];`)
	_, err := fmt.Sscanf(middle, "%g,%g", &x, &y)
	check(t.T, err)
	return x, y
}

// click waits for the page to load first. An answer that is on its way, such as a
// session's card, could move the element between the aim and the click.
func (t tab) click(selector string) {
	t.Helper()
	t.awaitLoaded()
	t.do(chromedp.Click(chromedp.CSS(selector)))
}

// search replaces what is in the search box, and waits for the results.
func (t tab) search(text string) {
	t.Helper()
	t.run(fmt.Sprintf(`
		$('#search').value = %q;
		$('#search').dispatchEvent(new Event('input'));
		$('#search').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));`, text))
	t.awaitLoaded()
}

// pick chooses from a menu, and waits for the result.
func (t tab) pick(menu, value string) {
	t.Helper()
	t.run(fmt.Sprintf(`
		$(%[1]q).value = %[2]q;
		$(%[1]q).dispatchEvent(new Event('change'));`, menu, value))
	t.awaitLoaded()
}

// awaitCopy presses a Copy button, and waits for the text that it hands to the clipboard.
func (t tab) awaitCopy(button, want string) {
	t.Helper()
	t.run(`navigator.clipboard.write = async ([item]) => {
		const blob = await item.getType('text/plain');
		window.copied = await blob.text();
	}`)
	t.click(button)
	t.await(`window.copied`, want)
}

// noon returns midday in UTC, a number of days after 1 January 2020.
func noon(day int) time.Time { return time.Date(2020, 1, 1+day, 12, 0, 0, 0, time.UTC) }

// numbered returns thoughts whose texts are 0, 1 and so on, a second apart.
func numbered(count int) []think.Thought {
	thoughts := make([]think.Thought, count)
	for i := range thoughts {
		thoughts[i] = think.Thought{Time: noon(0).Add(time.Duration(i) * time.Second), Session: "s", Text: strconv.Itoa(i)}
	}
	return thoughts
}

// homeWithLog returns a home in UTC whose log holds thoughts.
func homeWithLog(t *testing.T, thoughts ...think.Thought) home {
	h := newHome(t, "TZ=UTC")
	files := map[string][]byte{}
	for _, thought := range thoughts {
		line, err := store.Marshal(thought)
		check(t, err)
		path := h.fileOfDay(thought.Time)
		files[path] = append(append(files[path], line...), '\n')
	}
	check(t, os.MkdirAll(h.logDir(), 0o700))
	for path, content := range files {
		check(t, os.WriteFile(path, content, 0o600))
	}
	return h
}

func (h home) fileOfDay(t time.Time) string {
	return filepath.Join(h.logDir(), t.Format(time.DateOnly)+".jsonl")
}
