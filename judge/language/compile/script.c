#include "language/compile/script.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/saved_text.h"
#include "box/work_area.h"
#include "language/compile/build_command.h"

enum { MAX_BUILT_BYTES = 256 * 1024 * 1024 };

/* Through the shell, which takes a script without "#!" for its own. It may start any runtime. */
static const Language SCRIPT = {
    .id = "script",
    .name = "script",
    .compile = (char *[]){"sh", "-c", "./build", NULL},
    .run = (char *[]){"sh", "-c", "exec \"$0\" \"$@\"", "{work}/run", NULL},
    .environment = (char *[]){"OPENSSL_CONF=/dev/null", NULL},
    .harmless_calls = (char *[]){"socket", NULL},
};

static bool is_lone_script(const Bundle *files)
{
    return files->len == 1 && strcmp(file_extension(bundle_file(files, 0)->name), "sh") == 0;
}

bool script_recognises(const Bundle *files)
{
    return bundle_find(files, "build") || bundle_find(files, "run") || is_lone_script(files);
}

/* Its "#!" may come after a byte-order mark. */
static bool is_script(const char *name, GBytes *content)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(content, &size);
    if (size == 0 || memchr(text, '\0', size)) {
        return false;
    }
    if (strcmp(name, "run") == 0 || strcmp(name, "build") == 0) {
        return true;
    }
    return memmem(text, MIN(size, strlen("\xef\xbb\xbf#!")), "#!", strlen("#!")) != NULL;
}

/* Scripts are cleaned, since a shell takes the CR of CRLF for part of a word. */
static Bundle *lay_out(const Bundle *files)
{
    Bundle *laid = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        const char *name = is_lone_script(files) ? "run" : file->name;
        if (is_script(name, file->content)) {
            g_autoptr(GBytes) clean = saved_text_clean(file->content);
            bundle_put(laid, name, clean);
        } else {
            bundle_put(laid, name, file->content);
        }
    }
    return laid;
}

static Bundle *run_build(Box *box, const Bundle *files, const Limits *limits, char **log,
                         GError **error)
{
    BuildCommand build_command = {
        .values = {.language = &SCRIPT, .limits = limits},
        .files = files,
        .who = "its build script",
    };
    if (!build_command_run(&build_command, box, log, error)) {
        return NULL;
    }
    g_autoptr(Bundle) built = bundle_new();
    if (!work_area_collect(box, (char *[]){"*", NULL}, MAX_BUILT_BYTES, built, error)) {
        return NULL;
    }
    return g_steal_pointer(&built);
}

/* A script may use any tool, so the key has the time at which one was last installed. */
static char *program_key(const Bundle *files)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    struct stat tools = {0};
    stat("/usr/bin", &tools);
    digest_add_text(digest, "script");
    digest_add_number(digest, tools.st_mtime);
    bundle_add_to_digest(files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

static Bundle *build(Box *box, const Bundle *files, const char *key, const Limits *limits,
                     char **log, GError **error)
{
    g_autoptr(GVariant) cached = cache_get(key, BUNDLE_VARIANT_TYPE);
    if (cached) {
        return bundle_from_variant(cached);
    }
    Bundle *built = run_build(box, files, limits, log, error);
    if (built) {
        cache_put(key, bundle_to_variant(built));
    }
    return built;
}

/* All its files go into the working folder, where both ./x and $(dirname $0)/x find them. */
Program *script_build(Box *box, const Bundle *files, const Limits *limits, char **log,
                      GError **error)
{
    g_autoptr(Bundle) laid = lay_out(files);
    g_autoptr(Program) program = g_new0(Program, 1);
    program->id = program_key(laid);
    program->language = &SCRIPT;
    program->source = g_new0(Source, 1);
    program->source->files = g_ptr_array_ref(laid);
    program->files = bundle_new();
    if (bundle_find(laid, "build")) {
        program->data_files = build(box, laid, program->id, limits, log, error);
    } else {
        program->data_files = g_ptr_array_ref(laid);
    }
    if (!program->data_files) {
        return NULL;
    }
    if (!bundle_find(program->data_files, "run")) {
        error_source(error, "its build script left no file named \"run\"");
        return NULL;
    }
    return g_steal_pointer(&program);
}
