/* The records and their fields are those of PKWARE's APPNOTE.TXT, section 4.3. */
#include "base/zip.h"

#include <sys/stat.h>

enum { HEADER_NAME_LENGTH = 26, HEADER_BYTES = 30 };
enum {
    RECORD_SYSTEM = 5,
    RECORD_FLAGS = 8,
    RECORD_PACKED_SIZE = 20,
    RECORD_SIZE = 24,
    RECORD_NAME_LENGTH = 28,
    RECORD_EXTRA_LENGTH = 30,
    RECORD_COMMENT_LENGTH = 32,
    RECORD_ATTRIBUTES = 38,
    RECORD_OFFSET = 42,
    RECORD_BYTES = 46,
};
enum { END_COUNT_HERE = 8, END_COUNT = 10, END_SIZE = 12, END_OFFSET = 16, END_BYTES = 22 };
enum { END64_COUNT = 32, END64_SIZE = 40, END64_OFFSET = 48, END64_BYTES = 56 };
enum { LOCATOR_OFFSET = 8, LOCATOR_BYTES = 20 };
enum { FLAG_ENCRYPTED = 1 << 0, FLAG_UTF8 = 1 << 11 };
enum { EXTRA_ZIP64 = 0x0001, EXTRA_UNICODE_PATH = 0x7075 };
enum { SYSTEM_UNIX = 3, ATTRIBUTE_FOLDER = 0x10, ASCII_SUBSTITUTE = 0x1a };

typedef struct {
    guint64 offset;
    guint64 size;
    guint64 count;
} Directory;

static guint64 read_number(const guint8 *at, size_t bytes)
{
    guint64 number = 0;
    while (bytes-- > 0) {
        number = number << 8 | at[bytes];
    }
    return number;
}

static void write_number(guint8 *at, size_t bytes, guint64 number)
{
    for (size_t index = 0; index < bytes; index++) {
        at[index] = (guint8)(number >> 8 * index);
    }
}

/*
 * Whether the record at `end` comes straight after the directory that it describes. A zip that is
 * cut short may end in that of a zip inside it, whose offsets count from elsewhere.
 */
static bool read_end(const guint8 *zip, size_t end, Directory *directory)
{
    if (memcmp(zip + end, "PK\5\6", 4) != 0) {
        return false;
    }
    *directory =
        (Directory){read_number(zip + end + END_OFFSET, 4), read_number(zip + end + END_SIZE, 4),
                    read_number(zip + end + END_COUNT, 2)};
    if (end >= LOCATOR_BYTES + END64_BYTES && memcmp(zip + end - LOCATOR_BYTES, "PK\6\7", 4) == 0) {
        guint64 end64 = read_number(zip + end - LOCATOR_BYTES + LOCATOR_OFFSET, 8);
        if (end64 > end - LOCATOR_BYTES - END64_BYTES || memcmp(zip + end64, "PK\6\6", 4) != 0) {
            return false;
        }
        end = end64;
        *directory = (Directory){read_number(zip + end + END64_OFFSET, 8),
                                 read_number(zip + end + END64_SIZE, 8),
                                 read_number(zip + end + END64_COUNT, 8)};
    }
    return directory->offset <= end && directory->size == end - directory->offset;
}

/* A comment may follow it. */
static bool find_directory(const guint8 *zip, size_t size, Directory *directory)
{
    for (size_t back = END_BYTES; back <= MIN(size, END_BYTES + G_MAXUINT16); back++) {
        if (read_end(zip, size - back, directory)) {
            return true;
        }
    }
    return false;
}

static size_t name_length(const guint8 *record)
{
    return read_number(record + RECORD_NAME_LENGTH, 2);
}

static size_t record_length(const guint8 *record)
{
    return RECORD_BYTES + name_length(record) + read_number(record + RECORD_EXTRA_LENGTH, 2) +
           read_number(record + RECORD_COMMENT_LENGTH, 2);
}

/* The data of an extra field, or NULL. */
static const guint8 *find_extra(const guint8 *record, unsigned id, size_t *length)
{
    const guint8 *extra = record + RECORD_BYTES + name_length(record);
    size_t size = read_number(record + RECORD_EXTRA_LENGTH, 2);
    for (size_t at = 0; at + 4 <= size; at += 4 + *length) {
        *length = read_number(extra + at + 2, 2);
        if (read_number(extra + at, 2) == id && at + 4 + *length <= size) {
            return extra + at + 4;
        }
    }
    return NULL;
}

/* Those of the three that do not fit 32 bits are in the Zip64 field, in this order. */
static void read_size_and_start(ZipEntry *entry)
{
    static const size_t FIELDS[] = {RECORD_SIZE, RECORD_PACKED_SIZE, RECORD_OFFSET};
    guint64 values[G_N_ELEMENTS(FIELDS)];
    size_t length = 0;
    const guint8 *wide = find_extra(entry->record, EXTRA_ZIP64, &length);
    size_t used = 0;
    for (size_t index = 0; index < G_N_ELEMENTS(FIELDS); index++) {
        values[index] = read_number(entry->record + FIELDS[index], 4);
        if (values[index] == G_MAXUINT32 && wide && used + 8 <= length) {
            values[index] = read_number(wide + used, 8);
            used += 8;
        }
    }
    entry->bytes = values[0];
    entry->start = values[2];
}

static guint32 checksum(const guint8 *bytes, size_t length)
{
    static const guint32 CRC32_POLYNOMIAL = 0xedb88320;
    guint32 sum = G_MAXUINT32;
    for (size_t index = 0; index < length; index++) {
        sum ^= bytes[index];
        for (int bit = 0; bit < 8; bit++) {
            sum = sum >> 1 ^ (sum & 1) * CRC32_POLYNOMIAL;
        }
    }
    return ~sum;
}

static char *copy_name(const guint8 *bytes, size_t length)
{
    GString *name = g_string_new_len((const char *)bytes, (gssize)length);
    for (size_t index = 0; index < length; index++) {
        if (name->str[index] == '\0') {
            name->str[index] = ASCII_SUBSTITUTE;
        }
    }
    return g_string_free(name, FALSE);
}

/* Info-ZIP's field has a version, the checksum of the name that it stands for, and UTF-8. */
static char *read_name(const guint8 *record, bool *is_declared_utf8)
{
    const guint8 *name = record + RECORD_BYTES;
    size_t length = 0;
    const guint8 *unicode = find_extra(record, EXTRA_UNICODE_PATH, &length);
    if (unicode && length > 5 &&
        read_number(unicode + 1, 4) == checksum(name, name_length(record))) {
        *is_declared_utf8 = true;
        return copy_name(unicode + 5, length - 5);
    }
    *is_declared_utf8 = read_number(record + RECORD_FLAGS, 2) & FLAG_UTF8;
    return copy_name(name, name_length(record));
}

static unsigned read_type(const ZipEntry *entry)
{
    guint64 attributes = read_number(entry->record + RECORD_ATTRIBUTES, 4);
    unsigned type = entry->record[RECORD_SYSTEM] == SYSTEM_UNIX ? attributes >> 16 & S_IFMT : 0;
    if (g_str_has_suffix(entry->name, "/")) {
        return S_IFDIR;
    }
    if (type == S_IFDIR || attributes & ATTRIBUTE_FOLDER || g_str_has_suffix(entry->name, "\\")) {
        return entry->bytes == 0 ? S_IFDIR : S_IFREG;
    }
    /* Info-ZIP records what it read from a pipe as a FIFO. */
    return type == 0 || type == S_IFIFO ? S_IFREG : type;
}

/* `undeclared` gets the parts of the names whose encoding is not stated. */
static ZipEntry read_entry(const guint8 *record, GHashTable *undeclared)
{
    bool is_declared_utf8 = false;
    ZipEntry entry = {.name = read_name(record, &is_declared_utf8), .record = record};
    read_size_and_start(&entry);
    entry.type = read_type(&entry);
    if (!is_declared_utf8 && !g_str_is_ascii(entry.name)) {
        g_autofree char **parts = g_strsplit_set(entry.name, "/\\", -1);
        for (char **part = parts; *part; part++) {
            g_hash_table_add(undeclared, *part);
        }
    }
    return entry;
}

/*
 * A name without the UTF-8 flag is in code page 437 by the format, but macOS and Info-ZIP write
 * UTF-8. Each part is taken alone, so that a file's name cannot change that of its folder.
 */
static void decode_name(ZipEntry *entry, GHashTable *undeclared)
{
    entry->is_utf8 = g_utf8_validate(entry->name, -1, NULL);
    if (entry->is_utf8) {
        return;
    }
    GString *decoded = g_string_new(NULL);
    for (const char *at = entry->name; *at;) {
        size_t length = MAX(strcspn(at, "/\\"), 1);
        g_autofree char *part = g_strndup(at, length);
        g_autofree char *converted = NULL;
        if (!g_utf8_validate(part, -1, NULL)) {
            converted = g_convert(part, -1, "UTF-8", "CP437", NULL, NULL, NULL);
        }
        if (converted && !g_hash_table_contains(undeclared, converted)) {
            g_string_append(decoded, converted);
        } else {
            g_string_append(decoded, part);
        }
        at += length;
    }
    g_free(entry->name);
    entry->name = g_string_free(decoded, FALSE);
}

/*
 * Where the header and the directory differ on the name, either may be the damaged one. Returns the
 * header's name then, and otherwise NULL.
 */
static char *check_header(const guint8 *zip, ZipEntry *entry)
{
    size_t length = name_length(entry->record);
    if (entry->end < entry->start || entry->end - entry->start < HEADER_BYTES + length ||
        memcmp(zip + entry->start, "PK\3\4", 4) != 0 ||
        read_number(zip + entry->start + HEADER_NAME_LENGTH, 2) != length) {
        entry->damage = "its header is damaged";
        return NULL;
    }
    const guint8 *name = zip + entry->start + HEADER_BYTES;
    if (memcmp(name, entry->record + RECORD_BYTES, length) != 0) {
        entry->damage = "its name is damaged";
        return copy_name(name, length);
    }
    if (read_number(entry->record + RECORD_FLAGS, 2) & FLAG_ENCRYPTED) {
        entry->damage = "it is encrypted";
    }
    return NULL;
}

static int compare_starts(const void *a, const void *b)
{
    size_t first = ((const ZipEntry *)a)->start;
    size_t second = ((const ZipEntry *)b)->start;
    return (first > second) - (first < second);
}

/* An entry ends where the next begins, so no byte belongs to two. */
static void check_headers(const guint8 *zip, size_t directory_offset, GArray *entries)
{
    g_array_sort(entries, compare_starts);
    size_t end = directory_offset;
    for (size_t index = entries->len; index-- > 0;) {
        ZipEntry *entry = &g_array_index(entries, ZipEntry, index);
        entry->end = end;
        char *other_name = check_header(zip, entry);
        if (!entry->damage || other_name) {
            end = entry->start;
        }
        if (other_name) {
            ZipEntry other = *entry;
            other.name = other_name;
            other.type = read_type(&other);
            g_array_append_val(entries, other);
        }
    }
}

static void entry_clear(void *entry)
{
    g_free(((ZipEntry *)entry)->name);
}

GArray *zip_list(GBytes *zip, unsigned max_entries)
{
    size_t size = 0;
    const guint8 *data = g_bytes_get_data(zip, &size);
    Directory directory;
    if (!find_directory(data, size, &directory)) {
        return NULL;
    }
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(ZipEntry));
    g_array_set_clear_func(entries, entry_clear);
    g_autoptr(GHashTable) undeclared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t at = 0; at < directory.size && entries->len <= max_entries;) {
        const guint8 *record = data + directory.offset + at;
        size_t left = directory.size - at;
        if (left < RECORD_BYTES || memcmp(record, "PK\1\2", 4) != 0 ||
            left < record_length(record)) {
            return NULL;
        }
        ZipEntry entry = read_entry(record, undeclared);
        g_array_append_val(entries, entry);
        at += record_length(record);
    }
    /* A damaged length can hide records. The count may be too low, since it wraps in some programs.
     */
    if (entries->len < MIN(directory.count, max_entries)) {
        return NULL;
    }
    check_headers(data, directory.offset, entries);
    for (size_t index = 0; index < entries->len; index++) {
        decode_name(&g_array_index(entries, ZipEntry, index), undeclared);
    }
    return g_steal_pointer(&entries);
}

GBytes *zip_cut_entry(GBytes *zip, const ZipEntry *entry)
{
    size_t data_size = entry->end - entry->start;
    size_t record_size = record_length(entry->record);
    size_t size = data_size + record_size + END_BYTES;
    guint8 *cut = g_malloc0(size);
    memcpy(cut, (const guint8 *)g_bytes_get_data(zip, NULL) + entry->start, data_size);

    guint8 *record = memcpy(cut + data_size, entry->record, record_size);
    write_number(record + RECORD_ATTRIBUTES, 4, 0);
    write_number(record + RECORD_OFFSET, 4, 0);

    static const guint8 END_SIGNATURE[] = {'P', 'K', 5, 6};
    guint8 *end = memcpy(record + record_size, END_SIGNATURE, sizeof END_SIGNATURE);
    write_number(end + END_COUNT_HERE, 2, 1);
    write_number(end + END_COUNT, 2, 1);
    write_number(end + END_SIZE, 4, record_size);
    write_number(end + END_OFFSET, 4, data_size);
    return g_bytes_new_take(cut, size);
}
