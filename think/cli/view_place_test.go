package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"think-mcp/think"
)

func TestViewScrollsThroughALongLogWithoutHoldingIt(t *testing.T) {
	h := homeWithLog(t, numbered(400)...)
	tab, _ := openViewer(h)
	tab.awaitTrue(`inView(withText('399')) && !shown('#jump')`)

	// The button to the newest thoughts appears at once, and a new thought moves nothing.
	tab.run(`await scrollTo(withText('380'))`)
	tab.awaitTrue(`shown('#jump')`)
	awaitUnmoved := tab.remember(`withText('380')`)
	h.run(call(1, "400"))
	tab.await(`texts().at(-1)`, "400")
	awaitUnmoved()

	// If what is being read is erased, the next thought takes its place.
	h.run("", "prune", "--search", "380", "--yes")
	tab.awaitTrue(`!withText('380') && inView(withText('381'))`)

	for _, end := range []struct{ scrollTop, text string }{{"0", "0"}, {"1e6", "400"}} {
		tab.awaitValue("whether "+end.text+" has been reached", func() string {
			return tab.run(fmt.Sprintf(`
				const isInOrder = texts().every((text, i, list) => i === 0 || +text > +list[i - 1]);
				if (!isInOrder || texts().length > 110) throw new Error(texts());
				$('#reader').scrollTop = %s;
				await nextFrame();
				return texts().includes(%q);`, end.scrollTop, end.text))
		}, "true")
	}

	tab.run(`await scrollTo(withText('381'))`)
	tab.click("#jump")
	h.run(call(1, "401"))
	tab.awaitTrue(`inView(withText('401')) && !shown('#jump')`)
}

func TestViewKeepsThePlaceAroundASearch(t *testing.T) {
	tab, _ := openViewer(homeWithLog(t, numbered(400)...))

	tab.run(`await scrollTo(withText('370'))`)
	awaitUnmoved := tab.remember(`withText('370')`)
	tab.search("5")
	tab.await(`texts().at(-1)`, "395")
	tab.run(`history.back()`)
	tab.await(`$('#search').value`, "")
	awaitUnmoved()

	tab.search("5")
	tab.run(`await scrollTo(withText('225'))`)
	awaitUnmoved = tab.remember(`withText('225')`)
	tab.search("")
	tab.awaitTrue(`inView(withText('226'))`)
	awaitUnmoved()

	// With only one hit there is nothing to scroll, and the hit is still the place.
	tab.search("123")
	awaitUnmoved = tab.remember(`withText('123')`)
	tab.search("")
	tab.awaitTrue(`inView(withText('124'))`)
	awaitUnmoved()
}

// longThought returns lines that wrap in a narrow window. Each begins with its number as code.
func longThought(lines int) string {
	var text strings.Builder
	for i := 1; i <= lines; i++ {
		fmt.Fprintf(&text, "`n%d.` %s\n", i, strings.Repeat("é word ", 9))
	}
	return text.String()
}

func TestViewHoldsStillInsideALongThought(t *testing.T) {
	thoughts := numbered(80)
	thoughts[75].Text = "unwanted"
	h := homeWithLog(t, append(thoughts, think.Thought{Time: noon(1), Text: longThought(200)})...)
	tab, _ := openViewer(h)

	// Unfolding the newest thought ends the following, even with no scroll.
	awaitUnmoved := tab.remember(`withText('n20.', '.code')`)
	tab.click(".fold:not([hidden])")
	tab.await(`all('.code:not(.faint)').length`, "200")
	h.run(call(1, "first to arrive"))
	tab.await(`texts().at(-1)`, "first to arrive")
	awaitUnmoved()

	tab.run(`
		await scrollTo(withText('n100.', '.code'));
		$('#reader').scrollTop -= 5;
		await nextFrame();`)
	awaitUnmoved = tab.remember(`withText('n100.', '.code')`)

	tab.do(chromedp.Reload())
	awaitUnmoved()

	h.run("", "prune", "--search", "unwanted", "--yes")
	tab.awaitTrue(`!withText('unwanted')`)
	awaitUnmoved()

	h.run(call(1, "second to arrive"))
	tab.await(`texts().at(-1)`, "second to arrive")
	awaitUnmoved()

	tab.do(chromedp.EmulateViewport(900, 600))
	tab.awaitTrue(`innerWidth === 900 && box(withText('n101.', '.code')).top - box(withText('n100.', '.code')).top > 40`)
	awaitUnmoved()
}

func TestViewKeepsAMatchInViewInAMegabyte(t *testing.T) {
	lines := strings.Repeat("- - - [[[ ``` | a | b |\n", 22_000)
	tab, _ := openViewer(homeWithLog(t, think.Thought{Time: noon(0), Text: lines + "needle\n" + lines}))
	tab.search("needle")
	tab.click(".fold")
	tab.awaitTrue(`texts()[0].length > 1e6 && inView($('mark'))`)
	tab.do(chromedp.Reload())
	tab.awaitTrue(`texts()[0].length > 1e6 && inView($('mark'))`)
}

func TestViewKeepsADeepMatchInView(t *testing.T) {
	tab, _ := openViewer(homeWithLog(t, think.Thought{Time: noon(0), Session: "s", Text: longThought(500)}))
	for _, width := range []int64{1200, 400} {
		tab.do(chromedp.EmulateViewport(width, 700))
		tab.search("n400.")
		tab.awaitTrue(`inView($('mark')) && all('.code:not(.faint)').length < 10`)

		tab.click("mark")
		tab.awaitTrue(`shown('#card') && all('.code:not(.faint)').length > 10 && inView($('mark'))`)

		tab.run(`$('.fold').click()`)
		tab.awaitTrue(`all('.code:not(.faint)').length === 500 && inView($('mark'))`)
		tab.click("#clear")
	}
}
