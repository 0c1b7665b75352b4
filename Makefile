.PHONY: run test test-pointers lint bench

GOLANGCI_LINT = go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
GENERATED = find . \( -name '*_gen.go' -o -name '*_gen_test.go' -o -name '*.spv' \) -not -path './build/*' -exec cksum {} + | sort

# The particles sample; without a display, a picture of it.
run:
	@.ci/packages run
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		mkdir -p build && \
		go run ./samples/particles -headless -screenshot build/particles.png && \
		echo "There is no display, so the picture is in $(CURDIR)/build/particles.png"; \
	else \
		go run ./samples/particles; \
	fi

# Go's test cache cannot see which driver is installed, hence -count.
test:
	@.ci/packages test
	go test -count=1 ./...

# The tests that cross into C or use goroutines, under every check that Go has for pointers.
test-pointers:
	@.ci/packages test
	GOGC=1 GOEXPERIMENT=cgocheck2 go test -count=1 -race -gcflags=all=-d=checkptr -skip 'MipsOfLargeImages|EverySizeHasAPlan' \
		./gpu/... ./compute/... ./render/... ./engine/... ./internal/...
	go test -count=1 -race -run '(Threads|Workgroup|Atomics|Subgroups|TheCPUSays)/CPU' ./shaders/internal/gocompiler

lint:
	@.ci/packages lint
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt on: $$unformatted"; exit 1; }
	@before=$$($(GENERATED)); go generate ./... && { [ "$$before" = "$$($(GENERATED))" ] || \
		{ echo "Generated files were out of date, and have been made again."; exit 1; }; }
	go mod tidy -diff
	go build ./...
	go vet ./...
	$(GOLANGCI_LINT) run

# docs/performance.md explains the figures.
bench:
	@.ci/packages run
	go test -p 1 -run '^$$' -bench . -benchtime 1x -timeout 30m ./assets ./compute/... ./engine/scene ./internal/pipeline ./shaders/internal/gocompiler ./samples/playground ./samples/tune
	@mkdir -p build
	@for sample in triangle particles mipmaps playground flock scene cubes ocean; do \
		go run ./samples/$$sample -headless -frames 300 -size 1920x1080 -stats build/$$sample.json && \
		echo "$$sample:" && cat build/$$sample.json || exit 1; \
	done
