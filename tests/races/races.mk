# The threaded code under ThreadSanitizer. The tests are in tests/e2e/project/test_races.py.

# Unoptimised and with line numbers alone, which builds soonest.
TSAN := -fsanitize=thread -O0 -g1
TSAN_PROGRAMS := $(addprefix build/bin/,judge-tsan judge-contest-tsan judge-cluster-tsan.so \
	canary-tsan)
ANNOTATIONS := tests/races/glib_annotations.c
ANNOTATIONS_OBJECT := $(call objects,objects,$(ANNOTATIONS))

# All of GLib goes into each executable, which exports it and the wrappers to the cluster's module.
WRAPS = $$(nm $(ANNOTATIONS_OBJECT) | sed -n 's/.* T __wrap_/-Wl,--wrap=/p')
TSAN_LIBS = $(TSAN) -rdynamic $(WRAPS) \
	-Wl,--whole-archive -l:libglib-2.0.a -Wl,--no-whole-archive \
	$(filter-out -lglib-2.0,$(LIBRARY_LIBS))

.PHONY: races

races: build/bin/judge-box build/bin/judge-unpack $(TSAN_PROGRAMS)
	$(PYTEST) --dist load -m races tests/e2e/project/test_races.py

build/tsan/common.h.gch: build/objects/common.h.gch
	$(call precompile,$(TSAN))

# The plain object is a prerequisite because it stands for the headers and the embedded files.
build/tsan/%.o: %.c build/objects/%.o build/tsan/common.h.gch
	@mkdir -p $(@D)
	@echo "  CC  $< (tsan)"
	@$(CC) $(STANDARD) $(INCLUDES) $(CPPFLAGS) $(TSAN) $(TSAN_CFLAGS) $(call precompiled,tsan) \
		-c $< -o $@

$(call objects,tsan,$(CLUSTER_SOURCES)): TSAN_CFLAGS := -fPIC
$(call objects,tsan,$(CLUSTER_LOADER)): TSAN_CFLAGS := -DCLUSTER_MODULE='"judge-cluster-tsan.so"'

.SECONDARY: $(call objects,objects,tests/races/canary.c)

build/bin/judge-tsan: $(call objects,tsan,$(JUDGE_SOURCES)) $(ANNOTATIONS_OBJECT)
	$(call link,$(TSAN_LIBS))

build/bin/judge-contest-tsan: $(call objects,tsan,$(CONTEST_SOURCES)) $(ANNOTATIONS_OBJECT)
	$(call link,$(TSAN_LIBS) $(ONLINE_LIBS))

build/bin/judge-cluster-tsan.so: $(call objects,tsan,$(CLUSTER_SOURCES)) | $(ANNOTATIONS_OBJECT)
	$(call link,-shared $(TSAN) $(WRAPS) -lnats)

build/bin/canary-tsan: $(call objects,tsan,tests/races/canary.c) $(ANNOTATIONS_OBJECT)
	$(call link,$(TSAN_LIBS))
