.PHONY: run test test-full test-renderers test-core test-newer test-pointers test-long fuzz lint bench

GOLANGCI_LINT = go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
GENERATED = find . \( -name '*_gen.go' -o -name '*_gen_test.go' -o -name '*.spv' \) -not -path './build/*' -exec cksum {} + | sort

# Neither keeps debugging information, and writing it is an eighth of compiling. They share what they have compiled.
run test: export GOFLAGS := $(shell go env GOFLAGS) -gcflags=all=-dwarf=false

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

# Go's test cache cannot see which driver is installed, hence -count. Vetting is left to lint. Compilers, Go's and the shaders',
# gain from collecting less garbage, and a spare process has a core while the tests of windows and reloading wait. Packages without tests are left to lint too.
test:
	@.ci/packages test
	GOGC=400 go test -count=1 -timeout 30m -vet=off -p $$(($$(getconf _NPROCESSORS_ONLN) + 1)) $(if $(SCORIA_FULL),,-short) \
		$$(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./...)

# With the slow tests, the sweeps, the soaks and the largest cases. Those take much memory, so the collector and -p keep their defaults.
test-full:
	@.ci/packages test
	SCORIA_FULL=1 go test -count=1 -timeout 30m -vet=off ./...

# A software driver draws scenes forward, and a graphics card does not.
test-renderers:
	@.ci/packages test
	SCORIA_RENDERER=compute go test -count=1 -p 1 -timeout 20m ./engine/scene ./cmd/scoria

# These are the tests in which drivers and validation layers differ most.
test-core:
	@.ci/packages test
	go test -count=1 -p 1 -timeout 20m ./gpu ./render/... ./internal/command ./internal/pipeline ./internal/test/layouts ./internal/test/wrapping \
		./shaders/internal/gocompiler ./samples/ocean

# The scenes take the other method here, so that each method and each driver has a run.
test-newer:
	.ci/newer-vulkan $(MAKE) --no-print-directory -j 2 test-renderers test-core

# The tests that call Vulkan or use goroutines, under every check that Go has for pointers. Collecting garbage all the time
# is for the packages next to the driver. Those that mostly compile shaders, ten times as slowly here, run only their tests of goroutines.
CHECKED_TEST = GOEXPERIMENT=cgocheck2 go test -count=1 -timeout 20m -race -gcflags=all=-d=checkptr -skip 'MipsOfLargeImages|EverySizeHasAPlan'
GOROUTINE_TESTS = Reload|Save|Concurrent|Automatic|WaitsForAMaterial|Loading|Lost|ShareCaches|SeveralQueues|OnTheCores|Cancelling
test-pointers:
	@.ci/packages test
	GOGC=1 $(CHECKED_TEST) ./gpu ./compute ./render $$(go list ./engine/internal/... ./internal/... | grep -v -e /meshlet -e /apicheck -e /vk/internal -e /internal/test/)
	$(CHECKED_TEST) ./compute/split ./compute/tune ./render/canvas ./render/lit ./engine ./engine/sound
	$(CHECKED_TEST) -run '$(GOROUTINE_TESTS)' ./engine/scene ./internal/test/faults ./internal/meshlet
	$(CHECKED_TEST) -run '(Threads|Workgroup|Atomics|Subgroups|TheCPUSays)/CPU' ./shaders/internal/gocompiler

# The long forms of the soaks, the sweeps of faults and the random programs.
test-long:
	@.ci/packages test
	SCORIA_LONG=1 go test -count=1 -timeout 2h ./internal/test/faults
	SCORIA_LONG=1 go test -count=1 -timeout 1h -race -run SoakLoading ./internal/test/faults
	go test -count=1 -timeout 1h ./internal/command -run Random -seeds 200
	go test -count=1 -timeout 1h ./shaders/internal/gocompiler -run RandomPrograms -programs 1000
	SCORIA_LONG=1 go test -count=1 -timeout 1h ./samples -run EveryProgramRunsWithout64BitTypes
	go test -count=1 -timeout 1h ./samples/arena -frames 20000

# What a target finds is written to its package's testdata, where it stays as a test.
FUZZTIME = 10m
fuzz:
	@.ci/packages test
	@for target in assets/GLTF assets/OBJ assets/MTL assets/HDR assets/KTX2 assets/TGA assets/BMP assets/Photo engine/sound/Sound render/canvas/internal/typeset/Font assets/internal/draco/Draco assets/internal/meshopt/Meshopt internal/spirv/Reflect shaders/internal/gocompiler/Compiler; do \
		go test ./$${target%/*} -run '^$$' -fuzz "^Fuzz$${target##*/}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s || exit 1; \
	done

lint:
	@.ci/packages lint
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt on: $$unformatted"; exit 1; }
	@before=$$($(GENERATED)); go generate ./... && { [ "$$before" = "$$($(GENERATED))" ] || \
		{ echo "Generated files were out of date, and have been made again."; exit 1; }; }
	go mod tidy -diff
	go build ./...
	go vet ./...
	$(GOLANGCI_LINT) run
	.ci/api

# docs/performance.md explains the figures.
bench:
	@.ci/packages run
	go test -p 1 -run '^$$' -bench . -benchtime 1x -timeout 30m ./assets/... ./compute/... ./engine/scene ./internal/command ./internal/pipeline ./internal/test/layouts ./render ./render/canvas/... \
		./shaders/internal/gocompiler ./shaders/internal/gosource/librarytest ./samples/arena ./samples/fluid ./samples/forest ./samples/playground ./samples/tune
	@mkdir -p build
	@for sample in triangle particles mipmaps playground flock fluid scene cubes ocean forest 'arena -demo' 'dungeon -demo'; do \
		go run ./samples/$$sample -headless -frames 300 -size 1920x1080 -stats build/stats.json && \
		echo "$$sample:" && cat build/stats.json || exit 1; \
	done
