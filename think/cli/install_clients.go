package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"think-mcp/think/internal/setup"
)

// system describes this machine and this user.
func (a *app) system() (setup.System, error) {
	ownDir, err := ownDir()
	if err != nil {
		return setup.System{}, err
	}
	binary, err := setup.FindBinary()
	if err != nil {
		return setup.System{}, err
	}
	logDir, err := a.chosenLogDir()
	if err != nil {
		return setup.System{}, err
	}
	return setup.System{
		OS:          runtime.GOOS,
		Home:        filepath.Dir(ownDir),
		Getenv:      os.Getenv,
		Binary:      binary,
		UsualLogDir: ownDir,
		LogDir:      logDir,
	}, nil
}

// chooseClients returns the named clients, or with no names those that are found.
func chooseClients(system setup.System, names []string) ([]setup.Client, error) {
	if len(names) == 0 {
		return setup.Found(system), nil
	}
	for _, name := range names {
		if !slices.Contains(clientNames(), name) {
			return nil, fmt.Errorf("unknown client %q; %s", name, adviceOnClients())
		}
	}
	isNotNamed := func(client setup.Client) bool { return !slices.Contains(names, client.Name) }
	return slices.DeleteFunc(setup.All(), isNotNamed), nil
}

func adviceOnClients() string {
	return fmt.Sprintf("choose from %s, or for any other run %s", clientList(), ownCommand("install", "--print"))
}

func clientNames() []string {
	var names []string
	for _, client := range setup.All() {
		names = append(names, client.Name)
	}
	return names
}

func clientList() string { return strings.Join(clientNames(), ", ") }

// clientRows lists the clients for a help text, each row after a line break.
func clientRows() string {
	const namesInRow = 5
	var rows strings.Builder
	for names := range slices.Chunk(clientNames(), namesInRow) {
		rows.WriteString("\n  " + strings.Join(names, " "))
	}
	return rows.String()
}
