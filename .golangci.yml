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
    # Imports run one way: cli and journal → internal/* → store → think. Only small
    # packages that know nothing of thoughts lie below the store.
    depguard:
      rules:
        think:
          files: ["**/think/*.go", "!$test"]
          deny: [{pkg: think-mcp/}]
        store:
          files: ["**/think/internal/store/*.go"]
          list-mode: lax
          allow:
            - think-mcp/think/internal/disk
            - think-mcp/think/internal/git
            - think-mcp/think/internal/home
            - think-mcp/think/internal/markup
            - think-mcp/think/internal/search
          deny: [{pkg: think-mcp/think/internal}]
        knows-no-client:
          files: ["**/think/internal/configfile/*.go", "**/think/internal/serve/*.go"]
          deny: [{pkg: think-mcp/think/internal/client}, {pkg: think-mcp/think/internal/setup}]
        edits-no-config:
          files: ["**/think/**", "!**/think/cli/*.go", "!**/think/internal/setup/*.go", "!**/think/internal/configfile/*.go"]
          deny: [{pkg: think-mcp/think/internal/configfile}, {pkg: think-mcp/think/internal/setup}]
        internal:
          files: ["**/think/internal/**"]
          deny: [{pkg: think-mcp/think/cli}, {pkg: think-mcp/think/journal}, {pkg: github.com/spf13/cobra}]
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
