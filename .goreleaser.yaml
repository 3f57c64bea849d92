version: 2
project_name: think-mcp

env:
  - GOTOOLCHAIN=go1.27.3
  - CGO_ENABLED=0

builds:
  - goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X think-mcp/think/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, CHANGELOG.md, claude_desktop_config.example.json, docs]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# The project has no public home to upload to.
release:
  disable: true
