#include "base/archive/tar_records.h"

#include "base/archive/records.h"
#include "base/file.h"

#include <archive.h>
#include <archive_entry.h>

enum { BLOCK_BYTES = 64 * 1024 };

typedef struct archive TarReader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TarReader, archive_read_free)

static bool fail(const char *cause, GError **error)
{
    return error_input(error, "is damaged, or is not a backup that `judge backup` made (%s)",
                       cause ?: "it is cut short");
}

static bool convert_file(TarReader *tar, struct archive_entry *entry, const char *name, int fd,
                         GError **error)
{
    RecordKind kind = archive_entry_perm(entry) & S_IXUSR ? RECORD_EXECUTABLE : RECORD_FILE;
    gint64 left = archive_entry_size(entry);
    if (!records_write_start(fd, kind, name, left, error)) {
        return false;
    }
    while (left > 0) {
        char block[BLOCK_BYTES];
        la_ssize_t count = archive_read_data(tar, block, MIN(left, BLOCK_BYTES));
        if (count <= 0) {
            return fail(archive_error_string(tar), error);
        }
        if (!file_write_all(fd, block, count)) {
            return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot pass on %s", name);
        }
        left -= count;
    }
    return true;
}

static bool convert_link(const char *name, const char *target, int fd, GError **error)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (!g_str_has_prefix(target, "../")) {
            return fail("it has a link of another form", error);
        }
        target += strlen("../");
    }
    return records_write_text(fd, RECORD_LINK, name, target, error);
}

static bool convert_entry(TarReader *tar, struct archive_entry *entry, int fd, GError **error)
{
    g_autofree char *name = g_strdup(archive_entry_pathname(entry) ?: "");
    if (g_str_has_suffix(name, "/")) {
        name[strlen(name) - 1] = '\0';
    }
    switch (archive_entry_filetype(entry)) {
    case AE_IFREG:
        return convert_file(tar, entry, name, fd, error);
    case AE_IFDIR:
        return records_write_text(fd, RECORD_FOLDER, name, "", error);
    case AE_IFLNK:
        return convert_link(name, archive_entry_symlink(entry) ?: "", fd, error);
    default:
        return fail("it has a special file", error);
    }
}

bool tar_records_convert(int archive_fd, int records_fd, GError **error)
{
    g_autoptr(TarReader) tar = archive_read_new();
    archive_read_support_format_tar(tar);
    archive_read_support_filter_gzip(tar);
    int status = archive_read_open_fd(tar, archive_fd, BLOCK_BYTES);
    while (status == ARCHIVE_OK) {
        struct archive_entry *entry = NULL;
        status = archive_read_next_header(tar, &entry);
        if (status == ARCHIVE_OK && !convert_entry(tar, entry, records_fd, error)) {
            return false;
        }
    }
    return status == ARCHIVE_EOF || fail(archive_error_string(tar), error);
}
