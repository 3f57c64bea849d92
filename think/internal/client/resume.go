package client

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"think-mcp/think/internal/shell"
	"think-mcp/think/internal/store"
)

// ResumeCommand returns the shell command that reopens a session's conversation,
// or "" if there is none. It is for a POSIX shell, or on Windows for PowerShell,
// and is safe to print as it is.
func ResumeCommand(s store.Session) string { return resumeCommand(runtime.GOOS, s) }

func resumeCommand(goos string, s store.Session) string {
	c := byOwnName(s.Client)
	if c.resume == nil || !isConversationID(s.ID) {
		return ""
	}
	resume := shell.Command(goos, append(slices.Clone(c.resume), s.ID)...)
	if c.resumeInProject && canEnter(s.Project) {
		return inFolder(goos, s.Project, resume)
	}
	if c.resumeNeedsProject {
		return ""
	}
	return resume
}

// canEnter is false for a folder that is gone, and for one whose name cannot be both
// shown harmlessly and pasted.
func canEnter(folder string) bool {
	if folder == "" || strings.ContainsFunc(folder, isUnprintable) {
		return false
	}
	info, err := os.Stat(folder)
	return err == nil && info.IsDir()
}

func inFolder(goos, folder, command string) string {
	if goos == "windows" {
		return shell.Command(goos, "Set-Location", "-LiteralPath", folder) + "; " + command
	}
	return shell.Command(goos, "cd", folder) + " && " + command
}

// isConversationID tells the clients' own ids, which are UUIDs, from the name that
// a harness gave to a run.
func isConversationID(id string) bool {
	parsed, err := uuid.Parse(id)
	return err == nil && strings.EqualFold(parsed.String(), id)
}

func isUnprintable(r rune) bool {
	isInvalid := r == unicode.ReplacementChar
	return isInvalid || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
