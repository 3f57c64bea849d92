package cli

import "think-mcp/think/internal/setup"

// ownCommand returns a think-mcp command for a message, spelt so that it works when
// it is pasted: with the binary's path, unless the PATH leads to this binary.
func ownCommand(args ...string) string {
	binary, err := setup.FindBinary()
	if err != nil {
		binary.OnPath = true // the bare name is the best that we can offer
	}
	return binary.Command(args...)
}

// commandOnThisLog is ownCommand for a command that reads the same log as this one.
func (a *app) commandOnThisLog(args ...string) string {
	if a.logDirFlag != "" {
		args = append(args, "--log-dir", a.logDirFlag)
	}
	return ownCommand(args...)
}
