package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/setup"
	"think-mcp/think/internal/store"
)

// A trial runs a server as a client would, but never on the real log.

const trialTimeout = 10 * time.Second

const trialHandshake = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

const trialCallFormat = `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"think","arguments":{"thoughts":%q,"visibility":%q}}}
`

type trialCall struct {
	name       string
	text       string
	visibility think.Visibility
	want       string
}

type trialResult struct {
	version string
	answers []string // one for each call
	logged  int
}

// tryEntry makes one call to a client's server, and returns the server's version.
func tryEntry(ctx context.Context, server setup.Server) (version string, err error) {
	if server.ServesHTTP() {
		return "", errors.New("with --http it does not answer on stdout; remove that")
	}
	call := trialCall{text: "Read the config first.", visibility: think.Inner, want: "OK"}
	result, err := tryServer(ctx, server, []trialCall{call})
	switch {
	case err != nil:
		return "", err
	case result.answers[0] != call.want:
		return "", fmt.Errorf("it answered %q", result.answers[0])
	case server.KeepsLog() && result.logged == 0:
		return "", errors.New("it logged nothing")
	}
	return result.version, nil
}

// tryServer starts a server on a scratch log, and makes the calls.
func tryServer(ctx context.Context, server setup.Server, calls []trialCall) (trialResult, error) {
	scratch, err := os.MkdirTemp("", "think-mcp-doctor-")
	if err != nil {
		return trialResult{}, err
	}
	defer os.RemoveAll(scratch)

	input := bytes.NewBufferString(trialHandshake)
	for id, call := range calls {
		fmt.Fprintf(input, trialCallFormat, id, call.text, call.visibility)
	}
	server.Args = server.TrialArgs(scratch)
	output, err := runTrial(ctx, server.Process, input)
	if err != nil {
		return trialResult{}, err
	}
	result, err := decodeAnswers(output, len(calls))
	if err != nil {
		return trialResult{}, fmt.Errorf("its answers cannot be read: %w", err)
	}
	_, err = store.NewReader(scratch).All(store.Filter{}).Each(func(store.Entry) error {
		result.logged++
		return nil
	})
	return result, err
}

func decodeAnswers(output []byte, calls int) (trialResult, error) {
	messages := json.NewDecoder(bytes.NewReader(output))
	var handshake struct {
		Result struct{ ServerInfo struct{ Version string } }
	}
	if err := messages.Decode(&handshake); err != nil {
		return trialResult{}, err
	}

	result := trialResult{version: handshake.Result.ServerInfo.Version}
	for range calls {
		var answer struct {
			Result struct{ Content [1]struct{ Text string } }
		}
		if err := messages.Decode(&answer); err != nil {
			return trialResult{}, err
		}
		result.answers = append(result.answers, answer.Result.Content[0].Text)
	}
	return result, nil
}

// runTrial returns a program's output. If the program fails, the error is what it said.
func runTrial(ctx context.Context, process setup.Process, input io.Reader) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()

	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, process.Program, process.Args...)
	cmd.Dir = process.Dir
	cmd.Env = append(os.Environ(), process.Env...)
	cmd.Stdin = input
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
