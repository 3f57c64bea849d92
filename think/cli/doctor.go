package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"think-mcp/think"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/setup"
	"think-mcp/think/internal/store"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the server, the log and each client's set-up",
		Long: `Check that the log takes a write, and check each client that is found: start the
commands that it would start, on a scratch log, and look for settings that would
defeat them. Run it in a project to check that project's settings too.

It changes nothing, and exits 1 if it finds a problem.`,
		Example: "  think-mcp doctor",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d := &doctor{app: a, report: &report{out: a.screen()}}
			d.checkServer(cmd.Context())
			d.checkLog()
			d.checkClients(cmd.Context())
			return d.finish()
		},
	}
}

// A doctor is one run of the doctor command.
type doctor struct {
	*app
	*report
}

// checkServer talks to this binary as a client would.
func (d *doctor) checkServer(ctx context.Context) {
	d.section("Server", "think-mcp "+buildVersion()+" over stdio, on a scratch log")
	calls := []trialCall{
		{name: "inner", text: "Read the config first.", visibility: think.Inner, want: "OK"},
		{name: "aloud", text: "Starting with the schema.", visibility: think.Aloud, want: "OK"},
		{name: "blank", text: " ", visibility: think.Inner, want: think.ErrBlank.Error()},
	}
	const wantLogged = 2

	var result trialResult
	program, err := os.Executable()
	if err == nil {
		result, err = tryServer(ctx, setup.Server{Process: setup.Process{Program: program}}, calls)
	}
	if err != nil {
		d.problem("start", "%v; build or unpack think-mcp again", err)
		return
	}
	for i, call := range calls {
		if answer := result.answers[i]; answer == call.want {
			d.fine(call.name, "%q → %s", call.text, answer)
		} else {
			d.problem(call.name, "the server answered %q, not %q", answer, call.want)
		}
	}
	if result.logged != wantLogged {
		d.problem("logged", "%s in the scratch log, not %d", render.Count(result.logged, "thought"), wantLogged)
		return
	}
	d.fine("logged", "%s, read back", render.Count(result.logged, "thought"))
}

func (d *doctor) checkLog() {
	dir, err := d.logDir()
	d.section("Log", d.out.Path(dir))
	if err != nil {
		d.problem("folder", "%v", err)
		return
	}
	if !d.checkWritable("writable", dir) {
		return
	}
	d.fine("writable", "yes")

	log := store.NewReader(dir)
	days, err := log.Days()
	if err != nil {
		d.problem("size", "%v", err)
		return
	}
	var size int64
	for _, day := range days {
		size += day.Info.Size()
	}
	d.fine("size", "%s in %s", render.Size(size), render.Count(len(days), "day"))
	d.checkLatest(log)

	unread, _ := log.UnreadFiles() // the folder has just been listed
	if len(unread) > 0 {
		d.row(setup.Caveat, "not read", strings.Join(unread, ", ")+"; only files named like 2027-01-02.jsonl are read")
	}
}

// checkWritable reports a problem if the log in dir does not take a write.
func (d *doctor) checkWritable(part, dir string) (ok bool) {
	err := store.NewWriter(dir).Check()
	if err != nil {
		d.problem(part, "%v; fix that, or choose another folder with %s", err, ownCommand("install", "--log-dir", "DIR"))
	}
	return err == nil
}

func (d *doctor) checkLatest(log *store.Reader) {
	const excerptWidth = 44
	text := "no thoughts yet"
	_, err := log.Last(1, store.Filter{}).Each(func(latest store.Entry) error {
		text = latest.Time.Local().Format(time.DateTime) + "  " + render.Excerpt(latest.Text, excerptWidth)
		return nil
	})
	if err != nil {
		d.problem("latest", "%v", err)
		return
	}
	d.fine("latest", "%s", text)
}

func (d *doctor) checkClients(ctx context.Context) {
	system, err := d.system()
	if err != nil {
		d.section("Clients", "")
		d.row(setup.Unchecked, "not checked", err.Error())
		return
	}
	if store := system.Store(); len(store.FormerFiles()) > 0 {
		d.problem("backups", "%s has backups of clients' configs, which may hold keys; run %s to move them out",
			d.out.Path(store.FormerDir), ownCommand("install"))
	}

	found := setup.Found(system)
	if len(found) == 0 {
		d.section("Clients", "none found")
		d.row(setup.Unchecked, "not checked", "any other client; "+ownCommand("install", "--print")+" gives the entry for it")
	}
	for _, client := range found {
		d.section(client.Name, "")
		for _, finding := range client.Check(system) {
			switch {
			case finding.Server != nil:
				d.checkEntry(ctx, finding)
			default:
				d.row(finding.Verdict, finding.Part, finding.Text)
			}
		}
	}
}

// checkEntry starts what a client would start, and checks the log that it would write.
func (d *doctor) checkEntry(ctx context.Context, finding setup.Finding) {
	server := *finding.Server
	version, err := tryEntry(ctx, server)
	if err != nil {
		d.problem(finding.Part, "%s does not work as the entry starts it: %v", finding.Text, err)
		return
	}
	d.fine(finding.Part, "%s (%s) answered a call", finding.Text, version)
	if version != buildVersion() {
		d.row(setup.Caveat, finding.Part, "it is another version than this one; to use this one, run "+ownCommand("install"))
	}

	if !server.KeepsLog() {
		d.fine("log", "none, because of --no-log")
		return
	}
	dir, err := ownDir()
	if server.LogDir != "" {
		dir, err = filepath.Abs(server.LogDir)
	}
	if err != nil {
		d.problem("log", "%v", err)
		return
	}
	checkedAlready, _ := d.logDir()
	if dir != checkedAlready && d.checkWritable("log", dir) {
		d.fine("log", "its own; read it with %s", ownCommand("log", "--log-dir", dir))
	}
}
