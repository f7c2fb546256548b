#include "problem/formats/archive/extract.h"

#include "base/archive/records.h"
#include "base/archive/unpack.h"
#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/text.h"
#include "problem/formats/archive/outside_places.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define LEFT_OUT_FILE "left-out"
#define LEAST_ALLOWED_BYTES (512ULL << 20)
#define MOST_ALLOWED_BYTES (16ULL << 30)

enum { MAX_EXPANSION = 200, MAX_ENTRIES = 500 * 1000, MAX_FILE_BYTES = 1 << 30 };
enum { MAX_LENIENT_FILE_MIB = 64, MAX_UPLOADED_FILE_MIB = 256 };

/* Raised whenever an archive may unpack to other files, so that the cache's are not used. */
enum { UNPACKING_VERSION = 5 };

typedef struct {
    const char *path;
    GBytes *content;
    const char *folder;  /* NULL while the headers are only being checked */
    GString *left_out;   /* if it is lenient: two escaped lines for each, its name and the cause */
    GHashTable *outside; /* the name of each entry that is ENTRY_NAME_OUTSIDE -> the cause */
    JunkTest *is_junk;
    GHashTable *junk;      /* if it is lenient: the outermost path of all that was skipped */
    const int *records_fd; /* if it is an upload: where its entries go */
} Extraction;

/* Does its part for one entry that is not junk. */
typedef bool EntryVisitor(const Extraction *extraction, Unpack *unpack, const UnpackEntry *entry,
                          GError **error);

static Unpack *open_archive(const char *path, GBytes *content, bool is_lenient, GError **error)
{
    guint64 max_bytes = (guint64)g_bytes_get_size(content) * MAX_EXPANSION;
    UnpackLimits limits = {CLAMP(max_bytes, LEAST_ALLOWED_BYTES, MOST_ALLOWED_BYTES), MAX_ENTRIES,
                           .is_lenient = is_lenient, .has_many_authors = is_lenient};
    return unpack_open(path, content, limits, error);
}

static Unpack *open_extraction(const Extraction *extraction, GError **error)
{
    if (extraction->records_fd) {
        UnpackLimits limits = {.max_bytes = (guint64)EXTRACT_UPLOAD_MAX_MIB << 20,
                               .max_entries = EXTRACT_UPLOAD_MAX_ENTRIES};
        return unpack_open(extraction->path, extraction->content, limits, error);
    }
    return open_archive(extraction->path, extraction->content, extraction->left_out != NULL, error);
}

/* A .timelimit is the one hidden file that a package needs. */
static bool is_skipped(const Extraction *extraction, const UnpackEntry *entry)
{
    if (entry->flaw == ENTRY_NAME_CLIMBS) {
        return false;
    }
    g_autofree char *name = g_path_get_basename(entry->name);
    if (strcmp(name, ".timelimit") != 0) {
        return extraction->is_junk(entry->name);
    }
    g_autofree char *folder = g_path_get_dirname(entry->name);
    return strchr(entry->name, '/') && extraction->is_junk(folder);
}

static void remember_junk(const Extraction *extraction, const UnpackEntry *entry)
{
    if (!extraction->left_out || entry->flaw != ENTRY_NAME_OK) {
        return;
    }
    char *path = g_strdup(entry->name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (extraction->is_junk(path)) {
            break;
        }
        *slash = '/';
    }
    g_hash_table_add(extraction->junk, path);
}

static bool each_entry(const Extraction *extraction, EntryVisitor *visit, GError **error)
{
    g_autoptr(Unpack) unpack = open_extraction(extraction, error);
    if (!unpack) {
        return false;
    }
    const UnpackEntry *entry = NULL;
    while (unpack_next(unpack, &entry, error)) {
        if (!entry) {
            return true;
        }
        if (is_skipped(extraction, entry)) {
            remember_junk(extraction, entry);
        } else if (!visit(extraction, unpack, entry, error)) {
            return false;
        }
    }
    return false;
}

/* Where a link leads, from the archive's top, going by the text alone. NULL if that is outside. */
static char *resolve_link(const UnpackEntry *entry)
{
    /* No entry can have this name, so a path that leaves the top cannot come back into it. */
    static const char TOP[] = "/.top/";
    g_autofree char *own =
        g_strconcat(TOP, entry->kind == ENTRY_HARD_LINK ? "x" : entry->name, NULL);
    g_autofree char *from = g_path_get_dirname(own);
    g_autofree char *target = g_canonicalize_filename(entry->target, from);
    return g_str_has_prefix(target, TOP) ? g_strdup(target + strlen(TOP)) : NULL;
}

static bool check_entry(const Extraction *extraction, Unpack *unpack G_GNUC_UNUSED,
                        const UnpackEntry *entry, GError **error)
{
    if (entry->kind == ENTRY_FILE) {
        return true;
    }
    if (entry->kind == ENTRY_SPECIAL) {
        return error_input(error, "%s: %s is a device or a FIFO", extraction->path, entry->name);
    }
    g_autofree char *target = resolve_link(entry);
    if (!target) {
        return error_input(error, "%s: the link %s leads out of the archive, to %s",
                           extraction->path, entry->name, entry->target);
    }
    return true;
}

static bool fail_to_write(const Extraction *extraction, const UnpackEntry *entry, GError **error)
{
    if (errno == EEXIST || errno == ENOTDIR) {
        return error_input(error, "%s: two entries claim the name %s", extraction->path,
                           entry->name);
    }
    return error_errno(error, JUDGE_ERROR_SYSTEM, "%s: cannot unpack %s into %s", extraction->path,
                       entry->name, extraction->folder);
}

static bool write_content(const Extraction *extraction, const UnpackEntry *entry, GBytes *content,
                          GError **error)
{
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0 || !file_write_all(fd, g_bytes_get_data(content, NULL), g_bytes_get_size(content))) {
        return fail_to_write(extraction, entry, error);
    }
    return true;
}

/* Every folder is made before any link is, so nothing is ever written through a link. */
static bool make_parent(const Extraction *extraction, const UnpackEntry *entry, GError **error)
{
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0700) < 0) {
        return fail_to_write(extraction, entry, error);
    }
    return true;
}

static bool write_file(const Extraction *extraction, Unpack *unpack, const UnpackEntry *entry,
                       GError **error)
{
    if (!make_parent(extraction, entry, error)) {
        return false;
    }
    if (entry->kind != ENTRY_FILE) {
        return true;
    }
    g_autoptr(GBytes) content = unpack_read(unpack, MAX_FILE_BYTES, error);
    return content && write_content(extraction, entry, content, error);
}

/* The link is rewritten to climb real folders to the top and then only descend. */
static bool write_link(const Extraction *extraction, Unpack *unpack G_GNUC_UNUSED,
                       const UnpackEntry *entry, GError **error)
{
    if (entry->kind == ENTRY_FILE) {
        return true;
    }
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    g_autofree char *from_top = resolve_link(entry);
    g_autoptr(GString) target = g_string_new(from_top);
    for (const char *slash = strchr(entry->name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_string_prepend(target, "../");
    }
    if (symlink(target->str, path) != 0) {
        return fail_to_write(extraction, entry, error);
    }
    return true;
}

static bool write_record(const Extraction *extraction, Unpack *unpack, const UnpackEntry *entry,
                         GError **error)
{
    int fd = *extraction->records_fd;
    if (entry->kind != ENTRY_FILE) {
        g_autofree char *from_top = resolve_link(entry);
        return records_write_text(fd, RECORD_LINK, entry->name, from_top, error);
    }
    g_autoptr(GBytes) content = unpack_read(unpack, MAX_UPLOADED_FILE_MIB << 20, error);
    return content && records_write(fd, RECORD_FILE, entry->name, content, error);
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
    g_string_append_printf(extraction->left_out, "%s\n%s\n", escaped_name, escaped_cause);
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

static bool write_unless_damaged(const Extraction *extraction, Unpack *unpack,
                                 const UnpackEntry *entry, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) content = unpack_read(unpack, MAX_LENIENT_FILE_MIB << 20, &failure);
    if (content) {
        return write_content(extraction, entry, content, error);
    }
    const char *damage = unpack_entry_damage(unpack);
    if (!damage) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    g_autofree char *name = g_path_get_basename(entry->name);
    g_autofree char *cause = g_strdup_printf("%s cannot be unpacked: %s", name, damage);
    leave_out(extraction, entry->name, cause);
    return true;
}

/* No link is ever made, so nothing can be written through one. */
static bool write_or_leave_out(const Extraction *extraction, Unpack *unpack,
                               const UnpackEntry *entry, GError **error)
{
    if (entry->flaw == ENTRY_NAME_OUTSIDE) {
        g_hash_table_insert(extraction->outside, g_strdup(entry->name), find_flaw(entry));
        return true;
    }
    g_autofree char *path = g_build_filename(extraction->folder, entry->name, NULL);
    g_autofree char *parent =
        entry->flaw == ENTRY_NAME_CLIMBS ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *flaw = find_flaw(entry);
    bool has_parent = g_mkdir_with_parents(parent, 0700) == 0;
    if (!has_parent && errno != ENOTDIR) {
        return fail_to_write(extraction, entry, error);
    }
    if (!flaw && has_parent && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return write_unless_damaged(extraction, unpack, entry, error);
    }
    if (!flaw) {
        flaw = g_strdup_printf("two entries claim the name %s", entry->name);
    }
    leave_out(extraction, entry->name, flaw);
    return true;
}

/* Comes after all other entries, since their folders say where these belong. */
static void leave_out_outside(const Extraction *extraction)
{
    g_autoptr(OutsidePlaces) places = outside_places_new(extraction->folder);
    g_autoptr(GList) names = text_sorted_keys(extraction->outside);
    for (const GList *name = names; name; name = name->next) {
        const char *cause = g_hash_table_lookup(extraction->outside, name->data);
        g_autofree char *place = outside_places_find(places, name->data);
        if (place) {
            leave_out(extraction, place, cause);
        }
        /* That place is a guess, so the entry may still be the work of anyone. */
        g_autofree char *absolute = g_strconcat("/", name->data, NULL);
        list_left_out(extraction, absolute, cause);
    }
}

static bool write_strictly(const Extraction *extraction, GError **error)
{
    /* All entries are checked before any is written, and links are made last. */
    EntryVisitor *const passes[] = {check_entry, write_file, write_link};
    for (size_t index = 0; index < G_N_ELEMENTS(passes); index++) {
        if (!each_entry(extraction, passes[index], error)) {
            return false;
        }
    }
    return true;
}

/* The list of what was left out goes in `place`, beside the folder of the files. */
static bool write_leniently(const Extraction *extraction, const char *place, GError **error)
{
    if (!each_entry(extraction, write_or_leave_out, error)) {
        return false;
    }
    leave_out_outside(extraction);
    g_autoptr(GList) junk = text_sorted_keys(extraction->junk);
    for (const GList *name = junk; name; name = name->next) {
        write_placeholder(extraction, name->data);
    }
    const GString *left_out = extraction->left_out;
    g_autofree char *list = g_build_filename(place, LEFT_OUT_FILE, NULL);
    if (!g_file_set_contents(list, left_out->str, (gssize)left_out->len, NULL)) {
        return error_system(error, "%s: cannot unpack it into %s", extraction->path, place);
    }
    return true;
}

static bool write_entries(const Extraction *extraction, const char *place, GError **error)
{
    if (extraction->left_out) {
        return write_leniently(extraction, place, error);
    }
    return write_strictly(extraction, error);
}

static GBytes *map_file(const char *path, struct stat *status, GError **error)
{
    auto_fd fd = file_open(path, error);
    if (fd < 0) {
        return NULL;
    }
    if (fstat(fd, status) != 0) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static char *place_in_cache(const struct stat *status, bool is_lenient)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, is_lenient ? "leniently unpacked archive" : "unpacked archive");
    digest_add_number(digest, UNPACKING_VERSION);
    digest_add_stamp(digest, status);
    return cache_folder(g_checksum_get_string(digest));
}

/* The files appear under their final name only when they are all there. */
static bool extract_into(Extraction *extraction, const char *place, const char *done,
                         GError **error)
{
    auto_fd lock = open(place, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    if (file_is_folder(done)) {
        return true;
    }
    g_autofree char *partial = g_build_filename(place, "partial", NULL);
    extraction->folder = partial;
    file_remove_tree(partial);
    bool extracted = write_entries(extraction, place, error);
    if (extracted && rename(partial, done) != 0) {
        extracted = error_input(error, "%s: holds no files", extraction->path);
    }
    extraction->folder = NULL;
    file_remove_tree(partial);
    return extracted;
}

/* Descends through folders that merely wrap all the files. Takes `folder`. */
static char *unwrap(char *folder)
{
    static const char *const OWN[] = {"data", "sample", "secret", "submissions", NULL};
    g_auto(GStrv) names = file_list(folder, NULL);
    if (!names || g_strv_length(names) != 1 || g_strv_contains(OWN, names[0])) {
        return folder;
    }
    g_autofree char *inner = g_build_filename(folder, names[0], NULL);
    if (!file_is_folder(inner) || g_file_test(inner, G_FILE_TEST_IS_SYMLINK)) {
        return folder;
    }
    g_free(folder);
    return unwrap(g_steal_pointer(&inner));
}

static char *extract(const char *path, JunkTest *is_junk, GString *left_out, GError **error)
{
    struct stat status = {0};
    g_autoptr(GBytes) content = map_file(path, &status, error);
    if (!content) {
        return NULL;
    }
    g_autofree char *place = place_in_cache(&status, left_out != NULL);
    if (!place) {
        error_system(error, "%s: there is no cache folder to unpack it in; set XDG_CACHE_HOME",
                     path);
        return NULL;
    }
    g_autofree char *done = g_build_filename(place, "files", NULL);
    g_autoptr(GHashTable) outside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) junk = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Extraction extraction = {.path = path,
                             .content = content,
                             .left_out = left_out,
                             .outside = outside,
                             .is_junk = is_junk,
                             .junk = junk};
    return extract_into(&extraction, place, done, error) ? g_steal_pointer(&done) : NULL;
}

char *extract_archive(const char *path, GError **error)
{
    char *folder = extract(path, gather_is_junk, NULL, error);
    return folder ? unwrap(folder) : NULL;
}

bool extract_to_records(const char *name, GBytes *archive, int fd, GError **error)
{
    Extraction extraction = {
        .path = name, .content = archive, .is_junk = gather_is_junk, .records_fd = &fd};
    return each_entry(&extraction, check_entry, error) &&
           each_entry(&extraction, write_record, error);
}

char *extract_from_records(const char *name, const GPtrArray *records, const char *folder,
                           GError **error)
{
    Extraction extraction = {.path = name, .folder = folder};
    for (size_t index = 0; index < records->len; index++) {
        const Record *record = records->pdata[index];
        UnpackEntry entry = {.name = record->name};
        if (!make_parent(&extraction, &entry, error)) {
            return NULL;
        }
        bool is_file = record->kind == RECORD_FILE || record->kind == RECORD_EXECUTABLE;
        if (is_file && !write_content(&extraction, &entry, record->content, error)) {
            return NULL;
        }
        g_autofree char *path = g_build_filename(folder, record->name, NULL);
        if ((record->kind == RECORD_EXECUTABLE && chmod(path, 0700) != 0) ||
            (record->kind == RECORD_FOLDER && g_mkdir_with_parents(path, 0700) != 0)) {
            fail_to_write(&extraction, &entry, error);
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
        if (!write_link(&extraction, NULL, &entry, error)) {
            return NULL;
        }
    }
    return unwrap(g_strdup(folder));
}

char *extract_leniently(const char *path, JunkTest *is_junk, GHashTable *left_out, GError **error)
{
    g_autoptr(GString) listing = g_string_new(NULL);
    g_autofree char *folder = extract(path, is_junk, listing, error);
    if (!folder) {
        return NULL;
    }
    g_autofree char *list = g_build_filename(folder, "..", LEFT_OUT_FILE, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(list, &text, NULL, error)) {
        return NULL;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; line[0] && line[1]; line += 2) {
        g_autofree char *name = g_strcompress(line[0]);
        char *where = *name == '/' ? g_strdup(name) : g_build_filename(folder, name, NULL);
        g_hash_table_insert(left_out, where, g_strcompress(line[1]));
    }
    return g_steal_pointer(&folder);
}

bool extract_may_hold(const char *path, const char *const *names)
{
    struct stat status;
    g_autoptr(GBytes) content = map_file(path, &status, NULL);
    if (!content) {
        return true;
    }
    g_autoptr(Unpack) unpack = open_archive(path, content, false, NULL);
    const UnpackEntry *entry = NULL;
    while (unpack && unpack_next(unpack, &entry, NULL)) {
        if (!entry) {
            return false;
        }
        g_autofree char *name = g_path_get_basename(entry->name);
        if (g_strv_contains(names, name)) {
            return true;
        }
    }
    return true;
}
