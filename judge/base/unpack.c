#include "base/unpack.h"

#include "base/pattern.h"
#include "base/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#define UNNAMED "unnamed entry"

enum { HEADER_ALLOWANCE_BYTES = 4096 }; /* for each entry */
enum { MAX_ZIP_ENTRY_BYTES = G_MAXINT32 };

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

struct Unpack {
    GBytes *content;
    GArray *zip_entries; /* of ZipEntry; NULL unless it is a zip */
    Archive *archive;    /* NULL if it is */
    char *name;
    UnpackLimits limits;
    guint64 bytes;
    guint64 entry_bytes; /* as much of the current entry as `bytes` includes */
    unsigned entries;
    UnpackEntry entry;
    char *entry_name;
    char *entry_target;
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

static const char *describe_failure(Archive *archive)
{
    return archive_error_string(archive) ?: "it is damaged";
}

static bool fail_damaged(const Unpack *unpack, const char *cause, GError **error)
{
    return error_input(error, "%s: the archive cannot be read: %s", unpack->name, cause);
}

/* Only these: for others, libarchive would start an outside program or read the host's files. */
static void choose_formats(Archive *archive)
{
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
}

static int open_memory(Archive *archive, GBytes *content)
{
    return archive_read_open_memory(archive, g_bytes_get_data(content, NULL),
                                    g_bytes_get_size(content));
}

static bool begins_with(GBytes *content, const char *start)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    return size >= strlen(start) && memcmp(data, start, strlen(start)) == 0;
}

Unpack *unpack_open(const char *name, GBytes *archive, UnpackLimits limits, GError **error)
{
    g_autoptr(Unpack) unpack = g_new0(Unpack, 1);
    unpack->content = archive;
    unpack->name = g_strdup(name);
    unpack->limits = limits;
    unpack->zip_entries = zip_list(archive, limits.max_entries);
    if (unpack->zip_entries) {
        return g_steal_pointer(&unpack);
    }
    if (begins_with(archive, "PK\3\4")) {
        fail_damaged(unpack, "it is cut short, or its list of files is damaged", error);
        return NULL;
    }
    unpack->archive = archive_read_new();
    choose_formats(unpack->archive);
    if (limits.has_many_authors) {
        /* Or a header that was overwritten with zeros would pass for the end. */
        archive_read_set_format_option(unpack->archive, "tar", "read_concatenated_archives", "1");
    }
    if (open_memory(unpack->archive, archive) != ARCHIVE_OK) {
        fail_damaged(unpack, describe_failure(unpack->archive), error);
        return NULL;
    }
    return g_steal_pointer(&unpack);
}

void unpack_free(Unpack *unpack)
{
    g_clear_pointer(&unpack->zip_entries, g_array_unref);
    g_clear_pointer(&unpack->archive, archive_read_free);
    g_free(unpack->name);
    g_free(unpack->entry_name);
    g_free(unpack->entry_target);
    g_free(unpack->entry_damage);
    g_free(unpack);
}

/* A compressed tar can hold gigabytes in the headers of empty files. */
guint64 unpack_bytes(const Unpack *unpack)
{
    guint64 passed = unpack->archive ? archive_filter_bytes(unpack->archive, 0) : 0;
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
    if (entry->flaw == NAME_TOO_LONG) {
        return error_input(error, "%s: the name \"%s\" is too long", unpack->name, entry->name);
    }
    if (entry->flaw != NAME_SOUND) {
        return error_input(error, "%s: the path \"%s\" leads out of the archive", unpack->name,
                           entry->stored_name);
    }
    return true;
}

static void set_entry_name(Unpack *unpack, const char *stored, bool is_utf8)
{
    NameRules rules = {unpack->limits.has_many_authors, is_utf8};
    /* macOS stores a letter and its accent apart, while a source that names the file does not. */
    g_autofree char *composed = NULL;
    if (!rules.has_many_authors && g_utf8_validate(stored, -1, NULL)) {
        composed = g_utf8_normalize(stored, -1, G_NORMALIZE_NFC);
    }
    NameFlaw flaw = NAME_SOUND;
    g_free(unpack->entry_name);
    unpack->entry_name = entry_name_to_path(composed ?: stored, rules, &flaw);
    unpack->entry = (UnpackEntry){.name = unpack->entry_name, .flaw = flaw, .stored_name = stored};
    if (!*unpack->entry_name) {
        unpack->entry.name = UNNAMED;
    }
}

/* Counts the entry whose header has just been read, with `unread_bytes` even if it is not read. */
static bool count_entry(Unpack *unpack, guint64 unread_bytes, GError **error)
{
    if (++unpack->entries > unpack->limits.max_entries) {
        return error_input(error, "%s: holds more than the limit of %u entries", unpack->name,
                           unpack->limits.max_entries);
    }
    unpack->entry_bytes = 0;
    if (!count_bytes(unpack, unread_bytes, error)) {
        return false;
    }
    return unpack->limits.is_lenient || unpack_check_name(unpack, error);
}

static EntryKind kind_of(unsigned type)
{
    if (type == AE_IFLNK) {
        return ENTRY_SYMBOLIC_LINK;
    }
    return type == AE_IFREG ? ENTRY_FILE : ENTRY_SPECIAL;
}

/* In a zip, a link's target is its content. */
static bool read_zip_link(Unpack *unpack, GError **error)
{
    g_autoptr(GBytes) target = unpack_read(unpack, PATH_MAX, error);
    if (!target) {
        return false;
    }
    g_free(unpack->entry_target);
    unpack->entry_target = g_strndup(g_bytes_get_data(target, NULL), g_bytes_get_size(target));
    unpack->entry.target = unpack->entry_target ?: "";
    return true;
}

static bool next_in_zip(Unpack *unpack, const UnpackEntry **entry, GError **error)
{
    bool is_lenient = unpack->limits.is_lenient;
    while (unpack->entries < unpack->zip_entries->len) {
        const ZipEntry *listed = &g_array_index(unpack->zip_entries, ZipEntry, unpack->entries);
        set_entry_name(unpack, listed->name, listed->is_utf8);
        if (!count_entry(unpack, is_lenient ? 0 : listed->bytes, error)) {
            return false;
        }
        if (listed->type == AE_IFDIR) {
            continue;
        }
        unpack->entry.kind = kind_of(listed->type);
        unpack->entry.bytes = listed->bytes;
        if (listed->type == AE_IFLNK && !is_lenient && !read_zip_link(unpack, error)) {
            return false;
        }
        *entry = &unpack->entry;
        break;
    }
    return true;
}

/* libarchive takes a tar that is cut between two entries for a whole one. */
static bool check_end(const Unpack *unpack, GError **error)
{
    Archive *archive = unpack->archive;
    bool is_tar = (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (unpack->limits.has_many_authors && is_tar &&
        archive_filter_bytes(archive, 0) == archive_read_header_position(archive)) {
        return fail_damaged(unpack, "it is cut short", error);
    }
    return true;
}

static bool next_in_stream(Unpack *unpack, const UnpackEntry **entry, GError **error)
{
    struct archive_entry *header = NULL;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(unpack->archive, &header)) != ARCHIVE_EOF) {
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            return fail_damaged(unpack, describe_failure(unpack->archive), error);
        }
        const char *stored = archive_entry_pathname(header);
        if (!stored) {
            return fail_damaged(unpack, "a name in it is unreadable", error);
        }
        set_entry_name(unpack, stored, g_utf8_validate(stored, -1, NULL));
        if (!count_entry(unpack, archive_entry_size(header), error)) {
            return false;
        }
        if (archive_entry_filetype(header) == AE_IFDIR) {
            continue;
        }
        const char *hard_link = archive_entry_hardlink(header);
        unpack->entry.kind = hard_link ? ENTRY_HARD_LINK : kind_of(archive_entry_filetype(header));
        unpack->entry.target = hard_link ?: archive_entry_symlink(header) ?: "";
        unpack->entry.bytes = archive_entry_size(header);
        *entry = &unpack->entry;
        return true;
    }
    return check_end(unpack, error);
}

static void *make_locale(void *name)
{
    return newlocale(LC_CTYPE_MASK, name, NULL);
}

/*
 * libarchive converts names to the thread's character set, composing their accents. 7z and RAR
 * store UTF-16, which needs that. A tar's name that does not fit the set keeps its bytes.
 */
static locale_t choose_locale(const Unpack *unpack)
{
    static GOnce utf8 = G_ONCE_INIT;
    static GOnce ascii = G_ONCE_INIT;
    if (begins_with(unpack->content, "7z\xbc\xaf") || begins_with(unpack->content, "Rar!") ||
        !unpack->limits.has_many_authors) {
        return g_once(&utf8, make_locale, "C.UTF-8");
    }
    return g_once(&ascii, make_locale, "C");
}

bool unpack_next(Unpack *unpack, const UnpackEntry **entry, GError **error)
{
    *entry = NULL;
    if (unpack->zip_entries) {
        return next_in_zip(unpack, entry, error);
    }
    locale_t previous = uselocale(choose_locale(unpack));
    bool ok = next_in_stream(unpack, entry, error);
    uselocale(previous);
    return ok;
}

static GBytes *fail_entry(Unpack *unpack, const char *cause, GError **error)
{
    unpack->entry_damage = g_strchomp(g_strdup(cause));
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

static GBytes *read_data(Unpack *unpack, Archive *archive, size_t max_bytes, GError **error)
{
    g_autoptr(GString) content = g_string_new(NULL);
    char chunk[64 * 1024];
    la_ssize_t size = 0;
    while (unpack->entry_bytes <= max_bytes &&
           (size = archive_read_data(archive, chunk, sizeof chunk)) > 0) {
        g_string_append_len(content, chunk, size);
        if (!count_bytes(unpack, content->len, error)) {
            return NULL;
        }
    }
    if (unpack->entry_bytes > max_bytes) {
        return fail_too_large(unpack, max_bytes, error);
    }
    if (size == ARCHIVE_FATAL && archive == unpack->archive) {
        fail_damaged(unpack, describe_failure(archive), error);
        return NULL;
    }
    if (size < 0) {
        return fail_entry(unpack, describe_failure(archive), error);
    }
    return g_string_free_to_bytes(g_steal_pointer(&content));
}

static GBytes *read_from_zip(Unpack *unpack, size_t max_bytes, GError **error)
{
    const ZipEntry *listed = &g_array_index(unpack->zip_entries, ZipEntry, unpack->entries - 1);
    if (listed->damage) {
        return fail_entry(unpack, listed->damage, error);
    }
    if (listed->bytes > max_bytes || listed->end - listed->start > MAX_ZIP_ENTRY_BYTES) {
        return fail_too_large(unpack, max_bytes, error);
    }
    g_autoptr(GBytes) alone = zip_cut_entry(unpack->content, listed);
    g_autoptr(Archive) archive = archive_read_new();
    struct archive_entry *header = NULL;
    archive_read_support_format_zip_seekable(archive);
    if (open_memory(archive, alone) != ARCHIVE_OK ||
        archive_read_next_header(archive, &header) < ARCHIVE_WARN) {
        return fail_entry(unpack, describe_failure(archive), error);
    }
    g_autoptr(GBytes) content = read_data(unpack, archive, max_bytes, error);
    if (content && g_bytes_get_size(content) != listed->bytes) {
        return fail_entry(unpack, "it is not of the size that the archive states", error);
    }
    return g_steal_pointer(&content);
}

GBytes *unpack_read(Unpack *unpack, size_t max_bytes, GError **error)
{
    g_clear_pointer(&unpack->entry_damage, g_free);
    if (unpack->zip_entries) {
        return read_from_zip(unpack, max_bytes, error);
    }
    return read_data(unpack, unpack->archive, max_bytes, error);
}

const char *unpack_entry_damage(const Unpack *unpack)
{
    return unpack->entry_damage;
}
