#include "language/compile/makefile.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/saved_text.h"
#include "base/words.h"
#include "box/work_area.h"
#include "language/compile/build_command.h"
#include "language/compile/executable.h"
#include "language/lexer/tokens.h"
#include "language/seed/random_seed.h"
#include "language/toolchain.h"

/* The program, and make's log. */
#define CACHED_TYPE "(ays)"
#define WRAPPERS ".compilers"

enum { MAX_PROGRAM_BYTES = 128 * 1024 * 1024 };

static const Language MAKE = {
    .id = "make",
    .name = "make",
    .compile = (char *[]){"make", "--always-make", "--silent", NULL},
    .environment = (char *[]){"PATH={work}/" WRAPPERS ":" BOX_CONFIG_PATH, NULL},
};

/* A submission holds no empty folders, so one such as obj/ is made when it is written to. */
static const char MAKE_OUTPUT_FOLDER[] =
    "previous=\n"
    "for word; do\n"
    "    case $previous:$word in -o:*/* | -MF:*/*) mkdir -p -- \"${word%/*}/\" ;; esac\n"
    "    previous=$word\n"
    "done\n";

/* In the order in which make prefers them. */
static const char *const MAKEFILE_NAMES[] = {"GNUmakefile", "makefile", "Makefile", NULL};

static bool is_makefile(const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    return g_strv_contains(MAKEFILE_NAMES, base) || g_str_has_suffix(base, ".mk");
}

/* A Makefile may name the compiler itself, so the flags go into commands that stand in for it. */
static void add_wrappers(Bundle *files, char *const *flags)
{
    static const char *const COMPILERS[][2] = {
        {"cc", "gcc"},  {"gcc", "gcc"}, {"clang", "gcc"},
        {"c++", "g++"}, {"g++", "g++"}, {"clang++", "g++"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(COMPILERS); index++) {
        g_autofree char *name = g_strconcat(WRAPPERS "/", COMPILERS[index][0], NULL);
        g_autoptr(GString) script = g_string_new(NULL);
        g_string_printf(script, "#!/bin/sh\n%sPATH=" BOX_CONFIG_PATH " exec %s \"$@\"",
                        MAKE_OUTPUT_FOLDER, COMPILERS[index][1]);
        for (char *const *flag = flags; flag && *flag; flag++) {
            g_autofree char *word = g_shell_quote(*flag);
            /* make may work in any folder, and HOME is the top one. */
            const char *folder = strcmp(*flag, RANDOM_SEED_HEADER) == 0 ? "\"$HOME\"/" : "";
            g_string_append_printf(script, " %s%s", folder, word);
        }
        bundle_put_text(files, name, g_string_append_c(script, '\n')->str);
    }
}

/* The ".d" files that compilers write name the headers of another machine. */
static bool is_built(const BundleFile *file, const char *made)
{
    return strcmp(file->name, made) == 0 || executable_is_elf(file->content) ||
           g_strv_contains((const char *[]){"o", "d", "gch", NULL}, file_extension(file->name));
}

/* Whatever was built elsewhere is left out, so that it is the sources that are judged. */
static void add_files(Bundle *laid, const Bundle *files, const char *made)
{
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_text = is_makefile(file->name) || tokens_syntax_of(file->name) == SYNTAX_C;
        g_autoptr(GBytes) content =
            is_text ? saved_text_clean_source(file->content) : g_bytes_ref(file->content);
        if (!is_built(file, made)) {
            bundle_put(laid, file->name, content);
        }
    }
}

/* The index in MAKEFILE_NAMES of the last that `files` has, or -1. `files` may be NULL. */
static int find_last_makefile(const Bundle *files)
{
    int last = -1;
    for (int index = 0; files && MAKEFILE_NAMES[index]; index++) {
        if (bundle_find(files, MAKEFILE_NAMES[index])) {
            last = index;
        }
    }
    return last;
}

static Bundle *lay_out(const CompileRequest *request, const char *made, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    add_files(files, request->files, made);
    /* The author's must not be preferred to the problem's own. */
    int included = find_last_makefile(request->included);
    for (int index = 0; index < included; index++) {
        bundle_remove(files, MAKEFILE_NAMES[index]);
    }
    add_files(files, request->included, made);
    if (find_last_makefile(files) < 0) {
        error_source(error, "there is no Makefile; this problem needs one that makes \"%s\"", made);
        return NULL;
    }
    return g_steal_pointer(&files);
}

static GVariant *run_make(Box *box, const Bundle *files, const Limits *limits, const char *made,
                          char **log, GError **error)
{
    BuildCommand build_command = {
        .values = {.language = &MAKE, .limits = limits},
        .files = files,
        .who = "make",
        .rejection = "failed",
    };
    if (!build_command_run(&build_command, box, log, error)) {
        return NULL;
    }
    auto_fd fd = work_area_open(box, made);
    g_autoptr(GBytes) program = fd < 0 ? NULL : file_read_fd(fd, made, MAX_PROGRAM_BYTES, NULL);
    if (!program || !executable_is_elf(program)) {
        error_source(error, "make left no program named \"%s\" (of at most %d MiB)", made,
                     MAX_PROGRAM_BYTES >> 20);
        return NULL;
    }
    return g_variant_ref_sink(g_variant_new(
        "(@ays)", g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, program, TRUE), *log));
}

static char *program_key(const Bundle *files, const Toolchain *toolchain, const char *made)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "make" CACHED_TYPE);
    digest_add_text(digest, toolchain->identity);
    digest_add_text(digest, made);
    bundle_add_to_digest(files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

static Program *assemble(const CompileRequest *request, const Bundle *files, GVariant *built,
                         const char *key)
{
    g_autoptr(GVariant) bytes = g_variant_get_child_value(built, 0);
    g_autoptr(GBytes) executable = g_variant_get_data_as_bytes(bytes);
    Program *program = g_new0(Program, 1);
    program->id = g_strdup(key);
    program->language = request->language;
    program->source = g_new0(Source, 1);
    program->source->files = g_ptr_array_ref((Bundle *)files);
    program->files = bundle_new();
    program->data_files = bundle_new();
    bundle_put(program->files, "a.out", executable);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!language_claims(request->language, file->name) &&
            !g_str_has_prefix(file->name, WRAPPERS "/")) {
            bundle_put(program->data_files, file->name, file->content);
        }
    }
    random_seed_amend_program(request->random_seed, program);
    return program;
}

Program *makefile_build(Box *box, const CompileRequest *request, const char *made,
                        Compilation *compilation, GError **error)
{
    gint64 start_us = g_get_monotonic_time();
    g_auto(Toolchain) toolchain = {0};
    if (toolchain_missing_tool(&MAKE)) {
        error_input(error, "make is not installed; fix: sudo apt-get install make");
        return NULL;
    }
    if (!toolchain_identify(request->language, box, &toolchain, error)) {
        return NULL;
    }
    compilation->toolchain = g_strdup(toolchain.version);
    g_autoptr(Bundle) files = lay_out(request, made, error);
    if (!files) {
        return NULL;
    }
    g_auto(GStrv) flags =
        words_concat(request->flags, random_seed_flags(request->random_seed, request->language));
    add_wrappers(files, flags);
    random_seed_add_files(request->random_seed, request->language, files);
    g_autofree char *key = program_key(files, &toolchain, made);
    g_autoptr(GVariant) built = cache_get(key, CACHED_TYPE);
    compilation->cached = built != NULL;
    if (built) {
        g_variant_get_child(built, 1, "s", &compilation->log);
    } else {
        built = run_make(box, files, &request->limits, made, &compilation->log, error);
    }
    if (built && !compilation->cached) {
        cache_put(key, built);
    }
    compilation->ok = built != NULL;
    compilation->wall_ms = (g_get_monotonic_time() - start_us) / 1000.0;
    return built ? assemble(request, files, built, key) : NULL;
}
