LINT_VERSION := v2.16.0

BIN := $(CURDIR)/.cache/bin
LINT := $(BIN)/golangci-lint-$(LINT_VERSION)
MODULES := web/node_modules/.package-lock.json
GENERATED := domain/doc/schema.json static/assets views/*_templ.go docs/operations.md

.PHONY: screenshot run build generate test fresh lint test-go test-client test-live test-browser browser bench eval
.NOTPARALLEL:

run: build
	$(BIN)/stet serve

build:
	go build -o $(BIN)/stet ./cmd/stet

generate: $(MODULES)
	cd web && npm run --silent schema && npm run --silent build
	go tool templ generate -path views -log-level warn
	go run ./cmd/reference docs/operations.md

test: fresh lint test-client test-live test-browser test-go

# Generated files are committed, so that Go and a C compiler are enough to build.
SUMS = find $(GENERATED) -type f -exec cksum {} + | sort -k3
fresh: $(MODULES)
	@mkdir -p .cache && $(SUMS) > .cache/generated.sums
	@$(MAKE) --no-print-directory generate
	@$(SUMS) | diff .cache/generated.sums - || { echo "Generated files were stale and are now rebuilt; commit them."; exit 1; }

lint: $(LINT) $(MODULES)
	$(LINT) run --allow-parallel-runners ./...
	cd web && npm run --silent check

test-go: $(MODULES)
	go test -race ./...

test-client: $(MODULES)
	cd web && npm run --silent test

test-live: build $(MODULES)
	cd web && npm run --silent test:live

test-browser: build browser
	cd web && npx playwright test $(ONLY)

browser: $(MODULES)
	@web/e2e/install-browser.sh

bench: build browser
	go run ./cmd/bench --stet $(BIN)/stet $(if $(PAGES),--pages "$(PAGES)") $(if $(QUICK),--quick) $(ONLY)

eval: build
	go run ./cmd/bench --stet $(BIN)/stet --eval $(if $(ONLY),--tasks '$(ONLY)') $(if $(WAYS),--ways $(WAYS)) $(if $(LIMIT),--limit $(LIMIT))

$(MODULES): web/package.json web/package-lock.json
	rm -f $@ && cd web && npm install --no-save --no-audit --no-fund

$(LINT):
	GOBIN=$(BIN) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv $(BIN)/golangci-lint $@

screenshot: build browser
	node web/e2e/screenshot.mjs
