version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gochecknoinits
    - gocritic
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        # A screen keeps its first error for Flush; stderr has nowhere to report one.
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    # Imports run one way: cli → internal/* → journal → think. Only the small packages
    # that import nothing of ours, disk and search, lie below the journal.
    depguard:
      rules:
        think:
          files: ["**/think/*.go", "!$test"]
          deny: [{pkg: think-mcp/}]
        journal:
          files: ["**/think/journal/*.go"]
          list-mode: lax
          allow: [think-mcp/think/internal/disk, think-mcp/think/internal/search]
          deny: [{pkg: think-mcp/think/internal}, {pkg: think-mcp/think/cli}]
        knows-no-client:
          files: ["**/think/internal/configfile/*.go", "**/think/internal/serve/*.go"]
          deny: [{pkg: think-mcp/think/internal/client}, {pkg: think-mcp/think/internal/setup}]
        internal:
          files: ["**/think/internal/**"]
          deny: [{pkg: think-mcp/think/cli}, {pkg: github.com/spf13/cobra}]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [think-mcp]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
