#include "base/unpack.h"

#include "base/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum {
    MAX_NAME_BYTES = 1024,
    MAX_COMPONENT_BYTES = 255,
    HEADER_ALLOWANCE_BYTES = 4096, /* for each entry */
};

struct Unpack {
    struct archive *archive;
    char *name;
    UnpackLimits limits;
    guint64 bytes;
    guint64 entry_bytes; /* as much of the current entry as `bytes` includes */
    unsigned entries;
    UnpackEntry entry;
    char *entry_name;
};

bool unpack_recognises(const char *name)
{
    static const char *const SUFFIXES[] = {".zip",    ".kpp",     ".tar", ".tgz", ".tar.gz",
                                           ".tar.xz", ".tar.bz2", ".7z",  ".rar", ".tar.zst"};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t index = 0; index < G_N_ELEMENTS(SUFFIXES); index++) {
        if (g_str_has_suffix(lower, SUFFIXES[index])) {
            return true;
        }
    }
    return false;
}

static bool fail_damaged(const Unpack *unpack, GError **error)
{
    const char *cause = archive_error_string(unpack->archive);
    return error_input(error, "%s: the archive cannot be read: %s", unpack->name,
                       cause ? cause : "it is damaged");
}

/* Only these: for others, libarchive would start an outside program or read the host's files. */
static void choose_formats(struct archive *archive)
{
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
}

Unpack *unpack_open(const char *name, GBytes *archive, UnpackLimits limits, GError **error)
{
    g_autoptr(Unpack) unpack = g_new0(Unpack, 1);
    unpack->archive = archive_read_new();
    unpack->name = g_strdup(name);
    unpack->limits = limits;
    choose_formats(unpack->archive);
    if (archive_read_open_memory(unpack->archive, g_bytes_get_data(archive, NULL),
                                 g_bytes_get_size(archive)) != ARCHIVE_OK) {
        fail_damaged(unpack, error);
        return NULL;
    }
    return g_steal_pointer(&unpack);
}

void unpack_free(Unpack *unpack)
{
    archive_read_free(unpack->archive);
    g_free(unpack->name);
    g_free(unpack->entry_name);
    g_free(unpack);
}

/* A compressed tar can hold gigabytes in the headers of empty files. */
guint64 unpack_bytes(const Unpack *unpack)
{
    guint64 passed = archive_filter_bytes(unpack->archive, 0);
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

static bool set_entry_name(Unpack *unpack, const char *stored, GError **error)
{
    if (!stored || strlen(stored) > MAX_NAME_BYTES) {
        return error_input(error, "%s: a name in it is unreadable or longer than %d bytes",
                           unpack->name, MAX_NAME_BYTES);
    }
    g_auto(GStrv) parts = g_strsplit_set(stored, "/\\", -1);
    g_autoptr(GString) name = g_string_new(NULL);
    char **part = parts;
    for (; *part && strcmp(*part, "..") != 0; part++) {
        if (strlen(*part) > MAX_COMPONENT_BYTES) {
            return error_input(error, "%s: the name \"%s\" is too long", unpack->name, *part);
        }
        if (**part && strcmp(*part, ".") != 0) {
            g_string_append_printf(name, "%s%s", name->len ? "/" : "", *part);
        }
    }
    if (strspn(stored, "/\\") > 0 || (*part && !(unpack->limits.is_lenient && name->len > 0))) {
        return error_input(error, "%s: the path \"%s\" leads out of the archive", unpack->name,
                           stored);
    }
    g_free(unpack->entry_name);
    unpack->entry_name = g_strdup(name->str);
    unpack->entry = (UnpackEntry){*part ? ENTRY_ASTRAY : ENTRY_FILE, unpack->entry_name, stored, 0};
    return true;
}

static void set_entry_kind(UnpackEntry *entry, struct archive_entry *header)
{
    if (entry->kind == ENTRY_ASTRAY) {
        return;
    }
    entry->bytes = archive_entry_size(header);
    entry->target = archive_entry_hardlink(header);
    if (entry->target) {
        entry->kind = ENTRY_HARD_LINK;
    } else if (archive_entry_filetype(header) == AE_IFLNK) {
        entry->kind = ENTRY_SYMBOLIC_LINK;
        entry->target = archive_entry_symlink(header) ? archive_entry_symlink(header) : "";
    } else {
        entry->kind = archive_entry_filetype(header) == AE_IFREG ? ENTRY_FILE : ENTRY_SPECIAL;
    }
}

/* In a zip alone, passing over an entry costs nothing. */
static bool counts_unread(const Unpack *unpack)
{
    return !unpack->limits.is_lenient ||
           (archive_format(unpack->archive) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP;
}

static bool next_entry(Unpack *unpack, const UnpackEntry **entry, GError **error)
{
    struct archive_entry *header = NULL;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(unpack->archive, &header)) != ARCHIVE_EOF) {
        if (status < ARCHIVE_WARN) {
            return fail_damaged(unpack, error);
        }
        if (++unpack->entries > unpack->limits.max_entries) {
            return error_input(error, "%s: holds more than the limit of %u entries", unpack->name,
                               unpack->limits.max_entries);
        }
        unpack->entry_bytes = 0;
        if (!count_bytes(unpack, counts_unread(unpack) ? archive_entry_size(header) : 0, error) ||
            !set_entry_name(unpack, archive_entry_pathname(header), error)) {
            return false;
        }
        if (archive_entry_filetype(header) != AE_IFDIR && *unpack->entry.name) {
            set_entry_kind(&unpack->entry, header);
            *entry = &unpack->entry;
            break;
        }
    }
    return true;
}

static void *make_utf8_locale(void *unused G_GNUC_UNUSED)
{
    return newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

/* libarchive gives names in the thread's character set, and drops those that do not fit it. */
bool unpack_next(Unpack *unpack, const UnpackEntry **entry, GError **error)
{
    static GOnce utf8 = G_ONCE_INIT;
    locale_t previous = uselocale(g_once(&utf8, make_utf8_locale, NULL));
    *entry = NULL;
    bool ok = next_entry(unpack, entry, error);
    uselocale(previous);
    return ok;
}

GBytes *unpack_read(Unpack *unpack, size_t max_bytes, GError **error)
{
    g_autoptr(GString) content = g_string_new(NULL);
    char chunk[64 * 1024];
    la_ssize_t size = 0;
    while (unpack->entry_bytes <= max_bytes &&
           (size = archive_read_data(unpack->archive, chunk, sizeof chunk)) > 0) {
        g_string_append_len(content, chunk, size);
        if (!count_bytes(unpack, content->len, error)) {
            return NULL;
        }
    }
    if (unpack->entry_bytes > max_bytes) {
        g_autofree char *most = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
        error_input(error, "%s: %s is larger than the limit of %s", unpack->name,
                    unpack->entry.name, most);
        return NULL;
    }
    if (size < 0) {
        fail_damaged(unpack, error);
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&content));
}
