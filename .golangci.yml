version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, usestdlibvars]
  settings:
    staticcheck:
      # Errors are shown to people as they are, and some begin with a name.
      checks: [all, -ST1005, -ST1000, -QF1008]
    revive:
      rules:
        - name: package-comments
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]
