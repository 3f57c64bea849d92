package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/client"
	"think-mcp/think/internal/setup"
	"think-mcp/think/internal/store"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check each client's set-up and its log",
		Long: `For each client that is set up, show whether install would change anything,
whether its entry answers on a scratch log, whether its real log takes a write,
when it last logged a thought, and how to ask the client itself.

It reads no project's files and changes nothing. It exits 1 if it finds a
problem, or if no client is set up.`,
		Example: "  think-mcp doctor",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d := &doctor{app: a, report: &report{out: a.screen()}}
			d.checkAll(cmd.Context())
			return d.finish()
		},
	}
}

// A doctor is one run of the doctor command. It gives a verdict only on what it has run
// or read itself: a client's rules for its settings are many, and change with each release.
type doctor struct {
	*app
	*report
	triedEntry bool
}

func (d *doctor) checkAll(ctx context.Context) {
	system, err := d.system()
	if err != nil {
		d.section("Clients")
		d.row(problem, "home", "%v", err)
	} else {
		d.checkClients(ctx, system)
	}

	// A server that we did not set up, such as one over HTTP, sends people here too.
	dir, err := d.logDir()
	needsOwnCheck := !d.triedEntry || d.logDirFlag != ""
	if err == nil && needsOwnCheck {
		d.section("Log")
		d.checkWritable(dir)
	}
}

func (d *doctor) checkClients(ctx context.Context, system setup.System) {
	found := setup.Found(system)
	var notSetUp []string
	for _, c := range found {
		s, err := c.Read(system)
		isSetUp := err == nil && (s.IsInstalled() || s.NotOurs() != "")
		switch {
		case isSetUp:
			d.section(c.Name)
			d.checkSetup(ctx, c, s)
		case err != nil && c.MayBeSetUp(system):
			d.section(c.Name)
			d.row(problem, "config", "%v", err)
		default:
			notSetUp = append(notSetUp, c.Name)
		}
	}

	names := strings.Join(notSetUp, ", ")
	switch {
	case len(found) == 0:
		d.section("Clients")
		d.row(problem, "not set up", "none was found; run %s", ownCommand("install", "CLIENT"))
	case len(notSetUp) == len(found):
		d.section("Clients")
		d.row(problem, "not set up", "%s; run %s", names, d.commandOnThisLog("install"))
	case len(notSetUp) > 0:
		d.section("Other clients")
		d.row(plain, "not set up", "%s", names)
	}
}

func (d *doctor) checkSetup(ctx context.Context, c setup.Client, s *setup.Setup) {
	servers := s.Servers()
	for _, fault := range s.Unreadable() {
		d.row(problem, "config", "%s", fault)
	}
	notOurs := s.NotOurs()
	if notOurs == "" {
		d.checkPlan(c, s)
	} else {
		d.row(unknown, "not checked", "the set-up, since %s", notOurs)
	}

	for _, server := range servers {
		d.checkServer(ctx, server)
	}
	for _, dir := range d.logsOf(servers) {
		d.checkWritable(dir)
		d.showLastThought(c, dir)
	}
	if len(servers) == 0 { // an entry that we did not write may still use the usual log
		dir, err := d.logDir()
		if err == nil {
			d.showLastThought(c, dir)
		}
	}
	d.row(plain, "ask it", "%s", c.Ask)
}

func (d *doctor) checkPlan(c setup.Client, s *setup.Setup) {
	plan, err := s.Install()
	if err != nil {
		d.row(problem, "install", "%v", err)
		return
	}
	var changes []string
	for _, edit := range plan.Edits {
		verb, parts := describe(edit.Changes)
		changes = append(changes, fmt.Sprintf("%s %s in %s", verb, parts, d.out.Path(edit.File.Path)))
	}
	summary := strings.Join(changes, ", and ")
	remedy := d.commandOnThisLog("install", c.Name)
	switch {
	case len(changes) == 0:
		d.row(fine, "install", "would change nothing")
	case plan.IsNeeded:
		d.row(problem, "install", "would %s; run %s", summary, remedy)
	default:
		d.row(notice, "install", "would %s; if you want that, run %s", summary, remedy)
	}
	for _, note := range plan.Notes {
		d.row(notice, "install", "%s", note)
	}
}

func (d *doctor) checkServer(ctx context.Context, server setup.Server) {
	if server.HasVariables() {
		d.row(unknown, "not checked", "the entry in %s, since only the client can fill in its variables", server.Config)
		return
	}
	d.triedEntry = true
	version, err := tryServer(ctx, server)
	if err != nil {
		d.row(problem, "server", "the entry in %s does not work: %v", server.Config, err)
		return
	}
	d.row(fine, "server", "the entry in %s answered a call (think-mcp %s)", server.Config, version)
}

// logsOf returns each folder that the servers log in, and reports those that have none.
func (d *doctor) logsOf(servers []setup.Server) []string {
	var dirs []string
	for _, server := range servers {
		switch {
		case !server.KeepsLog():
			d.row(plain, "log", "none, because of --no-log")
		case server.HasVariables(): // checkServer has said so
		case !filepath.IsAbs(server.LogDir):
			d.row(unknown, "not checked", "the log, since %s depends on where the client starts the server", server.LogDir)
		case !slices.Contains(dirs, server.LogDir):
			dirs = append(dirs, server.LogDir)
		}
	}
	return dirs
}

func (d *doctor) checkWritable(dir string) {
	if err := store.NewWriter(dir).Check(); err != nil {
		d.row(problem, "log", "%v; fix that, or choose another folder with %s", err, ownCommand("install", "--log-dir", "DIR"))
		return
	}
	d.row(fine, "log", "%s takes a write", d.out.Path(dir))
}

// showLastThought gives no tick, since the set-up may have changed after that thought.
func (d *doctor) showLastThought(c setup.Client, dir string) {
	var last time.Time
	filter := store.Filter{Client: c.Name, ClientAlias: client.Label}
	_, err := store.NewReader(dir).Before(store.Place{}, filter).Each(func(e store.Entry) error {
		last = e.Time
		return store.ErrStop
	})
	switch {
	case err != nil:
		d.row(unknown, "last thought", "%v", err)
	case last.IsZero():
		d.row(unknown, "last thought", "none in %s; ask it to use the think tool, and run doctor again", d.out.Path(dir))
	default:
		d.row(plain, "last thought", "%s", last.Local().Format(time.DateTime))
	}
}
