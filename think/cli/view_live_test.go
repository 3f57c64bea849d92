package cli_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"think-mcp/think"
)

func TestViewGoesOnAfterAThoughtThatBeginsBlank(t *testing.T) {
	h := homeWithLog(t, think.Thought{Time: noon(0), Text: "a secret"}, think.Thought{Time: noon(1), Text: " \n"})
	tab, _ := openViewer(h)
	h.run(call(1, " "+strings.Repeat("\n", 40)+"x"))
	tab.await(`texts().at(-1)`, "x")

	h.run(call(1, "next"))
	h.run("", "prune", "--search", "secret", "--yes")
	tab.await(`[texts().slice(-2), texts().includes('a secret'), texts('#status')]`, "x,next,false,Live")
	tab.do(chromedp.Reload())
	tab.await(`[texts().slice(-2), texts('#status')]`, "x,next,Live")
}

func TestViewSaysThatItCannotDraw(t *testing.T) {
	h := homeWithLog(t, numbered(1)...)
	tab, _ := openViewer(h)
	tab.run(`document.importNode = () => { throw new Error('out of order'); }`)
	h.run(call(1, "first"))
	tab.await(`[texts('#status'), /out of order/.test(texts('#alert'))]`, "Not updating,true")

	h.run(call(1, "second"))
	tab.run(`delete document.importNode`)
	tab.await(`[texts(), texts('#status'), shown('#alert')]`, "0,first,second,Live,false")
}

func TestViewIsNotLiveWhileARequestHangs(t *testing.T) {
	h := homeWithLog(t, numbered(1)...)
	tab, _ := openViewer(h)
	tab.run(`
		const realFetch = fetch;
		window.fetch = async (url, options) => {
			if (url.includes(window.hanging)) await window.released;
			return realFetch(url, options);
		};`)
	for _, request := range []string{"thoughts", "overview"} {
		tab.run(`
			window.hanging = '` + request + `';
			window.released = new Promise((release) => (window.release = release));`)
		h.run(call(1, request))
		tab.await(`texts('#status')`, "Loading")
		tab.run(`release()`)
		tab.await(`[texts().at(-1), texts('#status')]`, request+",Live")
	}
}
