# make            builds build/bin/judge and its helpers beside it
# make demo       generates the tests and judges right and wrong submissions
# make check      runs the unit tests and a few end-to-end tests, for daily work
# make test       runs all the tests: `make unit`, `make races` and `make e2e`
# make lint       checks format and style; `make format` mends the format
# make coverage   shows the lines that no test reaches
# make fuzz       runs each parser under libFuzzer
# make bench      prints speed and accuracy as ratios
# make install    installs under PREFIX (/usr/local) in DESTDIR; `make uninstall` undoes it
# make deb        packs a Debian package into build/
#
# All but the first install the Debian packages that they lack, through sudo when not root.
# This file builds the programs. The other targets are in the files that it includes at its end.

CFLAGS ?= -O2 -g
JOBS := $(shell nproc)
SUBMAKE = $(MAKE) --no-print-directory -j$(JOBS)

LIBRARIES := glib-2.0 jansson yaml-0.1 libarchive libzip md4c libpcre2-8 libxml-2.0
ONLINE_LIBRARIES := libmicrohttpd gnutls sqlite3 libsodium libcurl
STANDARD := -std=gnu17 -D_GNU_SOURCE
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wmissing-prototypes -Wformat=2
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1
LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,\
	$(shell pkg-config --cflags $(LIBRARIES) $(ONLINE_LIBRARIES) 2>/dev/null))
LIBRARY_LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lmd4c-html -lcsv -lm
ONLINE_LIBS := $(shell pkg-config --libs $(ONLINE_LIBRARIES) 2>/dev/null)
INCLUDES := -iquote judge -iquote . $(LIBRARY_CFLAGS)
COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP

sources_in = $(sort $(shell find $(1) \
	\( -name templates -o -name harnesses -o -name preload \) -prune -o -name '*.c' -print))
PRELOAD_SOURCES := $(wildcard judge/box/preload/*.c)
BOX_SOURCES := $(call sources_in,sandbox)
SHARED_SOURCES := $(addprefix sandbox/,wire.c trusted.c folder.c process.c)
ALL_SOURCES := $(call sources_in,judge)
CLUSTER_SOURCES := $(filter judge/engine/cluster/%,$(ALL_SOURCES))
CLUSTER_LOADER := $(shell grep -l CLUSTER_MODULE $(ALL_SOURCES))
# The parts of the site that need neither SQLite nor HTTP, and that `judge` has too.
OFFLINE_SITE := judge/site/store/text_key.c \
	$(addprefix judge/site/contest/,config/% standings/% clics_time.c \
	public_problem.c trial_run.c)
ONLINE_SOURCES := $(filter-out $(OFFLINE_SITE),$(filter judge/site/%,$(ALL_SOURCES))) \
	$(addprefix judge/cli/,backup.c contest_main.c import.c restore.c serve.c serve_restart.c submit.c)
UNPACK_MAIN := judge/cli/unpack_main.c
UNPACK_SOURCES := $(UNPACK_MAIN) $(SHARED_SOURCES) judge/grading/downloads/platform_file_name.c \
	$(filter judge/base/% judge/problem/formats/archive/%,$(ALL_SOURCES))
JUDGE_SOURCES := $(SHARED_SOURCES) \
	$(filter-out $(CLUSTER_SOURCES) $(ONLINE_SOURCES) $(UNPACK_MAIN),$(ALL_SOURCES))
CONTEST_SOURCES := $(ONLINE_SOURCES) $(filter-out judge/cli/main.c,$(JUDGE_SOURCES))
UNIT_SOURCES := $(call sources_in,tests/unit tests/support) sandbox/log.c $(CLUSTER_SOURCES) \
	$(filter-out judge/cli/%,$(JUDGE_SOURCES))
objects = $(patsubst %.c,build/$(1)/%.o,$(2))
both_objects = $(call objects,objects,$(1)) $(call objects,sanitized,$(1))

.PHONY: all clean have-packages
.DELETE_ON_ERROR:

all: $(addprefix build/bin/,judge judge-box judge-contest judge-unpack judge-cluster.so)

clean:
	rm -rf build

have-packages:
	@.ci/packages check build

# Compiling

# Reading the libraries' headers is a third of a build, so each kind of object has them precompiled.
# The compiler takes the header itself wherever its precompiled form does not fit the flags.
COMMON_HEADERS := glib.h jansson.h math.h stdio.h sys/stat.h
precompiled = $(if $(filter judge/% tests/unit/%,$<),-include build/$(1)/common.h)

define precompile
@mkdir -p $(@D)
@printf '#include <%s>\n' $(COMMON_HEADERS) > $(basename $@)
@$(CC) $(STANDARD) $(LIBRARY_CFLAGS) $(CPPFLAGS) $(1) -MD -MP -MT $@ -x c-header $(basename $@) -o $@
endef

build/objects/common.h.gch: Makefile | have-packages
	$(call precompile,$(CFLAGS))

build/sanitized/common.h.gch: Makefile | have-packages
	$(call precompile,$(CFLAGS) $(SANITIZERS))

build/objects/%.o: %.c build/objects/common.h.gch
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) $(call precompiled,objects) -c $< -o $@

build/sanitized/%.o: %.c build/sanitized/common.h.gch
	@mkdir -p $(@D)
	@echo "  CC  $< (sanitized)"
	@$(COMPILE) $(SANITIZERS) $(call precompiled,sanitized) -c $< -o $@

$(call both_objects,$(CLUSTER_SOURCES)): COMPILE += -fPIC
$(call objects,sanitized,$(CLUSTER_LOADER)): \
	COMPILE += -DCLUSTER_MODULE='"judge-cluster-sanitized.so"'

# The compiler does not list what FILE_EMBED reads, so a source that uses it depends on all the
# files of its folder but the C ones beside it.
embeddable = $(filter-out $(ALL_SOURCES) $(ALL_SOURCES:.c=.h),$(shell find $(1) -type f))
$(foreach source,$(shell grep -lw FILE_EMBED $(ALL_SOURCES)),\
	$(eval $(call both_objects,$(source)): $(call embeddable,$(dir $(source)))))
$(call both_objects,$(shell grep -l build/web.tar $(ONLINE_SOURCES))): build/web.tar

$(call both_objects,$(shell grep -l build/preload.so $(ALL_SOURCES))): build/preload.so

# What makes a runtime a fork server. It is loaded into Python and Java, so CFLAGS, which may ask for
# a sanitizer or for coverage, are not for it. It lies far from their own mappings, which then have
# the addresses that they have in a fresh process.
build/preload.so: $(PRELOAD_SOURCES) $(wildcard judge/box/preload/*.h) sandbox/fork_call.h
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(STANDARD) $(WARNINGS) -iquote judge -iquote . -O2 -U_FORTIFY_SOURCE -s -shared -fPIC \
		-fvisibility=hidden -Wl,-z,now,-Ttext-segment=0x4000000000 $(PRELOAD_SOURCES) -o $@

# The contest's pages, with the parts of Debian's KaTeX and CodeMirror that they use.
build/web.tar: $(shell find judge/site/web -type f) | have-packages
	@mkdir -p $(@D)
	@tar -chf $@ -C judge/site/web --exclude=FROM_DEBIAN . -C /usr/share/javascript \
		$$(from=$$(cat judge/site/web/FROM_DEBIAN); cd /usr/share/javascript && ls -d $$from)

-include $(shell find build/objects build/sanitized -name '*.d' 2>/dev/null)

# Linking

define link
@mkdir -p $(@D)
@echo "  LD  $@"
@$(CC) $(LDFLAGS) $^ $(1) -o $@
endef

# With -rdynamic, the two executables export what judge-cluster.so calls.
build/bin/judge: $(call objects,objects,$(JUDGE_SOURCES))
	$(call link,-rdynamic $(LIBRARY_LIBS))

build/bin/judge-sanitized: $(call objects,sanitized,$(JUDGE_SOURCES))
	$(call link,-rdynamic $(LIBRARY_LIBS) $(SANITIZERS))

build/bin/judge-contest: $(call objects,objects,$(CONTEST_SOURCES))
	$(call link,-rdynamic $(LIBRARY_LIBS) $(ONLINE_LIBS))

build/bin/judge-contest-sanitized: $(call objects,sanitized,$(CONTEST_SOURCES))
	$(call link,-rdynamic $(LIBRARY_LIBS) $(ONLINE_LIBS) $(SANITIZERS))

build/bin/judge-unpack: $(call objects,objects,$(UNPACK_SOURCES))
	$(call link,$(LIBRARY_LIBS))

build/bin/judge-cluster.so: $(call objects,objects,$(CLUSTER_SOURCES))
	$(call link,-shared $(LIBRARY_LIBS) -lnats)

build/bin/judge-cluster-sanitized.so: $(call objects,sanitized,$(CLUSTER_SOURCES))
	$(call link,-shared $(LIBRARY_LIBS) -lnats $(SANITIZERS))

# Static, because a program's peak memory starts from that of the process that started it.
build/bin/judge-box: $(call objects,objects,$(BOX_SOURCES))
	$(call link,-static -lseccomp)

build/bin/unit-tests: $(call objects,sanitized,$(UNIT_SOURCES))
	$(call link,$(LIBRARY_LIBS) -lnats -lcriterion $(SANITIZERS))

build/bin/spawn: build/objects/tests/bench/spawn.o
	$(call link)

build/bin/compare: $(call objects,objects,tests/bench/compare.c \
		$(addprefix judge/engine/check/,compare.c decimal.c difference.c layout.c \
			token_stream.c tolerance.c tolerance_fast_path.c) \
		judge/problem/compare_options.c \
		$(addprefix judge/base/,cpu_clock.c error.c file.c pattern.c \
			saved_text.c text.c))
	$(call link,$(shell pkg-config --libs glib-2.0 libpcre2-8) -lm)

include .ci/checks.mk
include .ci/install.mk
include tests/fuzz/fuzz.mk
include tests/races/races.mk
