#include "language/compile/compile.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/words.h"
#include "box/limits.h"
#include "box/work_area.h"
#include "language/compile/build_command.h"
#include "language/compile/executable.h"
#include "language/compile/java_class.h"
#include "language/compile/precompiled.h"
#include "language/compile/quick_link.h"
#include "language/compile/repair.h"
#include "language/detect.h"
#include "language/fork/fork_choice.h"
#include "language/seed/random_seed.h"
#include "language/toolchain.h"

/* What the compiler made, and its log. */
#define CACHED_TYPE "(" BUNDLE_VARIANT_TYPE "s)"

enum {
    MAX_COMPILED_BYTES = 128 * 1024 * 1024,
    WARM_UP_SECONDS = 300,
};

void compilation_clear(Compilation *compilation)
{
    g_clear_pointer(&compilation->toolchain, g_free);
    g_clear_pointer(&compilation->log, g_free);
}

/* The flags that are only there for a faster start, or NULL. */
static char *const *speed_flags(const CompileRequest *request)
{
    return request->many_tests ? request->language->many_tests_flags : NULL;
}

static GChecksum *digest_compiler(const Language *language, const Toolchain *toolchain)
{
    GChecksum *digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, toolchain->identity);
    digest_add_text(digest, toolchain->version);
    digest_add_list(digest, language->compile);
    digest_add_list(digest, language->environment);
    return digest;
}

static char *program_key(const Program *program, const Toolchain *toolchain,
                         const CompileRequest *request)
{
    const Limits *limits = &request->limits;
    g_autoptr(GChecksum) digest = digest_compiler(program->language, toolchain);
    digest_add_text(digest, CACHED_TYPE);
    digest_add_list(digest, program->language->keep);
    digest_add_list(digest, program->language->keep_writable);
    digest_add_list(digest, program->flags);
    digest_add_list(digest, program->source->sources);
    digest_add_text(digest, program->source->entry);
    digest_add_number(digest, limits->cpu_us);
    digest_add_number(digest, limits->memory_kib);
    if (language_is_c_or_cpp(program->language)) {
        repair_add_to_digest(request->lenient, digest);
    }
    digest_add_text(digest, request->libraries.digest);
    for (char *const *jar = request->system_jars; jar && *jar; jar++) {
        digest_add_text(digest, *jar);
        digest_add_stamp_of(digest, *jar);
    }
    bundle_add_to_digest(program->source->files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

static BuildCommand compiler_of(const Program *program, const Bundle *files, const Limits *limits)
{
    const Source *source = program->source;
    return (BuildCommand){
        .values = {program->language, limits, source->sources, program->flags, source->entry},
        .files = files,
        .who = "the compiler",
        .rejection = "rejected it",
    };
}

static Bundle *compile_warm_up(Box *box, const Language *language, char **log, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_text(files, "warm_up", language->warm_up);
    g_autoptr(Source) source = source_lay_out(language, files, error);
    if (!source) {
        return NULL;
    }
    Program program = {.language = language, .source = source};
    Limits limits = limits_for_tool(WARM_UP_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB);
    BuildCommand build_command = compiler_of(&program, source->files, &limits);
    if (!build_command_run(&build_command, box, log, error)) {
        return NULL;
    }
    g_autoptr(Bundle) warm = bundle_new();
    if (!work_area_collect(box, language->warm_files, MAX_COMPILED_BYTES, warm, error)) {
        return NULL;
    }
    return g_steal_pointer(&warm);
}

/* Whatever goes wrong here is no fault of the submission's. */
static Bundle *warm_up(Box *box, const Language *language, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *log = NULL;
    Bundle *warm = compile_warm_up(box, language, &log, &cause);
    if (!warm) {
        error_system(error, "the warm_up program of %s: %s\n%s", language->id, cause->message,
                     log ?: "");
    }
    return warm;
}

/*
 * The compiler's own cache, as the table's program leaves it. No submission ever adds to it.
 * The lock keeps the workers of a batch from all making it at once.
 */
static Bundle *warm_files(Box *box, const Language *language, const Toolchain *toolchain,
                          GError **error)
{
    static GMutex lock;
    if (!language->warm_up) {
        return bundle_new();
    }
    g_autoptr(GChecksum) digest = digest_compiler(language, toolchain);
    digest_add_text(digest, language->warm_up);
    digest_add_list(digest, language->warm_files);
    const char *key = g_checksum_get_string(digest);
    g_mutex_lock(&lock);
    g_autoptr(GVariant) cached = cache_get(key, BUNDLE_VARIANT_TYPE);
    Bundle *files = NULL;
    if (cached) {
        files = bundle_from_variant(cached);
    } else {
        files = warm_up(box, language, error);
        if (files) {
            cache_put(key, bundle_to_variant(files));
        }
    }
    g_mutex_unlock(&lock);
    return files;
}

/* A source can ask its compiler for a library, which the kernel would then refuse to start. */
static bool is_program(const Language *language, const Bundle *made)
{
    const char *command = language->run[0];
    if (g_str_has_prefix(command, "{program}/")) {
        const BundleFile *started = bundle_find(made, command + strlen("{program}/"));
        if (started) {
            return executable_can_start(started->content);
        }
    }
    bool should_make_files = language->keep && language->keep[0];
    return made->len > 0 || !should_make_files;
}

typedef struct {
    Box *box;
    const char *digest;
} CompilerContext;

static bool run_compiler(const BuildCommand *build_command, void *context, char **log,
                         GError **error)
{
    const CompilerContext *compiler = context;
    if (precompiled_try(build_command, compiler->digest, compiler->box, log)) {
        return true;
    }
    if (quick_link_suits(build_command)) {
        return quick_link_build(build_command, compiler->box, log, error);
    }
    return build_command_run(build_command, compiler->box, log, error);
}

static bool log_has(const char *log, const char *words)
{
    return log && strstr(log, words);
}

/*
 * A source that is included under an #if is first left out. If the link then misses a name, the
 * #if was false, and the build is repeated with those sources.
 */
static bool build_c_or_cpp(BuildCommand build_command, const Source *source, RepairOptions options,
                           CompilerContext *compiler, char **log, GError **error)
{
    if (repair_build(&build_command, options, run_compiler, compiler, log, error)) {
        return true;
    }
    if (!source->spare_sources[0] || !log_has(*log, "undefined reference")) {
        return false;
    }
    g_auto(GStrv) all = words_concat(source->sources, source->spare_sources);
    build_command.values.sources = all;
    g_clear_error(error);
    g_autofree char *first_log = g_steal_pointer(log);
    bool built = repair_build(&build_command, options, run_compiler, compiler, log, error);
    if (!built && log_has(*log, "multiple definition")) {
        g_free(*log);
        *log = g_steal_pointer(&first_log);
    }
    return built;
}

/* `placed` is from libraries_place. The included files lie in `included_area`. */
static SearchPaths find_search_paths(const CompileRequest *request, const Bundle *placed,
                                     const char *included_area)
{
    SearchPaths paths = {0};
    if (request->language->layout == LAYOUT_JAVA) {
        paths.jars = words_concat(request->system_jars, NULL);
        search_paths_add_jars(&paths, placed, "{program}");
        search_paths_add_jars(&paths, request->included, included_area);
    } else if (placed->len > 0) {
        search_paths_add_modules(&paths);
    }
    return paths;
}

/* Returns what the compiler made, and sets `log` even if it fails. */
static Bundle *compile_afresh(Box *box, const Program *program, const Toolchain *toolchain,
                              const CompileRequest *request, char **log, GError **error)
{
    const Language *language = program->language;
    g_autoptr(Bundle) files = warm_files(box, language, toolchain, error);
    if (!files) {
        return NULL;
    }
    bundle_put_all(files, program->source->files);
    BuildCommand build_command = compiler_of(program, files, &request->limits);
    g_autoptr(Bundle) libraries = libraries_place(&request->libraries, language);
    g_autofree char *libraries_id = g_strconcat(language->id, " ", request->libraries.digest, NULL);
    g_auto(SearchPaths) search_paths = find_search_paths(request, libraries, "{work}");
    build_command.search_paths = &search_paths;
    build_command.toolchain_id = request->uncached ? NULL : toolchain->identity;
    if (libraries->len > 0) {
        build_command.read_only_files = libraries;
        build_command.read_only_id = libraries_id;
    }
    g_autoptr(GChecksum) digest = digest_compiler(language, toolchain);
    CompilerContext compiler = {box, g_checksum_get_string(digest)};
    bool compiled = false;
    if (language_is_c_or_cpp(language)) {
        RepairOptions options = {request->lenient, speed_flags(request)};
        compiled = build_c_or_cpp(build_command, program->source, options, &compiler, log, error);
    } else {
        compiled = run_compiler(&build_command, &compiler, log, error);
    }
    if (!compiled) {
        return NULL;
    }
    size_t max_bytes = MAX_COMPILED_BYTES + request->data_bytes;
    g_autoptr(Bundle) made = bundle_new();
    g_auto(GStrv) kept = words_concat(language->keep, language->keep_writable);
    if (!work_area_collect(box, kept, max_bytes, made, error)) {
        return NULL;
    }
    if (!is_program(language, made)) {
        error_source(error, "the compiler made no program of it");
        return NULL;
    }
    return g_steal_pointer(&made);
}

/* A program that is mostly one array would push all else out of the cache. */
static bool is_worth_caching(const Bundle *made)
{
    size_t bytes = 0;
    for (size_t index = 0; index < made->len; index++) {
        bytes += g_bytes_get_size(bundle_file(made, index)->content);
    }
    return bytes <= MAX_COMPILED_BYTES;
}

/* Only successes are cached: a failure may have been the machine's. */
static Bundle *build(Box *box, const Program *program, const Toolchain *toolchain,
                     const CompileRequest *request, Compilation *compilation, GError **error)
{
    if (!program->language->compile) {
        return bundle_new();
    }
    g_autoptr(Bundle) made = NULL;
    g_autofree char *log = NULL;
    g_autoptr(GVariant) cached = request->uncached ? NULL : cache_get(program->id, CACHED_TYPE);
    compilation->cached = cached != NULL;
    if (cached) {
        g_autoptr(GVariant) files = NULL;
        g_variant_get(cached, "(@" BUNDLE_VARIANT_TYPE "s)", &files, &log);
        made = bundle_from_variant(files);
    } else {
        made = compile_afresh(box, program, toolchain, request, &log, error);
    }
    if (made && !cached && is_worth_caching(made)) {
        cache_put(program->id,
                  g_variant_new("(@" BUNDLE_VARIANT_TYPE "s)", bundle_to_variant(made), log));
    }
    compilation->log = program_rename_in(program->source, log);
    return g_steal_pointer(&made);
}

static bool assemble(Program *program, const Bundle *made, GError **error)
{
    const Source *source = program->source;
    program->files = bundle_new();
    program->data_files = bundle_new();
    bundle_put_all(program->files, source->files);
    bundle_put_all(program->files, made);
    for (size_t index = 0; index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        if (!language_claims(program->language, file->name)) {
            bundle_put(program->data_files, file->name, file->content);
        }
    }
    for (size_t index = 0; index < made->len; index++) {
        const BundleFile *file = bundle_file(made, index);
        if (work_area_name_matches(program->language->keep_writable, file->name)) {
            bundle_put(program->data_files, file->name, file->content);
        }
    }
    if (program->language->layout == LAYOUT_JAVA) {
        g_autofree char *named = file_stem(source->entry ?: "Main");
        g_autofree char *given = file_stem(source->given_name ?: "Main");
        const char *preferred[] = {named, "Main", given, "Solution", NULL};
        program->entry = java_class_find_main(made, preferred, error);
        return program->entry != NULL;
    }
    program->entry = g_strdup(source->entry);
    return true;
}

static void add_libraries(Program *program, const CompileRequest *request)
{
    g_autoptr(Bundle) placed = libraries_place(&request->libraries, program->language);
    program->search_paths = find_search_paths(request, placed, "{program}");
    if (detect_syntax(program->language) == SYNTAX_PYTHON && program->entry) {
        const char *slash = strrchr(program->entry, '/');
        g_autofree char *folder = g_strndup(program->entry, slash ? slash + 1 - program->entry : 0);
        libraries_remove_copies(&request->libraries, program->files, folder, program->entry);
    }
    bundle_put_all(program->files, placed);
}

static Program *compile(Box *box, const CompileRequest *request, Compilation *compilation,
                        GError **error)
{
    g_auto(Toolchain) toolchain = {0};
    if (!toolchain_identify(request->language, box, &toolchain, error)) {
        return NULL;
    }
    compilation->toolchain = g_strdup(toolchain.version);
    g_autoptr(Program) program = g_new0(Program, 1);
    program->language = request->language;
    g_auto(GStrv) flags = words_concat(speed_flags(request), request->flags);
    program->flags =
        words_concat(flags, random_seed_flags(request->random_seed, request->language));
    program->source = source_lay_out_with(request->language, request->files, request->included,
                                          request->entry, error);
    if (!program->source) {
        return NULL;
    }
    if (request->amend) {
        request->amend(program->source, request->amend_context);
    }
    random_seed_amend_source(request->random_seed, request->language, program->source);
    program->id = program_key(program, &toolchain, request);
    g_autoptr(Bundle) made = build(box, program, &toolchain, request, compilation, error);
    if (request->lenient) {
        program->missing_return = repair_find_missing_return(compilation->log);
    }
    if (!made || !assemble(program, made, error)) {
        return NULL;
    }
    add_libraries(program, request);
    random_seed_amend_program(request->random_seed, program);
    fork_choice_add_to_program(program, toolchain.identity);
    return g_steal_pointer(&program);
}

/* Flags for speed must not cost a verdict: huge arrays cannot be linked statically. */
static bool may_link_plainly(const CompileRequest *request, const Compilation *compilation)
{
    return speed_flags(request) && log_has(compilation->log, "ld returned");
}

/* Java's errors would quote the changed lines, and the change itself may be what is wrong. */
static void explain_without_seed(Box *box, const CompileRequest *request, Compilation *compilation,
                                 GError **error)
{
    CompileRequest unseeded = *request;
    unseeded.random_seed = NULL;
    g_clear_error(error);
    compilation_clear(compilation);
    g_autoptr(Program) program = compile(box, &unseeded, compilation, error);
    if (program) {
        error_input(error, "it compiles as it is, but not with this problem's random_seed");
    }
}

Program *compile_program(Box *box, const CompileRequest *request, Compilation *compilation,
                         GError **error)
{
    gint64 start_us = g_get_monotonic_time();
    Program *program = compile(box, request, compilation, error);
    if (!program && may_link_plainly(request, compilation)) {
        CompileRequest plain = *request;
        plain.many_tests = false;
        g_clear_error(error);
        compilation_clear(compilation);
        program = compile(box, &plain, compilation, error);
    }
    if (!program && request->random_seed && request->language->keep) {
        explain_without_seed(box, request, compilation, error);
    }
    compilation->wall_ms = (g_get_monotonic_time() - start_us) / 1000.0;
    compilation->ok = program != NULL;
    return program;
}
