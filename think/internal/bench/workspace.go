package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A workspace is a scratch folder that holds the programs and serves as their home.
type workspace struct {
	dir string
}

func (w workspace) path(parts ...string) string {
	return filepath.Join(w.dir, filepath.Join(parts...))
}

func (w workspace) logDir() string {
	return w.path(".think-mcp")
}

func (w workspace) projectDir() string {
	return w.path("project")
}

// addProject makes a git repository for stdio servers to work in, so that a call
// includes finding the branch.
func (w workspace) addProject() {
	output(w.command("git", "init", w.projectDir()))
}

// addPrograms puts stock, floor and think-mcp in the workspace. It builds
// think-mcp unless binary names one.
func (w workspace) addPrograms(binary string) {
	if binary == "" {
		binary = w.build("think-mcp", ".")
	}
	// A file that the linker wrote starts slower or faster by chance, so we run
	// copies, as users do.
	copyProgram(binary, w.path("think-mcp"))
	copyProgram(w.build("stock", "./think/internal/bench/stock"), w.path("stock"))
	copyProgram(w.build("floor", "./think/internal/bench/floor"), w.path("floor"))
}

// build builds a package as a release does, and returns the binary's path.
func (w workspace) build(name, pkg string) string {
	binary := w.path("built", name)
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, pkg)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	output(cmd)
	return binary
}

func copyProgram(from, to string) {
	content := must(os.ReadFile(from))
	check(os.WriteFile(to, content, 0o755))
}

// command keeps a program away from the user's home and environment. Every
// program that is measured starts here.
func (w workspace) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = w.dir
	cmd.Env = []string{
		"HOME=" + w.dir,
		"TZ=UTC",
		"DISABLE_THOUGHT_LOGGING=true", // or the official server prints every thought
	}
	return cmd
}

func (w workspace) thinkMCP(args ...string) *exec.Cmd {
	return w.command(w.path("think-mcp"), args...)
}

// output runs a command that must succeed, and returns what it printed.
func output(cmd *exec.Cmd) string {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		log.Panicf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

func kill(cmd *exec.Cmd) {
	check(cmd.Process.Kill())
	_ = cmd.Wait() // its error only reports the kill
}
