/*
 * The cache holds a record for each compiler and set of flags, which lists the system's files that
 * the header reads. The header itself is under a key made of those files' stamps, so an upgrade of
 * any of them leaves the old header unused.
 */
#include "language/compile/precompiled.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "box/limits.h"
#include "box/work_area.h"
#include "language/compile/precompiled_fit.h"

#include <unistd.h>

/* The time after which a newly started judge may build the header, and the files that it reads. */
#define RECORD_TYPE "(xaay)"

#define SEARCH_VARIABLE "CPLUS_INCLUDE_PATH"
#define GCC_MAGIC "gpch"

/* The compiler opens this only if it refuses the precompiled header, or is asked for it twice. */
#define STAND_IN "#include <judge/compile this as usual>\n"

enum {
    EXPECTED_BYTES = 128 * 1024 * 1024,
    MAX_LIST_BYTES = 1024 * 1024,
    BUILD_SECONDS = 60,
    MAX_WHOLE_LOG_BYTES = 8 * 1024, /* a much longer log is cut in the middle */

    /* A build costs about what four sources save. */
    SOURCES_BEFORE_BUILD = 3,

    /* Under tighter limits, whether a source compiles would depend on what the cache holds. */
    MIN_SECONDS = 10,
    MIN_MEMORY_MIB = 512,
};

typedef struct {
    const Language *language;
    GStrv flags;
    char *key; /* of the record */

    gint64 due_us; /* 0 without a record */
    GStrv reads;

    char *path; /* NULL unless it is in the cache */
    guint64 inode;
} PrecompiledHeader;

static void header_clear(PrecompiledHeader *header)
{
    g_strfreev(header->flags);
    g_free(header->key);
    g_strfreev(header->reads);
    g_free(header->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrecompiledHeader, header_clear)

/* The folders' stamps show a new file, which may hide another or answer a __has_include. */
static char *file_key(const PrecompiledHeader *header)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, header->key);
    digest_add_stamp_of(digest, "/usr/local/include");
    for (char **path = header->reads; *path; path++) {
        g_autofree char *folder = g_path_get_dirname(*path);
        digest_add_stamp_of(digest, *path);
        digest_add_stamp_of(digest, folder);
    }
    return g_strdup(g_checksum_get_string(digest));
}

static bool look_up(PrecompiledHeader *header)
{
    g_autoptr(GVariant) record = cache_get(header->key, RECORD_TYPE);
    if (!record) {
        return false;
    }
    g_strfreev(header->reads);
    g_variant_get(record, "(x^aay)", &header->due_us, &header->reads);
    g_autofree char *key = file_key(header);
    header->path = cache_find_file(key, &header->inode);
    return header->path != NULL;
}

static void write_record(const PrecompiledHeader *header)
{
    cache_put(header->key,
              g_variant_new("(x^aay)", header->due_us, header->reads ?: (char *[]){NULL}));
}

/* A judge that is run once, on a few sources, would only lose by it. */
static bool is_worth_building(const PrecompiledHeader *header)
{
    static gsize first_source_us;
    static gint sources;
    if (g_once_init_enter(&first_source_us)) {
        g_once_init_leave(&first_source_us, g_get_real_time());
    }
    bool wanted_before = header->due_us > 0 && (gsize)header->due_us < first_source_us;
    return g_atomic_int_add(&sources, 1) >= SOURCES_BEFORE_BUILD || wanted_before;
}

/* The absolute paths in a rule for make. NULL if there are none, or any is escaped. */
static GStrv read_rule(int fd)
{
    g_autoptr(GBytes) rule = fd < 0 ? NULL : file_read_fd(fd, "", MAX_LIST_BYTES, NULL);
    if (!rule) {
        return NULL;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(rule, NULL), g_bytes_get_size(rule));
    g_auto(GStrv) words = g_strsplit_set(text ?: "", " \n", -1);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        if (**word == '/' && !file_is_regular(*word)) {
            return NULL;
        }
        if (**word == '/') {
            g_strv_builder_add(paths, *word);
        }
    }
    g_auto(GStrv) list = g_strv_builder_end(paths);
    return list[0] ? g_steal_pointer(&list) : NULL;
}

/* A warning from the header itself would be missing from every program's log. */
static bool run_compiler(const PrecompiledHeader *header, Box *box)
{
    static char *const SOURCES[] = {"-c", "-MD", "-MF", "reads", "-x", "c++-header", "all.h", NULL};
    g_autofree char *line =
        g_strdup_printf("#include <%s>\n", header->language->precompiled_header);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_text(files, "all.h", line);
    Limits limits = limits_for_tool(BUILD_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB);
    BuildCommand build_command = {
        .values = {header->language, &limits, SOURCES, header->flags, "all.h"},
        .files = files,
        .who = "the compiler",
    };
    g_autofree char *log = NULL;
    return build_command_run(&build_command, box, &log, NULL) && *log == '\0';
}

/* Other compilers take the same options, but would never look for the result. */
static bool is_from_gcc(int fd)
{
    char magic[sizeof GCC_MAGIC] = "";
    return pread(fd, magic, strlen(GCC_MAGIC), 0) > 0 && strcmp(magic, GCC_MAGIC) == 0;
}

/* Nothing of any submission is in the box meanwhile. */
static bool build(PrecompiledHeader *header, Box *box)
{
    if (!run_compiler(header, box)) {
        return false;
    }
    auto_fd made = work_area_open(box, header->language->keep[0]);
    auto_fd rule = work_area_open(box, "reads");
    g_strfreev(header->reads);
    header->reads = read_rule(rule);
    if (!header->reads || !is_from_gcc(made)) {
        return false;
    }
    g_autofree char *key = file_key(header);
    /* If the cache cannot find what it was just given, that counts as a failed build. */
    if (cache_put_file(key, made)) {
        header->path = cache_find_file(key, &header->inode);
    }
    return header->path != NULL;
}

/* Finds or builds the header. If another worker is building it, this one does not wait. */
static bool obtain(PrecompiledHeader *header, Box *box)
{
    if (look_up(header)) {
        return true;
    }
    bool worth_it = is_worth_building(header);
    if (!worth_it && header->due_us > 0) {
        return false;
    }
    /* Even if it is not worth building, a record is written, to tell the next judge that it is. */
    auto_fd claim = cache_claim(header->key, EXPECTED_BYTES);
    if (claim < 0) {
        return false;
    }
    if (look_up(header)) {
        return true; /* another finished it meanwhile */
    }
    if (header->due_us > g_get_real_time()) {
        return false;
    }
    if (header->due_us == 0) {
        header->due_us = g_get_real_time();
    }
    if (worth_it && !build(header, box)) {
        header->due_us = g_get_real_time() + G_TIME_SPAN_DAY;
    }
    write_record(header);
    return header->path != NULL;
}

/* A message about a header would trace it to the precompiled one's source, not to the author's. */
static bool compile_with(const PrecompiledHeader *header, BuildCommand build_command, Box *box,
                         char **log)
{
    const char *name = header->language->precompiled_header;
    g_autofree char *compiled_name = g_strconcat(name, ".gch", NULL);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_text(files, name, STAND_IN);
    build_command.read_only_files = files;
    build_command.host_file = &(BoxHostFile){header->path, header->inode, compiled_name};
    build_command.environment = (char *[]){SEARCH_VARIABLE "={program}", NULL};
    if (build_command_run(&build_command, box, log, NULL) && strlen(*log) < MAX_WHOLE_LOG_BYTES &&
        !strstr(*log, "included from")) {
        return true;
    }
    g_clear_pointer(log, g_free);
    return false;
}

static bool is_offered(const Language *language, const Limits *limits)
{
    bool has_header = language->precompiled_header && *language->precompiled_header;
    bool keeps_a_file = language->keep && language->keep[0];
    bool sets_search = g_environ_getenv(language->environment, SEARCH_VARIABLE) != NULL;
    bool has_room = limits->cpu_us >= MIN_SECONDS * G_USEC_PER_SEC &&
                    limits->memory_kib >= MIN_MEMORY_MIB * 1024;
    return has_header && keeps_a_file && !sets_search && has_room;
}

static char *record_key(const PrecompiledHeader *header, const char *compiler)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, RECORD_TYPE);
    digest_add_text(digest, compiler);
    digest_add_text(digest, header->language->precompiled_header);
    digest_add_list(digest, header->flags);
    return g_strdup(g_checksum_get_string(digest));
}

bool precompiled_try(const BuildCommand *build_command, const char *compiler, Box *box, char **log)
{
    const Language *language = build_command->values.language;
    if (!is_offered(language, build_command->values.limits) ||
        !precompiled_fit_check(build_command, language->precompiled_header)) {
        return false;
    }
    g_auto(PrecompiledHeader) header = {
        .language = language, .flags = precompiled_fit_flags(build_command->values.flags)};
    header.key = record_key(&header, compiler);
    if (!obtain(&header, box) || precompiled_fit_is_shadowed(build_command->files, header.reads)) {
        return false;
    }
    return compile_with(&header, *build_command, box, log);
}
