package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"
)

const (
	gap       = "  "
	narrowest = 12  // an elastic column gets
	widest    = 120 // any column gets; in a pipe, a longer cell sticks out
)

type column struct {
	title   string
	style   Style
	right   bool // aligned so
	elastic bool // gives up room on a narrow screen
	spare   int  // if that is not enough, the highest is left out first

	index, width int
}

// table prints n rows. It asks for each twice, and so need not hold them.
func (s *Screen) table(columns []column, n int, row func(i int) []string) {
	titles := make([]string, len(columns))
	for i, c := range columns {
		titles[i], columns[i].index, columns[i].width = c.title, i, len(c.title)
	}
	for r := range n {
		for i, cell := range row(r) {
			columns[i].width = max(columns[i].width, min(displaywidth.String(cell), widest))
		}
	}
	if s.Width > 0 {
		columns = fitColumns(columns, s.Width)
	}
	s.tableRow(columns, titles, Bold)
	for r := range n {
		s.tableRow(columns, row(r), Plain)
	}
}

func fitColumns(columns []column, width int) []column {
	fitted, excess := slices.Clone(columns), -len(gap)-width
	for _, c := range columns {
		excess += c.width + len(gap)
	}
	give := func(c column) int {
		if c.elastic {
			return c.width - narrowest
		}
		return 0
	}
	for ; excess > 0; excess-- {
		c := slices.MaxFunc(fitted, func(a, b column) int { return give(a) - give(b) })
		if give(c) <= 0 {
			break
		}
		fitted[slices.Index(fitted, c)].width--
	}
	if c := slices.MaxFunc(columns, func(a, b column) int { return a.spare - b.spare }); excess > 0 && c.spare > 0 {
		return fitColumns(slices.DeleteFunc(columns, func(other column) bool { return other == c }), width)
	}
	return fitted
}

func (s *Screen) tableRow(columns []column, cells []string, style Style) {
	var line strings.Builder
	for _, c := range columns {
		cell := cells[c.index]
		if s.Width > 0 {
			cell = shorten(cell, c.width)
		}
		pad := strings.Repeat(" ", max(c.width-displaywidth.String(cell), 0))
		if cell = s.Paint(cmp.Or(style, c.style), cell); c.right {
			cell, pad = pad, cell
		}
		line.WriteString(cell + pad + gap)
	}
	fmt.Fprintln(s, strings.TrimRight(line.String(), " "))
}

// shorten fits a cell to width. A path keeps its end, which tells it apart.
func shorten(cell string, width int) string {
	if displaywidth.String(cell) <= width {
		return cell
	}
	for i := max(len(cell)-4*width, 0); i < len(cell); i++ {
		if (cell[i] == '/' || cell[i] == '\\') && displaywidth.String(cell[i:]) < width {
			return "…" + cell[i:]
		}
	}
	return cut(cell, width, inColumns)
}
