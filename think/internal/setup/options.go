package setup

import (
	"strconv"
	"strings"
)

// The user's choices for the log go in an entry's arguments, because clients strip
// the environment.
const (
	logDirFlag = "--log-dir"
	noLogFlag  = "--no-log"
)

// withOptions returns a copy of an entry's arguments with the user's choices in them.
func (s System) withOptions(args []string) []string {
	args = withLogDir(args, s.LogDir)
	if s.NoLog && keepsLog(args) {
		return append(args, noLogFlag)
	}
	return args
}

func keepsLog(args []string) bool {
	noLog := false
	for _, arg := range args {
		name, value, hasValue := strings.Cut(arg, "=")
		if name == noLogFlag {
			isTrue, _ := strconv.ParseBool(value)
			noLog = isTrue || !hasValue
		}
	}
	return !noLog
}

// findLogDir returns the index of the argument that holds the log's folder, or -1,
// and what comes before the folder in that argument.
func findLogDir(args []string) (index int, prefix string) {
	for i, arg := range args {
		if arg == logDirFlag && i+1 < len(args) {
			return i + 1, ""
		}
		if strings.HasPrefix(arg, logDirFlag+"=") {
			return i, logDirFlag + "="
		}
	}
	return -1, ""
}

// logDirIn returns the folder that args give for the log, or "".
func logDirIn(args []string) string {
	index, prefix := findLogDir(args)
	if index < 0 {
		return ""
	}
	return strings.TrimPrefix(args[index], prefix)
}

// withLogDir returns a copy of args with the log in dir, if one was chosen.
func withLogDir(args []string, dir string) []string {
	args = append([]string{}, args...) // never nil, which JSON would spell as null
	if dir == "" {
		return args
	}
	index, prefix := findLogDir(args)
	if index < 0 {
		return append(args, logDirFlag, dir)
	}
	args[index] = prefix + dir
	return args
}
