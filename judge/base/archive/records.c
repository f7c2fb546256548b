#include "base/archive/records.h"

#include "base/file.h"

typedef struct {
    guint64 kind;
    guint64 name_bytes;
    guint64 content_bytes;
} RecordHeader;

bool records_write_start(int fd, RecordKind kind, const char *name, guint64 bytes, GError **error)
{
    RecordHeader header = {kind, strlen(name), bytes};
    if (!file_write_all(fd, &header, sizeof header) ||
        !file_write_all(fd, name, header.name_bytes)) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot pass on a file");
    }
    return true;
}

bool records_write(int fd, RecordKind kind, const char *name, GBytes *content, GError **error)
{
    if (!records_write_start(fd, kind, name, g_bytes_get_size(content), error)) {
        return false;
    }
    if (!file_write_bytes(fd, content)) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot pass on a file");
    }
    return true;
}

bool records_write_text(int fd, RecordKind kind, const char *name, const char *text, GError **error)
{
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    return records_write(fd, kind, name, content, error);
}

bool records_write_bundle(int fd, const Bundle *files, GError **error)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!records_write(fd, RECORD_FILE, file->name, file->content, error)) {
            return false;
        }
    }
    return true;
}

static void record_free(void *data)
{
    Record *record = data;
    g_free(record->name);
    g_bytes_unref(record->content);
    g_free(record);
}

char *record_text(const Record *record)
{
    return g_strndup(g_bytes_get_data(record->content, NULL) ?: "",
                     g_bytes_get_size(record->content));
}

/* Moves `offset` past the record. NULL if there is no whole one. */
static Record *read_record(GBytes *whole, size_t *offset)
{
    const char *start = (const char *)g_bytes_get_data(whole, NULL) + *offset;
    size_t left = g_bytes_get_size(whole) - *offset;
    RecordHeader header;
    if (left < sizeof header) {
        return NULL;
    }
    memcpy(&header, start, sizeof header);
    left -= sizeof header;
    if (header.kind >= RECORD_KIND_COUNT || header.name_bytes > left ||
        header.content_bytes > left - header.name_bytes) {
        return NULL;
    }
    *offset += sizeof header + header.name_bytes;
    Record *record = g_new(Record, 1);
    *record = (Record){header.kind, g_strndup(start + sizeof header, header.name_bytes),
                       g_bytes_new_from_bytes(whole, *offset, header.content_bytes)};
    *offset += header.content_bytes;
    return record;
}

GPtrArray *records_read(int fd, unsigned max_count, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, error);
    if (!file) {
        return NULL;
    }
    g_autoptr(GBytes) whole = g_mapped_file_get_bytes(file);
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func(record_free);
    for (size_t offset = 0; offset < g_bytes_get_size(whole);) {
        Record *record = records->len < max_count ? read_record(whole, &offset) : NULL;
        if (!record) {
            error_system(error, "the list of unpacked files is damaged");
            return NULL;
        }
        g_ptr_array_add(records, record);
        if (record->kind == RECORD_REFUSAL) {
            g_autofree char *cause = record_text(record);
            error_input(error, "%s", cause);
            return NULL;
        }
    }
    return g_steal_pointer(&records);
}

static bool only_descends(const char *path)
{
    if (strlen(path) >= PATH_MAX) {
        return false;
    }
    g_autofree char *enclosed = g_strconcat("/", path, "/", NULL);
    return !strstr(enclosed, "//") && !strstr(enclosed, "/./") && !strstr(enclosed, "/../");
}

bool records_check_paths(const GPtrArray *records, GError **error)
{
    for (size_t index = 0; index < records->len; index++) {
        const Record *record = records->pdata[index];
        g_autofree char *target = record->kind == RECORD_LINK ? record_text(record) : NULL;
        if (!only_descends(record->name) || (target && !only_descends(target))) {
            return error_system(error, "an unpacked file's path leads out of its folder");
        }
    }
    return true;
}

/* The contents are copied, so that the bundle does not keep the whole file. */
Bundle *records_to_bundle(const GPtrArray *records)
{
    Bundle *files = bundle_new();
    for (size_t index = 0; index < records->len; index++) {
        const Record *record = records->pdata[index];
        if (record->kind == RECORD_FILE) {
            g_autoptr(GBytes) copy = g_bytes_new(g_bytes_get_data(record->content, NULL),
                                                 g_bytes_get_size(record->content));
            bundle_put(files, record->name, copy);
        }
    }
    return files;
}
