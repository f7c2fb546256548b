#include "engine/unit_tests/native/first_header.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "box/limits.h"
#include "box/work_area.h"

/* These differ between authors, and do not change what the header means. */
#define AUTHORS_FLAG "^-(include|iquote|idirafter)."

enum {
    EXPECTED_BYTES = 128 * 1024 * 1024,
    BUILD_SECONDS = 120,

    /* A build costs about what three sources save, and one submission alone may compile four. */
    SOURCES_BEFORE_BUILD = 4,
};

static GStrv list_flags(char *const *usual)
{
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    for (char *const *flag = usual; *flag; flag++) {
        if (!pattern_matches(AUTHORS_FLAG, 0, *flag)) {
            g_strv_builder_add(flags, *flag);
        }
    }
    return g_strv_builder_end(flags);
}

/* Nothing of any submission is in the box meanwhile. */
static bool build(BuildCommand command, const char *header, const char *key, Box *box)
{
    Limits limits = limits_for_tool(BUILD_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB);
    command.values.limits = &limits;
    command.values.sources = (char *[]){"-c", "-x", "c++-header", (char *)header, NULL};
    command.error_fd = NULL;
    g_autofree char *log = NULL;
    if (!build_command_run(&command, box, &log, NULL)) {
        return false;
    }
    auto_fd made = work_area_open(box, command.values.language->keep[0]);
    return made >= 0 && cache_put_file(key, made);
}

char *first_header_obtain(const BuildCommand *usual, const char *header, const Bundle *files,
                          const char *digest, Box *box, guint64 *inode)
{
    static gint sources;
    static gint has_failed;
    g_auto(GStrv) flags = list_flags(usual->values.flags);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(checksum, digest);
    digest_add_text(checksum, header);
    digest_add_list(checksum, flags);
    bundle_add_to_digest(files, checksum);
    const char *key = g_checksum_get_string(checksum);
    char *path = cache_find_file(key, inode);
    if (path || g_atomic_int_get(&has_failed) ||
        g_atomic_int_add(&sources, 1) < SOURCES_BEFORE_BUILD) {
        return path;
    }
    auto_fd claim = cache_claim(key, EXPECTED_BYTES);
    path = cache_find_file(key, inode);
    if (path || claim < 0) {
        return path;
    }
    BuildCommand command = *usual;
    command.values.flags = flags;
    command.files = files;
    path = build(command, header, key, box) ? cache_find_file(key, inode) : NULL;
    if (!path) {
        g_atomic_int_set(&has_failed, TRUE);
    }
    return path;
}
