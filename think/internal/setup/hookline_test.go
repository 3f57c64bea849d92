package setup

import (
	"os/exec"
	"runtime"
	"testing"
)

func TestHookLineRunsTheBinaryWhateverItsPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no POSIX shell")
	}
	for _, folder := range []string{"plain", "my tools", `it's "$HOME" ;&` + "`id`", "two''quotes", "new\nline", "‘‘"} {
		m := newMachine(t)
		binary := m.addProgram(folder + "/think-mcp")
		m.write(folder+"/think-mcp", "#!/bin/sh\necho ran $1")

		line := hookLine("linux", binary)
		out, err := exec.Command("sh", "-c", line).Output()
		if string(out) != "ran hook\n" || programOfHookLine(line) != binary {
			t.Errorf("%s printed %q (%v) and reads back as %q", line, out, err, programOfHookLine(line))
		}
	}
}

func TestHookLineForPowerShell(t *testing.T) {
	for binary, want := range map[string]string{
		`C:\bin\think-mcp.exe`:           `C:\bin\think-mcp.exe hook`,
		`C:\it's a’s $x\think-mcp.exe`:   `& 'C:\it''s a’’s $x\think-mcp.exe' hook`,
		`C:\tools\'quoted\think-mcp.exe`: `& 'C:\tools\''quoted\think-mcp.exe' hook`,
	} {
		got := hookLine("windows", binary)
		if got != want || programOfHookLine(got) != binary {
			t.Errorf("got %s, want %s; it reads back as %s", got, want, programOfHookLine(got))
		}
	}
}

func TestHookThatDoesMoreIsTheUsers(t *testing.T) {
	for _, line := range []string{
		`"/opt/audit" | "/opt/think-mcp" hook`, `'/opt/audit' && '/opt/think-mcp' hook`, `/opt/audit;/opt/think-mcp hook`,
		`& 'C:\audit' | & 'C:\think-mcp.exe' hook`, `env A=1 /opt/think-mcp hook`, `/opt/think-mcp hook | tee log`,
	} {
		if binary := programOfHookLine(line); binary != "" {
			t.Errorf("%s was taken for the hook of %s", line, binary)
		}
	}
}
