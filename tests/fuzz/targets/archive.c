/*
 * What people hand in, before anything knows its language. A part named "pack NAME" makes an
 * archive of the parts before it: see pack.h. Any other part is a file, and is also read as an
 * archive if its name is one's, or as records if it is "records".
 */
#include "base/archive/records.h"
#include "base/archive/tar_records.h"
#include "base/archive/unpack.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/notebook.h"
#include "base/saved_text.h"
#include "grading/downloads/platform_file_name.h"
#include "problem/formats/archive/extract.h"
#include "problem/formats/archive/extract_leniently.h"
#include "problem/formats/archive/extract_records.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/pack.h"

#define PACK "pack "

enum { MAX_RECORDS = 1000, MAX_WRITTEN_BYTES = 4 * 1024 * 1024 };

static void clean_text(GBytes *content)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) clean = saved_text_clean(content);
    g_autoptr(GBytes) source = saved_text_clean_source(content);
    g_autoptr(GBytes) utf8 = saved_text_clean_utf8("file", content, &error);
    fuzz_check_users_outcome(utf8, error);
    g_assert(!saved_text_is_blank(content) || saved_text_is_blank(clean));
    g_assert(!memchr(g_bytes_get_data(source, NULL) ?: "", '\r', g_bytes_get_size(source)));
    g_assert(!utf8 ||
             g_utf8_validate_len(g_bytes_get_data(utf8, NULL) ?: "", g_bytes_get_size(utf8), NULL));
    g_autofree char *folder = fuzz_fresh_folder("text");
    g_autofree char *path = fuzz_write(folder, "1.in", content);
    auto_fd fd = saved_text_open(path, NULL);
    g_assert(fd >= 0);
}

static void name_cells(const BundleFile *file)
{
    g_autofree char *log = g_strdup_printf("File \"%s\", line 3\n%s:40: x", file->name, file->name);
    g_free(notebook_name_cells(log, file->name, file->content));
    for (unsigned line = 0; line < 8; line++) {
        g_free(notebook_name_line(file, line));
    }
}

static void gather_files(const Bundle *sent)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) wrapped = gather_sent_wrapped(sent, &error);
    fuzz_check_users_outcome(wrapped, error);
    if (!wrapped) {
        return;
    }
    g_autoptr(Bundle) files = gather_unwrap(wrapped);
    g_assert(files->len > 0);
    bool is_sound = notebook_check_all(files, &error);
    fuzz_check_outcome(is_sound, error);
    for (size_t index = 0; index < files->len; index++) {
        if (notebook_made(bundle_file(files, index)->content)) {
            name_cells(bundle_file(files, index));
        }
    }
}

static void check_descends(const char *path)
{
    g_autofree char *framed = g_strconcat("/", path, "/", NULL);
    g_assert(*path != '/' && !strstr(framed, "/../"));
}

/* Their paths are checked again here, so that not even a fault writes outside the folder. */
static GPtrArray *read_records(int fd)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) records = records_read(fd, MAX_RECORDS, &error);
    bool are_safe = records && records_check_paths(records, &error);
    fuzz_check_outcome(are_safe, error);
    size_t bytes = 0;
    for (size_t index = 0; are_safe && index < records->len; index++) {
        const Record *record = records->pdata[index];
        check_descends(record->name);
        if (record->kind == RECORD_LINK) {
            g_autofree char *target = record_text(record);
            check_descends(target);
        }
        bytes += g_bytes_get_size(record->content);
    }
    return are_safe && bytes <= MAX_WRITTEN_BYTES ? g_steal_pointer(&records) : NULL;
}

/* Returns whether their paths are safe. */
static bool write_records(int fd, bool is_download)
{
    g_autoptr(GPtrArray) records = read_records(fd);
    if (!records) {
        return false;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *place = fuzz_fresh_folder("unpacked");
    g_autofree char *folder = g_build_filename(place, "files", NULL);
    g_assert_no_errno(mkdir(folder, 0700));
    if (!is_download) {
        g_autofree char *top = extract_from_records("sent", records, folder, &error);
        fuzz_check_outcome(top, error);
        return true;
    }
    g_autoptr(GHashTable) left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    bool is_written = extract_leniently_from_records("sent", records, folder, &error) &&
                      extract_leniently_list_left_out(folder, left_out, &error);
    fuzz_check_outcome(is_written, error);
    return true;
}

typedef enum { AS_PROBLEM, AS_DOWNLOAD, AS_BACKUP, PURPOSE_COUNT } ArchivePurpose;

static bool convert(ArchivePurpose purpose, const char *name, GBytes *content, int fd,
                    GError **error)
{
    if (purpose == AS_PROBLEM) {
        return extract_to_records(name, content, fd, error);
    }
    if (purpose == AS_DOWNLOAD) {
        return extract_leniently_to_records(name, content, platform_file_name_is_junk, fd, error);
    }
    auto_fd input = file_sealed(content, NULL);
    return tar_records_convert(input, fd, error);
}

/* As the commands do, which use no records. Only for an archive whose paths are known to be safe.
 */
static void extract_to_cache(GBytes *content)
{
    g_autofree char *folder = fuzz_fresh_folder("archive");
    g_autofree char *path = fuzz_write(folder, "sent.zip", content);
    g_autoptr(GError) error = NULL;
    g_autofree char *whole = extract_archive(path, &error);
    fuzz_check_outcome(whole, error);
    g_clear_error(&error);
    g_autoptr(GHashTable) left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *most = extract_leniently(path, platform_file_name_is_junk, left_out, &error);
    fuzz_check_outcome(most, error);
    fuzz_empty_cache();
}

static void read_archive(const char *name, GBytes *content)
{
    for (ArchivePurpose purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
        g_autoptr(GError) error = NULL;
        auto_fd fd = file_in_memory(NULL);
        bool is_converted = convert(purpose, name, content, fd, &error);
        fuzz_check_users_outcome(is_converted, error);
        bool is_safe = is_converted && write_records(fd, purpose == AS_DOWNLOAD);
        if (is_safe && purpose == AS_PROBLEM) {
            extract_to_cache(content);
        }
    }
}

static void read_file(const char *name, GBytes *content)
{
    if (unpack_recognises(name)) {
        read_archive(name, content);
    } else if (strcmp(name, "records") == 0) {
        auto_fd fd = file_sealed(content, NULL);
        write_records(fd, false);
        write_records(fd, true);
    } else {
        clean_text(content);
    }
    if (part_name_leads_downwards(name)) {
        g_autoptr(Bundle) sent = bundle_new();
        bundle_put(sent, name, content);
        gather_files(sent);
    }
}

void fuzz_archive(const Parts *parts)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (size_t index = 0; index < parts->len; index++) {
        BundleFile *part = parts->pdata[index];
        if (g_str_has_prefix(part->name, PACK)) {
            g_autoptr(GBytes) packed = pack_archive(part->name, entries);
            read_file(part->name + strlen(PACK), packed);
        } else {
            read_file(part->name, part->content);
            g_ptr_array_add(entries, part);
        }
    }
}
