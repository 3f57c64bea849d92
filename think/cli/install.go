package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/setup"
)

func (a *app) installCommand() *cobra.Command {
	var dryRun, printOnly, noLog bool
	cmd := &cobra.Command{
		Use:   "install [CLIENT...]",
		Short: "Set up MCP clients to use think-mcp",
		Long: `Add the server, permission for its one tool, and the hook that shows aloud
thoughts to the named clients, or to all that are found. Run it again after
moving or upgrading the binary. Files are backed up in your cache folder.
Quit Claude Desktop first, or it may write its old config back.

Clients:` + clientRows(),
		Example: `  think-mcp install
  think-mcp install claude-code codex --dry-run
  think-mcp install claude-desktop --log-dir ~/notes/thoughts
  think-mcp install --print`,
		ValidArgs: clientNames(),
		RunE: func(cmd *cobra.Command, names []string) error {
			system, err := a.system()
			if err != nil {
				return err
			}
			if err := system.Binary.RefuseGoRun(); err != nil {
				return err
			}
			if noLog {
				if err := atMostOne(cmd, "no-log", "log-dir"); err != nil {
					return err
				}
				system.NoLog = true
				system.LogDir = "" // which THINK_MCP_LOG_DIR may have set
			}
			if printOnly {
				return a.printEntry(system, names)
			}
			return a.install(system, names, dryRun)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the changes, and make none")
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the entry to paste into any other client")
	cmd.Flags().BoolVar(&noLog, "no-log", false, "set the server up to keep no log")
	return cmd
}

func (a *app) printEntry(system setup.System, names []string) error {
	if len(names) > 0 {
		return errors.New("--print takes no client; --dry-run shows the entries for one")
	}
	_, err := fmt.Fprintln(a.stdout, setup.Snippet(system))
	if warning := system.WarnOfPlace(system.Binary.Path); warning != "" {
		a.notef("%s", warning)
	}
	return err
}

func (a *app) install(system setup.System, names []string, dryRun bool) error {
	e, err := a.newEditor(system, names, dryRun)
	if err != nil {
		return err
	}
	if len(e.clients) == 0 {
		a.notef("found no client; %s", adviceOnClients())
		return nil
	}

	placeWarning := ""
	err = e.forEachClient(func(client setup.Client, s *setup.Setup) error {
		plan, err := s.Install()
		if err != nil {
			return err
		}
		placeWarning = cmp.Or(placeWarning, system.WarnOfPlace(plan.Program()))
		return e.install(client, plan)
	})

	if placeWarning != "" {
		a.notef("%s", placeWarning)
	}
	if err == nil && a.logDirFlag != "" {
		a.notef("to read those thoughts, give log and view the same --log-dir, or set THINK_MCP_LOG_DIR")
	}
	return err
}

func (e *editor) install(client setup.Client, plan *setup.Plan) error {
	if err := e.carryOut(client, plan, "already set up"); err != nil {
		return err
	}
	if e.dryRun {
		return nil
	}
	if len(plan.Edits) > 0 {
		e.say(client, "now %s", client.Next)
		if client.NeedsViewer {
			e.say(client, "to see its thoughts, run %s", ownCommand("view"))
		}
	}
	for _, fault := range plan.Unreadable() {
		e.note(client, "%s", fault)
	}
	return nil
}
