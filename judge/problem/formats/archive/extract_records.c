#include "problem/formats/archive/extract_records.h"

#include "base/archive/records.h"
#include "problem/formats/archive/extraction.h"

#include <sys/stat.h>

enum { MAX_UPLOADED_FILE_MIB = 256 };

static bool write_record(const Extraction *extraction, Unpack *unpack, const UnpackEntry *entry,
                         GError **error)
{
    int fd = *(const int *)extraction->context;
    if (entry->kind != ENTRY_FILE) {
        g_autofree char *from_top = extraction_resolve_link(entry);
        return records_write_text(fd, RECORD_LINK, entry->name, from_top, error);
    }
    g_autoptr(GBytes) content = unpack_read(unpack, MAX_UPLOADED_FILE_MIB << 20, error);
    return content && records_write(fd, RECORD_FILE, entry->name, content, error);
}

bool extract_to_records(const char *name, GBytes *archive, int fd, GError **error)
{
    Extraction extraction = {
        .path = name,
        .content = archive,
        .is_junk = extraction_is_junk_in_problem,
        .context = &fd,
        .limits = {.max_bytes = (guint64)EXTRACT_UPLOAD_MAX_MIB << 20,
                   .max_entries = EXTRACT_UPLOAD_MAX_ENTRIES},
    };
    return extraction_each_entry(&extraction, extraction_check_entry, error) &&
           extraction_each_entry(&extraction, write_record, error);
}

char *extract_from_records(const char *name, const GPtrArray *records, const char *folder,
                           GError **error)
{
    Extraction extraction = {.path = name, .folder = folder};
    for (size_t index = 0; index < records->len; index++) {
        const Record *record = records->pdata[index];
        UnpackEntry entry = {.name = record->name};
        if (!extraction_make_parent(&extraction, &entry, error)) {
            return NULL;
        }
        bool is_file = record->kind == RECORD_FILE || record->kind == RECORD_EXECUTABLE;
        if (is_file && !extraction_write_content(&extraction, &entry, record->content, error)) {
            return NULL;
        }
        g_autofree char *path = g_build_filename(folder, record->name, NULL);
        if ((record->kind == RECORD_EXECUTABLE && chmod(path, 0700) != 0) ||
            (record->kind == RECORD_FOLDER && g_mkdir_with_parents(path, 0700) != 0)) {
            extraction_fail_to_write(&extraction, &entry, error);
            return NULL;
        }
    }
    for (size_t index = 0; index < records->len; index++) {
        const Record *record = records->pdata[index];
        if (record->kind != RECORD_LINK) {
            continue;
        }
        /* A hard link is the kind whose target is a path from the top. */
        g_autofree char *target = record_text(record);
        UnpackEntry entry = {.kind = ENTRY_HARD_LINK, .name = record->name, .target = target};
        if (!extraction_write_link(&extraction, NULL, &entry, error)) {
            return NULL;
        }
    }
    return extraction_unwrap(g_strdup(folder));
}
