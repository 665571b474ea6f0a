version: "3"

silent: true
run: once

vars:
  MODULES:
    sh: go list -m
  PACKAGES: "{{range splitLines .MODULES}}{{.}}/... {{end}}"
  LINTER_VERSION: v2.15.0
  LINTER_DIR: "{{.ROOT_DIR}}/.tools/golangci-lint-{{.LINTER_VERSION}}"
  VERSION:
    sh: git describe --tags --always --dirty 2>/dev/null || echo dev

tasks:
  default:
    cmds: ["{{.TASK_EXE}} --list"]

  npm:
    internal: true
    sources: [package.json, package-lock.json]
    generates: [node_modules/.package-lock.json]
    cmds: [npm ci --loglevel=error >&2]

  ui:
    desc: Bundle the browser code, if its sources changed
    deps: [npm]
    sources: [libs/ui/src/**/*, libs/ui/build.mjs, libs/ui/tsconfig.json, package-lock.json]
    generates: [libs/ui/dist/build-id]
    cmds: [node libs/ui/build.mjs]

  grammars:
    desc: Pack the syntax grammars, if chroma or the packer changed
    env: { CGO_ENABLED: "0" }
    sources: [libs/go.mod, libs/syntax/pack/*.go, libs/syntax/grammars.go]
    generates: [libs/syntax/grammars/index.json]
    cmds: [go run ./libs/syntax/pack libs/syntax/grammars]

  build:
    desc: Build bin/plannotator and one binary per service
    deps: [ui, grammars]
    env: { CGO_ENABLED: "0" }
    cmds:
      - go build -ldflags '-s -w -X main.version={{.VERSION}}' -o bin/ ./cmd/plannotator ./services/*/cmd/*

  run:
    desc: "Build, then run the launcher: ./task run -- annotate README.md --gate"
    deps: [build]
    cmds: ["bin/plannotator {{.CLI_ARGS}}"]

  cross:
    desc: Check that everything compiles for macOS and Windows
    deps: [ui]
    env: { CGO_ENABLED: "0" }
    cmds:
      - GOOS=darwin GOARCH=arm64 go build {{.PACKAGES}}
      - GOOS=windows GOARCH=amd64 go build {{.PACKAGES}}

  test:
    desc: Run every suite
    cmds: [{ task: "test:go" }, { task: "test:browser" }, { task: "test:inbox" }, { task: "test:hosts" }]

  test:go:
    desc: Run the Go tests, with the race detector where a C compiler allows it
    deps: [build]
    vars:
      RACE:
        sh: '[ "$(go env CGO_ENABLED)" = 1 ] && echo -race || true'
    preconditions:
      - sh: '[ -n "{{.RACE}}" ] || [ -z "$CI" ]'
        msg: CI needs a C compiler for the race detector.
    cmds:
      - '[ -n "{{.RACE}}" ] || echo "SKIPPED: the race detector, which needs a C compiler." >&2'
      - go test {{.RACE}} {{.CLI_ARGS}} {{.PACKAGES}}

  test:browser:
    desc: Run the browser tests (needs Chromium on PATH)
    deps: [build]
    cmds: ["node tests/browser/run.mjs {{.CLI_ARGS}}"]

  test:inbox:
    desc: Drive the Inbox with the official MCP client and conformance suite, and as a host plugin
    deps: [build, "npm:inbox"]
    cmds: ["node --test --test-concurrency=1 --test-reporter=spec {{.CLI_ARGS}} tests/inbox/*.test.mjs"]

  npm:inbox:
    internal: true
    dir: tests/inbox
    sources: [package.json, package-lock.json]
    generates: [node_modules/.package-lock.json]
    cmds: [npm ci --loglevel=error >&2]

  test:hosts:
    desc: Review plans from the real Claude Code, offline (needs Linux, unshare, ip and Chromium)
    deps: [build]
    cmds: ["node tests/hosts/run.mjs {{.CLI_ARGS}}"]

  replay:
    desc: "Measure how comments follow their text through seeded edits and git history: ./task replay -- -h"
    cmds: ["go run ./tests/replay {{.CLI_ARGS}}"]

  bench:
    desc: "Measure first paint, size and memory (Linux): ./task bench -- plan-small --seed 2 --runs 3 --scale 10"
    deps: [build]
    cmds: ["node tests/bench/run.mjs {{.CLI_ARGS}}"]

  bench:inbox:
    desc: "Measure the Inbox with 100,000 messages, and through crashes and a full disk (Linux): ./task bench:inbox -- --messages 10000 --kills 10"
    deps: [build]
    cmds: ["node tests/bench/inbox/run.mjs {{.CLI_ARGS}}"]

  linter:
    internal: true
    status: ['test -x "{{.LINTER_DIR}}/golangci-lint"']
    cmds:
      - echo "Building golangci-lint {{.LINTER_VERSION}}. This happens once and takes a few minutes." >&2
      - GOWORK=off GOBIN="{{.LINTER_DIR}}" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@{{.LINTER_VERSION}}

  lint:
    desc: Run golangci-lint, Biome and strict tsc
    deps: [npm, linter]
    cmds:
      - '"{{.LINTER_DIR}}/golangci-lint" run {{range splitLines .MODULES}}{{trimPrefix "plannotator/" .}}/... {{end}}'
      - npx biome ci --error-on-warnings
      - npx tsc -p libs/ui

  format:
    desc: Format all code
    deps: [npm]
    cmds: [gofmt -w cmd libs services tests, npx biome check --write]

  tidy:
    desc: Run go mod tidy in every module
    cmds:
      - for: { var: MODULES }
        cmd: go mod tidy -C {{trimPrefix "plannotator/" .ITEM}}
