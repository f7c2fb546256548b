#include "base/archive/archive_writer.h"

#include "base/file.h"
#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

/* At most one of the first three is set: none for a folder. */
typedef struct {
    GBytes *content;
    char *path;
    char *link;
    ArchiveWriterOpen *open_file; /* for `path` */
} ArchiveItem;

struct ArchiveWriter {
    ArchiveWriterOpen *open_file;
    GHashTable *items;      /* name -> Item */
    GHashTable *first_name; /* real path -> the name under which it was first added */
    bool avoids_links;
    char *clash; /* the first name that was added twice; or NULL */
};

static void item_free(void *data)
{
    ArchiveItem *item = data;
    g_bytes_unref(item->content);
    g_free(item->path);
    g_free(item->link);
    g_free(item);
}

ArchiveWriter *archive_writer_new(ArchiveWriterOpen *open_file)
{
    ArchiveWriter *writer = g_new0(ArchiveWriter, 1);
    writer->open_file = open_file;
    writer->items = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, item_free);
    writer->first_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return writer;
}

void archive_writer_free(ArchiveWriter *writer)
{
    g_hash_table_unref(writer->items);
    g_hash_table_unref(writer->first_name);
    g_free(writer->clash);
    g_free(writer);
}

static ArchiveItem *add_item(ArchiveWriter *writer, const char *name)
{
    ArchiveItem *item = g_new0(ArchiveItem, 1);
    if (!g_hash_table_insert(writer->items, g_strdup(name), item) && !writer->clash) {
        writer->clash = g_strdup(name);
    }
    return item;
}

void archive_writer_avoid_links(ArchiveWriter *writer)
{
    writer->avoids_links = true;
}

void archive_writer_add_folder(ArchiveWriter *writer, const char *name)
{
    add_item(writer, name);
}

void archive_writer_add(ArchiveWriter *writer, const char *name, GBytes *content)
{
    add_item(writer, name)->content = g_bytes_ref(content);
}

void archive_writer_add_text(ArchiveWriter *writer, const char *name, const char *text)
{
    add_item(writer, name)->content = g_bytes_new(text, strlen(text));
}

void archive_writer_add_file(ArchiveWriter *writer, const char *name, const char *path)
{
    g_autofree char *real = realpath(path, NULL) ?: g_strdup(path);
    const char *first = g_hash_table_lookup(writer->first_name, real);
    ArchiveItem *item = add_item(writer, name);
    if (!first || writer->avoids_links) {
        item->path = g_strdup(path);
        item->open_file = writer->open_file;
        g_hash_table_insert(writer->first_name, g_steal_pointer(&real), g_strdup(name));
        return;
    }
    GString *link = g_string_new(first);
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_string_prepend(link, "../");
    }
    item->link = g_string_free(link, FALSE);
}

void archive_writer_add_all(ArchiveWriter *writer, const char *folder, const ArchiveWriter *inner)
{
    g_autoptr(GList) names = text_sorted_keys(inner->items);
    for (const GList *name = names; name; name = name->next) {
        const ArchiveItem *item = g_hash_table_lookup(inner->items, name->data);
        g_autofree char *path = g_build_filename(folder, name->data, NULL);
        *add_item(writer, path) =
            (ArchiveItem){item->content ? g_bytes_ref(item->content) : NULL, g_strdup(item->path),
                          g_strdup(item->link), item->open_file};
    }
    if (inner->clash && !writer->clash) {
        writer->clash = g_build_filename(folder, inner->clash, NULL);
    }
}

bool archive_writer_is_zip(const char *path)
{
    const char *extension = file_extension(path);
    return g_ascii_strcasecmp(extension, "zip") == 0 || g_ascii_strcasecmp(extension, "kpp") == 0;
}

static bool is_empty_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    return folder && !g_dir_read_name(folder);
}

bool archive_writer_check_target(const char *path, bool as_zip, GError **error)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        if (errno == ENOENT && *path) {
            return true;
        }
        return error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
    }
    if (as_zip && !S_ISREG(status.st_mode)) {
        return error_input(error, "%s: is not a regular file, so it is not replaced", path);
    }
    if (!as_zip && !(S_ISDIR(status.st_mode) && is_empty_folder(path))) {
        return error_input(error, "%s: exists, and is not an empty folder; choose another name",
                           path);
    }
    return true;
}

static bool fail(Archive *archive, GError **error)
{
    int cause = archive_errno(archive);
    return error_input(error, "%s", cause > 0 ? g_strerror(cause) : archive_error_string(archive));
}

static GBytes *read_item(const ArchiveItem *item, GError **error)
{
    if (item->content) {
        return g_bytes_ref(item->content);
    }
    if (!item->path) {
        return g_bytes_new(NULL, 0);
    }
    auto_fd fd = item->open_file(item->path, error);
    if (fd < 0) {
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(fd, FALSE, &cause);
    if (!mapped) {
        error_input(error, "%s: %s", item->path, cause->message);
        return NULL;
    }
    return g_mapped_file_get_bytes(mapped);
}

static bool is_script(const char *path, const char *data, size_t size)
{
    return g_str_has_suffix(path, "/build") || g_str_has_suffix(path, "/run") ||
           (size > 2 && memcmp(data, "#!", 2) == 0);
}

/* No entry has a time or an owner, which would make each zip differ. */
static bool write_item(Archive *archive, const char *path, const ArchiveItem *item, GBytes *content,
                       GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_autoptr(ArchiveEntry) entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, item->link ? AE_IFLNK : AE_IFREG);
    archive_entry_set_perm(entry, item->content && is_script(path, data, size) ? 0755 : 0644);
    if (!item->content && !item->path && !item->link) {
        archive_entry_set_mode(entry, AE_IFDIR | 0755);
    }
    archive_entry_set_symlink(entry, item->link);
    /* libarchive would write it ahead of the checksum, which libzip takes for an inconsistency. */
    if (archive_format(archive) != ARCHIVE_FORMAT_ZIP) {
        archive_entry_set_size(entry, (la_int64_t)size);
    }
    if (archive_write_header(archive, entry) != ARCHIVE_OK) {
        return fail(archive, error);
    }
    for (size_t done = 0; done < size;) {
        la_ssize_t step = archive_write_data(archive, data + done, size - done);
        if (step <= 0) {
            return fail(archive, error);
        }
        done += step;
    }
    return true;
}

static bool write_items(const ArchiveWriter *writer, Archive *archive, const char *top,
                        GError **error)
{
    if (writer->clash) {
        return error_input(error, "two files would both be %s; rename one", writer->clash);
    }
    g_autoptr(GList) names = text_sorted_keys(writer->items);
    for (const GList *name = names; name; name = name->next) {
        const ArchiveItem *item = g_hash_table_lookup(writer->items, name->data);
        g_autofree char *path = g_build_filename(top, name->data, NULL);
        g_autoptr(GBytes) content = read_item(item, error);
        if (!content || !write_item(archive, path, item, content, error)) {
            return false;
        }
    }
    if (archive_write_close(archive) != ARCHIVE_OK) {
        return fail(archive, error);
    }
    return true;
}

static bool may_need_zip64(const ArchiveWriter *writer)
{
    guint64 bytes = 0;
    g_autoptr(GList) items = g_hash_table_get_values(writer->items);
    for (const GList *each = items; each; each = each->next) {
        const ArchiveItem *item = each->data;
        struct stat status;
        if (item->content) {
            bytes += g_bytes_get_size(item->content);
        } else if (item->path && stat(item->path, &status) == 0) {
            bytes += status.st_size;
        }
    }
    return bytes > G_MAXINT32;
}

/* Of the kind that the end of `name` says, or else a zip. */
static bool fill_archive(const ArchiveWriter *writer, int fd, const char *name, const char *top,
                         GError **error)
{
    g_autoptr(Archive) archive = archive_write_new();
    archive_write_set_format_filter_by_ext_def(archive, name, ".zip");
    /* With no sizes given, each entry would have the extension, which not every reader knows. */
    if (archive_format(archive) == ARCHIVE_FORMAT_ZIP && !may_need_zip64(writer)) {
        archive_write_set_options(archive, "zip:!zip64");
    }
    archive_write_set_bytes_in_last_block(archive, 1);
    if (archive_write_open_fd(archive, fd) != ARCHIVE_OK) {
        return fail(archive, error);
    }
    if (!write_items(writer, archive, top, error)) {
        return false;
    }
    if (fsync(fd) != 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "cannot be saved");
    }
    return true;
}

/* Renames the draft to `path` if it was `filled`, and otherwise removes it. */
static bool finish_draft(bool filled, const char *draft, const char *path, GError **error)
{
    if (filled) {
        if (rename(draft, path) == 0) {
            return true;
        }
        error_errno(error, JUDGE_ERROR_INPUT, "cannot be put in place");
    }
    file_remove_tree(draft);
    g_prefix_error(error, "%s: ", path);
    return false;
}

bool archive_writer_write_zip(const ArchiveWriter *writer, const char *path, const char *top,
                              GError **error)
{
    if (!archive_writer_check_target(path, true, error)) {
        return false;
    }
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    auto_fd fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be written", path);
    }
    return finish_draft(fill_archive(writer, fd, ".zip", top, error), draft, path, error);
}

GBytes *archive_writer_to_archive(const ArchiveWriter *writer, const char *name, GError **error)
{
    auto_fd fd = file_in_memory(error);
    if (fd < 0 || !fill_archive(writer, fd, name, "", error)) {
        return NULL;
    }
    return file_read_fd(fd, "the archive", G_MAXINT, error);
}

GBytes *archive_writer_to_zip(const ArchiveWriter *writer, GError **error)
{
    return archive_writer_to_archive(writer, ".zip", error);
}

bool archive_writer_write_folder(const ArchiveWriter *writer, const char *path, GError **error)
{
    if (!archive_writer_check_target(path, false, error)) {
        return false;
    }
    g_autoptr(Archive) archive = archive_write_disk_new();
    /* An empty folder is filled and not replaced, since it may be a shell's working folder. */
    if (file_is_folder(path)) {
        return write_items(writer, archive, path, error);
    }
    g_autoptr(GString) draft = g_string_new(path);
    while (g_str_has_suffix(draft->str, "/")) {
        g_string_truncate(draft, draft->len - 1);
    }
    if (!g_mkdtemp_full(g_string_append(draft, ".XXXXXX")->str, 0777)) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be made", path);
    }
    return finish_draft(write_items(writer, archive, draft->str, error), draft->str, path, error);
}
