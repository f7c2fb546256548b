#include "problem/formats/archive/extract.h"

#include "problem/formats/archive/extraction_cache.h"

enum { MAX_FILE_BYTES = 1 << 30 };

static bool write_file(const Extraction *extraction, Unpack *unpack, const UnpackEntry *entry,
                       GError **error)
{
    if (!extraction_make_parent(extraction, entry, error)) {
        return false;
    }
    if (entry->kind != ENTRY_FILE) {
        return true;
    }
    g_autoptr(GBytes) content = unpack_read(unpack, MAX_FILE_BYTES, error);
    return content && extraction_write_content(extraction, entry, content, error);
}

static bool write_strictly(const Extraction *extraction, const char *place G_GNUC_UNUSED,
                           GError **error)
{
    /* All entries are checked before any is written, and links are made last. */
    EntryVisitor *const passes[] = {extraction_check_entry, write_file, extraction_write_link};
    for (size_t index = 0; index < G_N_ELEMENTS(passes); index++) {
        if (!extraction_each_entry(extraction, passes[index], error)) {
            return false;
        }
    }
    return true;
}

char *extract_archive_as_it_is(const char *path, GError **error)
{
    Extraction extraction = {.path = path, .is_junk = extraction_is_junk_in_problem};
    return extraction_cache_provide(extraction, false, write_strictly, error);
}

char *extract_archive(const char *path, GError **error)
{
    char *folder = extract_archive_as_it_is(path, error);
    return folder ? extraction_unwrap(folder) : NULL;
}

static bool is_any_of(const char *path, const char *const *names)
{
    g_autofree char *rooted = g_strconcat("/", path, NULL);
    for (const char *const *name = names; *name; name++) {
        g_autofree char *end = g_strconcat("/", *name, NULL);
        if (g_str_has_suffix(rooted, end)) {
            return true;
        }
    }
    return false;
}

bool extract_may_hold(const char *path, const char *const *names)
{
    struct stat status;
    g_autoptr(GBytes) content = extraction_cache_map(path, &status, NULL);
    if (!content) {
        return true;
    }
    g_autoptr(Unpack) unpack = unpack_open(path, content, extraction_limits(content, false), NULL);
    const UnpackEntry *entry = NULL;
    while (unpack && unpack_next(unpack, &entry, NULL)) {
        if (!entry) {
            return false;
        }
        if (is_any_of(entry->name, names)) {
            return true;
        }
    }
    return true;
}
