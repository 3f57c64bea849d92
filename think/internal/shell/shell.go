// Package shell writes commands for a POSIX shell, or on Windows for PowerShell.
package shell

import "strings"

// Command returns the line that runs a program with arguments, in the shell
// of the system that goos names.
func Command(goos string, words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(goos, word)
	}
	line := strings.Join(quoted, " ")
	if goos == "windows" && quoted[0] != words[0] {
		return "& " + line // without which PowerShell takes a quoted program for a string
	}
	return line
}

// quote returns word in a form that the shell passes on unchanged.
func quote(goos, word string) string {
	if goos == "windows" {
		if isPlainWord(word, `:\`) {
			return word
		}
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(word) + "'"
	}
	if isPlainWord(word, "/") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// isPlainWord reports whether word has only the characters of simple names, and the others given.
func isPlainWord(word, others string) bool {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
	return word != "" && strings.Trim(word, nameCharacters+others) == ""
}
