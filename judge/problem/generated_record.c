#include "problem/generated_record.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "problem/problem.h"

#include <fcntl.h>

enum { DIGEST_LENGTH = 64, MAX_RECORD_BYTES = 256 * 1024 * 1024 };

static void entry_free(void *data)
{
    GeneratedRecordEntry *entry = data;
    g_free(entry->digest);
    g_free(entry->recipe);
    g_free(entry->stamp);
    g_free(entry);
}

static GeneratedRecordEntry *put_entry(GeneratedRecord *record, const char *name,
                                       const char *digest, const char *recipe, const char *stamp)
{
    GeneratedRecordEntry *entry = g_new(GeneratedRecordEntry, 1);
    *entry = (GeneratedRecordEntry){g_strdup(digest), g_strdup(recipe), g_strdup(stamp)};
    g_hash_table_replace(record->entries, g_strdup(name), entry);
    return entry;
}

static GStrv read_lines(const GeneratedRecord *record, const char *name)
{
    g_autofree char *path = g_build_filename(record->folder, name, NULL);
    g_autoptr(GBytes) content = file_read(path, MAX_RECORD_BYTES, NULL);
    if (!content) {
        return g_new0(char *, 1);
    }
    g_autoptr(GBytes) clean = saved_text_clean(content);
    g_autofree char *text = g_strndup(g_bytes_get_data(clean, NULL), g_bytes_get_size(clean));
    return g_strsplit(text ? text : "", "\n", -1);
}

/* These names decide what gets removed, and a package's author may have written them. */
static bool is_test_file(const char *name)
{
    return !g_path_is_absolute(name) && name[0] != '.' && !strstr(name, "/.") &&
           (g_str_has_suffix(name, ".in") || g_str_has_suffix(name, ".ans") ||
            strstr(name, EXPECTED_FOLDER "/"));
}

GeneratedRecord *generated_record_load(const char *folder)
{
    GeneratedRecord *record = g_new0(GeneratedRecord, 1);
    record->folder = g_strdup(folder);
    record->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    record->checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) records = read_lines(record, GENERATED_RECORD_FILE);
    for (char **line = records; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, " ", 4);
        if (g_strv_length(fields) == 4 && is_test_file(fields[3])) {
            put_entry(record, fields[3], fields[0], fields[1], fields[2]);
        }
    }
    g_auto(GStrv) checksums = read_lines(record, CHECKSUM_FILE);
    for (char **line = checksums; *line; line++) {
        if (strlen(*line) > DIGEST_LENGTH + 2 && is_test_file(*line + DIGEST_LENGTH + 2)) {
            g_hash_table_replace(record->checksums, g_strdup(*line + DIGEST_LENGTH + 2),
                                 g_ascii_strdown(*line, DIGEST_LENGTH));
        }
    }
    return record;
}

void generated_record_free(GeneratedRecord *record)
{
    g_free(record->folder);
    g_hash_table_unref(record->entries);
    g_hash_table_unref(record->checksums);
    g_free(record);
}

bool generated_record_owns(const GeneratedRecord *record, const char *name)
{
    return g_hash_table_contains(record->entries, name);
}

char *generated_record_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0) {
        return NULL;
    }
    return g_strdup_printf("%ld@%ld.%09ld", (long)status.st_size, (long)status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}

FileState generated_record_examine(GeneratedRecord *record, const char *name, const char *recipe)
{
    g_autofree char *path = g_build_filename(record->folder, name, NULL);
    g_autofree char *stamp = generated_record_stamp(path);
    GeneratedRecordEntry *entry = g_hash_table_lookup(record->entries, name);
    const char *listed = g_hash_table_lookup(record->checksums, name);
    if (!stamp) {
        return FILE_MISSING;
    }
    if (!entry && !listed) {
        return FILE_FOREIGN;
    }
    if (!entry || strcmp(entry->stamp, stamp) != 0) {
        g_autofree char *digest = digest_file(path, NULL);
        if (!entry || g_strcmp0(digest, entry->digest) != 0) {
            /* A committed file, as it comes from a checkout, is known by the list alone. */
            if (listed && g_strcmp0(digest, listed) == 0) {
                return FILE_STALE;
            }
            return entry ? FILE_EDITED : FILE_FOREIGN;
        }
        g_free(entry->stamp);
        entry->stamp = g_steal_pointer(&stamp);
        record->restamped = true;
    }
    return g_strcmp0(entry->recipe, recipe) == 0 ? FILE_FRESH : FILE_STALE;
}

static void append_entry(GString *text, const char *name, const GeneratedRecordEntry *entry)
{
    g_string_append_printf(text, "%s %s %s %s\n", entry->digest, entry->recipe, entry->stamp, name);
}

bool generated_record_add(GeneratedRecord *record, const char *name, const char *path,
                          const char *digest, const char *recipe, GError **error)
{
    g_autofree char *stamp = generated_record_stamp(path);
    /* The newline ends any line that a full disk cut short. */
    g_autoptr(GString) line = g_string_new("\n");
    append_entry(line, name, put_entry(record, name, digest, recipe, stamp ? stamp : "-"));
    g_autofree char *record_path = g_build_filename(record->folder, GENERATED_RECORD_FILE, NULL);
    auto_fd fd = open(record_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    return (fd >= 0 && file_write_all(fd, line->str, line->len)) ||
           error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write %s", record_path);
}

static bool replace_file(const GeneratedRecord *record, const char *name, const GString *text,
                         GError **error)
{
    g_autofree char *path = g_build_filename(record->folder, name, NULL);
    g_autofree char *old = NULL;
    if (g_file_get_contents(path, &old, NULL, NULL) && strcmp(old, text->str) == 0) {
        return true;
    }
    return g_file_set_contents(path, text->str, text->len, error);
}

bool generated_record_save(const GeneratedRecord *record, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GList) names = text_sorted_keys(record->entries);
    for (const GList *name = names; name; name = name->next) {
        append_entry(text, name->data, g_hash_table_lookup(record->entries, name->data));
    }
    return replace_file(record, GENERATED_RECORD_FILE, text, error);
}

void generated_record_compare_checksums(const GeneratedRecord *record, GHashTable *digests,
                                        GPtrArray *differences)
{
    g_autoptr(GList) names = text_sorted_keys(digests);
    for (const GList *name = names; name; name = name->next) {
        const char *expected = g_hash_table_lookup(record->checksums, name->data);
        if (g_strcmp0(expected, g_hash_table_lookup(digests, name->data)) != 0) {
            const char *cause = expected ? ": differs from its checksum" : ": has no checksum";
            g_ptr_array_add(differences, g_strconcat(name->data, cause, NULL));
        }
    }
    g_autoptr(GList) listed = text_sorted_keys(record->checksums);
    for (const GList *name = listed; name; name = name->next) {
        if (!g_hash_table_contains(digests, name->data)) {
            g_ptr_array_add(differences, g_strconcat(name->data, ": is not generated", NULL));
        }
    }
}

bool generated_record_save_checksums(const GeneratedRecord *record, GHashTable *checksums,
                                     GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GList) names = text_sorted_keys(checksums);
    for (const GList *name = names; name; name = name->next) {
        g_string_append_printf(text, "%s  %s\n", (char *)g_hash_table_lookup(checksums, name->data),
                               (char *)name->data);
    }
    return replace_file(record, CHECKSUM_FILE, text, error);
}
