#include "base/archive/unpack.h"

#include "base/archive/archive_reader.h"
#include "base/archive/zip_reader.h"
#include "base/pattern.h"

#include <sys/stat.h>

#define UNNAMED "unnamed entry"

enum { HEADER_ALLOWANCE_BYTES = 4096 }; /* for each entry */

struct Unpack {
    ZipReader *zip; /* one of these two is NULL */
    ArchiveReader *archive;
    char *name;
    UnpackLimits limits;
    guint64 bytes;
    guint64 entry_bytes; /* as much of the current entry as `bytes` includes */
    unsigned entries;
    UnpackEntry entry;
    char *entry_name;
    char *entry_damage;
};

static void *compile_suffixes(void *unused G_GNUC_UNUSED)
{
    /* A browser or a platform numbers a second copy just before the last dot. */
    return pattern_compile("\\.(zip|kpp|tar|tgz|7z|rar|tar([-_+ (][^./]*)?\\.(gz|xz|bz2|zst))\\z",
                           PATTERN_CASELESS, NULL);
}

bool unpack_recognises(const char *name)
{
    static GOnce suffixes = G_ONCE_INIT;
    return pattern_is_in(g_once(&suffixes, compile_suffixes, NULL), name, -1);
}

static bool fail_damaged(const Unpack *unpack, const char *cause, GError **error)
{
    return error_input(error, "%s: the archive cannot be read: %s", unpack->name, cause);
}

static bool begins_as_zip(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    return size >= 4 && memcmp(data, "PK\3\4", 4) == 0;
}

Unpack *unpack_open(const char *name, GBytes *archive, UnpackLimits limits, GError **error)
{
    g_autoptr(Unpack) unpack = g_new0(Unpack, 1);
    unpack->name = g_strdup(name);
    unpack->limits = limits;
    if (limits.has_many_authors) {
        unpack->zip = zip_reader_open(archive);
        if (unpack->zip) {
            return g_steal_pointer(&unpack);
        }
        if (begins_as_zip(archive)) {
            fail_damaged(unpack, "it is cut short, or its list of files is damaged", error);
            return NULL;
        }
    }
    g_autoptr(GError) failure = NULL;
    unpack->archive = archive_reader_open(archive, limits.has_many_authors, &failure);
    if (!unpack->archive) {
        fail_damaged(unpack, failure->message, error);
        return NULL;
    }
    return g_steal_pointer(&unpack);
}

void unpack_free(Unpack *unpack)
{
    g_clear_pointer(&unpack->zip, zip_reader_free);
    g_clear_pointer(&unpack->archive, archive_reader_free);
    g_free(unpack->name);
    g_free(unpack->entry_name);
    g_free(unpack->entry_damage);
    g_free(unpack);
}

/*
 * A compressed tar can hold gigabytes in the headers of empty files, and all of a zip's entries can
 * share megabytes that unpack to nothing.
 */
guint64 unpack_bytes(const Unpack *unpack)
{
    guint64 passed = unpack->zip ? zip_reader_passed_bytes(unpack->zip)
                                 : archive_reader_passed_bytes(unpack->archive);
    guint64 allowance = (guint64)unpack->entries * HEADER_ALLOWANCE_BYTES;
    return MAX(unpack->bytes, passed - MIN(passed, allowance));
}

/* Headers may lie about sizes, so bytes count when they are announced and again as they come. */
static bool count_bytes(Unpack *unpack, guint64 entry_bytes, GError **error)
{
    if (entry_bytes > unpack->entry_bytes) {
        unpack->bytes += MIN(entry_bytes - unpack->entry_bytes, unpack->limits.max_bytes + 1);
        unpack->entry_bytes = entry_bytes;
    }
    if (unpack_bytes(unpack) <= unpack->limits.max_bytes) {
        return true;
    }
    g_autofree char *most = g_format_size_full(unpack->limits.max_bytes, G_FORMAT_SIZE_IEC_UNITS);
    return error_input(error, "%s: unpacks to more than the limit of %s", unpack->name, most);
}

bool unpack_check_name(const Unpack *unpack, GError **error)
{
    const UnpackEntry *entry = &unpack->entry;
    if (entry->flaw == ENTRY_NAME_TOO_LONG) {
        return error_input(error, "%s: the name \"%s\" is too long", unpack->name, entry->name);
    }
    if (entry->flaw != ENTRY_NAME_OK) {
        return error_input(error, "%s: the path \"%s\" leads out of the archive", unpack->name,
                           entry->stored_name);
    }
    return true;
}

static void set_entry_name(Unpack *unpack, const char *stored, bool is_utf8)
{
    EntryNameRules rules = {unpack->limits.has_many_authors, is_utf8};
    /* macOS stores a letter and its accent apart, while a source that names the file does not. */
    g_autofree char *composed = NULL;
    if (!rules.has_many_authors && g_utf8_validate(stored, -1, NULL)) {
        composed = g_utf8_normalize(stored, -1, G_NORMALIZE_NFC);
    }
    EntryNameFlaw flaw = ENTRY_NAME_OK;
    g_free(unpack->entry_name);
    unpack->entry_name = entry_name_to_path(composed ?: stored, rules, &flaw);
    unpack->entry = (UnpackEntry){.name = unpack->entry_name, .flaw = flaw, .stored_name = stored};
    if (!*unpack->entry_name) {
        unpack->entry.name = UNNAMED;
    }
}

/* Counts the entry whose header has just been read. */
static bool count_entry(Unpack *unpack, const StoredEntry *stored, GError **error)
{
    if (++unpack->entries > unpack->limits.max_entries) {
        return error_input(error, "%s: holds more than the limit of %u entries", unpack->name,
                           unpack->limits.max_entries);
    }
    unpack->entry_bytes = 0;
    bool counts_once_read = stored->is_in_zip && unpack->limits.is_lenient;
    if (!count_bytes(unpack, counts_once_read ? 0 : stored->bytes, error)) {
        return false;
    }
    return unpack->limits.is_lenient || unpack_check_name(unpack, error);
}

static bool is_folder(const StoredEntry *stored)
{
    if (stored->is_in_zip && stored->bytes == 0 && g_str_has_suffix(stored->name, "\\")) {
        return true;
    }
    return stored->type == S_IFDIR;
}

static UnpackEntryKind kind_of(const StoredEntry *stored)
{
    if (stored->is_hard_link) {
        return ENTRY_HARD_LINK;
    }
    if (stored->type == S_IFLNK) {
        return ENTRY_SYMBOLIC_LINK;
    }
    return stored->type == S_IFREG ? ENTRY_FILE : ENTRY_SPECIAL;
}

static bool next_stored(Unpack *unpack, const StoredEntry **stored, GError **error)
{
    if (unpack->zip) {
        *stored = zip_reader_next(unpack->zip);
        return true;
    }
    g_autoptr(GError) failure = NULL;
    if (!archive_reader_next(unpack->archive, stored, &failure)) {
        return fail_damaged(unpack, failure->message, error);
    }
    return true;
}

bool unpack_next(Unpack *unpack, const UnpackEntry **entry, GError **error)
{
    *entry = NULL;
    const StoredEntry *stored = NULL;
    while (next_stored(unpack, &stored, error)) {
        if (!stored) {
            return true;
        }
        set_entry_name(unpack, stored->name, stored->is_utf8);
        if (!count_entry(unpack, stored, error)) {
            return false;
        }
        if (!is_folder(stored)) {
            unpack->entry.kind = kind_of(stored);
            unpack->entry.target = stored->target ?: "";
            unpack->entry.bytes = stored->bytes;
            *entry = &unpack->entry;
            return true;
        }
    }
    return false;
}

static GBytes *fail_entry(Unpack *unpack, const char *cause, GError **error)
{
    if (unpack->archive && archive_reader_is_lost(unpack->archive)) {
        fail_damaged(unpack, cause, error);
        return NULL;
    }
    unpack->entry_damage = g_strdup(cause);
    error_input(error, "%s: the archive cannot be read: %s: %s", unpack->name, unpack->entry.name,
                unpack->entry_damage);
    return NULL;
}

static GBytes *fail_too_large(Unpack *unpack, size_t max_bytes, GError **error)
{
    g_autofree char *most = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
    unpack->entry_damage = g_strconcat("it is larger than the limit of ", most, NULL);
    error_input(error, "%s: %s is larger than the limit of %s", unpack->name, unpack->entry.name,
                most);
    return NULL;
}

static gssize read_chunk(Unpack *unpack, void *chunk, size_t size, GError **error)
{
    if (unpack->zip) {
        return zip_reader_read(unpack->zip, chunk, size, error);
    }
    return archive_reader_read(unpack->archive, chunk, size, error);
}

GBytes *unpack_read(Unpack *unpack, size_t max_bytes, GError **error)
{
    g_clear_pointer(&unpack->entry_damage, g_free);
    g_autoptr(GString) content = g_string_new(NULL);
    char chunk[64 * 1024];
    while (MAX(unpack->entry.bytes, content->len) <= max_bytes) {
        g_autoptr(GError) failure = NULL;
        gssize size = read_chunk(unpack, chunk, sizeof chunk, &failure);
        g_string_append_len(content, chunk, MAX(size, 0));
        if (!count_bytes(unpack, content->len, error)) {
            return NULL;
        }
        if (size < 0) {
            return fail_entry(unpack, failure->message, error);
        }
        if (size == 0) {
            return g_string_free_to_bytes(g_steal_pointer(&content));
        }
    }
    return fail_too_large(unpack, max_bytes, error);
}

const char *unpack_entry_damage(const Unpack *unpack)
{
    return unpack->entry_damage;
}
