#include "problem/formats/archive/extract_leniently.h"

#include "base/archive/records.h"
#include "base/file.h"
#include "base/text.h"
#include "problem/formats/archive/extraction_cache.h"
#include "problem/formats/archive/outside_places.h"

#include <errno.h>
#include <fcntl.h>

#define LEFT_OUT_FILE "left-out"

enum { MAX_LENIENT_FILE_MIB = 64 };

/* The extraction's context. */
typedef struct {
    GString *listing;    /* two escaped lines for each entry: its name and the cause */
    GHashTable *outside; /* the name of each entry that is ENTRY_NAME_OUTSIDE -> the cause */
} LeftOutEntries;

static LeftOutEntries *left_out_of(const Extraction *extraction)
{
    return extraction->context;
}

static char *find_flaw(const UnpackEntry *entry)
{
    g_autofree char *name = g_path_get_basename(entry->name);
    if (entry->flaw == ENTRY_NAME_TOO_LONG) {
        return g_strdup_printf("the path of %s is too long", name);
    }
    if (entry->flaw != ENTRY_NAME_OK) {
        return g_strdup_printf("the path \"%s\" leads out of its folder", entry->stored_name);
    }
    if (entry->kind != ENTRY_FILE) {
        return g_strdup_printf("%s is a link or a special file; send the file itself", name);
    }
    if (entry->bytes > (guint64)MAX_LENIENT_FILE_MIB << 20) {
        return g_strdup_printf("%s is larger than the limit of %d MiB", name, MAX_LENIENT_FILE_MIB);
    }
    return NULL;
}

static void list_left_out(const Extraction *extraction, const char *name, const char *cause)
{
    g_autofree char *escaped_name = g_strescape(name, NULL);
    g_autofree char *escaped_cause = g_strescape(cause, NULL);
    g_string_append_printf(left_out_of(extraction)->listing, "%s\n%s\n", escaped_name,
                           escaped_cause);
}

/* An empty file marks where the entry belonged, unless something has that name already. */
static void write_placeholder(const Extraction *extraction, const char *name)
{
    g_autofree char *path = g_build_filename(extraction->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    auto_fd placeholder G_GNUC_UNUSED = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

static void leave_out(const Extraction *extraction, const char *name, const char *cause)
{
    write_placeholder(extraction, name);
    list_left_out(extraction, name, cause);
}

/* Sets one of `content` and `flaw`, unless the whole archive is lost. */
static bool read_entry(Unpack *unpack, const UnpackEntry *entry, GBytes **content, char **flaw,
                       GError **error)
{
    *flaw = find_flaw(entry);
    g_autoptr(GError) failure = NULL;
    *content = *flaw ? NULL : unpack_read(unpack, MAX_LENIENT_FILE_MIB << 20, &failure);
    if (!failure) {
        return true;
    }
    const char *damage = unpack_entry_damage(unpack);
    if (!damage) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    g_autofree char *name = g_path_get_basename(entry->name);
    *flaw = g_strdup_printf("%s cannot be unpacked: %s", name, damage);
    return true;
}

/* No link is ever made, so nothing can be written through one. */
static bool place_entry(const Extraction *extraction, const UnpackEntry *entry, GBytes *content,
                        const char *flaw, GError **error)
{
    if (entry->flaw == ENTRY_NAME_OUTSIDE) {
        g_hash_table_insert(left_out_of(extraction)->outside, g_strdup(entry->name),
                            g_strdup(flaw));
        return true;
    }
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    g_autofree char *parent =
        entry->flaw == ENTRY_NAME_CLIMBS ? g_strdup(path) : g_path_get_dirname(path);
    bool has_parent = g_mkdir_with_parents(parent, 0700) == 0;
    if (!has_parent && errno != ENOTDIR) {
        return extraction_fail_to_write(extraction, entry, error);
    }
    if (!flaw && has_parent && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return extraction_write_content(extraction, entry, content, error);
    }
    g_autofree char *clash = g_strdup_printf("two entries claim the name %s", entry->name);
    leave_out(extraction, entry->name, flaw ?: clash);
    return true;
}

static bool write_or_leave_out(const Extraction *extraction, Unpack *unpack,
                               const UnpackEntry *entry, GError **error)
{
    g_autoptr(GBytes) content = NULL;
    g_autofree char *flaw = NULL;
    return read_entry(unpack, entry, &content, &flaw, error) &&
           place_entry(extraction, entry, content, flaw, error);
}

/* Comes after all other entries, since their folders say where these belong. */
static void leave_out_outside(const Extraction *extraction)
{
    g_autoptr(OutsidePlaces) places = outside_places_new(extraction->folder);
    g_autoptr(GList) names = text_sorted_keys(left_out_of(extraction)->outside);
    for (const GList *name = names; name; name = name->next) {
        const char *cause = g_hash_table_lookup(left_out_of(extraction)->outside, name->data);
        g_autofree char *place = outside_places_find(places, name->data);
        if (place) {
            leave_out(extraction, place, cause);
        }
        /* That place is a guess, so the entry may still be the work of anyone. */
        g_autofree char *absolute = g_strconcat("/", name->data, NULL);
        list_left_out(extraction, absolute, cause);
    }
}

/* The list of what was left out goes in `place`, beside the folder of the files. */
static bool finish(const Extraction *extraction, const char *place, GError **error)
{
    leave_out_outside(extraction);
    g_autoptr(GList) junk = text_sorted_keys(extraction->junk);
    for (const GList *name = junk; name; name = name->next) {
        write_placeholder(extraction, name->data);
    }
    const GString *left_out = left_out_of(extraction)->listing;
    g_autofree char *list = g_build_filename(place, LEFT_OUT_FILE, NULL);
    if (!g_file_set_contents(list, left_out->str, (gssize)left_out->len, NULL)) {
        return error_system(error, "%s: cannot unpack it into %s", extraction->path, place);
    }
    return true;
}

static bool write_leniently(const Extraction *extraction, const char *place, GError **error)
{
    return extraction_each_entry(extraction, write_or_leave_out, error) &&
           finish(extraction, place, error);
}

char *extract_leniently(const char *path, JunkTest *is_junk, GHashTable *left_out, GError **error)
{
    g_autoptr(GString) listing = g_string_new(NULL);
    g_autoptr(GHashTable) outside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) junk = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LeftOutEntries entries = {listing, outside};
    Extraction extraction = {.path = path, .is_junk = is_junk, .junk = junk, .context = &entries};
    g_autofree char *folder = extraction_cache_provide(extraction, true, write_leniently, error);
    if (!folder || !extract_leniently_list_left_out(folder, left_out, error)) {
        return NULL;
    }
    return g_steal_pointer(&folder);
}

bool extract_leniently_list_left_out(const char *folder, GHashTable *left_out, GError **error)
{
    g_autofree char *list = g_build_filename(folder, "..", LEFT_OUT_FILE, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(list, &text, NULL, error)) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; line[0] && line[1]; line += 2) {
        g_autofree char *name = g_strcompress(line[0]);
        char *where = *name == '/' ? g_strdup(name) : g_build_filename(folder, name, NULL);
        g_hash_table_insert(left_out, where, g_strcompress(line[1]));
    }
    return true;
}

static bool write_record(const Extraction *extraction, Unpack *unpack, const UnpackEntry *entry,
                         GError **error)
{
    int fd = *(const int *)extraction->context;
    g_autoptr(GBytes) content = NULL;
    g_autofree char *flaw = NULL;
    if (!read_entry(unpack, entry, &content, &flaw, error)) {
        return false;
    }
    const char *name = *entry->name ? entry->name : "unnamed";
    if (content) {
        return records_write(fd, RECORD_FILE, name, content, error);
    }
    g_autofree char *text = g_strdup_printf("%d%s", entry->flaw, flaw);
    return records_write_text(fd, RECORD_LEFT_OUT, name, text, error);
}

bool extract_leniently_to_records(const char *name, GBytes *archive, JunkTest *is_junk, int fd,
                                  GError **error)
{
    g_autoptr(GHashTable) junk = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Extraction extraction = {name,    archive, extraction_limits(archive, true),
                             is_junk, junk,    .context = &fd};
    if (!extraction_each_entry(&extraction, write_record, error)) {
        return false;
    }
    g_autoptr(GList) names = text_sorted_keys(junk);
    for (const GList *each = names; each; each = each->next) {
        if (!records_write_text(fd, RECORD_LEFT_OUT, each->data, "", error)) {
            return false;
        }
    }
    return true;
}

static bool place_record(const Extraction *extraction, const Record *record, GError **error)
{
    UnpackEntry entry = {.name = record->name};
    if (record->kind != RECORD_LEFT_OUT) {
        return place_entry(extraction, &entry, record->content, NULL, error);
    }
    g_autofree char *text = record_text(record);
    if (!*text) {
        g_hash_table_add(extraction->junk, g_strdup(record->name));
        return true;
    }
    entry.flaw = CLAMP(text[0] - '0', ENTRY_NAME_OK, ENTRY_NAME_TOO_LONG);
    return place_entry(extraction, &entry, NULL, text + 1, error);
}

bool extract_leniently_from_records(const char *name, const GPtrArray *records, const char *folder,
                                    GError **error)
{
    g_autoptr(GString) listing = g_string_new(NULL);
    g_autoptr(GHashTable) outside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) junk = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LeftOutEntries entries = {listing, outside};
    Extraction extraction = {.path = name, .junk = junk, .folder = folder, .context = &entries};
    for (size_t index = 0; index < records->len; index++) {
        if (!place_record(&extraction, records->pdata[index], error)) {
            return false;
        }
    }
    g_autofree char *place = g_path_get_dirname(folder);
    return finish(&extraction, place, error);
}
