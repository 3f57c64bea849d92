package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"think-mcp/think"
	"think-mcp/think/cli" //nolint:depguard // see productBinary
	"think-mcp/think/internal/store"
)

const (
	listRequest = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}` + "\n"
	callRequest = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"think","arguments":{"thoughts":"Hello."}}}` + "\n"
)

func TestManifestStartsTheServer(t *testing.T) {
	bundle := install(t, releaseForThisSystem(t))

	cases := []struct {
		name       string
		settings   map[string]bool
		wantLogged []string
	}{
		{"setting untouched", nil, []string{"Hello."}},
		{"setting off", map[string]bool{"no_log": false}, []string{"Hello."}},
		{"setting on", map[string]bool{"no_log": true}, nil},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			server := bundle.command(t, c.settings)
			answer := run(t, server, callRequest)
			if !strings.Contains(answer, `"text":"OK"`) {
				t.Errorf("the server answered %s", answer)
			}
			logged := loggedThoughts(t, server.Dir)
			if !slices.Equal(logged, c.wantLogged) {
				t.Errorf("the log holds %q, want %q", logged, c.wantLogged)
			}
		})
	}

	t.Run("the tools are those in the manifest", func(t *testing.T) {
		var answer struct {
			Result struct{ Tools []tool }
		}
		output := run(t, bundle.command(t, nil), listRequest)
		check(t, json.Unmarshal([]byte(output), &answer))
		if !slices.Equal(answer.Result.Tools, bundle.manifest.Tools) {
			t.Errorf("the server lists %q, but the manifest %q", answer.Result.Tools, bundle.manifest.Tools)
		}
	})
}

func TestManifestDescribesTheRelease(t *testing.T) {
	bundle := install(t, releaseOfScripts(t))

	if bundle.manifest.Version != "1.2.3" {
		t.Errorf("the version is %q, want 1.2.3", bundle.manifest.Version)
	}
	wantTools := []tool{{Name: think.Name, Description: think.Tool().Description}}
	if !slices.Equal(bundle.manifest.Tools, wantTools) {
		t.Errorf("the tools are %q, want %q", bundle.manifest.Tools, wantTools)
	}
	_, err := os.Stat(filepath.Join(bundle.dir, bundle.manifest.Server.EntryPoint))
	check(t, err)
}

func TestWindowsGetsItsOwnBinary(t *testing.T) {
	bundle := install(t, releaseOfScripts(t))

	argv := bundle.commandLine("windows", map[string]bool{"no_log": true})
	content, err := os.ReadFile(argv[0])
	check(t, err)
	if !bytes.Contains(content, []byte("echo windows")) {
		t.Errorf("%s holds %q", argv[0], content)
	}
	if !slices.Equal(argv[1:], []string{"--no-log=true"}) {
		t.Errorf("the arguments are %q", argv[1:])
	}
}

func TestLauncherChoosesTheBinary(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not use the launcher")
	}
	cases := []struct {
		machine  string
		want     string
		wantCode int
	}{
		{"Darwin arm64", "macos --no-log=false", 0},
		{"Darwin x86_64", "macos --no-log=false", 0},
		{"Linux x86_64", "linux-amd64 --no-log=false", 0},
		{"Linux aarch64", "linux-arm64 --no-log=false", 0},
		{"Linux riscv64", "no binary for Linux riscv64", 2},
	}
	for _, c := range cases {
		t.Run(c.machine, func(t *testing.T) {
			uname := writeScript(t, "uname", "echo "+c.machine)
			launch := install(t, releaseOfScripts(t)).command(t, nil)
			launch.Env = append(launch.Env, "PATH="+filepath.Dir(uname)+":/usr/bin:/bin")

			output, err := launch.CombinedOutput()
			if launch.ProcessState.ExitCode() != c.wantCode {
				t.Errorf("got %v, want exit code %d", err, c.wantCode)
			}
			if !strings.Contains(string(output), c.want) {
				t.Errorf("the output is %q, want %q in it", output, c.want)
			}
		})
	}
}

func TestMissingBinaryIsAnError(t *testing.T) {
	r := releaseOfScripts(t)
	check(t, os.Remove(r.windows))

	_, err := pack(r)
	if err == nil || !strings.Contains(err.Error(), r.windows) {
		t.Errorf("got %v, want an error that names %s", err, r.windows)
	}
}

// releaseForThisSystem has the real think-mcp as this system's binary, and
// scripts as the others.
func releaseForThisSystem(t *testing.T) release {
	r := releaseOfScripts(t)
	switch runtime.GOOS + "/" + runtime.GOARCH {
	case "darwin/amd64", "darwin/arm64":
		r.macOS = productBinary(t)
	case "windows/amd64", "windows/arm64":
		r.windows = productBinary(t)
	case "linux/amd64":
		r.linuxAMD64 = productBinary(t)
	case "linux/arm64":
		r.linuxARM64 = productBinary(t)
	default:
		t.Skip("the bundle has no binary for this system")
	}
	return r
}

// product keeps the linker from dropping the code under test.
var product any

// productBinary returns the path of a think-mcp for this system.
func productBinary(t *testing.T) string {
	given := os.Getenv("THINK_MCP_TEST_BINARY")
	if given != "" {
		return given
	}

	// The cache of go test knows only the code that is linked in, and the files that are looked at.
	product = cli.Run
	_, err := os.Stat("../../../main.go")
	check(t, err)

	binary := filepath.Join(t.TempDir(), "think-mcp")
	output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "think-mcp").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

// releaseOfScripts has, in place of each binary, a script that prints which
// one it is and its arguments.
func releaseOfScripts(t *testing.T) release {
	script := func(name string) string {
		return writeScript(t, name, "echo "+name+` "$@"`)
	}
	return release{
		version:    "1.2.3",
		macOS:      script("macos"),
		windows:    script("windows"),
		linuxAMD64: script("linux-amd64"),
		linuxARM64: script("linux-arm64"),
	}
}

func writeScript(t *testing.T, name, command string) string {
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte("#!/bin/sh\n"+command+"\n"), 0o755))
	return path
}

// run gives the server a request and returns its answer.
func run(t *testing.T, server *exec.Cmd, request string) string {
	t.Helper()
	var stderr strings.Builder
	server.Stdin = strings.NewReader(request)
	server.Stderr = &stderr
	answer, err := server.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", server, err, &stderr)
	}
	return string(answer)
}

func loggedThoughts(t *testing.T, home string) []string {
	var texts []string
	reader := store.NewReader(filepath.Join(home, ".think-mcp"))
	_, err := reader.All(store.Filter{}).Each(func(entry store.Entry) error {
		texts = append(texts, entry.Text)
		return nil
	})
	check(t, err)
	return texts
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
