package cli

import (
	"fmt"
	"strings"

	"think-mcp/think/internal/render"
	"think-mcp/think/internal/setup"
)

// A report prints the doctor's findings, and counts them.
type report struct {
	out       *render.Screen
	sections  int
	problems  int
	caveats   int
	unchecked int
}

func (r *report) section(title, detail string) {
	if r.sections > 0 {
		fmt.Fprintln(r.out)
	}
	r.sections++
	heading := r.out.Paint(render.Bold, title) + "  " + r.out.Paint(render.Faint, render.Line(detail))
	fmt.Fprintln(r.out, strings.TrimSpace(heading))
}

func (r *report) fine(part, format string, args ...any) {
	r.row(setup.Fine, part, fmt.Sprintf(format, args...))
}

func (r *report) problem(part, format string, args ...any) {
	r.row(setup.Problem, part, fmt.Sprintf(format, args...))
}

func (r *report) row(verdict setup.Verdict, part, text string) {
	text = render.Line(text)
	var mark string
	switch verdict {
	case setup.Fine:
		mark = r.out.Paint(render.Good, "✓")
	case setup.Caveat:
		mark = r.out.Paint(render.Bold, "!")
		r.caveats++
	case setup.Unchecked:
		mark = r.out.Paint(render.Faint, "?")
		text = r.out.Paint(render.Faint, text)
		r.unchecked++
	case setup.Problem:
		mark = r.out.Paint(render.Bad, "✗")
		r.problems++
	}
	fmt.Fprintf(r.out, "  %s %-11s %s\n", mark, part, text)
}

// finish prints the sum of the findings, and returns errNo if there was a problem.
func (r *report) finish() error {
	switch {
	case r.problems > 0:
		fmt.Fprintf(r.out, "\nFound %s.\n", render.Count(r.problems, "problem"))
		_ = r.out.Flush() // the exit code matters more
		return errNo
	case r.caveats > 0:
		fmt.Fprintln(r.out, "\nFound no problem, but read the lines marked with !.")
	case r.unchecked > 0:
		fmt.Fprintln(r.out, "\nAll is well in what doctor can check. The lines marked with ? say what it cannot.")
	default:
		fmt.Fprintln(r.out, "\nAll is well.")
	}
	return r.out.Flush()
}
