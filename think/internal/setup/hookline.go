package setup

import (
	"cmp"
	"regexp"
	"strings"

	"think-mcp/think/internal/shell"
)

// powerShellQuote matches what PowerShell takes for a single quote.
const powerShellQuote = `['‘’‚‛]`

// hookLine returns the shell command that runs a program's hook.
func hookLine(goos, program string) string { return shell.Command(goos, program, "hook") }

// programOfHookLine returns the program whose hook a line runs. It returns "" if the
// line does anything else, for then it is the user's own.
func programOfHookLine(line string) string {
	word, ok := strings.CutSuffix(line, " hook")
	if !ok {
		return ""
	}
	return unquote(word)
}

// unquote returns what one word means to either shell, or "" if text is not one word.
func unquote(text string) string {
	capture := func(pattern string) string {
		match := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(text)
		if match == nil {
			return ""
		}
		return match[1]
	}
	bare := capture(`([\pL\w/\\:.~$-]+)`)
	doubleQuoted := capture(`(?:& )?"([^"]+)"`)

	posixQuoted := capture(`'((?:[^']|'\\'')+)'`)
	posixQuoted = strings.ReplaceAll(posixQuoted, `'\''`, "'")

	powerShellQuoted := capture(`& '((?:[^']|'')+)'`)
	doubledQuote := regexp.MustCompile("(" + powerShellQuote + ").")
	powerShellQuoted = doubledQuote.ReplaceAllString(powerShellQuoted, "$1")

	return cmp.Or(bare, doubleQuoted, posixQuoted, powerShellQuoted)
}
