package setup

import (
	"slices"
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

// withoutValues returns a copy of args in which each flag's value is empty, so that
// none can be taken for a flag or a command.
func withoutValues(args []string) []string {
	args = slices.Clone(args)
	for i := 1; i < len(args); i++ {
		flag := args[i-1]
		takesValue := strings.HasPrefix(flag, "--") && !strings.Contains(flag, "=") && flag != noLogFlag
		if takesValue {
			args[i] = ""
		}
	}
	return args
}

func keepsLog(args []string) bool {
	noLog := false
	for _, arg := range withoutValues(args) {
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
	for i, arg := range withoutValues(args) {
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
