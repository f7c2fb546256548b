# Fuzzing the parsers, and replaying their seeds and past findings. See docs/architecture.md.

FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/targets/*.c)))
FUZZ_SECONDS ?= 120
FUZZ_CC ?= clang
FUZZ_FLAGS ?=

FUZZ_SOURCES := $(addprefix tests/fuzz/,fuzz.c pack.c parts.c server.c stand_in_box.c) \
	$(wildcard tests/fuzz/targets/*.c) $(CLUSTER_SOURCES) \
	$(filter-out judge/cli/% judge/box/box.c,$(CONTEST_SOURCES))
FUZZ_LIBS := $(LIBRARY_LIBS) $(ONLINE_LIBS) -lnats
FUZZ_INPUTS := $(wildcard tests/fuzz/seeds/*/* tests/fuzz/findings/*/*)

.PHONY: fuzz replay

# The sanitized object is a prerequisite because it stands for the files that a source embeds.
build/fuzzing/%.o: %.c build/sanitized/%.o
	@mkdir -p $(@D)
	@echo "  CC  $< (fuzzing)"
	@$(FUZZ_CC) $(STANDARD) $(INCLUDES) $(CPPFLAGS) -g $(SANITIZERS) -fsanitize=fuzzer-no-link \
		-c $< -o $@

build/bin/fuzzer: $(call objects,fuzzing,$(FUZZ_SOURCES) tests/fuzz/libfuzzer.c)
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(FUZZ_CC) $(LDFLAGS) $(SANITIZERS) -fsanitize=fuzzer $^ $(FUZZ_LIBS) -o $@

build/bin/replay: $(call objects,sanitized,$(FUZZ_SOURCES) tests/fuzz/replay.c)
	$(call link,$(FUZZ_LIBS) $(SANITIZERS))

# The server reads this file to hand it to a box, though the stand-in never runs it.
build/bin/fuzzer build/bin/replay: | build/bin/judge-unpack

.SECONDARY: $(call objects,sanitized,$(FUZZ_SOURCES) tests/fuzz/libfuzzer.c)

test-programs: build/bin/replay
unit: replay

replay: build/bin/replay
	@G_SLICE=always-malloc build/bin/replay $(FUZZ_INPUTS)

# The targets' files are in memory, where writing them is quick. The server's leaks are looked for
# only at the end, since a connection's thread that is just exiting looks like one.
fuzz:
	@.ci/packages install build fuzz
	@$(SUBMAKE) build/bin/fuzzer
	@set -e; export TMPDIR="$$(mktemp -d -p /dev/shm)"; trap 'rm -rf "$$TMPDIR"' EXIT; \
	for target in $(FUZZ_TARGETS); do \
		echo "  FUZZ  $$target"; \
		mkdir -p build/fuzz/$$target; \
		FUZZ_TARGET=$$target G_SLICE=always-malloc build/bin/fuzzer -verbosity=0 \
			-max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 -malloc_limit_mb=512 \
			-entropic_scale_per_exec_time=1 -print_funcs=0 -print_final_stats=1 \
			-dict=tests/fuzz/dictionaries/$$target -artifact_prefix=build/fuzz/$$target- \
			-detect_leaks=$$(case $$target in request | course) echo 0;; *) echo 1;; esac) \
			$(FUZZ_FLAGS) build/fuzz/$$target tests/fuzz/seeds/$$target; \
	done
