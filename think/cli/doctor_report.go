package cli

import (
	"fmt"

	"think-mcp/think/internal/render"
)

// A mark is how one row of the doctor's report stands.
type mark string

const (
	fine    mark = "✓"
	problem mark = "✗"
	notice  mark = "!" // worth reading, but may be as the user wants it
	unknown mark = "?"
	plain   mark = " " // a fact, with no verdict
)

// A report prints the doctor's findings, and counts the problems.
type report struct {
	out      *render.Screen
	sections int
	problems int
}

func (r *report) section(title string) {
	if r.sections > 0 {
		fmt.Fprintln(r.out)
	}
	r.sections++
	fmt.Fprintln(r.out, r.out.Paint(render.Bold, title))
}

func (r *report) row(m mark, part, format string, args ...any) {
	sign := string(m)
	switch m {
	case fine:
		sign = r.out.Paint(render.Good, sign)
	case problem:
		sign = r.out.Paint(render.Bad, sign)
		r.problems++
	}
	fmt.Fprintf(r.out, "  %s %-13s %s\n", sign, part, render.Line(fmt.Sprintf(format, args...)))
}

// finish prints the sum of the findings, and returns errNo if there was a problem.
func (r *report) finish() error {
	if r.problems > 0 {
		fmt.Fprintf(r.out, "\nFound %s.\n", render.Count(r.problems, "problem"))
		_ = r.out.Flush() // the exit code matters more
		return errNo
	}
	fmt.Fprintln(r.out, "\nFound no problem, but only a new thought proves that a client works.")
	fmt.Fprintln(r.out, `If none comes, see "If no thought arrives" in docs/setup.md.`)
	return r.out.Flush()
}
