#include "base/archive/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

struct ArchiveReader {
    struct archive *archive;
    bool has_many_authors;
    locale_t locale;
    StoredEntry entry;
    guint64 data_bytes; /* of the entries that were read, packed; a zip's may overlap */
    bool is_lost;
};

static bool fail(const ArchiveReader *reader, GError **error)
{
    g_autofree char *cause = g_strdup(archive_error_string(reader->archive) ?: "it is damaged");
    return error_input(error, "%s", g_strchomp(cause));
}

static bool is_7z_or_rar(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (size < 4) {
        return false;
    }
    return memcmp(data, "7z\xbc\xaf", 4) == 0 || memcmp(data, "Rar!", 4) == 0;
}

/* Only these: for others, libarchive would start an outside program or read the host's files. */
static void choose_formats(struct archive *archive, GBytes *content, bool has_many_authors)
{
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    if (has_many_authors) {
        /* Or a header that was overwritten with zeros would pass for the end. */
        archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1");
    } else if (!is_7z_or_rar(content)) {
        /* A RAR whose last file is a zip would be taken for that zip. */
        archive_read_support_format_zip(archive);
    }
}

static void *make_locale(void *name)
{
    return newlocale(LC_CTYPE_MASK, name, NULL);
}

/*
 * libarchive converts names to the thread's character set, composing their accents. 7z and RAR
 * store UTF-16, which needs that. A tar's name that does not fit the set keeps its bytes.
 */
static locale_t choose_locale(GBytes *content, bool has_many_authors)
{
    static GOnce utf8 = G_ONCE_INIT;
    static GOnce ascii = G_ONCE_INIT;
    if (has_many_authors && !is_7z_or_rar(content)) {
        return g_once(&ascii, make_locale, "C");
    }
    return g_once(&utf8, make_locale, "C.UTF-8");
}

ArchiveReader *archive_reader_open(GBytes *content, bool has_many_authors, GError **error)
{
    ArchiveReader *reader = g_new0(ArchiveReader, 1);
    reader->archive = archive_read_new();
    reader->has_many_authors = has_many_authors;
    reader->locale = choose_locale(content, has_many_authors);
    choose_formats(reader->archive, content, has_many_authors);
    if (archive_read_open_memory(reader->archive, g_bytes_get_data(content, NULL),
                                 g_bytes_get_size(content)) != ARCHIVE_OK) {
        fail(reader, error);
        archive_reader_free(reader);
        return NULL;
    }
    return reader;
}

void archive_reader_free(ArchiveReader *reader)
{
    archive_read_free(reader->archive);
    g_free(reader);
}

static bool has_format(const ArchiveReader *reader, int format)
{
    return (archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) == format;
}

static la_int64_t position(const ArchiveReader *reader)
{
    return archive_filter_bytes(reader->archive, 0);
}

/* libarchive takes a tar that is cut between two entries for a whole one. */
static bool check_end(const ArchiveReader *reader, GError **error)
{
    if (reader->has_many_authors && has_format(reader, ARCHIVE_FORMAT_TAR) &&
        position(reader) == archive_read_header_position(reader->archive)) {
        return error_input(error, "it is cut short");
    }
    return true;
}

static bool read_header(ArchiveReader *reader, const StoredEntry **entry, GError **error)
{
    struct archive_entry *header = NULL;
    int status = archive_read_next_header(reader->archive, &header);
    if (status == ARCHIVE_EOF) {
        return check_end(reader, error);
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        return fail(reader, error);
    }
    const char *name = archive_entry_pathname(header);
    if (!name) {
        return error_input(error, "a name in it is unreadable");
    }
    const char *hard_link = archive_entry_hardlink(header);
    reader->entry = (StoredEntry){.name = name,
                                  .is_utf8 = g_utf8_validate(name, -1, NULL),
                                  .type = archive_entry_filetype(header),
                                  .is_hard_link = hard_link != NULL,
                                  .target = hard_link ?: archive_entry_symlink(header),
                                  .bytes = archive_entry_size(header),
                                  .is_in_zip = has_format(reader, ARCHIVE_FORMAT_ZIP)};
    *entry = &reader->entry;
    return true;
}

bool archive_reader_next(ArchiveReader *reader, const StoredEntry **entry, GError **error)
{
    *entry = NULL;
    locale_t previous = uselocale(reader->locale);
    bool ok = read_header(reader, entry, error);
    uselocale(previous);
    return ok;
}

gssize archive_reader_read(ArchiveReader *reader, void *buffer, size_t size, GError **error)
{
    la_int64_t start = position(reader);
    la_ssize_t count = archive_read_data(reader->archive, buffer, size);
    reader->data_bytes += MAX(position(reader) - start, 0);
    if (count < 0) {
        reader->is_lost = count == ARCHIVE_FATAL;
        fail(reader, error);
        return -1;
    }
    return count;
}

bool archive_reader_is_lost(const ArchiveReader *reader)
{
    return reader->is_lost;
}

guint64 archive_reader_passed_bytes(const ArchiveReader *reader)
{
    if (has_format(reader, ARCHIVE_FORMAT_ZIP)) {
        return reader->data_bytes;
    }
    return position(reader);
}
