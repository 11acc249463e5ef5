LINT_VERSION := v2.16.0

BIN := $(CURDIR)/.cache/bin
LINT := $(BIN)/golangci-lint-$(LINT_VERSION)
MODULES := web/node_modules/.package-lock.json
GENERATED := domain/doc/schema.json static/assets views/*_templ.go docs/operations.md

.PHONY: screenshot run build generate test fresh lint test-go test-client test-live test-browser browser bench figures eval
.PHONY: test-postgres on-postgres test-crash test-limits growth test-install test-proxy soak soak-kills soak-crowd fuzz fixture dist

run: build
	$(BIN)/stet serve

build:
	go build -o $(BIN)/stet ./cmd/stet

generate: $(MODULES)
	cd web && npm run --silent schema && npm run --silent build
	go tool templ generate -path views -log-level warn
	go run ./cmd/reference docs/operations.md

# Two parts run at a time, the longest first, as each leaves a core idle now and then. Limits are timed, and so run alone.
test: fresh
	@$(MAKE) --no-print-directory -j2 test-go test-browser lint test-live test-client
	@$(MAKE) --no-print-directory test-crash test-limits

# Generated files are committed, so that Go and a C compiler are enough to build.
SUMS = find $(GENERATED) -type f -exec cksum {} + | sort -k3
fresh: $(MODULES)
	@mkdir -p .cache && $(SUMS) > .cache/generated.sums
	@$(MAKE) --no-print-directory generate
	@$(SUMS) | diff .cache/generated.sums - || { echo "Generated files were stale and are now rebuilt; commit them."; exit 1; }

lint: $(LINT) $(MODULES)
	$(LINT) run --allow-parallel-runners ./...
	cd web && npm run --silent check

# The race detector makes a test several times slower. It is kept off the packages that start no goroutine, and off
# the tests that take real pages down the same paths as others take small ones.
PURE := /domain/(doc|step|markdown|diff|draft|anchor)(/|$$)
REAL_PAGES := ^Test(RealRevisions|EveryRealPage|EveryLinkAndImage)
test-go: export GOGC := 200
test-go: $(MODULES)
	go test -race -timeout 30m -skip '$(REAL_PAGES)' $$(go list ./... | grep -Ev '$(PURE)')
	go test $$(go list ./... | grep -E '$(PURE)')
	go test -run '$(REAL_PAGES)' ./web

test-client: $(MODULES)
	cd web && npm run --silent test

test-live: build $(MODULES)
	cd web && npm run --silent test:live

test-browser: build browser
	@web/e2e/install-program.sh patch
	cd web && npx playwright test $(ONLY)

test-postgres: build browser
	domain/store/storetest/postgres.sh $(MAKE) --no-print-directory on-postgres

# One part at a time, as some restart PostgreSQL. Tests of several servers have Server in their names.
on-postgres:
	go test -count=1 -timeout 30m ./web ./cmd/stet ./domain/store ./domain/backup
	go test -count=1 -race -run Server ./web ./domain/store
	cd web && TRIALS=80 STET_CORPUS= npm run --silent test:live
	cd web && npx playwright test --workers 1 $(or $(ONLY),servers smoke)

test-crash:
	@$(MAKE) --no-print-directory soak-kills ROUNDS=5

test-limits: build
	go run ./cmd/bench --stet $(BIN)/stet --soak --limits

growth: build
	go run ./cmd/bench --stet $(BIN)/stet --soak --growth $(ONLY)

# Both ways to install, each from a folder of its own.
test-install: dist
	@web/e2e/install-program.sh curl && web/e2e/install-program.sh ip iproute2
	cmd/stet/install_test.sh $(DIST).tar.gz

PROXY := nginx
PROXY_DIR := $(CURDIR)/.cache/proxy
test-proxy: export PATH := $(PATH):/usr/sbin:$(PROXY_DIR)
test-proxy: build browser
	@web/e2e/install-program.sh openssl && web/e2e/install-proxy.sh $(PROXY) $(PROXY_DIR)
	cd web && STET_PROXY=$(PROXY) NODE_EXTRA_CA_CERTS=$(PROXY_DIR)/fullchain.pem SSL_CERT_FILE=$(PROXY_DIR)/fullchain.pem \
		npx playwright test $(or $(ONLY),smoke proxy)

browser: $(MODULES)
	@web/e2e/install-browser.sh

bench: build browser
	go run ./cmd/bench --stet $(BIN)/stet $(if $(PAGES),--pages "$(PAGES)") $(if $(QUICK),--quick) $(WRITE) $(ONLY)

figures:
	@$(MAKE) --no-print-directory bench WRITE='--write docs/performance.md'

eval: build
	go run ./cmd/bench --stet $(BIN)/stet --eval $(if $(ONLY),--tasks '$(ONLY)') $(if $(WAYS),--ways $(WAYS)) $(if $(LIMIT),--limit $(LIMIT))

ROUNDS := 200
MINUTES := 10
soak: soak-kills soak-crowd

soak-kills: build
	go run ./cmd/bench --stet $(BIN)/stet --soak --rounds $(ROUNDS)

soak-crowd: build
	go run ./cmd/bench --stet $(BIN)/stet --soak --minutes $(MINUTES)

# Go fuzzes one target at a time. A find is left in the package's testdata/fuzz, where it is a test from then on.
FUZZTIME := 1m
fuzz:
	@grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' domain | grep -e '$(ONLY)' | while IFS=': ' read -r file _ name; do \
		echo "$$name"; go test ./$$(dirname $$file) -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s || exit; \
	done

fixture:
	go test ./web -run TestEveryFormatOpensWhole -keep-format

VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
DIST = .cache/dist/stet-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
# On Linux the C library is linked in, so that the program runs on any distribution.
STATIC = $(if $(filter linux,$(shell go env GOOS)),-linkmode external -extldflags -static)
dist:
	rm -rf .cache/dist && mkdir -p $(DIST)
	go build -tags netgo,osusergo,sqlite_omit_load_extension -trimpath -ldflags '-s -w -X main.release=$(VERSION) $(STATIC)' -o $(DIST)/stet ./cmd/stet
	cp -r README.md CHANGELOG.md docs $(DIST)
	tar -C .cache/dist -czf $(DIST).tar.gz $(notdir $(DIST))
	@echo $(DIST).tar.gz

$(MODULES): web/package.json web/package-lock.json
	cd web && npm ci

$(LINT):
	GOBIN=$(BIN) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv $(BIN)/golangci-lint $@

screenshot: build browser
	node web/e2e/screenshot.mjs
