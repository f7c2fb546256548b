# Running the judge: the demo, the tests, the linters and the benchmarks.

PYTHON ?= /usr/bin/python3
SANITIZED := $(addprefix build/bin/judge-,sanitized contest-sanitized cluster-sanitized.so)
# One worker more than there are cores, since many tests wait for a limit, a server or a browser.
PYTEST = $(PYTHON) -m pytest -q -rs -p no:cacheprovider -n $(shell expr $(JOBS) + 1)
DAILY_TESTS = $(shell grep '^[a-z]' tests/e2e/daily.txt)

.PHONY: demo check test test-programs coverage unit e2e lint format bench

# The second run exits with 1, as it should: most of its submissions are wrong.
demo:
	@.ci/packages install build demo
	@$(SUBMAKE) all
	build/bin/judge gen dungeon-game super-egg-drop jump-game --check
	build/bin/judge run dungeon-game solvers/dungeon_game.c
	build/bin/judge run jump-game tests/programs/demo/* || [ $$? -eq 1 ]

check:
	@.ci/packages install build demo test
	@$(SUBMAKE) test-programs
	@$(SUBMAKE) unit
	@$(PYTEST) --dist load $(addprefix tests/e2e/,$(DAILY_TESTS))

test:
	@.ci/packages install build demo test
	@$(SUBMAKE) test-programs
	@$(SUBMAKE) unit
	@$(SUBMAKE) races
	@$(SUBMAKE) e2e

# The benchmarks' programs are built too, so that a change cannot break them unseen.
test-programs: all build/bin/unit-tests $(SANITIZED) build/bin/spawn build/bin/compare

coverage:
	@.ci/packages install build demo test coverage
	@.ci/coverage

# Without these two settings, Criterion passes a test that leaks and GLib hides the leak.
# Criterion itself leaks if the suites have different timeouts, so give each 30 seconds.
unit: all build/bin/unit-tests
	ASAN_OPTIONS=abort_on_error=1 G_SLICE=always-malloc build/bin/unit-tests

e2e: all $(SANITIZED)
	$(PYTEST) --dist loadfile --durations 10 tests/e2e

lint:
	@.ci/packages install build test lint
	@.ci/lint $(STANDARD) $(WARNINGS) $(INCLUDES)

format:
	@.ci/lint --format

bench:
	@.ci/packages install build demo bench
	@$(SUBMAKE) all build/bin/spawn build/bin/compare
	$(PYTHON) tests/bench/bench.py
