package configfile

import "github.com/pelletier/go-toml/v2/unstable"

// A statement is a place in a TOML text: a table's header, a key with its value,
// or a string in a list.
type statement struct {
	path       Path // in full
	table      Path // what its key or its index is relative to
	start, end int
	valueStart int
	isHeader   bool
	isInline   bool // it is inside braces or brackets
}

// statementsOf returns the statements of a valid TOML text, in order.
func statementsOf(source []byte) []statement {
	var parser unstable.Parser
	parser.Reset(source)

	var statements []statement
	var table Path
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			statements = append(statements, keyValueStatements(source, node, table, false)...)
			continue
		}
		header := headerStatement(source, node)
		statements = append(statements, header)
		table = header.path
	}
	return statements
}

func headerStatement(source []byte, node *unstable.Node) statement {
	key, keyEnd := keyOf(node)
	return statement{
		path:     key,
		table:    key,
		start:    lineStart(source, keyEnd),
		end:      skip(source, keyEnd, " \t]"),
		isHeader: true,
	}
}

// keyValueStatements returns the statement of a key, and then those in its value.
func keyValueStatements(source []byte, node *unstable.Node, table Path, isInline bool) []statement {
	key, keyEnd := keyOf(node)
	path := table.To(key...)
	start, end := spanOf(node)
	statements := []statement{{
		path:       path,
		table:      table,
		start:      start,
		end:        end,
		valueStart: skip(source, keyEnd, " \t="),
		isInline:   isInline,
	}}

	children := node.Value().Children()
	for index := 0; children.Next(); index++ {
		child := children.Node()
		switch child.Kind {
		case unstable.KeyValue:
			statements = append(statements, keyValueStatements(source, child, path, true)...)
		case unstable.String:
			start, end := spanOf(child)
			item := statement{path: path.At(index), table: path, start: start, end: end, valueStart: start, isInline: true}
			statements = append(statements, item)
		}
	}
	return statements
}

// keyOf returns the parts of a node's dotted key, and where the key ends.
func keyOf(node *unstable.Node) (key Path, end int) {
	parts := node.Key()
	for parts.Next() {
		key = append(key, string(parts.Node().Data))
		_, end = spanOf(parts.Node())
	}
	return key, end
}

func spanOf(node *unstable.Node) (start, end int) {
	return int(node.Raw.Offset), int(node.Raw.Offset + node.Raw.Length)
}
