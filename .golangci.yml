version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, gocyclo, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      # These cannot fail, or come after the work has been checked.
      exclude-functions:
        - os.Remove
        - os.RemoveAll
        - (io/fs.File).Close
    gocyclo:
      min-complexity: 20
    staticcheck:
      dot-import-whitelist: [github.com/scoria/scoria/internal/test/gputest]
  exclusions:
    rules:
      - path: _test\.go
        linters: [revive]
        text: dot-imports
      - path: _test\.go
        linters: [errcheck]
        source: defer .*\.Close\(\)
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
