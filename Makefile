# make          builds build/bin/judge and its helpers beside it; installs nothing
# make demo     generates the tests and judges right and wrong submissions
# make test     runs the unit tests under ASan and UBSan, then the end-to-end tests
# make lint     checks format and style; `make format` mends the format
# make coverage shows the lines that no test reaches
# make bench    prints speed and accuracy as ratios
#
# All but the first install the Debian packages that they lack, through sudo when not root.

CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3
JOBS := $(shell nproc)
SUBMAKE = $(MAKE) --no-print-directory -j$(JOBS)

LIBRARIES := glib-2.0 jansson yaml-0.1 libarchive md4c libpcre2-8
ONLINE_LIBRARIES := libmicrohttpd sqlite3 libsodium libcurl
STANDARD := -std=gnu17 -D_GNU_SOURCE
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wmissing-prototypes -Wformat=2
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -O1
LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,\
	$(shell pkg-config --cflags $(LIBRARIES) $(ONLINE_LIBRARIES) 2>/dev/null))
LIBRARY_LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lmd4c-html -lcsv -lm
ONLINE_LIBS := $(shell pkg-config --libs $(ONLINE_LIBRARIES) 2>/dev/null)
INCLUDES := -iquote judge -iquote . $(LIBRARY_CFLAGS)
COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP

BOX_SOURCES := $(wildcard sandbox/*.c)
SHARED_SOURCES := $(addprefix sandbox/,wire.c trusted.c folder.c process.c)
CLUSTER_SOURCES := $(wildcard judge/cluster/*.c)
ONLINE_SOURCES := $(wildcard judge/server/*.c judge/online/*.c)
JUDGE_SOURCES := $(SHARED_SOURCES) \
	$(filter-out $(CLUSTER_SOURCES) $(ONLINE_SOURCES),$(wildcard judge/*/*.c))
CONTEST_SOURCES := $(ONLINE_SOURCES) $(filter-out judge/cli/main.c,$(JUDGE_SOURCES))
UNIT_SOURCES := $(wildcard tests/*/*_test.c tests/support/*.c) sandbox/log.c $(CLUSTER_SOURCES) \
	$(filter-out judge/cli/%,$(JUDGE_SOURCES))
SANITIZED := $(addprefix build/bin/judge-,sanitized contest-sanitized cluster-sanitized.so)
objects = $(patsubst %.c,build/$(1)/%.o,$(2))

.PHONY: all demo test test-programs coverage unit e2e lint format bench clean have-packages
.DELETE_ON_ERROR:

all: $(addprefix build/bin/,judge judge-box judge-contest judge-cluster.so)

have-packages:
	@.ci/packages check build

build/objects/%.o: %.c Makefile | have-packages
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) -c $< -o $@

build/sanitized/%.o: %.c Makefile | have-packages
	@mkdir -p $(@D)
	@echo "  CC  $< (sanitized)"
	@$(COMPILE) $(SANITIZERS) -c $< -o $@

$(foreach kind,objects sanitized,build/$(kind)/judge/language/table.o): \
	judge/language/languages.yaml
$(foreach kind,objects sanitized,$(addprefix build/$(kind)/judge/authoring/,template.o handout.o)): \
	$(shell find judge/authoring/templates -type f)
$(foreach kind,objects sanitized,$(call objects,$(kind),$(wildcard judge/function/*.c))): \
	$(wildcard judge/function/drivers/*)

$(foreach kind,objects sanitized,$(addprefix build/$(kind)/judge/classroom/,pages.o class_page.o)): \
	$(wildcard judge/classroom/web/*)
$(foreach kind,objects sanitized,build/$(kind)/judge/gradescope/autograder.o): \
	$(wildcard judge/gradescope/scripts/*)

build/bin/judge: $(call objects,objects,$(JUDGE_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) -rdynamic $^ $(LIBRARY_LIBS) -o $@

# The contest's pages, with the parts of Debian's KaTeX and CodeMirror that they use.
build/web.tar: $(shell find judge/server/web -type f) | have-packages
	@mkdir -p $(@D)
	@tar -chf $@ -C judge/server/web --exclude=FROM_DEBIAN . -C /usr/share/javascript \
		$$(from=$$(cat judge/server/web/FROM_DEBIAN); cd /usr/share/javascript && ls -d $$from)

$(foreach kind,objects sanitized,build/$(kind)/judge/server/assets.o): build/web.tar
$(foreach kind,objects sanitized,build/$(kind)/judge/server/store.o): $(wildcard judge/server/*.sql)

build/bin/judge-contest: $(call objects,objects,$(CONTEST_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) -rdynamic $^ $(LIBRARY_LIBS) $(ONLINE_LIBS) -o $@

build/bin/judge-contest-sanitized: $(call objects,sanitized,$(CONTEST_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) -rdynamic $(SANITIZERS) $^ $(LIBRARY_LIBS) $(ONLINE_LIBS) -o $@

# The executables load this for --cluster, and export to it what it calls.
build/objects/judge/cluster/%.o build/sanitized/judge/cluster/%.o: COMPILE += -fPIC
build/sanitized/judge/cli/clustering.o: COMPILE += -DCLUSTER_MODULE='"judge-cluster-sanitized.so"'

build/bin/judge-cluster.so: $(call objects,objects,$(CLUSTER_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) -shared $^ $(LIBRARY_LIBS) -lnats -o $@

build/bin/judge-cluster-sanitized.so: $(call objects,sanitized,$(CLUSTER_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) $(SANITIZERS) -shared $^ $(LIBRARY_LIBS) -lnats -o $@

# Static, because a program's peak memory starts from that of the process that started it.
build/bin/judge-box: $(call objects,objects,$(BOX_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) -static $^ -lseccomp -o $@

build/bin/unit-tests: $(call objects,sanitized,$(UNIT_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) $(SANITIZERS) $^ $(LIBRARY_LIBS) -lnats -lcriterion -o $@

build/bin/judge-sanitized: $(call objects,sanitized,$(JUDGE_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) -rdynamic $(SANITIZERS) $^ $(LIBRARY_LIBS) -o $@

build/bin/spawn: build/objects/tests/bench/spawn.o
	@$(CC) $(LDFLAGS) $^ -o $@

build/bin/compare: $(call objects,objects,tests/bench/compare.c \
		$(addprefix judge/check/,compare.c difference.c number.c skim.c stream.c) \
		$(addprefix judge/base/,compare_options.c error.c text.c))
	@mkdir -p $(@D)
	@$(CC) $(LDFLAGS) $^ $(shell pkg-config --libs glib-2.0) -lm -o $@

# The second run exits with 1, as it should: most of its submissions are wrong.
demo:
	@.ci/packages install build demo
	@$(SUBMAKE) all
	build/bin/judge gen dungeon-game super-egg-drop jump-game --check
	build/bin/judge run dungeon-game solvers/dungeon_game.c
	build/bin/judge run jump-game tests/programs/demo/* || [ $$? -eq 1 ]

test:
	@.ci/packages install build demo test
	@$(SUBMAKE) test-programs
	@$(SUBMAKE) unit
	@$(SUBMAKE) e2e

test-programs: all build/bin/unit-tests $(SANITIZED)

coverage:
	@.ci/packages install build demo test coverage
	@.ci/coverage

# Without these two settings, Criterion passes a test that leaks and GLib hides the leak.
unit: all build/bin/unit-tests
	ASAN_OPTIONS=abort_on_error=1 G_SLICE=always-malloc build/bin/unit-tests

e2e: all $(SANITIZED)
	$(PYTHON) -m pytest -q -rs -p no:cacheprovider -n 2 --dist loadfile --durations 10 tests/e2e

lint:
	@.ci/packages install build test lint
	@.ci/lint $(STANDARD) $(WARNINGS) $(INCLUDES)

format:
	@.ci/lint --format

bench:
	@.ci/packages install build demo bench
	@$(SUBMAKE) all build/bin/spawn build/bin/compare
	$(PYTHON) tests/bench/bench.py

clean:
	rm -rf build

-include $(wildcard build/*/*/*.d build/*/*/*/*.d)
