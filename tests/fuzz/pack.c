#include "pack.h"

#include <archive.h>
#include <archive_entry.h>

#define ARROW " -> "

static la_ssize_t append(struct archive *writer G_GNUC_UNUSED, void *packed, const void *data,
                         size_t size)
{
    g_byte_array_append(packed, data, size);
    return (la_ssize_t)size;
}

static void choose_format(struct archive *writer, const char *name)
{
    if (g_str_has_suffix(name, ".tar.gz")) {
        archive_write_set_format_pax_restricted(writer);
        archive_write_add_filter_gzip(writer);
    } else if (g_str_has_suffix(name, ".tar")) {
        archive_write_set_format_pax_restricted(writer);
    } else if (g_str_has_suffix(name, ".7z")) {
        archive_write_set_format_7zip(writer);
        archive_write_set_options(writer, "compression=store");
    } else {
        archive_write_set_format_zip(writer);
    }
}

/* One that the format cannot hold is left out. */
static void add_entry(struct archive *writer, const BundleFile *file)
{
    g_auto(GStrv) names = g_strsplit(file->name, ARROW, 2);
    if (!names[0] || !*names[0]) {
        return;
    }
    size_t size = 0;
    const void *data = g_bytes_get_data(file->content, &size);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, names[0]);
    if (names[1] || g_str_has_suffix(names[0], "/")) {
        archive_entry_set_mode(entry, (names[1] ? S_IFLNK : S_IFDIR) | 0755);
        archive_entry_copy_symlink(entry, names[1]);
        size = 0;
    } else {
        archive_entry_set_mode(entry, S_IFREG | 0644);
    }
    archive_entry_set_size(entry, (la_int64_t)size);
    if (archive_write_header(writer, entry) >= ARCHIVE_WARN && size > 0) {
        archive_write_data(writer, data, size);
    }
    archive_entry_free(entry);
}

GBytes *pack_archive(const char *name, const GPtrArray *entries)
{
    GByteArray *packed = g_byte_array_new();
    struct archive *writer = archive_write_new();
    choose_format(writer, name);
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open(writer, packed, NULL, append, NULL);
    for (size_t index = 0; index < entries->len; index++) {
        add_entry(writer, entries->pdata[index]);
    }
    archive_write_free(writer);
    return g_byte_array_free_to_bytes(packed);
}
