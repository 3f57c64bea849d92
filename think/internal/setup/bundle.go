package setup

import (
	"encoding/json"
	"os"
	"path/filepath"
)

// A bundle is think-mcp installed as an extension of a client.
type bundle struct {
	folder  string
	enabled bool
}

// findDesktopBundle looks in the folders of Claude Desktop's configs.
func findDesktopBundle(configs []string) (bundle, bool) {
	for _, config := range configs {
		appFolder := filepath.Dir(config)
		for _, folder := range glob(appFolder, "Claude Extensions/*") {
			var manifest struct{ Name string }
			readJSON(filepath.Join(folder, "manifest.json"), &manifest)
			if manifest.Name != programName {
				continue
			}
			settings := struct{ IsEnabled bool }{true}
			readJSON(filepath.Join(appFolder, "Claude Extensions Settings", filepath.Base(folder)+".json"), &settings)
			return bundle{folder, settings.IsEnabled}, true
		}
	}
	return bundle{}, false
}

// readJSON leaves value as it is if the file is missing or damaged.
func readJSON(path string, value any) {
	content, _ := os.ReadFile(path)
	_ = json.Unmarshal(content, value)
}
