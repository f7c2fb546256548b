#include "base/archive/zip_reader.h"

#include <sys/stat.h>
#include <zip.h>

#define SEPARATORS "/\\"

enum { DOS_FOLDER_ATTRIBUTE = 0x10 };

struct ZipReader {
    zip_t *zip;
    size_t zip_bytes;
    GHashTable *unflagged_parts; /* of the names that are UTF-8 without saying so */
    zip_int64_t index;
    zip_stat_t status;
    GString *name;
    StoredEntry entry;
    zip_file_t *file; /* NULL until the entry is read */
    guint64 read_bytes;
    guint64 passed_bytes;
};

static GHashTable *find_unflagged_parts(zip_t *zip)
{
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip, 0); index++) {
        const char *guessed = zip_get_name(zip, index, ZIP_FL_ENC_GUESS);
        if (strcmp(guessed, zip_get_name(zip, index, ZIP_FL_ENC_STRICT)) == 0) {
            continue;
        }
        g_autofree char **parts = g_strsplit_set(guessed, SEPARATORS, -1);
        for (char **part = parts; *part; part++) {
            g_hash_table_add(found, *part);
        }
    }
    return found;
}

ZipReader *zip_reader_open(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    zip_source_t *source = zip_source_buffer_create(data, size, 0, NULL);
    zip_t *zip = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (!zip) {
        zip_source_free(source);
        return NULL;
    }
    /* libzip takes any file with an empty zip near its end for that zip. */
    bool is_empty_zip = size >= 4 && memcmp(data, "PK\5\6", 4) == 0;
    if (zip_get_num_entries(zip, 0) == 0 && !is_empty_zip) {
        zip_discard(zip);
        return NULL;
    }
    ZipReader *reader = g_new0(ZipReader, 1);
    reader->zip = zip;
    reader->zip_bytes = size;
    reader->unflagged_parts = find_unflagged_parts(zip);
    reader->index = -1;
    reader->name = g_string_new(NULL);
    return reader;
}

void zip_reader_free(ZipReader *reader)
{
    g_clear_pointer(&reader->file, zip_fclose);
    zip_discard(reader->zip);
    g_hash_table_unref(reader->unflagged_parts);
    g_string_free(reader->name, TRUE);
    g_free(reader);
}

/*
 * A part keeps its bytes where decoding would give two authors one folder, or one author two. The
 * two forms of the name have the same separators.
 */
static void set_name(ZipReader *reader, const char *raw, const char *decoded)
{
    g_string_truncate(reader->name, 0);
    while (*raw) {
        g_autofree char *raw_part = g_strndup(raw, MAX(strcspn(raw, SEPARATORS), 1));
        g_autofree char *part = g_strndup(decoded, MAX(strcspn(decoded, SEPARATORS), 1));
        if (g_hash_table_contains(reader->unflagged_parts, part) ||
            g_hash_table_contains(reader->unflagged_parts, raw_part)) {
            g_string_append(reader->name, raw_part);
        } else {
            g_string_append(reader->name, part);
        }
        raw += strlen(raw_part);
        decoded += strlen(part);
    }
}

static unsigned find_type(const ZipReader *reader)
{
    if (g_str_has_suffix(reader->name->str, "/")) {
        return S_IFDIR;
    }
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(reader->zip, reader->index, 0, &system, &attributes);
    unsigned type = system == ZIP_OPSYS_UNIX ? attributes >> 16 & S_IFMT : 0;
    if (type == S_IFDIR || attributes & DOS_FOLDER_ATTRIBUTE) {
        return reader->status.size == 0 ? S_IFDIR : S_IFREG;
    }
    /* Info-ZIP records what it read from a pipe as a FIFO. */
    if (type == 0 || type == S_IFIFO) {
        return S_IFREG;
    }
    return type;
}

const StoredEntry *zip_reader_next(ZipReader *reader)
{
    g_clear_pointer(&reader->file, zip_fclose);
    reader->read_bytes = 0;
    if (zip_stat_index(reader->zip, ++reader->index, ZIP_FL_ENC_GUESS, &reader->status) < 0) {
        return NULL;
    }
    const char *raw = zip_get_name(reader->zip, reader->index, ZIP_FL_ENC_RAW);
    set_name(reader, raw, reader->status.name);
    reader->entry = (StoredEntry){.name = reader->name->str,
                                  .is_utf8 = g_utf8_validate(raw, -1, NULL),
                                  .type = find_type(reader),
                                  .bytes = reader->status.size,
                                  .is_in_zip = true};
    return &reader->entry;
}

static bool open_entry(ZipReader *reader, GError **error)
{
    if (reader->status.encryption_method != ZIP_EM_NONE) {
        return error_input(error, "it is encrypted");
    }
    reader->file = zip_fopen_index(reader->zip, reader->index, 0);
    if (!reader->file) {
        return error_input(error, "%s", zip_strerror(reader->zip));
    }
    reader->passed_bytes += MIN(reader->status.comp_size, reader->zip_bytes);
    return true;
}

gssize zip_reader_read(ZipReader *reader, void *buffer, size_t size, GError **error)
{
    if (!reader->file && !open_entry(reader, error)) {
        return -1;
    }
    zip_int64_t count = zip_fread(reader->file, buffer, size);
    if (count < 0) {
        error_input(error, "it is damaged (%s)", zip_file_strerror(reader->file));
        return -1;
    }
    reader->read_bytes += count;
    if (count == 0 && reader->read_bytes != reader->status.size) {
        error_input(error, "it is not of the size that the archive states");
        return -1;
    }
    return count;
}

guint64 zip_reader_passed_bytes(const ZipReader *reader)
{
    return reader->passed_bytes;
}
