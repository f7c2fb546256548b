#include "site/backup/backup_reader.h"

#include "engine/boxed_unpack.h"
#include "problem/formats/archive/extract_records.h"
#include "site/backup/backup_format.h"

#include <jansson.h>

enum { MAX_MANIFEST_BYTES = 64 * 1024 };

static bool is_small_file(const Record *record, const char *name)
{
    return strcmp(record->name, name) == 0 &&
           g_bytes_get_size(record->content) < MAX_MANIFEST_BYTES;
}

static char *read_manifest(const GPtrArray *records, const char *path, GError **error)
{
    bool has_one = records->len > 0 && is_small_file(records->pdata[0], BACKUP_MANIFEST_FILE);
    g_autofree char *text = has_one ? record_text(records->pdata[0]) : NULL;
    json_auto_t *manifest = json_loads(text ?: "", 0, NULL);
    json_int_t format = json_integer_value(json_object_get(manifest, "format"));
    const char *made = json_string_value(json_object_get(manifest, "made"));
    if (format > BACKUP_FORMAT_VERSION) {
        error_input(error,
                    "%s: was made by a newer judge, in format %lld, and this one reads up to "
                    "format %d; use the newer one",
                    path, format, BACKUP_FORMAT_VERSION);
        return NULL;
    }
    if (format < 1 || !made) {
        error_input(error, "%s: is not a backup that `judge backup` made", path);
        return NULL;
    }
    return g_strdup(made);
}

static bool check_whole(const GPtrArray *records, const char *path, GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t index = 0; index + 1 < records->len; index++) {
        const Record *record = records->pdata[index];
        if (backup_format_is_local(record->name)) {
            return error_input(error, "%s: has %s, which no backup has", path, record->name);
        }
        size_t size = 0;
        const guchar *content = g_bytes_get_data(record->content, &size);
        backup_format_digest_entry(digest, record->kind, record->name, size);
        g_checksum_update(digest, content, (gssize)size);
    }
    const Record *last = records->pdata[records->len - 1];
    g_autofree char *stated = is_small_file(last, BACKUP_DIGEST_FILE) ? record_text(last) : NULL;
    if (g_strcmp0(stated, g_checksum_get_string(digest)) != 0) {
        return error_input(error, "%s: is damaged or cut short; use another backup", path);
    }
    return true;
}

char *backup_reader_unpack(const BoxConfig *box_config, const char *path, const char *folder,
                           GError **error)
{
    g_autoptr(GPtrArray) records = boxed_unpack_backup(box_config, path, folder, error);
    g_autofree char *made = records ? read_manifest(records, path, error) : NULL;
    if (!made || !check_whole(records, path, error)) {
        return NULL;
    }
    g_ptr_array_remove_index(records, records->len - 1);
    g_ptr_array_remove_index(records, 0);
    g_autofree char *filled = extract_from_records(path, records, folder, error);
    return filled ? g_steal_pointer(&made) : NULL;
}
