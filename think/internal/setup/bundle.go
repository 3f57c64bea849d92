package setup

import (
	"encoding/json"
	"os"
	"path/filepath"
)

const hasExtension = "it has think-mcp as an extension"

// hasBundleBeside looks for our bundle in the folder of a config of Claude Desktop.
func hasBundleBeside(config string) bool {
	for _, path := range glob(filepath.Dir(config), "Claude Extensions/*/manifest.json") {
		var manifest struct{ Name string }
		content, _ := os.ReadFile(path)
		_ = json.Unmarshal(content, &manifest) // a damaged one has no name
		if manifest.Name == programName {
			return true
		}
	}
	return false
}
