#include "grading/downloads/download_folder.h"

#include "base/archive/unpack.h"
#include "base/build_artifacts.h"
#include "base/file.h"
#include "base/text.h"
#include "problem/formats/archive/extract_leniently.h"

enum { MAX_ENTRIES = 200000, MAX_WRAPPERS = 4 };

void download_folder_clear(DownloadFolder *source)
{
    g_free(source->folder);
    g_strfreev(source->names);
    g_clear_pointer(&source->skipped, g_array_unref);
    g_clear_pointer(&source->refusals, g_hash_table_unref);
    g_clear_pointer(&source->not_unpacked, g_hash_table_unref);
}

static bool fits(Platform platform, const char *folder, const char *name, PlatformFileName *parsed)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return platform_file_name_read(platform, name, file_is_folder(path), parsed);
}

static GStrv list_without_junk(const char *folder, GError **error)
{
    g_auto(GStrv) names = file_list_all(folder, error);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **name = names; name && *name; name++) {
        if (!platform_file_name_is_junk(*name)) {
            g_strv_builder_add(kept, *name);
        }
    }
    return names ? g_strv_builder_end(kept) : NULL;
}

static bool is_teachers_file(const char *name)
{
    static const char *const KINDS[] = {"csv", "tsv", "xlsx", "ods", "yaml", NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(name), -1);
    g_autofree char *stem = file_stem(name);
    return g_strv_contains(KINDS, extension) || g_ascii_strcasecmp(stem, "readme") == 0;
}

SkippedKind download_folder_classify(const char *name)
{
    if (platform_file_name_is_junk(name)) {
        return SKIPPED_JUNK;
    }
    return is_teachers_file(name) ? SKIPPED_TEACHERS_FILE : SKIPPED_UNKNOWN;
}

static void clear_skipped(void *data)
{
    g_free(((SkippedEntry *)data)->name);
    g_free(((SkippedEntry *)data)->cause);
}

void download_folder_skip(const DownloadFolder *source, const char *name, const char *cause)
{
    SkippedEntry entry = {g_strdup(name), download_folder_classify(name), g_strdup(cause)};
    g_array_append_val(source->skipped, entry);
}

/* Skips the junk in the folder and, if the class is inside one entry, the teacher's files too. */
static void skip_the_rest(const DownloadFolder *source, bool is_wrapper)
{
    g_auto(GStrv) names = file_list_all(source->folder, NULL);
    for (char **name = names; name && *name; name++) {
        if (platform_file_name_is_junk(*name) || (is_wrapper && is_teachers_file(*name))) {
            download_folder_skip(source, *name, NULL);
        }
    }
}

/*
 * Whether `platform` named at least half of the entries. Names such as one_2026_1_sum.c look like
 * Canvas's by chance, and would merge students; there, one id would have two names.
 */
static bool is_from(Platform platform, const char *folder, char *const *names)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    size_t named = 0;
    size_t others = 0;
    for (char *const *name = names; name && *name; name++) {
        g_auto(PlatformFileName) parsed = {0};
        if (!fits(platform, folder, *name, &parsed)) {
            others += !is_teachers_file(*name);
            continue;
        }
        const char *known = g_hash_table_lookup(by_id, parsed.id);
        if (platform == PLATFORM_CANVAS && known && strcmp(known, parsed.name) != 0) {
            return false;
        }
        g_hash_table_insert(by_id, g_strdup(parsed.id), g_strdup(parsed.name));
        named++;
    }
    return named > 0 && named >= others;
}

static Platform recognise(const char *folder, char *const *names)
{
    Platform platform = PLATFORM_COUNT - 1;
    while (platform > PLATFORM_NONE && !is_from(platform, folder, names)) {
        platform--;
    }
    return platform;
}

static bool are_answers(const Assignment *assignment, char *const *names)
{
    while (*names && assignment_names_file(assignment, *names)) {
        names++;
    }
    return !*names;
}

/* The only name that is not a teacher's file, or NULL. */
static const char *find_only(char *const *names)
{
    const char *only = NULL;
    size_t count = 0;
    for (; *names; names++) {
        if (!is_teachers_file(*names)) {
            only = *names;
            count++;
        }
    }
    return count == 1 ? only : NULL;
}

static char *unpack_archive(const DownloadFolder *source, const char *path, GError **error)
{
    const DownloadUnpacker *unpacker = source->unpacker;
    if (unpacker) {
        return unpacker->unpack(unpacker->context, path, source->not_unpacked, error);
    }
    return extract_leniently(path, platform_file_name_is_junk, source->not_unpacked, error);
}

/* The folder that holds the class, if that is the only entry; NULL if the entry is a student's. */
static char *look_inside(const DownloadFolder *source, const Assignment *assignment,
                         bool in_archive)
{
    const char *name = find_only(source->names);
    if (!name || recognise(source->folder, source->names) != PLATFORM_NONE) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(source->folder, name, NULL);
    g_autofree char *stem = file_stem(name);
    bool is_packed = file_is_regular(path) && unpack_recognises(name);
    g_autofree char *inner = is_packed ? unpack_archive(source, path, NULL) : g_strdup(path);
    g_auto(GStrv) names = inner ? list_without_junk(inner, NULL) : NULL;
    if (!names) {
        return NULL;
    }
    /* An archive's only folder wraps the class, unless it holds just one student's answers. */
    if (in_archive && !is_packed && !are_answers(assignment, names)) {
        return g_steal_pointer(&inner);
    }
    if (recognise(inner, names) != PLATFORM_NONE || g_ascii_strcasecmp(stem, "submissions") == 0) {
        return g_steal_pointer(&inner);
    }
    return NULL;
}

/* Goes down through the folders and archives that merely wrap the class. */
static bool find_top(DownloadFolder *source, const char *path, const Assignment *assignment,
                     GError **error)
{
    bool is_archive = file_is_regular(path);
    char *folder = is_archive ? unpack_archive(source, path, error) : g_strdup(path);
    for (int depth = 0; folder; depth++) {
        g_free(source->folder);
        g_strfreev(source->names);
        source->folder = folder;
        source->names = list_without_junk(folder, error);
        folder = NULL;
        if (source->names && depth < MAX_WRAPPERS) {
            folder = look_inside(source, assignment, is_archive);
        }
        skip_the_rest(source, folder != NULL);
    }
    return source->names != NULL;
}

/* Attributes each path that could not be unpacked to the entry that holds it, if one does. */
static void place_refusals(const DownloadFolder *source)
{
    g_autofree char *top = g_strconcat(source->folder, "/", NULL);
    g_autoptr(GList) paths = text_sorted_keys(source->not_unpacked);
    for (const GList *each = paths; each; each = each->next) {
        char *cause = g_hash_table_lookup(source->not_unpacked, each->data);
        if (!g_str_has_prefix(each->data, top)) {
            g_autofree char *name = g_path_get_basename(each->data);
            download_folder_skip(source, name, cause);
            continue;
        }
        const char *inner = (const char *)each->data + strlen(top);
        g_autofree char *name = g_strndup(inner, strcspn(inner, "/"));
        g_autofree char *own = g_strconcat(top, name, NULL);
        const char *slash = strchr(inner, '/');
        bool is_known = g_hash_table_contains(source->refusals, name);
        if (!is_known && !(slash && build_artifacts_has_on_disk(own, slash + 1))) {
            g_hash_table_insert(source->refusals, g_steal_pointer(&name), cause);
        }
    }
}

bool download_folder_open(DownloadFolder *source, const char *path, const Assignment *assignment,
                          GError **error)
{
    if (file_is_regular(path) && !unpack_recognises(path)) {
        return error_input(error,
                           "%s: is neither a folder nor an archive of submissions; for one "
                           "submission, use `judge run`",
                           path);
    }
    source->not_unpacked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    source->refusals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    source->skipped = g_array_new(FALSE, FALSE, sizeof(SkippedEntry));
    g_array_set_clear_func(source->skipped, clear_skipped);
    if (!find_top(source, path, assignment, error)) {
        return false;
    }
    place_refusals(source);
    if (g_strv_length(source->names) > MAX_ENTRIES) {
        return error_input(error, "%s: holds more than the limit of %d entries", path, MAX_ENTRIES);
    }
    source->platform = recognise(source->folder, source->names);
    return true;
}
