# Everything here needs only Go, but for lint-web, which needs Node.js.

GO ?= go
OUT ?= out
PLAN ?= nightly.toml
DIST ?= dist
BENCH ?= .
WEB = internal/play/web
CORPUS = $(OUT)/corpus.db
GOLANGCI_LINT ?= $(GO) run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: nightly build install dist serve test lint lint-go lint-web bench generate clean

# GENERATE_FLAGS and BENCH_FLAGS go to those two steps.
nightly: build
	@set --; \
	for word in $(GENERATE_FLAGS); do set -- "$$@" --generate-arg "$$word"; done; \
	for word in $(BENCH_FLAGS); do set -- "$$@" --bench-arg "$$word"; done; \
	bin/sudoku nightly --dir "$(OUT)" --plan "$(PLAN)" "$$@"

build:
	CGO_ENABLED=0 $(GO) build -buildvcs=auto -o bin/ ./cmd/...

install:
	CGO_ENABLED=0 $(GO) install -buildvcs=auto ./cmd/...

# TARGETS="linux/amd64 darwin/arm64" builds for only those.
dist:
	$(GO) run ./packaging -out "$(DIST)" -targets "$(TARGETS)"

serve: build
	mkdir -p "$(OUT)"
	bin/sudoku serve --corpus "$(CORPUS)" --players "$(OUT)/players.db" $(SERVE_FLAGS)

test:
	$(GO) test -timeout 30m ./...

lint: lint-go lint-web

lint-go:
	$(GO) vet ./...
	$(GOLANGCI_LINT) run ./...
	cd internal/engine/asm && $(GOLANGCI_LINT) run ./...

lint-web: $(WEB)/node_modules
	cd $(WEB) && npm run check

$(WEB)/node_modules: $(WEB)/package.json $(WEB)/package-lock.json
	cd $(WEB) && npm ci --no-audit --no-fund
	touch $@

# docs/performance.md says how to hand it the peers.
bench:
	$(GO) test -p 1 -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 1h ./internal/bench/headline ./internal/teach/paths ./pipeline ./cmd/sudoku

# Rewrites the assembly, and the reference of flags.
generate:
	cd internal/engine/asm && $(GO) generate ./...
	{ $(GO) run ./cmd/sudoku --markdown && $(GO) run ./cmd/sudoku-bench --markdown; } >docs/reference/flags.md

clean:
	rm -rf bin dist
