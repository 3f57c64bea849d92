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
    # Imports run one way: cli → internal/* → journal → think.
    depguard:
      rules:
        think:
          files: ["**/think/*.go", "!$test"]
          deny: [{pkg: think-mcp/}]
        journal:
          files: ["**/think/journal/*.go"]
          deny: [{pkg: think-mcp/think/internal}, {pkg: think-mcp/think/cli}]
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
