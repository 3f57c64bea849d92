package cli_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"think-mcp/think"
)

// These tests check that nothing moves under a person while agents think.

const titles = `texts('.session .title')`

func (h home) thinkIn(session, text string) {
	h.run(call(1, text), "serve", "--session", session)
}

func homeWithTwoSessions(t *testing.T) home {
	return homeWithLog(t,
		think.Thought{Time: noon(0), Session: "a", Text: "a"},
		think.Thought{Time: noon(1), Session: "b", Text: "b"},
	)
}

func TestViewHoldsTheSessionsUnderThePointer(t *testing.T) {
	h := homeWithTwoSessions(t)
	tab, _ := openViewer(h)
	x, y := tab.middleOf(`withText('a', '.title')`)
	tab.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))

	h.thinkIn("a", "more")
	h.thinkIn("c", "c")
	tab.await(`texts('.session :is(.title, .count)')`, "b,1,a,2,c,1")
	tab.do(chromedp.MouseClickXY(x, y))
	tab.await(`[texts(), `+titles+`]`, "a,more,b,a,c")

	// The focus still holds the order, but no longer keeps a new session from the top.
	tab.do(chromedp.MouseEvent(chromedp.MouseMoved, 800, 600))
	tab.await(titles, "c,b,a")
	tab.click("#reader")
	tab.await(titles, "c,a,b")
}

func TestViewHoldsTheSessionsAroundTheFocus(t *testing.T) {
	h := homeWithTwoSessions(t)
	tab, _ := openViewer(h)
	tab.click("h1")
	tab.do(chromedp.Focus("#all-sessions"), chromedp.KeyEvent(kb.End))

	h.thinkIn("a", "more")
	tab.await(`texts('.session :is(.title, .count)')`, "b,1,a,2")
	tab.await(`texts('.session:focus .title')`, "a")
	tab.do(chromedp.KeyEvent(kb.Tab))
	tab.await(titles, "a,b")
}

func TestViewGoesBackToTheHitThatWasOpened(t *testing.T) {
	thoughts := numbered(3)
	thoughts[1].Text = "the hit"
	h := homeWithLog(t, thoughts...)
	tab, _ := openViewer(h)
	tab.search("hit")
	awaitUnmoved := tab.remember(`withText('the hit')`)
	tab.click("mark")
	tab.await(`texts()`, "0,the hit,2")

	for range 12 {
		h.thinkIn("other", "another hit"+strings.Repeat("\nline", 5))
	}
	tab.click("#back")
	tab.await(`[texts().length, texts('[aria-current]:focus .text'), shown('#back')]`, "13,the hit,false")
	awaitUnmoved()
}

func TestViewHoldsAHitAtTheEndOfARunningSession(t *testing.T) {
	h := homeWithLog(t, numbered(40)...)
	tab, _ := openViewer(h)
	tab.search("39")
	tab.click("mark")
	tab.awaitTrue(`shown('#card') && texts().length === 40 && inView($('mark'))`)
	awaitUnmoved := tab.remember(`$('mark')`)

	h.thinkIn("s", strings.Repeat("line\n", 20))
	tab.await(`texts().length`, "41")
	awaitUnmoved()
}

func TestViewLeavesKeysWithAModifierToTheBrowser(t *testing.T) {
	tab, _ := openViewer(homeWithTwoSessions(t))
	for _, button := range []string{"#chart button:last-child", ".session"} {
		tab.click(button)
		tab.awaitLoaded()
		for _, key := range []string{"key: 'ArrowLeft', altKey", "key: 'ArrowLeft', metaKey", "key: 'Home', ctrlKey", "key: '/', ctrlKey"} {
			got := tab.run(fmt.Sprintf(`
				const event = new KeyboardEvent('keydown', { bubbles: true, cancelable: true, %s: true });
				document.activeElement.dispatchEvent(event);
				return !event.defaultPrevented && document.activeElement === $(%q);`, key, button))
			if got != "true" {
				t.Errorf("%s took {%s}", button, key)
			}
		}
	}
}

func TestViewGoesBackToTheDayWithItsSearch(t *testing.T) {
	const step = `[$('#search').value, texts('#day-chip')].join('|')`
	tab, _ := openViewer(homeWithTwoSessions(t))
	tab.search("x")
	tab.search("a")
	tab.click("#chart button")
	tab.search("b")
	tab.search("bc")
	for _, want := range []string{"a|1 Jan 2020", "a|", "|"} {
		tab.run(`history.back()`)
		tab.await(step, want)
	}
}

func TestViewShowsTheSessionsThatWereAskedFor(t *testing.T) {
	var thoughts []think.Thought
	for i := range 150 {
		name := fmt.Sprint(i)
		thoughts = append(thoughts, think.Thought{Time: noon(i / 75).Add(time.Duration(i) * time.Second), Session: name, Text: name})
	}
	const isListed = `box(%[1]s).top >= box($('#session-scroll')).top && box(%[1]s).bottom <= box($('#session-scroll')).bottom + 1`
	tab, _ := openViewer(homeWithLog(t, thoughts...))

	tab.run(`$('#session-scroll').scrollTop = 3000`)
	tab.click("#chart button")
	tab.await(titles+`[0]`, "74")
	tab.awaitTrue(fmt.Sprintf(isListed, `$('.session')`))

	// This one is not among the hundred newest.
	tab.run(`withText('3', '.title').click()`)
	tab.click("#day-chip")
	tab.do(chromedp.Reload())
	tab.await(`[texts('.session[aria-pressed=true] .title'), all('.session').length, shown('#more-sessions')]`, "3,101,true")
	tab.awaitTrue(fmt.Sprintf(isListed, `$('.session[aria-pressed=true]')`))
}

func homeWithSessions(t *testing.T, count int) home {
	thoughts := numbered(count)
	for i := range thoughts {
		thoughts[i].Session = "s" + thoughts[i].Text
	}
	return homeWithLog(t, thoughts...)
}

func TestViewHoldsTheLastRowWhenANewSessionPushesItOut(t *testing.T) {
	h := homeWithSessions(t, 100)
	tab, _ := openViewer(h)
	tab.run(`await scrollTo(withText('0', '.title'))`)
	x, y := tab.middleOf(`withText('0', '.title')`)
	tab.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	h.thinkIn("new", "new")
	tab.await(titles+`.slice(-2)`, "0,new")
	tab.do(chromedp.MouseClickXY(x, y))
	tab.await(`texts()`, "0")

	tab.do(chromedp.MouseEvent(chromedp.MouseMoved, 800, 600))
	tab.run(`withText('1', '.title').parentElement.focus()`)
	h.thinkIn("newer", "newer")
	tab.await(`[`+titles+`[0], texts('.session:focus .title')]`, "newer,1")
	h.run("", "prune", "--session", "s50", "--yes")
	tab.await(titles+`.includes('50')`, "false")
}

func TestViewGivesATitleTheSameRoomAsItsCountGrows(t *testing.T) {
	h := homeWithLog(t, numbered(9)...)
	tab, _ := openViewer(h)
	width := tab.run(`return box($('.session .title')).width`)
	h.thinkIn("s", "tenth")
	tab.await(`[texts('.session .count'), box($('.session .title')).width]`, "10,"+width)
}

func TestViewFocusesTheFirstOfMoreSessions(t *testing.T) {
	tab, _ := openViewer(homeWithSessions(t, 150))
	tab.click("h1")
	tab.do(chromedp.Focus("#more-sessions"), chromedp.KeyEvent(kb.Enter))
	tab.await(`texts('.session:focus .title')`, "49")
}

func TestViewTakesADoubleClickOnOpenAsOne(t *testing.T) {
	tab, _ := openViewer(homeWithLog(t, numbered(3)...))
	tab.search("1")
	tab.run(`const open = $('.open'); open.click(); open.click();`)
	tab.await(`[texts(), shown('#back')]`, "0,1,2,true")
	tab.click("#back")
	tab.await(`texts()`, "1")
}
