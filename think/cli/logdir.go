package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"think-mcp/think/internal/home"
)

var errNoHome = errors.New("there is no home directory; set HOME (USERPROFILE on Windows), or for the log alone THINK_MCP_LOG_DIR or --log-dir")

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
	return home.Absolute(dir)
}

func (a *app) logDir() (string, error) {
	dir, err := a.chosenLogDir()
	if dir == "" && err == nil {
		return ownDir()
	}
	return dir, err
}

func (a *app) logDirToRead() (string, error) {
	dir, err := a.logDir()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder; --log-dir takes the folder that holds the day files", dir)
	}
	return dir, nil
}
