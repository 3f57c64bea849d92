package think

import "github.com/mark3labs/mcp-go/mcp"

// This file holds all that a model reads about the tool. The user pays for it
// on every turn, so the definition stays within 900 bytes of JSON.

// Name is the tool's name.
const Name = "think"

// Instructions is the text for [server.WithInstructions]. In some clients it is
// all that the model sees of a server.
const Instructions = "The think tool is a scratchpad with no outside effect. " +
	"Use it to plan work of several steps, to weigh options, or to take stock after a surprise."

const description = "A scratchpad between actions, with no outside effect: it fetches and changes nothing. " +
	"Use it before a task of several steps, when requirements are unclear, after a surprising result, " +
	"or to choose between options. Write what you know, what is missing and what you will do next. " +
	"Skip it for simple steps. Think aloud to tell the user your plan or why it changed."

// Tool returns the tool's definition, which the caller may change.
func Tool() mcp.Tool {
	return mcp.Tool{
		Name:        Name,
		Description: description,
		// Other keywords, and lists of types, break Gemini or Cursor.
		InputSchema: mcp.ToolInputSchema{
			Type: "object",
			Properties: map[string]any{
				"thoughts": map[string]any{
					"type":        "string",
					"description": "Your reasoning, in plain text.",
				},
				"visibility": map[string]any{
					"type":        "string",
					"enum":        []Visibility{Inner, Aloud},
					"description": "inner (default) is silent; aloud is shown to the user.",
				},
			},
			Required: []string{"thoughts"},
		},
		// Without these, Claude Code refuses the tool in plan mode and Codex asks at every call.
		Annotations: mcp.ToolAnnotation{
			Title:           "Think",
			ReadOnlyHint:    new(true),
			DestructiveHint: new(false),
			OpenWorldHint:   new(false),
		},
		// Without this, Claude Code hides the tool behind a search.
		Meta: mcp.NewMetaFromMap(map[string]any{"anthropic/alwaysLoad": true}),
	}
}
