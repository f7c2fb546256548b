#include "engine/unit_tests/native/compiler.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "base/words.h"
#include "box/work_area.h"
#include "engine/unit_tests/native/first_header.h"
#include "language/toolchain.h"

#define CACHED_TYPE "(ays)"

enum { MAX_MADE_BYTES = 128 * 1024 * 1024, MAX_LOG_BYTES = COMPILE_LOG_MIB * 1024 * 1024 };

void native_step_clear(NativeStep *step)
{
    g_clear_pointer(&step->arguments, g_strfreev);
    g_clear_pointer(&step->flags, g_strfreev);
}

static GChecksum *digest_tools(const NativeStep *step)
{
    GChecksum *digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "native suite " CACHED_TYPE);
    toolchain_add_to_digest(step->language, digest);
    digest_add_list(digest, step->language->compile);
    digest_add_list(digest, step->language->environment);
    if (step->installed) {
        digest_add_stamp_of(digest, step->installed);
    }
    return digest;
}

char *native_step_key(const NativeStep *step)
{
    g_autoptr(GChecksum) digest = digest_tools(step);
    digest_add_text(digest, step->first_header);
    digest_add_list(digest, step->arguments);
    digest_add_list(digest, step->flags);
    digest_add_number(digest, step->limits.cpu_us);
    digest_add_number(digest, step->limits.memory_kib);

    bundle_add_to_digest(step->files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

/* With -I, an author's file could stand in for a header of the system's. */
static GStrv search_only_for_quotes(char *const *command)
{
    GStrv changed = g_strdupv((char **)command);
    for (char **word = changed; *word; word++) {
        if (strcmp(*word, "-I.") == 0 || strcmp(*word, "-Iinclude") == 0) {
            g_autofree char *old = *word;
            *word = g_strconcat("-iquote", old + strlen("-I"), NULL);
        }
    }
    return changed;
}

static char *read_log(int fd)
{
    g_autoptr(GBytes) written = file_read_start(fd, MAX_LOG_BYTES);
    size_t size = 0;
    const char *text = written ? g_bytes_get_data(written, &size) : NULL;
    return g_strchomp(text_inert(text ?: "", (gssize)size));
}

/* A compiler that cannot use the precompiled header reads the text that lies beside it. */
static bool run_with_first_header(const NativeStep *step, BuildCommand command, Box *box,
                                  char **printed, GError **error)
{
    g_autoptr(GChecksum) tools = digest_tools(step);
    guint64 inode = 0;
    g_autofree char *path =
        first_header_obtain(&command, step->first_header, step->first_header_files,
                            g_checksum_get_string(tools), box, &inode);
    g_autofree char *text = g_strdup_printf("#include \"%s\"\n", step->first_header);
    g_autoptr(Bundle) beside = bundle_new();
    bundle_put_text(beside, "precompiled.h", text);
    BoxHostFile precompiled = {path, inode, "precompiled.h.gch"};
    char *header = (char *)step->first_header;
    if (path) {
        header = "{program}/precompiled.h";
        command.read_only_files = beside;
        command.host_file = &precompiled;
    }
    g_auto(GStrv) flags = words_concat((char *[]){"-include", header, NULL}, step->flags);
    command.values.flags = flags;
    return build_command_run(&command, box, printed, error);
}

GBytes *native_step_run(const NativeStep *step, Box *box, char **log, GError **error)
{
    auto_fd messages = file_in_memory(error);
    if (messages < 0) {
        return NULL;
    }
    g_auto(GStrv) command = search_only_for_quotes(step->language->compile);
    Language language = *step->language;
    language.compile = command;
    BuildCommand build_command = {
        .values = {&language, &step->limits, step->arguments, step->flags, ""},
        .files = step->files,
        .who = "the compiler",
        .rejection = "rejected it",
        .environment = (char *[]){"LC_ALL=C", NULL},
        .error_fd = &messages,
    };
    g_autofree char *printed = NULL;
    bool is_built = step->first_header
                        ? run_with_first_header(step, build_command, box, &printed, error)
                        : build_command_run(&build_command, box, &printed, error);
    g_free(*log);
    *log = read_log(messages);
    if (!is_built) {
        return NULL;
    }
    auto_fd made = work_area_open(box, language.keep[0]);
    GBytes *content = made < 0 ? NULL : file_read_fd(made, "", MAX_MADE_BYTES, NULL);
    if (!content) {
        error_source(error, "the compiler made nothing of it, or more than %d MiB",
                     MAX_MADE_BYTES >> 20);
    }
    return content;
}

GBytes *native_step_recall(const char *key, char **note)
{
    g_autoptr(GVariant) cached = cache_get(key, CACHED_TYPE);
    if (!cached) {
        return NULL;
    }
    g_autoptr(GVariant) made = NULL;
    g_variant_get(cached, "(@ays)", &made, note);
    return g_variant_get_data_as_bytes(made);
}

void native_step_remember(const char *key, GBytes *made, const char *note)
{
    GVariant *bytes = g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, made, TRUE);
    cache_put(key, g_variant_new("(@ays)", bytes, note));
}
