package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"think-mcp/think/internal/configfile"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/setup"
)

// An editor is what install and uninstall share: it saves the plans for some
// clients, and says what it did.
type editor struct {
	*app
	out     *render.Screen
	system  setup.System
	clients []setup.Client
	dryRun  bool

	interrupted bool // during a save
}

func (a *app) newEditor(system setup.System, names []string, dryRun bool) (*editor, error) {
	chosen, err := chooseClients(system, names)
	if err != nil {
		return nil, err
	}
	return &editor{app: a, out: a.screen(), system: system, clients: chosen, dryRun: dryRun}, nil
}

// forEachClient goes on past a client that fails, but not past an interrupt.
func (e *editor) forEachClient(edit func(setup.Client, *setup.Setup) error) error {
	var failed []string
	for _, client := range e.clients {
		s, err := e.read(client)
		if err == nil {
			err = edit(client, s)
		}
		if err != nil {
			e.note(client, "%v", err)
			failed = append(failed, client.Name)
		}
		_ = e.out.Flush() // a reader that leaves early must not stop the work
		if e.interrupted {
			return fmt.Errorf("interrupted after %s", client.Name)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("not done for %s", strings.Join(failed, ", "))
	}
	return nil
}

// read first clears up after a run that was killed.
func (e *editor) read(client setup.Client) (*setup.Setup, error) {
	if !e.dryRun {
		if err := client.DeleteDrafts(e.system); err != nil {
			return nil, err
		}
	}
	return client.Read(e.system)
}

// carryOut saves a plan, or in a dry run shows it.
func (e *editor) carryOut(client setup.Client, plan *setup.Plan, ifUnchanged string) error {
	if len(plan.Edits) > 0 && client.Caution != "" {
		e.note(client, "%s", client.Caution)
	}
	switch {
	case len(plan.Edits) == 0:
		e.say(client, "%s", ifUnchanged)
	case e.dryRun:
		e.showDryRun(client, plan)
	default:
		if err := e.save(client, plan); err != nil {
			return err
		}
	}
	for _, note := range plan.Notes {
		e.note(client, "%s", note)
	}
	return nil
}

func (e *editor) save(client setup.Client, plan *setup.Plan) error {
	err := e.withoutInterrupts(plan.Save)
	if errors.Is(err, configfile.ErrChanged) {
		return err
	}
	if err != nil {
		e.showByHand(client, plan)
		return fmt.Errorf("%w; make the changes above by hand, or fix that and try again", err)
	}
	pastTense := map[string]string{"add": "added", "update": "updated", "remove": "removed"}
	for _, edit := range plan.Edits {
		verb, parts := describe(edit.Changes)
		e.say(client, "%s %s in %s", pastTense[verb], parts, e.out.Path(edit.File.Path))
	}
	return nil
}

// withoutInterrupts lets a save finish, so that Ctrl-C leaves neither half of a set-up
// nor a draft, which is a copy of a config with all its keys.
func (e *editor) withoutInterrupts(save func() error) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := save()
	signal.Stop(signals)
	e.interrupted = len(signals) > 0
	return err
}

func (e *editor) showDryRun(client setup.Client, plan *setup.Plan) {
	for _, edit := range plan.Edits {
		e.say(client, "would change %s", e.out.Path(edit.File.Path))
		for _, change := range edit.Changes {
			e.showChange(change)
		}
	}
}

func (e *editor) showByHand(client setup.Client, plan *setup.Plan) {
	for _, edit := range plan.Edits {
		e.say(client, "by hand, in %s:", e.out.Path(edit.File.Path))
		for _, change := range edit.Changes {
			if change.Fragment == "" {
				e.showChange(change)
				continue
			}
			fmt.Fprintf(e.out, "  merge in the %s:\n", change.Part)
			for line := range strings.SplitSeq(change.Fragment, "\n") {
				fmt.Fprintln(e.out, "    "+render.Line(line))
			}
		}
	}
}

func (e *editor) showChange(change setup.Change) {
	line := change.Verb + " " + change.Where
	if change.Value != "" {
		line += ": " + change.Value
	}
	fmt.Fprintln(e.out, "  "+render.Line(line))
}

// say prints a result about a client.
func (e *editor) say(client setup.Client, format string, args ...any) {
	fmt.Fprintf(e.out, "%s: %s\n", e.out.Paint(render.Bold, client.Name), render.Line(fmt.Sprintf(format, args...)))
}

// note prints anything else about a client, after the results so far.
func (e *editor) note(client setup.Client, format string, args ...any) {
	_ = e.out.Flush()
	e.notef("%s: %s", client.Name, fmt.Sprintf(format, args...))
}

// describe sums up changes, as in "add" and "the server and the hook".
func describe(changes []setup.Change) (verb, parts string) {
	verb = changes[0].Verb
	var names []string
	for _, change := range changes {
		if change.Verb != verb {
			verb = "update"
		}
		names = append(names, "the "+change.Part)
	}
	return verb, strings.Join(slices.Compact(names), " and ")
}
