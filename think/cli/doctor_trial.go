package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"think-mcp/think/internal/setup"
	"think-mcp/think/internal/store"
)

const trialTimeout = 10 * time.Second

const trialMessages = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"think","arguments":{"thoughts":"Read the config first."}}}
`

// A trialAnswer is the part that we read of the answer to either request.
type trialAnswer struct {
	Result struct {
		ServerInfo struct{ Version string }
		Content    [1]struct{ Text string }
	}
}

// tryServer starts a server as a client would, but on a scratch log, and makes one call.
func tryServer(ctx context.Context, server setup.Server) (version string, err error) {
	if server.ServesHTTP() {
		return "", errors.New("with --http it does not answer on stdout; remove that")
	}
	if _, err := exec.LookPath(server.Program); err != nil {
		return "", fmt.Errorf("%s is missing or cannot be run", server.Command)
	}
	scratch, err := os.MkdirTemp("", "think-mcp-doctor-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)

	output, err := runTrial(ctx, server, scratch)
	if err != nil {
		return "", err
	}
	var handshake, call trialAnswer
	answers := json.NewDecoder(bytes.NewReader(output))
	handshakeErr := answers.Decode(&handshake)
	callErr := answers.Decode(&call)
	if err := cmp.Or(handshakeErr, callErr); err != nil {
		return "", fmt.Errorf("its answers cannot be read: %w", err)
	}
	if text := call.Result.Content[0].Text; text != "OK" {
		return "", fmt.Errorf("it answered %q", text)
	}

	logged, _, err := store.NewReader(scratch).All(store.Filter{}).Any()
	if err == nil && server.KeepsLog() && !logged {
		return "", errors.New("it logged nothing")
	}
	return handshake.Result.ServerInfo.Version, err
}

// runTrial returns the server's output. If the server fails, the error is what it said.
func runTrial(ctx context.Context, server setup.Server, scratch string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()

	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, server.Program, server.TrialArgs(scratch)...)
	cmd.Dir = cmp.Or(server.Dir, scratch) // never the project that we are run in
	cmd.Env = append(os.Environ(), server.Env...)
	cmd.Stdin = strings.NewReader(trialMessages)
	cmd.Stderr = &stderr
	output, err := cmd.Output()

	complaint := strings.TrimSpace(strings.TrimPrefix(stderr.String(), "think-mcp: "))
	switch {
	case err == nil:
		return output, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("it did not finish within %v", trialTimeout)
	case complaint != "":
		return nil, errors.New(complaint)
	}
	return nil, err
}
