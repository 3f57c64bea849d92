package search

import (
	"flag"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestSieveFindsWhatThePatternFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SampledFrom([]string{"abAB@`", "kK\u212asS", "рРаАяЯ", "ÿŸµμΜ", "ǆǅǄ先"}).Draw(t, "letters")
		text := []byte(rapid.StringOfN(rapid.SampledFrom([]rune(letters)), 0, 150, -1).Draw(t, "text"))
		n := newNeedle(rapid.StringOfN(rapid.SampledFrom([]rune(letters)), 1, 5, -1).Draw(t, "needle"))
		for end := range len(text) + 1 {
			if part := text[:end]; n.isIn(part) != n.pattern.Match(part) {
				t.Fatalf("in %q: got %t", part, n.isIn(part))
			}
		}
	})
}
func TestAccentsMatchHoweverTheyAreEncoded(t *testing.T) {
	spellings := []string{"café 한", "cafe\u0301 \u1112\u1161\u11ab", "CAFE\u0301 한"}
	for _, wanted := range spellings {
		for _, written := range spellings {
			text := "u\u0308ber " + written + "."
			terms := New(wanted)
			if !terms.AllIn([]byte(text)) {
				t.Errorf("%+q is not found in %+q", wanted, text)
			}
			spans := terms.Spans(text)
			if len(spans) != 1 || text[spans[0].Start:spans[0].End] != written {
				t.Errorf("%+q in %+q: got the spans %v", wanted, text, spans)
			}
		}
	}
	for _, accented := range []string{"caf\u00e9", "cafe\u0301"} {
		if New("cafe").AllIn([]byte(accented)) || New(accented).AllIn([]byte("cafe")) {
			t.Errorf("%+q and the word without its accent match", accented)
		}
	}
}

func TestWhatIsFoundIsHighlighted(t *testing.T) {
	letters := rapid.SampledFrom([]string{"e", "E", "é", "e\u0301", "e\u0323\u0301", "\u212b", "å", "한", "\u1112\u1161", " "})
	words := func(most int) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(letters, 1, most), func(s []string) string { return strings.Join(s, "") })
	}
	rapid.Check(t, func(t *rapid.T) {
		text := words(30).Draw(t, "text")
		terms := New(words(2).Draw(t, "term"))
		spans := terms.Spans(text)
		if found := terms.AllIn([]byte(text)); found != (len(spans) > 0) {
			t.Fatalf("found is %t, but the spans are %v", found, spans)
		}
		if terms.AllIn(norm.NFC.Bytes([]byte(text))) != terms.AllIn(norm.NFD.Bytes([]byte(text))) {
			t.Fatal("the answer depends on how the accents are encoded")
		}
		for _, span := range spans {
			if !terms.AllIn([]byte(text[span.Start:span.End])) {
				t.Fatalf("%+q is highlighted, and is no match", text[span.Start:span.End])
			}
		}
	})
}
