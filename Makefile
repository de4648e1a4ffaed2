PREFIX ?= /usr/local
# More options for `make serve`, as in: make serve ARGS="--insert 2 --after-page 1"
ARGS ?=

FUZZ_SECONDS ?= 180
# More options for `swift test`. With those of the type check, `make test` reuses its build.
TEST_FLAGS ?=
STRICT_FLAGS := --scratch-path .build/typecheck -Xswiftc -warnings-as-errors

BINARY := .build/release/mockpager
ENSURE := .ci/ensure-packages
VENV := .build/venv
SWIFT_SOURCES := Package.swift Sources Tests

# With the Swift runtime linked in, the binary runs where there is no toolchain.
ifeq ($(shell uname -s),Linux)
RELEASE_FLAGS := --static-swift-stdlib
endif
# Swift's run-time checks of exclusive access cost a tenth of the speed. The tests are built with them.
RELEASE_FLAGS += -Xswiftc -enforce-exclusivity=unchecked

.PHONY: serve build test install dist lint format typecheck typecheck-macos packages clean
.PHONY: acceptance accuracy compatibility interop browser bench soak fuzz sanitize dependent
.PHONY: documents wheel python connectors connectors-all

serve: build
	$(BINARY) serve $(ARGS)

build: packages
	swift build -c release --product mockpager $(RELEASE_FLAGS)

test: packages
	@$(ENSURE) curl
	swift test $(TEST_FLAGS)

acceptance: build $(VENV)/acceptance.stamp
	@$(ENSURE) curl iproute2 nodejs zsh
	$(VENV)/bin/pytest Tests/Acceptance Tests/Docs

accuracy: build $(VENV)/pytest.stamp
	PYTHONPATH=Tests $(VENV)/bin/python -m Accuracy $(ARGS)

compatibility: build $(VENV)/pytest.stamp
	@$(ENSURE) curl faketime openssl strace
	$(VENV)/bin/pytest Tests/Compatibility

interop: build $(VENV)/interop.stamp
	PYTHONDONTWRITEBYTECODE= $(VENV)/bin/pytest Tests/Interop

# The tests import a small part of these packages, so that part is compiled as they run.
# graphql-relay works with gql's graphql-core, but declares an older one.
$(VENV)/interop.stamp: Tests/requirements/interop.txt | $(VENV)/bin/python
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-deps graphql-relay==3.2.0
	@touch $@

connectors: build $(VENV)/pytest.stamp .build/tap-github-venv/stamp
	$(VENV)/bin/pytest Tests/Connectors/test_first_findings.py -k tap-github

connectors-all: build $(VENV)/pytest.stamp $(patsubst %,.build/%-venv/stamp,tap-github tap-slack singer dlt airbyte)
	$(VENV)/bin/pytest Tests/Connectors

# A connector framework gets a venv of its own, as their requirements clash. What it imports is compiled as it runs.
.build/%-venv/stamp: Tests/requirements/%.txt | $(VENV)/bin/python
	python3 -m venv --clear --without-pip $(@D)
	$(VENV)/bin/pip --python $(@D)/bin/python install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

browser: build $(VENV)/browser.stamp
	@$(ENSURE) chromium
	$(VENV)/bin/pytest Tests/Browser

bench: build $(VENV)/bench.stamp
	@$(ENSURE) wrk valgrind nginx-light default-jre-headless
	PYTHONPATH=Tests $(VENV)/bin/python -m Bench $(ARGS)

soak: build $(VENV)/pytest.stamp
	$(VENV)/bin/pytest -s Tests/Soak

fuzz: packages
	Tests/Fuzz/run $(FUZZ_SECONDS) $(ARGS)

# The leak detector is off because URLSession never frees its shared state. The libraries' tests run apart, as the
# slowed property tests would keep their tasks waiting until a check timed out.
sanitize: packages
	swift test --scratch-path .build/thread --sanitize thread --filter 'PagerServerTests|MockPagerTests'
	ASAN_OPTIONS=detect_leaks=0 swift test --scratch-path .build/address --sanitize address --skip '^MockPager'
	ASAN_OPTIONS=detect_leaks=0 swift test --scratch-path .build/address --sanitize address --filter '^MockPager'

dependent: build
	Tests/Packaging/dependent-package

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -s -m 755 $(BINARY) "$(DESTDIR)$(PREFIX)/bin/mockpager"

dist: build
	name=mockpager-$$($(BINARY) --version | cut -d' ' -f2)-$$(uname -s | tr A-Z a-z)-$$(uname -m) \
	  && rm -rf dist/$$name && install -d dist/$$name \
	  && install -s -m 755 $(BINARY) dist/$$name \
	  && cp -R README.md CHANGELOG.md NOTICE docs data/config.schema.json dist/$$name \
	  && tar -C dist -czf dist/$$name.tar.gz $$name && rm -r dist/$$name && echo dist/$$name.tar.gz

wheel: build $(VENV)/wheel.stamp
	PATH="$(abspath $(VENV))/bin:$$PATH" Sources/Python/build-wheel $(BINARY) dist

python: wheel
	python3 -m venv --clear .build/wheel-venv
	.build/wheel-venv/bin/pip install --quiet --disable-pip-version-check -r Tests/requirements/python.txt dist/mockpager-*.whl
	.build/wheel-venv/bin/pytest Tests/Python

typecheck: packages
	swift build --build-tests $(STRICT_FLAGS)

typecheck-macos: packages .build/ziglang.whl | $(VENV)/bin/python
	$(VENV)/bin/python Tests/Apple/typecheck.py .build/ziglang.whl

# Only its Darwin headers are used, so it is not installed.
.build/ziglang.whl: Tests/requirements/apple.txt | $(VENV)/bin/python
	$(VENV)/bin/pip download --quiet --disable-pip-version-check --dest .build -r $<
	mv .build/ziglang-*.whl $@

lint: $(VENV)/lint.stamp
	@$(ENSURE) shellcheck
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES) docs
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy --strict --cache-dir .build/mypy Sources/Python/mockpager
	git grep -lE '^#!/(usr/)?bin/(env )?(ba)?sh' -- ':!*.md' | xargs shellcheck
	.ci/lint-workflows

format: $(VENV)/lint.stamp
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES) docs
	$(VENV)/bin/ruff format .
	$(VENV)/bin/python Tests/Interop/schema_names.py

# The JSON that stands for data/'s YAML in every product. A test says when it is out of date.
documents: build
	cd data && for file in $$(find * -name '*.yaml' | LC_ALL=C sort); do \
	  printf '%s\t' $$file && $(abspath $(BINARY)) convert $$file || exit; done > ../.build/documents.txt
	mv .build/documents.txt Sources/CAssets

packages:
	@$(ENSURE) pkg-config libmicrohttpd-dev libyaml-dev zlib1g-dev libgnutls28-dev

clean:
	rm -rf .build dist

$(VENV)/bin/python:
	@$(ENSURE) python3-venv
	python3 -m venv $(VENV)

# Python is needed only for tests: each Tests/requirements/NAME.txt is installed when a target first needs it.
$(VENV)/%.stamp: Tests/requirements/%.txt | $(VENV)/bin/python
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
