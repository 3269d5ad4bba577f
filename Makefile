# `make demo` and `make test` install what is missing on Debian; README.md lists the packages for other systems.
.PHONY: build build-sanitized demo test test-sanitized test-threads test-hostile test-integrations test-packages packages conformance lint format docs bench configure

build: configure
	cmake --build build --target kafkalint

configure:
	@scripts/setup build clang
	@test -f build/build.ninja || cmake -S . -B build -G Ninja

# The shop has faults, so exit status 1 is what is wanted.
demo: build
	@cd fixtures/shop && ../../build/kafkalint || test $$? = 1

test: configure
	cmake --build build
	ctest --test-dir build --verbose --parallel 2

build-sanitized: configure
	@scripts/setup sanitizers
	CC=clang-19 CXX=clang++-19 cmake -S . -B build/sanitized -G Ninja -DCMAKE_BUILD_TYPE=None -DKAFKALINT_SANITIZE=address \
	  -DKAFKALINT_DOWNLOADS="$(CURDIR)/build/downloads"
	cmake --build build/sanitized --target kafkalint_tests

test-sanitized: build-sanitized
	ctest --test-dir build/sanitized --verbose --parallel 2

test-threads: configure
	cmake -S . -B build/threads -G Ninja -DCMAKE_BUILD_TYPE=None -DKAFKALINT_SANITIZE=thread \
	  -DKAFKALINT_DOWNLOADS="$(CURDIR)/build/downloads"
	cmake --build build/threads --target kafkalint_tests
	ctest --test-dir build/threads --verbose

test-hostile: build
	@scripts/setup python
	cd tests/hostile && python3 -B -m unittest

test-integrations: build
	@scripts/setup integrations
	scripts/test-integrations

test-packages: build
	@scripts/setup packages
	cd tests/packages && "$$(../../scripts/python-tools)/python" -B -m unittest

packages: build
	cpack --config build/CPackConfig.cmake -G 'TGZ;DEB' -B build/packages

conformance: build
	@scripts/setup conformance
	scripts/conformance

lint: configure
	@scripts/setup lint
	scripts/lint-python
	scripts/lint

format:
	@scripts/setup lint
	scripts/lint --format
	scripts/lint-python --format

docs: build
	scripts/write-rule-pages
	build/kafkalint schema >docs/kafkalint.schema.json

bench: build
	@scripts/setup bench conformance
	scripts/bench-check
	node tests/bench/lsp_bench.mjs build/kafkalint
	scripts/bench-assignors
	scripts/bench-clang
