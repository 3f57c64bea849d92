package think_test

import (
	"encoding/json"
	"testing"

	"think-mcp/think"
)

func TestDefinitionStaysWithinItsBudget(t *testing.T) {
	definition, err := json.Marshal(think.Tool())
	if err != nil || len(definition) > 900 {
		t.Errorf("the definition takes %d bytes (%v), want at most 900", len(definition), err)
	}
}
