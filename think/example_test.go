package think_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"think-mcp/think"
)

// Add the tool to your own mcp-go server. To keep a log, pass a journal.Writer
// as the recorder.
func Example() {
	s := server.NewMCPServer("my-server", "1.0.0", server.WithInstructions(think.Instructions))
	s.AddTool(think.Tool(), think.Handler(think.RecorderFunc(func(_ context.Context, t think.Thought) error {
		fmt.Printf("%s thought (%s): %s\n", t.Client, t.Visibility, t.Text)
		return nil
	})))

	ctx := context.Background()
	agent, err := client.NewInProcessClient(s)
	if err != nil {
		log.Fatal(err)
	}
	hello := mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "my-agent"}}
	if _, err := agent.Initialize(ctx, mcp.InitializeRequest{Params: hello}); err != nil {
		log.Fatal(err)
	}
	result, err := agent.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{
		Name:      think.Name,
		Arguments: map[string]any{"thoughts": "Read the config first."},
	}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mcp.GetTextFromContent(result.Content[0]))
	// Output:
	// my-agent thought (inner): Read the config first.
	// OK
}

func ExampleParse() {
	t, _ := think.Parse(map[string]any{"thought": []any{"First the test.", "Then the fix."}, "visibility": "ALOUD"})
	fmt.Printf("%s %q\n", t.Visibility, t.Text)

	_, err := think.Parse(map[string]any{"thoughts": " "})
	fmt.Println(err)
	// Output:
	// aloud "First the test.\nThen the fix."
	// Thoughts cannot be blank
}
