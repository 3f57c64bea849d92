package leads

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"think-mcp/think/internal/git"
	"think-mcp/think/internal/search"
	"think-mcp/think/internal/store"
)

// Words are those of a change, and what each is worth in a thought.
type Words map[string]float64

// Telling is the least that a word is worth if it is to be shown as evidence.
const Telling = 0.4

// wordsOf counts a word once for each of the change's texts that has it. It is worth less
// the more thoughts have it, and if it is as short as "the".
func wordsOf(c git.Change, eachThought func(visit func(store.Entry)) error) (Words, error) {
	var names []string
	for _, path := range c.Files {
		names = append(names, filepath.Base(path))
	}
	files := strings.Join(names, " ") // which tell the most, and so count three times
	words := Words{}
	for _, text := range []string{files, files, files, c.Line, strings.Join(c.Neighbors, " "), c.First.Subject} {
		distinct := map[string]bool{}
		eachWord(text, func(word string, _ search.Span) { distinct[word] = true })
		for word := range distinct {
			words[word]++
		}
	}

	all := 20.0 // more than there are, or in a small log no word could be rare
	having := map[string]float64{}
	err := eachThought(func(e store.Entry) {
		all++
		shared, _, _ := words.In(e.Text)
		for _, word := range shared {
			having[word]++
		}
	})
	for word := range words {
		rarity := math.Log(all/max(having[word], 1)) / math.Log(all)
		words[word] *= rarity * min((float64(len(word))-2.5)/4, 1)
	}
	return words, err
}

// In returns the words that a text shares, their worth, and where it has the telling ones.
func (w Words) In(text string) (shared []string, worth float64, marks []search.Span) {
	eachWord(text, func(word string, name search.Span) {
		value := w[word]
		if value > 0 && !slices.Contains(shared, word) {
			shared = append(shared, word)
			worth += value
		}
		if value >= Telling {
			marks = append(marks, name)
		}
	})
	return shared, worth, slices.Compact(marks)
}

// eachWord visits the words of a text in lower case, with the place of the name that each
// is from. "api.retryCharge" gives "api.retrycharge", "api", "retrycharge", "retry" and "charge".
func eachWord(text string, visit func(word string, name search.Span)) {
	var at search.Span
	visitPart := func(part string) {
		if len(part) >= 3 {
			visit(strings.ToLower(part), at)
		}
	}
	for name := range strings.FieldsFuncSeq(text, isBetweenNames) {
		name = strings.TrimFunc(name, isJoint)
		at.Start = at.End + strings.Index(text[at.End:], name)
		at.End = at.Start + len(name)
		visitPart(name)
		if strings.TrimFunc(name, unicode.IsLower) == "" {
			continue // a plain word has no parts
		}
		for identifier := range strings.FieldsFuncSeq(name, isJoint) {
			visitPart(identifier)
		}
		for _, part := range identifierParts().FindAllString(name, -1) {
			visitPart(part)
		}
	}
}

var identifierParts = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\p{Lu}*[\p{Ll}\d]+|\p{Lu}+`) })

func isJoint(r rune) bool { return r == '.' || r == '-' }

// isBetweenNames is true of scripts without letter case too, which may put no space around a name.
func isBetweenNames(r rune) bool {
	return !unicode.IsLower(r) && !unicode.IsUpper(r) && !unicode.IsDigit(r) && r != '_' && !isJoint(r)
}
