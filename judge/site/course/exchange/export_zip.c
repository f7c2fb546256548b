#include "site/course/exchange/export_zip.h"

#include "base/archive/archive_writer.h"
#include "base/csv.h"
#include "base/date_time.h"
#include "base/file.h"
#include "site/backup/folder_listing.h"

enum { MAX_LINK_DEPTH = 3, MAX_PROGRAM_BYTES = 256 * 1024 * 1024 };

struct ExportZip {
    const Course *course;
    char *scratch;
    unsigned draft_count;
    char *folder;
    ArchiveWriter *writer;
    GHashTable *names;
};

ExportZip *export_zip_new(const CourseAccess *access, GError **error)
{
    char *scratch = course_make_folder(access->site, COURSE_SCRATCH_FOLDER, error);
    if (!scratch) {
        return NULL;
    }
    ExportZip *zip = g_new(ExportZip, 1);
    *zip = (ExportZip){
        .course = access->course,
        .scratch = scratch,
        .folder = g_strdup(""),
        .writer = archive_writer_new(file_open),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return zip;
}

void export_zip_free(ExportZip *zip)
{
    file_remove_tree(zip->scratch);
    archive_writer_free(zip->writer);
    g_hash_table_unref(zip->names);
    g_free(zip->scratch);
    g_free(zip->folder);
    g_free(zip);
}

void export_zip_enter(ExportZip *zip, const char *folder)
{
    g_free(zip->folder);
    zip->folder = g_strdup(folder);
}

/* Borrowed. Windows takes a backslash or a colon for part of a path too. */
static const char *claim_name(ExportZip *zip, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_auto(GStrv) parts = g_strsplit(valid, "/", -1);
    for (char **part = parts; *part; part++) {
        bool climbs = strspn(*part, ". ") == strlen(*part);
        for (char *at = *part; *at; at++) {
            if (climbs || g_ascii_iscntrl(*at) || strchr("\\:", *at)) {
                *at = '_';
            }
        }
    }
    g_autofree char *safe = g_build_filenamev(parts);
    char *whole = g_build_filename(zip->folder, safe, NULL);
    while (g_hash_table_contains(zip->names, whole)) {
        g_autofree char *taken = whole;
        whole = g_strconcat(taken, "_", NULL);
    }
    g_hash_table_add(zip->names, whole);
    return whole;
}

static char *name_draft(ExportZip *zip)
{
    return g_strdup_printf("%s/%u", zip->scratch, zip->draft_count++);
}

bool export_zip_add(ExportZip *zip, const char *name, GBytes *content, GError **error)
{
    g_autofree char *draft = name_draft(zip);
    if (!g_file_set_contents_full(draft, g_bytes_get_data(content, NULL) ?: "",
                                  (gssize)g_bytes_get_size(content), G_FILE_SET_CONTENTS_NONE, 0600,
                                  error)) {
        return false;
    }
    archive_writer_add_file(zip->writer, claim_name(zip, name), draft);
    return true;
}

bool export_zip_add_text(ExportZip *zip, const char *name, const char *text, GError **error)
{
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    return export_zip_add(zip, name, content, error);
}

char *export_zip_format_time(const ExportZip *zip, gint64 time)
{
    return time ? date_time_format(time, zip->course->zone, "%Y-%m-%dT%H:%M:%S%:z") : g_strdup("");
}

bool export_zip_add_table(ExportZip *zip, const char *name, const char *header, StoreRows *rows,
                          GError **error)
{
    g_autoptr(StoreRows) taken = rows;
    g_auto(GStrv) columns = g_strsplit(header, ",", -1);
    guint count = g_strv_length(columns);
    g_autoptr(GString) table = g_string_new(NULL);
    csv_append_row(table, (const char *const *)columns, count);
    while (store_next(taken, error)) {
        g_auto(GStrv) cells = g_new0(char *, count + 1);
        for (int column = 0; columns[column]; column++) {
            cells[column] = g_str_has_suffix(columns[column], "time")
                                ? export_zip_format_time(zip, store_integer(taken, column) / 1000)
                                : g_strdup(store_text(taken, column) ?: "");
        }
        csv_append_row(table, (const char *const *)cells, count);
    }
    return !*error && export_zip_add_text(zip, name, table->str, error);
}

/* The writer keeps a script executable only if it is given the content. */
static bool add_program(ExportZip *zip, const char *name, const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, MAX_PROGRAM_BYTES, error);
    if (content) {
        archive_writer_add(zip->writer, claim_name(zip, name), content);
    }
    return content != NULL;
}

static bool add_folder(ExportZip *zip, const char *name, const char *path, const char *skipped,
                       int depth, GError **error)
{
    g_autoptr(GPtrArray) entries = folder_listing_read(path, NULL, error);
    for (size_t index = 0; !*error && index < entries->len; index++) {
        const ListedEntry *entry = entries->pdata[index];
        g_autofree char *inner = g_build_filename(name, entry->name, NULL);
        g_autofree char *source = g_build_filename(path, entry->name, NULL);
        if (entry->kind == RECORD_FOLDER || (skipped && g_str_has_prefix(entry->name, skipped))) {
            continue;
        }
        if (entry->kind == RECORD_EXECUTABLE) {
            add_program(zip, inner, source, error);
        } else if (!file_is_folder(source)) {
            archive_writer_add_file(zip->writer, claim_name(zip, inner), source);
        } else if (depth < MAX_LINK_DEPTH) {
            add_folder(zip, inner, source, NULL, depth + 1, error);
        }
    }
    return !*error;
}

bool export_zip_add_folder(ExportZip *zip, const char *name, const char *path, const char *skipped,
                           GError **error)
{
    return add_folder(zip, name, path, skipped, 0, error);
}

char *export_zip_make_folder(ExportZip *zip, GError **error)
{
    g_autofree char *folder = name_draft(zip);
    if (mkdir(folder, 0700) != 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", folder);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

GBytes *export_zip_finish(ExportZip *zip, GError **error)
{
    g_autofree char *path = g_build_filename(zip->scratch, "course.zip", NULL);
    if (!archive_writer_write_zip(zip->writer, path, zip->course->id, error)) {
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}
