#include "site/backup/backup_writer.h"

#include "base/file.h"
#include "base/version.h"
#include "engine/boxed_unpack.h"
#include "site/backup/backup_format.h"
#include "site/backup/folder_listing.h"
#include "site/backup/workspace.h"
#include "site/course/course.h"
#include "site/library/problem_upload.h"
#include "site/store/store_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

enum { BLOCK_BYTES = 64 * 1024 };

struct BackupWriter {
    Workspace *workspace; /* has the copy of the store */
    GPtrArray *entries;   /* of ListedEntry */
    size_t next_entry;

    const ListedEntry *file; /* the one that is being written, */
    int file_fd;
    guint64 left_bytes; /* and how much of it is to come */

    struct archive *tar;
    GChecksum *digest;
    GByteArray *unread;
    bool has_ended;
};

/* Freeing the tar pads an unfinished file to its full size, unless the output fails. */
static la_ssize_t keep_output(struct archive *tar G_GNUC_UNUSED, void *context, const void *data,
                              size_t size)
{
    const BackupWriter *writer = context;
    if (!writer->unread) {
        return -1;
    }
    g_byte_array_append(writer->unread, data, size);
    return (la_ssize_t)size;
}

static bool fail(const BackupWriter *writer, GError **error)
{
    return error_system(error, "cannot make the backup: %s", archive_error_string(writer->tar));
}

static bool write_header(BackupWriter *writer, const ListedEntry *entry, GError **error)
{
    static const mode_t MODES[RECORD_KIND_COUNT] = {
        [RECORD_FILE] = S_IFREG | 0600,
        [RECORD_LINK] = S_IFLNK | 0777,
        [RECORD_EXECUTABLE] = S_IFREG | 0700,
        [RECORD_FOLDER] = S_IFDIR | 0700,
    };
    guint64 bytes = S_ISREG(MODES[entry->kind]) ? entry->status.st_size : 0;
    const char *target = entry->target ?: "";
    backup_format_digest_entry(writer->digest, entry->kind, entry->name, bytes + strlen(target));
    g_checksum_update(writer->digest, (const guchar *)target, -1);

    g_autofree char *link_text = entry->target ? folder_listing_link_text(entry) : NULL;
    struct archive_entry *header = archive_entry_new();
    archive_entry_set_pathname(header, entry->name);
    archive_entry_set_mode(header, MODES[entry->kind]);
    archive_entry_set_size(header, (la_int64_t)bytes);
    archive_entry_set_mtime(header, MAX(entry->status.st_mtime, 0), 0);
    archive_entry_set_symlink(header, link_text);
    int status = archive_write_header(writer->tar, header);
    archive_entry_free(header);
    return status == ARCHIVE_OK || fail(writer, error);
}

static bool write_content(BackupWriter *writer, const void *data, size_t size, GError **error)
{
    g_checksum_update(writer->digest, data, (gssize)size);
    return archive_write_data(writer->tar, data, size) == (la_ssize_t)size || fail(writer, error);
}

static bool write_text(BackupWriter *writer, char *name, const char *text, GError **error)
{
    ListedEntry entry = {RECORD_FILE, name,
                         .status = {.st_size = (off_t)strlen(text), .st_mtime = time(NULL)}};
    return write_header(writer, &entry, error) && write_content(writer, text, strlen(text), error);
}

static bool write_manifest(BackupWriter *writer, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *made = g_date_time_format(now, "%Y-%m-%d %H:%M:%S %:z");
    g_autofree char *manifest =
        g_strdup_printf("{\"format\": %d, \"judge\": \"" JUDGE_VERSION "\", \"made\": \"%s\"}\n",
                        BACKUP_FORMAT_VERSION, made);
    return write_text(writer, BACKUP_MANIFEST_FILE, manifest, error);
}

static bool write_end(BackupWriter *writer, GError **error)
{
    g_autoptr(GChecksum) finished = g_checksum_copy(writer->digest);
    if (!write_text(writer, BACKUP_DIGEST_FILE, g_checksum_get_string(finished), error)) {
        return false;
    }
    writer->has_ended = true;
    return archive_write_close(writer->tar) == ARCHIVE_OK || fail(writer, error);
}

static bool write_block(BackupWriter *writer, GError **error)
{
    char block[BLOCK_BYTES];
    ssize_t count = read(writer->file_fd, block, MIN(writer->left_bytes, sizeof block));
    if (count < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "%s", writer->file->path);
    }
    if (count == 0) {
        return error_input(error, "%s: changed while it was being copied; try again",
                           writer->file->path);
    }
    writer->left_bytes -= count;
    return write_content(writer, block, count, error);
}

static bool write_more(BackupWriter *writer, GError **error)
{
    if (writer->left_bytes > 0) {
        return write_block(writer, error);
    }
    file_close(&writer->file_fd);
    if (writer->next_entry == writer->entries->len) {
        return write_end(writer, error);
    }
    ListedEntry *entry = writer->entries->pdata[writer->next_entry++];
    if (entry->path) {
        writer->file = entry;
        writer->file_fd = folder_listing_open(entry, error);
        if (writer->file_fd < 0) {
            return false;
        }
        writer->left_bytes = entry->status.st_size;
    }
    return write_header(writer, entry, error);
}

/* The server must never open its store as a file: closing that would drop SQLite's locks. */
static bool is_left_out(const char *name, const char *store_name)
{
    static const char *const ENDINGS[] = {"", "-wal", "-shm", "-journal", NULL};
    if (g_str_has_prefix(name, store_name) && g_strv_contains(ENDINGS, name + strlen(store_name))) {
        return true;
    }
    return backup_format_is_local(name) || strcmp(name, BACKUP_MANIFEST_FILE) == 0 ||
           strcmp(name, BACKUP_DIGEST_FILE) == 0;
}

static bool is_left_out_of_site(const char *name)
{
    return is_left_out(name, "site.db") || strcmp(name, UPLOADS_FOLDER) == 0 ||
           strcmp(name, COURSE_SCRATCH_FOLDER) == 0;
}

static bool is_left_out_of_contest(const char *name)
{
    return is_left_out(name, "contest.db");
}

/* The store comes first, since a problem's files are in place before the store lists it. */
static bool list_entries(BackupWriter *writer, const char *folder, const char *store_name,
                         GError **error)
{
    g_autofree char *store_path = g_build_filename(folder, store_name, NULL);
    g_autofree char *copy_path = g_build_filename(writer->workspace->path, store_name, NULL);
    if (g_file_test(store_path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
        !store_file_copy(store_path, copy_path, error)) {
        return false;
    }
    writer->entries = folder_listing_read(writer->workspace->path, NULL, error);
    if (!writer->entries) {
        return false;
    }
    bool is_site = strcmp(store_name, "site.db") == 0;
    GPtrArray *files =
        folder_listing_read(folder, is_site ? is_left_out_of_site : is_left_out_of_contest, error);
    if (!files) {
        return false;
    }
    g_ptr_array_extend_and_steal(writer->entries, files);
    if (writer->entries->len + 2 > BOXED_UNPACK_MAX_BACKUP_ENTRIES) {
        return error_input(error, "%s: a backup holds at most %d files", folder,
                           BOXED_UNPACK_MAX_BACKUP_ENTRIES);
    }
    return true;
}

/* GNU's format keeps the bytes of a name as they are. The lowest level spares the judging. */
static bool open_tar(BackupWriter *writer, GError **error)
{
    struct archive *tar = writer->tar;
    if (archive_write_set_format_gnutar(tar) != ARCHIVE_OK ||
        archive_write_add_filter_gzip(tar) != ARCHIVE_OK ||
        archive_write_set_filter_option(tar, "gzip", "compression-level", "1") != ARCHIVE_OK ||
        archive_write_set_bytes_in_last_block(tar, 1) != ARCHIVE_OK ||
        archive_write_open(tar, writer, NULL, keep_output, NULL) != ARCHIVE_OK) {
        return fail(writer, error);
    }
    return true;
}

BackupWriter *backup_writer_new(const char *folder, GError **error)
{
    const char *store_name = backup_format_store_name(folder);
    if (!store_name) {
        error_input(error, "%s: has no site.yaml or contest.yaml", folder);
        return NULL;
    }
    g_autoptr(BackupWriter) writer = g_new(BackupWriter, 1);
    *writer = (BackupWriter){
        .workspace = workspace_new(folder, error),
        .file_fd = -1,
        .tar = archive_write_new(),
        .digest = g_checksum_new(G_CHECKSUM_SHA256),
        .unread = g_byte_array_new(),
    };
    if (!writer->workspace || !list_entries(writer, folder, store_name, error) ||
        !open_tar(writer, error) || !write_manifest(writer, error)) {
        return NULL;
    }
    return g_steal_pointer(&writer);
}

void backup_writer_free(BackupWriter *writer)
{
    g_clear_pointer(&writer->unread, g_byte_array_unref);
    archive_write_free(writer->tar);
    g_checksum_free(writer->digest);
    file_close(&writer->file_fd);
    g_clear_pointer(&writer->entries, g_ptr_array_unref);
    g_clear_pointer(&writer->workspace, workspace_free);
    g_free(writer);
}

gssize backup_writer_read(BackupWriter *writer, void *buffer, size_t room, GError **error)
{
    while (writer->unread->len == 0 && !writer->has_ended) {
        if (!write_more(writer, error)) {
            return -1;
        }
    }
    size_t size = MIN(room, writer->unread->len);
    memcpy(buffer, writer->unread->data, size);
    g_byte_array_remove_range(writer->unread, 0, size);
    return (gssize)size;
}
