package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

var errNoHome = errors.New("there is no home directory; set HOME, or for the log alone THINK_MCP_LOG_DIR or --log-dir")

// ownDir returns think-mcp's folder in the home directory. It is not an XDG
// folder: some clients strip those variables, which would split the log.
func ownDir() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errNoHome
	}
	return filepath.Abs(filepath.Join(home, ".think-mcp"))
}

// chosenLogDir returns the log's folder if the user chose one, else "".
func (a *app) chosenLogDir() (string, error) {
	dir := cmp.Or(a.logDirFlag, os.Getenv("THINK_MCP_LOG_DIR"))
	if dir == "" {
		return "", nil
	}
	return absolute(dir)
}

func (a *app) logDir() (string, error) {
	if dir, err := a.chosenLogDir(); dir != "" || err != nil {
		return dir, err
	}
	return ownDir()
}

func (a *app) logDirToRead() (string, error) {
	dir, err := a.logDir()
	if info, _ := os.Stat(dir); info != nil && !info.IsDir() {
		err = fmt.Errorf("%s is not a folder; --log-dir takes the folder that holds the day files", dir)
	}
	return dir, err
}

// absolute also expands a leading ~, as no shell reads a client's config.
func absolute(path string) (string, error) {
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = home + rest
	}
	return filepath.Abs(path)
}
