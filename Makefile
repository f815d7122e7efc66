# Everything here needs only Go, but for lint-web, which needs Node.js.

GO ?= go
OUT ?= out
PLAN ?= nightly.toml
BENCH ?= .
CORPUS = $(OUT)/corpus.db
GOLANGCI_LINT ?= $(GO) run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: nightly build install serve test lint lint-go lint-web bench generate clean

# A quota that falls short (status 3) or a failed benchmark fails the night, but
# only after the puzzles that were made have been exported and reported.
nightly: build
	mkdir -p "$(OUT)"
	@status=0; run() { echo "$$*" >&2; "$$@"; }; \
	run bin/sudoku generate --plan "$(PLAN)" --corpus "$(CORPUS)" $(GENERATE_FLAGS) || status=$$?; \
	[ $$status = 0 ] || [ $$status = 3 ] || exit $$status; \
	run bin/sudoku-bench --corpus "$(CORPUS)" --latest --record --time 5s $(BENCH_FLAGS) || status=$$?; \
	run bin/sudoku export --corpus "$(CORPUS)" --out "$(OUT)/corpus.parquet" || status=$$?; \
	run bin/sudoku report --corpus "$(CORPUS)" --out "$(OUT)/report.html" || status=$$?; \
	exit $$status

build:
	CGO_ENABLED=0 $(GO) build -o bin/ ./cmd/...

install:
	CGO_ENABLED=0 $(GO) install ./cmd/...

serve: build
	mkdir -p "$(OUT)"
	bin/sudoku serve --corpus "$(CORPUS)" --players "$(OUT)/players.db" $(SERVE_FLAGS)

test:
	$(GO) test ./...

lint: lint-go lint-web

lint-go:
	$(GO) vet ./...
	$(GOLANGCI_LINT) run ./...
	cd internal/engine/asm && $(GOLANGCI_LINT) run ./...

lint-web: node_modules
	npm run check

node_modules: package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@

# docs/performance.md says how to hand it the peers.
bench:
	$(GO) test -p 1 -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 1h ./internal/bench/headline ./pipeline ./cmd/sudoku

# Rewrites the assembly.
generate:
	cd internal/engine/asm && $(GO) generate

clean:
	rm -rf bin
