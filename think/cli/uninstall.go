package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"think-mcp/think/internal/setup"
)

func (a *app) uninstallCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "uninstall [CLIENT...]",
		Short: "Take think-mcp out of MCP clients",
		Long: `Remove what install added from the named clients, or from all that are found,
and delete the backups of their files. The log stays.
Quit Claude Desktop first, or it may write its old config back.

Clients:
  ` + strings.Join(clientNames(), " "),
		Example: `  think-mcp uninstall
  think-mcp uninstall cursor --dry-run`,
		ValidArgs: clientNames(),
		RunE: func(_ *cobra.Command, names []string) error {
			system, err := a.system()
			if err != nil {
				return err
			}
			return a.uninstall(system, names, dryRun)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the changes, and make none")
	return cmd
}

func (a *app) uninstall(system setup.System, names []string, dryRun bool) error {
	e, err := a.newEditor(system, names, dryRun)
	if err != nil {
		return err
	}
	if len(e.clients) == 0 {
		a.notef("found no client, so there is nothing to remove")
	}
	if err := e.forEachClient(e.uninstall); err != nil {
		return err
	}
	if dryRun || len(names) > 0 {
		return nil
	}
	// These are of clients that have gone, or that were set up under other variables.
	return system.Backups().DeleteAll()
}

func (e *editor) uninstall(client setup.Client, s *setup.Setup) error {
	plan, err := s.Uninstall()
	if err != nil {
		return err
	}
	if err := e.carryOut(client, plan, "nothing to remove"); err != nil {
		return err
	}
	if e.dryRun {
		return nil
	}
	return client.DeleteBackups(e.system)
}
