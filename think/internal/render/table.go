package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	columnGap      = "  "
	minColumnWidth = 12
	maxColumnWidth = 120 // in a pipe, a longer cell sticks out
)

// A column says how to print one field of each row, and how it gives way on a narrow screen.
type column struct {
	title      string
	style      Style
	hidden     bool
	alignRight bool
	isPath     bool // a shortened cell keeps its end, which tells paths apart

	minWidth  int // that it may shrink to; 0 if it may not
	dropOrder int // if shrinking is not enough, 1 is left out first; 0 never is

	// These are set by table.
	field, width int
	isUniform    bool // several rows all have the same cell
}

// table prints n rows. It asks for each twice, and so need not hold them.
func (s *Screen) table(columns []column, n int, cells func(row int) []string) {
	titles := make([]string, len(columns))
	for i := range columns {
		titles[i] = columns[i].title
		columns[i].field = i
		columns[i].isUniform = n > 1
		columns[i].width = len(columns[i].title)
	}
	var firstRow []string
	for row := range n {
		thisRow := cells(row)
		if row == 0 {
			firstRow = thisRow
		}
		for i, cell := range thisRow {
			columns[i].isUniform = columns[i].isUniform && cell == firstRow[i]
			columns[i].width = max(columns[i].width, min(inColumns(cell), maxColumnWidth))
		}
	}
	columns = slices.DeleteFunc(columns, func(c column) bool { return c.hidden })
	if s.Width > 0 {
		columns = dropColumns(columns, s.Width)
		shrinkColumns(columns, s.Width)
	}

	s.tableRow(columns, titles, Bold)
	for row := range n {
		s.tableRow(columns, cells(row), Plain)
	}
}

// spare returns how much narrower the column may become.
func (c column) spare() int {
	if c.minWidth == 0 {
		return 0
	}
	return max(c.width-c.minWidth, 0)
}

// tableWidth returns the width of the columns as they are, and shrunk as far as they may be.
func tableWidth(columns []column) (now, least int) {
	now = len(columnGap) * (len(columns) - 1)
	spare := 0
	for _, c := range columns {
		now += c.width
		spare += c.spare()
	}
	return now, now - spare
}

// dropColumns leaves out columns until the rest can be shrunk to width. Those that are the
// same in every row go before any is shrunk.
func dropColumns(columns []column, width int) []column {
	if now, _ := tableWidth(columns); now > width {
		columns = slices.DeleteFunc(columns, func(c column) bool { return c.dropOrder > 0 && c.isUniform })
	}
	last := slices.MaxFunc(columns, func(a, b column) int { return cmp.Compare(a.dropOrder, b.dropOrder) }).dropOrder
	for order := 1; order <= last; order++ {
		if _, least := tableWidth(columns); least <= width {
			break
		}
		columns = slices.DeleteFunc(columns, func(c column) bool { return c.dropOrder == order })
	}
	return columns
}

// shrinkColumns takes room from whichever column has the most to spare, until they fit.
func shrinkColumns(columns []column, width int) {
	now, _ := tableWidth(columns)
	for range now - width {
		var roomiest *column
		for i := range columns {
			canShrink := columns[i].minWidth > 0 && columns[i].width > len(columns[i].title)
			if canShrink && (roomiest == nil || columns[i].spare() > roomiest.spare()) {
				roomiest = &columns[i]
			}
		}
		if roomiest == nil {
			return
		}
		roomiest.width--
	}
}

func (s *Screen) tableRow(columns []column, cells []string, style Style) {
	var line strings.Builder
	for _, c := range columns {
		cell := cells[c.field]
		if s.Width > 0 {
			cell = c.shorten(cell)
		}
		padding := strings.Repeat(" ", max(c.width-inColumns(cell), 0))
		cell = s.Paint(cmp.Or(style, c.style), cell)
		if c.alignRight {
			line.WriteString(padding + cell + columnGap)
		} else {
			line.WriteString(cell + padding + columnGap)
		}
	}
	fmt.Fprintln(s, strings.TrimRight(line.String(), " "))
}

func (c column) shorten(cell string) string {
	if inColumns(cell) <= c.width {
		return cell
	}
	if c.isPath && strings.ContainsAny(cell, `/\`) {
		return ellipsis + endOfPath(cell, c.width-inColumns(ellipsis))
	}
	return cut(cell, c.width, inColumns)
}

// endOfPath returns as much of the end of path as fits in width: whole folders if it can.
func endOfPath(path string, width int) string {
	const mostBytesPerColumn = 4
	end := strings.ToValidUTF8(path[max(len(path)-mostBytesPerColumn*width, 0):], "")
	for inColumns(end) > width {
		_, size := utf8.DecodeRuneInString(end)
		end = end[size:]
	}
	if separator := strings.IndexAny(end, `/\`); separator >= 0 {
		return end[separator:]
	}
	return end
}
