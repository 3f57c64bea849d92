package cli

import (
	"errors"
	"fmt"
	"strings"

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
}

// newEditor also moves any backups out of the log's folder, unless this is a dry run.
func (a *app) newEditor(system setup.System, names []string, dryRun bool) (*editor, error) {
	chosen, err := chooseClients(system, names)
	if err != nil {
		return nil, err
	}
	e := &editor{app: a, out: a.screen(), system: system, clients: chosen, dryRun: dryRun}

	store := system.Store()
	if dryRun || len(store.FormerFiles()) == 0 {
		return e, nil
	}
	if err := store.MoveFormerFiles(); err != nil {
		return nil, fmt.Errorf("cannot move the backups and receipts from %s to %s: %w", store.FormerDir, store.Dir, err)
	}
	a.notef("moved the backups and receipts from %s to %s", e.out.Path(store.FormerDir), e.out.Path(store.Dir))
	return e, nil
}

// forEachClient goes on past a client that fails.
func (e *editor) forEachClient(edit func(setup.Client) error) error {
	var failed []string
	for _, client := range e.clients {
		if err := edit(client); err != nil {
			e.note(client, "%v", err)
			failed = append(failed, client.Name)
		}
		_ = e.out.Flush() // a reader that leaves early must not stop the work
	}
	if len(failed) > 0 {
		return fmt.Errorf("not done for %s", strings.Join(failed, ", "))
	}
	return nil
}

// carryOut saves a plan, or in a dry run shows it.
func (e *editor) carryOut(client setup.Client, plan *setup.Plan, ifUnchanged string) error {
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
	err := plan.Save()
	if errors.Is(err, configfile.ErrChanged) {
		return err
	}
	if err != nil {
		e.showByHand(client, plan)
		return fmt.Errorf("%w; make the changes above by hand, or fix that and try again", err)
	}
	for _, edit := range plan.Edits {
		e.say(client, "%s in %s", describe(edit.Changes), e.out.Path(edit.File.Path))
	}
	return nil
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

// describe sums up changes, as in "added the server and the hook".
func describe(changes []setup.Change) string {
	var parts []string
	verbs := map[string]string{}
	for _, change := range changes {
		verb, seen := verbs[change.Part]
		if !seen {
			parts = append(parts, change.Part)
			verbs[change.Part] = change.Verb
		} else if verb != change.Verb {
			verbs[change.Part] = "update"
		}
	}

	pastTense := map[string]string{"add": "added", "update": "updated", "remove": "removed"}
	var phrases []string
	previousVerb := ""
	for _, part := range parts {
		phrase := "the " + part
		if verbs[part] != previousVerb {
			phrase = pastTense[verbs[part]] + " " + phrase
		}
		phrases = append(phrases, phrase)
		previousVerb = verbs[part]
	}
	return strings.Join(phrases, " and ")
}
