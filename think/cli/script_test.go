package cli_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/script")

// TestScripts runs the files in testdata/script. Beside testscript's own, they have:
//
//   - the variables BINARY and VERSION, and a home directory in WORK;
//   - the conditions [root], [links] and [utc], which is false only on a Windows in another zone;
//   - the command "exits N ARGS...", which runs think-mcp and checks its exit code;
//   - the command "copybinary PATH", which makes a copy of think-mcp that can be run.
func TestScripts(t *testing.T) {
	dependOnProduct(t)
	_, zoneOffset := time.Now().Zone()
	conditions := map[string]bool{
		"root":  os.Geteuid() == 0,
		"utc":   runtime.GOOS != "windows" || zoneOffset == 0, // Windows ignores TZ
		"links": canLink(t),
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup:         setUpScript,
		Condition: func(name string) (bool, error) {
			holds, known := conditions[name]
			if !known {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return holds, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "copybinary": copyBinary},
	})
}

func setUpScript(env *testscript.Env) error {
	path := []string{filepath.Dir(binary), "/usr/bin", "/bin"}
	env.Vars = append(env.Vars,
		"HOME="+env.WorkDir,
		"USERPROFILE="+env.WorkDir,
		"PATH="+strings.Join(path, string(os.PathListSeparator)),
		"TZ=UTC",
		"BINARY="+binary,
		"VERSION="+version,
		raceOptions,
	)
	return nil
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	want := "exit status " + args[0]
	err := ts.Exec(binary, args[1:]...)
	if fmt.Sprint(err) != want {
		ts.Fatalf("got %v, want %s", err, want)
	}
}

// copyBinary starts no process meanwhile. One that inherited the open file would make
// running the copy fail with "text file busy".
func copyBinary(ts *testscript.TestScript, _ bool, args []string) {
	content, err := os.ReadFile(binary)
	ts.Check(err)
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), content, 0o755))
}
