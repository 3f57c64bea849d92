package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"think-mcp/think"
	"think-mcp/think/internal/calendar"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/home"
	"think-mcp/think/internal/store"
)

// A flagValue parses a flag's argument. It refuses an empty one, since an unset shell
// variable must not widen a filter or select the default log.
type flagValue func(argument string) error

func (parse flagValue) Set(argument string) error {
	if strings.TrimSpace(argument) == "" {
		return errors.New("it is empty (is a shell variable unset?)")
	}
	return parse(argument)
}

func (flagValue) String() string { return "" }
func (flagValue) Type() string   { return "string" }

// once keeps a second value from silently replacing the first.
func once(parse flagValue) flagValue {
	given := false
	return func(argument string) error {
		if given {
			return errors.New("it can be given only once")
		}
		given = true
		return parse(argument)
	}
}

// parsed is a flag that may be given once, and is read by parse.
func parsed[T any](to *T, parse func(string) (T, error)) flagValue {
	return once(func(argument string) (err error) {
		*to, err = parse(argument)
		return err
	})
}

// text is a flag that may be given once.
func text(to *string) flagValue {
	return parsed(to, func(argument string) (string, error) { return argument, nil })
}

// texts is a flag that may be repeated.
func texts(to *[]string) flagValue {
	return func(argument string) error {
		*to = append(*to, argument)
		return nil
	}
}

func wholeNumber(to *int, most int) flagValue {
	return func(argument string) error {
		n, err := strconv.Atoi(argument)
		if err != nil || n < 0 || n > most {
			return fmt.Errorf("it must be a whole number from 0 up to %d", most)
		}
		*to = n
		return nil
	}
}

func parseTime(argument string) (time.Time, error) { return calendar.ParseTime(argument, time.Now()) }

func parseRepo(argument string) (string, error) {
	dir, err := home.Absolute(argument)
	return store.RepoHolding(dir), err
}

// addFilters gives cmd the flags that every reading command shares.
func addFilters(cmd *cobra.Command, f *store.Filter) {
	f.ClientAlias = client.Label

	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(parsed(&f.Since, parseTime), "since", "from `TIME` on: 2h, 3d, today, 2027-01-02 [15:04]")
	flags.Var(parsed(&f.Until, parseTime), "until", "before `TIME`")
	flags.Var(text(&f.Session), "session", "in one session: its `ID`, its short id, or last")
	flags.Var(parsed(&f.Project, home.Absolute), "project", "in the folder `DIR` or below it")
	flags.Var(parsed(&f.Repo, parseRepo), "repo", "in any worktree of the repository that holds `DIR`")
	flags.Var(text(&f.Branch), "branch", "on the branch with this `NAME`")
	flags.Var(text(&f.Client), "client", "from the client with this `NAME`, such as codex")
	flags.Var(parsed(&f.Visibility, think.ParseVisibility), "visibility", "of one `KIND`: inner or aloud")
	flags.Var(texts(&f.Search), "search", "containing `TEXT`, in any case; may be repeated")

	_ = cmd.MarkFlagDirname("repo")
	_ = cmd.MarkFlagDirname("project")
	completeWith(cmd, "since", "today", "yesterday")
	completeWith(cmd, "until", "today", "yesterday")
	completeWith(cmd, "session", store.LastSession)
	completeWith(cmd, "client", clientNames()...)
	completeWith(cmd, "visibility", string(think.Inner), string(think.Aloud))
}

// searchWords adds a command's arguments to the texts that f searches for.
func searchWords(f *store.Filter) cobra.PositionalArgs {
	return func(_ *cobra.Command, words []string) error {
		hasTime := !f.Since.IsZero() || !f.Until.IsZero()
		for _, word := range words {
			if err := texts(&f.Search).Set(word); err != nil {
				return fmt.Errorf("cannot search for %q: %w", word, err)
			}
			if hasTime && calendar.MayEndTime(word) {
				return fmt.Errorf("%q looks like a part of a time; put the whole time in quotes, or to find it use --search", word)
			}
		}
		return nil
	}
}

// completeWith has the shell offer values for a flag.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// atMostOne refuses flags that exclude each other.
func atMostOne(cmd *cobra.Command, names ...string) error {
	var given []string
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			given = append(given, "--"+name)
		}
	}
	if len(given) > 1 {
		return fmt.Errorf("%s cannot go together; choose one", strings.Join(given, " and "))
	}
	return nil
}
