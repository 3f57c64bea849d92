// Stock is the think server that one would write straight from mcp-go's manual.
// It logs nothing. With an address as its argument it serves HTTP.
package main

import (
	"context"
	"log"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("stock", "1.0.0")
	s.AddTool(mcp.NewTool("think", mcp.WithString("thoughts", mcp.Required())),
		func(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if _, err := request.RequireString("thoughts"); err != nil {
				return mcp.NewToolResultError(err.Error()), nil
			}
			return mcp.NewToolResultText("OK"), nil
		})
	if len(os.Args) > 1 {
		log.Fatal(server.NewStreamableHTTPServer(s).Start(os.Args[1]))
	}
	if err := server.ServeStdio(s); err != nil {
		log.Fatal(err)
	}
}
