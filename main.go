// Think-mcp is an MCP server that gives an agent a scratchpad, the think tool,
// and gives people a log of what it thought.
package main

import (
	"os"

	"think-mcp/think/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
